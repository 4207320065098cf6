import contextlib
import io
import re
import signal
import subprocess
import sys
from unittest import mock

import pytest

from dicecore import accuracy
from dicecore.__main__ import _main
from tests.dicecore import slow
from tests.known import COUNTING_SEED, DATA, DRAW_SEED, ROOT, TRANSCRIPT_SEED, seed_for

# Without site-packages: it must need nothing but Python.
COMMAND = [sys.executable, "-S", "-m", "dicecore"]
PROMPT = "roll or hold? (r/h): "
ANSWERS = list("rrrhrrrrhrrh")


def run(*args, answers=()):
    typed = "".join(f"{answer}\n" for answer in answers)
    return subprocess.run([*COMMAND, *args], input=typed, capture_output=True, text=True, cwd=ROOT)


def printed_by(*args, answers):
    """Play in this process, which has the solvers' tables already."""
    typed = io.StringIO("".join(f"{answer}\n" for answer in answers))
    with (
        mock.patch.multiple(sys, argv=["dicecore", *args], stdin=typed),
        contextlib.redirect_stdout(io.StringIO()) as screen,
    ):
        assert _main() == 0
    return screen.getvalue()


def play_pig(answers, *args, seed=TRANSCRIPT_SEED):
    return printed_by("pig", "--seed", seed.hex(), *args, answers=answers)


def play_duel(answers, *args, seed=COUNTING_SEED):
    return printed_by("duel", "--seed", seed.hex(), "--goal", "20", *args, answers=answers)


def play_poker(answers, *args, seed=COUNTING_SEED):
    return printed_by("poker", "--seed", seed.hex(), *args, answers=answers)


def review_of(play, answers, *args, **options):
    """Return the lines that ``--review`` adds, and check that it changes nothing before them."""
    plain = play(answers, *args, **options)
    reviewed = play(answers, *args, "--review", **options)
    assert reviewed.startswith(plain)
    return reviewed.removeprefix(plain).strip().splitlines()


def test_pig_matches_the_transcript():
    answers = iter(ANSWERS)
    printed = run("pig", "--seed", TRANSCRIPT_SEED.hex(), answers=ANSWERS).stdout
    echoed = re.sub(re.escape(PROMPT), lambda _: f"{PROMPT}{next(answers)}\n", printed)
    assert echoed == (DATA / "pig-transcript.txt").read_text()


def test_case_space_and_whole_words_make_no_difference():
    assert play_pig([" R ", "Roll", "ROLL\r", "\thold", *ANSWERS[4:]]) == play_pig(ANSWERS)


def test_a_wrong_answer_gets_one_line_and_uses_no_die():
    again = f"{PROMPT}Please type r to roll or h to hold.\n"
    printed = play_pig(["", "rr", "x", *ANSWERS])
    assert printed.count(again) == 3
    assert printed.replace(again, "") == play_pig(ANSWERS)


def test_one_turn_is_singular_and_the_goal_is_shown():
    printed = play_pig("rrrrh", "--goal", "24", seed=seed_for(6, 6, 6, 6))
    assert "get to 24 points" in printed
    assert "final score of 24 in 1 turn!" in printed


@pytest.mark.parametrize("game", ["pig", "duel", "poker"])
def test_end_of_input_leaves_quietly(game):
    done = run(game)
    assert (done.returncode, done.stderr) == (0, "")


def test_ctrl_c_leaves_quietly():
    with subprocess.Popen(
        [*COMMAND, "pig"], cwd=ROOT,
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:  # fmt: skip
        child.stdout.read(1)
        child.send_signal(signal.SIGINT)
        assert (child.wait(), child.stderr.read()) == (130, b"")


def test_a_duel_passes_the_keyboard_and_ends_with_its_winner():
    printed = play_duel("rh" + "r" + "rrrrrh")
    assert re.findall("PLAYER.*", printed) == [
        "PLAYER 1 - Game Score: 0 - Opponent: 0",
        "PLAYER 2 - Game Score: 0 - Opponent: 4",
        "PLAYER 1 - Game Score: 4 - Opponent: 0",
    ]
    assert "Die: 1\nTurn over. No score.\n" in printed
    assert "Player 1 has 21, Player 2 has 0" in printed
    assert printed.endswith("\nPlayer 1 wins\n")


def test_the_computer_duels_without_asking():
    printed = play_duel("rr", "--computer")
    assert printed.count(PROMPT) == 2
    assert "Running score this turn: 23\nThe computer holds.\n" in printed
    assert printed.endswith("\nPlayer 2 wins\n")


def test_a_duel_is_to_50_unless_chosen():
    assert "first to bank 50 points" in run("duel").stdout


@pytest.mark.parametrize("positions", ["1 3 5", "1,3,5", "135", " 5, 3 1 "])
def test_positions_can_be_typed_in_several_ways(positions):
    assert "Kept:     2 5\nGot:      2 2 6\n" in play_poker([positions, ""])


@pytest.mark.parametrize("wrong", ["6", "0", "1 1", "all", ",", "-1"])
def test_wrong_positions_use_no_die(wrong):
    printed = play_poker([wrong, "135", ""])
    assert printed.count("Please") == 1
    assert "Got:      2 2 6\n" in printed


@pytest.mark.parametrize(
    ("seed", "answers", "last"),
    [
        (COUNTING_SEED, ["12", "5"], "Player 1 wins"),
        (COUNTING_SEED, ["", ""], "Player 2 wins"),
        (DRAW_SEED, ["", ""], "Draw"),
    ],
)
def test_poker_ends_with_its_result(seed, answers, last):
    assert play_poker(answers, seed=seed).splitlines()[-1] == last


def test_the_computer_asks_nothing():
    printed = play_poker([""], "--computer")
    assert printed.count("re-roll which") == 1
    assert printed.endswith("Player 2 wins\n")


def test_a_pig_review_gives_each_mistake_its_cost_and_its_rule():
    rolling, holding = slow.solo_values()[0, 6]
    seed, moves = seed_for(6, 6, 6, 6), "rhrrrh"
    assert review_of(play_pig, moves, seed=seed) == [
        "REVIEW",
        "Turn 1, game score 0, running score 6: you held, but rolling was best.",
        f"  Cost: {holding - rolling:.2f} turns",
        "  Rule: With these scores, roll on to the goal.",
        f"Accuracy: {accuracy.pig_accuracy(seed, moves, 20):.0%}",
    ]


def test_rolling_past_a_win_is_told_that_hold_would_have_won():
    lines = review_of(play_pig, "rrrrrh", seed=seed_for(6, 6, 6, 6, 6))
    assert lines[3] == "  Rule: Hold would have won."


def test_a_perfect_game_has_no_mistakes():
    lines = review_of(play_pig, "rrrrh", seed=seed_for(6, 6, 6, 6))
    assert lines == ["REVIEW", "No mistakes.", "Accuracy: 100%"]


def test_a_duel_review_has_a_part_for_each_person():
    rolling, holding = slow.duel_values()[0, 0, 4]
    moves = "rh" + "r" + "rrrrrh"
    assert review_of(play_duel, moves) == [
        "REVIEW FOR PLAYER 1",
        "Game score 0, opponent 0, running score 4: you held, but rolling was best.",
        f"  Cost: {100 * (rolling - holding):.1f} percentage points of winning chance",
        "  Rule: With these scores, roll on to the goal.",
        f"Accuracy: {accuracy.duel_accuracy(COUNTING_SEED, moves, 20, 1):.0%}",
        "",
        "REVIEW FOR PLAYER 2",
        "No mistakes.",
        "Accuracy: none, since nothing was at stake",
    ]


def test_a_rule_names_the_running_score_to_hold_at_and_the_computer_is_not_reviewed():
    lines = review_of(play_duel, "rh" * 60, "--computer", "--goal", "100")
    assert lines[3] == "  Rule: With these scores, hold when your running score is 21 or more."
    assert [line for line in lines if "REVIEW" in line] == ["REVIEW FOR PLAYER 1"]
    assert re.fullmatch(r"Accuracy: \d+%", lines[-1])


def test_a_poker_review_compares_the_keep_with_the_best():
    lines = review_of(play_poker, ["12", "1245"])
    against = (2, 2, 4, 5, 6)
    chance = float(slow.chance_against((4,), against))
    assert lines[-4:] == [
        "REVIEW FOR PLAYER 2",
        "With 2 2 4 6 6, you kept 4, but keeping all was best.",
        f"  Cost: {100 * (1 - chance):.1f} percentage points of winning chance",
        f"Accuracy: {accuracy.poker_accuracy(COUNTING_SEED, [[0, 1], [0, 1, 3, 4]], 2):.0%}",
    ]


def test_a_game_left_unfinished_has_no_review():
    assert play_pig("rh", "--review") == play_pig("rh")


@pytest.mark.parametrize(
    ("seal", "status"), [("020F8C9DF04E7D7EEA04956E898DFEC2", 0), ("0" * 32, 1)]
)
def test_verify(seal, status):
    done = run("verify", TRANSCRIPT_SEED.hex(), "--seal", seal, "--dice", "9")
    assert done.returncode == status
    assert done.stdout.startswith(
        "Seal: 020f8c9df04e7d7eea04956e898dfec2\nDice: 1 2 4 6 1 3 6 4 5\n"
    )


@pytest.mark.parametrize(
    ("args", "reason"),
    [
        (["pig", "--goal", "19"], "20 to 100"),
        (["pig", "--seed", "xyz"], "64 hex digits"),
        (["verify", "0" * 64, "--seal", "abc"], "32 hex digits"),
        ([], "required"),
    ],
)
def test_bad_arguments_are_explained(args, reason):
    done = run(*args)
    assert done.returncode == 2
    assert reason in done.stderr
