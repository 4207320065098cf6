"""The ways to answer an interaction with anything but a game's board. `BoardSync` shows those."""

import logging
from functools import partial
from typing import Any

import discord

from ..clock import Clock
from ..errors import GAME_GONE, DatabaseUnavailableError, GameGoneError, RefusedError
from ..network import ALREADY_ANSWERED, DELIVERY_ERRORS, UNKNOWN_INTERACTION, is_refusal
from ..servers import Servers
from ..text import Text
from .dice_emoji import DiceEmoji
from .languages import ENGLISH, supported
from .message import Draw, deliver
from .writer import Writer

log = logging.getLogger(__name__)

_DATABASE_UNAVAILABLE = Text(
    "I cannot reach my records right now, so nothing has changed and no game is lost. "
    "Try again in a moment. If it lasts, tell whoever hosts this bot."
)
_UNEXPECTED_ERROR = Text(
    "Something went wrong on my side. If you were playing, `/pig show` or `/poker show` "
    "shows where your game stands."
)


class Replies:
    """Sends each answer in its reader's language: the member's if ephemeral, else the server's."""

    def __init__(
        self, client: discord.Client, servers: Servers, clock: Clock, dice_emoji: DiceEmoji
    ) -> None:
        self._client = client
        self._servers = servers
        self._clock = clock
        self._dice_emoji = dice_emoji

    def writer_for(self, interaction: discord.Interaction, *, ephemeral: bool) -> Writer:
        """Return the writer in which to draw an answer to ``interaction``."""
        if ephemeral:
            return self._writer(interaction.locale.value)
        return self.writer_for_server(interaction.guild_id or 0)

    def writer_for_server(self, guild_id: int) -> Writer:
        """Return the writer in which to draw a message that everyone in a server sees."""
        locale = self._servers.get(guild_id).language or self._servers.locales.get(guild_id)
        if locale is None and (guild := self._client.get_guild(guild_id)):
            locale = guild.preferred_locale.value
        return self._writer(locale or ENGLISH)

    async def send_ephemeral(
        self,
        interaction: discord.Interaction,
        draw: Draw,
        **options: Any,  # noqa: ANN401
    ) -> None:
        """Answer so that only the member sees it, or follow up so if there is an answer already."""
        response = interaction.response
        send: Any = interaction.followup.send if response.is_done() else response.send_message
        writer = self.writer_for(interaction, ephemeral=True)
        await deliver(partial(send, ephemeral=True, **options), draw, writer)

    async def edit_message(self, interaction: discord.Interaction, draw: Draw) -> None:
        """Answer a press by replacing the message that it was on."""
        writer = self.writer_for(interaction, ephemeral=is_on_ephemeral_message(interaction))
        await deliver(interaction.response.edit_message, draw, writer)

    async def edit_response(
        self,
        interaction: discord.Interaction,
        draw: Draw,
        *,
        ephemeral: bool,
        **options: Any,  # noqa: ANN401
    ) -> None:
        """Show a message after ``interaction.response.defer``, which was ``ephemeral`` or not."""
        edit = partial(interaction.edit_original_response, **options)
        await deliver(edit, draw, self.writer_for(interaction, ephemeral=ephemeral))

    async def report_error(self, interaction: discord.Interaction, error: Exception) -> bool:
        """Tell the member about ``error``, ephemerally. Returns whether Discord took that."""
        if getattr(error, "code", None) in (UNKNOWN_INTERACTION, ALREADY_ANSWERED):
            log.warning("Discord did not take the response to %d: %r", interaction.id, error)
            return False
        text = _explained(error, interaction.id)
        try:
            if isinstance(error, GameGoneError) and not interaction.response.is_done():
                await self._take_buttons_off(interaction)
            elif not await self._replace_thinking(interaction, text):
                await self.send_ephemeral(interaction, text)
        except DELIVERY_ERRORS as failure:
            log.warning("Could not answer interaction %d: %r", interaction.id, failure)
            return False
        return True

    async def _take_buttons_off(self, interaction: discord.Interaction) -> None:
        await self.edit_message(interaction, GAME_GONE)
        if not is_on_ephemeral_message(interaction):
            await self.send_ephemeral(interaction, GAME_GONE)

    async def _replace_thinking(self, interaction: discord.Interaction, text: Text) -> bool:
        """If a deferred answer still says "thinking", show ``text`` instead and return True."""
        if (
            interaction.response.type
            is not discord.InteractionResponseType.deferred_channel_message
        ):
            return False
        answer = await interaction.original_response()
        if answer.content:
            return False
        if answer.flags.ephemeral:
            await self.edit_response(interaction, text, ephemeral=True)
        else:
            # Until that public message is filled in, a follow-up takes its place and is public too.
            await interaction.edit_original_response(content="…")
            await self.send_ephemeral(interaction, text)
            await interaction.delete_original_response()
        return True

    def _writer(self, locale: str) -> Writer:
        return Writer(supported(locale), self._dice_emoji.by_name, self._clock.offset())


def is_on_ephemeral_message(interaction: discord.Interaction) -> bool:
    """Whether the pressed message is one that only the member sees."""
    return interaction.message is not None and interaction.message.flags.ephemeral


def _explained(error: Exception, interaction_id: int) -> Text:
    """Return what to tell the member, and log whatever the host should know."""
    if isinstance(error, RefusedError):
        return error.text
    if isinstance(error, DatabaseUnavailableError):
        return _DATABASE_UNAVAILABLE
    if isinstance(error, DELIVERY_ERRORS) and not is_refusal(error):
        log.warning("Interaction %d failed: %r", interaction_id, error)
    else:
        log.error("Interaction %d failed", interaction_id, exc_info=error)
    return _UNEXPECTED_ERROR
