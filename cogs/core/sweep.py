"""The sweep: a background loop that does whatever is due, once a second."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from .clock import Clock
from .errors import DatabaseUnavailableError

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[object]]


@dataclass
class _Chore:
    seconds: float
    due_at: float = 0
    task: asyncio.Task[None] | None = None


class Sweep:
    """Makes a pass every second: its ``steps`` in order, and then any chores that are due.

    It is not a `tasks.loop`, which goes by the host's clock and can stop for days if that jumps.
    ``on_stall`` is told by how many seconds each pass is late, as after the machine stood still.
    """

    pause_seconds: float = 1

    def __init__(
        self, clock: Clock, steps: Sequence[Work], on_stall: Callable[[float], None]
    ) -> None:
        self._clock = clock
        self._steps = steps
        self._on_stall = on_stall
        self._chores: dict[Work, _Chore] = {}
        self._loop: asyncio.Task[None] | None = None
        self._last_pass_at = clock.now()

    def add_chore(self, work: Work, seconds: float) -> None:
        """Have ``work`` run that often, in a task of its own so that it delays no timer."""
        self._chores[work] = _Chore(seconds)

    async def remove_chore(self, work: Work) -> None:
        """Undo `add_chore`, and cancel ``work`` if it is running."""
        await cancel(self._chores.pop(work).task)

    def start(self) -> None:
        """Start the loop, unless it is running."""
        self._loop = self._loop or asyncio.create_task(self._run_forever())

    async def stop(self) -> None:
        """Stop the loop. All its work is in rows, so the next run takes it up."""
        await cancel(self._loop)

    async def run_once(self) -> None:
        """Make one pass. What fails is logged, and tried again in a later one."""
        now = self._clock.now()
        self._on_stall(now - self._last_pass_at - self.pause_seconds)
        self._last_pass_at = now
        for step in self._steps:
            await _logging_failures(step)
        for work, chore in self._chores.items():
            if chore.due_at <= time.monotonic() and (chore.task is None or chore.task.done()):
                chore.due_at = time.monotonic() + chore.seconds
                chore.task = asyncio.create_task(_logging_failures(work))

    async def _run_forever(self) -> None:
        while True:
            await self.run_once()
            await asyncio.sleep(self.pause_seconds)


async def cancel(*tasks: asyncio.Task[None] | None) -> None:
    """Cancel those of ``tasks`` that exist, and wait until they have ended."""
    for task in filter(None, tasks):
        task.cancel()
    await asyncio.gather(*filter(None, tasks), return_exceptions=True)


async def _logging_failures(work: Work) -> None:
    try:
        await work()
    except DatabaseUnavailableError:
        pass  # The database has logged it.
    except Exception:
        log.exception("The sweep failed, and will try again")
