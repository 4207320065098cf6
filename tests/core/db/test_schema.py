import contextlib
import logging
import shutil
import sqlite3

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
from tests.room import DAY, MINUTE, button, is_link_to, labels, private, text

# Each of these files was made by a released version. Neither they nor their ids may ever change.
RELEASED = DATA / "format-1.sqlite"
IN_PLAY = DATA / "format-3-in-play.sqlite"
EVERY_FILE = sorted(DATA.glob("format-*.sqlite"))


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
    moved.add("deadline")  # A challenge gets longer.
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


def columns_of(path):
    return run_sql(path, "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c")


async def open_released(room, tmp_path, *changes, file=RELEASED, downtime=DAY):
    """Restart the bot on a released file with its ids changed to the room's."""
    room.path = shutil.copy(file, tmp_path / "old.db")
    for table, column in columns_of(room.path):
        if new := {"guild_id": room.guild.id, "channel_id": room.channel.id}.get(column):
            room.sql(f"UPDATE {table} SET {column} = ?", new)
    for old, who in enumerate((room.one, room.two, room.three, room.mod, room.admin), 1):
        room.sql("UPDATE members SET user_id = ? WHERE user_id = ?", who.id, old)
    for change in changes:
        room.sql(change)
    await room.restart(downtime)


async def check_old_buttons(room, presses):
    """Press each released id on a fresh message, and look for its phrase in the answer."""
    for who, custom_id, phrase in presses:
        message = await room.show(room.mod, "play")
        answer = await room.send(who, message, custom_id)
        shown = [answer.response or message, *answer.followups]
        assert phrase in "\n".join(map(text, shown)), custom_id


async def check_unknown_buttons(room, custom_ids):
    message = await room.show(room.mod, "play")
    before = text(message), room.sql("SELECT moves, marks, ending FROM games")
    for custom_id in custom_ids:
        assert "I do not know that button" in private(await room.send(room.one, message, custom_id))
    assert (text(message), room.sql("SELECT moves, marks, ending FROM games")) == before


async def open_with_boards(room, tmp_path, file):
    """Like `open_released`. Returns the board of each public game that is live, by its id."""
    with contextlib.closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as conn:
        is_first = conn.execute("PRAGMA user_version").fetchone() == (1,)
        public = "true" if is_first else "NOT private"
        live = conn.execute(f"SELECT id FROM games WHERE ending ISNULL AND {public}").fetchall()
    boards = {game_id: await room.show(room.mod, "play") for (game_id,) in live}
    column = "boards" if is_first else "board"
    changes = (f"UPDATE games SET {column} = {one.id} WHERE id = {n}" for n, one in boards.items())
    await open_released(room, tmp_path, *changes, file=file)
    return boards


@pytest.mark.parametrize("file", EVERY_FILE, ids=lambda file: file.stem)
async def test_every_live_board_is_redrawn_and_its_game_can_be_left(room, tmp_path, file):
    boards = await open_with_boards(room, tmp_path, file)
    assert len(boards) >= 2
    assert room.sql("SELECT * FROM games WHERE ending = 'expired'") == []
    people = {one.id: one for one in (room.one, room.two, room.three, room.mod, room.admin)}
    seated = "SELECT user_id FROM seats JOIN members ON key = member WHERE game_id = ?"
    for game_id, board in boards.items():
        ways_out = {"Quit", "Resign", "Leave", "Decline", "Withdraw"}
        (way_out,) = (label for row in labels(board) for label in row if label in ways_out)
        assert button(board, way_out)["custom_id"].endswith(f":{game_id}")
        for (user_id,) in room.sql(seated, game_id):
            if way_out in str(labels(board)):
                answer = await room.press(people[user_id], board, way_out)
                for question in filter(None, answer.followups or [answer.response]):
                    if "Confirm" in str(labels(question)):
                        await room.press(people[user_id], question, "Confirm")
        # A seat that named the wrong opponent would be left behind.
        assert room.sql("SELECT * FROM seats WHERE game_id = ?", game_id) == []
    assert room.sql("SELECT * FROM games WHERE ending ISNULL AND NOT private") == []


async def test_games_and_challenges_of_format_3_keep_their_seats(room, tmp_path):
    boards = await open_with_boards(room, tmp_path, IN_PLAY)
    _, poker, duel, computers, table, rematch, named, to_anyone, lobby = boards.values()
    for who, command, opponent in (
        (room.two, "poker challenge", room.one),
        (room.three, "pig challenge", room.two),
    ):
        assert "already have a game" in private(await room.run(who, command, opponent=opponent))
    await room.press(room.one, poker, "Re-roll 2 dice")
    assert "Two, your turn" in text(poker)
    await room.press(room.two, duel, "Roll")
    await room.press(room.one, computers, "Roll")
    assert all("Running score this turn: 4" in text(board) for board in (duel, computers))
    await room.press(room.two, table, "Hold")
    assert "ROUND 2" in text(table)

    await room.press(room.three, rematch, "Accept")
    assert "Three, your turn" in text(rematch), "a rematch swaps the seats"
    await room.press(room.admin, named, "Accept")
    assert "Mod, your turn" in text(named)
    await room.press(room.one, to_anyone, "Accept")  # One may now have a second opponent here.
    assert "Admin, your turn" in text(to_anyone)
    assert is_link_to(lobby, joined := await room.show(room.three, "pig table"))
    assert "Players: 3 of 20" in text(joined)
    assert "TURN 1" in private(await room.run(room.two, "pig start")), "it is still private"


async def test_the_ids_on_format_3s_finished_boards_posts_and_private_screens_work(room, tmp_path):
    await open_released(room, tmp_path, "UPDATE games SET board = NULL", file=IN_PLAY, downtime=0)
    todays, made = "2026-01-01.1/p12335-22556", "made/p13335-11114"
    presses = [
        (room.three, "pig:again:1767225600000", "TURN 1"),
        (room.admin, "game:review:1767225600000", "final score of 24"),
        (room.admin, "game:review:1767225600001", "Accuracy"),
        (room.admin, "game:review:1767225600002", "Two"),
        (room.admin, "game:review:1767225600003", "One"),
        (room.one, "game:check:1767225600001", "Seed: 000102"),
        (room.two, "match:rematch:1767225600002", "Two challenges"),
        (room.three, "table:again:1767225600003", "Players: 3 of 20"),
        (room.two, "table:standings:1767225600003", "1 win"),
        (room.one, "game:stay", "Nothing has changed"),
        (room.one, "game:confirm:1767225600004", "You gave up this game"),
        (room.one, "daily:share:2026-01-01", "already shared"),
        (room.one, "daily:play", "Result: 5 of 5"),
        (room.two, "daily:next:2026-01-01", "Puzzle 2 of 5"),
        (room.three, f"puzzle:mark:{todays}:1", "Puzzle 1 of 5"),
        (room.three, f"puzzle:unmark:{todays}:1", "Puzzle 1 of 5"),
        (room.three, f"puzzle:answer:{todays}:keep", "Not the best"),
        (room.admin, "practice:start", "Practice"),
        (room.admin, f"puzzle:answer:{made}:keep", "Not the best"),
        (room.admin, "practice:next:1", "Practice"),
        (room.admin, "puzzle:rules:poker", "Full house"),
        (room.one, f"standings:switch:poker:20:results:this month:{room.one.id}", "Three"),
        (room.mod, "stats:csv:1764633600:0:0:1767225600:4", "a row for each player"),
        (room.one, "game:rules:table", "Pig table"),
        (room.one, "help:privacy", "Forget me"),
        (room.three, f"erase:me:3816201031434343187:{room.three.id}", "Done. You are erased"),
    ]
    await check_old_buttons(room, presses)


async def test_a_database_of_format_1_plays_on(room, tmp_path):
    await open_released(room, tmp_path)
    report = text(await room.show(room.mod, "stats"))
    assert "3 started, 1 finished, 1 abandoned, 1 live" in report
    assert "3 started, 2 finished, 1 live" in report
    assert "a former player" in report

    await check_unknown_buttons(
        room,
        [
            "pig:review:1767225600000",
            "pig:quit:1767225600004",
            "poker:reroll:1767225600005:1:24",
            "poker:resign:1767225600005",
            "poker:accept:1767225600006",
            "poker:decline:1767225600006",
            "poker:rematch:1767225600002",
            "stats:export:0:0:0",
        ],
    )
    presses = [
        (room.one, "game:review:1767225600000", "Result: 5.00"),
        (room.two, "game:review:1767225600002", "Played: keep 4 5 6"),
        (room.one, "pig:roll:1767225600004:2", "Running score this turn: 6"),
        (room.one, "pig:hold:1767225600004:3", "Game Score: 6"),
        (room.one, "game:leave:1767225600004", "It counts as 6 turns"),
        (room.one, "pig:again:1767225600000", "Game Score: 6"),
        (room.two, "poker:mark:1767225600005:1:8", "# 2 2 4 6 6"),
        (room.two, "poker:mark:1767225600005:1:16", "# 2 2 4 6 6"),
        (room.two, "poker:reroll:1767225600005:1", "Kept 2 2 4, got 1 6"),
        (room.two, "poker:keep:1767225600005:1", "2–0"),
        (room.one, "match:accept:1767225600006", "Three, your turn"),
        (room.two, "match:rematch:1767225600005", "challenges"),
    ]
    await check_old_buttons(room, presses)
    board = await room.show(room.mod, "pig start")
    for action in ("me", "member", "server", "cancel"):
        numbers = f"1:{room.admin.id}" + (":1" if action == "member" else "")
        assert "lapsed" in private(await room.send(room.admin, board, f"erase:{action}:{numbers}"))


async def test_of_a_games_boards_in_format_1_the_latest_stays_live(room, tmp_path):
    older, latest, ended = [
        await room.show(who, "pig start") for who in (room.one, room.two, room.mod)
    ]
    await open_released(
        room,
        tmp_path,
        f"UPDATE games SET boards = '{older.id} {latest.id}' WHERE id = 1767225600005",
        f"UPDATE games SET boards = '{ended.id}', repaints = 3 WHERE id = 1767225600001",
    )
    assert is_link_to(older, latest)
    assert "Two, your turn" in text(latest)
    assert "quit this game" in text(ended)
    await room.press(room.two, latest, 0, 1, "Re-roll")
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


async def test_a_database_of_format_2_plays_on(room, tmp_path):
    await open_released(room, tmp_path, file=DATA / "format-2.sqlite")
    assert room.sql("SELECT round(skill, 4) FROM results WHERE kind = 'pig'") == [(0.4061,)]
    assert "turned off" in private(await room.run(room.mod, "pig challenge", opponent=room.three))
    assert "Die: 4" in private(await room.run(room.one, "pig start"))
    await check_unknown_buttons(
        room, ["poker:reroll:1767225600004:0:3", "standings:rank:duel:20:skill:this month"]
    )
    presses = [
        (room.one, "game:check:1767225600000", "Seed: "),
        (room.three, "pig:roll:1767225600005:0", "Lost 4: 2 players"),
        (room.one, "pig:hold:1767225600003:1", "Two, your turn"),
        (room.one, "poker:unmark:1767225600004:0:1", "your turn"),
        (room.one, "poker:reroll:1767225600004:0", "Kept 1 4 5 6"),
        (room.two, "game:leave:1767225600003", "Give up this game?"),
        (room.two, "match:rematch:1767225600003", "already have a game"),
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


async def test_a_database_of_format_3_plays_on(room, tmp_path):
    await open_released(room, tmp_path, file=DATA / "format-3.sqlite")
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
    assert "4 of 5 · One" in text(room.channel.history()[-1])
    await check_old_buttons(room, [(room.one, "pig:hold:1767225600000:1", "Two, your turn")])
