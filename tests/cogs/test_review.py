import base64
import logging
import random
import re
import shlex
import subprocess
import sys
from decimal import Decimal

import pytest

from dicecore import pig
from tests.known import COUNTING_SEED, ROOT, TRANSCRIPT_SEED, seed_for
from tests.room import button, field, file_of, private, text

TRANSCRIPT = [{"r": "Roll", "h": "Hold"}[move] for move in "rrrhrrrrhrrh"]


async def review_of(room, board):
    result = await room.press(room.three, board, "Review")
    assert result.ephemeral
    review = result.response
    splits = [one.name for one in review.embeds[0].fields if "or choices" in one.name]
    assert splits
    for name in splits:
        numbers = re.findall(r": ([+−]?[\d.]+)", "\n".join(field(review, name)))
        *parts, result = (Decimal(number.replace("−", "-")) for number in numbers)
        assert sum(parts) == result
    return review


async def test_a_pig_review_prices_each_choice_and_its_command_checks_the_dice(room):
    board = await room.show(room.one, "pig start", TRANSCRIPT_SEED)
    await room.press(room.one, board, *TRANSCRIPT)
    review = text(await review_of(room, board))
    assert "Turn 2: Rolling at 2 was best." in review
    assert re.search(r"Turn 2: Holding at 6 cost 0\.\d\d turns", review)
    assert "Result: 5.00" in review
    assert f"Seed: {TRANSCRIPT_SEED.hex()}" in review
    _, *command = shlex.split(re.findall("`(.*)`", review)[0])
    checked = subprocess.check_output([sys.executable, *command], cwd=ROOT, text=True)  # noqa: ASYNC221
    assert checked.endswith("Dice: 1 2 4 6 1 3 6 4 5\nThe seal matches.\n")


async def test_perfect_pig_is_called_perfect(room):
    board = await room.show(room.one, "pig start", seed_for(6, 6, 6, 6))
    await room.press(room.one, board, *["Roll"] * 4, "Hold")
    review = await review_of(room, board)
    assert "Perfect play" in text(review)
    assert field(review, "In turns")[1:3] == ["Choices: +0.00", "Luck: −1.66 (lucky)"]


async def test_a_game_of_500_moves_shows_its_costliest_choices(room):
    board = await room.show(room.one, "pig start", COUNTING_SEED, goal=100)
    room.sql("UPDATE games SET moves = ?", "r" * 500)
    await room.press(room.one, board, "Quit")
    review = text(await review_of(room, board))
    costs = [float(cost) for cost in re.findall(r"Rolling at \d+ cost ([\d.]+)", review)]
    assert len(costs) == 10
    assert costs == sorted(costs, reverse=True)
    assert f"Counted as: {pig.replay(COUNTING_SEED, 'r' * 500, 100).turn + 13}.00" in review


async def test_a_poker_review_sets_each_keep_beside_the_best(room):
    board = await room.poker(seed_for(1, 1, 2, 3, 4))
    await room.press(room.one, board, "Keep all")
    await room.press(room.two, board, "Keep all")
    review = text(await review_of(room, board))
    assert re.search(r"Keeping 1 1 wins 32.4% of the time; keeping all five, .* wins 0.\d%", review)
    assert "Chance at the start: 47.8%" in review


async def test_a_keep_that_ties_for_best_is_called_best(room):
    board = await room.poker(COUNTING_SEED)
    await room.press(room.one, board, "Keep all")
    await room.press(room.two, board, 4, "Re-roll")
    assert "Keeping 2 2 2 4 was best: it wins 100%" in text(await review_of(room, board))


@pytest.mark.parametrize("ending", ["quit", "expiry", "moderator"])
@pytest.mark.parametrize("poker_moves", [0, 1])
async def test_games_that_ended_early_can_be_reviewed(room, ending, poker_moves):
    solo = await room.show(room.one, "pig start", TRANSCRIPT_SEED)
    await room.press(room.one, solo, "Roll", "Roll")
    duel = await room.poker(COUNTING_SEED)
    if poker_moves:
        await room.press(room.one, duel, "Keep all")
    if ending == "quit":
        await room.press(room.one, solo, "Quit")
        await room.press(room.one, duel, "Resign")
    elif ending == "expiry":
        await room.wait(25 * 60 * 60)
    else:
        await room.run(room.mod, "dicemod end", member=room.one)
    for board, seed in ((solo, TRANSCRIPT_SEED), (duel, COUNTING_SEED)):
        assert f"Seed: {seed.hex()}" in text(await review_of(room, board))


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
    export = await room.press(room.mod, await room.show(room.mod, "stats"), "Export")
    for board, label, action in ((solo, "Quit", "quit"), (duel, "Resign", "resign")):
        board = await room.show(room.one, "pig start") if board is solo else board
        forged = button(board, label)["custom_id"].replace(action, "review")
        assert "once it has ended" in private(await room.send(room.one, board, forged))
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
    await room.press(room.two, duel, "Keep all", "Review")
    assert secrets[1].hex() in exposed(), "the search can find a seed"
    caplog.clear()
