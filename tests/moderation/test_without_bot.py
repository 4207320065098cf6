"""Erasure in DMs and in servers that the bot is not in, through the real process."""

import contextlib
import shutil

import pytest

from bench.payloads import BOT_DM, DM, ELSEWHERE, FIRST_USER_ID, HOME, SERVER_WITHOUT_BOT, User
from tests.disk import bytes_on_disk
from tests.known import DATA
from tests.loopback import running, until
from tests.room import DAY, HOUR

ANN, BOB, CAT = (FIRST_USER_ID + number for number in (101, 202, 303))


@pytest.fixture(autouse=True)
def _user_install(discord):
    discord.user_install = True


def traces(path, user_id):
    """Return whether the id, and whether the name, is anywhere in the database's files."""
    data, name = bytes_on_disk(path), f"player{user_id - FIRST_USER_ID}"
    return user_id.to_bytes(8) in data or str(user_id).encode() in data, name.encode() in data


def on_record(sql):
    return {user_id for (user_id,) in sql("SELECT user_id FROM members WHERE user_id NOTNULL")}


@contextlib.asynccontextmanager
async def running_on(discord, folder, day):
    """Run the bot that many days after the first, by Discord's clock. The host's stands still."""
    discord.clock_ahead = (day - 900) * DAY
    async with running(discord, folder, BACKUP_DIR="off") as bot:
        await until(lambda: "Ready in" in bot.log)
        yield bot
        assert await bot.stop() == 0
    assert "Traceback" not in bot.log, bot.log


async def test_a_friend_with_only_buttons_erases_themselves_everywhere(discord, tmp_path, path):
    discord.access.not_installed.add(BOB)
    async with running(discord, tmp_path):
        await discord.command(BOB, "pig start", HOME)
        board = await discord.command(ANN, "poker challenge", DM, opponent=User(BOB))
        await discord.press(BOB, board, "Accept")
        menu = await discord.command(ANN, "play", DM)
        privacy = await discord.press(BOB, await discord.press(BOB, menu, "Help"), "Privacy")
        lapsed = await discord.press(BOB, privacy, "Forget me")
        await discord.press(BOB, dict(lapsed), "Cancel")
        await discord.send(discord.press_event(BOB, lapsed, "Confirm"))
        await until(lambda: "changed nothing" in discord.messages_in(DM)[-1]["content"])
        question = await discord.press(BOB, discord.messages_in(DM)[-1], "Forget me")
        assert "in every server and DM?" in question["content"]
        assert traces(path, BOB) == (True, True)

        await discord.send(discord.press_event(BOB, question, "Confirm"))
        await until(lambda: discord.messages[question["id"]]["content"].startswith("Done. You are"))
        assert (traces(path, BOB), traces(path, ANN)) == ((False, False), (True, True))
        await until(lambda: "A former player resigned" in discord.messages[board["id"]]["content"])
    on_the_way = {lapsed["id"], question["id"], discord.messages_in(DM)[-2]["id"]}
    for change in discord.history:
        assert change.message["id"] not in on_the_way or "command" not in change.message["content"]
    assert discord.refused_calls == []


@pytest.mark.parametrize("place", [DM, SERVER_WITHOUT_BOT], ids=lambda at: at.kind.name)
async def test_a_place_is_erased_after_a_year_without_use(discord, tmp_path, path, sql, place):
    async with running_on(discord, tmp_path, day=0):
        for who, where in ((ANN, place), (BOB, BOT_DM), (CAT, HOME)):
            await discord.press(who, await discord.command(who, "pig start", where), "Roll")
    async with running_on(discord, tmp_path, day=364.9):
        await discord.command(BOB, "help", BOT_DM)
    assert on_record(sql) == {ANN, BOB, CAT}
    async with running_on(discord, tmp_path, day=365.1):
        await until(lambda: traces(path, ANN) == (False, False))
        await until(lambda: sql("SELECT * FROM purges") == [])
    assert on_record(sql) == {BOB, CAT}
    guild_id = place.guild_id or -place.channel_id
    for table in ("results", "channels", "servers", "places_without_bot"):
        assert sql(f"SELECT * FROM {table} WHERE guild_id = ?", guild_id) == []


@pytest.mark.parametrize("version", [1, 3])
async def test_the_year_counts_from_the_upgrade_for_old_records(
    discord, tmp_path, path, sql, version
):
    shutil.copy(DATA / f"format-{version}.sqlite", path)
    sql("UPDATE members SET user_id = ?, name = 'player101' WHERE user_id = 1", ANN)
    if version == 3:
        sql("UPDATE servers SET has_bot = 0")
    for day in (2000, 2364):
        async with running_on(discord, tmp_path, day):
            await until(lambda: sql("SELECT count(used_at) FROM places_without_bot") == [(1,)])
        assert ANN in on_record(sql)
    async with running_on(discord, tmp_path, 2365.1):
        await until(lambda: traces(path, ANN) == (False, False))


@pytest.mark.parametrize("first_day", [0, 1800])  # The host's clock is far ahead, or far behind.
async def test_a_removed_server_has_seven_of_discords_days(discord, tmp_path, path, sql, first_day):
    async with running_on(discord, tmp_path, first_day):
        await discord.command(ANN, "pig start", ELSEWHERE)
        await discord.gateway.send({"id": str(ELSEWHERE.guild_id)}, "GUILD_DELETE")
        await until(lambda: sql("SELECT count(removed_at) FROM servers") == [(1,)])
    discord.gateway.places.remove(ELSEWHERE)
    async with running_on(discord, tmp_path, first_day + 7 - HOUR / DAY):
        await discord.command(BOB, "pig start")
    assert on_record(sql) == {ANN, BOB}
    async with running_on(discord, tmp_path, first_day + 7 + HOUR / DAY):
        await until(lambda: traces(path, ANN) == (False, False))
