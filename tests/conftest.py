import logging
import secrets
import types

import pytest
import simcord

import dicecore.dice
from cogs.app.client import PigPoker
from cogs.app.settings import Settings
from cogs.store.database import Database
from tests.room import Room


@pytest.fixture
def seeds(monkeypatch):
    """A list of seeds for the system's random source to give before any of its own."""
    queue = []
    source = types.SimpleNamespace(
        token_bytes=lambda size: queue.pop(0) if queue else secrets.token_bytes(size)
    )
    monkeypatch.setattr(dicecore.dice, "secrets", source)
    return queue


@pytest.fixture
def path(tmp_path):
    return tmp_path / "pigpoker.db"


@pytest.fixture
async def db(path):
    database = await Database.open(path)
    yield database
    await database.close()


@pytest.fixture
async def room(path, seeds, caplog):
    """The real bot. A test that expects an error in the log must clear it."""
    bot = PigPoker(Settings("", path))
    env = simcord.Env(bot, shard_count=1, settle_timeout=60)
    try:
        await env.start()
        room = Room(env, path, seeds)
        await env.settle()
        yield room
    finally:
        await env.bot.close()
        await env.shutdown()
    assert [one for one in caplog.get_records("call") if one.levelno >= logging.ERROR] == []
