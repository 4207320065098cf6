"""Showing a game as the response to an interaction, which is the quick way."""

import asyncio
import contextlib
import logging
from collections import Counter
from collections.abc import Callable
from typing import Any

from .. import network
from ..errors import GAME_GONE
from ..model.game import Game
from ..text import Text
from ..ui.context import Context
from ..ui.message import Message, deliver
from . import planner
from .planner import Job, JobKind
from .sync import BoardSync

log = logging.getLogger(__name__)

_RESPONSE_SECONDS = 5  # discord.py would go on retrying long after Discord has stopped listening.
_GOES_ON_IN_PRIVATE = Text(
    "Discord shows my replies here only to you, so this game goes on as a private one."
)
_WITHDRAWN = Text(
    "Discord shows my replies here only to you, so nobody could have joined, and I have withdrawn "
    "this. Try another channel or a DM, or ask an admin to allow **Use External Apps**."
)


class Boards(BoardSync):
    """Shows games, as ``bot.boards``. A handler saves a change, and then calls `show`.

    Whatever that leaves undone, such as a lost response, an old board or a ping, `catch_up` does.
    """

    async def show(self, ctx: Context, game: Game) -> None:
        """Respond with the board of a saved game: in place if it was pressed, or else anew."""
        if ctx.message_id is not None and ctx.message_id == game.display.board:
            saved = await self._redraw(ctx, game, ctx.message_id)
        else:
            saved = await self._post(ctx, game)
        if saved:
            self.catch_up(saved)
        if ctx.note and ctx.interaction.response.is_done():
            with contextlib.suppress(*network.DELIVERY_ERRORS):
                await ctx.send_private(ctx.note)

    async def _redraw(self, ctx: Context, drawn: Game, board: int) -> Game | None:
        was_shrinking = (drawn.id, Job(JobKind.SHRINK_OLD_BOARD, board)) in self._planned
        with self._in_flight.sending(board, drawn.display.version, is_response=True) as edit:
            await self._in_flight.wait_for_background_edit(board)
            try:
                await self._respond(ctx, ctx.interaction.response.edit_message, drawn)
            except network.DELIVERY_ERRORS as error:
                log.warning(
                    "Discord did not take the response to %d: %r", ctx.interaction.id, error
                )
                return drawn
        self._sender.keep_token(board, ctx)
        if not edit.is_overtaken:
            self._responded_versions[drawn.id] = drawn.display.version
            self._drop_token_if_done(drawn, board)
        if drawn.timer.waits_for_board or was_shrinking:
            return await self._record(
                drawn.id, lambda game, now: planner.after_redraw(game, drawn, board, now)
            )
        return drawn

    async def _post(self, ctx: Context, drawn: Game) -> Game | None:
        self._posting[drawn.id] += 1
        try:
            message_id, is_ephemeral = await self._send_new_board(ctx, drawn)
            if message_id is None:
                return drawn
            self._sender.keep_token(message_id, ctx)
            if is_ephemeral and not drawn.private:
                return await self._after_unwanted_ephemeral(ctx, drawn, message_id)
            saved = await self._record(
                drawn.id, lambda game, now: planner.after_post(game, drawn, message_id, now)
            )
            if saved is None:
                gone = Message(ctx.public_writer.translate(GAME_GONE))
                await self._sender.edit_with_token(message_id, gone)
            return saved
        finally:
            self._posting -= Counter([drawn.id])

    async def _send_new_board(self, ctx: Context, game: Game) -> tuple[int | None, bool]:
        """Return the new board's id, or None if Discord lacks it, and whether it is ephemeral."""
        interaction = ctx.interaction
        try:
            sent = await self._respond(
                ctx, interaction.response.send_message, game, ephemeral=game.private
            )
            return sent.message_id, sent.is_ephemeral()
        except network.DELIVERY_ERRORS as error:
            log.warning("Discord did not take the response to %d: %r", interaction.id, error)
            if getattr(error, "code", None) == network.UNKNOWN_INTERACTION:
                return None, False
        found = await network.find_original_response(interaction)
        return (found.id, found.flags.ephemeral) if found else (None, False)

    async def _after_unwanted_ephemeral(
        self, ctx: Context, drawn: Game, message_id: int
    ) -> Game | None:
        """Keep a reply that only one member sees from being the board of a public game."""
        saved = await self._record(
            drawn.id, lambda game, now: planner.after_unwanted_ephemeral(game, message_id, now)
        )
        if saved and saved.private:
            ctx.note = _GOES_ON_IN_PRIVATE
        else:
            why = _WITHDRAWN
            if saved and not (drawn.pending and saved.ending):
                why = Text(
                    "That worked, but Discord shows my replies here only to you. So the board "
                    "stays where it is: {link}",
                    link=saved.link,
                )
            await self._sender.edit_with_token(message_id, Message(ctx.writer.translate(why)))
        return saved

    async def _respond(
        self, ctx: Context, send: Callable[..., Any], game: Game, **options: bool
    ) -> Any:  # noqa: ANN401
        writer = ctx.writer if game.private else ctx.public_writer
        async with asyncio.timeout(_RESPONSE_SECONDS):
            return await deliver(send, self._draw(game, JobKind.EDIT_BOARD, writer), **options)
