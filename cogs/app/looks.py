"""Choosing the `Look` of a message, and sending it in that look."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import TypeVar

import discord

from ..boards.languages import ENGLISH, language_for
from ..boards.look import Look
from ..boards.message import Draw, Message
from ..core.ui.dice_emoji import Faces
from .clock import Clock
from .servers import Servers

T = TypeVar("T")

_MAY_BE_AN_EMOJI = (10014, 50035)  # Unknown emoji, and invalid form body.


class Looks:
    """Private messages follow the member's language, and public ones the server's."""

    def __init__(self, client: discord.Client, servers: Servers, clock: Clock) -> None:
        self.faces = Faces()
        self._client = client
        self._servers = servers
        self._clock = clock

    def private(self, interaction: discord.Interaction) -> Look:
        """Return the look for the member alone."""
        return self._look(interaction.locale.value)

    def public(self, guild_id: int) -> Look:
        """Return the look for everyone in a server."""
        locale = self._servers.language(guild_id) or self._servers.locales.get(guild_id)
        if locale is None and (guild := self._client.get_guild(guild_id)):
            locale = guild.preferred_locale.value
        return self._look(locale or ENGLISH)

    def of_answer(self, interaction: discord.Interaction, *, private: bool) -> Look:
        """Return whichever of the two is meant."""
        return self.private(interaction) if private else self.public(interaction.guild_id or 0)

    async def send(self, send: Callable[..., Awaitable[T]], draw: Draw, look: Look) -> T:
        """Like `deliver`, for one of discord.py's own ways to send or edit."""
        return await self.deliver(lambda message: send(**message.as_arguments()), draw, look)

    async def deliver(self, send: Callable[[Message], Awaitable[T]], draw: Draw, look: Look) -> T:
        """Call ``send`` with a message. If Discord refuses its dice, try again with digits."""
        try:
            return await send(draw(look))
        except discord.HTTPException as error:
            if not look.faces or error.code not in _MAY_BE_AN_EMOJI:
                raise
        sent = await send(draw(replace(look, faces={})))
        self.faces.refused(self._clock.steady())
        return sent

    def _look(self, locale: str) -> Look:
        return Look(language_for(locale), self.faces.emoji, self._clock.offset())
