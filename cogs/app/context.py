"""What an interaction tells: who, where, when, and with what permissions."""

import contextlib

import discord

from ..errors import DatabaseUnavailableError, RefusedError
from ..play.act import Act
from ..store import members
from ..store.database import Database
from ..store.sql import Connection


def now() -> int:
    """Return the time in Unix seconds. This is the bot's only clock."""
    return int(discord.utils.utcnow().timestamp())


def act_of(interaction: discord.Interaction) -> Act:
    """Return ``interaction`` in plain values. Raises `RefusedError` outside a server."""
    if interaction.guild_id is None or interaction.channel_id is None:
        raise RefusedError("I only work in a server. Try this in one of its channels.")
    return Act(
        id=interaction.id,
        guild_id=interaction.guild_id,
        channel_id=interaction.channel_id,
        user_id=interaction.user.id,
        name=interaction.user.display_name,
        now=now(),
        board=interaction.message.id if interaction.message else None,
    )


def moderator_act(interaction: discord.Interaction) -> Act:
    """Like `act_of`, and raises `RefusedError` without Manage Messages."""
    return _permitted(interaction, interaction.permissions.manage_messages, "Manage Messages")


def manager_act(interaction: discord.Interaction) -> Act:
    """Like `act_of`, and raises `RefusedError` without Manage Server."""
    return _permitted(interaction, interaction.permissions.manage_guild, "Manage Server")


async def note_names(db: Database, act: Act, named: discord.abc.User | None = None) -> None:
    """Bring the stored names of the actor and of a member whom they ``named`` up to date."""

    async def job(conn: Connection) -> None:
        await members.rename(conn, act.guild_id, act.user_id, act.name)
        if isinstance(named, discord.Member):
            await members.rename(conn, act.guild_id, named.id, named.display_name)

    with contextlib.suppress(DatabaseUnavailableError):  # A report only needs to read.
        await db.run(job)


def _permitted(interaction: discord.Interaction, granted: bool, permission: str) -> Act:
    act = act_of(interaction)
    if not (granted or interaction.permissions.administrator):
        raise RefusedError(f"That needs the **{permission}** permission. Ask a server admin.")
    return act
