"""The host's settings, from the environment and `.env`."""

import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import SetupError
from . import envfile

HOW_TO_GET_A_TOKEN = (
    "To get one, open https://discord.com/developers/applications, choose or create an "
    "application, then Bot, then Reset Token. Put it in a file named .env in this folder, as "
    "DISCORD_TOKEN=<the token>."
)

_NAMES = ("DISCORD_TOKEN", "DATABASE_PATH", "DEV_GUILD_ID", "LOG_LEVEL")
_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_NO_TOKEN_NEEDED = "To try the bot with no token, run `make demo` in a checkout."


@dataclass(frozen=True)
class Settings:
    """All that the bot is told from outside."""

    token: str = field(repr=False)
    database_path: Path
    dev_guild_id: int | None = None
    log_level: int = logging.INFO


def gather(environ: Mapping[str, str], folder: Path) -> dict[str, str]:
    """Return the settings that have a value, the environment's ahead of ``folder``'s `.env`."""
    values = {name: environ[name].strip() for name in _NAMES if environ.get(name, "").strip()}
    if (folder / ".env").is_file():
        return envfile.read(folder / ".env") | values
    if (folder / ".env.txt").is_file() and "DISCORD_TOKEN" not in values:
        raise SetupError(
            f"Found .env.txt in {folder}, but no .env. Rename it to .env (Windows may be hiding "
            "the .txt ending)."
        )
    return values


def load(values: Mapping[str, str], folder: Path) -> Settings:
    """Check what `gather` found. Raises `SetupError`, which never repeats a value."""
    return Settings(
        token=_token(values.get("DISCORD_TOKEN")),
        database_path=database_path(values, folder),
        dev_guild_id=_guild_id(values.get("DEV_GUILD_ID")),
        log_level=_log_level(values.get("LOG_LEVEL", "INFO")),
    )


def database_path(values: Mapping[str, str], folder: Path) -> Path:
    """Return where the database is. A relative path starts from ``folder``."""
    value = values.get("DATABASE_PATH", "pigpoker.db")
    try:
        os.fsencode(value)
    except UnicodeError:
        raise SetupError(
            "DATABASE_PATH holds a character that file names cannot have in this locale. Choose a "
            "plainer name, or set PYTHONUTF8=1 in the environment."
        ) from None
    return folder / os.path.expanduser(value)  # noqa: PTH111


def _token(value: str | None) -> str:
    if value is None:
        raise SetupError(f"DISCORD_TOKEN is not set. {HOW_TO_GET_A_TOKEN}\n{_NO_TOKEN_NEEDED}")
    token = re.sub(r"(?i)^bot\s+", "", value.strip("\"'<> "))
    if re.search(r"(?i)your.(bot.)?token|token.here|^the token$", token):
        raise SetupError(
            "DISCORD_TOKEN is still the example's placeholder, not a token. "
            f"{HOW_TO_GET_A_TOKEN}\n{_NO_TOKEN_NEEDED}"
        )
    # Discord does not document the format, so only what is surely not a token is turned away.
    if token.isdecimal() or re.fullmatch("[0-9a-f]{64}", token):
        problem = "it looks like the application's id or public key"
    elif not re.fullmatch(r"[A-Za-z0-9._+/=-]+", token):
        problem = "it holds a space or another character that no token has"
    else:
        return token
    raise SetupError(f"DISCORD_TOKEN is malformed: {problem}. {HOW_TO_GET_A_TOKEN}")


def _guild_id(value: str | None) -> int | None:
    if value is None:
        return None
    if not (re.fullmatch("[0-9]{1,19}", value) and 0 < int(value) < 2**63):
        raise SetupError(
            "DEV_GUILD_ID must be a server's id, which is a number. Turn on Developer Mode in "
            "Discord, right-click the server and choose Copy Server ID; or leave it empty."
        )
    return int(value)


def _log_level(value: str) -> int:
    level = logging.getLevelNamesMapping().get(value.upper())
    if not level:
        raise SetupError(f"LOG_LEVEL must be one of {', '.join(_LEVELS)}, or empty.")
    return level
