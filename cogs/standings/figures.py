"""Words for the figures that several reports give."""

from collections.abc import Sequence

from dicecore.ranking import MIN_GAMES

from ..core.model.result import Record
from ..core.ui.writer import Writer
from .model import By, DailySets, LeaderboardKey, Rating, Requirement, Skill, Tally, Totals, Turns

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def title(writer: Writer, key: LeaderboardKey) -> str:
    """Return the name of a leaderboard's game, with its emoji."""
    return f"{key.game.emoji} {writer.say(key.game.title)}"


def name(writer: Writer, key: LeaderboardKey) -> str:
    """Return the name of a leaderboard, such as "Pig duel" or "Pig duel by skill"."""
    game = writer.say(key.game.title)
    # Translators: a leaderboard's name, such as "Dice poker by skill".
    return writer.say("{game} by skill", game=game) if key.by is By.SKILL else game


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


def totals(writer: Writer, key: LeaderboardKey, ranked_by: Totals) -> str:
    """Return the figures that a leaderboard shows for one player."""
    match ranked_by:
        case Turns():
            return writer.count(
                "{turns} turns on average in {n} game",
                "{turns} turns on average in {n} games",
                ranked_by.games,
                turns=writer.number(ranked_by.average, 2),
            )
        case Rating() if ranked_by.games < MIN_GAMES:  # So few games give no rating worth showing.
            return record(writer, ranked_by.record)
        case Rating():
            # Translators: a number from 0 to 100, after a player's wins and losses.
            rating = writer.say("rating {rating}", rating=writer.number(ranked_by.points, 1))
            return f"{record(writer, ranked_by.record)} · {rating}"
        case Skill():
            return writer.count(
                "{percent}% accuracy in {n} game",
                "{percent}% accuracy in {n} games",
                ranked_by.games,
                percent=writer.number(ranked_by.percent, 2),
            )
        case Tally() if key.game is DailySets:
            right = writer.count("{n} right answer", "{n} right answers", ranked_by.points)
            return f"{right} · {writer.count('{n} day', '{n} days', ranked_by.games)}"
        case Tally():
            wins = writer.count("{n} win", "{n} wins", ranked_by.points)
            return f"{wins} · {games(writer, ranked_by.games)}"


def needs(writer: Writer, requirements: Sequence[Requirement]) -> str:
    """Say in one sentence which games a member still needs for a rank."""
    missing = requirements[0]
    if missing.seat:
        seats = [
            writer.count(
                "{n} more game as player {seat}",
                "{n} more games as player {seat}",
                one.games,
                seat=one.seat,
            )
            for one in requirements
        ]
        # Translators: {games} is such as "3 more games".
        return writer.say("A rank needs {games}.", games=writer.names(seats, len(seats)))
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
    if missing.against_people:
        return writer.count(
            "A rank needs {n} more game against people.",
            "A rank needs {n} more games against people.",
            missing.games,
        )
    return writer.say("Play once to get a rank.")
