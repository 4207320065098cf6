"""Handle together the requests that arrive together."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Generic, TypeVar

Request = TypeVar("Request")

_MOST_AT_ONCE = 200


class Batcher(Generic[Request]):
    """Runs one batch at a time; what arrives meanwhile forms the next. Nothing waits for a timer.

    ``handle`` returns an outcome for each request, in order: a value, or an exception to raise.
    """

    def __init__(self, handle: Callable[[list[Request]], Awaitable[Sequence[object]]]) -> None:
        self._handle = handle
        self._waiting: list[tuple[Request, asyncio.Future[Any]]] = []
        self._task: asyncio.Task[None] | None = None

    def submit(self, request: Request) -> asyncio.Future[Any]:
        """Queue ``request`` and return its outcome. Cancelling that never disturbs the batch."""
        future = asyncio.get_running_loop().create_future()
        self._waiting.append((request, future))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())
        return future

    async def drain(self) -> None:
        """Wait until every request has been handled."""
        if self._task is not None:
            await asyncio.wait([self._task])

    async def _run(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_MOST_AT_ONCE], self._waiting[_MOST_AT_ONCE:]
            try:
                outcomes = await self._handle([request for request, _ in batch])
            except Exception as error:
                # Those who queued behind a failure share it, so that no one waits out two.
                batch, self._waiting = batch + self._waiting, []
                outcomes = [error] * len(batch)
            for (_, future), outcome in zip(batch, outcomes, strict=True):
                if future.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    future.set_exception(outcome)
                else:
                    future.set_result(outcome)
