"""Running the bot in SimCord, whose clock moves only when told to. The tests use this too."""

import asyncio
import contextlib
import time
from collections.abc import Iterator
from typing import Any, cast
from unittest import mock

import simcord
from simcord import interactions
from simcord.backend import Backend

from cogs.core.bot import PigPoker
from cogs.core.outages import Shard
from cogs.core.sweep import Sweep
from cogs.core.ui.languages import ENGLISH


@contextlib.contextmanager
def sweep_by_hand() -> Iterator[None]:
    """Keep the sweep from looping, since SimCord waits for ever for a task that never rests."""
    with mock.patch.object(Sweep, "start"):
        yield


@contextlib.contextmanager
def short_pauses_in_real_time() -> Iterator[None]:
    """Take pauses of under a second, such as those between requests, off SimCord's clock.

    While that clock moves, SimCord waits for the bot to rest, and the bot waits for the clock.
    """
    sleep = asyncio.sleep

    async def pause(seconds: float) -> None:
        await (asyncio.to_thread(time.sleep, seconds) if 0 < seconds < 1 else sleep(seconds))

    with mock.patch.object(asyncio, "sleep", pause):
        yield


@contextlib.contextmanager
def member_languages() -> Iterator[dict[int, str]]:
    """Give a dict in which to put members' Discord languages, by id. SimCord sends only en-US."""
    languages: dict[int, str] = {}
    in_english = interactions.base_payload

    def base_payload(backend: Backend, *, user_id: int, **rest: Any) -> object:  # noqa: ANN401
        record, payload = in_english(backend, user_id=user_id, **rest)
        return record, payload | {"locale": languages.get(user_id, ENGLISH)}

    with mock.patch.object(interactions, "base_payload", base_payload):
        yield languages


async def sweep(env: simcord.Env, after_seconds: float = 0, *, is_silent: bool = False) -> None:
    """Let some seconds pass, as if the sweep had planned to pause that long, and make one pass.

    SimCord answers no heartbeats, so this stands in for them, unless the gateway ``is_silent``.
    """
    bot = cast(PigPoker, env.bot)
    loop = bot.sweep
    loop.pause_seconds = after_seconds
    await env.advance_time(after_seconds)
    with env._bot_scope():  # SimCord waits only for the tasks that it takes for the bot's.
        if not is_silent:
            bot.outages.note_heard(Shard(0))
        one_pass = asyncio.create_task(loop.run_once())
    try:
        await env.settle()
        await one_pass
    finally:
        one_pass.cancel()  # After Ctrl-C, it would run on against a closed database.


async def announce_added(env: simcord.Env, guild_id: int) -> None:
    """Tell the bot that a server has just added it. SimCord only says that one is available."""
    with env._bot_scope():
        env.bot.dispatch("bot_added", env.bot.get_guild(guild_id))
    await env.settle()
