"""``python -m bench [PART ...]``: measure, and exit 1 if a target is missed."""

import argparse
import asyncio
import sys

from .loopback import Loopback
from .moves import burst, memory, throughput
from .scale import scale
from .solvers import solvers
from .tables import tables
from .upgrade import upgrade

_PARTS = {
    part.__name__: part for part in (solvers, throughput, burst, memory, tables, scale, upgrade)
}


async def _measure(names: list[str]) -> bool:
    missed = False
    for name in names:
        print(f"{name}: {_PARTS[name].__doc__}", flush=True)
        discord = Loopback()
        async with discord.serving():
            async for figure in _PARTS[name](discord):
                print(figure, flush=True)
                missed |= figure.missed
    return missed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bench")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(_PARTS)}")
    parts = parser.parse_args().parts or list(_PARTS)
    if unknown := set(parts) - set(_PARTS):
        parser.error(f"no part is called {', '.join(unknown)}: choose from {', '.join(_PARTS)}")
    sys.exit(asyncio.run(_measure(parts)))
