"""Telling a member why their command or press did not work."""

import logging

import discord
from discord import ButtonStyle

from ..errors import DatabaseUnavailableError, RefusedError
from ..network import ALREADY_ANSWERED, DELIVERY_ERRORS, UNKNOWN_INTERACTION, is_refusal
from .context import Context
from .message import Button, Message

log = logging.getLogger(__name__)


async def report_error(ctx: Context, error: Exception) -> bool:
    """Tell the member about ``error``, ephemerally. Returns whether Discord took that."""
    if getattr(error, "code", None) in (UNKNOWN_INTERACTION, ALREADY_ANSWERED):
        log.warning("Discord did not take the response to %d: %r", ctx.interaction.id, error)
        return False
    message = _explained(ctx, error)
    try:
        if not await _replace_thinking(ctx, message):
            await ctx.send_private(message)
    except DELIVERY_ERRORS as failure:
        log.warning("Could not answer interaction %d: %r", ctx.interaction.id, failure)
        return False
    return True


def _explained(ctx: Context, error: Exception) -> Message:
    """Return what to tell the member, and log whatever the host should know."""
    writer = ctx.writer
    if isinstance(error, RefusedError):
        offers = [
            Button(writer.say(label), action, style=ButtonStyle.primary)
            for label, action in error.offers.items()
        ]
        return Message(writer.translate(error.text), rows=[offers])
    if isinstance(error, DatabaseUnavailableError):
        return Message(
            writer.say(
                "I cannot reach my records right now, so nothing has changed and no game is lost. "
                "Try again in a moment. If it lasts, tell whoever hosts this bot."
            )
        )
    if isinstance(error, DELIVERY_ERRORS) and not is_refusal(error):
        log.warning("Interaction %d failed: %r", ctx.interaction.id, error)
    else:
        log.error("Interaction %d failed", ctx.interaction.id, exc_info=error)
    return Message(
        writer.say(
            "Something went wrong on my side. If you were playing, `/pig show` or `/poker show` "
            "shows where your game stands."
        )
    )


async def _replace_thinking(ctx: Context, message: Message) -> bool:
    """If a deferred answer still says "thinking", show ``message`` instead and return True."""
    interaction = ctx.interaction
    if interaction.response.type is not discord.InteractionResponseType.deferred_channel_message:
        return False
    answer = await interaction.original_response()
    if answer.content:
        return False
    if answer.flags.ephemeral:
        await ctx.edit_response(message)
    else:
        # Until that public message is filled in, a follow-up takes its place and is public too.
        await interaction.edit_original_response(content="…")
        await ctx.send_private(message)
        await interaction.delete_original_response()
    return True
