import contextlib
import shutil
import sqlite3

import pytest

from cogs.errors import SetupError
from cogs.store import schema, sql
from tests.known import DATA
from tests.room import private, text

RELEASED = DATA / "format-1.sqlite"


async def test_migrations_apply_in_order_and_once(path):
    scripts = [*schema.migrations(), "CREATE TABLE later (a);", "INSERT INTO later VALUES (1);"]
    async with sql.connect(shutil.copy(RELEASED, path)) as conn:
        for _ in range(2):
            await schema.migrate(conn, path, scripts)
        assert await sql.query(conn, "SELECT a FROM later") == [(1,)]
        assert await sql.value(conn, "PRAGMA user_version") == len(scripts)


async def test_a_migration_that_fails_leaves_the_file_as_it_was(path):
    scripts = [*schema.migrations(), "DROP TABLE results;", "DELETE FROM games; NONSENSE;"]
    async with sql.connect(shutil.copy(RELEASED, path)) as conn:
        with pytest.raises(SetupError, match="could not be upgraded from format 1"):
            await schema.migrate(conn, path, scripts)
    assert path.read_bytes() == RELEASED.read_bytes()


async def test_a_database_and_buttons_of_format_1_play_on(room, tmp_path):
    """The file and these ids were released. A later version must pass this with both unchanged."""
    room.path = shutil.copy(RELEASED, tmp_path / "old.db")
    with contextlib.closing(sqlite3.connect(room.path)) as conn, conn:
        for table in ("members", "games", "results"):
            conn.execute(f"UPDATE {table} SET guild_id = ?", (room.guild.id,))
        for table in ("games", "seats", "results"):
            conn.execute(f"UPDATE {table} SET channel_id = ?", (room.channel.id,))
        for who, old in ((room.one, 1), (room.two, 2), (room.three, 3)):
            conn.execute("UPDATE members SET user_id = ? WHERE user_id = ?", (who.id, old))
    await room.restart(downtime=24 * 60 * 60)
    report = text(await room.show(room.mod, "stats"))
    assert "3 started\n1 finished, 1 abandoned, 1 live" in report
    assert "3 started\n2 finished, 0 abandoned, 1 live" in report
    assert "a former player played 1 game" in report

    board = await room.show(room.mod, "pig start")
    for who, custom_id, phrase in [
        (room.one, "pig:review:1767225600000", "Result: 5.00"),
        (room.two, "poker:review:1767225600002", "keeping 4 5 6, as played"),
        (room.one, "pig:roll:1767225600004:2", "Running score this turn: 6"),
        (room.one, "pig:hold:1767225600004:3", "Game Score: 6"),
        (room.one, "pig:quit:1767225600004", "It counts as 6 turns"),
        (room.one, "pig:again:1767225600004", "TURN 1"),
        (room.two, "poker:mark:1767225600005:1:16", "## 2 2 4 6 6"),
        (room.two, "poker:reroll:1767225600005:1:16", "2–0"),
        (room.two, "poker:keep:1767225600005:1", "2–0"),
        (room.one, "poker:accept:1767225600006", "your turn"),
        (room.one, "poker:decline:1767225600006", "your turn"),
        (room.one, "poker:resign:1767225600006", "resigned"),
        (room.two, "poker:rematch:1767225600005", "challenges"),
        (room.mod, "stats:export:0:0:0", "One row for each player"),
    ]:
        assert phrase in text((await room.send(who, board, custom_id)).response), custom_id
    for action in ("me", "member", "server", "cancel"):
        numbers = f"1:{room.admin.id}" + (":1" if action == "member" else "")
        assert "lapsed" in private(await room.send(room.admin, board, f"erase:{action}:{numbers}"))
