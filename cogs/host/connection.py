"""One bot's connection to Discord, from login until something ends it."""

import asyncio
import logging
import time

from ..core.bot import PigPoker
from ..core.errors import DatabaseUnavailableError, SetupError
from . import failures, portal
from .settings import Settings

log = logging.getLogger(__name__)

FIRST_SESSION_SECONDS = 20
# How long discord.py may try to reconnect. It starts shards one at a time, 5 seconds apart.
DOWN_SECONDS, DOWN_SECONDS_PER_SHARD = 50, 10
WATCH_SECONDS = 2
_MOST_DROPS_IN_A_ROW = 10
REGISTRATION_SECONDS = 5
FIRST_REGISTRATION_PAUSE, _LONGEST_REGISTRATION_PAUSE = 2, 30


class Connection:
    """Runs one `PigPoker`, and watches its shards. Sets ``has_connected`` at the first session."""

    def __init__(self, settings: Settings, has_connected: asyncio.Event) -> None:
        self._settings = settings
        self._has_connected = has_connected
        self._bot = PigPoker(settings.database_path, **portal.proxy_options(settings.proxy))
        self._shards_up: set[int] = set()
        self._down_since = time.monotonic()
        # By shard: how many more times it may drop before it next has a session.
        self._drops_left: dict[int, int] = {}
        self._bot.add_listener(self._on_shard_up, "on_shard_connect")
        self._bot.add_listener(self._on_shard_up, "on_shard_resumed")
        self._bot.add_listener(self._on_shard_down, "on_shard_disconnect")

    def is_up(self) -> bool:
        """Whether every shard has a session."""
        return len(self._shards_up) == self._bot.shard_count and not self._bot.is_closed()

    async def run(self) -> None:
        """Log in and play until cancelled, or raise what ended it. The bot is closed either way."""
        tasks: list[asyncio.Task[None]] = []
        try:
            await self._bot.login(self._settings.token)  # This opens the database.
            tasks.append(asyncio.create_task(self._register_commands()))
            # /help needs the commands' ids, but a Discord that is slow to take them stops no game.
            for task in (await asyncio.wait(tasks, timeout=REGISTRATION_SECONDS))[0]:
                task.result()
            tasks += [asyncio.create_task(self._connect()), asyncio.create_task(self._watch())]
            for task in (await asyncio.wait(tasks, return_when=asyncio.FIRST_EXCEPTION))[0]:
                task.result()
        finally:
            await self._close(tasks)

    async def _close(self, tasks: list[asyncio.Task[None]]) -> None:
        for task in tasks:
            task.cancel()
        try:
            await self._bot.close()
        except Exception:  # Raised from here, it would hide a cancellation and so ignore SIGTERM.
            log.exception("The bot did not close cleanly")
        for task in tasks:  # While it reconnects, discord.py ignores a cancellation until closed.
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _connect(self) -> None:
        await self._bot.connect()
        raise SetupError("Discord closed the connection.")

    async def _register_commands(self) -> None:
        """Register the commands, however many tries it takes."""
        pause, last_cause = FIRST_REGISTRATION_PAUSE, None
        while True:
            try:
                return await self._bot.register_commands(self._settings.dev_guild_id)
            except failures.ERRORS as error:
                is_ours = isinstance(error, SetupError | DatabaseUnavailableError)
                if is_ours and not self._has_connected.is_set():
                    raise
                cause = failures.explain(error, self._settings.proxy)
                if cause != last_cause:
                    log.warning("The commands are not registered yet; trying again. %s", cause)
                last_cause = cause
                await asyncio.sleep(max(pause, failures.retry_after(error)))
            pause = min(2 * pause, _LONGEST_REGISTRATION_PAUSE)

    async def _watch(self) -> None:
        """Raise `SetupError` when discord.py should stop trying to connect."""
        self._down_since = time.monotonic()
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            if trouble := self._gateway_trouble():
                raise SetupError(trouble)
            # Resuming a session is quick and free. If that fails, discord.py waits 5 seconds and
            # starts a new one, which counts against the day's limit.
            if self._seconds_down() > WATCH_SECONDS:
                try:
                    trouble = await portal.check_session_limit(self._bot)
                except failures.ERRORS:
                    continue  # discord.py logs its own failures to connect.
                if trouble and not self.is_up():
                    raise SetupError(trouble)

    def _gateway_trouble(self) -> str | None:
        if not self._has_connected.is_set():
            if self._seconds_down() <= FIRST_SESSION_SECONDS:
                return None
            return (
                "Could not reach Discord's gateway, though the token was accepted. See any reason "
                "above and https://discordstatus.com. A firewall or proxy must allow websockets "
                "to *.discord.gg on port 443."
            )
        # Left alone, discord.py would reopen a socket that closes at once with no pause, and ask
        # every 5 seconds for a session that is refused. So a new bot gets only one try.
        if any(left < 0 for left in self._drops_left.values()):
            return "The gateway keeps dropping the connection."
        patience = DOWN_SECONDS + DOWN_SECONDS_PER_SHARD * (self._bot.shard_count or 1)
        if self._seconds_down() > patience:
            return f"The gateway has been out of reach for {patience} seconds."
        return None

    def _seconds_down(self) -> float:
        return 0 if self.is_up() else time.monotonic() - self._down_since

    async def _on_shard_up(self, shard_id: int) -> None:
        self._shards_up.add(shard_id)
        self._drops_left[shard_id] = _MOST_DROPS_IN_A_ROW
        self._has_connected.set()

    async def _on_shard_down(self, shard_id: int) -> None:
        if self.is_up():
            self._down_since = time.monotonic()
        self._shards_up.discard(shard_id)
        # Once one shard has a session, the gateway works, and the others get as many tries.
        untried = _MOST_DROPS_IN_A_ROW if self._shards_up else 0
        self._drops_left[shard_id] = self._drops_left.get(shard_id, untried) - 1
