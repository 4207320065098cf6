import logging

import discord
import pytest
import simcord

from bench.payloads import FIRST_USER_ID
from tests.disk import run_sql
from tests.loopback import running
from tests.records import (
    ERASURES,
    ask,
    names_on_record,
    new_thread,
    pig,
    private_thread,
    store_daily_set,
)
from tests.room import DAY, button, labels, private, text


async def test_moderators_commands_are_hidden_from_members(room):
    hidden = set(room.mod.available_commands(room.channel))
    hidden -= set(room.one.available_commands(room.channel))
    assert hidden == {
        "stats",
        *(f"dicemod {one}" for one in ("end", "forget", "reset", "language", "timezone", "daily")),
    }
    with pytest.raises(simcord.SetupError):
        await room.run(room.one, "stats")


async def test_a_server_cannot_widen_who_has_them(room):
    for command in await room.env.bot.tree.fetch_commands():
        room.guild.set_command_permissions(command.id, {room.one: True})
    assert "Manage Messages" in private(await room.run(room.one, "stats"))
    assert "Manage Messages" in private(await room.run(room.one, "dicemod end", member=room.two))
    assert "Manage Server" in private(await room.run(room.mod, "dicemod forget", member=room.two))
    assert "Manage Server" in private(await room.run(room.mod, "dicemod reset"))
    assert "Manage Server" in private(await room.run(room.mod, "dicemod language", language="de"))
    assert "Manage Server" in private(await room.run(room.mod, "dicemod timezone", zone="Tokyo"))
    assert "Manage Server" in private(await room.run(room.mod, "dicemod daily", post=True))
    assert room.sql("SELECT language, timezone FROM servers") in ([], [(None, None)])
    assert room.sql("SELECT * FROM daily_posts") == []


async def test_buttons_check_the_permission_again(room):
    await pig(room, room.one)
    questions = [(await ask(room, *erasure))[1] for erasure in ERASURES[1:]]
    report = await room.show(room.admin, "stats")
    room.env.backend.edit_member(room.guild.id, room.admin.id, {"role_ids": []})
    assert "Manage Messages" in private(await room.press(room.admin, report, "Export"))
    for question in questions:
        assert "Manage Server" in private(await room.press(room.admin, question, "Confirm"))
    assert names_on_record(room) == ["One"]


async def test_end_stops_a_members_games_here_with_no_result(room, caplog):
    caplog.set_level(logging.INFO, logger="cogs")
    solo = await room.show(room.two, "pig start")
    await room.press(room.two, solo, "Roll")
    ended = [solo, await room.poker(), await room.duel(), await room.table()]
    invitation = await room.show(room.three, "poker challenge", opponent=room.two)
    bystander = await room.show(room.one, "pig start")
    away = await room.show(room.two, "pig start", where=room.guild.create_text_channel("other"))
    assert "Ended 4 games" in private(await room.run(room.mod, "dicemod end", member=room.two))
    assert all("moderator" in text(board) for board in ended)
    assert not any("moderator" in text(board) for board in (invitation, bystander, away))
    assert set(room.sql("SELECT status, verdict FROM results")) == {("void", None)}
    assert f"Moderator {room.mod.id} ended" in caplog.text


async def test_end_names_the_channels_with_a_game_that_the_moderator_can_see(room):
    seen = room.guild.create_text_channel("seen")
    overwrites = {room.mod: discord.PermissionOverwrite(view_channel=False)}
    hidden = room.guild.create_text_channel("hidden", overwrites=overwrites)
    thread = new_thread(room, room.channel)
    await room.elsewhere().poker()
    answer = private(await room.run(room.mod, "dicemod end", member=room.two))
    assert answer == "Two has no live game in this channel."
    secret = private_thread(room, room.two)
    for place in (seen, hidden, thread, new_thread(room, hidden), secret):
        await room.run(room.two, "pig start", where=place)
    answer = private(await room.run(room.mod, "dicemod end", member=room.two))
    assert answer.endswith(f"where they have one: {seen.mention}, {thread.mention}")
    assert room.sql("SELECT * FROM games WHERE ending NOTNULL") == []


async def test_end_gives_a_moderator_no_way_round_their_own_results(room):
    solo = await room.show(room.mod, "pig start")
    await room.press(room.mod, solo, "Roll")
    await room.poker(one=room.mod)
    await room.run(room.mod, "pig challenge", opponent=room.computer)
    await room.give_up(room.mod, await room.table(None, room.two, room.three, room.mod))
    await room.run(room.two, "pig start")

    answer = private(await room.run(room.mod, "dicemod end", member=room.mod))
    assert answer.startswith("3 games go on: you cannot end a game that you are or were in.")
    answer = private(await room.run(room.mod, "dicemod end", member=room.two))
    assert answer.startswith("Ended 1 game of Two, with no result.\n2 games go on")
    live = room.sql("SELECT kind FROM games WHERE ending ISNULL ORDER BY id")
    assert live == [("pig",), ("poker",), ("duel",), ("table",)]
    assert "Ended 3 games" in private(await room.run(room.admin, "dicemod end", member=room.mod))


async def test_end_takes_down_the_moderators_own_challenge_which_has_no_result_to_lose(room):
    await room.run(room.mod, "poker challenge")
    answer = private(await room.run(room.mod, "dicemod end", member=room.mod))
    assert answer == "Closed 1 challenge or table of Mod that had not started."


async def test_end_counts_games_against_each_opponent_apart_from_what_never_started(room):
    games = [await room.poker(), await room.poker(two=room.three), await room.poker(two=room.mod)]
    waiting = [await room.show(room.one, command) for command in ("pig challenge", "pig table")]
    assert private(await room.run(room.mod, "dicemod end", member=room.one)).splitlines() == [
        "Ended 2 games of One, with no result.",
        "Closed 2 challenges or tables of One that had not started.",
        "1 game goes on: you cannot end a game that you are or were in. Ask another moderator.",
    ]
    assert ["moderator" in text(board) for board in games] == [True, True, False]
    assert not any(map(labels, waiting))


async def test_end_leaves_a_table_that_the_member_has_left(room):
    board = await room.table()
    await room.give_up(room.two, board)
    assert "no live game" in private(await room.run(room.mod, "dicemod end", member=room.two))


async def test_the_language_is_kept_until_it_is_set_to_auto(room):
    async def is_english():
        return "Roll" in labels(await room.show(room.one, "pig start"))[0]

    answer = private(await room.run(room.admin, "dicemod language", language="de"))
    assert "Deutsch" in answer
    assert "Private replies follow each member's own" in answer
    await room.restart()
    assert not await is_english()
    await room.run(room.admin, "dicemod language", language="auto")
    assert await is_english()


async def test_forget_names_the_member_and_counts_their_games_or_asks_nothing(room):
    await room.elsewhere().poker()
    answer = await room.run(room.admin, "dicemod forget", member=room.one)
    assert "not on record" in private(answer)
    assert not labels(answer.response)
    await room.give_up(room.one, await room.poker())
    await room.run(room.one, "pig start")
    await room.run(room.one, "poker challenge")  # A challenge is not a game.
    who, question = await ask(room, *ERASURES[1])
    assert "Erase One, who has 2 games," in text(question)
    await room.press(who, question, "Confirm")
    assert "Done. One, who had 2 games," in text(question)


@pytest.mark.parametrize("kind", ["poker", "duel", "table"])
async def test_a_manager_cannot_win_a_game_by_erasing_their_opponent(room, kind):
    await room.run(
        room.one, "poker challenge", opponent=room.admin, where=new_thread(room, room.channel)
    )
    _, question = await ask(room, *ERASURES[1])  # A challenge is not a game.
    board = await getattr(room, kind)(None, room.admin, room.one)

    asked_again = await room.run(room.admin, "dicemod forget", member=room.one)
    for refused in (asked_again, await room.press(room.admin, question, "Confirm")):
        assert "You have a game under way with that member" in private(refused)
        assert private(refused).endswith(f"/{board.id}")
    assert "One" in names_on_record(room)
    assert room.sql("SELECT * FROM results") == []

    await room.give_up(room.admin, board)
    await room.press(room.admin, question, "Confirm")
    assert "One" not in names_on_record(room)


async def test_a_manager_may_erase_themselves_and_other_peoples_opponents(room):
    await room.poker()
    await room.poker(one=room.admin, two=room.three)
    for member in ("one", "admin"):
        await room.press(*await ask(room, "dicemod forget", {"member": member}), "Confirm")
    assert sorted(names_on_record(room)) == ["Three", "Two"]


@pytest.mark.parametrize(("command", "options"), ERASURES)
async def test_only_whoever_asked_can_answer_a_question(room, command, options):
    await room.run(room.one, "pig start")
    rival = room.member("Rival", manage_guild=True)
    board = await room.show(rival, "pig start")
    who, question = await ask(room, command, options)
    for label in ("Confirm", "Cancel"):
        answer = await room.send(rival, board, button(question, label)["custom_id"])
        assert "for someone else" in private(answer)
    assert names_on_record(room) == ["One", "Rival"]
    await room.press(who, question, "Confirm")
    assert "One" not in names_on_record(room)


@pytest.mark.parametrize(("command", "options"), ERASURES)
@pytest.mark.parametrize("first", ["cancel", "lapse", "confirm"])
async def test_a_confirmation_can_be_cancelled_lapses_and_works_once(room, command, options, first):
    await room.run(room.one, "challenges", allow=False)
    who, question = await ask(room, command, options)
    confirm = button(question, "Confirm")["custom_id"]
    if first == "lapse":
        await room.wait(301)
    else:
        await room.press(who, question, first.title())
        assert not labels(question)
    await room.run(room.one, "pig start")
    assert "changed nothing" in private(await room.send(who, question, confirm))
    assert names_on_record(room) == ["One"]


async def test_a_confirmation_survives_a_restart(room):
    await room.run(room.one, "pig start")
    who, question = await ask(room, "forgetme", {})
    await room.restart()
    await room.press(who, question, "Confirm")
    assert names_on_record(room) == []


@pytest.mark.parametrize(("command", "options"), ERASURES)
async def test_question_and_answer_each_name_what_there_is_to_lose(room, command, options):
    def named(message):
        return {one for one in ("Live games", "streaks", "/challenges") if one in text(message)}

    other = room.elsewhere()
    await other.run(other.two, "challenges", allow=False)
    await other.run(other.two, "pig start")
    store_daily_set(other, other.two)
    await pig(room, room.one)
    await room.run(room.one, "poker challenge")  # A challenge is not a game.
    who, early = await ask(room, command, options)
    assert named(early) == ({"/challenges"} if command == "forgetme" else set())

    await room.run(room.one, "challenges", allow=False)
    await room.run(room.one, "pig start")
    store_daily_set(room, room.one)
    _, late = await ask(room, command, options)
    await room.press(who, early, "Confirm")
    assert text(early).startswith("Done.")
    for message in (late, early):
        assert named(message) == {"Live games", "streaks", "/challenges"}
        assert "Messages already posted keep" in text(message)
    assert room.sql("SELECT guild_id FROM puzzle_results") == [(other.guild.id,)]
    assert len(room.sql("SELECT * FROM no_challenges")) == 1


async def test_someone_on_record_only_for_puzzles_can_be_erased(room):
    store_daily_set(room, room.one)
    who, question = await ask(room, *ERASURES[1])
    assert "Erase Puzzler, who has 0 games," in text(question)
    assert "Puzzle answers and streaks" in text(question)
    await room.press(who, question, "Confirm")
    assert names_on_record(room) == []
    assert room.sql("SELECT * FROM puzzle_results") == []


async def test_forgetme_claims_nothing_for_someone_who_was_never_on_record(room):
    who, question = await ask(room, "forgetme", {})
    await room.press(who, question, "Confirm")
    assert "nothing was erased" in text(question)


async def test_a_reset_keeps_the_language_the_zone_and_the_daily_post(room):
    await room.run(room.admin, "dicemod language", language="de")
    await room.run(room.admin, "dicemod timezone", zone="Tokyo")
    await room.run(room.admin, "dicemod daily", post=True)
    await room.press(*await ask(room, "dicemod reset", {}), "Confirm")
    await room.restart()
    assert room.sql("SELECT language, timezone FROM servers") == [("de", "Asia/Tokyo")]
    before = len(room.requests("POST", r"/channels/\d+/messages"))
    await room.wait(DAY + 60)
    assert len(room.requests("POST", r"/channels/\d+/messages")) == before + 1


async def test_a_bad_hour_that_gets_past_discord_sets_nothing(discord, tmp_path):
    async with running(discord, tmp_path):
        event = discord.command_event(FIRST_USER_ID, "dicemod daily")
        event["data"]["options"][0]["options"] = [
            {"name": "post", "type": 5, "value": True},
            {"name": "hour", "type": 4, "value": 24},
        ]
        assert "from 0 to 23" in (await discord.deliver(event))["content"]
    assert run_sql(tmp_path / "pigpoker.db", "SELECT * FROM daily_posts") == []
