"""How fast moves are: against the floor, in a burst, and over a long run."""

import statistics
import time
from collections.abc import AsyncIterator
from typing import NamedTuple

from .crowd import Crowd
from .figure import Figure
from .loopback import Loopback
from .process import FLOOR, fresh

PLAYERS = 100

_ROUNDS = 11  # Many short rounds, since a shared machine changes speed from second to second.
_WARM_UP_SECONDS = 0.5
_ROUND_SECONDS = 2
_LEAST_SHARE = 0.46  # A tenth under what is usual, so that a miss is not noise.
_MOST_MEGABYTES = 110  # For the Dockerfile's Python, which holds more than 3.11 does.


class Pace(NamedTuple):
    """What a crowd got out of a bot."""

    presses_a_second: float
    p99_milliseconds: float


async def pace(discord: Loopback, goal: int) -> Pace:
    """Let a crowd play a running bot for a few seconds."""
    crowd = Crowd(discord, PLAYERS, goal)
    await crowd.sit_down()
    began = time.perf_counter()
    await crowd.play(until=lambda: time.perf_counter() > began + _WARM_UP_SECONDS)
    crowd.waits.clear()
    began = time.perf_counter()
    await crowd.play(until=lambda: time.perf_counter() > began + _ROUND_SECONDS)
    return Pace(
        len(crowd.waits) / (time.perf_counter() - began),
        1e3 * statistics.quantiles(crowd.waits, n=100)[-1],
    )


async def compare(*discords: Loopback, goal: int = 20) -> list[Pace]:
    """Return the median pace of the bot on each. They take turns, to share any noise."""
    rounds = [[await pace(discord, goal) for discord in discords] for _ in range(_ROUNDS)]
    return [
        Pace(*map(statistics.median, zip(*paces, strict=True)))
        for paces in zip(*rounds, strict=True)
    ]


async def throughput(discord: Loopback) -> AsyncIterator[Figure]:
    """100 players, against the floor."""
    for goal in (20, 100):  # Short games stress starts and endings, and long ones the replay.
        other = Loopback()
        async with other.serving(), fresh(other, FLOOR), fresh(discord):
            floor, bot = await compare(other, discord, goal=goal)
        yield Figure(f"goal {goal}: the floor", floor.presses_a_second, "presses/s")
        yield Figure(f"goal {goal}: the bot", bot.presses_a_second, "presses/s")
        yield Figure(f"goal {goal}: 99% answered within", bot.p99_milliseconds, "ms")
        share = bot.presses_a_second / floor.presses_a_second
        yield Figure(f"goal {goal}: share of the floor", share, at_least=_LEAST_SHARE)


async def burst(discord: Loopback) -> AsyncIterator[Figure]:
    """1,000 presses at once."""
    async with fresh(discord) as bot:
        crowd = Crowd(discord, 1000)
        await crowd.sit_down()
        began = time.perf_counter()
        await crowd.press_once()
        yield Figure("all answered within", time.perf_counter() - began, "s", at_most=3)
        yield Figure("peak memory", bot.megabytes(peak=True), "MB")

        for player, board in crowd.boards.items():
            await discord.send(discord.press_event(player, board, "Roll"))
        began = time.perf_counter()
        await bot.stop()
        yield Figure("SIGTERM amid another 1,000", time.perf_counter() - began, "s", at_most=5)


async def memory(discord: Loopback) -> AsyncIterator[Figure]:
    """100,000 presses."""
    async with fresh(discord) as bot:
        crowd = Crowd(discord, PLAYERS)
        await crowd.sit_down()
        await crowd.play(until=lambda: len(crowd.waits) >= 10_000)
        early = bot.megabytes()
        yield Figure("after 10,000 presses", early, "MB", at_most=_MOST_MEGABYTES)
        await crowd.play(until=lambda: len(crowd.waits) >= 100_000)
        limit = min(_MOST_MEGABYTES, early + 4)
        yield Figure("after 100,000 presses", bot.megabytes(), "MB", at_most=limit)
