"""The two ways to reach a message when there is no interaction to answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, NamedTuple

import aiohttp
import discord
from cachetools import TTLCache

from .. import network
from ..clock import Clock
from ..dates import MINUTE
from ..ui.context import Context
from ..ui.message import Message, deliver
from .planner import Outcome
from .queue import ChannelQueue

log = logging.getLogger(__name__)

_TOKEN_SECONDS = 14 * MINUTE  # They last 15.
_TOKEN_REQUEST_SECONDS = 3  # discord.py would go on retrying for half a minute.
_TOKEN_REST_SECONDS = 2
_MOST_TOKENS = 100_000
_NEVER_LEFT = (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError)


class Attempt(NamedTuple):
    """How one request went, with the message or the refusal that came back."""

    outcome: Outcome
    message_id: int | None = None
    error: discord.HTTPException | None = None
    is_unanswered: bool = False
    """Whether it went out and no response came, so that it may have arrived after all."""


@dataclass
class Token:
    """The means to edit a board for a while: the latest interaction that it answered."""

    ctx: Context
    expires_at: float
    is_follow_up: bool = False
    """Whether the board is a follow-up to that interaction, and not its response."""
    rests_until: float = 0
    """After a failure, the bot's own token gets a try."""


def _never() -> bool:
    return False


class Sender:
    """Edits and sends, either as the bot or with the token of a board's latest interaction.

    Such a token is outside the channel's rate limits and needs no permission, but soon expires.
    A request whose ``is_outdated()`` comes true while discord.py waits to repeat it is dropped.
    """

    def __init__(
        self, client: discord.Client, api: network.Api, queue: ChannelQueue, clock: Clock
    ) -> None:
        self.queue = queue
        self._client = client
        self._api = api
        self._clock = clock
        self._tokens = TTLCache[int, Token](_MOST_TOKENS, _TOKEN_SECONDS, clock.now)

    # With an interaction's token.

    def keep_token(self, message_id: int, ctx: Context) -> None:
        """Note that the board ``message_id`` is the response to ``ctx``."""
        self._tokens[message_id] = Token(ctx, ctx.now + _TOKEN_SECONDS)

    def drop_token(self, message_id: int) -> None:
        """Free the token of a board that will not change again."""
        self._tokens.pop(message_id, None)

    def token_of(self, message_id: int | None) -> Token | None:
        """Return the token of a board, if it has one that is still valid."""
        token = self._tokens.get(message_id or 0)
        return token if token and token.expires_at > self._clock.now() else None

    async def edit_with_token(
        self, message_id: int, message: Message, is_outdated: Callable[[], bool] = _never
    ) -> Attempt:
        """Edit a board through its latest interaction. A token that is refused is dropped."""
        if (token := self.token_of(message_id)) is None:
            return Attempt(Outcome.REFUSED)
        interaction = token.ctx.interaction
        request: Awaitable[discord.Message]
        if token.is_follow_up:
            request = deliver(interaction.followup.edit_message, message, message_id=message_id)
        else:
            request = deliver(interaction.edit_original_response, message)
        path = f"{interaction.token}/messages/{message_id if token.is_follow_up else '@original'}"
        with self._api.dropping(path, is_outdated):
            attempt = await _attempt(request, _TOKEN_REQUEST_SECONDS)
        if attempt.outcome is Outcome.FAILED:
            token.rests_until = self._clock.now() + _TOKEN_REST_SECONDS
        elif attempt.outcome is Outcome.REFUSED and self.token_of(message_id) is token:
            self.drop_token(message_id)
        return attempt

    async def follow_up(self, board: int | None, message: Message) -> Attempt:
        """Send a public message as a follow-up to the latest interaction of ``board``."""
        if (token := self.token_of(board)) is None:
            return Attempt(Outcome.REFUSED)
        request = deliver(token.ctx.interaction.followup.send, message)
        attempt = await _attempt(request, _TOKEN_REQUEST_SECONDS, must_be_public=True)
        if attempt.message_id and message.rows:  # It is a board, and will need editing.
            self._tokens[attempt.message_id] = Token(token.ctx, token.expires_at, is_follow_up=True)
        return attempt

    # With the bot's own token. Call these in a turn of the `queue`.

    async def edit_as_bot(
        self, channel_id: int, message_id: int, message: Message, is_outdated: Callable[[], bool]
    ) -> Attempt:
        """Edit a message by its id."""
        target = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        with self._api.dropping(f"/{channel_id}/messages/{message_id}", is_outdated):
            return await self._as_bot(deliver(target.edit, message))

    async def send_as_bot(
        self,
        channel_id: int,
        message: Message,
        nonce: str,
        is_outdated: Callable[[], bool] = _never,
    ) -> Attempt:
        """Send a message. For a few minutes, Discord posts only one for each ``nonce``."""
        send: Any = self._client.get_partial_messageable(channel_id).send
        with self._api.dropping(f"/{channel_id}/messages", is_outdated):
            return await self._as_bot(deliver(send, message, nonce=nonce))

    async def _as_bot(self, request: Awaitable[discord.Message]) -> Attempt:
        attempt = await _attempt(request)
        if attempt.error:
            self.queue.note_refusal()
            if attempt.error.status == HTTPStatus.UNAUTHORIZED:
                return Attempt(Outcome.BAD_TOKEN, error=attempt.error)
        return attempt


async def _attempt(
    request: Awaitable[discord.Message],
    seconds: float | None = None,
    *,
    must_be_public: bool = False,
) -> Attempt:
    """Await a request, for at most ``seconds`` if given, and return what became of it."""
    try:
        async with asyncio.timeout(seconds):
            sent = await request
    except network.OutdatedError:
        return Attempt(Outcome.TRY_AGAIN)
    except network.DELIVERY_ERRORS as error:
        if isinstance(error, discord.HTTPException) and network.is_refusal(error):
            is_gone = error.code == network.UNKNOWN_MESSAGE
            return Attempt(Outcome.MESSAGE_GONE if is_gone else Outcome.REFUSED, error=error)
        log.debug("A request failed: %s", error)
        is_known = isinstance(error, (discord.HTTPException, *_NEVER_LEFT))
        return Attempt(Outcome.FAILED, is_unanswered=not is_known)
    if must_be_public and sent.flags.ephemeral:  # Discord can make it so, unasked.
        return Attempt(Outcome.REFUSED)
    return Attempt(Outcome.DONE, sent.id)
