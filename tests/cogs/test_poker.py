import re

import pytest

from dicecore import poker
from dicecore.dice import seal
from dicecore.poker_solver import best_keep
from tests.known import COUNTING_SEED, DRAW_SEED
from tests.room import button, labels, pinged, private, text


def faces(board):
    return ["".join(re.findall(r"\d", label)) for label in labels(board)[0]]


def player(board, seat):
    return re.findall(rf"Player {seat} (<@\d+>)", text(board))[0]


async def test_a_whole_game(room):
    board = await room.poker(COUNTING_SEED)
    assert faces(board) == list("12456")
    assert labels(board)[1:] == [["Re-roll", "Keep all"], ["Resign"]]
    assert f"{room.one.mention}, your turn" in text(board)
    assert re.search(r"Runs out <t:\d+:R>", text(board))
    assert f"Seal: {seal(COUNTING_SEED)}" in text(board)

    await room.press(room.one, board, 0, 1, "Re-roll")
    assert faces(board) == list("22466")
    assert f"{room.two.mention}, your turn" in text(board)

    await room.press(room.two, board, "Keep all")
    for phrase in (
        f"{room.two.mention} wins\nTwo pair beats one pair.",
        "Rolled 1 2 4 5 6 (Nothing, 6 high)\nKept 4 5 6, got 2 2\n## 2 2 4 5 6\nOne pair, 2s",
        "Rolled 2 2 4 6 6 and kept all\n## 2 2 4 6 6\nTwo pair, 6s and 2s",
        f"{room.one.mention} 0–1 {room.two.mention}",
        f"Seal: {seal(COUNTING_SEED)}",
    ):
        assert phrase in text(board)
    assert labels(board) == [["Rematch", "Review"]]


async def test_the_same_category_is_decided_by_the_dice(room):
    board = await room.poker(COUNTING_SEED)
    await room.press(room.one, board, 0, 1, "Re-roll")
    await room.press(room.two, board, 4, "Re-roll")
    assert f"{room.one.mention} wins\nOne pair each, so the dice decide: 5 beats 4." in text(board)


async def test_a_draw(room):
    board = await room.poker(DRAW_SEED)
    await room.press(room.one, board, "Keep all")
    await room.press(room.two, board, "Keep all")
    assert "Draw" in text(board)
    assert "wins" not in text(board)
    assert f"0–0 {room.two.mention}, 1 tied" in text(board)


async def test_marks_show_in_the_label_and_toggle(room):
    board = await room.poker(COUNTING_SEED)
    unmarked = labels(board)
    assert button(board, "Re-roll")["disabled"]
    await room.press(room.one, board, 2)
    assert labels(board)[0][2] != unmarked[0][2]
    assert faces(board) == list("12456")
    assert labels(board)[1][0] == "Re-roll 1 die"
    await room.press(room.one, board, 0, 1, 3, 4)
    assert labels(board)[1][0] == "Re-roll 5 dice"
    await room.press(room.one, board, *range(5))
    assert labels(board) == unmarked


async def test_keep_all_ignores_marks(room):
    board = await room.poker(COUNTING_SEED)
    await room.press(room.one, board, 0, "Keep all")
    assert "Rolled 1 2 4 5 6 and kept all" in text(board)


async def test_marks_survive_a_restart(room):
    board = await room.poker(COUNTING_SEED)
    await room.press(room.one, board, 0, 3)
    await room.restart()
    await room.press(room.one, board, "Re-roll")
    assert "Kept 2 4 6, got 2 2" in text(board)


async def test_each_press_is_exactly_one_call_to_discord(room):
    board = await room.show(room.one, "poker challenge")
    before = len(room.env.http_requests)
    await room.press(room.two, board, "Accept")
    await room.press(room.one, board, 0, "Re-roll")
    await room.press(room.two, board, "Keep all")
    assert [call.json["type"] for call in room.env.http_requests[before:]] == [7] * 4


@pytest.mark.parametrize("label", [1, "Re-roll", "Keep all"])
async def test_only_the_player_to_move_may_choose(room, label):
    board = await room.poker()
    await room.press(room.one, board, 0)
    assert "not your turn" in private(await room.press(room.two, board, label))
    assert "/poker challenge" in private(await room.press(room.three, board, label))
    assert room.sql("SELECT moves FROM games") == [("",)]


@pytest.mark.parametrize("label", [1, "Keep all"])
@pytest.mark.parametrize("who", ["one", "two"])
async def test_an_old_copy_is_repainted_and_makes_no_move(room, who, label):
    old = await room.poker(COUNTING_SEED)
    new = await room.show(room.two, "poker show")
    await room.press(room.one, new, "Keep all")
    await room.press(getattr(room, who), old, label)
    assert (old.embeds, old.components) == (new.embeds, new.components)
    assert room.sql("SELECT moves FROM games") == [("-",)]


@pytest.mark.parametrize(("quitter", "winner"), [("one", "two"), ("two", "one")])
async def test_either_player_resigns_from_any_copy_and_loses(room, quitter, winner):
    quitter, winner = getattr(room, quitter), getattr(room, winner)
    old = await room.poker()
    await room.press(room.one, await room.show(room.one, "poker show"), "Keep all")
    assert "/poker challenge" in private(await room.press(room.three, old, "Resign"))
    await room.press(quitter, old, "Resign")
    assert f"{winner.mention} wins" in text(old)
    assert f"{quitter.mention} resigned" in text(old)
    assert "people: 0 wins, 1 loss" in text(await room.show(quitter, "profile"))


async def test_a_deleted_board_comes_back_as_it_stood(room):
    board = await room.poker()
    await room.press(room.one, board, 0, "Re-roll")
    embeds = board.embeds
    await room.mod.delete(board)
    assert (await room.show(room.one, "poker show")).embeds == embeds


async def test_show_needs_a_game(room):
    assert "/poker challenge" in private(await room.run(room.one, "poker show"))


@pytest.mark.parametrize(("pause", "pings"), [(55, 0), (65, 1)])
async def test_the_turn_pings_only_someone_who_has_been_away(room, pause, pings):
    board = await room.show(room.one, "poker challenge")
    for who, label, waiting in ((room.two, "Accept", room.one), (room.one, "Keep all", room.two)):
        await room.wait(pause)
        followups = (await room.press(who, board, label)).followups
        assert [pinged(message) for message in followups] == [[waiting.id]] * pings
    await room.wait(pause)
    assert not (await room.press(room.two, board, "Keep all")).followups


@pytest.mark.parametrize(("asker", "other"), [("one", "two"), ("two", "one")])
async def test_a_rematch_swaps_seats_whoever_asks(room, asker, other):
    asker, other = getattr(room, asker), getattr(room, other)
    first = await room.poker()
    await room.press(room.two, first, "Resign")
    assert "/poker challenge" in private(await room.press(room.three, first, "Rematch"))
    board = (await room.press(asker, first, "Rematch")).response
    assert "your own challenge" in private(await room.press(asker, board, "Accept"))
    await room.press(other, board, "Accept")
    assert (player(board, 1), player(board, 2)) == (room.two.mention, room.one.mention)
    await room.press(room.two, board, "Resign")
    assert f"{room.two.mention} 0–2 {room.one.mention}" in text(board)


async def test_the_computer_answers_with_a_best_keep_in_the_same_reply(room):
    board = await room.show(room.one, "poker challenge", COUNTING_SEED, opponent=room.computer)
    assert (player(board, 1), player(board, 2)) == (room.one.mention, room.computer.mention)
    await room.press(room.one, board, 0, 1, 2, 3, 4)
    before = len(room.env.http_requests)
    await room.press(room.one, board, "Re-roll")
    assert len(room.env.http_requests) == before + 1
    assert best_keep((1, 2, 3, 6, 6), against=(2, 2, 2, 4, 6))[0] == (6, 6)
    assert "Rolled 1 2 3 6 6 (One pair, 6s)\nKept 6 6, got 1 4 4" in text(board)
    assert f"{room.one.mention} wins" in text(board)


async def test_a_rematch_with_the_computer_starts_at_once_with_seats_swapped(room):
    board = await room.show(room.one, "poker challenge", opponent=room.computer)
    await room.press(room.one, board, "Keep all")
    room.seeds.append(COUNTING_SEED)
    board = (await room.press(room.one, board, "Rematch")).response
    assert (player(board, 1), player(board, 2)) == (room.computer.mention, room.one.mention)
    assert "Kept 6, got 2 2 2 6" in text(board)
    dealt = poker.replay(COUNTING_SEED, [[0, 1, 2, 3]]).turns[1].dealt
    assert faces(board) == list(map(str, dealt))
    await room.press(room.one, board, "Keep all")
    board = (await room.press(room.one, board, "Rematch")).response
    assert player(board, 1) == room.one.mention


async def test_the_computer_plays_many_people_at_once(room):
    for who in (room.one, room.two):
        assert faces(await room.show(who, "poker challenge", opponent=room.computer))
