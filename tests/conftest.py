import asyncio
import gc
import logging
import secrets
import shutil
import sqlite3
import types

import aiosqlite
import pytest
import simcord

import dicecore.dice
from cogs.core.bot import PigPoker
from cogs.core.db import database
from cogs.core.delivery import queue
from demo.history import game_store
from demo.simulation import sweep_by_hand
from tests.loopback import discord, limited, nowhere, old, sql  # noqa: F401 (they are fixtures)
from tests.room import Room


def pytest_collection_finish():
    """Spare the garbage collector from walking through every module and test, again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _quick_settling(monkeypatch):
    """SimCord looks every 50 ms whether the bot has finished, and has no setting for that."""
    monkeypatch.setattr(simcord.Env, "_validate_idle", staticmethod(lambda _seconds: 0.001))


class ThreadlessConnection(aiosqlite.Connection):
    """Runs each statement at once, and then lets other tasks run, as the trip to a thread would."""

    def __init__(self, path, **options):
        super().__init__(lambda: sqlite3.connect(path, check_same_thread=False, **options), 64)

    async def _execute(self, function, *arguments, **options):
        result = function(*arguments, **options)
        await asyncio.sleep(0)
        return result


@pytest.fixture
def no_waiting(monkeypatch):
    """Wait for neither the disk, nor the writer's thread, nor the pause between requests.

    Tests with the `db` fixture keep the first two, and those of the real process keep all three.
    """
    monkeypatch.setattr(database, "aiosqlite", types.SimpleNamespace(connect=ThreadlessConnection))
    monkeypatch.setattr(database, "_PRAGMAS", (*database._PRAGMAS, "synchronous = OFF"))
    monkeypatch.setattr(queue, "_PAUSE_SECONDS", 0)


@pytest.fixture
def seeds(monkeypatch):
    """A list of seeds for the system's random source to give before any of its own."""
    chosen = []
    source = types.SimpleNamespace(
        token_bytes=lambda size: chosen.pop(0) if chosen else secrets.token_bytes(size)
    )
    monkeypatch.setattr(dicecore.dice, "secrets", source)
    return chosen


@pytest.fixture
def path(tmp_path):
    return tmp_path / "pigpoker.db"


@pytest.fixture
async def db(path):
    opened = await database.Database.open(path)
    yield opened
    await opened.close()


@pytest.fixture
def games(db):
    return game_store(db)


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Copying this is much quicker than running the migrations for each test."""
    file = tmp_path_factory.mktemp("empty") / "pigpoker.db"

    async def create():
        await (await database.Database.open(file)).close()

    asyncio.run(create())
    return file


@pytest.fixture
async def room(path, seeds, caplog, no_waiting, empty_database):
    """The real bot. A test that expects an error in the log must clear it."""
    bot = PigPoker(shutil.copy(empty_database, path))
    env = simcord.Env(bot, shard_count=1, settle_timeout=60)
    try:
        with sweep_by_hand():
            await env.start()
            room = Room(env, path, seeds)
            await room.register_commands()
            await room.wait(0)
            yield room
    finally:
        await env.bot.close()
        await env.shutdown()
    assert [one for one in caplog.get_records("call") if one.levelno >= logging.ERROR] == []
