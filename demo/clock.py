"""Time that passes while a visitor watches. SimCord's own clock moves only when told to."""

import asyncio
import contextlib
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

import simcord

from . import regulars, simulation
from .stage import Stage

_HOUR_OF_THE_POST = 9


async def run(demo: Stage, preview: simcord.Preview) -> None:
    """Tick about once a second, and show the visitor what came of it, until ``preview`` closes."""
    turn = asyncio.Lock()
    _queue_presses(preview, turn)
    closed = asyncio.create_task(preview.wait_closed())
    while not closed.done():
        second = asyncio.create_task(asyncio.sleep(1))
        async with turn:
            await tick(demo)
            with contextlib.suppress(simcord.SetupError):  # The visitor has just closed it.
                await preview.refresh()
        await second


async def tick(demo: Stage) -> None:
    """Let one second pass, for the bot and for the simulated members."""
    await simulation.sweep(demo.env, after_seconds=1)
    await regulars.act(demo)
    messages = demo.env.backend.messages.get(demo.channel.id)
    if messages and messages[max(messages)].content.strip().casefold() == "tomorrow":
        await skip_to_tomorrow(demo)


async def skip_to_tomorrow(demo: Stage) -> None:
    """Go to the hour of the next day's daily post, which the moderator turns on if it is off."""
    calendar = demo.bot.servers.get(demo.one.guild.id).calendar
    then = calendar.start_of(calendar.day_at(demo.now) + timedelta(days=1), _HOUR_OF_THE_POST)
    await simulation.sweep(demo.env, after_seconds=then - demo.now)
    await demo.moderator.slash(demo.channel, "dicemod daily", post=True, hour=_HOUR_OF_THE_POST)
    await demo.solve_puzzles()


def _queue_presses(preview: simcord.Preview, turn: asyncio.Lock) -> None:
    """Make whatever the visitor does wait for its ``turn``, and then count.

    SimCord expects a world that stands still: it drops a press that arrives during a tick, or from
    a page drawn before the latest one. It has no setting for that, hence the private names.
    """
    perform = preview._action

    async def queued(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with turn:
            latest = preview._get_page(context_id).revision
            return await perform(context_id, {**body, "published_revision": latest})

    preview._action = queued  # type: ignore[method-assign]
