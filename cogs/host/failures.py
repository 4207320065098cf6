"""What can go wrong on the way to Discord: a table of causes and cures, in words for the host."""

import math
import os
import sys

import aiohttp
import discord

from ..core.errors import DatabaseUnavailableError, SetupError
from ..core.network import DELIVERY_ERRORS
from .settings import HOW_TO_GET_A_TOKEN, Proxy

_GATEWAY_ERRORS = (discord.ClientException, discord.GatewayNotFound)
EXPECTED = (*DELIVERY_ERRORS, *_GATEWAY_ERRORS, DatabaseUnavailableError, SetupError)
"""The failures that `explain` puts into words, in place of a traceback."""
NOT_DISCORD = (
    "A web page came in place of Discord's answer. A firewall, a proxy or Cloudflare is blocking "
    "this machine; try another network, or another HTTPS_PROXY."
)

_UPGRADE = "Upgrade the bot and discord.py, and report this message if it comes again."
_FINAL_CLOSE_CODES = {
    4004: "Discord rejected the token in DISCORD_TOKEN. It may have been reset, cut short, or be "
    f"the client secret instead. {HOW_TO_GET_A_TOKEN}",
    4010: "Discord refused a shard of this bot (close code 4010). Start the bot again.",
    4011: "Discord wants more shards (close code 4011). Start the bot again, and it will use them.",
    4012: f"Discord no longer takes this version of its API (close code 4012). {_UPGRADE}",
    4013: f"Discord does not know the intents that the bot asks for (close code 4013). {_UPGRADE}",
    4014: f"Discord does not allow the intents that the bot asks for (close code 4014). {_UPGRADE}",
}


def explain(error: BaseException, proxy: Proxy | None) -> str:  # noqa: C901 (a row for each cause)
    """Return the cause of ``error`` in its first sentence, and then any cure."""
    match error := _unwrapped(error):
        case SetupError():
            return str(error)
        case DatabaseUnavailableError():
            return (
                f"Cannot write the database ({error}). Close any program that has it open, and "
                "check its permissions and the free space."
            )
        case discord.LoginFailure() | discord.HTTPException(status=401):
            return _FINAL_CLOSE_CODES[4004]
        case discord.PrivilegedIntentsRequired():
            return _FINAL_CLOSE_CODES[4014]
        case discord.ConnectionClosed(code=code):
            return _FINAL_CLOSE_CODES.get(code, f"Discord closed the gateway with code {code}.")
        case discord.RateLimited() | discord.HTTPException(status=429) if _is_from_discord(error):
            return f"Discord is rate limiting this bot. Wait {duration(retry_after(error))}."
        case discord.HTTPException(status=429) | aiohttp.WSServerHandshakeError(status=429):
            wait = duration(retry_after(error)) if retry_after(error) else "an unknown time"
            return (
                f"Cloudflare, which guards Discord, has blocked this machine's IP address for "
                f"{wait}. Do not keep restarting: that can prolong the block. On shared hosting "
                "another customer may have caused it; ask for another address, or set HTTPS_PROXY."
            )
        case discord.HTTPException(status=407) | aiohttp.ClientHttpProxyError(status=407):
            return (
                "The proxy did not accept the name and password (HTTP 407). Write HTTPS_PROXY as "
                "http://user:password@host:port."
            )
        case discord.HTTPException(status=status) if status >= 500:
            who = "Discord, or the proxy in HTTPS_PROXY," if proxy else "Discord"
            return (
                f"{who} is failing (HTTP {status}). See https://discordstatus.com, and try later."
            )
        case discord.HTTPException(code=code) if code == 50240 or "Entry Point" in error.text:
            return (
                "Discord refused the commands because the app has an Entry Point command. In the "
                "developer portal, turn Activities off under Activities, then Settings."
            )
        case discord.HTTPException(status=status, code=code) if _is_from_discord(error):
            return f"Discord refused a request (HTTP {status}, code {code}): {error.text[:500]}"
        case discord.HTTPException(status=status):
            return f"{NOT_DISCORD} (HTTP {status})"
        case aiohttp.ClientHttpProxyError(status=status):
            return (
                f"The proxy in HTTPS_PROXY did not connect to Discord (HTTP {status}). It must "
                "allow discord.com and *.discord.gg on port 443."
            )
        case aiohttp.WSServerHandshakeError(status=status):
            return (
                f"The websocket to Discord's gateway was refused (HTTP {status}). Check "
                "https://discordstatus.com, and that any proxy or firewall allows websockets."
            )
        case aiohttp.ClientConnectorCertificateError(host=host):
            reason = getattr(error.certificate_error, "verify_message", "it is not trusted")
            return (
                f"The TLS certificate of {host} could not be verified ({reason}). Check this "
                f"machine's date, and install its root certificates: on Windows, open https://{host}"
                " once in Edge, which fetches them; on macOS, run Python's Install "
                "Certificates.command; on Linux, install ca-certificates. If the network inspects "
                "TLS, set SSL_CERT_FILE to its own."
            )
        case aiohttp.ClientSSLError(host=host):
            return (
                f"The TLS handshake with {host} failed. Something on the way is interfering, or "
                "HTTPS_PROXY starts with https:// where it should have http://."
            )
        case aiohttp.ClientConnectorDNSError(host=host):
            cure = "the proxy's name in HTTPS_PROXY" if proxy else "the network connection"
            return f"DNS could not find {host}. Check {cure} and this machine's DNS settings."
        case OSError() | aiohttp.ClientError() if proxy:
            return (
                f"Could not reach Discord through the proxy {proxy.url} ({_reason(error)}). Check "
                "that the proxy is running and that HTTPS_PROXY is right, or empty it."
            )
        case OSError() | aiohttp.ClientError():
            return (
                f"Could not reach Discord ({_reason(error)}). Check the network connection and "
                "https://discordstatus.com. If the only way out is a proxy, set HTTPS_PROXY."
            )
    return f"The connection failed with {error!r}."


def is_final(error: BaseException) -> bool:
    """Whether Discord has turned the bot away, so that connecting again cannot help."""
    if isinstance(error, discord.ConnectionClosed):
        return error.code in _FINAL_CLOSE_CODES
    return isinstance(error, discord.LoginFailure | discord.PrivilegedIntentsRequired)


def is_transient(error: BaseException) -> bool:
    """Whether ``error`` may be gone in a few seconds, with nothing for the host to do."""
    if isinstance(error := _unwrapped(error), discord.HTTPException | aiohttp.ClientResponseError):
        return error.status >= 500
    return isinstance(error, OSError | aiohttp.ClientError) and not isinstance(
        error, aiohttp.ClientSSLError
    )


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


def _unwrapped(error: BaseException) -> BaseException:
    return (error.__cause__ or error) if isinstance(error, discord.GatewayNotFound) else error


def _is_from_discord(error: discord.HTTPException | discord.RateLimited) -> bool:
    """Whether Discord itself answered: with JSON, and with a Via header if it is a rate limit."""
    if isinstance(error, discord.RateLimited):
        return True
    headers = error.response.headers
    return "json" in headers.get("Content-Type", "") and (error.status != 429 or "Via" in headers)


def _reason(error: BaseException) -> object:
    if isinstance(error, OSError) and error.errno:
        # `os.strerror` misnames Windows' socket errors. Elsewhere asyncio's own words say nothing.
        return error.strerror if sys.platform == "win32" else os.strerror(error.errno)
    return "no answer in time" if isinstance(error, TimeoutError) else "the connection broke"
