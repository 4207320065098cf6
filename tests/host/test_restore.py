"""`pigpoker restore`: the files, the games that were live, and those who were erased since."""

import re
import shutil
from pathlib import Path

import pytest

from bench.payloads import DM, ELSEWHERE, FIRST_USER_ID, HOME, User
from cogs.core.db import files, schema
from cogs.core.errors import SetupError
from cogs.host import copies
from cogs.host.restore import restore
from tests.disk import run_sql
from tests.known import DATA, TRANSCRIPT_SEED
from tests.loopback import outcome, refusal, running, until
from tests.puzzles.playing import BEST, WORSE, known_daily, play
from tests.records import ask, names_on_record, pig
from tests.room import DAY, HOUR, is_link_to, labels, private, text

ANN, BOB, CAT = (FIRST_USER_ID + number for number in (101, 202, 303))
RESTORED = "My records were restored from a backup"


def on_record(path):
    return {one for (one,) in run_sql(path, "SELECT user_id FROM members WHERE user_id NOTNULL")}


def has_trace(file, user_id):
    data, name = file.read_bytes(), f"player{user_id - FIRST_USER_ID}"
    return any(one in data for one in (user_id.to_bytes(8), b"%d" % user_id, name.encode()))


def lose(path):
    for file in path.parent.glob(f"{path.name}*"):
        file.unlink()


# The files.


async def test_a_backup_copied_beside_an_old_log_is_named_and_restore_cures_it(
    discord, tmp_path, path
):
    copy = tmp_path / "copy.db"
    async with running(discord, tmp_path) as bot:
        await until(lambda: "Ready in" in bot.log)  # A start empties the write-ahead log.
        await discord.command(ANN, "pig start")
        await copies.back_up(path, copy)
        await discord.command(BOB, "pig start")
    assert files.has_wal(path)
    shutil.copy(copy, path)
    assert re.search("pigpoker.db-wal.*left over.*restore", await refusal(discord.url, tmp_path))

    code, log = await outcome(discord.url, tmp_path, "restore", copy, DISCORD_TOKEN="")
    assert (code, "ended with no result: 1" in log) == (0, True)
    assert not Path(f"{path}-wal").exists()
    assert on_record(path) == {ANN}


async def test_what_a_restore_replaces_keeps_its_log_and_can_be_restored(discord, tmp_path, path):
    no_wait = {"cogs.core.db.files._HANDOVER_SECONDS": 0}
    async with running(discord, tmp_path):
        assert "already running" in await refusal(
            discord.url, tmp_path, "restore", path, constants=no_wait
        )
        await discord.command(ANN, "pig start")
    said = await restore(path, DATA / "format-1.sqlite", None)
    assert (await files.check(path)).games == 6
    await restore(path, Path(re.search(r"kept as (.+);", said)[1]), None)
    assert (await files.check(path)).games == 1


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "missing or empty"),
        (lambda data: b"not a database" * 100, "not a database"),
        (lambda data: data[:12288] + b"\xff" * 4096 + data[16384:], "damaged"),
        (lambda data: data[:60] + (99).to_bytes(4) + data[64:], "newer version"),
        (lambda data: data[:68] + bytes(4) + data[72:], "another program's"),
    ],
)
async def test_a_bad_copy_replaces_nothing(tmp_path, old, spoil, cause):
    before, copy = old.read_bytes(), tmp_path / "copy.db"
    copy.write_bytes(spoil(before))
    with pytest.raises(SetupError, match=cause):
        await restore(old, copy, None)
    assert old.read_bytes() == before


async def test_a_list_of_erasures_that_cannot_be_read_stops_the_restore(tmp_path, old):
    before = old.read_bytes()
    (tmp_path / "backups" / "pigpoker-erasures.log").mkdir(parents=True)
    with pytest.raises(SetupError, match=r"pigpoker-erasures\.log"):
        await restore(old, DATA / "format-2.sqlite", tmp_path / "backups")
    assert old.read_bytes() == before


# Games.


async def back_up(room):
    await room.wait(1)
    await copies.back_up(room.path, room.path.with_name("copy.db"))


async def stop_and_restore(room, *, is_lost=False):
    with room.env._bot_scope():
        await room.env.bot.close()
    if is_lost:
        lose(room.path)
    said = await restore(room.path, room.path.with_name("copy.db"), None)
    await room.restart()
    return said


@pytest.mark.parametrize("is_lost", [False, True])
async def test_every_live_game_ends_with_no_result_and_its_board_says_so(room, is_lost):
    past = await room.poker()
    await room.give_up(room.one, past)
    solo = await room.show(room.one, "pig start", TRANSCRIPT_SEED)
    games = [solo, await room.poker(), await room.duel(pace="day"), await room.table()]
    waiting = [await room.show(room.mod, name) for name in ("poker challenge", "pig table")]
    await back_up(room)
    await room.press(room.one, solo, "Roll")
    for board in games[1:3]:
        await room.give_up(room.two, board)
    messages, as_finished = len(room.messages()), text(past)

    assert "ended with no result: 6" in await stop_and_restore(room, is_lost=is_lost)
    await room.wait(2 * DAY)
    assert len(room.messages()) == messages, "nobody is pinged, and no board is posted"
    for board in games + waiting:
        assert RESTORED in text(board)
        assert not re.search("Roll|Keep all|Accept|Join", str(labels(board)))
    assert text(past) == as_finished
    assert room.sql(
        "SELECT status, count(*), count(verdict), count(skill) FROM results GROUP BY status"
    ) == [("abandoned", 2, 2, 1), ("void", 8, 0, 0)]
    assert room.sql("SELECT * FROM games WHERE sync_at NOTNULL OR started_at ISNULL") == []
    assert "your turn" in text(await room.poker()), "their seats are free"


async def test_boards_that_were_posted_since_the_backup_stop_looking_live(room):
    first = await room.poker()
    await back_up(room)
    second = await room.show(room.one, "poker show")
    finished = await room.duel()
    await room.give_up(room.one, finished)
    later = [await room.table(), await room.duel(), await room.poker(two=room.three)]
    await stop_and_restore(room)
    assert is_link_to(first, second)
    assert RESTORED in text(second)
    assert "Two wins" in text(finished)
    for board in later:
        assert "no longer exists" in text(board)
        assert not labels(board)
    await room.wait(HOUR)
    assert room.sql("SELECT ending FROM games") == [("restored",)]


async def test_a_later_board_that_only_a_lost_database_knew_of_is_put_right_by_a_press(room):
    first = await room.poker()
    await back_up(room)
    second = await room.show(room.one, "poker show")
    await stop_and_restore(room, is_lost=True)
    assert RESTORED in text(first)
    await room.press(room.one, second, "Keep all")
    assert RESTORED in text(second)


async def test_only_players_whose_slow_game_was_still_going_on_are_pinged(room):
    board = await room.duel(pace="day")
    over = await room.duel(one=room.three, two=room.mod, pace="day")
    await back_up(room)
    await room.give_up(room.three, over)
    await stop_and_restore(room)
    ((whom, words),) = room.pings()
    assert whom == [room.one.id, room.two.id]
    assert "No result" in words
    assert words.endswith(f"/{board.id}")


async def test_nobody_gets_a_second_try_at_todays_puzzles(room):
    begun = await play(room, room.two, await known_daily(room, room.two), WORSE[:1])
    await back_up(room)
    await play(room, room.two, begun, WORSE[1:])
    await play(room, room.three, await room.show(room.three, "daily"), BEST[:2])
    await play(room, room.one, await room.show(room.one, "daily"), WORSE[:1])
    await room.press(*await ask(room, "forgetme", {}), "Confirm")
    await stop_and_restore(room)
    assert "Result: 0 of 5" in private(await room.run(room.two, "daily"))
    assert "Puzzle 3 of 5" in private(await room.run(room.three, "daily"))
    assert "Come back tomorrow" in private(await room.run(room.one, "daily"))
    assert "Puzzle 1 of 5" in private(await room.run(room.mod, "daily"))


async def test_todays_post_is_not_sent_again(discord, tmp_path, path, sql):
    async with running(discord, tmp_path):
        await discord.send(discord.command_event(ANN, "dicemod daily", post=True, hour=0))
        await until(lambda: sql("SELECT sent_day = date() FROM daily_posts") == [(1,)])
    sql("UPDATE daily_posts SET sent_day = '2020-01-01', tried_day = '2020-01-01', due_at = 0")
    await copies.back_up(path, tmp_path / "copy.db")
    await restore(path, tmp_path / "copy.db", None)
    async with running(discord, tmp_path):
        await until(lambda: sql("SELECT date(due_at, 'unixepoch') > date() FROM daily_posts")[0][0])
    assert len(discord.times_of(f"/channels/{HOME.channel_id}/messages$")) == 1


# Erasures.


async def erase(discord, user_id, command="forgetme", place=HOME, **options):
    question = await discord.command(user_id, command, place, **options)
    await discord.send(discord.press_event(user_id, question, "Confirm"))
    await until(lambda: discord.messages[question["id"]]["content"].startswith("Done."))


async def enrol(discord, user_id, place=HOME):
    await discord.press(user_id, await discord.command(user_id, "pig start", place), "Roll")


async def test_every_kind_of_erasure_is_repeated_after_the_database_is_lost(
    discord, tmp_path, path
):
    discord.user_install = True
    reset, removed = discord.add_servers(2)
    in_reset, in_removed, in_unused, stays = (FIRST_USER_ID + n for n in (404, 505, 606, 707))
    copy, log = tmp_path / "copy.db", tmp_path / "backups" / "pigpoker-erasures.log"
    async with running(discord, tmp_path):
        for user_id in (ANN, BOB, CAT):
            for place in (HOME, ELSEWHERE):
                await enrol(discord, user_id, place)
        for one in ((in_reset, reset), (in_removed, removed), (in_unused, DM), (stays, HOME)):
            await enrol(discord, *one)
        await discord.command(stays, "dicemod language", removed, language="de")
        await discord.command(stays, "dicemod timezone", reset, zone="Tokyo")
        await copies.back_up(path, copy)
        await erase(discord, ANN)
        await erase(discord, stays, "dicemod forget", member=User(BOB))
        await erase(discord, stays, "dicemod reset", reset)
        assert len(log.read_text().splitlines()) == 3, "each is on disk before it is called done"
        await discord.gateway.send({"id": str(removed.guild_id)}, "GUILD_DELETE")
        await until(lambda: run_sql(path, "SELECT count(removed_at) FROM servers") == [(1,)])
    discord.gateway.places.remove(removed)
    discord.clock_ahead = 366 * DAY
    async with running(discord, tmp_path):
        await until(lambda: len(log.read_text().splitlines()) == 5)
    lose(path)
    async with running(discord, tmp_path):  # It starts a new database.
        await erase(discord, CAT)
    lose(path)

    as_copied = copy.read_bytes()
    code, said = await outcome(discord.url, tmp_path, "restore", copy, DISCORD_TOKEN="")
    assert (code, "were repeated: 6" in said, "is back" in said) == (0, True, False)
    assert sorted(run_sql(path, "SELECT user_id, guild_id FROM members WHERE key NOTNULL")) == [
        (BOB, ELSEWHERE.guild_id),
        (stays, HOME.guild_id),
    ]
    for user_id in (ANN, CAT, in_reset, in_removed, in_unused):
        assert [has_trace(file, user_id) for file in (copy, path, log)] == [True, False, False]
    assert str(reset.guild_id) not in log.read_text()
    assert set(run_sql(path, "SELECT guild_id FROM results")) == {
        (HOME.guild_id,),
        (ELSEWHERE.guild_id,),
    }
    settings = run_sql(
        path, "SELECT language, timezone FROM servers WHERE guild_id > ?", ELSEWHERE.guild_id
    )
    assert settings == [(None, "Asia/Tokyo")]
    assert copy.read_bytes() == as_copied


@pytest.mark.parametrize("backup_dir", ["backups", "off"])
async def test_someone_who_came_back_before_a_backup_stays_in_it(
    discord, tmp_path, path, backup_dir
):
    first, second = tmp_path / "first.db", tmp_path / "second.db"
    folder = None if backup_dir == "off" else tmp_path / backup_dir
    async with running(discord, tmp_path, BACKUP_DIR=backup_dir):
        for user_id in (ANN, BOB, CAT):
            await enrol(discord, user_id)
        await copies.back_up(path, first)
        await erase(discord, ANN)
        await enrol(discord, ANN)
        await copies.back_up(path, second)
        await erase(discord, BOB)
    for copy, remaining in ((second, {ANN, CAT}), (first, {CAT}), (second, {ANN, CAT})):
        await restore(path, copy, folder)
        assert on_record(path) == remaining
    async with running(discord, tmp_path, BACKUP_DIR=backup_dir):
        await enrol(discord, BOB)
        await copies.back_up(path, tmp_path / "third.db")
        await erase(discord, ANN)
    for copy, remaining in ((second, {CAT}), (tmp_path / "third.db", {BOB, CAT})):
        await restore(path, copy, folder)
        assert on_record(path) == remaining


async def test_a_new_databases_backup_is_spared_the_erasures_of_a_lost_one(discord, tmp_path, path):
    async with running(discord, tmp_path):
        await erase(discord, ANN)
    lose(path)
    async with running(discord, tmp_path):
        await until(lambda: run_sql(path, "SELECT * FROM metadata WHERE name = 'latest_erasure'"))
        await enrol(discord, ANN)
        await copies.back_up(path, tmp_path / "copy.db")
    await restore(path, tmp_path / "copy.db", tmp_path / "backups")
    assert on_record(path) == {ANN}


@pytest.mark.parametrize("version", [1, 2, 3])
async def test_a_backup_of_an_old_format_is_upgraded_and_loses_the_erased(
    discord, tmp_path, path, sql, version
):
    shutil.copy(DATA / f"format-{version}.sqlite", path)
    sql("UPDATE members SET user_id = ?, name = 'player101' WHERE user_id = 1", ANN)
    live = sql("SELECT id FROM games WHERE ending ISNULL")
    async with running(discord, tmp_path):
        await erase(discord, ANN)
    (copy,) = (tmp_path / "backups").glob("*-before-upgrade.db")
    lose(path)
    # It is found beside the backup, though BACKUP_DIR is now another folder.
    said = await restore(path, copy, tmp_path / "elsewhere")
    assert "between the backup and the upgrade" in said
    assert (await files.check(path)).version == len(schema.migrations())
    assert on_record(path) == {2, 3}
    assert (has_trace(copy, ANN), has_trace(path, ANN)) == (True, False)
    assert sql("SELECT id FROM games WHERE ending = 'restored'") == live


async def test_a_list_that_cannot_be_written_blocks_nothing_and_is_made_up(discord, tmp_path, path):
    copy, log = tmp_path / "copy.db", tmp_path / "backups" / "pigpoker-erasures.log"
    log.mkdir(parents=True)
    async with running(discord, tmp_path) as bot:
        for user_id in (ANN, BOB, CAT):
            await enrol(discord, user_id)
        await copies.back_up(path, copy)
        await erase(discord, ANN)
        await erase(discord, BOB)
        assert on_record(path) == {CAT}
    assert bot.log.count("Cannot keep the list of erasures") == 1
    log.rmdir()
    log.write_text("erasure:12:34")  # A crash cut this line short.
    async with running(discord, tmp_path):
        await until(lambda: log.read_text().count("\n") == 2)
    lose(path)
    await restore(path, copy, log.parent)
    assert on_record(path) == {CAT}


@pytest.mark.parametrize("is_lost", [False, True])
async def test_with_no_backup_dir_only_the_database_knows_of_erasures(room, is_lost):
    await pig(room, room.one)
    await back_up(room)
    await room.press(*await ask(room, "forgetme", {}), "Confirm")
    assert "BACKUP_DIR is off" in await stop_and_restore(room, is_lost=is_lost)
    assert names_on_record(room) == (["One"] if is_lost else [])


async def test_a_missing_list_of_erasures_is_pointed_out(db, path, tmp_path):
    said = await restore(tmp_path / "other.db", path, tmp_path / "backups")
    assert f"no list of erasures at {tmp_path / 'backups' / 'other-erasures.log'}" in said
