import random

import pytest

from dicecore import RuleError, duel, pig, pig_solver, poker, poker_solver
from dicecore.review import review_duel, review_pig, review_poker
from tests.dicecore import slow
from tests.dicecore.games import best_duel_move, duel_moves, pig_moves
from tests.known import COUNTING_SEED, TRANSCRIPT_SEED, seed_for


def test_a_pig_result_is_par_plus_choices_plus_luck_however_it_ended():
    chance = random.Random(4)
    for _ in range(60):
        seed, goal = chance.randbytes(32), chance.randint(20, 100)
        whole = pig_moves(seed, goal, lambda _: chance.choice("rrh"))
        part = whole[: chance.randrange(len(whole))]
        for moves, abandoned in ((whole, False), (part, False), (part, True)):
            review = review_pig(seed, moves, goal, abandoned=abandoned)
            costs = sum(choice.cost for choice in review.choices)
            parts = review.expected + costs + review.forfeit + review.luck
            assert parts == pytest.approx(review.result, abs=1e-6)
            assert (review.forfeit > 0) == abandoned
        assert review_pig(seed, whole, goal).result == pig.replay(seed, whole, goal).turn


def test_holding_early_costs_what_it_adds_to_the_expected_turns():
    review = review_pig(TRANSCRIPT_SEED, "rrrh")
    rolling_on = pig_solver.expected_turns(pig.State(20, turn=2, running_score=6))
    assert [choice.cost for choice in review.choices] == pytest.approx(
        [0, 0, 0, 2 + pig_solver.par(14) - rolling_on]
    )


def test_perfect_pig_has_no_mistake():
    chance = random.Random(5)
    for goal in range(20, 101, 2):
        seed = chance.randbytes(32)
        review = review_pig(seed, pig_moves(seed, goal, pig_solver.best_move), goal)
        assert {choice.cost for choice in review.choices} == {0}


def test_a_duel_result_is_the_opening_chance_plus_choices_plus_luck_however_it_ended():
    chance = random.Random(17)
    for _ in range(60):
        seed, goal = chance.randbytes(32), chance.randint(20, 100)
        whole = duel_moves(seed, goal, lambda _: chance.choice("rrh"))
        part = whole[: chance.randrange(len(whole))]
        for moves, quitter in ((whole, None), (part, None), (part, 1), (part, 2), ("", 1)):
            review = review_duel(seed, moves, goal, forfeited_by=quitter)
            costs = sum(one.cost * (-1 if one.before.seat == 1 else 1) for one in review.choices)
            parts = review.expected + costs + review.forfeit + review.luck
            assert parts == pytest.approx(review.result, abs=1e-6)
            assert "".join(choice.move for choice in review.choices) == moves
            if quitter:
                assert review.result == quitter - 1
            else:
                assert review.forfeit == 0
        assert review_duel(seed, whole, goal).result == 2 - duel.replay(seed, whole, goal).winner


def test_a_duel_review_against_values_worked_out_separately():
    # Player 1 rolls a 1. Player 2 rolls a 2, holds, and resigns.
    chances = slow.duel_values()
    opening, (rolling, holding) = chances[0, 0, 0][0], chances[0, 0, 2]
    review = review_duel(TRANSCRIPT_SEED, "rrh", 20, forfeited_by=2)
    assert [choice.before.seat for choice in review.choices] == [1, 2, 2]
    assert [choice.cost for choice in review.choices] == pytest.approx([0, 0, rolling - holding])
    assert (review.expected, review.luck, review.forfeit) == pytest.approx(
        (opening, 1 - rolling - opening, holding)
    )


def test_a_perfect_duel_has_no_mistake():
    chance = random.Random(18)
    for goal in range(20, 101, 2):
        seed = chance.randbytes(32)
        review = review_duel(seed, duel_moves(seed, goal, best_duel_move), goal)
        assert {choice.cost for choice in review.choices} == {0}


def test_a_poker_result_is_the_opening_chance_plus_choices_plus_luck_however_it_ended():
    chance = random.Random(6)
    for _ in range(300):
        seed = chance.randbytes(32)
        moves = [chance.sample(range(5), chance.randint(0, 5)) for _ in range(chance.randint(0, 2))]
        review = review_poker(seed, moves)
        costs = sum(one.cost * (-1 if one.seat == 1 else 1) for one in review.choices)
        parts = review.expected + costs + review.luck
        assert parts == pytest.approx(review.result, abs=1e-12)
        if len(moves) == 2:
            assert review.result == {1: 1, None: 0.5, 2: 0}[poker.replay(seed, moves).winner]


def test_perfect_poker_has_no_mistake():
    chance = random.Random(7)
    for _ in range(200):
        seed, moves = chance.randbytes(32), []
        while (state := poker.replay(seed, moves)).to_move:
            kept, _ = poker_solver.best_keep(state.turns[-1].dealt, state.against)
            moves.append(poker.positions_to_reroll(state.turns[-1].dealt, kept))
        assert [choice.cost for choice in review_poker(seed, moves).choices] == [0, 0]


def test_a_keep_that_ties_for_best_is_no_mistake():
    # Player 2's 2 2 2 beats 1 2 4 5 6 whatever joins it.
    for positions in ([], [3], [4], [3, 4]):
        choice = review_poker(COUNTING_SEED, [[], positions]).choices[1]
        assert (choice.chance, choice.cost) == (1, 0)


def test_breaking_five_of_a_kind_is_a_mistake():
    (choice,) = review_poker(seed_for(6, 6, 6, 6, 6), [[0, 1, 2, 3, 4]]).choices
    assert (choice.kept, choice.best) == ((), (6, 6, 6, 6, 6))
    assert choice.cost > 0.7


def test_a_finished_game_cannot_have_been_left():
    with pytest.raises(RuleError):
        review_pig(TRANSCRIPT_SEED, "rrrhrrrrhrrh", abandoned=True)
    with pytest.raises(RuleError, match="unfinished"):
        review_duel(seed_for(6, 6, 6, 6), "rrrrh", 20, forfeited_by=2)


def test_only_a_player_can_forfeit():
    with pytest.raises(RuleError, match="1 or 2"):
        review_duel(COUNTING_SEED, "", forfeited_by=0)
