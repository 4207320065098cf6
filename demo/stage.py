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
from cogs.core.ui.languages import ENGLISH
from dicecore.table import MAX_PLAYERS

from . import history, simulation

PAST_GAMES = 400

_REGULARS = [f"Regular {letter}" for letter in "ABCDEFGHIJKLMNO"]  # Enough for three tables.
_REGULARS_WITH_A_PAST = 5
_PAST_DAYS_OF_PUZZLES = 3
_USUAL_TABLE = 6
_LONGEST_NAME = 32
_CROWD = [
    name.ljust(_LONGEST_NAME, name[-1])
    for name in (
        "Alike until the very last letter",
        "Alike until the very last numero",
        "Exactly the same name as another",
        "Exactly the same name as another",
        "W",
        "m",
        "ЖЮЩ",
        "とても長い名前のメンバーーー",
        "🐷🎲",
        "اسم طويل يُكتب من اليمين لليسار.",
        "**Not bold** and @everyone too!!",
        "SHOUTING ALL THE WAY TO THE END!",
        "0123456789",
        *(f"{letter} regular with a very long name." for letter in "ABCDEF"),
    )
]
"""Names that are hard on a board: alike, wide, right-to-left, or like Markdown."""


class Stage(NamedTuple):
    """The simulation, the three people whom a visitor can be, and the simulated members."""

    env: simcord.Env
    bot: PigPoker
    channel: simcord.ChannelHandle
    one: simcord.MemberActor
    two: simcord.MemberActor
    moderator: simcord.MemberActor
    regulars: list[simcord.MemberActor]
    table_size: int
    """Regulars join a table until it has this many players."""

    @property
    def computer(self) -> simcord.UserHandle:
        """The bot, as an opponent to name."""
        return simcord.UserHandle(self.env, self.env.backend.bot_user)

    @property
    def dm(self) -> simcord.ChannelHandle:
        """Member One's DM with the bot."""
        return self.one.user.dm_channel

    @property
    def welcome(self) -> simcord.ResponseMessage:
        """The menu that the bot posted when it was added."""
        first, *_ = self.env.backend.messages[self.channel.id].values()
        return simcord.ResponseMessage(self.env, first)

    @property
    def now(self) -> int:
        """The simulated time, in Unix seconds."""
        return int(self.env.now().timestamp())

    async def solve_puzzles(self, *others: simcord.MemberActor, days_ago: int = 0) -> None:
        """Have some regulars, and ``others``, finish a day's puzzles."""
        guild_id, members = self.one.guild.id, (*others, *self.regulars[:_REGULARS_WITH_A_PAST])
        server = history.Server(guild_id, [self.channel.id], {who.id: who.name for who in members})
        calendar = self.bot.servers.get(guild_id).calendar
        await history.solve_puzzles(self.bot.db, server, calendar, self.now - days_ago * DAY)

    def latest_embed(self) -> simcord.ResponseMessage:
        """Return the channel's latest message that has an embed, such as a board."""
        messages = self.env.backend.messages[self.channel.id].values()
        return simcord.ResponseMessage(self.env, [one for one in messages if one.embeds][-1])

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
async def stage(
    past_games: int = PAST_GAMES, *, crowd: bool = False, language: str = ENGLISH
) -> AsyncIterator[Stage]:
    """Run the bot on a throwaway database. A ``crowd`` fills every table, under hard names.

    ``language`` is that of the server, and of all who can be viewed as but Member Two.
    """
    with (
        tempfile.TemporaryDirectory(prefix="pigpoker-demo-") as folder,
        simulation.sweep_by_hand(),
        simulation.short_pauses_in_real_time(),
        simulation.member_languages() as languages,
    ):
        bot = PigPoker(Path(folder, "demo.db"))
        # SimCord counts a refusal as an error, and the bot logs the real ones itself.
        async with simcord.run(bot, shard_count=1, check_errors=False, settle_timeout=60) as env:
            try:
                await bot.register_commands()
                demo = _populated(env, bot, language, crowd=crowd)
                languages.update(dict.fromkeys((demo.one.id, demo.moderator.id), language))
                await bot.servers.set_language(demo.one.guild.id, language)
                await _play_a_month(demo, past_games)
                await simulation.announce_added(env, demo.one.guild.id)
                yield demo
            finally:
                await bot.close()


def _populated(env: simcord.Env, bot: PigPoker, language: str, *, crowd: bool) -> Stage:
    env.backend.bot_user.name = "Pig & Poker"
    guild = env.create_guild("Demo server", preferred_locale=language)
    channel = guild.create_text_channel("dice", topic="Type / to see the commands.")
    powers = discord.Permissions(manage_messages=True, manage_guild=True)
    one, two = (guild.add_member(env.create_user(name)) for name in ("Member One", "Member Two"))
    moderator = guild.add_member(
        env.create_user("Moderator"), roles=[guild.create_role("Mods", permissions=powers)]
    )
    regulars = [
        guild.add_member(env.create_user(name)) for name in (_CROWD if crowd else _REGULARS)
    ]
    # The welcome goes there. If it were set earlier, so would a line for each member who joins.
    env.backend.edit_guild(guild.id, {"system_channel_id": channel.id})
    table_size = MAX_PLAYERS if crowd else _USUAL_TABLE
    return Stage(env, bot, channel, one, two, moderator, regulars, table_size)


async def _play_a_month(demo: Stage, games: int) -> None:
    """Skip from SimCord's 1 January to the month's last day, whose champions come tomorrow."""
    since, guild = demo.now, demo.one.guild
    channels = [demo.channel.id, demo.channel.id, guild.create_text_channel("general").id]
    demo.env.backend.advance_clock(30 * DAY + 18 * HOUR)
    await simulation.sweep(demo.env)
    members = (demo.one, demo.two, *demo.regulars[:_REGULARS_WITH_A_PAST])
    server = history.Server(guild.id, channels, {who.id: who.name for who in members})
    await history.play(demo.bot.db, server, games, since, demo.now)
    if games:
        for days_ago in range(_PAST_DAYS_OF_PUZZLES, 0, -1):
            await demo.solve_puzzles(demo.one, days_ago=days_ago)
        await demo.solve_puzzles()
