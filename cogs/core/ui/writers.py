"""Choosing the language of a message: the member's if it is ephemeral, and else the server's."""

import discord

from ..servers import Servers
from .dice_emoji import DiceEmoji
from .languages import ENGLISH, supported
from .writer import Writer


class Writers:
    """Gives a `Writer` for whoever will read a message."""

    def __init__(self, client: discord.Client, servers: Servers, dice_emoji: DiceEmoji) -> None:
        self._client = client
        self._servers = servers
        self._dice_emoji = dice_emoji

    def for_locale(self, locale: str) -> Writer:
        """Return the writer for a Discord locale."""
        return Writer(supported(locale), self._dice_emoji.by_name)

    def for_server(self, guild_id: int) -> Writer:
        """Return the writer of the messages that everyone in a server or a DM sees."""
        locale = self._servers.locale_of(guild_id)
        if locale is None and (guild := self._client.get_guild(guild_id)):
            locale = guild.preferred_locale.value
        return self.for_locale(locale or ENGLISH)
