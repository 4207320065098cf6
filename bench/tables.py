"""Many full tables at once."""

import asyncio
import contextlib
import sqlite3
import tempfile
import time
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
        async with running(discord, Path(folder)) as bot:
            await asyncio.gather(*(table.start() for table in hall))
            slowest = max(wait for table in hall for wait in table.waits)
            yield Figure("950 join at once: all answered within", slowest, "s", at_most=3)

            began = time.perf_counter()
            await asyncio.gather(*(table.press("Roll", table.players) for table in hall))
            slowest = time.perf_counter() - began
            yield Figure("1,000 roll at once: all answered within", slowest, "s", at_most=3)

            await bot.until_idle()  # It starts each timer once the board shows the throw.
            discord.keeps_history = True
            deadline = time.time() + _WAIT_SECONDS
            with contextlib.closing(sqlite3.connect(Path(folder, "pigpoker.db"))) as conn, conn:
                conn.execute("UPDATE games SET deadline = ?", (deadline,))
            await asyncio.sleep(_WAIT_SECONDS + _WATCH_SECONDS)
    late = max(_time_of_second_move(discord, table) for table in hall) - deadline
    yield Figure("50 timers run out at once: the last shows after", late, "s", at_most=3)


def _time_of_second_move(discord: Loopback, table: Table) -> float:
    """The throw was the first. A button's id ends with the number of moves before it."""
    for at, _route, message in discord.history:
        if message["id"] == table.board_id and str(custom_id(message, "Roll")).endswith(":2"):
            return at
    return float("inf")
