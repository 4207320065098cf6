"""``python -m demo``: play the bot in a browser, with no token and no Discord."""

import argparse
import asyncio
import contextlib
import logging
import signal

import discord

from . import clock
from .stage import stage

_WELCOME = """\
Pig & Poker is running in a simulated channel. Open:

    {url}

Press Roll, or type /help in the message box. Scroll down for replies.
Open a /pig table, and simulated members will join you.
"Viewing as" switches between two members and a moderator.
Nothing reaches Discord and nothing is kept. Ctrl-C stops it."""


async def _serve(port: int | None) -> None:
    async with stage() as demo:
        await demo.one.slash(demo.channel, "pig start")
        async with demo.env.preview(
            demo.channel,
            viewers=[demo.one, demo.two, demo.moderator],
            layout="channel",
            assets=demo.dice_pictures(),
            port=port,
        ) as preview:
            print(_WELCOME.format(url=preview.url), flush=True)
            await clock.run(demo, preview)


def _main() -> None:
    parser = argparse.ArgumentParser(prog="python -m demo", description=__doc__)
    parser.add_argument("--port", type=int, help="the port on this machine (default: any free)")
    port = parser.parse_args().port
    discord.utils.setup_logging(level=logging.WARNING)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts without it.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_serve(port))


if __name__ == "__main__":
    _main()
