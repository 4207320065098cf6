"""Deciding when discord.py should stop trying to connect, so that a new bot can take over."""

import asyncio
import contextlib
import time

from ..core.bot import PigPoker
from ..core.errors import SetupError
from . import failures, portal

WATCH_SECONDS = 2
FIRST_SESSION_SECONDS = 20
DOWN_SECONDS, DOWN_SECONDS_PER_SHARD = 50, 10  # discord.py starts shards 5 seconds apart.
_DROPS_PER_SHARD = 10


async def watch(bot: PigPoker, has_connected: asyncio.Event) -> None:
    """Raise `SetupError` once ``bot`` is a lost cause. Sets ``has_connected`` at any session."""
    # Left alone, discord.py would reopen a socket that closes at once with no pause, and ask every
    # 5 seconds for a session that is refused. So a bot that has had no session gets only one try.
    drops_left, connected_at = 0, time.monotonic()

    @bot.listen("on_shard_connect")
    @bot.listen("on_shard_resumed")
    async def on_session(_shard_id: int) -> None:
        nonlocal drops_left
        drops_left = _DROPS_PER_SHARD * bot.shard_count
        has_connected.set()

    @bot.listen()
    async def on_shard_disconnect(_shard_id: int) -> None:
        nonlocal drops_left
        drops_left -= 1

    while True:
        await asyncio.sleep(WATCH_SECONDS)
        if bot.outages.is_connected():
            connected_at = time.monotonic()
            continue
        seconds_down = time.monotonic() - connected_at
        patience = DOWN_SECONDS + DOWN_SECONDS_PER_SHARD * (bot.shard_count or 1)
        if seconds_down > (patience if has_connected.is_set() else FIRST_SESSION_SECONDS):
            raise SetupError(
                f"Could not reach Discord's gateway for {seconds_down:.0f} seconds, though the "
                "token was accepted. See any reason above and https://discordstatus.com. A "
                "firewall or proxy must allow websockets to *.discord.gg on port 443."
            )
        if drops_left < 0 and has_connected.is_set():
            raise SetupError("The gateway keeps dropping the connection.")
        # Resuming a session is quick and free. If the bot is still down at the second look,
        # discord.py is about to start a new one, which counts against the day's limit.
        if seconds_down > 1.5 * WATCH_SECONDS:
            trouble = None
            with contextlib.suppress(*failures.EXPECTED):  # discord.py logs its own failures.
                trouble = await portal.check_session_limit(bot)
            if trouble and not bot.outages.is_connected():
                raise SetupError(trouble)
