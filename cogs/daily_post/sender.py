"""One try at sending a day's post, and what is then known about it."""

import asyncio
import contextlib
import enum
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from datetime import date
from functools import partial
from http import HTTPStatus
from typing import NamedTuple

import aiohttp
import discord

from ..core import network
from ..core.bot import PigPoker
from ..core.delivery.queue import Bucket, ChannelQueue
from ..core.ui.message import Draw, deliver

log = logging.getLogger(__name__)

_NEVER_LEFT = (network.OutdatedError, aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError)


class Outcome(enum.Enum):
    """How a try went."""

    SENT = enum.auto()
    REFUSED = enum.auto()
    """The channel said no, so asking again would not help."""
    FAILED = enum.auto()
    """Discord could not be reached, or said that it had failed. A later try may work."""
    UNKNOWN = enum.auto()
    """The request went out, and no answer came. Only its nonce makes another try safe."""


class Sent(NamedTuple):
    """An outcome, with Discord's reason for a refusal."""

    outcome: Outcome
    error: discord.HTTPException | None = None


@contextlib.asynccontextmanager
async def turn(queue: ChannelQueue, bucket: Bucket, *, in_background: bool) -> AsyncIterator[None]:
    """Wait for a turn in ``queue``, and keep it until the block ends."""
    begun, ended = asyncio.Event(), asyncio.Event()

    async def keep_turn() -> None:
        begun.set()
        await ended.wait()

    queue.put(ended, bucket, keep_turn, in_background=in_background)
    try:
        await begun.wait()
        yield
    finally:
        ended.set()


async def send(
    bot: PigPoker, bucket: Bucket, day: date, draw: Draw, is_too_late: Callable[[], bool]
) -> Sent:
    """Send the post of ``day``. Call it in a `turn`.

    After a rate limit or a server error, discord.py waits and repeats the request by itself.
    It is stopped from doing so once ``is_too_late``.
    """
    channel = bot.get_partial_messageable(bucket.channel_id, guild_id=bucket.guild_id)
    nonce = f"{bucket.guild_id:x}:{day.toordinal()}"  # In hex, to fit Discord's 25 characters.
    post: Callable[..., Awaitable[discord.Message]] = partial(channel.send, nonce=nonce)
    try:
        with network.dropped_if(is_too_late):
            await deliver(post, draw, bot.replies.writer_for_server(bucket.guild_id))
    except _NEVER_LEFT:
        return Sent(Outcome.FAILED)
    except discord.HTTPException as error:
        if network.is_refusal(error):
            bot.queue.note_refusal()
            if error.status != HTTPStatus.UNAUTHORIZED:  # That is about the token, not the channel.
                return Sent(Outcome.REFUSED, error)
        log.debug("The daily post of server %d failed: %s", bucket.guild_id, error)
        return Sent(Outcome.FAILED)
    except network.DELIVERY_ERRORS as error:
        log.debug("The daily post of server %d got no answer: %r", bucket.guild_id, error)
        return Sent(Outcome.UNKNOWN)
    return Sent(Outcome.SENT)
