"""Time that passes while a visitor watches. SimCord's own clock moves only when told to."""

import asyncio
import contextlib
from datetime import timedelta

import simcord

from . import page, regulars, simulation
from .stage import Stage

_HOUR_OF_THE_POST = 9


async def run(demo: Stage, preview: simcord.Preview) -> None:
    """Tick about once a second, and show the visitor what came of it, until ``preview`` closes."""
    turn = asyncio.Lock()
    page.queue_presses(preview, turn)
    page.serve_dice_at_once(preview)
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
    for channel in (demo.channel, demo.dm):
        for message in list(demo.env.backend.messages.get(channel.id, {}).values()):
            if message.content.strip().casefold() == "tomorrow":
                demo.env.backend.delete_message(channel.id, message.id)  # So that it counts once.
                await skip_to_tomorrow(demo)


async def skip_to_tomorrow(demo: Stage) -> None:
    """Go to the hour of the next day's daily post, which the moderator turns on if it is off."""
    calendar = demo.bot.servers.get(demo.one.guild.id).calendar
    then = calendar.start_of(calendar.day_at(demo.now) + timedelta(days=1), _HOUR_OF_THE_POST)
    await simulation.sweep(demo.env, after_seconds=then - demo.now)
    await demo.moderator.slash(demo.channel, "dicemod daily", post=True, hour=_HOUR_OF_THE_POST)
    await demo.solve_puzzles()
