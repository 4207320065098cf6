"""``python -m demo``: play the bot in a browser, with no token and no Discord."""

import argparse
import asyncio
import contextlib
import logging

import discord

from cogs.core.ui.languages import ENGLISH, LANGUAGES
from cogs.host.signals import run_until_stopped

from . import clock
from .stage import PAST_GAMES, stage

_HOW_TO = """\
Pig & Poker is running in a simulated Discord. Open:

    {url}

Tap a game in the menu, and scroll down for the reply. Type /play for the menu again.
In the server, simulated members join your tables, and accept a challenge after ten seconds.
"Viewing as" switches between two members, who have a made-up past, and a moderator.
Send the message "tomorrow" to skip to the next day's puzzles and daily post.

    make demo FLAGS=--dm             your DM with the bot, in place of a server
    make demo FLAGS=--crowd          tables of 20, with long names
    make demo FLAGS=--language=de    German for all but Member Two

Nothing reaches Discord and nothing is kept. Ctrl-C stops it."""


async def _serve(options: argparse.Namespace) -> None:
    async with stage(options.games, crowd=options.crowd, language=options.language) as demo:
        if options.dm:
            await demo.one.user.slash("play")
        async with demo.env.preview(
            demo.dm if options.dm else demo.channel,
            viewers=[demo.one.user] if options.dm else [demo.one, demo.two, demo.moderator],
            layout="channel",
            assets=demo.dice_pictures(),
            locale=options.language,
            port=options.port,
        ) as preview:
            print(_HOW_TO.format(url=preview.url), flush=True)
            await clock.run(demo, preview)


def _main() -> None:
    parser = argparse.ArgumentParser(prog="python -m demo", description=__doc__)
    parser.add_argument("--port", type=int, help="the port on this machine (default: any free)")
    parser.add_argument("--dm", action="store_true", help="show your DM with the bot")
    parser.add_argument("--crowd", action="store_true", help="fill tables with 20 long names")
    parser.add_argument(
        "--language", choices=LANGUAGES, default=ENGLISH, help="of all but Member Two"
    )
    parser.add_argument(
        "--games", type=int, default=PAST_GAMES, help="past games to make up (default: %(default)s)"
    )
    options = parser.parse_args()
    discord.utils.setup_logging(level=logging.WARNING)
    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(run_until_stopped(_serve(options)))


if __name__ == "__main__":
    _main()
