"""What the daily post says."""

from datetime import timedelta
from itertools import groupby
from typing import NamedTuple

from ..core.bot import PigPoker
from ..core.model.player import Player
from ..core.ui.message import BLANK, GOLD, Message, card
from ..core.ui.writer import Writer
from ..games.messages import more_games
from ..puzzles.messages import play_button
from ..puzzles.queries import streak
from ..puzzles.question import SET_SIZE
from ..standings.champions import FirstPlace, champion_lines, champions
from . import queries
from .schedule import QUIET_AFTER_DAYS, DailyPost, ServerDay, has_gone_quiet

_MOST_NAMES = 15


class Recap(NamedTuple):
    """The facts in one day's post."""

    results: list[tuple[int, Player]]
    """Yesterday's best players, each after their number of right answers."""
    players: int
    """How many finished yesterday's set, named or not."""
    streak: int
    champions: list[FirstPlace]
    """Last month's, in a month's first post only."""
    is_going_quiet: bool


async def read(bot: PigPoker, post: DailyPost, server: ServerDay) -> Recap:
    """Read the facts for a server's post, on a connection that holds up no move."""
    guild_id, today = post.guild_id, server.today
    async with bot.reports.reading(guild_id) as conn:
        yesterday = today - timedelta(days=1)
        results, players = await queries.best_results(conn, guild_id, yesterday, _MOST_NAMES)
        days, first_places = await streak(conn, guild_id, today), []
        if post.is_first_of_month(today):
            first_places = await champions(conn, bot.registry, guild_id, server.calendar, today)
    # A streak means that someone has played just now, so tomorrow has a post after all.
    is_going_quiet = has_gone_quiet(post, today, server.absent_days) and not days
    return Recap(results, players, days, first_places, is_going_quiet)


def message(recap: Recap, writer: Writer) -> Message:
    """Return the post. It pings nobody."""
    lines = _yesterday(recap, writer) if recap.results else [_introduction(writer)]
    if recap.streak:
        # Translators: days in a row on which anyone here finished the puzzles.
        days = writer.count("Server streak: {n} day", "Server streak: {n} days", recap.streak)
        lines += [BLANK, f"🔥 {days}"]
    if recap.champions:
        lines += [BLANK, *champion_lines(recap.champions, writer)]
    if recap.is_going_quiet:
        lines += [BLANK, f"💤 {_going_quiet(writer)}"]
    return Message(
        writer.say("Today's puzzles are ready."),
        card(lines, GOLD, f"🧩 {writer.say('Daily puzzles')}"),
        [[play_button(writer), more_games(writer)]],
    )


def _yesterday(recap: Recap, writer: Writer) -> list[str]:
    heading = writer.say("Yesterday's results")
    lines = [f"**{heading}**"]
    for right, results in groupby(recap.results, key=lambda result: result[0]):
        # Translators: a result, as right answers out of all the puzzles.
        score = writer.say("{right} of {total}", right=right, total=SET_SIZE)
        lines.append(f"**{score}** · {writer.listed(writer.name(one) for _, one in results)}")
    if more := recap.players - len(recap.results):
        lines.append(writer.count("And {n} more player", "And {n} more players", more))
    return lines


def _introduction(writer: Writer) -> str:
    return writer.say(
        "Five quick dice puzzles, the same for everyone here. In each one, pick the move with the "
        "best chance of winning. Tomorrow's post lists how everyone did."
    )


def _going_quiet(writer: Writer) -> str:
    return writer.count(
        "Nobody has finished the puzzles for {n} day, so this post goes quiet. "
        "It comes back the day after someone does.",
        "Nobody has finished the puzzles for {n} days, so this post goes quiet. "
        "It comes back the day after someone does.",
        QUIET_AFTER_DAYS,
    )
