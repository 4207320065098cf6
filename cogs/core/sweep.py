"""The sweep: a background loop that does whatever is due, once a second."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from .clock import Clock
from .dates import MINUTE
from .errors import DatabaseUnavailableError

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[object]]

_FROZEN_SECONDS = MINUTE  # A pass this much later than planned means that the machine stood still.


@dataclass
class _Chore:
    work: Work
    seconds: float
    due_at: float = 0
    task: asyncio.Task[None] | None = None


class Sweep:
    """Makes a pass every second: its ``steps`` in order, and then any chores that are due.

    It is not a `tasks.loop`, which goes by the host's clock and can stop for days if that jumps.
    """

    pause_seconds: float = 1

    def __init__(self, clock: Clock, steps: Sequence[Work], on_freeze: Callable[[], None]) -> None:
        self._clock = clock
        self._steps = steps
        self._on_freeze = on_freeze
        self._chores: list[_Chore] = []
        self._loop: asyncio.Task[None] | None = None
        self._last_pass_at = clock.steady()

    def repeat(self, work: Work, *, seconds: float) -> None:
        """Have ``work`` run that often, in a task of its own so that it delays no timer."""
        self._chores.append(_Chore(work, seconds))

    def start(self) -> None:
        """Start the loop, unless it is running."""
        self._loop = self._loop or asyncio.create_task(self._run_forever())

    async def stop(self) -> None:
        """Stop the loop and its chores. All their work is in rows, so the next run takes it up."""
        tasks = [task for task in (self._loop, *(one.task for one in self._chores)) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def run_once(self) -> None:
        """Make one pass. What fails is logged, and tried again in a later one."""
        now = self._clock.steady()
        if now - self._last_pass_at > self.pause_seconds + _FROZEN_SECONDS:
            self._on_freeze()
        self._last_pass_at = now
        for step in self._steps:
            await _logging_failures(step)
        for chore in self._chores:
            if chore.due_at <= now and (chore.task is None or chore.task.done()):
                chore.due_at = now + chore.seconds
                chore.task = asyncio.create_task(_logging_failures(chore.work))

    async def _run_forever(self) -> None:
        while True:
            await self.run_once()
            await asyncio.sleep(self.pause_seconds)


async def _logging_failures(work: Work) -> None:
    try:
        await work()
    except DatabaseUnavailableError:
        pass  # The database has logged it.
    except Exception:
        log.exception("The sweep failed, and will try again")
