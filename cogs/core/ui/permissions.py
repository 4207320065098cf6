"""What a member, or the bot, may do and see where an interaction came from."""

import discord

from ..model.request import Channel


def channel_of(channel: discord.abc.Snowflake) -> Channel:
    """Return any of discord.py's channels and threads in plain values."""
    return Channel(
        id=channel.id,
        name=None if _is_hidden_from_bot(channel) else getattr(channel, "name", None),
        parent_id=getattr(channel, "parent_id", None),
        is_private_thread=getattr(channel, "type", None) is discord.ChannelType.private_thread,
    )


def _is_hidden_from_bot(channel: discord.abc.Snowflake) -> bool:
    """Whether Discord sends a placeholder for the channel's name, because the bot cannot view it.

    Discord also flags such a channel, but discord.py drops the flags of text and voice channels.
    """
    if not isinstance(channel, discord.abc.GuildChannel) or channel.guild.me is None:
        return False
    return not channel.permissions_for(channel.guild.me).view_channel


def moderates_whole_server(interaction: discord.Interaction) -> bool:
    """Whether a moderator's Manage Messages comes from a role, not from this channel alone."""
    member = interaction.user
    if interaction.permissions.administrator:
        return True
    if isinstance(member, discord.Member) and member.guild.roles:
        return member.guild_permissions.manage_messages
    # Without a bot member the roles are unknown. No channel can grant Manage Server.
    return interaction.permissions.manage_guild


def can_view(interaction: discord.Interaction, channel: Channel) -> bool:
    """Whether the bot knows that the member can view a channel. It cannot once that is deleted.

    The bot is not told who is in a private thread, so one counts as hidden from whoever lacks
    Manage Threads. A channel that is hidden from the bot comes with an overwrite that denies
    everyone, so it counts as hidden too. Neither holds for the channel that the member is in now.
    """
    member = interaction.user
    if not isinstance(member, discord.Member) or interaction.channel is None:
        return False
    here = channel_of(interaction.channel)
    if channel.id == here.id or interaction.permissions.administrator:
        return True
    if cached := member.guild.get_channel_or_thread(channel.id):
        channel = channel_of(cached)

    # A thread has the permissions of its parent.
    permissions_from = channel.parent_id or channel.id
    if permissions_from == (here.parent_id or here.id):
        permissions = interaction.permissions
    elif known := member.guild.get_channel(permissions_from):
        permissions = known.permissions_for(member)
    else:
        return False
    if channel.is_private_thread:
        return permissions.view_channel and permissions.manage_threads
    return permissions.view_channel


def may_send(interaction: discord.Interaction, allowed: discord.Permissions) -> bool:
    """Whether someone who is ``allowed`` that may write where an interaction came from."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    may_write = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return allowed.administrator or may_write
