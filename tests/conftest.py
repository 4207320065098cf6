import gc
import logging
import secrets
import types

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


@pytest.fixture
def no_waiting(monkeypatch):
    """Wait neither for the disk nor between requests. The tests of the real process do both."""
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


@pytest.fixture
async def room(path, seeds, caplog, no_waiting):
    """The real bot. A test that expects an error in the log must clear it."""
    bot = PigPoker(path)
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
