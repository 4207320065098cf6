"""`pigpoker check`: a line for each thing that must be set up. It changes nothing."""

from dataclasses import dataclass
from typing import Any

import discord

from ..core.clock import Clock
from ..core.db import files
from ..core.errors import SetupError
from . import backups, failures, portal
from .retries import retry_briefly
from .settings import Settings

_SERVERS_A_PAGE = 200


@dataclass(frozen=True)
class _Line:
    """One finding: its trouble, or what to say otherwise. Only a vital one fails the check."""

    subject: str
    trouble: str | None
    otherwise: str = ""
    vital: bool = False

    def __str__(self) -> str:
        mark = "ok" if not self.trouble else "FAILED" if self.vital else "warning"
        return f"{mark:<8}{self.subject}: {self.trouble or self.otherwise}"


async def check(settings: Settings) -> bool:
    """Print the findings, and return whether the bot can run."""
    clock = Clock()
    try:
        lines = await retry_briefly(lambda: _ask_discord(settings, clock), settings.proxy)
    except failures.EXPECTED as error:
        lines = [_Line("Discord", failures.explain(error, settings.proxy), vital=True)]
    lines += await _ask_the_disk(settings, clock)
    print(*lines, sep="\n")
    return not any(line.vital and line.trouble for line in lines)


async def _ask_discord(settings: Settings, clock: Clock) -> list[_Line]:
    async with portal.logged_in(settings, clock) as client:
        app = client.application
        assert app is not None, "known from login on"
        who = "Anyone" if app.bot_public else "Public Bot is off, so only its owner"
        how_to_add = f"{who} can add the bot with {portal.invite(app)}"
        return [
            _Line("Token", None, f"accepted, for the app {app.name!r}"),
            _Line("Connections", await portal.check_session_limit(client), "enough are left today"),
            _Line("Install settings", portal.install_trouble(app), how_to_add),
            _Line("User Install", None, portal.describe_user_install(app)),
            _Line("Interactions Endpoint URL", portal.endpoint_trouble(app), "none", vital=True),
            _Line("Privacy policy", portal.policy_trouble(app), app.privacy_policy_url or ""),
            *await _server_lines(client, portal.invite(app), settings.dev_guild_id),
        ]


async def _server_lines(
    client: discord.Client, invite: str, dev_guild_id: int | None
) -> list[_Line]:
    # `fetch_guilds` makes this same request, but drops the bot's permissions from the answer.
    servers: list[Any] = []
    while len(servers) % _SERVERS_A_PAGE == 0:
        after = servers[-1]["id"] if servers else None
        if not (page := await client.http.get_guilds(_SERVERS_A_PAGE, after=after)):
            break
        servers += page
    lines = [] if servers else [_Line("Servers", f"The bot is in none. Invite it with {invite}")]
    for server in servers:
        missing = portal.missing_from(discord.Permissions(int(server["permissions"])))
        trouble = missing and f"The bot lacks {missing}. Give that to its role there."
        lines.append(_Line(f"Server {server['name']!r}", trouble, "the bot has its permissions"))
    if dev_guild_id and all(int(server["id"]) != dev_guild_id for server in servers):
        lines.append(_Line("DEV_GUILD_ID", f"The bot is not there. Invite it with {invite}"))
    return lines


async def _ask_the_disk(settings: Settings, clock: Clock) -> list[_Line]:
    path = settings.database_path
    try:
        lines = [_Line("Database", None, files.describe(path, await files.check(path)))]
    except SetupError as error:
        lines = [_Line("Database", str(error), vital=True)]
    words, is_well = backups.describe(settings, clock)
    return [*lines, _Line("BACKUP_DIR", None if is_well else words, words)]
