"""What an erasure leaves, in Discord and in the database's files."""

import contextlib
import logging
import sqlite3

import pytest

from tests.known import COUNTING_SEED
from tests.records import (
    ACE,
    ERASURES,
    ask,
    export_of,
    names_on_record,
    others_are_served,
    pig,
    traces,
    upload_stalled,
)
from tests.room import DAY, HOUR, MINUTE, labels, private, text

NAME = "Unmistakable"
NO_TRACE = (False, False)


@pytest.fixture(autouse=True)
def _name(room):
    room.env.backend.edit_member(room.guild.id, room.one.id, {"nick": NAME})


async def erase(room, command="forgetme", options=None):
    who, question = await ask(room, command, options or {})
    await room.press(who, question, "Confirm")
    assert text(question).startswith("Done.")


async def test_forgetme_resigns_and_erases_everywhere_and_opponents_keep_their_results(room):
    other = room.elsewhere()
    past = await room.poker()
    await room.give_up(room.two, past)
    boards = [await room.poker(), await room.duel(), await other.poker()]
    solo = await room.show(room.one, "pig start")
    invitation = await room.show(room.three, "poker challenge", opponent=room.one)
    await room.run(room.one, "challenges", allow=False)
    assert traces(room, room.one.id, NAME) == (True, True)

    await erase(room)
    assert traces(room, room.one.id, NAME) == NO_TRACE
    for board in boards:
        assert "Two wins" in text(board)
        assert "A former player resigned" in text(board)
    assert NAME not in text(solo) + text(invitation)
    assert "Roll" not in labels(solo)[0]
    assert "declined" in text(invitation)
    assert "1 win, 1 loss" in text(await room.show(room.two, "profile"))
    assert "a former player" in private(await room.press(room.two, past, "Review"))
    assert "no longer on record" in private(await room.press(room.two, past, "Rematch"))
    assert "no results here" in text(await room.show(room.one, "profile"))
    assert {(row["player"], row["name"]) for row in await export_of(room)} == {
        ("", "a former player"), (room.two.mention, "Two")
    }  # fmt: skip
    assert traces(room, room.one.id, NAME) == NO_TRACE
    assert not (await room.show(room.three, "poker challenge", opponent=room.one)).ephemeral
    assert "TURN 1" in text(await room.show(room.one, "pig start"))


async def test_a_table_plays_on_without_someone_who_erases_themselves(room):
    board = await room.table(COUNTING_SEED)
    for who in (room.two, room.three):
        await room.press(who, board, "Hold")
    await erase(room)
    assert NAME[:6] not in text(board)
    assert "ROUND 2" in text(board), "nobody waits for them"
    await room.give_up(room.two, board)
    assert "Three wins" in text(board)
    assert traces(room, room.one.id, NAME) == NO_TRACE


async def test_a_table_stops_naming_someone_who_left_it_and_is_then_erased(room):
    board = await room.table()
    await room.give_up(room.one, board)
    assert NAME[:6] in text(board)
    await erase(room)
    assert NAME[:6] not in text(board)


async def test_an_unstarted_table_passes_to_the_next_player_or_closes(room):
    shared = await room.show(room.one, "pig table")
    for who in (room.two, room.three):
        await room.press(who, shared, "Join")
    alone = await room.show(room.one, "pig table", where=room.guild.create_text_channel("other"))
    await erase(room)
    assert NAME[:6] not in text(shared)
    assert "closed" in text(alone)
    assert traces(room, room.one.id, NAME) == NO_TRACE
    await room.press(room.two, shared, "Start")
    assert "ROUND 1" in text(shared)


@pytest.mark.parametrize(("command", "options"), ERASURES[1:])
async def test_a_moderator_erases_in_this_server_only(room, caplog, command, options):
    caplog.set_level(logging.INFO, logger="cogs")
    other = room.elsewhere()
    for place in (room, other):
        await place.give_up(place.one, await place.poker())
    await erase(room, command, options)
    assert "no results here" in text(await room.show(room.one, "profile"))
    assert "played 1 game" in text(await other.show(other.one, "profile"))
    assert f"Moderator {room.admin.id}" in caplog.text
    assert str(room.one.id) not in caplog.text


async def test_a_reset_shows_live_boards_as_gone_and_leaves_nothing(room):
    past = await room.poker()
    await room.give_up(room.one, past)
    live = [
        await room.show(room.one, "pig start"),
        await room.duel(),
        await room.table(),
        await room.show(room.three, "poker challenge", opponent=room.one),
    ]
    await erase(room, "dicemod reset")
    for who in (room.one, room.two):
        assert traces(room, who.id, NAME) == NO_TRACE
    await room.wait(15)
    for board in live:
        assert "no longer exists" in text(board)
        assert not labels(board)
    assert "no longer exists" in private(await room.press(room.one, past, "Review"))
    for table in ("games", "players", "seats", "results", "pings", "purges", "channels"):
        assert room.sql(f"SELECT * FROM {table}") == []
    assert "TURN 1" in text(await room.show(room.one, "pig start"))


async def test_no_press_after_a_reset_changes_a_finished_board(room):
    boards = [await room.poker(), await room.duel(), await room.table(None, room.one, room.two)]
    boards.append(await room.show(room.one, "pig start", ACE))
    await room.press(room.one, boards[-1], "Roll", "Roll", "Roll", "Roll", "Hold")
    for board in boards[:-1]:
        await room.give_up(room.one, board)
    # No sweep has run, so the database has yet to hear that the last board is up to date.
    as_finished = [(text(board), labels(board)) for board in boards]
    await erase(room, "dicemod reset")
    for board in boards:
        for label in labels(board)[0]:
            for who in (room.one, room.three):
                assert "no longer exists" in private(await room.press(who, board, label))
    await room.wait(15)
    assert [(text(board), labels(board)) for board in boards] == as_finished
    assert room.sql("SELECT * FROM games") == []


async def test_a_reset_drops_a_ping_that_is_overdue_and_leaves_its_board_alone(room):
    board = await room.duel(pace="day")
    await room.wait(2 * MINUTE)
    room.env.inject_error("POST", "/channels/*/messages", times=1)
    await room.give_up(room.two, board)
    assert room.sql("SELECT ping FROM games") == [("result",)]
    as_finished = text(board)
    await erase(room, "dicemod reset")
    await room.wait(MINUTE)
    assert (text(board), room.pings()) == (as_finished, [])
    assert room.sql("SELECT * FROM games") == []


async def test_a_reset_takes_the_buttons_off_a_board_that_has_yet_to_show_its_ending(room):
    board = await room.duel()
    await room.restart()
    room.env.inject_error("PATCH", "/channels/*/messages/*", times=1)
    await room.run(room.mod, "dicemod end", member=room.one)
    assert "Roll" in labels(board)[0]
    await erase(room, "dicemod reset")
    await room.wait(15)
    assert "no longer exists" in text(board)
    assert not labels(board)


@pytest.mark.parametrize(("command", "options"), ERASURES[:2])
async def test_only_the_opponent_hears_that_a_slow_game_ended_in_an_erasure(room, command, options):
    board = await room.duel(pace="day")
    await room.wait(HOUR)
    earlier = len(room.pings())
    await erase(room, command, options)
    await room.wait(2 * DAY)
    ((whom, words),) = room.pings()[earlier:]
    assert whom == [room.two.id]
    assert "Two wins" in words
    for said in (words, text(board)):
        assert NAME not in said
        assert str(room.one.id) not in said


async def test_a_ping_that_is_overdue_neither_names_nor_reaches_someone_erased_since(room):
    await room.duel(pace="day")
    await room.wait(2 * MINUTE)
    room.env.inject_error("POST", "/channels/*/messages", times=1)
    await room.run(room.mod, "dicemod end", member=room.one)
    assert room.sql("SELECT ping_seats FROM games") == [("1 2",)]
    await erase(room)
    await room.wait(MINUTE)
    assert [whom for whom, _ in room.pings()] == [[room.two.id]]


@pytest.mark.parametrize(("command", "options"), ERASURES)
@pytest.mark.parametrize("kind", ["report", "export"])
async def test_done_waits_for_what_is_being_sent_with_the_name(room, command, options, kind):
    await pig(room, room.one)
    report = await room.show(room.mod, "stats")
    who, question = await ask(room, command, options)
    start = room.run(room.mod, "stats") if kind == "report" else room.press(room.mod, report, 0)
    async with upload_stalled(room, start):
        queued = await room.press(room.mod, report, "Export CSV")
        await room.press(who, question, "Confirm")
        await others_are_served(room)
        assert names_on_record(room) == []
        assert "Done" not in text(question)
    assert "Done" in text(question)
    assert traces(room, room.one.id, NAME) == NO_TRACE
    assert queued.response.content
    for file in queued.response.attachments:
        assert NAME.encode() not in await file.read()


async def test_done_is_not_said_while_another_program_keeps_the_traces_in_the_file(room):
    await pig(room, room.one)
    who, question = await ask(room, "forgetme", {})
    with contextlib.closing(sqlite3.connect(room.path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM members").fetchall()
        await room.press(who, question, "Confirm")
    assert text(question).startswith("The erasure has begun")
    await room.wait(15)
    assert traces(room, room.one.id, NAME) == NO_TRACE


@pytest.mark.parametrize(("command", "options"), ERASURES)
@pytest.mark.parametrize("failing", ["PATCH", "*"])
async def test_an_erasure_whose_answer_fails_is_never_denied(room, command, options, failing):
    await pig(room, room.one)
    who, question = await ask(room, command, options)
    room.env.inject_error(failing, "/webhooks/*", times=None)
    await room.press(who, question, "Confirm")
    assert names_on_record(room) == []
    tried = [one.json["content"] for one in room.env.http_requests if "/webhooks/" in one.path]
    assert [words[:5] for words in tried] == ["Done.", "Done."]


async def test_an_erasure_whose_press_cannot_be_acknowledged_can_be_confirmed_again(room):
    await pig(room, room.one)
    who, question = await ask(room, "forgetme", {})
    room.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await room.press(who, question, "Confirm")
    assert names_on_record(room) == [NAME]
    await room.press(who, question, "Confirm")
    assert names_on_record(room) == []


@pytest.mark.parametrize("ending", ["declined", "withdrawn", "lapsed", "unstarted table"])
async def test_what_came_to_nothing_is_gone_within_the_hour(room, ending):
    await pig(room, room.two)
    if ending == "unstarted table":
        await room.press(room.one, await room.show(room.two, "pig table"), "Join")
    else:
        board = await room.show(room.two, "poker challenge", opponent=room.one)
        if ending != "lapsed":
            await room.press(room.one if ending == "declined" else room.two, board, "Decline")
    assert names_on_record(room) == ["Two", NAME]
    await room.wait(DAY if ending == "lapsed" else 0)
    await room.wait(HOUR)
    assert names_on_record(room) == ["Two"]
    assert traces(room, room.one.id, NAME) == NO_TRACE
    assert room.sql("SELECT kind FROM games") == [("pig",)]
    assert room.sql("SELECT * FROM pings") == []


@pytest.mark.parametrize("then", ["an hour", "forgetme"])
async def test_someone_who_only_joined_and_left_a_table_leaves_no_trace(room, then):
    await room.wait(15)
    board = await room.show(room.two, "pig table")
    await room.press(room.three, board, "Join")
    await room.press(room.one, board, "Join", "Leave")
    await room.press(room.two, board, "Start")
    await room.give_up(room.two, board)
    await (erase(room) if then == "forgetme" else room.wait(HOUR))
    assert traces(room, room.one.id, NAME) == NO_TRACE


async def test_turning_challenges_off_outlasts_the_tidying(room):
    board = await room.show(room.two, "poker challenge", opponent=room.one)
    await room.press(room.one, board, "Decline")
    await room.run(room.one, "challenges", allow=False)
    await room.wait(HOUR)
    assert names_on_record(room) == [NAME]
