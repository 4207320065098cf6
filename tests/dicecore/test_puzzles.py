import dataclasses
import functools
import itertools
import random
import statistics
from collections import Counter, defaultdict

import pytest

from dicecore import RuleError, duel, pig, poker, poker_solver
from dicecore.accuracy import is_choice
from dicecore.poker import hand_value
from dicecore.puzzles import (
    DuelPuzzle,
    PokerPuzzle,
    duel_mistakes,
    make_puzzle,
    make_set,
    poker_mistakes,
)
from tests.dicecore import simple_rules, slow
from tests.dicecore.games import best_duel_move, duel_moves
from tests.known import COUNTING_SEED, hand, seed_for

HANDS = list(itertools.combinations_with_replacement(range(1, 7), 5))


@pytest.fixture(scope="module")
def sets():
    rng = random.Random(1)
    return [make_set(rng) for _ in range(600)]


@pytest.fixture(scope="module")
def practice():
    rng = random.Random(2)
    return [make_puzzle(rng) for _ in range(1000)]


@pytest.fixture(scope="module")
def made(sets, practice):
    """All 4,000 puzzles."""
    return [*itertools.chain(*sets), *practice]


@functools.cache
def chances(puzzle):
    """Each answer's chance, worked out without the library's solvers."""
    if isinstance(puzzle, PokerPuzzle):
        keeps = slow.keeps(puzzle.dice)
        return {kept: float(slow.chance_against(kept, puzzle.against)) for kept in keeps}
    values = slow.duel_turn(puzzle.goal, puzzle.score, puzzle.opponent_score)
    return dict(zip((pig.ROLL, pig.HOLD), values[puzzle.running_score], strict=True))


def right_answers(puzzle):
    best = max(chances(puzzle).values())
    return [move for move, chance in chances(puzzle).items() if chance == best]


def best_and_next_best(puzzle):
    return sorted(set(chances(puzzle).values()), reverse=True)[:2]


def of_kind(kind, puzzles):
    return [puzzle for puzzle in puzzles if isinstance(puzzle, kind)]


def test_every_verdict_agrees_with_values_worked_out_separately(made):
    rng = random.Random(3)
    for puzzle in made[::8]:
        values, (best, next_best) = chances(puzzle), best_and_next_best(puzzle)
        right = right_answers(puzzle)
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
        assert puzzle.goal == 50
        assert 1 not in (puzzle.score, puzzle.opponent_score)
        assert 2 <= puzzle.running_score < puzzle.goal - puzzle.score


def test_a_set_is_two_duels_and_three_of_poker_and_opens_with_a_wide_gap(sets):
    for puzzles in sets:
        assert Counter(map(type, set(puzzles))) == {DuelPuzzle: 2, PokerPuzzle: 3}
        best, next_best = best_and_next_best(puzzles[0])
        assert best - next_best >= 0.05


def test_a_set_that_would_repeat_a_position_is_made_again():
    rng = random.Random(617)  # Its first five puzzles hold one twice.
    assert len(set(make_set(rng))) == 5


def test_the_same_seed_makes_the_same_set_and_the_system_source_serves_too():
    assert make_set(random.Random(5)) == make_set(random.Random(5))
    assert make_set(random.SystemRandom()) != make_set(random.SystemRandom())


def test_practice_mixes_the_kinds_and_seldom_repeats(practice):
    assert 0.4 < len(of_kind(DuelPuzzle, practice)) / len(practice) < 0.6
    for start in range(0, len(practice), 50):
        assert len(set(practice[start : start + 50])) >= 48


def test_500_duels_hold_400_different_ones(made):
    duels = of_kind(DuelPuzzle, made)
    assert all(len(set(duels[start : start + 500])) >= 400 for start in (0, 500, 1000))


@pytest.mark.parametrize(("tests", "limit"), [(1, 0.65), (2, 0.8)])
def test_no_simple_rule_solves_duels(made, tests, limit):
    duels = [(one, right_answers(one)[0]) for one in of_kind(DuelPuzzle, made)]
    for learnt_on, scored_on in itertools.permutations((duels[::2], duels[1::2])):
        rule = simple_rules.learn(learnt_on, tests)
        assert statistics.fmean(rule(puzzle) == move for puzzle, move in scored_on) <= limit


def test_the_search_for_rules_finds_one_where_there_is_one(made):
    def answer(one):
        is_safe = one.opponent_score < 9 and one.score + one.running_score >= 33
        return pig.HOLD if is_safe else pig.ROLL

    duels = [(one, answer(one)) for one in of_kind(DuelPuzzle, made)]
    rule = simple_rules.learn(duels, tests=2)
    assert all(rule(puzzle) == move for puzzle, move in duels)


def test_no_way_of_keeping_that_ignores_the_hand_to_beat_solves_poker(made):
    hands = of_kind(PokerPuzzle, made)
    for learnt_on, scored_on in itertools.permutations((hands[::2], hands[1::2])):
        # The keep that is right most often; for dice not met before, whatever matches.
        times_right = defaultdict(Counter)
        for puzzle in learnt_on:
            times_right[puzzle.dice].update(right_answers(puzzle))
        right = 0
        for puzzle in scored_on:
            matches = tuple(face for face in puzzle.dice if puzzle.dice.count(face) > 1)
            counts = times_right[puzzle.dice]
            right += max(counts, key=counts.get, default=matches) in right_answers(puzzle)
        assert right / len(scored_on) <= 0.65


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
    assert puzzle.judge(pig.HOLD).reason.hold_wins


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
