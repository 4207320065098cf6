"""Members who play Pig at a person's pace, and know only what Discord shows them.

Each takes a `Loopback` that keeps its history. Its pauses are drawn from a range, in seconds,
and are seeded by the first player's id.
"""

import abc
import asyncio
import random
import time
from collections.abc import Iterable, Sequence

from .boards import is_live, number_after, position_of
from .loopback import Change, Loopback
from .payloads import EPHEMERAL, HOME, Json, Place, User
from .tables import Table

_GOAL = 100
_HOLD_AT = 15
_RUNNING_SCORE = "Running score this turn"
_GIVE_UP_SECONDS = 60  # For a board that never comes.


class Players(abc.ABC):
    """The people in one game, who start another whenever it ends."""

    board: Json
    """The furthest that they have seen their game get."""

    def __init__(
        self, discord: Loopback, members: Sequence[int], place: Place, pause: tuple[float, float]
    ) -> None:
        self._discord = discord
        self._members = members
        self._place = place
        self._pause = pause
        self._chance = random.Random(members[0])

    @abc.abstractmethod
    async def start(self) -> None:
        """Start a game."""

    @abc.abstractmethod
    async def move(self) -> None:
        """Make the next move, and wait to see it."""

    async def play(self, seconds: float) -> None:
        """Go on from `start` for so long, and then finish the move in hand."""
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            await asyncio.sleep(self._chance.uniform(*self._pause))
            await (self.move() if is_live(self.board) else self.start())

    def _see(self, answer: Json) -> None:
        if answer["flags"] & EPHEMERAL:
            raise RuntimeError(f"A player was refused: {answer['content']}")
        self.board = answer

    def _should_hold(self) -> bool:
        return number_after(_RUNNING_SCORE, self.board) >= _HOLD_AT


class Typist(Players):
    """Plays solo Pig by commands, so that each move posts a board and leaves an old one."""

    def __init__(
        self,
        discord: Loopback,
        member: int,
        place: Place = HOME,
        *,
        pause: tuple[float, float] = (2, 4),
    ) -> None:
        super().__init__(discord, [member], place, pause)

    async def start(self) -> None:
        """Type `/pig start`, with a goal that is soon reached."""
        self._see(await self._discord.command(self._members[0], "pig start", self._place, goal=20))

    async def move(self) -> None:
        """Type `/pig roll`, or `/pig hold` with a good running score."""
        command = "pig hold" if self._should_hold() else "pig roll"
        self._see(await self._discord.command(self._members[0], command, self._place))


class Duellists(Players):
    """Two members who play duels by the buttons."""

    def __init__(
        self,
        discord: Loopback,
        members: Sequence[int],
        place: Place = HOME,
        *,
        pause: tuple[float, float] = (0.5, 2),
    ) -> None:
        super().__init__(discord, members, place, pause)
        self._turn = 0

    async def start(self) -> None:
        """Have the first challenge the second, who accepts."""
        challenger, opponent = self._members
        self._see(
            await self._discord.command(
                challenger, "pig challenge", self._place, opponent=User(opponent), goal=_GOAL
            )
        )
        self._see(await self._discord.press(opponent, self.board, "Accept"))
        self._turn = 0

    async def move(self) -> None:
        """Have the player whose turn it is press `Roll` or `Hold`."""
        label = "Hold" if self._should_hold() else "Roll"
        self._see(await self._discord.press(self._members[self._turn], self.board, label))
        if is_live(self.board) and number_after(_RUNNING_SCORE, self.board) == 0:
            self._turn = 1 - self._turn


class TablePlayers(Players):
    """A table at which all choose alike and at nearly the same moment, so their answers cross.

    At a share ``dawdling`` of the throws, one of them lets the time run out while the others hold.
    That keeps everyone in every round. They take it in turns, so that nobody counts as away.

    Keep ``pause`` above a second: the bot takes a quicker press for a double tap.
    Tables in one channel share a ``lobby``, since all who ask for a table at once would meet.
    """

    def __init__(
        self,
        discord: Loopback,
        members: Sequence[int],
        place: Place = HOME,
        *,
        pause: tuple[float, float] = (1.2, 3),
        spread: float = 0.4,
        dawdling: float = 0,
        lobby: asyncio.Lock | None = None,
    ) -> None:
        super().__init__(discord, members, place, pause)
        self.time_outs: list[float] = []
        """For each dawdle, the seconds from the throw being shown to the next one being shown."""
        self._spread = spread
        self._dawdling = dawdling
        self._lobby = lobby or asyncio.Lock()
        self._shown_at = 0.0

    async def start(self) -> None:
        """Open a table, fill it and start it."""
        table = Table(self._discord, self._members, self._place)
        async with self._lobby:
            await table.start()
        await self._watch_for_move_after(-1, table.board_id)

    async def move(self) -> None:
        """Have everyone choose, or all but one, and wait for the next throw."""
        position, shown_at = position_of(self.board), self._shown_at
        assert position is not None, "only a live board is played on"
        choosers = list(self._members)
        dawdles = self._chance.random() < self._dawdling
        if dawdles:
            del choosers[len(self.time_outs) % len(choosers)]
        label = "Hold" if dawdles or self._should_hold() else "Roll"
        await asyncio.gather(*(self._choose(member, label) for member in choosers))
        await self._watch_for_move_after(position.move, self.board["id"])
        if dawdles:
            self.time_outs.append(self._shown_at - shown_at)

    async def _choose(self, member: int, label: str) -> None:
        await asyncio.sleep(self._chance.uniform(0, self._spread))
        await self._discord.press(member, self.board, label)

    async def _watch_for_move_after(self, move: float, board_id: str) -> None:
        """Wait for a later move. If it never shows, press the stale board, which repaints it."""

        def is_later(change: Change) -> bool:
            position = change.message["id"] == board_id and position_of(change.message)
            return bool(position and position.move > move)

        give_up_at = time.monotonic() + _GIVE_UP_SECONDS
        while not (change := next(filter(is_later, self._discord.history), None)):
            await asyncio.sleep(0.05)
            if time.monotonic() > give_up_at:
                self._see(await self._discord.press(self._members[0], self.board, "Roll"))
                self._shown_at = time.time()
                return
        self.board, self._shown_at = change.message, change.at


async def start_all(everyone: Iterable[Players]) -> None:
    """Start all of their games at the same moment."""
    await asyncio.gather(*(players.start() for players in everyone))


async def play_all(everyone: Iterable[Players], seconds: float) -> None:
    """Have them all play on at the same time."""
    await asyncio.gather(*(players.play(seconds) for players in everyone))
