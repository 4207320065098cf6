"""Reaching a game's channel when there is no interaction to answer."""

import asyncio
import enum
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

import discord

from ..boards.look import Look
from ..boards.message import Draw
from ..core.network import DELIVERY_ERRORS, is_refusal
from ..model.act import MINUTE
from ..model.game import Game
from .clock import Clock
from .looks import Looks

log = logging.getLogger(__name__)

# Discord allows a bot 50 requests a second, and blocks one that is refused 10,000 times in 10
# minutes. discord.py itself waits out each channel's own limit.
_PAUSE_SECONDS = 1 / 40
_PAUSE_AFTER_REFUSAL_SECONDS = 1 / 10
_TOKEN_SECONDS = 14 * MINUTE  # They last 15.
_TRIES_BEFORE_FOLLOW_UP = 3
_UNKNOWN_MESSAGE = 10008


class Outcome(enum.Enum):
    """How a request went."""

    DONE = enum.auto()
    REFUSED = enum.auto()
    FAILED = enum.auto()
    """It might work another time."""


class _Token(NamedTuple):
    """The way back to a board through the latest interaction that drew it."""

    interaction: discord.Interaction
    look: Look
    expires_at: float


class Courier:
    """Edits and sends as the bot. Where the bot may not, it uses the board's latest interaction."""

    def __init__(self, client: discord.Client, looks: Looks, clock: Clock) -> None:
        self._client = client
        self._looks = looks
        self._clock = clock
        self._tokens: dict[int, _Token] = {}
        self._next_request_at = 0.0
        self._refused_edits: set[int] = set()
        """The boards that the bot may not edit, while they have a token to use instead."""
        self._reported: set[int] = set()

    def keep_token(self, message_id: int, interaction: discord.Interaction, look: Look) -> None:
        """Note that an interaction was answered with the board ``message_id``."""
        now = self._clock.steady()
        self._tokens.pop(message_id, None)  # The oldest must come first.
        self._tokens[message_id] = _Token(interaction, look, now + _TOKEN_SECONDS)
        while self._tokens[oldest := next(iter(self._tokens))].expires_at < now:
            self.drop_token(oldest)

    def drop_token(self, message_id: int | None) -> None:
        """Note that a board will not change again."""
        self._tokens.pop(message_id or 0, None)
        self._refused_edits.discard(message_id or 0)

    async def edit(self, game: Game, message_id: int, draw: Draw) -> Outcome:
        """Edit one of a game's boards."""
        token = self._token(message_id)
        if not game.private and not (token and message_id in self._refused_edits):
            edit = self._channel(game).get_partial_message(message_id).edit
            outcome, _ = await self._as_bot(game, edit, draw)
            if outcome is not Outcome.REFUSED or not token:
                return outcome
            self._refused_edits.add(message_id)
        if not token:
            return Outcome.REFUSED
        return await self._with_token(game, token, token.interaction.edit_original_response, draw)

    async def post(self, game: Game, draw: Draw, nonce: str) -> tuple[Outcome, int | None]:
        """Send a public message, and return its id. Discord posts only one for each ``nonce``."""
        outcome, sent = await self._as_bot(
            game, partial(self._channel(game).send, nonce=nonce), draw
        )
        return outcome, sent and sent.id

    async def notify(self, game: Game, draw: Draw, nonce: str) -> Outcome:
        """Like `post`, or else send it as a follow-up.

        A post that failed may have arrived, so it is tried again before a follow-up can double it.
        """
        outcome, _ = await self.post(game, draw, nonce)
        token = self._token(game.display.board)
        keeps_failing = (
            outcome is Outcome.FAILED and game.display.failures >= _TRIES_BEFORE_FOLLOW_UP
        )
        if token and (outcome is Outcome.REFUSED or keeps_failing):
            second = await self._with_token(game, token, token.interaction.followup.send, draw)
            return outcome if second is Outcome.REFUSED else second
        return outcome

    def _token(self, message_id: int | None) -> _Token | None:
        token = self._tokens.get(message_id or 0)
        return token if token and token.expires_at > self._clock.steady() else None

    def _channel(self, game: Game) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(game.channel_id, guild_id=game.guild_id)

    async def _as_bot(
        self, game: Game, send: Callable[..., Awaitable[Any]], draw: Draw
    ) -> tuple[Outcome, Any]:
        await self._wait_for_turn()
        try:
            return Outcome.DONE, await self._looks.send(
                send, draw, self._looks.public(game.guild_id)
            )
        except DELIVERY_ERRORS as error:
            if not is_refusal(error):
                log.debug("A request for game %d failed: %s", game.id, error)
                return Outcome.FAILED, None
            self._next_request_at += _PAUSE_AFTER_REFUSAL_SECONDS
            if (
                game.channel_id not in self._reported
                and getattr(error, "code", 0) != _UNKNOWN_MESSAGE
            ):
                self._reported.add(game.channel_id)
                log.warning(
                    "Boards in channel %d of server %d cannot be kept up to date: %s. The bot must "
                    "be a member there, and may need View Channel, Send Messages and Embed Links.",
                    game.channel_id, game.guild_id, error,
                )  # fmt: skip
            return Outcome.REFUSED, None

    async def _with_token(
        self, game: Game, token: _Token, send: Callable[..., Awaitable[Any]], draw: Draw
    ) -> Outcome:
        look = token.look if game.private else self._looks.public(game.guild_id)
        try:
            await self._looks.send(send, draw, look)
        except DELIVERY_ERRORS as error:
            log.debug("A follow-up for game %d failed: %s", game.id, error)
            return Outcome.REFUSED if is_refusal(error) else Outcome.FAILED
        return Outcome.DONE

    async def _wait_for_turn(self) -> None:
        now = self._clock.steady()
        turn = max(now, self._next_request_at)
        self._next_request_at = turn + _PAUSE_SECONDS
        if turn > now:
            await asyncio.sleep(turn - now)
