"""Registering the slash commands with Discord, which discord.py calls syncing the tree."""

import contextlib
import logging
from http import HTTPStatus
from typing import Any

import discord
from discord import app_commands

from .db import metadata
from .db.database import Database
from .errors import SetupError

log = logging.getLogger(__name__)

_ENTRY_POINT = 4  # A type of command that discord.py does not know.


def allow_installs(tree: app_commands.CommandTree[Any], app: discord.AppInfo) -> None:
    """Offer members' commands wherever the portal allows. Discord refuses any other list."""
    is_on = user_install_link(app) is not None
    tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=is_on)
    tree.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=is_on
    )


def user_install_link(app: discord.AppInfo) -> str | None:
    """Return the link that adds the app to one's own account, or None if User Install is off."""
    if app.user_integration_config is None:
        return None
    link = discord.utils.oauth_url(app.id, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


async def register(
    tree: app_commands.CommandTree[Any], db: Database, dev_guild_id: int | None
) -> dict[str, int]:
    """Register the commands everywhere, or in one server only. Returns their ids by name.

    Discord shows global and server commands side by side, so the other place is emptied.
    """
    async with db.transaction() as conn:
        previous = await metadata.read(conn, metadata.Key.DEV_GUILD)
    if previous != dev_guild_id:
        if previous is not None:
            with contextlib.suppress(discord.Forbidden, discord.NotFound):  # The bot has left it.
                await tree.sync(guild=discord.Object(previous))
        async with db.transaction() as conn:
            await metadata.write(conn, metadata.Key.DEV_GUILD, dev_guild_id)

    if dev_guild_id is None:
        registered = await _sync_everywhere(tree)
    else:
        guild = discord.Object(dev_guild_id)
        tree.copy_global_to(guild=guild)
        try:
            registered = _ids(await tree.sync(guild=guild))
        except (discord.Forbidden, discord.NotFound):
            raise SetupError(
                f"DEV_GUILD_ID is {dev_guild_id}, but the bot is not in that server. Check the id, "
                "or invite the bot there with the link in the log."
            ) from None
        tree.clear_commands(guild=None)
        await _sync_everywhere(tree)
    log.info("Commands are registered %s.", f"in {dev_guild_id}" if dev_guild_id else "everywhere")
    return registered


async def _sync_everywhere(tree: app_commands.CommandTree[Any]) -> dict[str, int]:
    """Replace the global commands.

    An app with Activities on has an Entry Point command, and Discord refuses a list without it.
    `tree.sync` cannot include one, so only then is the list sent through `client.http`.
    """
    http, app_id = tree.client.http, tree.client.application_id
    try:
        return _ids(await tree.sync())
    except discord.HTTPException as error:
        if error.status != HTTPStatus.BAD_REQUEST:
            raise
        present = await http.get_global_commands(app_id)
        payload = [command for command in present if command.get("type") == _ENTRY_POINT]
        if not payload:
            raise
    assert tree.translator is not None, "set before the first registration"
    for command in tree.get_commands():
        payload.append(await command.get_translated_payload(tree, tree.translator))
    registered = await http.bulk_upsert_global_commands(app_id, payload)
    return {command["name"]: int(command["id"]) for command in registered}


def _ids(commands: list[app_commands.AppCommand]) -> dict[str, int]:
    return {command.name: command.id for command in commands}
