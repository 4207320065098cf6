import shutil
import signal
import stat
import types
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

from bench.payloads import FIRST_USER_ID
from bench.process import BOT
from cogs.core.clock import Clock
from cogs.core.db import schema
from cogs.host import backups, copies
from tests.disk import run_sql
from tests.known import DATA
from tests.loopback import launched, outcome, refusal, running, until

COUNT = "SELECT count(*) FROM games"


async def test_a_backup_needs_a_database_and_overwrites_nothing(discord, tmp_path, path):
    assert "no database" in await refusal(discord.url, tmp_path, "backup", "copy.db")
    shutil.copy(DATA / "format-1.sqlite", path)
    assert "already exists" in await refusal(discord.url, tmp_path, "backup", path)


async def test_a_copy_a_day_and_the_newest_seven_stay(host, tmp_path, path):
    folder = tmp_path / "copies"
    days = ["pigpoker-2020-01-01-before-upgrade.db"]
    days += [f"pigpoker-2020-01-0{day}.db" for day in range(1, 10)]
    others = ["mine.db", "other-2019-01-01.db", "pigpoker-2019-13-45.db"]
    async with host.running(BACKUP_DIR="off"):
        folder.mkdir()
        for name in days + others:
            (folder / name).touch()
    async with host.running(BACKUP_DIR="copies"):
        await until(lambda: "Backed up" in host.log)
    *rest, today = sorted(folder.iterdir())
    assert [file.name for file in rest] == others + days[-6:]
    assert run_sql(today, COUNT) == [(0,)]


@pytest.mark.parametrize("days_wrong", [-365, -1, 1, 365])
async def test_copies_and_check_go_by_discords_day(discord, tmp_path, old, days_wrong):
    discord.clock_ahead = days_wrong * 86400
    day = datetime.now(UTC).date() + timedelta(days=days_wrong)
    async with running(discord, tmp_path) as bot:
        await until(lambda: bot.log.count("Backed up") == 2)
    assert sorted(copy.name for copy in (tmp_path / "backups").iterdir()) == [
        f"pigpoker-{day}-before-upgrade.db",
        f"pigpoker-{day}.db",
    ]
    assert "is from today" in (await outcome(discord.url, tmp_path, "check"))[1]


@pytest.mark.parametrize("days_ahead", [1, 365])
async def test_copies_named_for_days_to_come_go_first_and_stand_for_no_day(
    discord, tmp_path, days_ahead
):
    folder, today = tmp_path / "backups", datetime.now(UTC).date()
    names = [f"pigpoker-{today + timedelta(days=days)}.db" for days in range(days_ahead + 7)]
    async with running(discord, tmp_path, BACKUP_DIR="off"):
        folder.mkdir()
        for name in names[days_ahead:]:
            (folder / name).write_text("misdated")
    assert "no copy with a believable date" in (await outcome(discord.url, tmp_path, "check"))[1]
    for days in range(2):
        discord.clock_ahead = days * 86400
        async with running(discord, tmp_path) as bot:
            await until(lambda: "Backed up" in bot.log)
    assert [run_sql(folder / name, COUNT) for name in names[:2]] == [[(0,)], [(0,)]]
    misdated = [name.replace(".db", "-misdated.db") for name in names[-5:]]
    assert sorted(copy.name for copy in folder.iterdir()) == names[:2] + misdated


async def test_a_daily_copy_never_takes_the_last_of_the_disk(host, tmp_path, old, monkeypatch):
    room = types.SimpleNamespace(free=old.stat().st_size + 1)
    monkeypatch.setattr(shutil, "disk_usage", lambda _place: room)
    async with host.running():
        await until(lambda: "too full" in host.log)
    assert all("before-upgrade" in copy.name for copy in (tmp_path / "backups").iterdir())


async def test_a_backup_that_fails_does_not_stop_play(discord, host, tmp_path):
    (tmp_path / "a file").touch()
    async with host.running(BACKUP_DIR="a file"):
        await until(lambda: "daily backup to BACKUP_DIR failed" in host.log)
        assert (await discord.command(FIRST_USER_ID, "pig start"))["components"]


async def test_the_newest_good_copy_outlives_a_lost_database(host, tmp_path, monkeypatch):
    folder = tmp_path / "copies"
    folder.mkdir()
    for day in (1, 2):
        good = shutil.copy(DATA / "format-2.sqlite", folder / f"pigpoker-2020-01-0{day}.db")
    (folder / "pigpoker-2020-01-03.db").write_text("damaged" * 100)
    today = date(2020, 1, 4)
    monkeypatch.setattr(Clock, "utc_day", lambda _clock: today)
    monkeypatch.setattr(backups, "LOOK_SECONDS", 0.01)
    for _restart in range(2):
        async with host.running(BACKUP_DIR="copies"):
            for _day in range(5):
                today += timedelta(days=1)
                await until(lambda: f"pigpoker-{today}.db" in host.log)  # noqa: B023
    assert host.log.count(f"`pigpoker restore {good}`") == 1
    assert good.read_bytes() == (DATA / "format-2.sqlite").read_bytes()
    assert sorted(int(copy.stem[-2:]) for copy in folder.glob("*.db")) == [2, *range(8, 15)]
    _, lines = await host.check(BACKUP_DIR="copies")
    assert f"{good.name}, from a lost database, stays" in lines["BACKUP_DIR"]


async def test_an_upgrade_takes_a_fresh_copy_first(host, tmp_path, old, sql):
    copy = tmp_path / "copies" / f"pigpoker-{datetime.now(UTC).date()}-before-upgrade.db"
    copy.parent.mkdir()
    copy.write_text("from an earlier try")
    games = sql("SELECT * FROM games")
    async with host.running(BACKUP_DIR="copies"):
        assert sql("PRAGMA user_version") == [(len(schema.migrations()),)]
    async with host.running(BACKUP_DIR="copies"):  # With nothing to upgrade, the copy stands.
        assert run_sql(copy, "PRAGMA user_version") == [(1,)]
    assert run_sql(copy, "SELECT * FROM games") == games


async def test_an_upgrade_spares_a_kept_copy_of_the_same_name(host, tmp_path, old):
    kept = tmp_path / f"pigpoker-{datetime.now(UTC).date()}-before-upgrade.db"
    kept.write_text("kept")
    Path(f"{kept}.keep").touch()
    async with host.running(BACKUP_DIR="."):
        assert kept.read_text() == "kept"
    assert run_sql(kept.with_stem(f"{kept.stem}-again"), "PRAGMA user_version") == [(1,)]


async def test_an_upgrade_does_not_begin_if_its_copy_fails(host, old):
    before = old.read_bytes()
    assert "has not begun" in await host.refusal(BACKUP_DIR=str(old))
    assert old.read_bytes() == before


async def test_with_only_a_token_an_upgrade_and_each_day_get_a_private_copy(discord, tmp_path, old):
    async with running(discord, tmp_path) as bot:
        await until(lambda: bot.log.count("Backed up") == 2)
    folder = tmp_path / "backups"
    before_upgrade, daily = sorted(folder.iterdir())
    assert run_sql(before_upgrade, "PRAGMA user_version") == [(1,)]
    assert run_sql(daily, "PRAGMA user_version") == [(len(schema.migrations()),)]
    modes = [stat.S_IMODE(one.stat().st_mode) for one in (folder, before_upgrade, daily)]
    assert modes == [0o700, 0o600, 0o600]


@pytest.mark.parametrize("word", ["off", "OFF"])
async def test_backups_can_be_turned_off(discord, tmp_path, old, word):
    async with running(discord, tmp_path, BACKUP_DIR=word) as bot:
        await discord.command(FIRST_USER_ID, "pig start")
        assert await bot.stop() == 0
    assert "upgraded with no copy taken first" in bot.log
    assert [one for one in tmp_path.iterdir() if one.is_dir()] == []


async def test_databases_in_one_folder_each_get_their_copies_beside_them(discord, tmp_path):
    for name in ("dice.live", "dice.test"):
        async with running(discord, tmp_path, DATABASE_PATH=f"data/{name}") as bot:
            await until(lambda: "Backed up" in bot.log)
        assert "copies of an earlier one" not in bot.log
    found = sorted(one.name.partition("-")[0] for one in (tmp_path / "data/backups").iterdir())
    assert found == ["dice.live", "dice.test"]


@pytest.fixture
def large(old, sql):
    """A database that takes long enough to copy for a test to catch it half-way."""
    sql("CREATE TABLE filler AS SELECT zeroblob(20000000)")
    return old


async def half_way(bot, folder):
    """Freeze ``bot`` while it writes a copy in ``folder``, and return that copy."""
    await until(lambda: any(folder.glob("*.partial-*/copy")), pause=0)
    bot.child.send_signal(signal.SIGSTOP)
    (copy,) = folder.glob("*.partial-*/copy")
    return copy


async def test_the_next_backup_clears_a_killed_one_but_not_a_running_one(discord, tmp_path, large):
    folder = tmp_path / "by hand"
    mine = folder / "notes.partial-draft" / "text"
    mine.parent.mkdir(parents=True)
    mine.touch()
    async with launched(discord.url, tmp_path, [BOT, "backup", folder / "first.db"]) as bot:
        copy = await half_way(bot, folder)
        await copies.back_up(large, folder / "second.db")
        assert copy.exists()
    await copies.back_up(large, folder / "third.db")
    assert sorted(one.name for one in folder.iterdir()) == [
        mine.parent.name,
        "second.db",
        "third.db",
    ]


@pytest.mark.parametrize(("command", "place"), [("restore", "."), ("backup", "copies")])
async def test_the_next_start_clears_a_killed_copy(discord, host, tmp_path, large, command, place):
    folder = tmp_path / place
    file = folder / "file.db"
    if command == "restore":
        shutil.copy(large, file)
    async with launched(discord.url, tmp_path, [BOT, command, file]) as bot:
        copy = await half_way(bot, folder)
    discord.fail("users/@me", 401)  # So that no later backup can be what clears it.
    await host.refusal(BACKUP_DIR="copies")
    assert not copy.parent.exists()
