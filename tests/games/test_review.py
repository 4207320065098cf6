import base64
import logging
import random
import re
import subprocess
import sys
from decimal import Decimal

import pytest

from dicecore import duel_solver, pig, poker_solver
from dicecore.dice import seal
from tests.known import COUNTING_SEED, DRAW_SEED, TRANSCRIPT_SEED, seed_for
from tests.room import DAY, button, file_of, private, text

TRANSCRIPT = [{"r": "Roll", "h": "Hold"}[move] for move in "rrrhrrrrhrrh"]


def figures(lines):
    """Return the figure in each line such as "Choices: +1.50 turns", by its label."""
    found = re.findall(r"^(.+): ([+−]?[\d.,]+)(?:%| turns)$", lines, re.MULTILINE)
    return {label: Decimal(number.replace("−", "-").replace(",", "")) for label, number in found}


async def review_of(room, board, who=None):
    """Return a review's words and its split, which must add up as printed."""
    words = private(await room.press(who or room.three, board, "Review"))
    split = figures(words.partition("Luck or choices?")[2])
    *parts, result = split.values()
    assert sum(parts) == result
    return words, split


async def check_of(room, board):
    review = (await room.press(room.three, board, "Review")).response
    return private(await room.press(room.three, review, "Check the dice"))


async def test_a_solo_review_leads_with_the_verdict_and_prices_each_mistake(room):
    board = await room.show(room.one, "pig start", TRANSCRIPT_SEED)
    await room.press(room.one, board, *TRANSCRIPT)
    words, split = await review_of(room, board)
    assert words.splitlines()[:6] == [
        "One finished with a final score of 24 in 5 turns.",
        "Accuracy: 41%",
        "✅ Best choices: 4 of 6",
        "❌ Turn 2, with 0 banked",
        "Holding at 6 cost 0.68 turns.",
        "💡 With these scores, roll on to the goal.",
    ]
    assert "Turn 4, with 6 banked\nHolding at 9 cost 0.82 turns." in words
    assert list(map(str, split.values())) == ["2.66", "1.50", "0.84", "5.00"]
    assert TRANSCRIPT_SEED.hex() not in words


@pytest.mark.parametrize("kind", ["solo", "duel"])
async def test_a_roll_that_could_have_been_a_winning_hold_is_told_so(room, kind):
    seed = seed_for(6, 6, 6, 6, 2)
    if kind == "solo":
        board = await room.show(room.one, "pig start", seed)
    else:
        board = await room.duel(seed, goal=20)
    await room.press(room.one, board, *["Roll"] * 5, "Hold")
    words, _ = await review_of(room, board)
    assert re.search(r"Rolling at 24 cost .*\n💡 Hold would have won.", words)
    assert "roll on" not in words


async def test_a_hold_at_22_of_75_is_told_where_best_play_holds_on_either_side(room):
    board = await room.show(room.one, "pig start", seed_for(6, 6, 6, 4), goal=75)
    await room.press(room.one, board, *["Roll"] * 4, "Hold")
    await room.give_up(room.one, board)
    words, _ = await review_of(room, board)
    rule = "hold when your running score is 18 to 20, or 24 or more. In between, roll."
    assert re.search(rf"Holding at 22 cost .*\n💡 With these scores, {rule}\n", words)


async def test_perfect_pig_is_called_perfect(room):
    board = await room.show(room.one, "pig start", seed_for(6, 6, 6, 6))
    await room.press(room.one, board, *["Roll"] * 4, "Hold")
    words, split = await review_of(room, board)
    assert "Accuracy: 100%\n✅ Best choices: 3 of 3" in words
    assert split["Lucky dice"] == Decimal("-1.66")


async def test_a_game_of_5000_moves_shows_its_costliest_choices_and_its_first_dice(room):
    board = await room.show(room.one, "pig start", COUNTING_SEED, goal=100)
    room.sql("UPDATE games SET moves = ?", "r" * 5000)
    await room.give_up(room.one, board)
    words, split = await review_of(room, board)
    *costs, rest = map(Decimal, re.findall(r" cost ([\d.]+) turns", words.replace(",", "")))
    assert len(costs) == 5
    turns = list(map(int, re.findall(r"Turn (\d+), with", words)))
    assert turns == sorted(turns)
    assert "Hold would have won." in words
    assert sum(costs) + rest == split["Choices"]
    assert f"{pig.replay(COUNTING_SEED, 'r' * 5000, 100).turn} so far, plus 13" in words
    assert "no more dice fit" in await check_of(room, board)


async def test_a_poker_review_charges_each_keep_to_its_own_player(room):
    board = await room.poker(seed_for(1, 1, 2, 3, 4))
    await room.press(room.one, board, "Keep all")
    await room.press(room.two, board, "Keep all")
    kept_all = round(Decimal(100 * poker_solver.keep_chance((1, 1, 2, 3, 4))), 1)
    cost = Decimal("32.4") - kept_all
    words, split = await review_of(room, board, room.one)
    assert f"Played: keep all, for a chance of {kept_all}%" in words
    assert "Best: keep 1 1, for a chance of 32.4%" in words
    assert (split["At the start"], split["Choices by One"]) == (Decimal("47.8"), -cost)
    assert split["Choices by Two"] == 0
    _, split = await review_of(room, board, room.two)
    assert (split["At the start"], split["Choices by One"]) == (Decimal("52.2"), cost)


async def test_a_hand_that_can_only_draw_is_not_said_to_win(room):
    board = await room.poker(DRAW_SEED)
    await room.press(room.one, board, "Keep all")
    await room.press(room.two, board, "Keep all")
    words, split = await review_of(room, board)
    assert "keep all, for a certain draw" in words
    assert split["Result"] == 50


async def test_a_duel_review_splits_the_result_into_each_players_choices_and_luck(room):
    board = await room.duel(COUNTING_SEED, goal=20)
    await room.press(room.one, board, "Roll", "Hold")
    await room.press(room.two, board, "Roll")
    await room.press(room.one, board, *["Roll"] * 5, "Hold")
    words, split = await review_of(room, board)
    held_at_4 = duel_solver.win_chance(20, 0, 0, 4) - (1 - duel_solver.win_chance(20, 0, 4))
    cost = round(Decimal(100 * held_at_4), 1)
    assert f"With 0 banked, against 0\nHolding at 4 cost {cost}% winning chance." in words
    assert (split["At the start"], split["Choices by One"]) == (Decimal("61.6"), -cost)
    assert words.startswith("One wins")
    assert "draw" not in words
    assert (split["Choices by Two"], split["Result"]) == (0, 100)


@pytest.mark.parametrize("ending", ["quit", "expiry", "moderator"])
async def test_games_that_ended_early_can_be_reviewed_and_their_dice_checked(room, ending):
    solo = await room.show(room.one, "pig start", TRANSCRIPT_SEED)
    await room.press(room.one, solo, "Roll", "Roll")
    poker, duel = await room.poker(COUNTING_SEED), await room.duel(COUNTING_SEED)
    await room.press(room.one, poker, 0, 1, "Re-roll")
    await room.press(room.one, duel, "Roll", "Roll")
    await room.press(room.two, duel, "Roll")
    table = await room.table(TRANSCRIPT_SEED, room.one, room.two)
    for who in (room.one, room.two):
        await room.press(who, table, "Roll")
    if ending == "quit":
        for board in (solo, poker, duel, table):
            await room.give_up(room.one, board)
    elif ending == "expiry":
        await room.wait(DAY + 1)
    else:
        await room.run(room.mod, "dicemod end", member=room.one)
    for board, seed, dice in (
        (solo, TRANSCRIPT_SEED, "Turn 1: `1`\nTurn 2: `2`"),
        (poker, COUNTING_SEED, "One: `1 2 4 5 6`\nOne, re-roll: `2 2`\nTwo: `2 2 4 6 6`"),
        (duel, COUNTING_SEED, "One: `4 1`\nTwo: `2`"),
        (table, TRANSCRIPT_SEED, "An opening 1 is thrown again: `1`\nROUND 1: `2 4"),
    ):
        if board is not table:
            await review_of(room, board)
        check = await check_of(room, board)
        assert f"Seed: {seed.hex()}" in check
        assert dice in check
        (program,) = re.findall(r"```\w*\n(.*?)```", check, re.DOTALL)
        shown = "".join(f"{row}\n" for row in re.findall(r"`([\d ]+)`", check))
        bare_python = [sys.executable, "-I", "-S", "-c", program]
        assert subprocess.check_output(bare_python, text=True) == f"{seal(seed)}\n{shown}"  # noqa: ASYNC221


async def test_a_live_games_seed_is_in_nothing_sent_or_logged(room, caplog):
    caplog.set_level(logging.DEBUG, logger="cogs")
    caplog.set_level(logging.INFO)
    secrets = [random.Random(number).randbytes(32) for number in range(3)]
    solo = await room.show(room.one, "pig start", secrets[0])
    await room.press(room.one, solo, "Roll")
    duel = await room.poker(secrets[1])
    await room.press(room.one, duel, 0, "Re-roll")
    await room.run(room.three, "poker challenge", secrets[2], opponent=room.computer)
    for command in ("pig roll", "pig start", "poker show", "profile"):
        await room.run(room.one, command)
    await room.give_up(room.mod, await room.poker(None, room.mod, room.admin))
    export = await room.press(room.mod, await room.show(room.mod, "stats"), "Export")
    for board in (await room.show(room.one, "pig start"), await room.show(room.one, "poker show")):
        for action in ("review", "check"):
            forged = button(board, -1)["custom_id"].replace("leave", action)
            assert "once it has ended" in private(await room.send(room.one, board, forged))
    duel = board
    room.sql("CREATE TRIGGER t BEFORE UPDATE ON games BEGIN SELECT raise(ABORT, 'no'); END")
    await room.press(room.two, duel, "Keep all")
    room.sql("DROP TRIGGER t")
    assert "Traceback" in caplog.text

    def exposed():
        return repr(room.env.http_requests) + caplog.text + files

    files = repr(await file_of(export))
    for seed in secrets:
        forms = [seed.hex(), seed.hex().upper(), base64.b64encode(seed).decode(), repr(seed)[2:]]
        assert not any(form[:16] in exposed() for form in forms)
    await room.press(room.two, duel, "Keep all")
    await check_of(room, duel)
    assert secrets[1].hex() in exposed(), "the search can find a seed"
    caplog.clear()


@pytest.mark.parametrize(("goal", "counts"), [(20, False), (50, True)])
async def test_the_review_of_a_quit_agrees_with_its_board(room, goal, counts):
    board = await room.show(room.one, "pig start", seed_for(6, 6), goal=goal)
    await room.press(room.one, board, "Roll", "Roll")
    await room.give_up(room.one, board)
    words, split = await review_of(room, board)
    (charge,) = re.findall(r"It counts as \d+ turns.*", text(board))
    assert words.startswith(f"One quit this game. {charge}")
    assert ("counts as 0%" in words) == counts
    assert split["Leaving early"] > 0
    assert charge.startswith(f"It counts as {split['Result']:.0f} turns")
