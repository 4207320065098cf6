"""The host's settings, from the environment and `.env`."""

import difflib
import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

from ..core.errors import SetupError
from . import envfile

HOW_TO_GET_A_TOKEN = (
    "To get one, open https://discord.com/developers/applications, choose or create an "
    "application, then Bot, then Reset Token. Put it in a file named .env in this folder, as "
    "DISCORD_TOKEN=<the token>."
)

NAMES = ("DISCORD_TOKEN", "DATABASE_PATH", "BACKUP_DIR", "HTTPS_PROXY", "DEV_GUILD_ID", "LOG_LEVEL")
_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_EXAMPLE_TOKEN = "paste-your-token-here"  # As in .env.example.
# Anything longer, or with more digits, may be a secret that was pasted before the = sign.
_PLAIN_NAME = re.compile(r"(?=.{1,30}$)[A-Za-z_]*\d?[A-Za-z_]*")


@dataclass(frozen=True)
class Proxy:
    """An HTTP proxy. Its `url` holds no password, so it may be shown."""

    url: str
    user: str = ""
    password: str = field(default="", repr=False)


@dataclass(frozen=True)
class Settings:
    """The settings, checked and converted. docs/hosting.md says what each one means."""

    token: str = field(repr=False)
    database_path: Path
    backup_dir: Path | None
    dev_guild_id: int | None = None
    log_level: int = logging.INFO
    proxy: Proxy | None = None


def gather(environ: Mapping[str, str], folder: Path) -> tuple[dict[str, str], list[str]]:
    """Return the settings that have a value, the environment's ahead of ``folder``'s `.env`.

    With them comes a warning for each name in `.env` that is not a setting.
    """
    entries = envfile.read(folder / ".env") if (folder / ".env").is_file() else []
    values = {entry.name.upper(): entry.value for entry in entries if entry.value}
    values |= {name: environ[name].strip() for name in NAMES if environ.get(name, "").strip()}
    if not entries and "DISCORD_TOKEN" not in values and (folder / ".env.txt").is_file():
        raise SetupError(
            f"The settings in {folder} are in .env.txt. Rename it to .env (Windows may be hiding "
            "the .txt ending)."
        )
    return values, [_unknown(entry) for entry in entries if entry.name.upper() not in NAMES]


def load(values: Mapping[str, str], folder: Path) -> Settings:
    """Check and convert the values that `gather` found.

    Raises `SetupError` for one that cannot work. The message never repeats the value, which may
    be a secret that was pasted on the wrong line.
    """
    return Settings(
        token=_token(values.get("DISCORD_TOKEN", "")),
        database_path=database_path(values, folder),
        dev_guild_id=_guild_id(values.get("DEV_GUILD_ID")),
        log_level=_log_level(values.get("LOG_LEVEL", "INFO")),
        backup_dir=backup_dir(values, folder),
        proxy=_proxy(values.get("HTTPS_PROXY")),
    )


def database_path(values: Mapping[str, str], folder: Path) -> Path:
    """Return where the database is. A relative path starts from ``folder``."""
    return _path(values, "DATABASE_PATH", folder) or folder / "pigpoker.db"


def backup_dir(values: Mapping[str, str], folder: Path) -> Path | None:
    """Return where the daily copies go, or None if they are turned off."""
    if values.get("BACKUP_DIR", "").lower() == "off":
        return None
    return _path(values, "BACKUP_DIR", folder) or database_path(values, folder).parent / "backups"


def _unknown(entry: envfile.Entry) -> str:
    (nearest,) = difflib.get_close_matches(entry.name.upper(), NAMES, n=1, cutoff=0)
    name = entry.name if _PLAIN_NAME.fullmatch(entry.name) else "The name"
    return f"{name} on line {entry.line} is not a setting, and is ignored. Did you mean {nearest}?"


def _path(values: Mapping[str, str], name: str, folder: Path) -> Path | None:
    value = values.get(name)
    if value is None:
        return None
    try:
        os.fsencode(value)
    except UnicodeError:
        raise SetupError(
            f"{name} holds a character that file names cannot have in this locale. Choose a "
            "plainer name, or set PYTHONUTF8=1 in the environment."
        ) from None
    return folder / os.path.expanduser(value)  # noqa: PTH111


def _token(value: str) -> str:
    """Return the token without what people paste around it. Only Discord can say if it is right."""
    token = re.sub(r"(?i)^bot\s+", "", value.strip("\"'<> "))
    if token in ("", _EXAMPLE_TOKEN):
        problem = "still the example's placeholder" if token else "not set"
        raise SetupError(
            f"DISCORD_TOKEN is {problem}. {HOW_TO_GET_A_TOKEN}\n"
            "To try the bot with no token, run `make demo` in a checkout."
        )
    if not re.fullmatch("[!-~]+", token):  # It has to fit in an HTTP header.
        raise SetupError(
            "DISCORD_TOKEN is malformed: it holds a space or another character that no token has. "
            + HOW_TO_GET_A_TOKEN
        )
    return token


def _proxy(value: str | None) -> Proxy | None:
    if value is None:
        return None
    value = value.strip("\"'")
    scheme, _, rest = (value if "://" in value else f"http://{value}").partition("://")
    if scheme.lower() not in ("http", "https"):
        raise SetupError("HTTPS_PROXY must start with http:// or https://. SOCKS is not supported.")
    # The password is cut off first: a URL parser would take one that holds # or / for the host.
    credentials, _, address = rest.removesuffix("/").rpartition("@")
    user, _, password = map(unquote, credentials.partition(":"))
    if ":" in user or not _is_host_and_port(address):
        raise SetupError(
            "HTTPS_PROXY is malformed. Write it as http://host:port or "
            "http://user:password@host:port, or leave it empty."
        )
    return Proxy(f"{scheme.lower()}://{address}", user, password)


def _is_host_and_port(address: str) -> bool:
    try:
        url = urlsplit(f"//{address}")
        return url.netloc == address and url.port != 0 and bool((url.hostname or "").encode("idna"))
    except ValueError:
        return False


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
