"""What the solvers cost."""

import asyncio
import itertools
import json
import os
import random
import statistics
import sys
import time
import timeit
from collections.abc import AsyncIterator

from dicecore import duel_solver, pig, pig_solver, poker_solver, puzzles

from .figure import Figure
from .loopback import Loopback
from .process import megabytes

_LOOK_UPS = 2000
_SETS = 200


async def solvers(_discord: Loopback) -> AsyncIterator[Figure]:
    """The solvers, in a fresh process."""
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, stdout=asyncio.subprocess.PIPE
    )
    for figure in json.loads((await child.communicate())[0]):
        yield Figure(*figure)


def _measure() -> list[Figure]:
    before = megabytes(os.getpid())
    began = time.perf_counter()
    pig_solver.par(100)
    duel_solver.win_chance(100, 0, 0)
    poker_solver.chance_before_deal()
    took, grew = time.perf_counter() - began, megabytes(os.getpid(), peak=True) - before
    figures = [
        Figure("all tables", took, "s", at_most=2),
        Figure("their memory, at its peak", grew, "MB", at_most=30),
    ]
    rng = random.Random(1)
    first, *later = timeit.repeat(lambda: puzzles.make_set(rng), number=1, repeat=_SETS)
    figures += [
        Figure("the first set of puzzles, at start-up", first, "s", at_most=0.5),
        Figure("a later set, on average", 1e3 * statistics.fmean(later), "ms"),
    ]
    state = pig.State(100, score=40, running_score=18)
    # Long turns, and more of them than the duel's solver remembers.
    scores = itertools.cycle(itertools.product(range(10), range(100)))
    # Five different faces have the most keeps to compare.
    for name, look_up in {
        "Pig look-up": lambda: pig_solver.best_move(state),
        "duel look-up": lambda: duel_solver.best_move(100, *next(scores), 18),
        "poker look-up": lambda: poker_solver.best_keep((1, 2, 3, 4, 6), (2, 2, 5, 5, 6)),
    }.items():
        seconds = timeit.timeit(look_up, number=_LOOK_UPS) / _LOOK_UPS
        figures.append(Figure(name, 1e3 * seconds, "ms", at_most=1))
    return figures


if __name__ == "__main__":
    print(json.dumps(_measure()))
