"""Players who press again the moment that they are answered."""

import asyncio
import time
from collections.abc import Callable

from .boards import number_after
from .loopback import Loopback, custom_id
from .payloads import EPHEMERAL, FIRST_USER_ID, HOME, Json, Place

_HOLD_AT = 20


class Crowd:
    """Pig players, who start another game whenever one ends."""

    def __init__(
        self, discord: Loopback, players: int, goal: int = 20, place: Place = HOME
    ) -> None:
        self.boards: dict[int, Json] = {}
        """The latest board that each player was shown."""
        self.waits: list[float] = []
        """The seconds that each press took to be answered."""
        self._discord = discord
        self._players = range(FIRST_USER_ID, FIRST_USER_ID + players)
        self._goal = goal
        self._place = place

    async def sit_down(self) -> None:
        """Give every player a live board."""
        await asyncio.gather(*map(self._start, self._players))

    async def press_once(self) -> None:
        """Have every seated player press at the same moment."""
        await asyncio.gather(*map(self._press, self._players))

    async def play(self, *, until: Callable[[], bool], pause: float = 0) -> None:
        """Keep every seated player pressing, with ``pause`` seconds after each answer."""

        async def keep_playing(player: int) -> None:
            while not until():
                if custom_id(self.boards[player], "Roll") is None:
                    await self._start(player)
                await self._press(player)
                await asyncio.sleep(pause)

        await asyncio.gather(*map(keep_playing, self._players))

    async def _start(self, player: int) -> None:
        board = await self._discord.command(player, "pig start", self._place, goal=self._goal)
        self._see(player, board)

    async def _press(self, player: int) -> None:
        board = self.boards[player]
        score = number_after("Game Score", board)
        running = number_after("Running score this turn", board)
        move = "Hold" if running >= min(_HOLD_AT, self._goal - score) else "Roll"
        pressed_at = time.perf_counter()
        self._see(player, await self._discord.press(player, board, move))
        self.waits.append(time.perf_counter() - pressed_at)

    def _see(self, player: int, answer: Json) -> None:
        if answer["flags"] & EPHEMERAL:
            raise RuntimeError(f"A player was refused: {answer['content']}")
        self.boards[player] = answer
