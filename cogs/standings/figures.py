"""Words for the figures that several reports give."""

from dicecore.pig_solver import par

from ..core.games.result import Record
from ..core.ui.context import RenderContext
from .model import Turns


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


def average(context: RenderContext, turns: Turns) -> str:
    """Return, for example, "2.60 turns on average in 5 games"."""
    return context.count(
        "{turns} turns on average in {n} game",
        "{turns} turns on average in {n} games",
        turns.games,
        turns=context.number(turns.average, 2),
    )


def against_par(context: RenderContext, turns: Turns) -> str:
    """Compare an average with par, as both are printed."""
    par_turns = round(par(turns.goal), 2)
    gap = round(turns.average - par_turns, 2)
    values = {"gap": context.number(abs(gap), 2), "par": context.number(par_turns, 2)}
    if gap < 0:
        return context.say("{gap} better than par ({par})", **values)
    if gap > 0:
        return context.say("{gap} worse than par ({par})", **values)
    return context.say("level with par ({par})", **values)
