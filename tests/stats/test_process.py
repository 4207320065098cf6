from bench.payloads import CHANNEL_ID, FIRST_USER_ID, GUILD_ID, Place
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


async def test_kill_9_during_an_export_leaves_no_file(discord, tmp_path):
    temporary = tmp_path / "temporary"
    temporary.mkdir()
    async with running(discord, tmp_path, TMPDIR=str(temporary)):
        report = await report_of_one_game(discord)
        uploads = discord.hang("@original")
        await discord.send(discord.press_event(MODERATOR, report, "Export CSV"))
        await until(lambda: uploads)
    assert list(temporary.iterdir()) == []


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
