"""A loopback Discord that takes as long as the real one, and has its rate limits."""

import asyncio
import math
import random
import time
from collections import Counter, defaultdict
from typing import Any

from aiohttp import web
from discord.utils import snowflake_time

from .loopback import Loopback, reply

_DELAY_SECONDS = (0.08, 0.4)
_CHANNEL_CALLS, _CHANNEL_SECONDS = 5, 5
_GLOBAL_CALLS, _GLOBAL_SECONDS = 50, 1


class Bucket:
    """A rate limit. Its window opens with the first call, and takes ``limit`` calls."""

    def __init__(self, limit: int, seconds: float) -> None:
        self.limit = limit
        self.remaining = limit
        self._seconds = seconds
        self._resets_at = 0.0

    @property
    def reset_after(self) -> float:
        """The seconds that are left of the window, rounded up to a millisecond."""
        return max(math.ceil(1000 * (self._resets_at - time.monotonic())), 0) / 1000

    def take(self) -> bool:
        """Count a call, and return whether there was room for it."""
        now = time.monotonic()
        if now >= self._resets_at:
            self.remaining, self._resets_at = self.limit, now + self._seconds
        if not self.remaining:
            return False
        self.remaining -= 1
        return True


class Limited(Loopback):
    """Takes 80 to 400 ms a call, and limits the calls that are made with the bot's own token.

    A channel takes 5 edits and 5 sends in 5 seconds, and all routes together 50 calls a second.
    Calls with an interaction's token are as slow, but have no limit. ``time_scale`` multiplies
    all of these times, so that 0.1 makes a test ten times as quick.
    """

    keeps_history = True

    def __init__(self, *, seed: int = 0, time_scale: float = 1) -> None:
        super().__init__()
        self.statuses: Counter[int] = Counter()
        """How many responses have had each HTTP status, such as 429."""
        self.answer_seconds: list[float] = []
        """How long the bot took to answer each interaction, without the delay of the call."""
        self._chance = random.Random(seed)
        self._time_scale = time_scale
        self._global = Bucket(_GLOBAL_CALLS, _GLOBAL_SECONDS * time_scale)
        self._buckets: defaultdict[tuple[str, str], Bucket] = defaultdict(
            lambda: Bucket(_CHANNEL_CALLS, _CHANNEL_SECONDS * time_scale)
        )

    async def respond(self, request: web.Request, body: Any) -> web.Response:  # noqa: ANN401
        """Act at a random moment of the call, so that a later call can overtake an earlier one."""
        if request.path.endswith("/callback"):
            made_at = snowflake_time(int(request.path.split("/")[2])).timestamp()
            self.answer_seconds.append(self.now() - made_at)
        delay = self._chance.uniform(*_DELAY_SECONDS) * self._time_scale
        way_there = self._chance.uniform(0, delay)
        await asyncio.sleep(way_there)
        response = await self._respond_within_limits(request, body)
        response.headers["Via"] = "1.1 google"  # Without it, discord.py takes a 429 for a ban.
        self.statuses[response.status] += 1
        await asyncio.sleep(delay - way_there)
        return response

    async def _respond_within_limits(self, request: web.Request, body: Any) -> web.Response:  # noqa: ANN401
        resource, *rest = request.path.strip("/").split("/")
        if resource not in ("interactions", "webhooks") and not self._global.take():
            return _too_many_requests(self._global, is_global=True)
        if resource != "channels":
            return await super().respond(request, body)
        bucket = self._buckets[request.method, rest[0]]
        if bucket.take():
            response = await super().respond(request, body)
        else:
            response = _too_many_requests(bucket, is_global=False)
        response.headers.update(
            {
                "X-RateLimit-Bucket": f"{request.method}-message",  # The same in every channel.
                "X-RateLimit-Limit": str(bucket.limit),
                "X-RateLimit-Remaining": str(bucket.remaining),
                "X-RateLimit-Reset": f"{self.now() + bucket.reset_after:.3f}",
                "X-RateLimit-Reset-After": f"{bucket.reset_after:.3f}",
            }
        )
        return response


def _too_many_requests(bucket: Bucket, *, is_global: bool) -> web.Response:
    wait = bucket.reset_after
    body = {"message": "You are being rate limited.", "retry_after": wait, "global": is_global}
    headers = {"Retry-After": str(math.ceil(wait)), "X-RateLimit-Scope": "user"}
    if is_global:
        headers |= {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"}
    return reply(body, 429, headers)
