"""``python tests/launch.py CONSTANTS URL SCRIPT [ARGS]``: run a bot with its waits cut short.

CONSTANTS is a JSON object that gives new values to module constants, by their dotted names.
"""

import asyncio
import importlib
import json
import runpy
import sys
from pathlib import Path

import discord
from discord.ext import commands

# Not imported, because the checkout is not on the path of a bot that was installed.
_BENCH_LAUNCHER = str(Path(__file__).parent.parent / "bench" / "launch.py")


def launch(constants, url, *command):
    _hurry_discord_py()
    _override(json.loads(constants))
    sys.argv = [_BENCH_LAUNCHER, url, *command]
    runpy.run_path(_BENCH_LAUNCHER, run_name="__main__")


def _hurry_discord_py():
    """By default it waits 2 seconds for more servers, and 5 between one session and the next."""
    create = discord.Client.__init__

    def create_in_a_hurry(self, **options):
        create(self, **options | {"guild_ready_timeout": 0.2})

    async def before_identify_hook(self, shard_id, *, initial=False):
        await asyncio.sleep(0 if initial else 0.05)

    discord.Client.__init__ = create_in_a_hurry
    discord.Client.before_identify_hook = before_identify_hook


def _override(constants):
    def assign():
        for dotted_name, value in constants.items():
            module_name, _, name = dotted_name.rpartition(".")
            module = importlib.import_module(module_name)
            getattr(module, name)  # A constant that was renamed must fail the test.
            setattr(module, name, value)

    load_extension = commands.bot.BotBase.load_extension

    async def load_and_assign(self, name, **options):
        await load_extension(self, name, **options)
        assign()  # discord.py runs an extension's module afresh, which resets its constants.

    assign()
    commands.bot.BotBase.load_extension = load_and_assign


if __name__ == "__main__":
    launch(*sys.argv[1:])
