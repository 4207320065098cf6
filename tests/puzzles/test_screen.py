"""The screen that the daily and practice share: marks, verdicts and rules."""

import random
import re

import pytest

from cogs.core.ui.message import BLANK
from cogs.core.ui.writer import Writer
from cogs.puzzles import board
from cogs.puzzles.question import Question, judge, read_position
from dicecore.puzzles import DuelPuzzle, make_puzzle
from tests.puzzles.playing import BEST, answer, id_of, ids, known_daily, play
from tests.room import button, labels, private, text


def comparison(verdict):
    """Return a verdict's lines about the two moves."""
    lines = verdict.partition("Chance of winning:\n")[2].splitlines()
    return [line for line in lines if line != BLANK]


async def test_a_verdict_says_why_and_gives_both_chances(room):
    screen = await known_daily(room)
    await room.press(room.one, screen, "Keep all")
    assert text(screen).startswith(
        "❌ Not the best\nIt is best to keep 3 3 5, and re-roll the rest"
    )
    assert "To beat: 2 2 5 5 6" in text(screen)
    assert comparison(text(screen))[:7] == [
        "Best: Keep 3 3 5 · 58.3%",
        "Ways to win: 21 of 36",
        "• Higher two pair: 9 ways",
        "• Three of a kind: 8 ways",
        "• Full house or better: 4 ways",
        "Played: Keep all · 0.0%",
        "Your hand loses as it is.",
    ]

    await room.press(room.one, screen, "Next", "Roll")  # A stored duel to 100.
    assert text(screen).startswith("✅ Right!\nWith these scores, roll on to the goal.")
    best, after_rolling, other, after_holding = comparison(text(screen))
    assert re.fullmatch(r"Best: Roll · [\d.]+%", best)
    assert after_rolling == "You need 53 more to win. Rolling a 1 sends you back to 23."
    assert re.fullmatch(r"Next best: Hold · [\d.]+%", other)
    assert after_holding.startswith("You are safe on 47. Your opponent gets a turn, and needs 15")


async def test_a_second_tap_on_an_answer_lands_on_a_disabled_button(room):
    screen = await known_daily(room)
    for move in BEST[:2]:
        answers = ids(screen)[-3:-1]
        await answer(room, room.one, screen, move)
        assert ids(screen)[:2] == answers
        assert [button(screen, at)["disabled"] for at in range(4)] == [True, True, False, False]
        assert labels(screen)[1:] == [["Rules", "Next"]]
        await room.press(room.one, screen, "Next")


async def test_quick_taps_all_count_and_change_no_other_id(room):
    screen = await known_daily(room)
    before = ids(screen)
    await room.press(room.one, screen, 0)
    assert ids(screen)[1:] == before[1:]
    for at in (0, 1, 2):  # As drawn before any mark, and the first a double click.
        await room.send(room.one, screen, before[at])
    assert button(screen, "Re-roll 3 dice")
    await room.press(room.one, screen, 2)
    await room.send(room.one, screen, before[5])
    verdict = text(screen)
    assert "Right!" in verdict
    await room.send(room.one, screen, before[3])  # A tap that comes in behind the answer.
    assert text(screen) == verdict


async def test_marks_are_read_from_the_message_after_a_restart(room):
    screen = await known_daily(room)
    await room.press(room.one, screen, 0)
    await room.restart()
    await room.press(room.one, screen, 1)
    await room.restart()
    await room.press(room.one, screen, "Re-roll 2 dice")
    assert "Right!" in text(screen)


async def test_marks_do_not_carry_over_and_a_reroll_needs_one(room):
    screen = await play(room, room.one, await known_daily(room), BEST[:2])
    refusal = await room.send(room.one, screen, id_of(screen, "Re-roll 0"))
    assert "No die is marked" in private(refusal)
    assert "Puzzle 3 of 5" in text(await room.show(room.one, "daily"))


async def test_rules_explain_the_game_without_timers_or_seals(room):
    screen = await known_daily(room)
    poker = private(await room.press(room.one, screen, "Rules"))
    await play(room, room.one, screen, BEST[:1])
    duel = private(await room.press(room.one, screen, "Rules"))
    assert "Full house" in poker
    assert "Hold banks" in duel
    assert not re.search("seal|minute", poker + duel)


async def test_ids_that_the_bot_never_wrote_are_refused(room):
    screen = await known_daily(room)
    before = text(screen)
    questions = (
        "", "made", "made/", "made/p1233", "made/p12337", "made/p53321", "made/p12335-", "made/x1",
        "made/d100-1-0-9", "made/d101-0-0-9", "made/d100-0-0-0", "made/d100-0-0-+9", "mine/p12335",
        "2026-01-01.0/p12335", "2026-01-01.6/p12335", "2026-13-01.1/p12335", "made/p1233\uff15",
    )  # fmt: skip
    forged = [f"puzzle:answer:{one}:{'r' if '/d' in one else 'keep'}" for one in questions]
    forged += ["puzzle:answer:made/p12335:r", "puzzle:answer:made/d100-0-0-9:keep"]
    forged += [f"puzzle:mark:made/p12335:{die}" for die in (0, 3, 32)]
    forged += ["puzzle:mark:made/d100-0-0-9:1", "puzzle:rules:table", "daily:share:soon"]
    for custom_id in forged:
        assert "do not know that button" in private(await room.send(room.one, screen, custom_id))
    assert text(screen) == before
    for day in ("0001-01-01", "9999-12-31"):
        await room.send(room.one, screen, f"daily:next:{day}")
        assert "no longer open" in text(screen)


def chances_shown(puzzle, move):
    drawn = board.verdict(Question(puzzle), move, Writer())
    assert all(len(one.custom_id) <= 100 for row in drawn.rows for one in row)
    return re.findall(r"· ([\d.]+)%", drawn.embed.description)


def test_made_puzzles_survive_their_ids_and_show_their_chances():
    rng = random.Random(1)
    for _ in range(200):
        puzzle = make_puzzle(rng)
        assert Question.from_code(Question(puzzle).code).puzzle == puzzle
        move = (
            rng.choice("rh") if isinstance(puzzle, DuelPuzzle) else puzzle.dice[rng.randrange(6) :]
        )
        found = judge(puzzle, move)
        expected = [100 * found.best_chance, 100 * found.other_chance]
        assert list(map(float, chances_shown(puzzle, move))) == pytest.approx(expected, abs=0.051)


@pytest.mark.parametrize(("position", "move"), [("d100-2-0-20", "r"), ("p12346-66666", ())])
def test_no_chance_prints_as_the_other_or_as_impossible(position, move):
    best, other = chances_shown(read_position(position), move)
    assert float(best) > float(other) > 0
