"""Whole games, played by a function that chooses each move."""

import statistics

from dicecore import duel, duel_solver, pig, poker
from dicecore.dice import stream


def assert_mean_near(samples, expected):
    error = statistics.stdev(samples) / len(samples) ** 0.5
    assert abs(statistics.fmean(samples) - expected) < 3 * error


def pig_moves(seed, goal, choose, rules=pig):
    state, dice, moves = rules.start(goal), stream(seed), ""
    while not state.finished:
        moves += choose(state)
        state = rules.roll(state, next(dice)) if moves[-1] == pig.ROLL else rules.hold(state)
    return moves


def duel_moves(seed, goal, choose):
    return pig_moves(seed, goal, choose, rules=duel)


def best_duel_move(state):
    return duel_solver.best_move(*state.position)


def poker_moves(seed, keep):
    """``keep`` takes the dice dealt and the hand to beat, and gives the faces to keep."""
    dice, moves = stream(seed), []
    state = poker.start(dice)
    while state.to_move:
        dealt = state.turns[-1].dealt
        moves.append(poker.positions_to_reroll(dealt, keep(dealt, state.against)))
        state = poker.reroll(state, moves[-1], dice)
    return moves
