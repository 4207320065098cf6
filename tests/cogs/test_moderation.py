import logging

import pytest
import simcord

from tests.disk import bytes_on_disk
from tests.room import button, labels, private, text

ERASURES = [("forgetme", {}), ("dicemod forget", {"member": "one"}), ("dicemod reset", {})]


async def ask(room, command, options):
    options = {name: getattr(room, who) for name, who in options.items()}
    who = room.one if command == "forgetme" else room.admin
    result = await room.run(who, command, **options)
    assert "cannot be undone" in private(result)
    assert labels(result.response) == [["Confirm", "Cancel"]]
    return who, result.response


def traces(room, user_id, name):
    """Return whether the id, and whether the name, is anywhere in the database's files."""
    data = bytes_on_disk(room.path)
    return user_id.to_bytes(8) in data or str(user_id).encode() in data, name.encode() in data


async def test_moderators_commands_are_hidden_from_members(room):
    hidden = set(room.mod.available_commands(room.channel))
    hidden -= set(room.one.available_commands(room.channel))
    assert hidden == {"stats", "dicemod end", "dicemod forget", "dicemod reset"}
    with pytest.raises(simcord.SetupError):
        await room.run(room.one, "stats")


async def test_a_server_cannot_widen_who_has_them(room):
    for command in await room.env.bot.tree.fetch_commands():
        room.guild.set_command_permissions(command.id, {room.one: True})
    assert "Manage Messages" in private(await room.run(room.one, "stats"))
    assert "Manage Messages" in private(await room.run(room.one, "dicemod end", member=room.two))
    assert "Manage Server" in private(await room.run(room.mod, "dicemod forget", member=room.two))
    assert "Manage Server" in private(await room.run(room.mod, "dicemod reset"))


async def test_buttons_check_the_permission_again(room):
    await room.run(room.one, "pig start")
    questions = [(await ask(room, *erasure))[1] for erasure in ERASURES[1:]]
    report = await room.show(room.admin, "stats")
    room.env.backend.edit_member(room.guild.id, room.admin.id, {"role_ids": []})
    assert "Manage Messages" in private(await room.press(room.admin, report, "Export"))
    for question in questions:
        assert "Manage Server" in private(await room.press(room.admin, question, "Confirm"))
    assert room.sql("SELECT count(*) FROM members") == [(1,)]


async def test_end_stops_a_members_games_here_with_no_result(room, caplog):
    caplog.set_level(logging.INFO, logger="cogs")
    solo = await room.show(room.two, "pig start")
    await room.press(room.two, solo, "Roll")
    duel = await room.poker()
    bystander = await room.show(room.one, "pig start")
    away = await room.show(room.two, "pig start", where=room.guild.create_text_channel("other"))
    assert "Ended 2 games" in private(await room.run(room.mod, "dicemod end", member=room.two))
    assert ["moderator" in text(board) for board in (solo, duel, bystander, away)] == [1, 1, 0, 0]
    for who in (room.one, room.two):
        assert "played 0 games" in text(await room.show(who, "profile"))
    assert f"Moderator {room.mod.id} ended" in caplog.text
    assert "no live game" in private(await room.run(room.mod, "dicemod end", member=room.two))


@pytest.mark.parametrize(("command", "options"), ERASURES)
@pytest.mark.parametrize("first", ["cancel", "lapse", "confirm"])
async def test_a_confirmation_can_be_cancelled_lapses_and_works_once(room, command, options, first):
    who, question = await ask(room, command, options)
    confirm = button(question, "Confirm")["custom_id"]
    if first == "lapse":
        await room.wait(301)
    else:
        await room.press(who, question, first.title())
        assert not labels(question)
    await room.run(room.one, "pig start")
    assert "changed nothing" in private(await room.send(who, question, confirm))
    assert room.sql("SELECT name FROM members") == [("One",)]


async def test_a_confirmation_survives_a_restart(room):
    await room.run(room.one, "pig start")
    who, question = await ask(room, "forgetme", {})
    await room.restart()
    await room.press(who, question, "Confirm")
    assert room.sql("SELECT name FROM members") == []


async def test_forgetme_resigns_and_erases_everywhere_and_opponents_keep_their_results(room):
    room.one = room.member("Unmistakable")
    other = room.elsewhere()
    past = await room.poker()
    await room.press(room.two, past, "Resign")
    boards = [await room.poker(), await other.poker()]
    solo = await room.show(room.one, "pig start")
    invitation = await room.show(room.three, "poker challenge", opponent=room.one)
    assert traces(room, room.one.id, "Unmistakable") == (True, True)

    await room.press(*await ask(room, "forgetme", {}), "Confirm")
    assert traces(room, room.one.id, "Unmistakable") == (False, False)
    for board in boards:
        assert f"{room.two.mention} wins" in text(board)
        assert "a former player resigned" in text(board)
    assert room.one.mention not in text(solo) + text(invitation)
    assert "Declined" in text(invitation)
    assert "1 win, 1 loss" in text(await room.show(room.two, "profile"))
    assert "a former player" in private(await room.press(room.two, past, "Review"))
    assert "no longer on record" in private(await room.press(room.two, past, "Rematch"))
    assert "played 0 games" in text(await room.show(room.one, "profile"))
    assert traces(room, room.one.id, "Unmistakable") == (False, False)
    assert "already" not in text(await room.show(room.one, "pig start"))


@pytest.mark.parametrize(("command", "options"), ERASURES[1:])
async def test_a_moderator_erases_in_this_server_only(room, caplog, command, options):
    caplog.set_level(logging.INFO, logger="cogs")
    other = room.elsewhere()
    for place in (room, other):
        await place.press(place.one, await place.poker(), "Resign")
    await room.press(*await ask(room, command, options), "Confirm")
    assert "played 0 games" in text(await room.show(room.one, "profile"))
    assert "played 1 game" in text(await other.show(other.one, "profile"))
    assert f"Moderator {room.admin.id}" in caplog.text


@pytest.mark.parametrize("by", ["reset", "removal"])
async def test_an_erased_server_leaves_nothing_in_the_file(room, by):
    past = await room.poker()
    await room.press(room.one, past, "Resign")
    live = await room.show(room.one, "pig start")
    if by == "reset":
        await room.press(*await ask(room, "dicemod reset", {}), "Confirm")
        for board, label in ((past, "Review"), (past, "Rematch"), (live, "Roll")):
            assert "no longer exists" in private(await room.press(room.one, board, label))
    else:
        room.env.backend.remove_guild(room.guild.id)
        await room.env.settle()
    for number in (room.guild.id, room.channel.id, room.one.id):
        assert traces(room, number, "Two") == (False, False)
    for table in ("members", "games", "seats", "results", "pings", "purges"):
        assert room.sql(f"SELECT * FROM {table}") == []


async def test_an_outage_of_a_server_erases_nothing(room):
    await room.run(room.one, "pig start")
    room.env.backend.emit("GUILD_DELETE", {"id": str(room.guild.id), "unavailable": True})
    await room.env.settle()
    assert room.sql("SELECT count(*) FROM games") == [(1,)]
