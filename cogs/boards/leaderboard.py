"""Leaderboards."""

from discord import ButtonStyle

from dicecore.pig_solver import par
from dicecore.ranking import MIN_SKILL_GAMES, abandon_penalty

from ..model.game import RankedBy
from ..model.kinds import KINDS
from ..model.result import Record
from ..model.standings import By, Contest, Entry, Leaderboard, Period, Standing, Turns
from . import actions, figures
from .games import KITS
from .languages import translatable
from .look import Look, plain
from .message import BLANK, GOLD, Button, Message, Rows, card

_TOP = 10
_MEDALS = {1: "🥇 ", 2: "🥈 ", 3: "🥉 "}
_PERIODS = {
    Period.ALL: translatable("All time"),
    Period.THIS_MONTH: translatable("This month"),
    Period.LAST_MONTH: translatable("Last month"),
    Period.TODAY: translatable("Today"),
}


def leaderboard(board: Leaderboard, user_id: int, name: str, look: Look) -> Message:
    """Show the best ten, and the place of whoever asked."""
    contest = board.contest
    lines = [
        f"{_MEDALS.get(entry.place, '')}**{entry.place}. {look.name(entry.player)}**\n"
        f"{entry_figures(look, entry)}"
        for entry in board.entries[:_TOP]
        if entry.place
    ] or [look.say("Nobody is ranked yet.")]
    own = board.entry_of(user_id)
    lines += [BLANK, f"📍 **{plain(name)}**", place(look, Standing(own, board.games_needed))]
    if own:
        lines.append(entry_figures(look, own))
    embed = card(lines, GOLD).set_footer(text=_rule(contest, look))

    by = look.say("By skill") if contest.by is By.SKILL else look.say("By results")
    heading = [KITS[contest.kind].title(look), by, look.say(_PERIODS[contest.period])]
    if _depends_on_goal(contest):
        heading.insert(1, look.say("Goal: {goal}", goal=contest.goal))
    return Message(f"**{' · '.join(heading)}**", embed, _buttons(contest, look))


def place(look: Look, standing: Standing) -> str:
    """Give a member's place, or what they need to get one."""
    entry = standing.entry
    if entry and entry.place:
        return look.say("Ranked #{place}", place=entry.place)
    missing = entry.games_missing if entry else standing.games_needed
    return look.count(
        "Needs {n} more game to be ranked", "Needs {n} more games to be ranked", missing
    )


def entry_figures(look: Look, entry: Entry) -> str:
    """Give what an entry is ranked by."""
    if isinstance(entry.totals, Turns):
        return figures.average(look, entry.totals)
    if isinstance(entry.totals, Record):
        rating = look.say("rating {rating}", rating=look.number(entry.figure, 1))
        return f"{figures.record(look, entry.totals)} · {rating}"
    return look.count(
        "{percent}% accuracy in {n} game",
        "{percent}% accuracy in {n} games",
        entry.totals.games,
        percent=look.number(entry.figure, 2),
    )


def _depends_on_goal(contest: Contest) -> bool:
    return contest.by is By.RESULTS and KINDS[contest.kind].ranked_by is RankedBy.TURNS


def _rule(contest: Contest, look: Look) -> str:
    game = KINDS[contest.kind]
    if contest.by is By.SKILL:
        meaning = look.say(
            "Accuracy compares each choice with perfect play, so the dice do not matter. A game "
            "that you give up counts as 0%."
        )
        if game.skill_seats > 1:
            needs = look.say(
                "It takes {games} games as player 1 and {games} as player 2.", games=MIN_SKILL_GAMES
            )
        else:
            needs = look.say(
                "It takes {games} games to a goal of {goal} or more.",
                games=MIN_SKILL_GAMES,
                goal=game.skill_from_goal,
            )
        return f"{meaning} {needs}"
    if _depends_on_goal(contest):
        meaning = look.say(
            "Fewest turns on average first. Par, the average with perfect play, is {par}. A game "
            "that you give up counts as its turns so far plus {penalty}.",
            par=look.number(par(contest.goal), 2),
            penalty=abandon_penalty(contest.goal),
        )
    else:
        meaning = look.say(
            "The rating is a cautious guess at your wins out of 100 games against people. It "
            "starts low, and nears your real share as you play more."
        )
    return f"{meaning} {look.say('Results are mostly luck: see the ranking by skill too.')}"


def _buttons(contest: Contest, look: Look) -> Rows:
    if contest.by is By.SKILL:
        switch = Button(
            look.say("By results"), actions.Rank(*contest._replace(by=By.RESULTS)), "🏆"
        )
    else:
        to_skill = actions.Rank(*contest._replace(by=By.SKILL))
        switch = Button(look.say("By skill"), to_skill, "🎯", ButtonStyle.primary)
    periods = [
        Button(
            look.say(label),
            actions.Rank(*contest._replace(period=period)),
            disabled=period is contest.period,
        )
        for period, label in _PERIODS.items()
    ]
    return [[switch], periods]
