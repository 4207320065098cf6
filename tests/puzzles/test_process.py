"""Puzzles in the real process: races, kills, and a Discord that loses answers."""

import asyncio

import pytest

from bench.loopback import Loopback, custom_id
from bench.payloads import DM, EPHEMERAL, FIRST_USER_ID, HOME
from tests.loopback import RESET, running, until
from tests.puzzles.playing import KNOWN, WORSE

ANN = FIRST_USER_ID


async def known_daily(discord, sql):
    await discord.command(ANN, "daily")
    sql("UPDATE puzzle_sets SET puzzles = ?", KNOWN)
    return await discord.command(ANN, "daily")


async def finish(discord, place=HOME):
    screen = await discord.command(ANN, "daily", place)
    for label in WORSE:
        screen = await discord.press(ANN, await discord.press(ANN, screen, label), "Next")
    return screen


def public(discord):
    return [one for one in discord.messages.values() if not one["flags"] & EPHEMERAL]


async def test_members_who_ask_at_once_get_the_same_set(discord, tmp_path):
    async with running(discord, tmp_path):
        screens = await asyncio.gather(*(discord.command(ANN + n, "daily") for n in range(10)))
    assert len({custom_id(screen, "Keep all") for screen in screens}) == 1


async def test_of_two_devices_at_once_one_answer_stands_and_outlasts_a_kill(discord, tmp_path, sql):
    async with running(discord, tmp_path):  # Leaving this kills the bot.
        await discord.press(ANN, await known_daily(discord, sql), "Keep all")
        phone, laptop = [await discord.command(ANN, "daily") for _ in range(2)]
        verdicts = await asyncio.gather(
            discord.press(ANN, phone, "Hold"), discord.press(ANN, laptop, "Roll")
        )
    async with running(discord, tmp_path):
        verdicts.append(await discord.press(ANN, laptop, "Roll"))
    assert all("Not the best" in one["content"] for one in verdicts)
    assert sql("SELECT json_array_length(answers), right_answers FROM puzzle_results") == [(2, 0)]


async def test_a_reroll_right_behind_its_marks_includes_them(discord, tmp_path, sql):
    async with running(discord, tmp_path):
        screen = await known_daily(discord, sql)
        *_, verdict = await asyncio.gather(
            *(discord.press(ANN, screen, label) for label in ("1", "2", "Re-roll"))
        )
    assert "Right!" in verdict["content"]


async def test_a_slow_answer_does_not_cover_up_a_newer_one(discord, tmp_path, sql):
    async with running(discord, tmp_path):
        screen = await known_daily(discord, sql)
        slow, go_on = discord.press_event(ANN, screen, "1"), asyncio.Event()

        async def held_up(request):
            await go_on.wait()
            return await Loopback.handle(discord, request)

        discord.answer(f"{slow['id']}.*/callback", held_up)
        marked = await discord.send(slow)
        await discord.press(ANN, screen, "Re-roll")
        await discord.command(ANN, "daily")  # By now the bot has seen the verdict arrive.
        go_on.set()
        assert not custom_id(await marked, "Next")
        await until(lambda: custom_id(discord.messages[screen["id"]], "Next"))


async def test_two_taps_on_share_post_once(discord, tmp_path):
    async with running(discord, tmp_path):
        end = await finish(discord)
        await asyncio.gather(*(discord.press(ANN, end, "Share") for _ in range(2)))
    assert len(public(discord)) == 1


@pytest.mark.parametrize("loss", [(403, 50013), (RESET, 0)])
async def test_a_share_that_was_lost_or_refused_can_be_made_again(discord, tmp_path, loss):
    async with running(discord, tmp_path) as bot:
        end = await finish(discord)
        discord.fail("callback", *loss)
        assert "Try again" in (await discord.press(ANN, end, "Share"))["content"]
        assert public(discord) == []
        post = await discord.press(ANN, end, "Share")
    assert public(discord) == [post]
    assert "Traceback" not in bot.log


async def test_a_share_that_did_arrive_is_not_posted_twice(discord, tmp_path):
    async with running(discord, tmp_path):
        end = await finish(discord)
        discord.fail("callback", RESET, after_acting=True)
        await discord.press(ANN, end, "Share")
        await until(lambda: discord.times_of("@original"))
        await discord.command(ANN, "daily")  # By now the bot has heard that it arrived.
        assert "already shared" in (await discord.press(ANN, end, "Share"))["content"]
    assert len(public(discord)) == 1


async def test_share_is_refused_where_the_member_may_not_write(discord, tmp_path):
    async with running(discord, tmp_path):
        end = await finish(discord)
        discord.access.deny(HOME, "send_messages")
        assert "in a channel where you can" in (await discord.press(ANN, end, "Share"))["content"]
        assert public(discord) == []
        discord.access.deny(HOME)
        post = await discord.press(ANN, end, "Share")
    assert public(discord) == [post]


async def test_a_share_that_discord_makes_private_does_not_count(discord, tmp_path):
    async with running(discord, tmp_path):
        end = await finish(discord)
        discord.access.forced_private.add(HOME.channel_id)
        reply = await discord.press(ANN, end, "Share")
        await until(lambda: "is not shared" in discord.messages[reply["id"]]["content"])
        discord.access.forced_private.clear()
        post = await discord.press(ANN, end, "Share")
    assert public(discord) == [post]


async def test_a_dm_has_its_own_set_with_answers_and_share(discord, tmp_path, sql):
    discord.user_install = True
    async with running(discord, tmp_path):
        await finish(discord)
        end = await finish(discord, DM)
        assert "Today: 1 player" in str(end)
        assert str(await discord.press(ANN, end, "Answers")).count("of 1 right") == 5
        post = await discord.press(ANN, end, "Share")
    assert public(discord) == [post]
    assert sql("SELECT count(DISTINCT puzzles) FROM puzzle_sets") == [(2,)]
    assert discord.refused_calls == []
