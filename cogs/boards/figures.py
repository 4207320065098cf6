"""Words for the figures that several reports give."""

from dicecore.pig_solver import par

from ..model.result import Record
from ..model.standings import Turns
from .look import Look


def games(look: Look, number: int) -> str:
    """Return, for example, "3 games"."""
    return look.count("{n} game", "{n} games", number)


def record(look: Look, results: Record) -> str:
    """Return, for example, "3 wins, 1 loss". Draws are named only if there are any."""
    parts = [
        look.count("{n} win", "{n} wins", results.wins),
        look.count("{n} loss", "{n} losses", results.losses),
    ]
    if results.draws:
        parts.append(look.count("{n} draw", "{n} draws", results.draws))
    return look.listed(parts)


def average(look: Look, turns: Turns) -> str:
    """Return, for example, "2.60 turns on average in 5 games"."""
    return look.count(
        "{turns} turns on average in {n} game",
        "{turns} turns on average in {n} games",
        turns.games,
        turns=look.number(turns.average, 2),
    )


def against_par(look: Look, turns: Turns) -> str:
    """Compare an average with par, as both are printed."""
    par_turns = round(par(turns.goal), 2)
    gap = round(turns.average - par_turns, 2)
    values = {"gap": look.number(abs(gap), 2), "par": look.number(par_turns, 2)}
    if gap < 0:
        return look.say("{gap} better than par ({par})", **values)
    if gap > 0:
        return look.say("{gap} worse than par ({par})", **values)
    return look.say("level with par ({par})", **values)
