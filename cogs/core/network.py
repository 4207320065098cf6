"""Requests to Discord: how they fail, what they tell, and how long they may take."""

import asyncio
import contextlib
import functools
import time
from collections.abc import Callable, Iterator
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from types import SimpleNamespace
from typing import Any

import aiohttp
import discord
from aiohttp.connector import Connection
from aiohttp.tracing import Trace

from .clock import Clock

DELIVERY_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""What a request to Discord can raise."""

# Discord's error codes.
UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
UNKNOWN_INTERACTION = 10062
ALREADY_ANSWERED = 40060

LARGEST_REQUEST = 25 * 2**20

# Unlimited, a burst of presses opens a socket each and can use up the process's file handles.
_MOST_CONNECTIONS = 256
_CALLBACK_SECONDS = 4.5  # Discord takes an interaction's answer for 3 seconds only.
_REQUEST_SECONDS = 10
_SECONDS_TO_FIND_A_RESPONSE = 8
_SLOWEST_BYTES_A_SECOND = 100_000


class OutdatedError(Exception):
    """A request was not sent: see `Api.dropping`."""


class Api:
    """Watches a client's requests. Their responses set the clock, and show when the API is down."""

    def __init__(self, clock: Clock) -> None:
        self.down_since: float | None = None
        """When a request got a 5xx or no response, if none has worked since."""
        self.is_in_doubt = False
        """Whether someone needs to know if it works, and no request has told since."""
        self._worked_at = 0.0
        self._clock = clock
        self._checks: dict[str, Callable[[], bool]] = {}

    def client_options(self) -> dict[str, Any]:
        """Return the arguments for a `discord.Client`. Call it inside a running event loop."""
        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._on_start)
        trace.on_request_end.append(self._on_response)
        trace.on_request_exception.append(self._on_failure)
        return {"connector": _TimedConnector(limit=_MOST_CONNECTIONS), "http_trace": trace}

    def note_outcome(self, *, worked: bool) -> None:
        """Note whether the API has dealt with a request, be it with a refusal."""
        if worked:
            self.down_since, self._worked_at, self.is_in_doubt = None, self._clock.now(), False
        else:
            self.down_since = self.down_since or self._clock.now()

    def has_worked_since(self, moment: float) -> bool:
        """Whether any request has worked since ``moment``. If not, the API is now in doubt."""
        self.is_in_doubt |= self._worked_at < moment
        return self._worked_at >= moment

    @contextlib.contextmanager
    def dropping(self, path: str, is_outdated: Callable[[], bool]) -> Iterator[None]:
        """Make a request whose URL ends in ``path`` raise `OutdatedError` if ``is_outdated()``.

        After a rate limit or a server error, discord.py waits and then sends the same body again.
        By then it may be out of date, and cancelling it would upset discord.py's rate limiter.
        """
        self._checks[path] = is_outdated
        try:
            yield
        finally:
            self._checks.pop(path, None)

    async def _on_start(
        self, _session: object, request: SimpleNamespace, sent: aiohttp.TraceRequestStartParams
    ) -> None:
        request.started_at = time.monotonic()
        if any(sent.url.path.endswith(path) and check() for path, check in self._checks.items()):
            raise OutdatedError

    async def _on_response(
        self, _session: object, request: SimpleNamespace, ended: aiohttp.TraceRequestEndParams
    ) -> None:
        worked = ended.response.status < HTTPStatus.INTERNAL_SERVER_ERROR
        # An error page may come from a proxy, whose clock is not Discord's.
        if ended.response.ok and (date := ended.response.headers.get("Date")):
            self._clock.set_from_response(_unix_time(date), time.monotonic() - request.started_at)
        if "Upgrade" not in ended.headers:  # One shard's websocket says nothing of the API.
            self.note_outcome(worked=worked)

    async def _on_failure(
        self, _session: object, _request: object, failed: aiohttp.TraceRequestExceptionParams
    ) -> None:
        if isinstance(failed.exception, DELIVERY_ERRORS) and "Upgrade" not in failed.headers:
            self.note_outcome(worked=False)


@functools.lru_cache(maxsize=1)
def _unix_time(http_date: str) -> float:
    return parsedate_to_datetime(http_date).timestamp()


async def find_original_response(
    interaction: discord.Interaction,
) -> discord.InteractionMessage | None:
    """Return a response that Discord has although its request failed, or None if it has none."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS_TO_FIND_A_RESPONSE):
            while True:
                try:
                    message = await interaction.original_response()
                except DELIVERY_ERRORS as error:
                    if is_refusal(error):
                        return None
                    await asyncio.sleep(1)
                else:
                    return message if message.content else None
    return None


def is_refusal(error: BaseException) -> bool:
    """Whether Discord said no, so that asking again would not help."""
    return (
        isinstance(error, discord.HTTPException)
        and error.status < HTTPStatus.INTERNAL_SERVER_ERROR
        and error.status != HTTPStatus.TOO_MANY_REQUESTS
    )


class _TimedConnector(aiohttp.TCPConnector):
    """Gives each request a deadline, so that hung ones cannot keep all the connections.

    discord.py has no setting for this, but all its requests come here, answers and webhooks too.
    """

    async def connect(
        self,
        req: aiohttp.ClientRequest,
        traces: list[Trace],
        timeout: aiohttp.ClientTimeout,  # noqa: ASYNC109
    ) -> Connection:
        loop, seconds = asyncio.get_running_loop(), _seconds_for(req)
        deadline = loop.time() + seconds
        connection = await super().connect(req, traces, aiohttp.ClientTimeout(connect=seconds))
        if "Upgrade" not in req.headers:  # The gateway's websocket stays open.
            connection.add_callback(loop.call_at(deadline, _give_up, connection).cancel)
        return connection


def _seconds_for(request: aiohttp.ClientRequest) -> float:
    seconds = _CALLBACK_SECONDS if request.url.path.endswith("/callback") else _REQUEST_SECONDS
    size = LARGEST_REQUEST if request.chunked else int(request.headers.get("Content-Length", 0))
    return seconds + size / _SLOWEST_BYTES_A_SECOND


def _give_up(connection: Connection) -> None:
    if connection.protocol is not None and connection.transport is not None:
        connection.protocol.set_exception(aiohttp.ServerTimeoutError("Discord did not answer"))
        connection.transport.abort()
