"""Time that passes while a visitor watches. SimCord's own clock moves only when told to."""

import asyncio
import contextlib
from collections.abc import Mapping
from typing import Any

import simcord

from . import regulars, simulation
from .stage import Stage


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
