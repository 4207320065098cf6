"""The real process, over real sockets, against a Discord on loopback that can misbehave."""

import asyncio
import contextlib
import json
import re
import shutil
import socket
import sys
import time
from functools import partial

import pytest
from aiohttp import web

from bench.limited import Limited
from bench.loopback import Loopback, custom_id, reply
from bench.payloads import WITHOUT_BOT
from bench.process import BOT, ROOT, TOKEN, connected, environment, spawn, watched
from tests import warm
from tests.disk import run_sql
from tests.known import DATA

RESET = None
"""In place of a status: the connection is reset."""

each_place_without_bot = pytest.mark.parametrize("place", WITHOUT_BOT, ids=lambda at: at.kind.name)

_PATIENCE_SECONDS = 60  # This only keeps a failure from hanging.


class Unreliable(Loopback):
    keeps_history = True

    def __init__(self, **options):
        super().__init__(**options)
        self.gateway.heartbeat_seconds = 0.25  # A game ends on time only after an answer to one.
        self.seen = []
        self._faults = []
        self._stand_ins = {}

    def fail(self, pattern, status, code=0, *, times=1, after_acting=False):
        """Answer with an error, at once or only after doing what was asked."""
        self._faults += [(pattern, status, code, after_acting)] * times

    def answer(self, pattern, handler):
        """Let ``handler`` take the matching requests from now on; None gives them back."""
        self._stand_ins[pattern] = handler

    def hang(self, pattern):
        """Never answer the matching requests. Returns the list that their connections join."""
        hung = []

        async def never(request):
            hung.append(request.transport)
            await asyncio.Event().wait()

        self.answer(pattern, never)
        return hung

    def show_a_page(self, pattern, status, headers=None):
        async def page(_request):
            return web.Response(
                status=status, headers=headers, text="<html>Denied</html>", content_type="text/html"
            )

        self.answer(pattern, page)

    async def deliver(self, event):
        async with asyncio.timeout(_PATIENCE_SECONDS):
            return await super().deliver(event)

    async def handle(self, request):
        self.seen.append((request.path, time.monotonic()))
        for pattern, handler in self._stand_ins.items():
            if handler and re.search(pattern, request.path):
                return await handler(request)
        fault = next((one for one in self._faults if re.search(one[0], request.path)), None)
        if fault is None:
            return await super().handle(request)
        self._faults.remove(fault)
        _, status, code, after_acting = fault
        if after_acting:
            await super().handle(request)
        if status is RESET:
            request.transport.abort()
            return web.Response()
        body = {"code": code, "message": "fault", "retry_after": 0.05}
        return reply(body, status, {"Via": "1.1 loopback"})

    def times_of(self, pattern):
        return [at for path, at in self.seen if re.search(pattern, path)]


class UnreliableAndLimited(Unreliable, Limited):
    """Faults come at once. Every other request meets the delays and the rate limits."""


@pytest.fixture
async def limited():
    """Like `discord`, with 8 to 40 ms a call, and 5 edits and 5 sends in 0.5 s for a channel."""
    server = UnreliableAndLimited(time_scale=0.1)
    async with server.serving():
        yield server


@pytest.fixture
async def discord():
    server = Unreliable()
    async with server.serving():
        yield server


@pytest.fixture
def sql(path):
    return partial(run_sql, path)


@pytest.fixture
def old(path):
    """The database, as the first release left it."""
    return shutil.copy(DATA / "format-1.sqlite", path)


@pytest.fixture
def nowhere():
    """A URL on this machine at which nothing listens."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{deaf.getsockname()[1]}"


@contextlib.asynccontextmanager
async def launched(url, folder, command=(BOT,), *, python=None, constants=None, **settings):
    """Start ``command`` in ``folder``, with Discord at ``url``. Kills it at the end.

    ``constants`` shortens time-outs, as in ``{"cogs.host.status._UPDATE_SECONDS": 0.1}``, for code
    that reads the constant from that module when it runs. ``settings`` join the environment.

    The bot is forked from a warm interpreter, unless the test names its own ``python`` or sets a
    variable that Python reads only as it starts.
    """
    arguments = [json.dumps(constants or {}), url, *command]
    env = environment(**settings)
    if python or any(name.startswith(("PYTHON", "LC_", "LANG", "TZ")) for name in settings):
        launcher = [*(python or [sys.executable]), "-P", ROOT / "tests" / "launch.py"]
        child = await spawn([*launcher, *arguments], folder, env)
    else:
        child = await warm.fork(arguments, folder, env)
    async with watched(child) as bot:
        yield bot


def running(discord, folder, script=BOT, **options):
    """Like `launched`, and waits until the bot is connected."""
    return connected(discord, launched(discord.url, folder, [script], **options))


def position(board, label="Roll"):
    """Return the game and the move number that a live board's buttons carry."""
    return tuple(map(int, custom_id(board, label).split(":")[2:]))


async def settled(sql):
    """Wait until the bot has nothing left to show or to say."""
    await until(lambda: sql("SELECT count(*) > 0, count(sync_at) FROM games") == [(1, 0)])


async def outcome(url, folder, *args, **options):
    """Return the exit status and the output of a run that must end cleanly."""
    async with launched(url, folder, [BOT, *args], **options) as bot, asyncio.timeout(90):
        code = await bot.ended()
    for unwanted in ("Traceback", "Unclosed", "\x1b", "<html>", TOKEN):
        assert unwanted not in bot.log, bot.log
    return code, bot.log


async def refusal(url, folder, *args, **options):
    """Return the output of a run that must fail cleanly."""
    code, log = await outcome(url, folder, *args, **options)
    assert code == 1, log
    return log


async def until(condition, pause=0.01):
    """Wait for something to come true."""
    async with asyncio.timeout(_PATIENCE_SECONDS):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(pause)
