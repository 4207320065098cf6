"""Words for the figures that several reports give."""

from ..core.games.result import Record
from ..core.ui.context import RenderContext
from .model import Contest, Daily, Rating, Requirement, Skill, Tally, Totals, Turns


def title(context: RenderContext, contest: Contest) -> str:
    """Return the name of a leaderboard's game, with its emoji."""
    return f"{contest.game.emoji} {context.say(contest.game.title)}"


def games(context: RenderContext, number: int) -> str:
    """Return, for example, "3 games"."""
    return context.count("{n} game", "{n} games", number)


def record(context: RenderContext, results: Record) -> str:
    """Return, for example, "3 wins, 1 loss". Draws are named only if there are any."""
    parts = [
        context.count("{n} win", "{n} wins", results.wins),
        context.count("{n} loss", "{n} losses", results.losses),
    ]
    if results.draws:
        parts.append(context.count("{n} draw", "{n} draws", results.draws))
    return context.listed(parts)


def totals(context: RenderContext, contest: Contest, ranked_by: Totals) -> str:
    """Return the figures that a leaderboard shows for one player."""
    match ranked_by:
        case Turns():
            return context.count(
                "{turns} turns on average in {n} game",
                "{turns} turns on average in {n} games",
                ranked_by.games,
                turns=context.number(ranked_by.average, 2),
            )
        case Rating():
            rating = context.say("rating {rating}", rating=context.number(ranked_by.points, 1))
            return f"{record(context, ranked_by.record)} · {rating}"
        case Skill():
            return context.count(
                "{percent}% accuracy in {n} game",
                "{percent}% accuracy in {n} games",
                ranked_by.games,
                percent=context.number(ranked_by.percent, 2),
            )
        case Tally() if contest.game is Daily:
            right = context.count("{n} right answer", "{n} right answers", ranked_by.points)
            return f"{right} · {context.count('{n} day', '{n} days', ranked_by.games)}"
        case Tally():
            wins = context.count("{n} win", "{n} wins", ranked_by.points)
            return f"{wins} · {games(context, ranked_by.games)}"


def needs(context: RenderContext, missing: Requirement) -> str:
    """Say which games a member still needs for a rank."""
    if missing.goal:
        return context.count(
            "A rank needs {n} more game to a goal of {goal}.",
            "A rank needs {n} more games to a goal of {goal}.",
            missing.games,
            goal=missing.goal,
        )
    if missing.lowest_goal:
        return context.count(
            "A rank needs {n} more game to a goal of {goal} or more.",
            "A rank needs {n} more games to a goal of {goal} or more.",
            missing.games,
            goal=missing.lowest_goal,
        )
    if missing.seat:
        return context.count(
            "A rank needs {n} more game as player {seat}.",
            "A rank needs {n} more games as player {seat}.",
            missing.games,
            seat=missing.seat,
        )
    if missing.against_people:
        return context.count(
            "A rank needs {n} more game against people.",
            "A rank needs {n} more games against people.",
            missing.games,
        )
    return context.say("Play once to get a rank.")
