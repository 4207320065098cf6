"""Leaderboards."""

from discord import ButtonStyle

from dicecore.pig_solver import par
from dicecore.ranking import MIN_SKILL_GAMES, abandon_penalty

from ..core.games.board import title
from ..core.games.game import RankedBy
from ..core.games.result import Record
from ..core.text import translatable
from ..core.ui.context import RenderContext, plain
from ..core.ui.message import BLANK, GOLD, Button, Message, Rows, card
from . import actions, figures
from .model import By, Contest, Entry, Leaderboard, Period, Standing, Turns

_TOP = 10
_MEDALS = {1: "🥇 ", 2: "🥈 ", 3: "🥉 "}
_PERIODS = {
    Period.ALL: translatable("All time"),
    Period.THIS_MONTH: translatable("This month"),
    Period.LAST_MONTH: translatable("Last month"),
    Period.TODAY: translatable("Today"),
}


def leaderboard(board: Leaderboard, user_id: int, name: str, context: RenderContext) -> Message:
    """Show the best ten, and the place of whoever asked."""
    contest = board.contest
    lines = [
        f"{_MEDALS.get(entry.place, '')}**{entry.place}. {context.name(entry.player)}**\n"
        f"{entry_figures(context, entry)}"
        for entry in board.entries[:_TOP]
        if entry.place
    ] or [context.say("Nobody is ranked yet.")]
    own = board.entry_of(user_id)
    lines += [BLANK, f"📍 **{plain(name)}**", place(context, Standing(own, board.games_needed))]
    if own:
        lines.append(entry_figures(context, own))
    embed = card(lines, GOLD).set_footer(text=_rule(board, context))

    by = context.say("By skill") if contest.by is By.SKILL else context.say("By results")
    heading = [
        title(board.game, context),
        by,
        context.say(_PERIODS[contest.period]),
    ]
    if _depends_on_goal(board):
        heading.insert(1, context.say("Goal: {goal}", goal=contest.goal))
    return Message(f"**{' · '.join(heading)}**", embed, _buttons(contest, context))


def place(context: RenderContext, standing: Standing) -> str:
    """Give a member's place, or what they need to get one."""
    entry = standing.entry
    if entry and entry.place:
        return context.say("Ranked #{place}", place=entry.place)
    missing = entry.games_missing if entry else standing.games_needed
    return context.count(
        "Needs {n} more game to be ranked", "Needs {n} more games to be ranked", missing
    )


def entry_figures(context: RenderContext, entry: Entry) -> str:
    """Give what an entry is ranked by."""
    if isinstance(entry.totals, Turns):
        return figures.average(context, entry.totals)
    if isinstance(entry.totals, Record):
        rating = context.say("rating {rating}", rating=context.number(entry.figure, 1))
        return f"{figures.record(context, entry.totals)} · {rating}"
    return context.count(
        "{percent}% accuracy in {n} game",
        "{percent}% accuracy in {n} games",
        entry.totals.games,
        percent=context.number(entry.figure, 2),
    )


def _depends_on_goal(board: Leaderboard) -> bool:
    return board.contest.by is By.RESULTS and board.game.ranked_by is RankedBy.TURNS


def _rule(board: Leaderboard, context: RenderContext) -> str:
    game, contest = board.game, board.contest
    if contest.by is By.SKILL:
        meaning = context.say(
            "Accuracy compares each choice with perfect play, so the dice do not matter. A game "
            "that you give up counts as 0%."
        )
        if game.skill_seats > 1:
            needs = context.say(
                "It takes {games} games as player 1 and {games} as player 2.", games=MIN_SKILL_GAMES
            )
        else:
            needs = context.say(
                "It takes {games} games to a goal of {goal} or more.",
                games=MIN_SKILL_GAMES,
                goal=game.skill_from_goal,
            )
        return f"{meaning} {needs}"
    if _depends_on_goal(board):
        meaning = context.say(
            "Fewest turns on average first. Par, the average with perfect play, is {par}. A game "
            "that you give up counts as its turns so far plus {penalty}.",
            par=context.number(par(contest.goal), 2),
            penalty=abandon_penalty(contest.goal),
        )
    else:
        meaning = context.say(
            "The rating is a cautious guess at your wins out of 100 games against people. It "
            "starts low, and nears your real share as you play more."
        )
    return f"{meaning} {context.say('Results are mostly luck: see the ranking by skill too.')}"


def _buttons(contest: Contest, context: RenderContext) -> Rows:
    if contest.by is By.SKILL:
        switch = Button(
            context.say("By results"), actions.Rank(*contest._replace(by=By.RESULTS)), "🏆"
        )
    else:
        to_skill = actions.Rank(*contest._replace(by=By.SKILL))
        switch = Button(context.say("By skill"), to_skill, "🎯", ButtonStyle.primary)
    periods = [
        Button(
            context.say(label),
            actions.Rank(*contest._replace(period=period)),
            disabled=period is contest.period,
        )
        for period, label in _PERIODS.items()
    ]
    return [[switch], periods]
