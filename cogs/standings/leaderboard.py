"""The messages of `/leaderboard`, and of `Standings` on a finished table."""

from itertools import islice

import discord
from discord import ButtonStyle

from dicecore.pig_solver import par
from dicecore.ranking import abandon_penalty

from ..core.games.game import RankedBy
from ..core.request import Request
from ..core.text import translatable
from ..core.ui.context import RenderContext, plain
from ..core.ui.message import BLANK, GOLD, Button, Message, Rows, card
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


def leaderboard(
    board: Leaderboard, period: Period, caller: Request, context: RenderContext
) -> Message:
    """Show the top ten and the caller's place, with buttons for the other leaderboards."""
    contest = board.contest
    heading = [figures.title(context, contest)]
    if contest.has_goal:
        heading.append(context.say("Goal: {goal}", goal=contest.goal))
    if contest.game.skill_from_goal is not None:
        heading.append(context.say(_BY[contest.by]))
    heading.append(context.say(_PERIODS[period]))
    embed = _embed(board, caller, context, is_over=period is Period.LAST_MONTH)
    return Message(f"**{' · '.join(heading)}**", embed, _buttons(contest, period, caller, context))


def game_night(board: Leaderboard, caller: Request, context: RenderContext) -> Message:
    """Show the table leaderboard of the hours up to one table's end."""
    hours = context.count(
        "The {n} hour up to this table's end",
        "The {n} hours up to this table's end",
        GAME_NIGHT_HOURS,
    )
    heading = f"**🏆 {context.say('Standings')}** · {hours}"
    return Message(heading, _embed(board, caller, context, is_over=True))


def _embed(
    board: Leaderboard, caller: Request, context: RenderContext, *, is_over: bool
) -> discord.Embed:
    """List the players. Once the time ``is_over``, nobody is told to play more games in it."""
    contest = board.contest
    first_ten = list(islice(board.entries(), _MOST_LISTED))
    placed = [entry for entry in first_ten if entry.place]
    unplaced = [entry for entry in first_ten if not entry.place and contest.by is By.RESULTS]

    lines = []
    for entry in placed:
        lines.append(f"{_MEDALS[entry.medal]}**{entry.place}. {context.name(entry.player)}**")
        lines += _figures(contest, entry, context)
    if not placed:
        lines.append(
            context.say("Nobody was ranked.") if is_over else context.say("Nobody is ranked yet.")
        )
    if unplaced:
        lines += [BLANK, f"*{context.say('Too few games for a rank:')}*"]
    for entry in unplaced:
        lines += [f"**{context.name(entry.player)}**", *_figures(contest, entry, context)]

    own = board.entry_of(caller.user_id)
    lines += [BLANK, f"📍 **{plain(caller.name)}**"]
    if own.place:
        lines.append(context.say("Ranked #{place}", place=own.place))
    elif is_over:
        lines.append(context.say("Not ranked"))
    else:
        lines += [figures.needs(context, missing) for missing in own.missing]
    if own not in placed + unplaced:
        lines += _figures(contest, own, context)
    return card(lines, GOLD).set_footer(text=_explanation(contest, context))


def _figures(contest: Contest, entry: Entry, context: RenderContext) -> list[str]:
    return [figures.totals(context, contest, entry.totals)] if entry.totals else []


def _explanation(contest: Contest, context: RenderContext) -> str | None:
    """Explain the figure that is ranked, unless it is a plain count."""
    if contest.by is By.SKILL:
        return context.say(
            "Accuracy compares each choice with perfect play, so the dice do not matter. A game "
            "that you give up counts as 0%."
        )
    if contest.game.ranked_by is RankedBy.TURNS:
        return context.say(
            "Perfect play averages {par} turns. A game that you give up counts as its turns so "
            "far plus {penalty}.",
            par=context.number(par(contest.goal), 2),
            penalty=abandon_penalty(contest.goal),
        )
    if contest.game.ranked_by is RankedBy.RECORD:
        return context.say(
            "The rating is a cautious guess at wins out of 100 games against people, so a long "
            "good record beats a short lucky one."
        )
    return None


def _buttons(contest: Contest, period: Period, caller: Request, context: RenderContext) -> Rows:
    def switch_to(by: By, period: Period) -> SwitchLeaderboard:
        return SwitchLeaderboard(contest.game.kind, contest.goal, by, period, caller.user_id)

    periods = [
        Button(context.say(label), switch_to(contest.by, other), disabled=other is period)
        for other, label in _PERIODS.items()
    ]
    if contest.game.skill_from_goal is None:
        return [periods]
    by, emoji = (By.RESULTS, "🏆") if contest.by is By.SKILL else (By.SKILL, "🎯")
    switch = Button(context.say(_BY[by]), switch_to(by, period), emoji, ButtonStyle.primary)
    return [[switch], periods]
