"""Running the bot in SimCord, whose clock moves only when told to. The tests use this too."""

import asyncio
import contextlib
from collections.abc import Iterator
from typing import cast
from unittest import mock

import simcord

from cogs.core.bot import PigPoker
from cogs.core.sweep import Sweep


@contextlib.contextmanager
def sweep_by_hand() -> Iterator[None]:
    """Keep the sweep from looping, since SimCord waits for ever for a task that never rests."""
    with mock.patch.object(Sweep, "start"):
        yield


async def sweep(env: simcord.Env, after_seconds: float = 0) -> None:
    """Let some seconds pass, as if the sweep had planned to pause that long, and make one pass."""
    loop = cast(PigPoker, env.bot).sweep
    loop.pause_seconds = after_seconds
    await env.advance_time(after_seconds)
    with env._bot_scope():  # SimCord waits only for the tasks that it takes for the bot's.
        one_pass = asyncio.create_task(loop.run_once())
    await env.settle()
    await one_pass
