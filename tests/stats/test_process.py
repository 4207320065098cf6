import pytest

from bench.payloads import CHANNEL_ID, FIRST_USER_ID, GUILD_ID, Place
from tests.disk import run_sql
from tests.loopback import running, until

MODERATOR = FIRST_USER_ID


async def report_of_one_game(discord):
    for command in ("pig start", "pig quit"):
        await discord.command(MODERATOR, command)
    return await discord.command(MODERATOR, "stats")


async def test_the_exports_first_file_edits_the_original_response(discord, tmp_path):
    async with running(discord, tmp_path):
        press = discord.press_event(MODERATOR, await report_of_one_game(discord), "Export CSV")
        (file,) = (await discord.deliver(press))["attachments"]
    assert file["filename"].endswith(".csv")
    assert discord.times_of(f"{press['token']}/messages/@original")
    assert not discord.times_of(f"{press['token']}$")


@pytest.mark.parametrize("label", ["Export CSV", "Export Excel"])
async def test_kill_9_during_an_upload_leaves_no_file(discord, tmp_path, label):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    async with running(discord, tmp_path, TMPDIR=str(temporary)):
        report = await report_of_one_game(discord)
        uploads = discord.hang("@original")
        await discord.send(discord.press_event(MODERATOR, report, label))
        await until(lambda: uploads)
    assert list(temporary.iterdir()) == []
    assert list(tmp_path.glob("*export*")) == []


async def test_what_kill_9_leaves_of_an_unfinished_workbook_goes_at_the_next_start(
    discord, tmp_path
):
    path = tmp_path / "pigpoker.db"
    async with running(discord, tmp_path):
        report = await report_of_one_game(discord)
        # Copies of the one row, in other seats, keep the bot writing for seconds.
        columns = [row[1] for row in run_sql(path, "PRAGMA table_info(results)")]
        values = ", ".join("n" if one == "seat" else one for one in columns)
        run_sql(
            path,
            f"""WITH copies (n) AS (VALUES (2) UNION SELECT n + 1 FROM copies WHERE n < 30000)
                INSERT INTO results SELECT {values} FROM results, copies""",
        )
        await discord.send(discord.press_event(MODERATOR, report, "Export Excel"))
        await until(lambda: list(tmp_path.glob("*export*/*")))
    assert list(tmp_path.glob("*export*/*"))
    async with running(discord, tmp_path):
        assert list(tmp_path.glob("*export*")) == []


async def test_a_thread_with_only_its_documented_fields_is_reported_on(discord, tmp_path):
    thread_id = str(CHANNEL_ID + 1)
    metadata = {
        "archived": True, "auto_archive_duration": 60, "locked": False,
        "archive_timestamp": "2026-01-01T00:00:00+00:00",
    }  # fmt: skip
    thread = {
        "id": thread_id, "name": "game night", "type": 11, "permissions": "0",
        "guild_id": str(GUILD_ID), "parent_id": str(CHANNEL_ID), "thread_metadata": metadata,
    }  # fmt: skip
    async with running(discord, tmp_path):
        await discord.command(MODERATOR, "pig start")
        await discord.command(MODERATOR, "pig start", Place(int(thread_id)))
        event = discord.command_event(MODERATOR, "stats")
        event["data"]["options"] = [{"name": "channel", "type": 7, "value": thread_id}]
        event["data"]["resolved"] = {"channels": {thread_id: thread}}
        assert "1 started" in str((await discord.deliver(event))["embeds"])
