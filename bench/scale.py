"""Moves, reports and erasures on top of a million games."""

import asyncio
import contextlib
import itertools
import tempfile
import time
from collections.abc import AsyncIterator
from pathlib import Path

from cogs.core.network import LARGEST_REQUEST
from cogs.pig.actions import TableStandings

from . import archive
from .crowd import Crowd
from .figure import Figure
from .loopback import Loopback
from .moves import compare
from .payloads import ELSEWHERE, FIRST_USER_ID, HOME, Json, Place
from .process import Process, fresh, running

_MODERATOR = FIRST_USER_ID + 1  # The first user plays meanwhile.
_LEADERBOARDS = [
    *itertools.product(("pig", "duel", "poker"), ("results", "skill")),
    ("table", "results"),
    ("daily", "results"),
]
_CHARTS = 135
_MOST_MEGABYTES = 120  # For the Dockerfile's Python, which holds more than 3.11 does.
_EXPORTS = 3
_IDLE_SECONDS = 10
_PRESS_PAUSE_SECONDS = 0.02


async def scale(discord: Loopback) -> AsyncIterator[Figure]:
    """A million games, 100,000 in each server; 10,000 live ones; 500,000 members."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "pigpoker.db")
        await archive.build(path)
        yield Figure("ended games", archive.count(path, "games WHERE ending NOTNULL"))
        yield Figure("finished daily sets", archive.count(path, "puzzle_results"))
        yield Figure("file", archive.megabytes(path), "MB")
        began = time.perf_counter()
        async with running(discord, Path(folder)) as bot:
            yield Figure("start-up", time.perf_counter() - began, "s")
            while archive.count(path, "games WHERE paused_at NOTNULL"):  # noqa: ASYNC110
                await asyncio.sleep(1)
            yield Figure("until every timer runs again", time.perf_counter() - began, "s")
            for figures in (
                _against_an_empty_database(discord, bot),
                _reports(discord, path),
                _charts(discord, bot),
                _exports(discord, bot),
                _excel_export(discord, bot),
            ):
                async for figure in figures:
                    yield figure
            await bot.until_idle()
            async for figure in _erasures(discord, path):
                yield figure


async def _against_an_empty_database(discord: Loopback, bot: Process) -> AsyncIterator[Figure]:
    other = Loopback()
    async with other.serving(), fresh(other) as empty_bot:
        await empty_bot.until_idle()
        none, many = await asyncio.gather(empty_bot.busy(_IDLE_SECONDS), bot.busy(_IDLE_SECONDS))
        empty, large = await compare(other, discord)
    yield Figure("idle processor time, with no game", 1e3 * none, "ms/s")
    yield Figure("idle processor time, with all these", 1e3 * many, "ms/s", at_most=1e3 * none + 3)
    yield Figure("moves on an empty database", empty.presses_a_second, "presses/s")
    yield Figure("moves on the large one", large.presses_a_second, "presses/s")
    yield Figure("their ratio", large.presses_a_second / empty.presses_a_second, at_least=0.85)


async def _reports(discord: Loopback, path: Path) -> AsyncIterator[Figure]:
    table_id = archive.latest_table(path)
    async with _someone_playing(discord) as crowd:
        for (game, by), period in itertools.product(_LEADERBOARDS, ("all", "this month")):
            seconds, board = await _timed(discord, "leaderboard", game=game, by=by, period=period)
            yield Figure(f"/leaderboard {game}, by {by}, {period}", seconds, "s", at_most=1)
        seconds = await _timed_standings(discord, board, table_id)
        yield Figure("Standings, on a finished table", seconds, "s", at_most=1)
        yield Figure("/profile", (await _timed(discord, "profile"))[0], "s", at_most=1)
        for title, limit in (("/stats all, the first time", 2), ("/stats all, again", 1)):
            seconds, _ = await _timed(discord, "stats", period="all")
            yield Figure(title, seconds, "s", at_most=limit)
    yield _slowest_move(crowd)


async def _charts(discord: Loopback, bot: Process) -> AsyncIterator[Figure]:
    for period in itertools.islice(itertools.cycle(("day", "week", "month")), _CHARTS):
        await _timed(discord, "stats", period=period)
    await bot.until_idle()
    title = f"memory once idle after {_CHARTS} charts"
    yield Figure(title, bot.megabytes(), "MB", at_most=_MOST_MEGABYTES)


async def _exports(discord: Loopback, bot: Process) -> AsyncIterator[Figure]:
    _, report = await _timed(discord, "stats", period="all")
    before, waits = bot.megabytes(peak=True), []
    async with _someone_playing(discord) as crowd:
        began = time.perf_counter()
        files = asyncio.gather(
            *(discord.press(_MODERATOR + at, report, "Export CSV") for at in range(_EXPORTS))
        )
        while not files.done():
            waits.append((await _timed(discord, "leaderboard", ELSEWHERE, game="poker"))[0])
    if not all(answer["attachments"] for answer in files.result()):
        raise RuntimeError("An export failed.")
    yield Figure(
        f"{_EXPORTS} exports, until each has sent a file", time.perf_counter() - began, "s"
    )
    yield Figure("  peak memory added", bot.megabytes(peak=True) - before, "MB", at_most=15)
    yield Figure("  another server's /leaderboard, slowest", max(waits), "s", at_most=1)
    yield _slowest_move(crowd)


async def _excel_export(discord: Loopback, bot: Process) -> AsyncIterator[Figure]:
    _, report = await _timed(discord, "stats", period="all")
    press = discord.press_event(_MODERATOR, report, "Export Excel")
    press["attachment_size_limit"] = LARGEST_REQUEST  # As in a boosted server, or it would not fit.
    before = bot.megabytes()
    async with _someone_playing(discord) as crowd:
        began = time.perf_counter()
        answer = await discord.deliver(press)
    if not answer["attachments"]:
        raise RuntimeError(f"The Excel export failed: {answer['content']}")
    yield Figure("Export Excel of one server's games", time.perf_counter() - began, "s")
    yield Figure("  peak memory added", bot.megabytes(peak=True) - before, "MB", at_most=50)
    yield _slowest_move(crowd)


async def _erasures(discord: Loopback, path: Path) -> AsyncIterator[Figure]:
    for command, erased in {
        "forgetme": f"members WHERE user_id = {_MODERATOR}",
        "dicemod reset": f"results WHERE guild_id = {HOME.guild_id}",
    }.items():
        async with _someone_playing(discord) as crowd:
            question = await discord.command(_MODERATOR, command)
            began = time.perf_counter()
            await discord.press(_MODERATOR, question, "Confirm")
            yield Figure(f"/{command}", time.perf_counter() - began, "s")
        if archive.count(path, erased):
            raise RuntimeError(f"/{command} left some {erased}.")
        yield _slowest_move(crowd)


async def _timed(
    discord: Loopback, command: str, place: Place = HOME, /, **options: str
) -> tuple[float, Json]:
    began = time.perf_counter()
    answer = await discord.command(_MODERATOR, command, place, **options)
    if not answer["embeds"]:
        raise RuntimeError(f"/{command} failed: {answer['content']}")
    return time.perf_counter() - began, answer


async def _timed_standings(discord: Loopback, message: Json, table_id: int) -> float:
    """The archive's tables have no boards, so press a table's button on another ``message``."""
    press = discord.press_event(_MODERATOR, message, "Today")
    press["data"]["custom_id"] = TableStandings(table_id).custom_id
    began = time.perf_counter()
    answer = await discord.deliver(press)
    if "Standings" not in answer["content"] or "🥇" not in answer["embeds"][0]["description"]:
        raise RuntimeError(f"Standings failed: {answer['content']}")
    return time.perf_counter() - began


@contextlib.asynccontextmanager
async def _someone_playing(discord: Loopback) -> AsyncIterator[Crowd]:
    """Keep one player pressing, in the other server."""
    crowd = Crowd(discord, 1, place=ELSEWHERE)
    await crowd.sit_down()
    done = asyncio.Event()
    playing = asyncio.create_task(crowd.play(until=done.is_set, pause=_PRESS_PAUSE_SECONDS))
    try:
        yield crowd
    finally:
        done.set()
        await playing


def _slowest_move(crowd: Crowd) -> Figure:
    return Figure("  a move meanwhile, slowest", 1e3 * max(crowd.waits), "ms", at_most=250)
