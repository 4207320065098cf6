"""Many full tables at once."""

import asyncio
import bisect
import contextlib
import sqlite3
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from .figure import Figure
from .loopback import Loopback, custom_id
from .payloads import CHANNEL_ID, EPHEMERAL, FIRST_USER_ID, HOME, Json, Place
from .process import running

_TABLES = 50
_SEATS = 20
_WAIT_SECONDS = 5  # In place of a choice's 20.
_WATCH_SECONDS = 10


class Table:
    """The players at one table, and its board."""

    board_id: str

    def __init__(self, discord: Loopback, players: Sequence[int], place: Place = HOME) -> None:
        self.players = players
        self.waits: list[float] = []
        """The seconds that each press took to be answered."""
        self._discord = discord
        self._place = place

    @property
    def board(self) -> Json:
        """The board as it stands."""
        return self._discord.messages[self.board_id]

    async def start(self) -> None:
        """Open the table, have the others join at the same moment, and start."""
        host, *others = self.players
        self.board_id = (await self._discord.command(host, "pig table", self._place, goal=100))[
            "id"
        ]
        await self.press("Join", others)
        await self.press("Start", [host])

    async def press(self, label: str, players: Sequence[int]) -> None:
        """Have ``players`` press a button at the same moment."""
        board, began = self.board, time.perf_counter()

        async def press(player: int) -> None:
            answer = await self._discord.press(player, board, label)
            if answer["flags"] & EPHEMERAL:
                raise RuntimeError(f"A player was refused: {answer['content']}")
            self.waits.append(time.perf_counter() - began)

        await asyncio.gather(*map(press, players))


async def tables(discord: Loopback) -> AsyncIterator[Figure]:
    """50 tables of 20, each in a channel of its own."""
    everyone = range(FIRST_USER_ID, FIRST_USER_ID + _TABLES * _SEATS)
    hall = [Table(discord, everyone[at::_TABLES], Place(CHANNEL_ID + at)) for at in range(_TABLES)]
    with tempfile.TemporaryDirectory() as folder:
        async with running(discord, Path(folder)):
            await asyncio.gather(*(table.start() for table in hall))
            slowest = max(wait for table in hall for wait in table.waits)
            yield Figure("950 join at once: all answered within", slowest, "s", at_most=3)

            began = time.perf_counter()
            await asyncio.gather(*(table.press("Roll", table.players) for table in hall))
            slowest = time.perf_counter() - began
            yield Figure("1,000 roll at once: all answered within", slowest, "s", at_most=3)

            deadline = time.time() + _WAIT_SECONDS
            with contextlib.closing(sqlite3.connect(Path(folder, "pigpoker.db"))) as conn, conn:
                conn.execute("UPDATE games SET deadline = ?", (deadline,))
            await asyncio.sleep(_WAIT_SECONDS + _WATCH_SECONDS)
    late = max(_time_of_second_move(discord, table) for table in hall) - deadline
    yield Figure("50 timers run out at once: the last shows after", late, "s", at_most=3)

    times, by_channel = [], defaultdict(list)
    for at, message in discord.unprompted:
        times.append(at)
        by_channel[message["channel_id"]].append(at)
    yield Figure("edits that no press carried", len(times))
    yield Figure("  most in a second", _most_within(1, times), at_most=50)
    busiest = max(_most_within(5, one) for one in by_channel.values())
    yield Figure("  most in 5 seconds in one channel", busiest, at_most=5)


def _time_of_second_move(discord: Loopback, table: Table) -> float:
    """The throw was the first. A button's id ends with the number of moves before it."""
    for at, message in discord.unprompted:
        if message["id"] == table.board_id and str(custom_id(message, "Roll")).endswith(":2"):
            return at
    return float("inf")


def _most_within(seconds: float, times: list[float]) -> int:
    return max(bisect.bisect_left(times, at + seconds) - first for first, at in enumerate(times))
