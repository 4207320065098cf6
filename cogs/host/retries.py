"""Asking Discord again after a failure."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from ..core.retry import retry_delay
from . import failures
from .settings import Proxy

T = TypeVar("T")

log = logging.getLogger(__name__)

LONGEST_PAUSE_SECONDS = 15
BRIEF_SECONDS = 12


async def retry(
    attempt: Callable[[], Awaitable[T]],
    proxy: Proxy | None,
    warning: str,
    give_up_if: Callable[[Exception], bool],
) -> T:
    """Return ``attempt()`` once it works. Each new cause of failure is logged after ``warning``."""
    failed, last_cause = 0, None
    while True:
        try:
            return await attempt()
        except Exception as error:
            if give_up_if(error):
                raise
            words = failures.explain(error, proxy)
            cause = words.partition(". ")[0]
            if cause != last_cause:
                log.warning("%s %s", warning, words)
            failed, last_cause = failed + 1, cause
            pause = max(retry_delay(failed, LONGEST_PAUSE_SECONDS), failures.retry_after(error))
        await asyncio.sleep(pause)


async def retry_briefly(attempt: Callable[[], Awaitable[T]], proxy: Proxy | None) -> T:
    """Like `retry`, for a start or a check, where the host is waiting to hear what is wrong."""
    deadline = time.monotonic() + BRIEF_SECONDS

    def is_hopeless(error: Exception) -> bool:
        too_late = time.monotonic() + failures.retry_after(error) > deadline
        return too_late or not failures.is_transient(error)

    return await retry(attempt, proxy, "Trying again.", give_up_if=is_hopeless)
