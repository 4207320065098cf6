"""Answering an interaction, whatever has happened."""

import logging
from typing import Any

import aiohttp
import discord

from ..boards.message import Message
from ..errors import DatabaseUnavailableError, RefusedError

log = logging.getLogger(__name__)

DELIVERY_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)

_UNKNOWN_INTERACTION = 10062
_ALREADY_ACKNOWLEDGED = 40060

_UNAVAILABLE = (
    "I cannot reach my records right now, so nothing has changed and no game is lost. "
    "Try again in a moment; if it lasts, tell whoever hosts this bot."
)
_UNEXPECTED = (
    "Something went wrong on my side. No game is lost: try again, or use `/pig start` or "
    "`/poker show` to see where yours stands."
)


def fields(message: Message) -> dict[str, Any]:
    """Return ``message`` as the arguments of a send or an edit. An edit replaces everything."""
    embeds = [] if message.embed is None else [message.embed]
    return {"content": message.content, "embeds": embeds, "view": message.view()}


def pinging(user_id: int | None) -> discord.AllowedMentions:
    """Return leave to ping one user, or nobody."""
    return discord.AllowedMentions(users=[discord.Object(user_id)] if user_id else False)


async def whisper(interaction: discord.Interaction, message: Message) -> None:
    """Answer so that only the member sees it."""
    await interaction.response.send_message(**fields(message), ephemeral=True)


async def apologise(interaction: discord.Interaction, error: Exception) -> None:
    """Tell the member privately about ``error``, and log it if it was not expected."""
    if isinstance(error, RefusedError):
        text = str(error)
    elif isinstance(error, DatabaseUnavailableError):
        text = _UNAVAILABLE
    elif isinstance(error, discord.HTTPException) and error.code in (
        _UNKNOWN_INTERACTION,
        _ALREADY_ACKNOWLEDGED,
    ):
        # Any move is saved, and the next press shows it. This interaction takes no other answer.
        log.warning("Discord did not take the answer to %d: %s", interaction.id, error)
        return
    else:
        log.error("Interaction %d failed", interaction.id, exc_info=error)
        text = _UNEXPECTED
    try:
        if not interaction.response.is_done():
            await interaction.response.send_message(text, ephemeral=True)
        elif interaction.extras.get("thinking_in_public"):
            # Until that public message is filled in, a follow-up takes its place and is public too.
            await interaction.edit_original_response(content="…")
            await interaction.followup.send(text, ephemeral=True)
            await interaction.delete_original_response()
        else:
            await interaction.followup.send(text, ephemeral=True)
    except DELIVERY_ERRORS as failure:
        log.warning("Could not answer interaction %d: %s", interaction.id, failure)


async def think_in_public(interaction: discord.Interaction) -> None:
    """Defer a public report, in such a way that `apologise` still answers privately."""
    await interaction.response.defer(thinking=True)
    interaction.extras["thinking_in_public"] = True
