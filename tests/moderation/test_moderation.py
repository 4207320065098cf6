import logging

import discord
import pytest
import simcord

from tests.records import ERASURES, ask, names_on_record, new_thread
from tests.room import button, labels, private, text


async def test_moderators_commands_are_hidden_from_members(room):
    hidden = set(room.mod.available_commands(room.channel))
    hidden -= set(room.one.available_commands(room.channel))
    assert hidden == {
        "stats",
        *(f"dicemod {one}" for one in ("end", "forget", "reset", "language")),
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


async def test_buttons_check_the_permission_again(room):
    await room.run(room.one, "pig start")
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
    for who in (room.one, room.two):
        assert "played 0 games" in text(await room.show(who, "profile"))
    assert f"Moderator {room.mod.id} ended" in caplog.text


async def test_end_names_the_channels_with_a_game_that_the_moderator_can_see(room):
    seen = room.guild.create_text_channel("seen")
    overwrites = {room.mod: discord.PermissionOverwrite(view_channel=False)}
    hidden = room.guild.create_text_channel("hidden", overwrites=overwrites)
    thread = new_thread(room, room.channel)
    await room.elsewhere().poker()
    answer = private(await room.run(room.mod, "dicemod end", member=room.two))
    assert answer == "Two has no live game in this channel."
    for place in (seen, hidden, thread, new_thread(room, hidden)):
        await room.run(room.two, "pig start", where=place)
    answer = private(await room.run(room.mod, "dicemod end", member=room.two))
    assert answer.endswith(f"where they have one: {seen.mention}, {thread.mention}")
    assert room.sql("SELECT * FROM games WHERE ending NOTNULL") == []


async def test_end_leaves_alone_the_moderators_own_games_against_people(room):
    spared = [await room.poker(one=room.mod), await room.table(None, room.two, room.mod)]
    ended = [
        await room.show(room.mod, "pig challenge", opponent=room.computer),
        await room.show(room.two, "pig start"),
    ]
    for member in (room.mod, room.two):
        answer = private(await room.run(room.mod, "dicemod end", member=member))
        assert "Ended 1 game of" in answer
        assert "cannot end your own game" in answer
    assert ["moderator" in text(board) for board in spared + ended] == [False, False, True, True]


async def test_end_leaves_a_table_that_the_member_has_left(room):
    board = await room.table()
    await room.give_up(room.two, board)
    assert "no live game" in private(await room.run(room.mod, "dicemod end", member=room.two))


async def test_the_language_is_kept_until_it_is_set_to_auto(room):
    async def is_english():
        return "Nobody is ranked" in text(await room.show(room.one, "leaderboard", game="pig"))

    assert "Deutsch" in private(await room.run(room.admin, "dicemod language", language="de"))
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
