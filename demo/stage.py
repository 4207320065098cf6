"""A simulated server with the real bot in it."""

import contextlib
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path
from typing import NamedTuple

import discord
import simcord

from cogs.core.bot import PigPoker
from cogs.core.dates import DAY, HOUR
from cogs.core.ui.dice_emoji import PICTURES

from . import history, simulation

_PAST_GAMES = 400
_REGULARS = "ABCDEFGHIJKLMNO"  # Enough for three tables at once.
_REGULARS_WITH_A_PAST = 5


class Stage(NamedTuple):
    """The simulation, the three people whom a visitor can be, and the simulated members."""

    env: simcord.Env
    bot: PigPoker
    channel: simcord.ChannelHandle
    one: simcord.MemberActor
    two: simcord.MemberActor
    moderator: simcord.MemberActor
    regulars: list[simcord.MemberActor]

    @property
    def computer(self) -> simcord.UserHandle:
        """The bot, as an opponent to name."""
        return simcord.UserHandle(self.env, self.env.backend.bot_user)

    def dice_pictures(self) -> dict[str, tuple[str, bytes]]:
        """Return the emoji that the bot has uploaded, as a preview's ``assets``."""
        pictures = {}
        for name, emoji in self.bot.dice_emoji.by_name.items():
            url = (
                f"https://cdn.simcord.invalid/emojis/{discord.PartialEmoji.from_str(emoji).id}.png"
            )
            pictures[url] = (f"{name}.png", (PICTURES / f"{name}.png").read_bytes())
        return pictures


@contextlib.asynccontextmanager
async def stage() -> AsyncIterator[Stage]:
    """Run the bot on a throwaway database that holds a month of games."""
    with tempfile.TemporaryDirectory(prefix="pigpoker-demo-") as folder, simulation.sweep_by_hand():
        bot = PigPoker(Path(folder, "demo.db"))
        # SimCord counts a refusal as an error, and the bot logs the real ones itself.
        async with simcord.run(bot, shard_count=1, check_errors=False, settle_timeout=60) as env:
            try:
                await bot.register_commands()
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

    # SimCord's clock starts on 1 January. Skip ahead, so that the past games are this month's.
    since = int(env.now().timestamp())
    env.backend.advance_clock(29 * DAY + 18 * HOUR)
    await simulation.sweep(env)
    players = {who.id: who.name for who in (one, two, *regulars[:_REGULARS_WITH_A_PAST])}
    server = history.Server(guild.id, channels, players)
    await history.play(bot.db, server, _PAST_GAMES, since, int(env.now().timestamp()))
    return Stage(env, bot, channel, one, two, moderator, regulars)
