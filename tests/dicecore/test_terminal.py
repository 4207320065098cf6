import re
import signal
import subprocess
import sys

import pytest

from tests.known import COUNTING_SEED, DATA, DRAW_SEED, ROOT, TRANSCRIPT_SEED, seed_for

# Without site-packages: it must need nothing but Python.
COMMAND = [sys.executable, "-S", "-m", "dicecore"]
PROMPT = "roll or hold? (r/h): "
ANSWERS = list("rrrhrrrrhrrh")


def run(*args, answers=()):
    typed = "".join(f"{answer}\n" for answer in answers)
    return subprocess.run([*COMMAND, *args], input=typed, capture_output=True, text=True, cwd=ROOT)


def play_pig(answers, *args, seed=TRANSCRIPT_SEED):
    return run("pig", "--seed", seed.hex(), *args, answers=answers).stdout


def play_duel(answers, *args, seed=COUNTING_SEED):
    return run("duel", "--seed", seed.hex(), "--goal", "20", *args, answers=answers).stdout


def play_poker(answers, *args, seed=COUNTING_SEED):
    return run("poker", "--seed", seed.hex(), *args, answers=answers).stdout


def test_pig_matches_the_transcript():
    answers = iter(ANSWERS)
    echoed = re.sub(re.escape(PROMPT), lambda _: f"{PROMPT}{next(answers)}\n", play_pig(ANSWERS))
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
