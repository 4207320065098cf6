"""A simulated server with the real bot in it."""

import contextlib
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple

import discord
import simcord

from cogs.app.client import PigPoker
from cogs.app.settings import Settings
from cogs.model.act import DAY, HOUR

from . import history

_PAST_GAMES = 240
_REGULARS = "ABCDE"


class Stage(NamedTuple):
    """The simulation, its channel, and the three people whom a visitor can be."""

    env: simcord.Env
    channel: simcord.ChannelHandle
    one: simcord.MemberActor
    two: simcord.MemberActor
    moderator: simcord.MemberActor
    computer: simcord.UserHandle


@contextlib.asynccontextmanager
async def stage() -> AsyncIterator[Stage]:
    """Run the bot on a throwaway database that holds a month of games."""
    with tempfile.TemporaryDirectory(prefix="pigpoker-demo-") as folder:
        bot = PigPoker(Settings(token="", database_path=Path(folder, "demo.db")))
        # SimCord counts a refusal as an error, and the bot logs the real ones itself.
        async with simcord.run(bot, shard_count=1, check_errors=False, settle_timeout=60) as env:
            try:
                yield await _populated(env, bot)
            finally:
                await bot.close()


async def _populated(env: simcord.Env, bot: PigPoker) -> Stage:
    env.backend.bot_user.name = "Pig & Poker"
    guild = env.create_guild("Demo server")
    channel = guild.create_text_channel("dice", topic="Type / to see the commands.")
    channels = [channel.id, channel.id, guild.create_text_channel("general").id]
    powers = discord.Permissions(manage_messages=True, manage_guild=True)
    one, two = (guild.add_member(env.create_user(name)) for name in ("Member One", "Member Two"))
    moderator = guild.add_member(
        env.create_user("Moderator"), roles=[guild.create_role("Mods", permissions=powers)]
    )
    regulars = [guild.add_member(env.create_user(f"Regular {letter}")) for letter in _REGULARS]
    await env.settle()

    server = history.Server(guild.id, channels, {who.id: who.name for who in (one, two, *regulars)})
    now = int(env.now().timestamp())
    await history.play(bot.db, server, _PAST_GAMES, now - 30 * DAY, now - HOUR)
    computer = simcord.UserHandle(env, env.backend.bot_user)
    return Stage(env, channel, one, two, moderator, computer)
