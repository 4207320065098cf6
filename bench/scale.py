"""Moves and reports on top of a million games."""

import asyncio
import contextlib
import sqlite3
import statistics
import tempfile
import time
from collections.abc import AsyncIterator
from pathlib import Path

from . import archive
from .crowd import Crowd
from .figure import Figure
from .loopback import Loopback
from .moves import compare
from .payloads import FIRST_USER_ID, Json
from .process import BOT, running

_REPORTS: dict[str, tuple[str, dict[str, str]]] = {
    "/leaderboard pig": ("leaderboard", {"game": "pig"}),
    "/leaderboard poker": ("leaderboard", {"game": "poker"}),
    "/profile": ("profile", {}),
    "/stats all": ("stats", {"period": "all"}),
}
_REPEATS = 5
_SETTLE_SECONDS = 3
_PRESS_PAUSE_SECONDS = 0.02


async def scale(discord: Loopback) -> AsyncIterator[Figure]:
    """100,000 games in the server asked about, and 10,000 live ones."""
    with tempfile.TemporaryDirectory() as name:
        empty, small, large = (Path(name, size) for size in ("empty", "small", "large"))
        empty.mkdir()
        for folder, others in ((small, 90_000), (large, 900_000)):
            await archive.build(folder / "pigpoker.db", others)
            yield Figure("with ended games in all servers:", _ended_games(folder))
            yield Figure("  file", (folder / "pigpoker.db").stat().st_size / 1e6, "MB")
            async for figure in _reports(discord, folder):
                yield figure._replace(name=f"  {figure.name}")
        fresh, full = await compare(discord, (empty, BOT), (large, BOT))
    yield Figure("moves on an empty database", fresh.presses_a_second, "presses/s")
    yield Figure("moves on the large one", full.presses_a_second, "presses/s")
    yield Figure("their ratio", full.presses_a_second / fresh.presses_a_second, at_least=0.85)


async def _reports(discord: Loopback, folder: Path) -> AsyncIterator[Figure]:
    began = time.perf_counter()
    async with running(discord, folder) as bot:
        yield Figure("start-up", time.perf_counter() - began, "s")
        await asyncio.sleep(_SETTLE_SECONDS)
        async with _someone_playing(discord) as crowd:
            for title, (command, options) in _REPORTS.items():
                runs = [await _timed(discord, command, options) for _ in range(_REPEATS)]
                seconds, answers = zip(*runs, strict=True)
                yield Figure(f"{title}, the first time", seconds[0], "s", at_most=1)
                yield Figure(f"{title}, later", statistics.median(seconds[1:]), "s", at_most=1)
            yield Figure("memory after charts", before := bot.megabytes(), "MB")
            began = time.perf_counter()
            await discord.press(FIRST_USER_ID, answers[-1], "Export CSV")
            yield Figure("export, until its first file", time.perf_counter() - began, "s")
            yield Figure(
                "memory that it added, at most", bot.megabytes(peak=True) - before, "MB", at_most=15
            )
            await asyncio.sleep(_SETTLE_SECONDS)  # The export's other files are on their way.
        yield Figure("a move meanwhile, median", 1e3 * statistics.median(crowd.waits), "ms")
        yield Figure("a move meanwhile, slowest", 1e3 * max(crowd.waits), "ms", at_most=250)


async def _timed(discord: Loopback, command: str, options: dict[str, str]) -> tuple[float, Json]:
    began = time.perf_counter()
    answer = await discord.command(FIRST_USER_ID, command, **options)
    if not answer["embeds"]:
        raise RuntimeError(f"/{command} failed: {answer['content']}")
    return time.perf_counter() - began, answer


@contextlib.asynccontextmanager
async def _someone_playing(discord: Loopback) -> AsyncIterator[Crowd]:
    crowd = Crowd(discord, 1)
    await crowd.sit_down()
    done = asyncio.Event()
    playing = asyncio.create_task(crowd.play(until=done.is_set, pause=_PRESS_PAUSE_SECONDS))
    try:
        yield crowd
    finally:
        done.set()
        await playing


def _ended_games(folder: Path) -> int:
    with contextlib.closing(sqlite3.connect(folder / "pigpoker.db")) as conn:
        return int(conn.execute("SELECT count(ended_at) FROM games").fetchone()[0])
