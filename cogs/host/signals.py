"""Stopping on SIGTERM or Ctrl-C."""

import asyncio
import contextlib
import signal
from collections.abc import Coroutine


async def run_until_stopped(work: Coroutine[object, object, None]) -> None:
    """Run ``work``. On a signal, cancel it and wait for it to close."""
    task = asyncio.create_task(work)

    def stop() -> None:
        if not task.cancelling():  # A second signal must not cut the closing short.
            task.cancel()

    # Windows has no such handlers; there, `asyncio.run` itself turns Ctrl-C into a cancellation.
    with contextlib.suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop)
    with contextlib.suppress(asyncio.CancelledError):
        await task
