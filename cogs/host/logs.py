"""Setting up the log, so that it holds no secret and no traceback for a mere lost connection."""

import logging

from ..core.bot import PACKAGE
from . import failures, portal
from .settings import Settings


def set_up(settings: Settings) -> None:
    """Send the log to standard error."""
    auth = portal.proxy_options(settings.proxy).get("proxy_auth")

    def tidy(record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        # discord.py reports each dropped connection with a traceback, where a line will do.
        is_expected = record.name == "discord.shard" or isinstance(error, failures.EXPECTED)
        if error and is_expected and record.name.startswith("discord."):
            cause = failures.explain(error, settings.proxy)
            record.msg, record.args, record.exc_info = f"{record.getMessage()} {cause}", (), None
        if auth:  # The repr of an aiohttp error holds the request's headers.
            record.msg, record.args = record.getMessage().replace(auth.encode(), "(hidden)"), ()
        return True

    handler = logging.StreamHandler()
    handler.addFilter(tidy)
    logging.basicConfig(
        handlers=[handler],
        # Libraries never log below INFO: aiosqlite would print live seeds, and discord.py names.
        level=max(settings.log_level, logging.INFO),
        format="[%(asctime)s] [%(levelname)-8s] %(name)s: %(message)s",
        datefmt="%Y-%m-%d %H:%M:%S",
    )
    logging.getLogger(PACKAGE).setLevel(settings.log_level)
    # Below this, it only announces each login and the lack of voice support.
    logging.getLogger("discord.client").setLevel(logging.ERROR)
