"""Requests to Discord: how they fail, and how they are kept from waiting for ever."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from http import HTTPStatus

import aiohttp
import discord
from aiohttp.connector import Connection
from aiohttp.tracing import Trace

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
_TRIES_TO_FIND_A_RESPONSE = 3
_SLOWEST_BYTES_A_SECOND = 100_000

_is_outdated: ContextVar[Callable[[], bool]] = ContextVar("is_outdated", default=lambda: False)


class OutdatedError(Exception):
    """A request was not sent: see `dropped_if`."""


@contextlib.contextmanager
def dropped_if(is_outdated: Callable[[], bool]) -> Iterator[None]:
    """Make a request in this block raise `OutdatedError` if ``is_outdated()`` as it is to go out.

    After a rate limit or a server error, discord.py waits and then sends the same body again. By
    then an edit may be out of date, and cancelling it would upset discord.py's rate limiter.
    """
    token = _is_outdated.set(is_outdated)
    try:
        yield
    finally:
        _is_outdated.reset(token)


async def find_original_response(
    interaction: discord.Interaction,
) -> discord.InteractionMessage | None:
    """Return a response that Discord has although its request failed, or None if it has none."""
    for _ in range(_TRIES_TO_FIND_A_RESPONSE):
        try:
            message = await interaction.original_response()
        except DELIVERY_ERRORS as error:
            if is_refusal(error):
                break
            await asyncio.sleep(1)
        else:
            return message if message.content else None
    return None


def connector() -> aiohttp.TCPConnector:
    """Return the connector for a `discord.Client`. Call it inside a running event loop."""
    return _TimedConnector(limit=_MOST_CONNECTIONS)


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
        if _is_outdated.get()():
            raise OutdatedError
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
