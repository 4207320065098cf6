import logging
import secrets
import types

import pytest
import simcord

import dicecore.dice
from cogs.core.bot import PigPoker
from cogs.core.db.database import Database
from demo.history import game_store
from demo.simulation import sweep_by_hand
from tests.loopback import discord, limited, nowhere, old, sql  # noqa: F401 (they are fixtures)
from tests.room import Room


@pytest.fixture(autouse=True)
def _quick_settling(monkeypatch):
    """SimCord looks every 50 ms whether the bot has finished, and has no setting for that."""
    monkeypatch.setattr(simcord.Env, "_validate_idle", staticmethod(lambda _seconds: 0.001))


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
def games(db):
    return game_store(db)


@pytest.fixture
async def room(path, seeds, caplog):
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
