"""A game has one live board, and it never stays behind."""

import pytest

from cogs.core.delivery import planner
from tests.known import COUNTING_SEED, seed_for
from tests.records import new_thread
from tests.room import DAY, HOUR, MINUTE, button, is_link_to, labels, private, text

SIXES = seed_for(6, 6, 6, 6)
EDITS = ("PATCH", r"^/channels/\d+/messages/")


def lose_the_next_answer(room):
    room.env.inject_error("POST", "/interactions/*", status=404, code=10062)


def latest(room):
    return room.messages()[-1]


async def test_a_press_on_an_older_copy_counts_and_makes_it_the_live_board(room):
    old = await room.show(room.one, "pig start", SIXES)
    roll = button(old, "Roll")["custom_id"]
    new = await room.show(room.one, "pig start")
    assert is_link_to(old, new)
    assert not (await room.send(room.one, old, roll)).followups
    assert "Running score this turn: 6" in text(old)
    assert is_link_to(new, old)


@pytest.mark.parametrize("label", ["Roll", "Hold"])
async def test_a_press_from_before_the_latest_move_makes_none_and_says_so(room, label):
    old = await room.show(room.one, "pig start", SIXES)
    await room.press(room.one, old, "Roll")
    stale = button(old, label)["custom_id"]
    new = await room.show(room.one, "pig roll")
    assert "no move was made" in private(await room.send(room.one, old, stale))
    assert "Running score this turn: 12" in text(old)
    assert is_link_to(new, old)
    assert room.sql("SELECT moves FROM games") == [("rr",)]


async def test_only_a_double_click_on_the_live_board_passes_in_silence(room):
    board = await room.show(room.one, "pig start", SIXES)
    await room.press(room.one, board, "Roll")
    roll, hold = (button(board, label)["custom_id"] for label in ("Roll", "Hold"))
    told = [bool((await room.send(room.one, board, one)).followups) for one in (roll, roll, hold)]
    assert told == [False, False, True]
    assert room.sql("SELECT moves FROM games") == [("rr",)]


async def test_leaving_a_game_that_has_ended_says_that_nothing_was_done(room):
    board = await room.poker()
    resign = button(board, "Resign")["custom_id"]
    await room.give_up(room.two, board)
    assert "no move was made" in private(await room.send(room.one, board, resign))


async def test_an_onlookers_press_moves_no_board(room):
    old = await room.poker()
    keep = button(old, "Keep all")["custom_id"]
    new = await room.show(room.two, "poker show")
    assert "/poker show" in private(await room.send(room.three, old, keep))
    assert is_link_to(old, new)


@pytest.mark.parametrize("ending", ["press", "time", "moderator", "forgetme", "reset"])
async def test_however_a_game_ends_no_message_shows_it_as_live(room, ending):
    boards = [await room.poker(), await room.show(room.two, "poker show")]
    if ending == "press":
        await room.give_up(room.two, boards[1])
    elif ending == "time":
        await room.wait(11 * MINUTE)
    elif ending == "moderator":
        await room.run(room.mod, "dicemod end", member=room.one)
    else:
        who, command = (
            (room.one, "forgetme") if ending == "forgetme" else (room.admin, "dicemod reset")
        )
        await room.press(who, await room.show(who, command), "Confirm")
    assert [labels(board) for board in boards] == [
        [],
        [["Review"], ["Rematch"]] * (ending != "reset"),
    ]
    assert ("no longer exists" in text(boards[1])) == (ending == "reset")


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (500, 0)])
async def test_a_move_whose_answer_is_lost_is_repainted_and_its_ping_sent(room, status, code):
    board = await room.poker()
    await room.wait(2 * MINUTE)
    room.env.inject_error("POST", "/interactions/*", status=status, code=code)
    await room.press(room.one, board, "Keep all")
    assert "Two, your turn" in text(board)
    assert [whom for whom, _ in room.pings()] == [[room.two.id]]


async def test_a_lost_challenge_is_posted_to_the_channel_with_its_ping(room):
    lose_the_next_answer(room)
    await room.run(room.one, "poker challenge", opponent=room.two)
    (posted,) = room.requests("POST", "^/channels")
    assert posted.json["allowed_mentions"]["users"] == [room.two.id]
    assert room.two.mention in posted.json["content"]
    await room.wait(15)
    (board,) = room.channel.history()
    await room.two.click(board, label="Accept")
    assert "One, your turn" in text(room.channel.history()[0])


async def test_a_lost_board_of_a_command_is_posted_and_the_old_one_shrinks(room):
    old = await room.show(room.one, "pig start", SIXES)
    lose_the_next_answer(room)
    await room.run(room.one, "pig roll")
    await room.wait(15)
    assert is_link_to(old, latest(room))
    assert latest(room).content == "Rolled a 6.\nOne to move."


@pytest.mark.parametrize("is_private", [False, True])
async def test_a_lost_board_that_cannot_be_posted_leaves_the_old_one_live(room, is_private):
    old = await room.show(room.one, "pig start", SIXES, private=is_private)
    for route in ("/channels/*", "/webhooks/*"):
        room.env.inject_error("POST", route, status=403, code=50013, times=None)
    lose_the_next_answer(room)
    await room.run(room.one, "pig roll")
    await room.wait(15)
    assert "Running score this turn: 6" in text(old)
    assert len(room.requests("POST", "^/channels")) == (not is_private)


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (403, 50013), (400, 50083)])
async def test_a_refused_edit_is_not_retried_and_a_late_press_repairs(room, caplog, status, code):
    boards = [await room.show(who, "pig start", SIXES) for who in (room.one, room.two)]
    room.env.inject_error("PATCH", "/channels/*", status=status, code=code, times=None)
    await room.wait(DAY + MINUTE)
    assert caplog.text.count("cannot be kept up to date") == 1
    await room.restart()
    await room.wait(HOUR)
    assert len(room.requests(*EDITS)) == len(boards)
    assert "no move was made" in private(await room.press(room.one, boards[0], "Roll"))
    assert "expired" in text(boards[0])


@pytest.mark.parametrize("status", [429, 503])
async def test_an_edit_that_may_work_later_is_tried_again(room, status):
    board = await room.poker()
    room.env.inject_error("PATCH", "/*", status=status, times=2)
    await room.run(room.mod, "dicemod end", member=room.one)
    assert "your turn" in text(board)
    await room.wait(10)
    assert "moderator ended" in text(board)


async def test_an_ended_games_edit_is_not_tried_for_ever(room, monkeypatch):
    monkeypatch.setattr(planner, "_MOST_FAILURES", 20)
    await room.poker()
    await room.restart()  # There is no token after it.
    room.env.inject_error("PATCH", "/*", status=503, times=None)
    before = len(room.requests(*EDITS))
    await room.run(room.mod, "dicemod end", member=room.one)
    await room.wait(HOUR)
    assert len(room.requests(*EDITS)) - before == 21
    assert room.sql("SELECT sync_at FROM games") == [(None,)]


async def test_a_board_is_right_soon_after_a_long_outage_of_discords(room):
    board = await room.poker()
    room.env.inject_error("PATCH", "/*", status=503, times=None)
    await room.run(room.mod, "dicemod end", member=room.one)
    await room.wait(8 * MINUTE)
    room.env.backend.faults.clear()
    await room.wait(15)
    assert "moderator ended" in text(board)


async def test_a_ping_that_failed_is_tried_again_before_any_follow_up(room):
    await room.poker()
    room.env.inject_error("POST", "/channels/*", status=503)
    await room.wait(8 * MINUTE)
    first, second = room.requests("POST", "^/channels")
    assert first.json["nonce"] == second.json["nonce"]
    assert room.requests("POST", "^/webhooks") == []


async def test_what_was_due_at_a_restart_is_done_after_it(room):
    board = await room.poker()
    room.env.inject_error("PATCH", "/*", status=503)
    await room.run(room.mod, "dicemod end", member=room.one)
    await room.restart()
    assert "moderator ended" in text(board)


async def test_a_second_tap_in_the_same_place_never_costs_a_game(room):
    """Where a board grows, its last row comes to lie where the last row was."""
    challenge = await room.show(room.one, "poker challenge", COUNTING_SEED, opponent=room.two)
    assert labels(challenge)[-1][0] == "Rules"
    await room.press(room.two, challenge, "Accept")
    for board in (challenge, await room.duel(), await room.table()):
        assert labels(board)[-1][0] == "Rules"
        question = (await room.press(room.one, board, -1, -1)).response
        assert labels(question) == [["Confirm", "Cancel"]], "Cancel lies under the second button"
    assert room.sql("SELECT count(ending) FROM games") == [(0,)]


async def test_an_old_board_shrinks_through_its_token_and_by_id_once_that_has_expired(room):
    for wait, edits_by_id in ((13 * MINUTE, 0), (15 * MINUTE, 1)):
        old = await room.show(room.one, "pig start")
        await room.wait(wait)
        assert is_link_to(old, await room.show(room.one, "pig show"))
        assert len(room.requests(*EDITS)) == edits_by_id


async def test_edits_that_get_401_are_made_after_the_restart(room):
    board = await room.show(room.one, "pig start")
    room.env.inject_error("PATCH", "/channels/*", status=401, times=None)
    await room.wait(DAY + 2 * HOUR)
    assert len(room.requests(*EDITS)) <= 13, "Discord blocks a bot that keeps knocking"
    room.env.backend.faults.clear()
    await room.restart()
    assert "expired" in text(board)


async def test_the_log_names_a_channel_once_for_all_its_threads(room, caplog):
    for number in range(3):
        await room.run(room.one, "pig start", where=new_thread(room, room.channel, str(number)))
    room.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    await room.wait(DAY + MINUTE)
    assert len(room.requests(*EDITS)) == 3
    assert caplog.text.count("cannot be kept up to date") == 1
    assert f"channel {room.channel.id} " in caplog.text


async def test_a_board_that_is_known_to_be_deleted_is_posted_again_for_a_ping(room):
    deleted = await room.poker()
    await room.mod.delete(deleted)
    await room.restart(downtime=MINUTE)  # The new deadline makes the bot try to edit it.
    await room.wait(5 * MINUTE)
    assert room.messages() == [], "only a ping is worth a new board"
    await room.wait(3 * MINUTE)
    board, ping = room.messages()
    assert "move soon" in ping.content
    assert ping.content.endswith(f"/{board.id}")
    await room.wait(3 * MINUTE)
    assert "ran out of time" in board.content


async def test_each_ping_of_a_game_has_a_nonce_of_its_own(room):
    """Discord would drop the second of two that share one."""
    board = await room.duel(SIXES)
    for who in (room.one, room.two, room.one):
        await room.wait(61)
        await room.press(who, board, "Roll", "Hold")
    await room.wait(8 * MINUTE)
    await room.restart(downtime=70)
    nonces = [one.json["nonce"] for one in room.requests("POST", "/channels/.*/messages")]
    assert len(nonces) == len(set(nonces)) == 5
    assert max(map(len, nonces)) <= 25
