"""What a great many DMs on record cost those who play elsewhere."""

import statistics
import tempfile
import time
from collections.abc import AsyncIterator
from pathlib import Path

from . import archive
from .figure import Figure
from .loopback import Loopback
from .moves import compare
from .process import running

_STARTS = 7
_A_TENTH_MORE = 1.1


async def dms(discord: Loopback) -> AsyncIterator[Figure]:
    """100,000 DMs on record, each with two members and a game, against none."""
    other = Loopback()
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
        await archive.build_dms(Path(full, "pigpoker.db"))
        async with other.serving():
            starts = [
                (await _start_up(other, Path(empty)), await _start_up(discord, Path(full)))
                for _ in range(_STARTS)
            ]
            none, many = map(statistics.median, zip(*starts, strict=True))
            yield Figure("start-up, with none", none, "s")
            yield Figure("start-up, with all these", many, "s", at_most=_A_TENTH_MORE * none)

            async with running(other, Path(empty)) as few, running(discord, Path(full)) as bot:
                await few.until_idle()
                await bot.until_idle()
                none, many = few.megabytes(), bot.megabytes()
                yield Figure("idle memory, with none", none, "MB")
                yield Figure(
                    "idle memory, with all these", many, "MB", at_most=_A_TENTH_MORE * none
                )
                without, among = await compare(other, discord)
    cost = without.presses_a_second / among.presses_a_second
    yield Figure("a move's cost, as a share of that with none", cost, at_most=_A_TENTH_MORE)


async def _start_up(discord: Loopback, folder: Path) -> float:
    began = time.perf_counter()
    async with running(discord, folder) as bot:
        seconds = time.perf_counter() - began
        await bot.until_idle()  # The first start makes the day's backup.
        await bot.stop()
    return seconds
