"""The ways to answer an interaction, whatever has happened."""

import logging
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

import discord

from ..boards import games as boards
from ..boards.message import Draw
from ..boards.refusals import refusal
from ..core.errors import DatabaseUnavailableError
from ..core.network import ALREADY_ANSWERED, DELIVERY_ERRORS, UNKNOWN_INTERACTION, is_refusal
from ..model.game import Game, Step
from ..model.refusal import RefusedError, Why
from .quick_update import is_answered

if TYPE_CHECKING:
    from ..core.bot import PigPoker

log = logging.getLogger(__name__)

Interaction: TypeAlias = discord.Interaction["PigPoker"]

_TAKES_NO_ANSWER = (UNKNOWN_INTERACTION, ALREADY_ANSWERED)


async def update_board(interaction: Interaction, step: Step[Game]) -> None:
    """Answer a press by redrawing the board that it was on."""
    painter = interaction.client.painter
    answered = await painter.update(interaction, step.game)
    await _follow_up(interaction, step, answered=answered)


async def post_board(interaction: Interaction, step: Step[Game]) -> None:
    """Answer with a new board."""
    posted = await interaction.client.painter.post(interaction, step.game)
    await _follow_up(interaction, Step(posted or step.game, step.note), answered=bool(posted))


async def whisper(interaction: Interaction, draw: Draw, **more: Any) -> None:  # noqa: ANN401
    """Answer, or add to the answer, so that only the member sees it."""
    looks, response = interaction.client.looks, interaction.response
    send: Any = interaction.followup.send if is_answered(interaction) else response.send_message
    await looks.send(partial(send, ephemeral=True, **more), draw, looks.private(interaction))


async def whisper_about(interaction: Interaction, game: Game, draw: Draw) -> None:
    """Answer privately, and bring the board of ``game`` up to date by its id."""
    try:
        await whisper(interaction, draw)
    except DELIVERY_ERRORS as error:
        log.warning("Discord did not take the answer to %d: %r", interaction.id, error)
    if game.display.repaint_at is not None:
        await interaction.client.painter.catch_up(game.id)


async def replace_message(interaction: Interaction, draw: Draw) -> None:
    """Answer a press by putting something other than a board in the place of its message."""
    looks = interaction.client.looks
    look = looks.of_answer(interaction, private=is_on_private_message(interaction))
    await looks.send(interaction.response.edit_message, draw, look)


async def think(interaction: Interaction, *, private: bool) -> None:
    """Say that a report is on its way. `fill_in` then shows it."""
    await interaction.response.defer(thinking=True, ephemeral=private)
    interaction.extras["thinking_in_public"] = not private


async def fill_in(interaction: Interaction, draw: Draw, *, private: bool, **more: Any) -> None:  # noqa: ANN401
    """Show a message after a deferral. ``more`` goes to the edit as it is."""
    looks = interaction.client.looks
    edit = partial(interaction.edit_original_response, **more)
    await looks.send(edit, draw, looks.of_answer(interaction, private=private))
    interaction.extras["filled_in"] = True


def is_on_private_message(interaction: Interaction) -> bool:
    """Whether the pressed message is one that only the member sees."""
    return interaction.message is not None and interaction.message.flags.ephemeral


async def apologise(interaction: Interaction, error: Exception) -> bool:
    """Tell the member privately about ``error``. Returns whether Discord took that."""
    if isinstance(error, discord.HTTPException) and error.code in _TAKES_NO_ANSWER:
        log.warning("Discord did not take the answer to %d: %r", interaction.id, error)
        return False
    if isinstance(error, RefusedError):
        refused = error
    elif isinstance(error, DatabaseUnavailableError):
        refused = RefusedError(Why.DATABASE_UNAVAILABLE)
    elif isinstance(error, DELIVERY_ERRORS) and not is_refusal(error):
        log.warning("Interaction %d failed: %r", interaction.id, error)
        refused = RefusedError(Why.UNEXPECTED_ERROR)
    else:
        log.error("Interaction %d failed", interaction.id, exc_info=error)
        refused = RefusedError(Why.UNEXPECTED_ERROR)
    try:
        await _refuse(interaction, refused)
    except DELIVERY_ERRORS as failure:
        log.warning("Could not answer interaction %d: %r", interaction.id, failure)
        return False
    return True


async def _refuse(interaction: Interaction, refused: RefusedError) -> None:
    words = partial(refusal, refused)
    thinking = interaction.extras.get("thinking_in_public")
    if refused.why is Why.GAME_GONE and interaction.message and not is_answered(interaction):
        await replace_message(interaction, boards.gone)
        if not is_on_private_message(interaction):
            await whisper(interaction, words)
    elif thinking is None or interaction.extras.get("filled_in"):
        await whisper(interaction, words)
    elif thinking:
        # Until that public message is filled in, a follow-up takes its place and is public too.
        await interaction.edit_original_response(content="…")
        await whisper(interaction, words)
        await interaction.delete_original_response()
    else:
        await fill_in(interaction, words, private=True)


async def _follow_up(interaction: Interaction, step: Step[Game], *, answered: bool) -> None:
    if step.note and answered:
        await apologise(interaction, step.note)
    if step.game.display.has_more_than_board or not answered:
        await interaction.client.painter.catch_up(step.game.id)
