"""What an interaction tells: who, where, when, and with what permissions."""

import discord

from ..model.act import Act, Channel
from ..model.refusal import RefusedError, Why
from ..play import names
from .replies import Interaction


def act_of(interaction: Interaction) -> Act:
    """Return ``interaction`` in plain values. Raises `RefusedError` outside a server."""
    if interaction.guild_id is None or interaction.channel is None:
        raise RefusedError(Why.NOT_IN_A_SERVER)
    return Act(
        id=interaction.id,
        guild_id=interaction.guild_id,
        channel=channel_of(interaction.channel),
        user_id=interaction.user.id,
        name=interaction.user.display_name,
        now=interaction.client.clock.now(),
        message_id=interaction.message.id if interaction.message else None,
        repeated=interaction.extras.get("repeated", False),
    )


def channel_of(channel: discord.abc.Snowflake) -> Channel:
    """Return any of discord.py's channels and threads in plain values."""
    return Channel(channel.id, getattr(channel, "name", None), getattr(channel, "parent_id", None))


def moderator_act(interaction: Interaction) -> Act:
    """Like `act_of`, and raises `RefusedError` without Manage Messages in this channel."""
    act = act_of(interaction)
    if not (interaction.permissions.manage_messages or interaction.permissions.administrator):
        raise RefusedError(Why.NEEDS_MANAGE_MESSAGES)
    return act


def manager_act(interaction: Interaction) -> Act:
    """Like `act_of`, and raises `RefusedError` without Manage Server."""
    act = act_of(interaction)
    if not (interaction.permissions.manage_guild or interaction.permissions.administrator):
        raise RefusedError(Why.NEEDS_MANAGE_SERVER)
    return act


def moderates_whole_server(interaction: Interaction) -> bool:
    """Whether a moderator's Manage Messages comes from a role, not from this channel alone."""
    member = interaction.user
    if interaction.permissions.administrator:
        return True
    if isinstance(member, discord.Member) and member.guild.roles:
        return member.guild_permissions.manage_messages
    # Without a bot member the roles are unknown. No channel can grant Manage Server.
    return interaction.permissions.manage_guild


def can_see(interaction: Interaction, channel_id: int) -> bool:
    """Whether the member surely can see a channel."""
    member = interaction.user
    if not isinstance(member, discord.Member):
        return False
    channel = member.guild.get_channel_or_thread(channel_id)
    if channel is None or (isinstance(channel, discord.Thread) and channel.parent is None):
        return interaction.permissions.administrator
    permissions = channel.permissions_for(member)
    is_private_thread = isinstance(channel, discord.Thread) and channel.is_private()
    return permissions.view_channel and (permissions.manage_threads or not is_private_thread)


async def refresh_names(
    interaction: Interaction, named: discord.abc.User | None = None, *channels: Channel
) -> None:
    """Bring up to date the stored names of the member, of one whom they ``named``, and more."""
    people = [one for one in (interaction.user, named) if isinstance(one, discord.Member)]
    by_id = {one.id: one.display_name for one in people}
    await names.refresh(interaction.client.db, interaction.guild_id or 0, by_id, channels)
