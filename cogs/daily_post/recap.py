"""What the daily post says."""

from datetime import date, timedelta
from typing import NamedTuple

from discord import ButtonStyle

from ..core.bot import PigPoker
from ..core.model.player import Player
from ..core.ui.message import BLANK, GOLD, Button, Message, card
from ..core.ui.writer import Writer
from ..games.messages import more_games
from ..puzzles.actions import PlayDaily
from ..puzzles.queries import streak
from ..puzzles.question import SET_SIZE
from ..standings.champions import FirstPlace, champion_lines, champions
from . import queries
from .schedule import DailyPost

_MOST_NAMES = 10


class Recap(NamedTuple):
    """The facts in one day's post."""

    top_result: int
    top_players: list[Player]
    """Everyone who had that result yesterday. Empty if nobody finished."""
    streak: int
    champions: list[FirstPlace]
    """Last month's, in a month's first post only."""


async def read(bot: PigPoker, post: DailyPost, today: date) -> Recap:
    """Read the facts for a server's post, on a connection that holds up no move."""
    guild_id, calendar = post.guild_id, bot.servers.get(post.guild_id).calendar
    async with bot.reports.reading(guild_id) as conn:
        result, players = await queries.top_result(conn, guild_id, today - timedelta(days=1))
        days, first_places = await streak(conn, guild_id, today), []
        if post.is_first_of_month(today):
            first_places = await champions(conn, bot.registry, guild_id, calendar, today)
    return Recap(result, players, days, first_places)


def message(recap: Recap, writer: Writer) -> Message:
    """Return the post. It pings nobody."""
    lines = []
    if recap.top_players:
        best = writer.say(
            "Yesterday's best: {right} of {total}", right=recap.top_result, total=SET_SIZE
        )
        lines += [f"**{best}**", _names(recap.top_players, writer)]
    days = writer.count("Server streak: {n} day", "Server streak: {n} days", recap.streak)
    lines.append(f"🔥 {days}")
    if recap.champions:
        lines += [BLANK, *champion_lines(recap.champions, writer)]
    play = Button(writer.say("Play"), PlayDaily(), "🧩", ButtonStyle.primary)
    return Message(
        writer.say("Today's puzzles are ready."), card(lines, GOLD), [[play, more_games(writer)]]
    )


def _names(players: list[Player], writer: Writer) -> str:
    names = [writer.name(player) for player in players[:_MOST_NAMES]]
    if more := len(players) - len(names):
        listed = writer.listed(names)
        return writer.count("{names} and {n} other", "{names} and {n} others", more, names=listed)
    return writer.names(names, _MOST_NAMES)
