"""``python -m bench [PART ...]``: measure, and exit 1 if a target is missed."""

import argparse
import asyncio
import contextlib
import sys
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any, TextIO

from .daily_post import daily_post
from .delivery import backlog, busy_channel, refusals, restart, six_tables
from .dms import dms
from .figure import Figure
from .limited import Limited
from .loopback import Loopback
from .moves import burst, memory, throughput
from .puzzles import puzzles
from .scale import scale
from .solvers import solvers
from .tables import tables
from .upgrade import upgrade

_ON_A_QUICK_DISCORD = (solvers, throughput, burst, memory, tables, puzzles, scale, dms, upgrade)
_UNDER_LIMITS = (busy_channel, restart, six_tables, backlog, refusals, daily_post)
_PARTS: dict[str, Callable[[Any], AsyncIterator[Figure]]] = {
    part.__name__: part for part in _ON_A_QUICK_DISCORD + _UNDER_LIMITS
}


async def _measure(names: list[str], request_log: TextIO | None) -> bool:
    missed = False
    for name in names:
        print(f"{name}: {_PARTS[name].__doc__}", flush=True)
        discord = Limited() if _PARTS[name] in _UNDER_LIMITS else Loopback()
        discord.request_log = request_log
        async with discord.serving():
            async for figure in _PARTS[name](discord):
                print(figure, flush=True)
                missed |= figure.missed
    return missed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bench")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(_PARTS)}")
    parser.add_argument(
        "--requests", type=Path, metavar="FILE", help="write the bot's requests as lines of JSON"
    )
    args = parser.parse_args()
    parts = args.parts or list(_PARTS)
    if unknown := set(parts) - set(_PARTS):
        parser.error(f"no part is called {', '.join(unknown)}: choose from {', '.join(_PARTS)}")
    with args.requests.open("w") if args.requests else contextlib.nullcontext() as log:
        sys.exit(asyncio.run(_measure(parts, log)))
