"""What Discord knows of the app: its settings in the developer portal, and its session limit.

Each `_trouble` function returns what is wrong and how to mend it, or None if all is well.
"""

import contextlib
from collections.abc import AsyncIterator
from typing import Any

import aiohttp
import discord
from discord import app_commands

from ..core import network
from ..core.bot import PERMISSIONS
from ..core.clock import Clock
from ..core.errors import SetupError
from ..core.registration import user_install_link
from . import failures
from .settings import Proxy, Settings

_LONGEST_RATE_LIMIT = 30.0  # Seconds. A longer wait is reported to the host, and not sat out.


def proxy_options(proxy: Proxy | None) -> dict[str, Any]:
    """Return the arguments that send a `discord.Client` through ``proxy``."""
    if proxy is None:
        return {}
    # The password is kept out of the URL, which aiohttp's errors quote.
    auth = aiohttp.BasicAuth(proxy.user, proxy.password, "utf-8")
    return {"proxy": proxy.url, "proxy_auth": auth if proxy.user or proxy.password else None}


@contextlib.asynccontextmanager
async def logged_in(settings: Settings, clock: Clock) -> AsyncIterator[discord.AutoShardedClient]:
    """Yield a plain client for asking Discord questions. Its answers set ``clock``."""
    async with discord.AutoShardedClient(
        intents=discord.Intents(guilds=True),
        max_ratelimit_timeout=_LONGEST_RATE_LIMIT,
        **network.Api(clock).client_options(),
        **proxy_options(settings.proxy),
    ) as client:
        try:
            await client.login(settings.token)
        except TypeError:  # discord.py took a web page with the status 200 for JSON.
            raise SetupError(failures.NOT_DISCORD) from None
        yield client


async def check_before_start(settings: Settings, clock: Clock) -> discord.AppInfo:
    """Return the bot's app, or raise if it could not play now. This uses up no session."""
    async with logged_in(settings, clock) as client:
        assert client.application is not None, "known from login on"
        if trouble := endpoint_trouble(client.application) or await check_session_limit(client):
            raise SetupError(trouble)
        if settings.dev_guild_id:
            server = discord.Object(settings.dev_guild_id)
            try:
                await app_commands.CommandTree(client).fetch_commands(guild=server)
            except (discord.Forbidden, discord.NotFound):
                raise SetupError(
                    f"DEV_GUILD_ID is {server.id}, but the bot is not in that server. Check the "
                    f"id, or invite the bot there with {invite(client.application)}"
                ) from None
            except failures.EXPECTED:
                pass  # Registering the commands will tell, and is tried until it works.
        return client.application


def invite(app: discord.AppInfo) -> str:
    """Return the link that adds the bot to a server, with the permissions that it needs."""
    return discord.utils.oauth_url(app.id, permissions=PERMISSIONS)


def endpoint_trouble(app: discord.AppInfo) -> str | None:
    """Look for an Interactions Endpoint URL."""
    if not app.interactions_endpoint_url:
        return None
    return (
        "The app has an Interactions Endpoint URL, so Discord sends every command there and none "
        "to this bot. Empty it in the developer portal, under General Information."
    )


async def check_session_limit(client: discord.AutoShardedClient) -> str | None:
    """Return a warning if the day's gateway sessions are nearly used up, or else None.

    Discord resets the token of a bot that uses them all, so a twentieth is kept in reserve.
    """
    limit = await client.fetch_session_start_limits()
    if limit.remaining > limit.total // 20:
        return None
    return (
        f"The bot is at Discord's session start limit. Only {limit.remaining} of the day's "
        f"{limit.total} connections are left, and using them up resets the token. It can connect "
        f"again in {failures.duration(limit.reset_after / 1000)}; find what keeps restarting it."
    )


def install_trouble(app: discord.AppInfo) -> str | None:
    """Look whether the app can be added to a server, with its bot and its permissions."""
    if app.bot_require_code_grant:
        return "No invite link works. Under Bot, turn off Requires OAuth2 Code Grant."
    config = app.guild_integration_config
    if config is None and app.user_integration_config:
        return "The app cannot be added to servers. Under Installation, tick Guild Install."
    # The portal refuses an install link with Public Bot off, and has no settings for a custom one.
    if not app.bot_public or app.custom_install_url:
        return None
    link = (config and config.oauth2_install_params) or app.install_params
    if link is None or "bot" not in link.scopes:
        return (
            "The app's install link does not add the bot itself. Under Installation, choose "
            "Discord Provided Link, and give Guild Install the scope bot and the permissions "
            f"{_names(PERMISSIONS)}."
        )
    if missing := missing_from(link.permissions):
        return f"The app's install link lacks {missing}. Add that under Installation."
    return None


def describe_user_install(app: discord.AppInfo) -> str:
    """Say whether people can add the app to their own account, and how."""
    if link := user_install_link(app):
        return f"on. To play in any DM or server, add the app to your account with {link}"
    return (
        "off. Servers lose nothing by that. To let people play in any DM too, tick User Install "
        "under Installation in the developer portal, and restart the bot."
    )


def policy_trouble(app: discord.AppInfo) -> str | None:
    """Look for the link to a privacy policy."""
    if app.privacy_policy_url:
        return None
    return "Discord asks every app for one. Set Privacy Policy URL under General Information."


def missing_from(granted: discord.Permissions) -> str | None:
    """Name the permissions that the bot needs beyond ``granted``."""
    return None if granted.administrator else _names(PERMISSIONS & ~granted) or None


def _names(permissions: discord.Permissions) -> str:
    """Name ``permissions`` as Discord's own screens do."""
    names = (name.replace("read_messages", "view_channels") for name, on in permissions if on)
    return ", ".join(name.replace("_", " ").title().replace(" In ", " in ") for name in names)
