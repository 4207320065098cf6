"""Telling Discord the commands, in exactly one place."""

import contextlib
import logging
from typing import Any

import discord
from discord import app_commands

from ..errors import SetupError
from ..store import notes
from ..store.database import Database

log = logging.getLogger(__name__)


async def register(
    tree: app_commands.CommandTree[Any], db: Database, dev_guild_id: int | None
) -> dict[str, int]:
    """Register the commands everywhere, or in one server only. Returns their ids by name.

    Discord shows global and server commands side by side, so the other place is emptied.
    """
    previous = await db.run(lambda conn: notes.read(conn, notes.Note.DEV_GUILD))
    if previous != dev_guild_id:
        if previous is not None:
            with contextlib.suppress(discord.Forbidden, discord.NotFound):  # The bot has left it.
                await tree.sync(guild=discord.Object(previous))
        await db.run(lambda conn: notes.write(conn, notes.Note.DEV_GUILD, dev_guild_id))

    if dev_guild_id is None:
        registered = await tree.sync()
    else:
        guild = discord.Object(dev_guild_id)
        tree.copy_global_to(guild=guild)
        try:
            registered = await tree.sync(guild=guild)
        except (discord.Forbidden, discord.NotFound):
            raise SetupError(
                f"DEV_GUILD_ID is {dev_guild_id}, but the bot is not in that server. Check the id, "
                "or invite the bot there with the link in the log."
            ) from None
        tree.clear_commands(guild=None)
        await tree.sync()
    log.info("Commands are registered %s.", f"in {dev_guild_id}" if dev_guild_id else "everywhere")
    return {command.name: command.id for command in registered}
