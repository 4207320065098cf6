import re
import shutil
from pathlib import Path

import pytest

from bench.payloads import FIRST_USER_ID
from cogs.core.db import files
from cogs.core.errors import SetupError
from cogs.host import backups
from tests.disk import run_sql
from tests.known import DATA
from tests.loopback import outcome, refusal, running, until

COUNT = "SELECT count(*) FROM games"


async def test_a_backup_needs_a_database_and_overwrites_nothing(discord, tmp_path, path):
    assert "no database" in await refusal(discord.url, tmp_path, "backup", "copy.db")
    shutil.copy(DATA / "format-1.sqlite", path)
    assert "already exists" in await refusal(discord.url, tmp_path, "backup", path)


async def test_a_backup_copied_beside_an_old_log_is_named_and_restore_cures_it(
    discord, tmp_path, path, sql
):
    copy = tmp_path / "copy.db"
    async with running(discord, tmp_path):
        await discord.command(FIRST_USER_ID, "pig start")
        await backups.back_up(path, copy)
        await discord.command(FIRST_USER_ID + 1, "pig start")
    assert files.has_wal(path)
    shutil.copy(copy, path)
    assert re.search("pigpoker.db-wal.*left over.*restore", await refusal(discord.url, tmp_path))

    code, log = await outcome(discord.url, tmp_path, "restore", copy, DISCORD_TOKEN="")
    assert (code, "erasures" in log) == (0, True)
    assert not Path(f"{path}-wal").exists()
    assert sql(COUNT) == [(1,)]


async def test_what_a_restore_replaces_keeps_its_log_and_can_be_restored(discord, tmp_path, path):
    async with running(discord, tmp_path):
        assert "already running" in await refusal(discord.url, tmp_path, "restore", path)
        await discord.command(FIRST_USER_ID, "pig start")
    kept = await backups.restore(path, DATA / "format-1.sqlite")
    assert (await files.check(path)).version == 1
    await backups.restore(path, kept)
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
        await backups.restore(old, copy)
    assert old.read_bytes() == before


async def test_a_copy_a_day_and_the_newest_seven_stay(discord, tmp_path, old):
    folder = tmp_path / "copies"
    (folder / "pigpoker-2020-01-10.db.partial-abc").mkdir(parents=True)
    days = [f"pigpoker-2020-01-0{day}.db" for day in range(1, 10)]
    others = ["mine.db", "other-2019-01-01.db"]
    for name in days + others:
        (folder / name).touch()
    async with running(discord, tmp_path, BACKUP_DIR="copies") as bot:
        await until(lambda: "Backed up" in bot.log)
    *rest, today = sorted(folder.iterdir())
    assert [file.name for file in rest] == others + days[-6:]
    assert run_sql(today, COUNT) != [(0,)]


async def test_a_backup_that_fails_does_not_stop_play(discord, tmp_path, old):
    async with running(discord, tmp_path, BACKUP_DIR=str(old)) as bot:
        await until(lambda: "daily backup to BACKUP_DIR failed" in bot.log)
        assert (await discord.command(FIRST_USER_ID, "pig start"))["components"]
