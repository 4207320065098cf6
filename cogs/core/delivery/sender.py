"""The two ways to reach a game's messages when there is no interaction to answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from typing import Any, NamedTuple

import discord

from ..clock import Clock
from ..dates import MINUTE
from ..model.game import Game
from ..network import DELIVERY_ERRORS, OutdatedError, is_refusal
from ..ui.message import Draw, deliver
from ..ui.replies import Replies
from .planner import Outcome

log = logging.getLogger(__name__)

_TOKEN_SECONDS = 14 * MINUTE  # They last 15.
_TOKEN_REQUEST_SECONDS = 3  # discord.py would go on retrying for half a minute.
_TOKEN_REST_SECONDS = 2


class Sent(NamedTuple):
    """How a request went, with the message or the error that came back."""

    outcome: Outcome
    message_id: int | None = None
    error: discord.HTTPException | None = None


@dataclass
class _Token:
    interaction: discord.Interaction
    expires_at: float
    rests_until: float = 0
    """After a failure, the other way gets a try."""


class Sender:
    """Edits and sends, either as the bot or with the token of a board's latest interaction.

    A token is outside the channel's rate limits and needs no permission, but soon expires.
    """

    def __init__(self, client: discord.Client, replies: Replies, clock: Clock) -> None:
        self._client = client
        self._replies = replies
        self._clock = clock
        self._tokens: dict[int, _Token] = {}

    def keep_token(self, message_id: int, interaction: discord.Interaction) -> None:
        """Note that ``interaction`` was answered with the board ``message_id``."""
        now = self._clock.steady()
        self.drop_token(message_id)  # A dict keeps the order of insertion: the oldest comes first.
        self._tokens[message_id] = _Token(interaction, now + _TOKEN_SECONDS)
        while self._tokens[oldest := next(iter(self._tokens))].expires_at < now:
            self.drop_token(oldest)

    def drop_token(self, message_id: int) -> None:
        """Free the token of a board that will not change again."""
        self._tokens.pop(message_id, None)

    def has_token(self, message_id: int | None) -> bool:
        """Whether a board has a token that is still valid."""
        token = self._tokens.get(message_id or 0)
        return token is not None and token.expires_at > self._clock.steady()

    def prefers_token(self, message_id: int) -> bool:
        """Like `has_token`, unless that token has just failed."""
        return self.has_token(message_id) and (
            self._tokens[message_id].rests_until <= self._clock.steady()
        )

    async def edit_with_token(self, game: Game, message_id: int, draw: Draw) -> Sent:
        """Edit a board through its latest interaction. A token that is refused is dropped."""
        if not self.has_token(message_id):
            return Sent(Outcome.REFUSED)
        token = self._tokens[message_id]
        sent = await self._with_token(game, token, token.interaction.edit_original_response, draw)
        if sent.outcome is Outcome.FAILED:
            token.rests_until = self._clock.steady() + _TOKEN_REST_SECONDS
        elif sent.outcome is Outcome.REFUSED and self._tokens.get(message_id) is token:
            self.drop_token(message_id)
        return sent

    async def follow_up(self, game: Game, draw: Draw) -> Sent:
        """Send a public message as a follow-up to the live board's latest interaction."""
        if game.display.board is None or not self.has_token(game.display.board):
            return Sent(Outcome.REFUSED)
        token = self._tokens[game.display.board]
        return await self._with_token(game, token, token.interaction.followup.send, draw)

    async def edit_as_bot(self, game: Game, message_id: int, draw: Draw) -> Sent:
        """Edit a board by its id. Call it in a turn of the `ChannelQueue`."""
        message = self._channel(game).get_partial_message(message_id)
        return await self._as_bot(game, message.edit, draw)

    async def send_as_bot(self, game: Game, draw: Draw, nonce: str) -> Sent:
        """Like `edit_as_bot`, for a new message. Discord posts only one for each ``nonce``."""
        return await self._as_bot(game, partial(self._channel(game).send, nonce=nonce), draw)

    def _channel(self, game: Game) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(game.channel_id, guild_id=game.guild_id)

    async def _as_bot(self, game: Game, send: Callable[..., Awaitable[Any]], draw: Draw) -> Sent:
        sent = await _tried(deliver(send, draw, self._replies.writer_for_server(game.guild_id)))
        if sent.error and sent.error.status == HTTPStatus.UNAUTHORIZED:
            return Sent(Outcome.BAD_TOKEN, error=sent.error)
        return sent

    async def _with_token(
        self, game: Game, token: _Token, send: Callable[..., Awaitable[Any]], draw: Draw
    ) -> Sent:
        context = self._replies.writer_for(token.interaction, ephemeral=game.private)
        return await _tried(deliver(send, draw, context), _TOKEN_REQUEST_SECONDS)


async def _tried(request: Awaitable[discord.Message], seconds: float | None = None) -> Sent:
    """Await a request, for at most ``seconds`` if given, and return what became of it."""
    try:
        async with asyncio.timeout(seconds):
            return Sent(Outcome.DONE, (await request).id)
    except OutdatedError:
        return Sent(Outcome.TRY_AGAIN)
    except DELIVERY_ERRORS as error:
        if isinstance(error, discord.HTTPException) and is_refusal(error):
            return Sent(Outcome.REFUSED, error=error)
        log.debug("A request failed: %s", error)
        return Sent(Outcome.FAILED)
