"""What a member, or the bot, may do and see where an interaction came from."""

import discord

from .errors import RefusedError
from .request import Channel

_HIDDEN_NAME = "___hidden___"  # What Discord calls a channel that the bot may not view.


def channel_of(channel: discord.abc.Snowflake) -> Channel:
    """Return any of discord.py's channels and threads in plain values."""
    name, parent_id = getattr(channel, "name", None), getattr(channel, "parent_id", None)
    return Channel(channel.id, None if name == _HIDDEN_NAME else name, parent_id)


def require_manage_messages(interaction: discord.Interaction) -> None:
    """Raise `RefusedError` unless the member has Manage Messages in this channel."""
    if not (interaction.permissions.manage_messages or interaction.permissions.administrator):
        raise RefusedError("That needs the **Manage Messages** permission. Ask a server admin.")


def require_manage_server(interaction: discord.Interaction) -> None:
    """Raise `RefusedError` unless the member has Manage Server."""
    if not (interaction.permissions.manage_guild or interaction.permissions.administrator):
        raise RefusedError("That needs the **Manage Server** permission. Ask a server admin.")


def moderates_whole_server(interaction: discord.Interaction) -> bool:
    """Whether a moderator's Manage Messages comes from a role, not from this channel alone."""
    member = interaction.user
    if interaction.permissions.administrator:
        return True
    if isinstance(member, discord.Member) and member.guild.roles:
        return member.guild_permissions.manage_messages
    # Without a bot member the roles are unknown. No channel can grant Manage Server.
    return interaction.permissions.manage_guild


def can_view(interaction: discord.Interaction, channel_id: int) -> bool:
    """Whether the member surely can view a channel. One that the bot cannot see counts as no."""
    member = interaction.user
    if not isinstance(member, discord.Member):
        return False
    channel = member.guild.get_channel_or_thread(channel_id)
    if channel is None or (isinstance(channel, discord.Thread) and channel.parent is None):
        return interaction.permissions.administrator
    permissions = channel.permissions_for(member)
    is_private_thread = isinstance(channel, discord.Thread) and channel.is_private()
    return permissions.view_channel and (permissions.manage_threads or not is_private_thread)


def bot_may_send(interaction: discord.Interaction) -> bool:
    """Whether the bot's permissions let it send a message of its own to this channel."""
    allowed = interaction.app_permissions
    in_thread = isinstance(interaction.channel, discord.Thread)
    may_send = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return allowed.administrator or (allowed.view_channel and may_send)
