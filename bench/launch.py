"""``python bench/launch.py URL SCRIPT [ARGS]``: run a bot against the Discord at ``URL``."""

import runpy
import sys

import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

if __name__ == "__main__":
    url, sys.argv = yarl.URL(sys.argv[1]), sys.argv[2:]
    Route.BASE = str(url)
    DiscordWebSocket.DEFAULT_GATEWAY = url.with_scheme("ws")
    runpy.run_path(sys.argv[0], run_name="__main__")
