"""`pigpoker check`: a line for each thing that must be set up. It changes nothing."""

from collections.abc import Iterator
from dataclasses import dataclass

import discord

from ..core import network
from ..core.bot import PERMISSIONS
from ..core.db import files
from ..core.errors import SetupError
from . import failures, portal, proxy
from .settings import Settings

_SERVERS_A_PAGE = 200


@dataclass(frozen=True)
class _Line:
    subject: str
    trouble: str | None
    otherwise: str = ""
    vital: bool = False

    def __str__(self) -> str:
        mark = "ok" if not self.trouble else "FAILED" if self.vital else "warning"
        return f"{mark:<8}{self.subject}: {self.trouble or self.otherwise}"


@dataclass(frozen=True)
class _Server:
    id: int
    name: str
    permissions: discord.Permissions


async def check(settings: Settings) -> bool:
    """Print the findings, and return whether the bot can run."""
    try:
        lines = await failures.retried(lambda: _ask_discord(settings), settings.proxy)
    except SetupError as error:
        lines = [_Line("Discord", str(error), vital=True)]
    except failures.ERRORS as error:
        lines = [_Line("Discord", failures.explain(error, settings.proxy), vital=True)]
    lines += await _ask_the_disk(settings)
    print(*lines, sep="\n")
    return not any(line.vital and line.trouble for line in lines)


async def _ask_discord(settings: Settings) -> list[_Line]:
    async with discord.Client(
        intents=discord.Intents(guilds=True),
        max_ratelimit_timeout=portal.LONGEST_RATE_LIMIT,
        connector=network.connector(),
        **proxy.client_options(settings.proxy),
    ) as client:
        await portal.log_in(client, settings.token)
        app = client.application
        assert app is not None, "known from login on"
        return [
            _Line("Token", None, f"accepted, for the app {app.name!r}"),
            _Line("Connections", await portal.session_trouble(client), "enough are left today"),
            _Line("Install settings", portal.install_trouble(app), "the link adds the bot"),
            _Line("Interactions Endpoint URL", portal.endpoint_trouble(app), "none", vital=True),
            _Line("Privacy policy", portal.policy_trouble(app), app.privacy_policy_url or ""),
            *_server_lines(await _servers(client), app.id, settings.dev_guild_id),
        ]


async def _servers(client: discord.Client) -> list[_Server]:
    """List the bot's servers. `fetch_guilds` would drop the permissions."""
    servers: list[_Server] = []
    while True:
        page = await client.http.get_guilds(
            _SERVERS_A_PAGE, after=servers[-1].id if servers else None, with_counts=False
        )
        for server in page:
            granted = discord.Permissions(int(server["permissions"]))
            servers.append(_Server(int(server["id"]), server["name"], granted))
        if len(page) < _SERVERS_A_PAGE:
            return servers


def _server_lines(servers: list[_Server], app_id: int, dev_guild_id: int | None) -> Iterator[_Line]:
    invite = discord.utils.oauth_url(app_id, permissions=PERMISSIONS)
    if not servers:
        yield _Line("Servers", f"The bot is in none yet. Invite it with {invite}")
    for server in servers:
        missing = portal.missing_from(server.permissions)
        trouble = missing and f"The bot lacks {missing}. Give that to its role there."
        yield _Line(f"Server {server.name!r}", trouble, "the bot has its permissions")
    if dev_guild_id and all(server.id != dev_guild_id for server in servers):
        yield _Line("DEV_GUILD_ID", f"The bot is not in that server. Invite it with {invite}")


async def _ask_the_disk(settings: Settings) -> list[_Line]:
    path, folder = settings.database_path, settings.backup_dir
    try:
        lines = [_Line("Database", None, files.describe(path, await files.check(path)))]
    except SetupError as error:
        lines = [_Line("Database", str(error), vital=True)]
    if folder:
        trouble = None if files.can_write_in(folder) else f"No file can be made in {folder}."
        lines.append(_Line("BACKUP_DIR", trouble, str(folder)))
    return lines
