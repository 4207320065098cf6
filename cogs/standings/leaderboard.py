"""The messages of `/leaderboard`, and of `Standings` on a finished table."""

from itertools import islice

import discord
from discord import ButtonStyle

from dicecore.pig_solver import par
from dicecore.ranking import abandon_penalty

from ..core.model.ranking import RankedBy
from ..core.model.request import Request
from ..core.text import translatable
from ..core.ui.message import BLANK, GOLD, Button, Message, Rows, card
from ..core.ui.writer import Writer, plain
from . import figures
from .actions import SwitchLeaderboard
from .model import By, Contest, Entry, Period
from .ranking import Leaderboard

GAME_NIGHT_HOURS = 12

_MOST_LISTED = 10
_MEDALS = {1: "🥇 ", 2: "🥈 ", 3: "🥉 ", None: ""}
_BY = {By.RESULTS: translatable("By results"), By.SKILL: translatable("By skill")}
_PERIODS = {
    Period.ALL: translatable("All time"),
    Period.THIS_MONTH: translatable("This month"),
    Period.LAST_MONTH: translatable("Last month"),
    Period.TODAY: translatable("Today"),
}


def leaderboard(board: Leaderboard, period: Period, caller: Request, writer: Writer) -> Message:
    """Show the top ten and the caller's place, with buttons for the other leaderboards."""
    contest = board.contest
    heading = [figures.title(writer, contest)]
    if contest.has_goal:
        heading.append(writer.say("Goal: {goal}", goal=contest.goal))
    if contest.game.ranking.skill_from_goal is not None:
        heading.append(writer.say(_BY[contest.by]))
    heading.append(writer.say(_PERIODS[period]))
    embed = _embed(board, caller, writer, is_over=period is Period.LAST_MONTH)
    return Message(f"**{' · '.join(heading)}**", embed, _buttons(contest, period, caller, writer))


def game_night(board: Leaderboard, caller: Request, writer: Writer) -> Message:
    """Show the table leaderboard of the hours up to one table's end."""
    hours = writer.count(
        "The {n} hour up to this table's end",
        "The {n} hours up to this table's end",
        GAME_NIGHT_HOURS,
    )
    heading = f"**🏆 {writer.say('Standings')}** · {hours}"
    return Message(heading, _embed(board, caller, writer, is_over=True))


def _embed(board: Leaderboard, caller: Request, writer: Writer, *, is_over: bool) -> discord.Embed:
    """List the players. Once the time ``is_over``, nobody is told to play more games in it."""
    contest = board.contest
    first_ten = list(islice(board.entries(), _MOST_LISTED))
    placed = [entry for entry in first_ten if entry.place]
    unplaced = [entry for entry in first_ten if not entry.place and contest.by is By.RESULTS]

    lines = []
    for entry in placed:
        lines.append(f"{_MEDALS[entry.medal]}**{entry.place}. {writer.name(entry.player)}**")
        lines += _figures(contest, entry, writer)
    if not placed:
        lines.append(
            writer.say("Nobody was ranked.") if is_over else writer.say("Nobody is ranked yet.")
        )
    if unplaced:
        lines += [BLANK, f"*{writer.say('Too few games for a rank:')}*"]
    for entry in unplaced:
        lines += [f"**{writer.name(entry.player)}**", *_figures(contest, entry, writer)]

    own = board.entry_of(caller.user_id)
    lines += [BLANK, f"📍 **{plain(caller.name)}**"]
    if own.place:
        lines.append(writer.say("Ranked #{place}", place=own.place))
    elif is_over:
        lines.append(writer.say("Not ranked"))
    else:
        lines += [figures.needs(writer, missing) for missing in own.missing]
    if own not in placed + unplaced:
        lines += _figures(contest, own, writer)
    return card(lines, GOLD).set_footer(text=_explanation(contest, writer))


def _figures(contest: Contest, entry: Entry, writer: Writer) -> list[str]:
    return [figures.totals(writer, contest, entry.totals)] if entry.totals else []


def _explanation(contest: Contest, writer: Writer) -> str | None:
    """Explain the figure that is ranked, unless it is a plain count."""
    if contest.by is By.SKILL:
        return writer.say(
            "Accuracy compares each choice with perfect play, so the dice do not matter. A game "
            "that you give up counts as 0%."
        )
    if contest.game.ranking.by is RankedBy.TURNS:
        return writer.say(
            "Perfect play averages {par} turns. A game that you give up counts as its turns so "
            "far plus {penalty}.",
            par=writer.number(par(contest.goal), 2),
            penalty=abandon_penalty(contest.goal),
        )
    if contest.game.ranking.by is RankedBy.RECORD:
        return writer.say(
            "The rating is a cautious guess at wins out of 100 games against people, so a long "
            "good record beats a short lucky one."
        )
    return None


def _buttons(contest: Contest, period: Period, caller: Request, writer: Writer) -> Rows:
    def switch_to(by: By, period: Period) -> SwitchLeaderboard:
        return SwitchLeaderboard(contest.game.kind, contest.goal, by, period, caller.user_id)

    periods = [
        Button(writer.say(label), switch_to(contest.by, other), disabled=other is period)
        for other, label in _PERIODS.items()
    ]
    if contest.game.ranking.skill_from_goal is None:
        return [periods]
    by, emoji = (By.RESULTS, "🏆") if contest.by is By.SKILL else (By.SKILL, "🎯")
    switch = Button(writer.say(_BY[by]), switch_to(by, period), emoji, ButtonStyle.primary)
    return [[switch], periods]
