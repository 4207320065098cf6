"""The way to Discord through the host's proxy."""

from typing import Any

import aiohttp

from .settings import Proxy


def client_options(proxy: Proxy | None) -> dict[str, Any]:
    """Return the arguments for a `discord.Client`."""
    return {
        "proxy": proxy and proxy.url,
        # Kept out of the URL, which aiohttp's errors quote.
        "proxy_auth": proxy_auth(proxy),
    }


def proxy_auth(proxy: Proxy | None) -> aiohttp.BasicAuth | None:
    """Return the name and password for ``proxy``, if it needs any."""
    if proxy is None or not (proxy.user or proxy.password):
        return None
    return aiohttp.BasicAuth(proxy.user, proxy.password, "utf-8")
