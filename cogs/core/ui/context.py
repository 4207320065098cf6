"""The one object that a handler gets: who asked, where and when, and the ways to answer."""

import functools
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from ..errors import RefusedError
from ..model.request import Channel, Place, Request
from ..servers import Servers
from ..text import Text
from .message import Message, deliver
from .permissions import channel_of, may_send
from .writer import Writer
from .writers import Writers

C = TypeVar("C")
P = ParamSpec("P")


class Context(Request):
    """A slash command or a press, as `commands.Context` is a prefix command.

    To answer with a game's board, pass it to ``bot.boards.show``.
    """

    def __init__(
        self, interaction: discord.Interaction, servers: Servers, writers: Writers, now: float
    ) -> None:
        user, message = interaction.user, interaction.message
        super().__init__(_place_of(interaction, servers), user.id, user.display_name, now)
        if message:
            self.message_id, self.is_on_ephemeral = message.id, message.flags.ephemeral
        self.interaction = interaction
        self._writers = writers

    @property
    def writer(self) -> Writer:
        """The writer of what only the member sees, in their own language."""
        return self._writers.for_locale(self.interaction.locale.value)

    @property
    def public_writer(self) -> Writer:
        """The writer of what everyone here sees."""
        return self._writers.for_server(self.guild_id)

    # Answering.

    async def send_private(self, message: Message | Text, **options: Any) -> None:  # noqa: ANN401
        """Answer so that only the member sees it, or follow up so if there is an answer already."""
        response = self.interaction.response
        send: Any = self.interaction.followup.send if response.is_done() else response.send_message
        await deliver(send, self._written(message), ephemeral=True, **options)

    async def send_public(self, message: Message) -> bool:
        """Answer for all to see. Returns False if Discord made it ephemeral, as it may unasked."""
        response = await deliver(self.interaction.response.send_message, message)
        return not response.is_ephemeral()

    async def edit(self, message: Message | Text) -> None:
        """Answer a press by replacing the message that it was on."""
        await deliver(self.interaction.response.edit_message, self._written(message))

    async def edit_response(self, message: Message | Text, **options: Any) -> None:  # noqa: ANN401
        """Replace the answer, or fill it in after ``interaction.response.defer``."""
        await deliver(self.interaction.edit_original_response, self._written(message), **options)

    def _written(self, message: Message | Text) -> Message:
        return Message(self.writer.translate(message)) if isinstance(message, Text) else message

    # What the member may do.

    @property
    def may_post(self) -> bool:
        """Whether the answer may be a new public message.

        Discord checks that for a command. A button also works where the member may not write.
        """
        if self.message_id is None or self.interaction.guild_id is None:
            return True
        allowed = self.interaction.permissions
        may_use_commands = allowed.use_application_commands or allowed.administrator
        return may_use_commands and may_send(self.interaction, allowed)

    def has_permission(self, permission: discord.Permissions) -> bool:
        """Whether the member has a moderator's ``permission`` here, in a server with the app."""
        allowed = self.interaction.permissions
        return self.place.has_app and (allowed.administrator or allowed >= permission)

    def require_may_post(self) -> None:
        """Raise `RefusedError` unless `may_post`."""
        if not self.may_post:
            raise RefusedError(
                "You cannot write or use commands in this channel, so I cannot post that for you. "
                "Use `/play` in a channel where you can."
            )

    def require_manage_messages(self) -> None:
        """Raise `RefusedError` unless the member has Manage Messages in this channel."""
        self._require_moderators()
        if not self.has_permission(discord.Permissions(manage_messages=True)):
            raise RefusedError("That needs the **Manage Messages** permission. Ask a server admin.")

    def require_manage_server(self) -> None:
        """Raise `RefusedError` unless the member has Manage Server."""
        self._require_moderators()
        if not self.has_permission(discord.Permissions(manage_guild=True)):
            raise RefusedError("That needs the **Manage Server** permission. Ask a server admin.")

    def _require_moderators(self) -> None:
        if not self.place.has_app:
            raise RefusedError("That is for moderators, and works only in a server that added me.")


def with_context(
    command: Callable[Concatenate[C, Context, P], Coroutine[Any, Any, None]],
) -> Callable[Concatenate[C, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """Give a cog's slash command a `Context` in place of the interaction. It goes last of all."""

    @functools.wraps(command)
    async def callback(
        cog: C, interaction: discord.Interaction, /, *args: P.args, **options: P.kwargs
    ) -> None:
        await command(cog, interaction.extras["context"], *args, **options)

    return callback


def _place_of(interaction: discord.Interaction, servers: Servers) -> Place:
    guild_id, message = interaction.guild_id, interaction.message
    channel_id = interaction.channel_id or (
        message.channel.id if message and message.channel else 0
    )
    if guild_id is None:
        is_bots_dm = interaction.context.dm_channel
        return Place(-channel_id, Channel(channel_id), False, False, is_bots_dm)
    channel = channel_of(interaction.channel) if interaction.channel else Channel(channel_id)
    has_bot = servers.get(guild_id).has_bot
    return Place(guild_id, channel, has_bot, has_app=has_bot or interaction.is_guild_integration())
