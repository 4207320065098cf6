"""The bot, with the care that a real connection to Discord needs."""

import asyncio
import logging

import discord

from ..core import registration
from ..core.bot import PigPoker
from ..core.errors import DatabaseUnavailableError, SetupError
from . import failures, portal, proxy
from .settings import Settings

log = logging.getLogger(__name__)

_GATEWAY_SECONDS = 20
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 2, 30


class HostedBot(PigPoker):
    """Refuses a start that cannot work, and outlasts Discord's passing errors."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings.database_path, **proxy.client_options(settings.proxy))
        self.settings = settings
        self.http.max_ratelimit_timeout = portal.LONGEST_RATE_LIMIT
        self._shards_up: set[int] = set()
        self._welcomed = asyncio.Event()
        self.add_listener(self._shard_up, "on_shard_connect")
        self.add_listener(self._shard_up, "on_shard_resumed")
        self.add_listener(self._shard_down, "on_shard_disconnect")

    def is_connected(self) -> bool:
        """Whether every shard has a session."""
        return len(self._shards_up) == self.shard_count

    async def before_database_opens(self) -> None:
        """Make sure of the app and of the development server."""
        assert self.application is not None, "known from login on"
        if trouble := portal.endpoint_trouble(self.application):
            raise SetupError(trouble)
        await self._spare_the_token()
        self.http.max_ratelimit_timeout = None
        if dev_guild_id := self.settings.dev_guild_id:
            try:
                await self.tree.fetch_commands(guild=discord.Object(dev_guild_id))
            except (discord.Forbidden, discord.NotFound):
                raise registration.not_in_server(dev_guild_id) from None
            except failures.ERRORS as error:
                log.debug("Registration will tell whether DEV_GUILD_ID is right: %r", error)

    async def keep_registering(self) -> None:
        """Register the commands, however many tries it takes."""
        pause, last_cause = _FIRST_PAUSE_SECONDS, None
        while True:
            try:
                return await self.register_commands(self.settings.dev_guild_id)
            except DatabaseUnavailableError:
                if not self._welcomed.is_set():
                    raise
                await asyncio.sleep(pause)
            except failures.ERRORS as error:
                cause = failures.explain(error, self.settings.proxy)
                if cause != last_cause:
                    log.warning("The commands are not registered yet; trying again. %s", cause)
                last_cause = cause
                await asyncio.sleep(max(pause, failures.retry_after(error)))
            pause = min(2 * pause, _LONGEST_PAUSE_SECONDS)

    async def launch_shards(self) -> None:
        """Connect. discord.py would give up at one failure to ask where the gateway is."""
        await failures.retried(super().launch_shards, self.settings.proxy)

    async def expect_welcome(self) -> None:
        """Raise `SetupError` unless a session soon opens. discord.py would try for ever."""
        try:
            await asyncio.wait_for(self._welcomed.wait(), _GATEWAY_SECONDS)
        except TimeoutError:
            raise SetupError(
                "Could not reach Discord's gateway, though the token was accepted. See any reason "
                "above and https://discordstatus.com. A firewall or proxy must allow websockets "
                "to *.discord.gg on port 443."
            ) from None

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Count the cost of each new session: discord.py would open one every 5 seconds."""
        await super().before_identify_hook(shard_id, initial=initial)
        if shard_id in self.shards:
            await self._spare_the_token()

    async def _spare_the_token(self) -> None:
        if trouble := await portal.session_trouble(self):
            raise SetupError(trouble)

    async def _shard_up(self, shard_id: int) -> None:
        self._shards_up.add(shard_id)
        self._welcomed.set()

    async def _shard_down(self, shard_id: int) -> None:
        self._shards_up.discard(shard_id)
