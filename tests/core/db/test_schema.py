import logging
import shutil

import pytest

from cogs.core.dates import HOUR
from cogs.core.db import schema, sql
from cogs.core.db.database import Database
from cogs.core.errors import SetupError
from cogs.pig.solo import play as solo
from demo.history import game_store
from tests.disk import run_sql
from tests.known import DATA, seed_for
from tests.requests import by
from tests.room import DAY, MINUTE, is_link_to, private, text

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


async def test_a_migration_that_leaves_a_row_without_its_game_is_undone(path):
    scripts = [*schema.migrations(), "DELETE FROM games;"]
    async with sql.connect(shutil.copy(RELEASED, path)) as conn:
        with pytest.raises(SetupError, match="refers to one that is missing"):
            await schema.migrate(conn, path, scripts)
    assert path.read_bytes() == RELEASED.read_bytes()


async def test_the_upgrade_from_format_1_keeps_every_row_of_every_table(path, caplog):
    caplog.set_level(logging.INFO)
    shutil.copy(RELEASED, path)
    run_sql(path, "INSERT INTO purges VALUES (7, 8)")
    run_sql(path, "INSERT INTO confirmations VALUES (1, 2)")
    run_sql(path, "UPDATE sqlite_sequence SET seq = seq + 5")
    tables = [
        name for (name,) in run_sql(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    ]
    moved = {"moved_at", "player1", "player2", "boards", "repaints", "host", "record", "command_id"}
    selects = {
        table: "SELECT {} FROM {}".format(
            ", ".join(
                c for _, c, *_ in run_sql(path, f"PRAGMA table_info({table})") if c not in moved
            ),
            table,
        )
        for table in tables
        if table != "sqlite_sequence"
    }
    before = {table: run_sql(path, select) for table, select in selects.items()}
    seated = run_sql(
        path, "SELECT id, 1, player1 FROM games UNION SELECT id, 2, player2 FROM games"
    )
    poker = "SELECT id, host, record FROM games WHERE kind = 'poker'"
    hosts, highest = run_sql(path, poker), dict(run_sql(path, "SELECT * FROM sqlite_sequence"))

    db = await Database.open(path)
    try:
        game = await solo.start(game_store(db), by(99, now=1), 20)
    finally:
        await db.close()
    assert (game.id, game.player(1).key) == (highest["games"] + 1, highest["members"] + 1)
    assert "Upgrading the database from format 1" in caplog.text
    for table, select in selects.items():
        assert set(before[table]) <= set(run_sql(path, select.replace("notes", "metadata"))), table
    assert {row for row in seated if row[2] is not None} < set(
        run_sql(path, "SELECT * FROM players")
    )
    assert run_sql(path, poker.replace("host", "challenger_seat")) == hosts


async def open_released(room, tmp_path, *changes, file=RELEASED):
    """Restart the bot, a day later, on a released file with its ids changed to the room's."""
    room.path = shutil.copy(file, tmp_path / "old.db")
    for table in ("members", "games", "results"):
        room.sql(f"UPDATE {table} SET guild_id = ?", room.guild.id)
    for table in ("games", "seats", "results"):
        room.sql(f"UPDATE {table} SET channel_id = ?", room.channel.id)
    for who, old in ((room.one, 1), (room.two, 2), (room.three, 3)):
        room.sql("UPDATE members SET user_id = ? WHERE user_id = ?", who.id, old)
    for change in changes:
        room.sql(change)
    await room.restart(downtime=DAY)


async def check_old_buttons(room, presses):
    """Press each released id on a fresh message, and look for its phrase in the answer."""
    for who, custom_id, phrase in presses:
        board = await room.show(room.mod, "pig start")
        assert phrase in text((await room.send(who, board, custom_id)).response), custom_id


async def test_a_database_and_buttons_of_format_1_play_on(room, tmp_path):
    """The file and these ids were released. A later version must pass this with both unchanged."""
    await open_released(room, tmp_path)
    report = text(await room.show(room.mod, "stats"))
    assert "3 started, 1 finished, 1 abandoned, 1 live" in report
    assert "3 started, 2 finished, 1 live" in report
    assert "a former player" in report

    presses = [
        (room.one, "pig:review:1767225600000", "Result: 5.00"),
        (room.two, "poker:review:1767225600002", "Played: keep 4 5 6"),
        (room.one, "pig:roll:1767225600004:2", "Running score this turn: 6"),
        (room.one, "pig:hold:1767225600004:3", "Game Score: 6"),
        (room.one, "pig:quit:1767225600004", "It counts as 6 turns"),
        (room.one, "pig:again:1767225600000", "Game Score: 6"),
        (room.two, "poker:mark:1767225600005:1:24", "# 2 2 4 6 6"),
        (room.two, "poker:reroll:1767225600005:1:24", "Kept 2 2 4, got 1 6"),
        (room.two, "poker:keep:1767225600005:1", "2–0"),
        (room.one, "poker:accept:1767225600006", "your turn"),
        (room.one, "poker:decline:1767225600006", "your turn"),
        (room.one, "poker:resign:1767225600006", "Give up this game?"),
        (room.two, "poker:rematch:1767225600005", "challenges"),
        (room.mod, "stats:export:0:0:0", "a row for each player"),
    ]
    await check_old_buttons(room, presses)
    board = await room.show(room.mod, "pig start")
    for action in ("me", "member", "server", "cancel"):
        numbers = f"1:{room.admin.id}" + (":1" if action == "member" else "")
        assert "lapsed" in private(await room.send(room.admin, board, f"erase:{action}:{numbers}"))


async def test_boards_of_format_1_keep_their_marks_and_one_of_them_stays_live(room, tmp_path):
    older, latest, ended = [
        await room.show(who, "pig start") for who in (room.one, room.two, room.mod)
    ]
    as_posted = text(latest)
    await open_released(
        room,
        tmp_path,
        f"UPDATE games SET boards = '{older.id} {latest.id}' WHERE id = 1767225600005",
        f"UPDATE games SET boards = '{ended.id}', repaints = 3 WHERE id = 1767225600001",
    )
    assert is_link_to(older, latest)
    assert text(latest) == as_posted
    assert "quit this game" in text(ended)
    await room.send(room.two, latest, "poker:reroll:1767225600005:1:3")
    assert "Kept 4 6 6" in text(latest)


async def test_a_turn_from_format_1_that_was_nearly_over_still_gets_its_reminder(room, tmp_path):
    await open_released(
        room,
        tmp_path,
        "REPLACE INTO notes SELECT 'swept_at', deadline - 5 FROM games WHERE id = 1767225600005",
    )
    await room.wait(2 * MINUTE)
    assert [whom for whom, _ in room.pings()] == [[room.two.id]]
    assert room.sql("SELECT ending FROM games WHERE id = 1767225600005") == [(None,)]


async def test_a_database_and_buttons_of_format_2_play_on(room, tmp_path):
    """Like format 1's, this file and these ids must never change."""
    await open_released(room, tmp_path, file=DATA / "format-2.sqlite")
    assert room.sql("SELECT round(skill, 4) FROM results WHERE kind = 'pig'") == [(0.4061,)]
    assert "turned off" in private(await room.run(room.mod, "pig challenge", opponent=room.three))
    assert "Die: 4" in private(await room.run(room.one, "pig start"))
    presses = [
        (room.one, "game:check:1767225600000", "Seed: "),
        (room.three, "pig:roll:1767225600005:0", "Lost 4: 2 players"),
        (room.one, "pig:hold:1767225600003:1", "Two, your turn"),
        (room.one, "poker:unmark:1767225600004:0:1", "your turn"),
        (room.one, "poker:reroll:1767225600004:0:3", "Kept 1 4 5 6"),
        (room.two, "game:leave:1767225600003", "Give up this game?"),
        (room.two, "match:rematch:1767225600003", "already have a game"),
        (room.two, "standings:rank:duel:20:skill:this month", "By skill"),
    ]
    await check_old_buttons(room, presses)


async def test_games_from_format_2_keep_the_time_that_their_boards_show(room, tmp_path):
    file, left = DATA / "format-2.sqlite", "SELECT id, deadline - {} FROM games WHERE kind IN {}"
    matches = "('duel', 'poker') AND deadline NOTNULL"
    before = run_sql(shutil.copy(file, tmp_path / "before.db"), left.format("created_at", matches))
    await open_released(
        room,
        tmp_path,
        "REPLACE INTO notes SELECT 'swept_at', max(created_at) FROM games",
        "UPDATE players SET member = 0 WHERE game_id = 1767225600004 AND seat = 2",
        file=file,
    )
    after = room.sql(left.format(room.env.now().timestamp(), matches))
    assert len(before) == 2
    assert dict(after) == pytest.approx(dict(before), abs=3)


async def test_the_upgrade_records_a_duel_that_the_computer_won_on_its_opening_turn(room, tmp_path):
    await open_released(
        room,
        tmp_path,
        f"""INSERT INTO games (id, kind, guild_id, channel_id, seed, goal, created_at, started_at,
                               moves, ended_at, ending, challenger_seat, record)
            VALUES (9, 'duel', {room.guild.id}, 1, x'{seed_for(6, 6, 6, 6).hex()}', 20, 5, 5,
                    'rrrrh', 5, 'finished', 2, '0 0 0')""",
        "INSERT INTO players VALUES (9, 1, 0), (9, 2, 1)",
        file=DATA / "format-2.sqlite",
    )
    await room.restart()
    mended = room.sql("SELECT member, verdict, score FROM results WHERE game_id = 9")
    assert mended == [(0, "win", 24), (1, "loss", 0)]
    assert room.sql("SELECT record FROM games WHERE id = 9") == [("1 0 0",)]


async def test_a_database_and_buttons_of_format_3_play_on(room, tmp_path):
    """Like format 1's, this file and these ids must never change."""
    tables = ("servers", "puzzle_sets", "puzzle_results", "daily_posts")
    await open_released(
        room,
        tmp_path,
        *(f"UPDATE {table} SET guild_id = {room.guild.id}" for table in tables),
        f"UPDATE daily_posts SET channel_id = {room.channel.id}",
        file=DATA / "format-3.sqlite",
    )
    presses = [
        (room.three, "table:join:1767225600002", "Players: 2 of 20"),
        (room.two, "table:standings:1767225600001", "1 win"),
        (room.two, "standings:switch:daily:20:results:all:1", "One"),
        (room.two, "puzzle:mark:made/p12244-11136:1", "To beat: 1 1 1 3 6"),
        (room.two, "puzzle:answer:made/p12244-11136:keep", "Not the best"),
        (room.two, "daily:play", "Puzzle 1 of 5"),
    ]
    await check_old_buttons(room, presses)
    await room.wait(3 * HOUR)  # It is then past 08:00 in Kolkata, and the duel has its whole day.
    assert "Yesterday's best: 4 of 5\nOne" in text(room.channel.history()[-1])
    await check_old_buttons(room, [(room.one, "pig:hold:1767225600000:1", "Two, your turn")])
