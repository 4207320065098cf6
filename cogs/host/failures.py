"""What went wrong on the way to Discord, in words for the host, and whether to try again."""

import asyncio
import logging
import math
import os
import time
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import TypeVar

import aiohttp
import discord

from ..core.errors import DatabaseUnavailableError, SetupError
from .settings import HOW_TO_GET_A_TOKEN, Proxy

T = TypeVar("T")

log = logging.getLogger(__name__)

ERRORS = (
    OSError,
    aiohttp.ClientError,
    discord.ConnectionClosed,
    discord.GatewayNotFound,
    discord.HTTPException,
    discord.LoginFailure,
    discord.PrivilegedIntentsRequired,
    discord.RateLimited,
    DatabaseUnavailableError,
    SetupError,
)
"""The failures that are expected, and that `explain` puts into words in place of a traceback."""
NOT_DISCORD = (
    "A web page came in place of Discord's answer. A firewall, a proxy or Cloudflare is blocking "
    "this machine; try another network, or another HTTPS_PROXY."
)

RETRY_PAUSES = (1, 2, 4)
_PATIENCE_SECONDS = 15
_ENTRY_POINT_MISSING = 50240

_BAD_TOKEN = (
    "Discord rejected the token in DISCORD_TOKEN. It may have been reset, cut short, or be the "
    f"client secret instead. {HOW_TO_GET_A_TOKEN}"
)
_UPGRADE = "Upgrade the bot and discord.py, and report this message if it comes again."
_FINAL_CLOSE_CODES = {
    4004: _BAD_TOKEN,
    4010: "Discord refused a shard of this bot (close code 4010). Start the bot again.",
    4011: "Discord wants more shards (close code 4011). Start the bot again, and it will use them.",
    4012: f"Discord no longer takes this version of its API (close code 4012). {_UPGRADE}",
    4013: f"Discord does not know the intents that the bot asks for (close code 4013). {_UPGRADE}",
    4014: f"Discord does not allow the intents that the bot asks for (close code 4014). {_UPGRADE}",
}


async def retried(attempt: Callable[[], Awaitable[T]], proxy: Proxy | None) -> T:
    """Return the result of ``attempt()``, trying for a few seconds if the failure may pass.

    This is for a start or a check, where the host is waiting to hear what is wrong.
    """
    give_up_at = time.monotonic() + _PATIENCE_SECONDS
    for pause in RETRY_PAUSES:
        try:
            return await attempt()
        except ERRORS as error:
            if not _may_pass(error) or time.monotonic() > give_up_at:
                raise
            log.warning("Trying again in %d s. %s", pause, explain(error, proxy).partition(". ")[0])
        await asyncio.sleep(pause)
    return await attempt()


def explain(error: BaseException, proxy: Proxy | None) -> str:
    """Return the cause of ``error`` in its first sentence, and then any cure."""
    if not isinstance(error, ERRORS):
        return f"The connection failed with {error!r}."
    match error:
        case SetupError():
            return str(error)
        case DatabaseUnavailableError():
            return (
                f"Cannot write the database ({error}). Close any program that has it open, and "
                "check its permissions and the free space."
            )
        case discord.GatewayNotFound() if error.__cause__:
            return explain(error.__cause__, proxy)
        case discord.LoginFailure():
            return _BAD_TOKEN
        case discord.PrivilegedIntentsRequired():
            return _FINAL_CLOSE_CODES[4014]
        case discord.ConnectionClosed(code=code):
            return _FINAL_CLOSE_CODES.get(code, f"Discord closed the gateway with code {code}.")
        case discord.RateLimited(retry_after=seconds):
            return _rate_limit(seconds)
        case discord.HTTPException():
            return _refusal(error, proxy)
        case _:
            return _no_connection(error, proxy)


def is_final(error: BaseException) -> bool:
    """Whether Discord has turned the bot away, so that connecting again cannot help."""
    if isinstance(error, discord.ConnectionClosed):
        return error.code in _FINAL_CLOSE_CODES
    return isinstance(error, discord.LoginFailure | discord.PrivilegedIntentsRequired)


def retry_after(error: BaseException) -> float:
    """Return how many seconds ``error`` says to stay away, or 0."""
    if isinstance(error, discord.RateLimited):
        return error.retry_after
    response = error.response if isinstance(error, discord.HTTPException) else error
    seconds = (getattr(response, "headers", None) or {}).get("Retry-After", "")
    return int(seconds) if seconds.isdecimal() else 0


def duration(seconds: float) -> str:
    """Return a wait in words, rounded up."""
    minutes = max(math.ceil(seconds / 60), 1)
    if minutes > 120:
        return f"{math.ceil(minutes / 60)} hours"
    return "1 minute" if minutes == 1 else f"{minutes} minutes"


def _may_pass(error: BaseException) -> bool:
    match error:
        case discord.GatewayNotFound() if error.__cause__:
            return _may_pass(error.__cause__)
        case discord.HTTPException(status=status) | aiohttp.ClientResponseError(status=status):
            return status >= HTTPStatus.INTERNAL_SERVER_ERROR
        case aiohttp.ClientSSLError():
            return False
        case _:
            return isinstance(error, OSError | aiohttp.ClientError)


def _refusal(error: discord.HTTPException, proxy: Proxy | None) -> str:
    """Explain an HTTP error, which may come from Discord, from Cloudflare or from the proxy."""
    status = error.status
    if status == HTTPStatus.UNAUTHORIZED:
        return _BAD_TOKEN
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        return _proxy_refusal(status)
    if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        who = "Discord, or the proxy in HTTPS_PROXY," if proxy else "Discord"
        return f"{who} is failing (HTTP {status}). See https://discordstatus.com, and try later."
    if error.code == _ENTRY_POINT_MISSING or "entry point" in error.text.lower():
        return (
            "Discord refused the commands because the app has an Entry Point command. In the "
            "developer portal, turn Activities off under Activities, then Settings."
        )
    from_discord = error.response.headers.get("Content-Type", "").startswith("application/json")
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        if from_discord and "Via" in error.response.headers:
            return _rate_limit(retry_after(error))
        return _cloudflare_block(retry_after(error))
    if from_discord:
        return f"Discord refused a request (HTTP {status}, code {error.code}): {error.text[:500]}"
    return f"{NOT_DISCORD} (HTTP {status})"


def _rate_limit(seconds: float) -> str:
    return f"Discord is rate limiting this bot. Wait {duration(seconds)}."


def _cloudflare_block(seconds: float) -> str:
    wait = duration(seconds) if seconds else "an unknown time"
    return (
        f"Cloudflare, which guards Discord, has blocked this machine's IP address for {wait}. "
        "Do not keep restarting: that can prolong the block. On shared hosting another customer "
        "may have caused it; ask for another address, or set HTTPS_PROXY."
    )


def _proxy_refusal(status: int) -> str:
    if status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
        return (
            "The proxy did not accept the name and password (HTTP 407). Write HTTPS_PROXY as "
            "http://user:password@host:port."
        )
    return (
        f"The proxy in HTTPS_PROXY did not connect to Discord (HTTP {status}). It must allow "
        "discord.com and *.discord.gg on port 443."
    )


def _no_connection(error: BaseException, proxy: Proxy | None) -> str:
    """Explain a failure to get as far as Discord: at the proxy, in DNS, in TLS or on the wire."""
    match error:
        case aiohttp.ClientHttpProxyError(status=status):
            return _proxy_refusal(status)
        case aiohttp.WSServerHandshakeError(status=HTTPStatus.TOO_MANY_REQUESTS):
            return _cloudflare_block(retry_after(error))
        case aiohttp.WSServerHandshakeError(status=status):
            return (
                f"The websocket to Discord's gateway was refused (HTTP {status}). Check "
                "https://discordstatus.com, and that any proxy or firewall allows websockets."
            )
        case aiohttp.ClientConnectorCertificateError():
            reason = getattr(error.certificate_error, "verify_message", "it is not trusted")
            return (
                f"The TLS certificate of {error.host} could not be verified ({reason}). Check this "
                "machine's date, and install its root certificates: on Windows, open "
                f"https://{error.host} once in Edge, which fetches them; on macOS, run Python's "
                "Install Certificates.command; on Linux, install ca-certificates. If the network "
                "inspects TLS, set SSL_CERT_FILE to its own."
            )
        case aiohttp.ClientSSLError():
            return (
                f"The TLS handshake with {error.host} failed. Something on the way is interfering, "
                "or HTTPS_PROXY starts with https:// where it should have http://."
            )
        case aiohttp.ClientConnectorDNSError():
            cure = "the proxy's name in HTTPS_PROXY" if proxy else "the network connection"
            return f"DNS could not find {error.host}. Check {cure} and this machine's DNS settings."
    if isinstance(error, OSError) and error.errno:
        reason = os.strerror(error.errno)
    else:
        reason = "no answer in time" if isinstance(error, TimeoutError) else "the connection broke"
    if proxy:
        return (
            f"Could not reach Discord through the proxy {proxy.url} ({reason}). Check that the "
            "proxy is running and that HTTPS_PROXY is right, or empty it."
        )
    return (
        f"Could not reach Discord ({reason}). Check the network connection and "
        "https://discordstatus.com. If the only way out is a proxy, set HTTPS_PROXY."
    )
