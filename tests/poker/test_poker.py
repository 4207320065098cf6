import re

import pytest

from dicecore import poker
from dicecore.dice import seal
from dicecore.poker_solver import best_keep
from tests.known import COUNTING_SEED, DRAW_SEED
from tests.room import MINUTE, button, labels, private, text


def faces(board):
    return ["".join(re.findall(r"\d", label)) for label in labels(board)[0]]


def player(board, seat):
    return re.findall(rf"Player {seat} · (\w+)", text(board))[0]


async def test_a_whole_game(room):
    board = await room.poker(COUNTING_SEED)
    assert faces(board) == list("12456")
    assert labels(board)[1:] == [["Re-roll 0 dice", "Keep all"], ["Rules", "Resign"]]
    assert "One, your turn" in text(board)
    assert re.search(r"Time is up <t:\d+:R>", text(board))
    assert f"Seal: {seal(COUNTING_SEED)}" in text(board)

    await room.press(room.one, board, 0, 1, "Re-roll")
    assert faces(board) == list("22466")
    assert "Two, your turn" in text(board)

    await room.press(room.two, board, "Keep all")
    for phrase in (
        "Two wins · Two pair beats One pair.",
        "Rolled 1 2 4 5 6 (Nothing, 6 high)\nKept 4 5 6, got 2 2\n# 2 2 4 5 6\nOne pair, 2s",
        "Kept all\n# 2 2 4 6 6\nTwo pair, 6s and 2s",
        "One 0–1 Two",
        f"Seal: {seal(COUNTING_SEED)}",
    ):
        assert phrase in text(board)
    assert labels(board) == [["Review"], ["Rematch"]]


async def test_the_same_category_is_decided_by_the_dice(room):
    board = await room.poker(COUNTING_SEED)
    await room.press(room.one, board, 0, 1, "Re-roll")
    await room.press(room.two, board, 4, "Re-roll")
    assert "One wins · Both have 2 2 6, so the next dice decide: 5 beats 4." in text(board)


async def test_a_draw(room):
    board = await room.poker(DRAW_SEED)
    await room.press(room.one, board, "Keep all")
    await room.press(room.two, board, "Keep all")
    assert "Draw" in text(board)
    assert "wins" not in text(board)
    assert "0–0 Two (1 draw)" in text(board)


async def test_marks_show_in_more_than_colour_and_toggle(room):
    board = await room.poker(COUNTING_SEED)
    unmarked = board.components
    assert button(board, "Re-roll")["disabled"]
    await room.press(room.one, board, 2)
    assert button(board, 2)["emoji"]["name"] == "die_four_marked"
    assert faces(board) == list("12456")
    assert labels(board)[1][0] == "Re-roll 1 die"
    await room.press(room.one, board, 0, 1, 3, 4)
    assert labels(board)[1][0] == "Re-roll 5 dice"
    await room.press(room.one, board, *range(5))
    assert board.components == unmarked


async def test_taps_faster_than_the_redraw_all_count(room):
    board = await room.poker(COUNTING_SEED)
    as_first_drawn = [button(board, at)["custom_id"] for at in (0, 1, 1, 3, "Re-roll")]
    for custom_id in as_first_drawn[:-1]:
        await room.send(room.one, board, custom_id)
    assert labels(board)[1][0] == "Re-roll 3 dice"
    assert button(board, "Re-roll")["custom_id"] == as_first_drawn[-1]
    await room.send(room.one, board, as_first_drawn[-1])
    assert "Kept 4 6, got 2 2 6" in text(board)


async def test_a_re_roll_right_behind_the_last_unmarking_makes_no_move(room):
    board = await room.poker()
    await room.press(room.one, board, 0)
    reroll = button(board, "Re-roll")["custom_id"]
    await room.press(room.one, board, 0)
    assert "No die is marked" in private(await room.send(room.one, board, reroll))


async def test_a_tie_break_between_pairs_names_them(room):
    def deals_two_pairs(seed):
        one, two = (poker.hand_value(turn.dealt) for turn in poker.replay(seed, [[]]).turns)
        return one.category == two.category == poker.Category.ONE_PAIR and one[1][0] != two[1][0]

    board = await room.poker(next(filter(deals_two_pairs, (n.to_bytes(32) for n in range(99)))))
    await room.press(room.one, board, "Keep all")
    await room.press(room.two, board, "Keep all")
    assert re.search(
        r"One pair each, so the higher dice decide: (\d) \1 beats (\d) \2", text(board)
    )


async def test_the_rules_list_the_hands_in_order(room):
    rules = private(await room.press(room.three, await room.poker(), "Rules"))
    assert re.search("Five of.*Four of.*Full.*Straight.*Three.*Two.*One.*Nothing", rules, re.DOTALL)


async def test_keep_all_ignores_marks(room):
    board = await room.poker(COUNTING_SEED)
    await room.press(room.one, board, 0, "Keep all")
    assert "Kept all\n# 1 2 4 5 6" in text(board)


@pytest.mark.parametrize("label", ["Keep all", "Re-roll"])
async def test_player_2_begins_with_no_marks(room, label):
    board = await room.poker(COUNTING_SEED)
    await room.press(room.one, board, 0, 3, label)
    assert labels(board)[1][0] == "Re-roll 0 dice"
    assert "marked" not in f"{board.components} {board.embeds[0].description}"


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


@pytest.mark.parametrize(("quitter", "winner"), [("One", "Two"), ("Two", "One")])
async def test_either_player_resigns_after_a_question_and_loses(room, quitter, winner):
    who = getattr(room, quitter.lower())
    board = await room.poker()
    assert "/poker challenge" in private(await room.press(room.three, board, "Resign"))
    assert "counts as a loss.\nOn the skill board it counts as 0%" in private(
        await room.press(who, board, "Resign")
    )
    assert "your turn" in text(board)
    await room.give_up(who, board)
    assert f"{winner} wins · {quitter} resigned" in text(board)
    assert room.sql("SELECT verdict, skill FROM results ORDER BY 1") == [("loss", 0), ("win", None)]


async def test_a_deleted_board_comes_back_as_it_stood(room):
    board = await room.poker()
    await room.press(room.one, board, 0, "Re-roll")
    embeds = board.embeds
    await room.mod.delete(board)
    assert (await room.show(room.one, "poker show")).embeds == embeds


async def test_show_needs_a_game(room):
    assert "/poker challenge" in private(await room.run(room.one, "poker show"))


@pytest.mark.parametrize(("asker", "other"), [("one", "two"), ("two", "one")])
async def test_a_rematch_swaps_seats_whoever_asks(room, asker, other):
    asker, other = getattr(room, asker), getattr(room, other)
    first = await room.poker()
    await room.give_up(room.two, first)
    assert "/poker challenge" in private(await room.press(room.three, first, "Rematch"))
    board = (await room.press(asker, first, "Rematch")).response
    assert "your own challenge" in private(await room.press(asker, board, "Accept"))
    await room.press(other, board, "Accept")
    assert (player(board, 1), player(board, 2)) == ("Two", "One")
    await room.give_up(room.two, board)
    assert "Two 0–2 One" in text(board)


async def test_the_computer_answers_with_a_best_keep_in_the_same_reply(room):
    board = await room.show(room.one, "poker challenge", COUNTING_SEED, opponent=room.computer)
    assert (player(board, 1), player(board, 2)) == ("One", "Computer")
    await room.press(room.one, board, 0, 1, 2, 3, 4)
    before = len(room.env.http_requests)
    await room.press(room.one, board, "Re-roll")
    assert len(room.env.http_requests) == before + 1
    assert best_keep((1, 2, 3, 6, 6), against=(2, 2, 2, 4, 6))[0] == (6, 6)
    assert "Rolled 1 2 3 6 6 (One pair, 6s)\nKept 6 6, got 1 4 4" in text(board)
    assert "One wins" in text(board)


async def test_a_rematch_with_the_computer_starts_at_once_with_seats_swapped(room):
    board = await room.show(room.one, "poker challenge", opponent=room.computer)
    await room.press(room.one, board, "Keep all")
    room.seeds.append(COUNTING_SEED)
    board = (await room.press(room.one, board, "Rematch")).response
    assert (player(board, 1), player(board, 2)) == ("Computer", "One")
    assert "Kept 6, got 2 2 2 6" in text(board)
    dealt = poker.replay(COUNTING_SEED, [[0, 1, 2, 3]]).turns[1].dealt
    assert faces(board) == list(map(str, dealt))
    await room.press(room.one, board, "Keep all")
    board = (await room.press(room.one, board, "Rematch")).response
    assert player(board, 1) == "One"


async def test_the_computer_plays_many_people_at_once(room):
    for who in (room.one, room.two):
        assert faces(await room.show(who, "poker challenge", opponent=room.computer))


@pytest.mark.parametrize(
    ("seed", "outcome"),
    [(COUNTING_SEED, "Two wins · Three of a kind"), (DRAW_SEED, "One wins · Two ran out of time")],
)
async def test_only_a_hand_that_is_already_better_is_kept_when_time_runs_out(room, seed, outcome):
    board = await room.poker(seed)
    await room.press(room.one, board, "Keep all")
    await room.press(room.two, board, 0)
    await room.wait(11 * MINUTE)
    assert board.content.startswith(outcome)


@pytest.mark.parametrize(("seed", "is_ahead"), [(COUNTING_SEED, True), (DRAW_SEED, False)])
async def test_resigning_says_when_keep_all_would_win(room, seed, is_ahead):
    board = await room.poker(seed)
    await room.press(room.one, board, "Keep all")
    question = private(await room.press(room.two, board, "Resign"))
    assert ("Keep all would win" in question) == is_ahead


async def test_only_check_the_dice_says_what_the_seal_does_not_prove(room):
    board = await room.poker()
    rules = private(await room.press(room.one, board, "Rules"))
    assert "seal" not in (rules + private(await room.run(room.one, "help"))).lower()
    await room.give_up(room.one, board)
    review = (await room.press(room.one, board, "Review")).response
    assert "host could not look" in private(await room.press(room.one, review, "Check the dice"))
