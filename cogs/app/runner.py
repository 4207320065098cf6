"""The life of the process: logging, signals, and failures at start-up."""

import asyncio
import contextlib
import gc
import logging
import signal
from collections.abc import Awaitable, Iterator

import aiohttp
import discord

from ..errors import DatabaseUnavailableError, SetupError
from ..store import files
from .client import PACKAGE, PigPoker
from .settings import HOW_TO_GET_A_TOKEN, Settings

log = logging.getLogger(__name__)

_PATIENCE_SECONDS = 20
_AUTHENTICATION_FAILED = 4004
_NETWORK_ERRORS = (OSError, aiohttp.ClientError, discord.GatewayNotFound, discord.ConnectionClosed)


def run(settings: Settings) -> None:
    """Run the bot until SIGTERM or Ctrl-C. Raises `SetupError` if it cannot."""
    _set_up_logging(settings.log_level)
    with files.claimed(settings.database_path), contextlib.suppress(asyncio.CancelledError):
        asyncio.run(_serve(settings))
    log.info("Stopped.")


async def _serve(settings: Settings) -> None:
    # Windows has no such handlers; there, `asyncio.run` itself turns Ctrl-C into a cancellation.
    with contextlib.suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, _stop, asyncio.current_task())
    await files.check(settings.database_path)
    async with PigPoker(settings) as bot:
        try:
            with _explained():
                await _expecting(bot, "on_login", bot.login(settings.token))
                gc.freeze()  # What start-up made is here to stay, so no collection need walk it.
                await _expecting(bot, "on_connect", bot.connect())
        finally:
            await bot.close()


def _stop(task: asyncio.Task[None] | None) -> None:
    if task and not task.cancelling():  # A second signal must not cut the closing short.
        task.cancel()


async def _expecting(bot: PigPoker, event: str, work: Awaitable[None]) -> None:
    """Await ``work``, but give up unless ``event`` comes soon.

    discord.py retries for ever, which is right only once Discord has answered.
    """
    async with asyncio.timeout(_PATIENCE_SECONDS) as timeout:

        async def answered() -> None:
            bot.remove_listener(answered, event)
            with contextlib.suppress(RuntimeError):  # It has just run out.
                timeout.reschedule(None)

        bot.add_listener(answered, event)
        await work


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    rejected = SetupError(
        "Discord rejected the token in DISCORD_TOKEN. It may have been reset, cut short, or be "
        f"the client secret instead. {HOW_TO_GET_A_TOKEN}"
    )
    try:
        yield
    except discord.LoginFailure:
        raise rejected from None
    except DatabaseUnavailableError as error:
        raise SetupError(
            f"Cannot write the database ({error}). Close any program that has it open, and check "
            "its permissions and the free space."
        ) from None
    except (*_NETWORK_ERRORS, discord.HTTPException) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code == _AUTHENTICATION_FAILED:
            raise rejected from None
        reason = str(error).partition("\n")[0][:200] or "no answer"
        raise SetupError(
            f"Could not reach Discord ({reason}). Check the network connection and "
            "https://discordstatus.com, then try again."
        ) from None


def _set_up_logging(level: int) -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_without_network_tracebacks)
    # Libraries never log below INFO: aiosqlite would print live seeds, and discord.py names.
    discord.utils.setup_logging(handler=handler, level=max(level, logging.INFO))
    logging.getLogger(PACKAGE).setLevel(level)


def _without_network_tracebacks(record: logging.LogRecord) -> bool:
    """Cut discord.py's report of each dropped connection down to one line."""
    error = record.exc_info[1] if record.exc_info else None
    if record.name.startswith("discord.") and isinstance(error, _NETWORK_ERRORS):
        record.msg, record.args, record.exc_info = f"{record.getMessage()} ({error!r})", (), None
    return True
