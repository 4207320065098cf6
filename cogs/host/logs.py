"""The log: plain unless it goes to a terminal, and free of secrets."""

import logging
import sys

import discord

from ..core.bot import PACKAGE
from . import failures, proxy
from .settings import Settings

_PLAIN = logging.Formatter(
    "[{asctime}] [{levelname:<8}] {name}: {message}", "%Y-%m-%d %H:%M:%S", style="{"
)


def set_up(settings: Settings) -> None:
    """Send the log to standard error."""
    auth = proxy.proxy_auth(settings.proxy)

    def tidy(record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        # discord.py reports each dropped connection with a traceback, where a line will do.
        if record.name.startswith("discord.") and isinstance(error, failures.ERRORS):
            cause = failures.explain(error, settings.proxy)
            record.msg, record.args, record.exc_info = f"{record.getMessage()} {cause}", (), None
        if auth:  # The repr of an aiohttp error holds the request's headers.
            record.msg, record.args = record.getMessage().replace(auth.encode(), "(hidden)"), ()
        return True

    handler = logging.StreamHandler()
    handler.addFilter(tidy)
    # Libraries never log below INFO: aiosqlite would print live seeds, and discord.py names.
    discord.utils.setup_logging(handler=handler, level=max(settings.log_level, logging.INFO))
    if not sys.stderr.isatty():  # In a container, discord.py colours even a pipe.
        handler.setFormatter(_PLAIN)
    logging.getLogger(PACKAGE).setLevel(settings.log_level)
