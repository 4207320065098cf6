"""``python -m demo``: play the bot in a browser, with no token and no Discord."""

import argparse
import asyncio
import contextlib
import logging
import signal

import discord

from cogs.core.ui.languages import ENGLISH, LANGUAGES

from . import clock
from .stage import PAST_GAMES, stage

_WELCOME = """\
Pig & Poker is running in a simulated channel. Open:

    {url}

Press Roll, or type /help in the message box. Scroll down for replies.
Open a /pig table, and simulated members will join you, and follow Play again.
Try /daily. Then send the message "tomorrow" to see the next day's post.
"Viewing as" switches between two members and a moderator.

    make demo FLAGS=--crowd          tables of 20, with long names
    make demo FLAGS=--language=de    German for all but Member Two

Nothing reaches Discord and nothing is kept. Ctrl-C stops it."""


async def _serve(options: argparse.Namespace) -> None:
    async with stage(options.games, crowd=options.crowd) as demo:
        await demo.speak(options.language)
        await demo.one.slash(demo.channel, "pig start")
        async with demo.env.preview(
            demo.channel,
            viewers=[demo.one, demo.two, demo.moderator],
            layout="channel",
            assets=demo.dice_pictures(),
            locale=options.language,
            port=options.port,
        ) as preview:
            print(_WELCOME.format(url=preview.url), flush=True)
            await clock.run(demo, preview)


def _main() -> None:
    parser = argparse.ArgumentParser(prog="python -m demo", description=__doc__)
    parser.add_argument("--port", type=int, help="the port on this machine (default: any free)")
    parser.add_argument("--crowd", action="store_true", help="fill tables with 20 long names")
    parser.add_argument(
        "--language", choices=LANGUAGES, default=ENGLISH, help="of all but Member Two"
    )
    parser.add_argument(
        "--games", type=int, default=PAST_GAMES, help="past games to make up (default: %(default)s)"
    )
    options = parser.parse_args()
    discord.utils.setup_logging(level=logging.WARNING)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts without it.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(_serve(options))


if __name__ == "__main__":
    _main()
