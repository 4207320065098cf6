"""The rule to remember, read back from its words and followed, against separate solvers."""

import functools
import itertools
import math
import re

import pytest

from cogs.core.ui.writer import Writer
from cogs.pig.review import rule
from dicecore import RuleError
from dicecore._terminal_review import _rule as terminal_rule
from dicecore.advice import Advice, duel_advice, solo_advice
from dicecore.pig import HOLD, ROLL
from tests.dicecore import slow

GOALS = (20, 50, 100)
SPAN = r"(\d+)(?: to (\d+)|( or more))?"
RULE = re.compile(
    rf"With these scores, hold when your running score is {SPAN}(?:, or {SPAN}\. In between, roll)?"
    r"\.(?: From (\d+), roll on to the goal\.)?"
)


@functools.cache
def move_advised(words, running_score):
    """Do as a player would who has only the words."""
    if words == "Hold would have won.":
        return HOLD
    if words == "With these scores, roll on to the goal.":
        return ROLL
    *spans, roll_on_from = RULE.fullmatch(words).groups()
    for lowest, highest, or_more in (spans[:3], spans[3:]):
        if lowest and int(lowest) <= running_score <= (
            math.inf if or_more else int(highest or lowest)
        ):
            assert not roll_on_from
            return HOLD
    assert int(roll_on_from or 0) <= running_score
    return ROLL


@functools.cache
def check_turn(holds, best_moves):
    """Check the words at each running score of a turn. Turns that are alike are checked once."""
    needed = len(best_moves)
    for running_score, best in enumerate(best_moves + HOLD * 6):
        advice = Advice(holds, needed, running_score)
        words = rule(Writer(), advice)
        assert terminal_rule(advice) == words
        assert move_advised(words, running_score) == best, (advice, words)
        assert ("would have won" in words) == (running_score >= needed)
        if "roll on to the goal" in words:
            assert HOLD not in best_moves[running_score:]


@pytest.mark.parametrize("goal", GOALS)
def test_solo_advice_gives_the_best_move_in_every_position(goal):
    values = slow.solo_values(goal)
    for score in range(goal):
        turn = [values[score, running] for running in range(goal - score)]
        advice = solo_advice(goal, score)
        assert advice.points_needed == len(turn)
        check_turn(advice.holds, "".join(ROLL if roll < hold else HOLD for roll, hold in turn))


@pytest.mark.parametrize("goal", GOALS)
def test_duel_advice_gives_the_best_move_in_every_position(goal):
    for score, opponent in itertools.product(range(goal), repeat=2):
        turn = slow.duel_turn(goal, score, opponent)
        advice = duel_advice(goal, score, opponent)
        assert advice.points_needed == len(turn)
        check_turn(advice.holds, "".join(ROLL if roll > hold else HOLD for roll, hold in turn))


def test_at_50_nobody_holds_early_once_either_player_is_half_way():
    """Making puzzles relies on this."""
    for scores in itertools.product(range(50), repeat=2):
        assert max(scores) < 25 or not duel_advice(50, *scores).holds


@pytest.mark.parametrize("position", [(101, 0, 0), (50, 50, 0), (50, -1, 0), (50, 0, -1)])
def test_advice_needs_a_position_in_an_unfinished_game(position):
    goal, score, running_score = position
    with pytest.raises(RuleError):
        solo_advice(goal, score, running_score)
    with pytest.raises(RuleError):
        duel_advice(goal, score, 0, running_score)
