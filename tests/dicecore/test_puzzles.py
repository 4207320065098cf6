import dataclasses
import functools
import itertools
import random
import statistics
from collections import Counter

import pytest

from dicecore import RuleError, duel, duel_solver, pig, poker, poker_solver
from dicecore.accuracy import is_choice
from dicecore.poker import Category, hand_value
from dicecore.puzzles import (
    DuelPuzzle,
    PokerPuzzle,
    Reason,
    duel_mistakes,
    make_puzzle,
    make_set,
    poker_mistakes,
)
from tests.dicecore import slow
from tests.dicecore.games import best_duel_move, duel_moves
from tests.known import COUNTING_SEED, hand, seed_for

HANDS = list(itertools.combinations_with_replacement(range(1, 7), 5))


@pytest.fixture(scope="module")
def sets():
    rng = random.Random(1)
    return [make_set(rng) for _ in range(300)]


@pytest.fixture(scope="module")
def practice():
    rng = random.Random(2)
    return [make_puzzle(rng) for _ in range(600)]


@pytest.fixture(scope="module")
def made(sets, practice):
    """All 2,100 puzzles."""
    return [*itertools.chain(*sets), *practice]


@functools.cache
def chances(puzzle):
    """Each answer's chance, worked out without the library's solvers."""
    if isinstance(puzzle, PokerPuzzle):
        keeps = slow.keeps(puzzle.dice)
        return {kept: float(slow.chance_against(kept, puzzle.against)) for kept in keeps}
    assert puzzle.goal == 100
    values = slow.long_duel_values(puzzle.score, puzzle.opponent_score, puzzle.running_score)
    return dict(zip((pig.ROLL, pig.HOLD), values, strict=True))


def best_and_next_best(puzzle):
    return sorted(set(chances(puzzle).values()), reverse=True)[:2]


def of_kind(kind, puzzles):
    return [puzzle for puzzle in puzzles if isinstance(puzzle, kind)]


def test_every_verdict_agrees_with_values_worked_out_separately(made):
    rng = random.Random(3)
    for puzzle in made:
        values, (best, next_best) = chances(puzzle), best_and_next_best(puzzle)
        right = [move for move in values if values[move] == best]
        wrong = rng.choice([move for move in values if move not in right])
        for move in (*right, wrong):
            verdict = puzzle.judge(move)
            assert verdict.right == (move in right)
            assert move == (verdict.best_move if verdict.right else verdict.other_move)
            assert values[verdict.best_move] == best
            assert values[verdict.other_move] == (next_best if verdict.right else values[move])
            assert abs(verdict.best_chance - best) < 1e-7
            assert abs(verdict.other_chance - values[verdict.other_move]) < 1e-7


def test_every_made_puzzle_is_an_open_game_with_a_clear_answer(made):
    for puzzle in made:
        best, next_best = best_and_next_best(puzzle)
        assert 0.1 <= best <= 0.9
        assert best - next_best >= 0.01


def test_a_made_duel_can_be_reached_and_is_short_of_a_win(made):
    for puzzle in of_kind(DuelPuzzle, made):
        assert 1 not in (puzzle.score, puzzle.opponent_score)
        assert 2 <= puzzle.running_score < puzzle.goal - puzzle.score


def test_a_set_is_two_duels_and_three_of_poker_and_opens_with_a_wide_gap(sets):
    for puzzles in sets:
        assert Counter(map(type, set(puzzles))) == {DuelPuzzle: 2, PokerPuzzle: 3}
        best, next_best = best_and_next_best(puzzles[0])
        assert best - next_best >= 0.05


def test_a_set_that_would_repeat_a_position_is_made_again():
    class Stutter(random.Random):
        """Starts afresh for each of its first three poker puzzles, so that they are the same."""

        stutters = 3

        def random(self):
            if self.stutters:
                self.stutters -= 1
                self.seed(4)
            return super().random()

        def getrandbits(self, count):  # Keeps `choice` from calling `random`.
            return super().getrandbits(count)

    assert len(set(make_set(Stutter()))) == 5


def test_the_same_seed_makes_the_same_set_and_the_system_source_serves_too():
    assert make_set(random.Random(5)) == make_set(random.Random(5))
    assert make_set(random.SystemRandom()) != make_set(random.SystemRandom())


def test_practice_mixes_the_kinds_and_seldom_repeats(practice):
    assert 0.4 < len(of_kind(DuelPuzzle, practice)) / len(practice) < 0.6
    assert len(set(practice)) > 0.97 * len(practice)


def paired(dice):
    return tuple(face for face in dice if dice.count(face) > 1)


def straight(dice):
    return dice if hand_value(dice).category == Category.STRAIGHT else ()


def four_of_a_straight(dice):
    runs = [tuple(face for face in range(low, low + 5) if face in dice) for low in (2, 1)]
    return next((run for run in runs if len(run) == 4), ())


def main_group(dice):
    return tuple(face for face in paired(dice) if face == hand_value(dice).faces[0])


POKER_HABITS = {
    "keep all": lambda dice: dice,
    "re-roll all": lambda _: (),
    "straights and pairs": lambda dice: straight(dice) or paired(dice),
    "or else the highest die": lambda dice: straight(dice) or paired(dice) or dice[-1:],
    "or else all": lambda dice: paired(dice) or dice,
    "or else a near straight": lambda d: straight(d) or paired(d) or four_of_a_straight(d),
    "a near straight first": lambda d: straight(d) or four_of_a_straight(d) or paired(d),
    "the main group": lambda dice: straight(dice) or main_group(dice) or dice[-1:],
}


def share_right(puzzles, answer):
    return statistics.fmean(
        chances(puzzle)[answer(puzzle)] == max(chances(puzzle).values()) for puzzle in puzzles
    )


@pytest.mark.parametrize("habit", POKER_HABITS)
def test_no_habit_solves_poker(habit, sets, practice):
    for puzzles in (itertools.chain(*sets), [first for first, *_ in sets], practice):
        puzzles = of_kind(PokerPuzzle, puzzles)
        assert share_right(puzzles, lambda one: POKER_HABITS[habit](one.dice)) < 0.65


def test_no_number_to_hold_at_solves_duels(sets, practice):
    def holding_at(number):
        return lambda puzzle: pig.HOLD if puzzle.running_score >= number else pig.ROLL

    for puzzles in (of_kind(DuelPuzzle, itertools.chain(*sets)), of_kind(DuelPuzzle, practice)):
        # Holding at 0 is always holding, and holding at 100 is always rolling.
        assert max(share_right(puzzles, holding_at(number)) for number in range(101)) < 0.6


def test_equally_good_keeps_are_all_right():
    puzzle = PokerPuzzle(hand("22246"), against=hand("12456"))
    for kept in ("222", "2224", "22246", "22"):
        verdict = puzzle.judge(reversed(hand(kept)))
        assert (verdict.right, verdict.best_move, verdict.best_chance) == (True, hand(kept), 1)
        assert verdict.other_chance < 1


def test_a_wrong_keep_is_shown_the_solvers_keep():
    for dice, against in itertools.product(HANDS[::9], [None, *HANDS[::31]]):
        verdict = PokerPuzzle(dice, against).judge(dice[:1])
        best = poker_solver.best_keep(dice, against)
        assert verdict.right or (verdict.best_move, verdict.best_chance) == best


@pytest.mark.parametrize(
    "position",
    [(19, 0, 0, 5), (101, 0, 0, 5), (50, 50, 0, 5), (50, 0, 50, 5), (50, -2, 0, 5), (50, 1, 0, 5),
     (50, 0, 1, 5), (50, 0, 0, 0), (50, 0, 0, 1), (50, "2", 0, 5), (50, 0, 0, 5.0)],
)  # fmt: skip
def test_an_impossible_duel_is_refused(position):
    with pytest.raises(RuleError):
        DuelPuzzle(*position)


@pytest.mark.parametrize(
    ("dice", "against"),
    [("1234", None), ("123456", None), ("12340", None), ("12345", "12347"), ("12345", "12")],
)
def test_an_impossible_hand_is_refused(dice, against):
    with pytest.raises(RuleError):
        PokerPuzzle(hand(dice), hand(against))


def test_an_impossible_answer_is_refused():
    with pytest.raises(RuleError, match="A move is"):
        DuelPuzzle(50, 0, 0, 5).judge("x")
    with pytest.raises(RuleError, match="Only dice in the hand"):
        PokerPuzzle(hand("12345")).judge([5, 5])


def test_a_puzzle_is_an_immutable_value():
    puzzle = PokerPuzzle([5, 1, 3, 1, 2], [6, 2, 6, 2, 2])
    assert {puzzle} == {PokerPuzzle(hand("11235"), hand("22266"))}
    with pytest.raises(dataclasses.FrozenInstanceError):
        puzzle.against = None


def test_the_category_needed_is_that_of_the_next_better_hand():
    ranked = sorted(HANDS, key=hand_value)
    for against, next_better in itertools.pairwise(ranked):
        assert PokerPuzzle(against, against).category_needed == hand_value(next_better).category
    assert PokerPuzzle(ranked[0], ranked[-1]).category_needed is None
    assert PokerPuzzle(ranked[0]).category_needed is None


def test_most_made_puzzles_have_a_reason(made):
    for kind, answer in ((DuelPuzzle, pig.ROLL), (PokerPuzzle, ())):
        reasons = [puzzle.judge(answer).reason for puzzle in of_kind(kind, made)]
        assert reasons.count(None) < 0.1 * len(reasons)


def gain_from_rolling(puzzle, **changes):
    values = duel_solver.move_values(*dataclasses.astuple(dataclasses.replace(puzzle, **changes)))
    return values[pig.ROLL] - values[pig.HOLD]


def test_every_duel_reason_is_true_and_speaks_for_the_best_move():
    rng, seen = random.Random(6), set()
    for _ in range(2000):
        goal = rng.choice((20, 50, 100))
        mine, theirs = rng.choices([0, *range(2, goal)], k=2)
        puzzle = DuelPuzzle(goal, mine, theirs, running := rng.randint(2, 45))
        verdict = puzzle.judge(pig.ROLL)
        points_from_a_roll = sum(range(2, 7)) - running
        move, is_true = {
            None: (verdict.best_move, True),
            Reason.HOLD_WINS: (pig.HOLD, verdict.best_chance == 1),
            Reason.FAR_AHEAD: (pig.HOLD, mine >= theirs + 20),
            Reason.MUCH_AT_STAKE: (pig.HOLD, points_from_a_roll < 0),
            Reason.OPPONENT_ABOUT_TO_WIN: (pig.ROLL, theirs + 20 >= goal),
            Reason.NEARLY_THERE: (pig.ROLL, mine + running < goal <= mine + running + 12),
            Reason.FAR_BEHIND: (pig.ROLL, mine + running + 20 <= theirs),
            Reason.LITTLE_AT_STAKE: (pig.ROLL, points_from_a_roll > 0),
        }[verdict.reason]
        assert (verdict.best_move, is_true) == (move, True), puzzle
        seen.add(verdict.reason)
    assert len(seen) == 8


def test_in_made_duels_the_opponents_score_matters_when_the_reason_says_so(made):
    for puzzle in of_kind(DuelPuzzle, made):
        reason = puzzle.judge(pig.ROLL).reason
        if reason in (Reason.OPPONENT_ABOUT_TO_WIN, Reason.FAR_BEHIND):
            assert gain_from_rolling(puzzle, opponent_score=0) < gain_from_rolling(puzzle), puzzle
        elif reason == Reason.FAR_AHEAD:
            assert gain_from_rolling(puzzle, opponent_score=90) > 0, puzzle


def poker_reason_is_true(reason, dice, against, kept):
    category, thrown = hand_value(dice).category, Counter(dice) - Counter(kept)
    theirs = against and hand_value(against)
    winning = against and {one.category for one in slow.final_hands(kept) if one > theirs}
    match reason:
        case Reason.ALREADY_WINNING:
            return hand_value(dice) > theirs and slow.chance_against(kept, against) == 1
        case Reason.STRONG_HAND:
            return against is None and not thrown and category >= Category.STRAIGHT
        case Reason.GO_FOR_STRAIGHT:
            return len(set(kept)) == 4 and winning == {Category.STRAIGHT}
        case Reason.SPLIT_FULL_HOUSE:
            return category == Category.FULL_HOUSE and kept == main_group(dice)
        case Reason.MATCHES_TOO_LOW:
            face = main_group(against)[0]
            too_low = [one for one in paired(dice) if one < face]
            return too_low and all(one >= face for one in kept)
        case Reason.SPLIT_TWO_PAIR:
            return category == Category.TWO_PAIR and thrown.total() == 3 and paired(kept) == kept
        case Reason.KEEP_HIGH_DIE:
            high = max(set(dice) - set(paired(dice)))
            return high in kept and (against is None or high >= main_group(against)[0])
        case Reason.NEEDS_BETTER_CATEGORY:
            needed = PokerPuzzle(dice, against).category_needed
            return kept == paired(dice) and category < needed <= min(winning, default=needed)
        case Reason.KEEP_MATCHES:
            return kept and thrown and kept == paired(dice)


def test_every_poker_reason_is_true_of_the_best_keep(made):
    rng, seen = random.Random(7), set()
    others = [PokerPuzzle(dice, against) for dice in HANDS for against in (None, rng.choice(HANDS))]
    for puzzle in of_kind(PokerPuzzle, made) + others:
        verdict = puzzle.judge(())
        if verdict.reason:
            position = puzzle.dice, puzzle.against, verdict.best_move
            assert poker_reason_is_true(verdict.reason, *position), (verdict.reason, position)
            seen.add(verdict.reason)
    assert len(seen) == 9


def test_a_duels_mistakes_are_its_wrong_choices_with_something_at_stake():
    rng, total = random.Random(8), 0
    for _ in range(20):
        seed = rng.randbytes(32)
        moves = duel_moves(seed, 50, lambda _: rng.choice("rrrh"))
        moves = moves[: rng.choice((len(moves), len(moves) // 2))]
        expected = {1: [], 2: []}
        for state, move in zip(duel.history(seed, moves, 50), moves, strict=False):
            mine, theirs = state.scores[state.seat - 1], state.scores[2 - state.seat]
            if state.running_score and move != best_duel_move(state):
                puzzle = DuelPuzzle(50, mine, theirs, state.running_score)
                assert is_choice(50 - mine, state.running_score, move)
                assert not puzzle.judge(move).right
                if puzzle not in expected[state.seat]:
                    expected[state.seat].append(puzzle)
                    total += 1
        assert {seat: duel_mistakes(seed, moves, 50, seat) for seat in (1, 2)} == expected
    assert total > 50


def test_rolling_instead_of_winning_is_a_mistake_to_practise():
    (puzzle,) = duel_mistakes(seed_for(6, 6, 6, 6), "rrrrr", 20, seat=1)
    assert puzzle == DuelPuzzle(20, 0, 0, 24)
    assert puzzle.judge(pig.HOLD).reason == Reason.HOLD_WINS


def test_poker_mistakes_of_each_seat():
    moves = [[0, 1], [0, 1, 3, 4]]
    first, second = poker.replay(COUNTING_SEED, moves).turns
    assert poker_mistakes(COUNTING_SEED, moves, 1) == [PokerPuzzle(first.dealt)]
    assert poker_mistakes(COUNTING_SEED, moves, 2) == [PokerPuzzle(second.dealt, first.final)]


@pytest.mark.parametrize(("moves", "seat"), [([], 1), ([], 2), ([[0, 1]], 2), ([[0, 1], []], 2)])
def test_a_best_keep_or_one_never_made_is_no_mistake(moves, seat):
    assert poker_mistakes(COUNTING_SEED, moves, seat) == []


def test_mistakes_belong_to_seat_1_or_2():
    with pytest.raises(RuleError, match="1 or 2"):
        duel_mistakes(COUNTING_SEED, "rh", 50, 0)
    with pytest.raises(RuleError, match="1 or 2"):
        poker_mistakes(COUNTING_SEED, [], 3)
