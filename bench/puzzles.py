"""What making a day's puzzles costs those who are playing meanwhile."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Sequence

from .crowd import Crowd
from .figure import Figure
from .loopback import Loopback
from .payloads import FIRST_USER_ID, Place
from .process import fresh

_SERVERS = 100
_PAUSE_SECONDS = 0.05  # So that a move meets one search, and not the sum of several.
_ASKER = FIRST_USER_ID + 1


async def _longest_move(crowd: Crowd, meanwhile: Awaitable[object]) -> float:
    """Have a crowd play without a pause until ``meanwhile`` is done. Returns milliseconds."""
    crowd.waits.clear()
    task = asyncio.ensure_future(meanwhile)
    await crowd.play(until=task.done)
    await task
    return 1e3 * max(crowd.waits)


async def puzzles(discord: Loopback) -> AsyncIterator[Figure]:
    """One solo player's moves, while other servers ask for their day's first puzzle."""

    async def ask_in_turn(places: Sequence[Place]) -> None:
        for place in places:
            await discord.command(_ASKER, "daily", place)
            await asyncio.sleep(_PAUSE_SECONDS)

    places = discord.add_servers(2 * _SERVERS)
    async with fresh(discord) as bot:
        await bot.until_idle()
        crowd = Crowd(discord, 1)
        await crowd.sit_down()

        longest = await _longest_move(crowd, ask_in_turn(places[:_SERVERS]))
        yield Figure(
            f"longest move, as {_SERVERS} sets are made in turn", longest, "ms", at_most=50
        )
        # This makes no set, so it shows how much of the figure above is the machine's own noise.
        longest = await _longest_move(crowd, ask_in_turn(places[:_SERVERS]))
        yield Figure("longest move, as they are asked for again", longest, "ms")

        began = time.perf_counter()
        asking = (discord.command(_ASKER, "daily", place) for place in places[_SERVERS:])
        longest = await _longest_move(crowd, asyncio.gather(*asking))
        seconds = time.perf_counter() - began
        yield Figure(f"longest move, as {_SERVERS} are asked for at once", longest, "ms")
        yield Figure("all of those answered within", seconds, "s", at_most=3)
