"""Words for the figures that several reports give."""

from ..core.model.result import Record
from ..core.ui.writer import Writer
from .model import Contest, Daily, Rating, Requirement, Skill, Tally, Totals, Turns


def title(writer: Writer, contest: Contest) -> str:
    """Return the name of a leaderboard's game, with its emoji."""
    return f"{contest.game.emoji} {writer.say(contest.game.title)}"


def games(writer: Writer, number: int) -> str:
    """Return, for example, "3 games"."""
    return writer.count("{n} game", "{n} games", number)


def record(writer: Writer, results: Record) -> str:
    """Return, for example, "3 wins, 1 loss". Draws are named only if there are any."""
    parts = [
        writer.count("{n} win", "{n} wins", results.wins),
        writer.count("{n} loss", "{n} losses", results.losses),
    ]
    if results.draws:
        parts.append(writer.count("{n} draw", "{n} draws", results.draws))
    return writer.listed(parts)


def totals(writer: Writer, contest: Contest, ranked_by: Totals) -> str:
    """Return the figures that a leaderboard shows for one player."""
    match ranked_by:
        case Turns():
            return writer.count(
                "{turns} turns on average in {n} game",
                "{turns} turns on average in {n} games",
                ranked_by.games,
                turns=writer.number(ranked_by.average, 2),
            )
        case Rating():
            rating = writer.say("rating {rating}", rating=writer.number(ranked_by.points, 1))
            return f"{record(writer, ranked_by.record)} · {rating}"
        case Skill():
            return writer.count(
                "{percent}% accuracy in {n} game",
                "{percent}% accuracy in {n} games",
                ranked_by.games,
                percent=writer.number(ranked_by.percent, 2),
            )
        case Tally() if contest.game is Daily:
            right = writer.count("{n} right answer", "{n} right answers", ranked_by.points)
            return f"{right} · {writer.count('{n} day', '{n} days', ranked_by.games)}"
        case Tally():
            wins = writer.count("{n} win", "{n} wins", ranked_by.points)
            return f"{wins} · {games(writer, ranked_by.games)}"


def needs(writer: Writer, missing: Requirement) -> str:
    """Say which games a member still needs for a rank."""
    if missing.goal:
        return writer.count(
            "A rank needs {n} more game to a goal of {goal}.",
            "A rank needs {n} more games to a goal of {goal}.",
            missing.games,
            goal=missing.goal,
        )
    if missing.lowest_goal:
        return writer.count(
            "A rank needs {n} more game to a goal of {goal} or more.",
            "A rank needs {n} more games to a goal of {goal} or more.",
            missing.games,
            goal=missing.lowest_goal,
        )
    if missing.seat:
        return writer.count(
            "A rank needs {n} more game as player {seat}.",
            "A rank needs {n} more games as player {seat}.",
            missing.games,
            seat=missing.seat,
        )
    if missing.against_people:
        return writer.count(
            "A rank needs {n} more game against people.",
            "A rank needs {n} more games against people.",
            missing.games,
        )
    return writer.say("Play once to get a rank.")
