"""Requests that go with the bot's own token, kept within Discord's rate limits."""

import asyncio
import contextlib
import itertools
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from typing import NamedTuple

from ..sweep import cancel

log = logging.getLogger(__name__)

_PAUSE_SECONDS = 1 / 36  # Discord allows 50 a second, and delays on the way bunch them up.
_PAUSE_AFTER_REFUSAL_SECONDS = 1 / 10  # It blocks a bot that is refused 10,000 times in 10 minutes.


class Bucket(NamedTuple):
    """One of Discord's rate-limit buckets: the edits in one channel, or the sends."""

    guild_id: int
    channel_id: int
    is_edit: bool


class _Waiting(NamedTuple):
    bucket: Bucket
    urgency: int
    in_background: bool
    send: Callable[[], Awaitable[None]]


class ChannelQueue:
    """A queue for each channel, from which the servers take turns.

    Each bucket has one request under way at a time. discord.py does not return from the one that
    uses up a rate limit until that is over, so the next is neither drawn early nor sent into a 429.
    """

    def __init__(self) -> None:
        self._waiting: dict[Hashable, _Waiting] = {}
        self._under_way: dict[Bucket, asyncio.Task[None]] = {}
        self._turns = itertools.count(1)
        self._last_turn: dict[int, int] = {}
        self._was_refused = False
        self._starter: asyncio.Task[None] | None = None

    def put(
        self,
        key: Hashable,
        bucket: Bucket,
        send: Callable[[], Awaitable[None]],
        *,
        urgency: int = 0,
        in_background: bool = False,
    ) -> None:
        """Have ``send`` awaited in its turn. It should make one request, and draw it only then.

        This takes the place of any waiting request with the same ``key``. Within a server the
        lowest ``urgency`` goes first. One ``in_background`` waits for every server's others.
        """
        self._waiting[key] = _Waiting(bucket, urgency, in_background, send)
        self._wake()

    @contextlib.asynccontextmanager
    async def turn(self, bucket: Bucket, *, in_background: bool = False) -> AsyncIterator[None]:
        """Like `put`, for a caller that waits for its turn and keeps it until the block ends."""
        begun, ended = asyncio.Event(), asyncio.Event()

        async def keep_turn() -> None:
            begun.set()
            await ended.wait()

        self.put(ended, bucket, keep_turn, in_background=in_background)
        try:
            await begun.wait()
            yield
        finally:
            ended.set()

    def discard(self, key: Hashable) -> bool:
        """Drop a request if it is still waiting, and return whether it was."""
        return self._waiting.pop(key, None) is not None

    def note_refusal(self) -> None:
        """Slow down for a moment, because Discord has refused a request."""
        self._was_refused = True

    async def stop(self) -> None:
        """Drop what waits, and cancel what is under way."""
        self._waiting.clear()
        await cancel(self._starter, *self._under_way.values())

    def _wake(self) -> None:
        if self._waiting and (self._starter is None or self._starter.done()):
            self._starter = asyncio.create_task(self._start_in_turn())

    async def _start_in_turn(self) -> None:
        while request := self._pop_next():
            self._last_turn[request.bucket.guild_id] = next(self._turns)
            self._under_way[request.bucket] = asyncio.create_task(self._send(request))
            was_refused, self._was_refused = self._was_refused, False
            await _pause(_PAUSE_AFTER_REFUSAL_SECONDS if was_refused else _PAUSE_SECONDS)

    def _pop_next(self) -> _Waiting | None:
        def place(key: Hashable) -> tuple[bool, int, int]:
            one = self._waiting[key]
            return one.in_background, self._last_turn.get(one.bucket.guild_id, 0), one.urgency

        free = [key for key, one in self._waiting.items() if one.bucket not in self._under_way]
        return self._waiting.pop(min(free, key=place)) if free else None

    async def _send(self, request: _Waiting) -> None:
        try:
            await request.send()
        except Exception:
            log.exception("A request to channel %d failed", request.bucket.channel_id)
        finally:
            del self._under_way[request.bucket]
            self._wake()


async def _pause(seconds: float) -> None:
    """Sleep for no less than ``seconds``. On Windows, a busy event loop can wake 15 ms early."""
    until = time.perf_counter() + seconds
    await asyncio.sleep(seconds)
    while (left := until - time.perf_counter()) > 0:  # noqa: ASYNC110
        await asyncio.sleep(left)
