"""What Discord knows of the app. Each `_trouble` function says what is wrong, or returns None."""

import discord

from ..core.bot import PERMISSIONS
from ..core.errors import SetupError
from .failures import NOT_DISCORD, duration

LONGEST_RATE_LIMIT = 30.0
"""While starting or checking, a longer wait than this is reported and not sat out."""


async def log_in(client: discord.Client, token: str) -> None:
    """Log in, which fetches `client.application`."""
    try:
        await client.login(token)
    except TypeError:
        if client.user is None:  # discord.py took a page with the status 200 for JSON.
            raise SetupError(NOT_DISCORD) from None
        raise


def endpoint_trouble(app: discord.AppInfo) -> str | None:
    """Look for an Interactions Endpoint URL."""
    if not app.interactions_endpoint_url:
        return None
    return (
        "The app has an Interactions Endpoint URL, so Discord sends every command there and none "
        "to this bot. Empty it in the developer portal, under General Information."
    )


async def session_trouble(client: discord.Client) -> str | None:
    """Look whether the day's connections are nearly used up. Keeps a twentieth in reserve."""
    _, _, limit = await client.http.get_bot_gateway()
    if limit["remaining"] > limit["total"] // 20:
        return None
    return (
        f"The bot is at Discord's session start limit: {limit['remaining']} of the day's "
        f"{limit['total']} connections are left, and using them up resets the token. Find what "
        f"keeps restarting it, and start it again in {duration(limit['reset_after'] / 1000)}."
    )


def install_trouble(app: discord.AppInfo) -> str | None:
    """Look whether the app's own install link brings the bot into a server."""
    if app.bot_require_code_grant:
        return "No invite link works. Under Bot, turn off Requires OAuth2 Code Grant."
    config = app.guild_integration_config
    if config is None and app.user_integration_config:
        return "The app cannot be added to servers. Under Installation, tick Guild Install."
    link = (config and config.oauth2_install_params) or app.install_params
    if link is None or "bot" not in link.scopes:
        return (
            "The app's install link does not add the bot itself. Under Installation, give Guild "
            f"Install the scope bot, and the permissions {_names(PERMISSIONS)}."
        )
    if missing := missing_from(link.permissions):
        return f"The app's install link lacks {missing}. Add that under Installation."
    return None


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
