"""The figures in docs/strategy.md are those of the solvers."""

import functools
import itertools
import re
from collections import Counter

from dicecore import advice, duel_solver, pig_solver, poker_solver
from dicecore.poker import Category, hand_value
from tests.known import ROOT, hand

PAGE = " ".join((ROOT / "docs" / "strategy.md").read_text().split())
HANDS = list(itertools.combinations_with_replacement(range(1, 7), 5))


def row(*cells):
    return f"| {' | '.join(map(str, cells))} |"


@functools.cache
def banked_by_holding_at(target):
    """The chance of each score that a turn can bank."""
    chances = Counter({0: 1.0})
    for running in range(target):
        chance = chances.pop(running, 0)
        chances.update({running + die: chance / 6 for die in range(2, 7)})
    return chances


def reaches(points):
    return f"{banked_by_holding_at(points).total():.0%}"


@functools.cache
def turns_when_holding_at(target, needed):
    if needed <= 0:
        return 0
    banked = banked_by_holding_at(min(target, needed))
    later = sum(
        chance * turns_when_holding_at(target, needed - at) for at, chance in banked.items()
    )
    return (1 + later) / banked.total()


def test_solo():
    for goal in (20, 30, 50, 100):
        turns = f"{pig_solver.par(goal):.2f}", f"{turns_when_holding_at(20, goal):.2f}"
        assert row(goal, pig_solver.hold_at(goal, 0) or "the goal", *turns) in PAGE
    assert not any(pig_solver.hold_at(needed, 0) for needed in range(1, 30))
    assert all(abs(pig_solver.hold_at(needed, 0) - needed / 2) <= 1 for needed in range(30, 53))
    assert all(abs(pig_solver.hold_at(needed, 0) - 20) <= 4 for needed in range(53, 101))
    assert f"20 points {reaches(20)} of the time, and 25 points {reaches(25)}" in PAGE
    assert f"holding at 10 takes {turns_when_holding_at(10, 50):.2f} turns to reach 50" in PAGE


def test_duel():
    assert f"Going first wins {duel_solver.win_chance(50, 0, 0):.1%}" in PAGE
    for score in (0, 10, 20):
        holds = (duel_solver.hold_at(50, score, opponent) for opponent in (0, 10, 20))
        assert row(score, *(f"hold at {at}" if at else "roll on" for at in holds)) in PAGE
    pairs = itertools.product(range(50), repeat=2)
    highest = max(sum(scores) for scores in pairs if duel_solver.hold_at(50, *scores))
    assert f"add up to {highest + 1} or more" in PAGE
    assert f"30 points {reaches(30)} of the time" in PAGE
    (holds,) = advice.duel_advice(50, 0, 0).holds
    assert f"holds at {holds[0]} to {holds[-1]}, and rolls again from {holds.stop}" in PAGE


def test_table():
    points = 5, 10, 15, 20, 30
    assert row("More points needed", *points) in PAGE
    assert row("Chance of rolling them before a 1", *map(reaches, points)) in PAGE


def test_poker():
    assert f"wins {1 - poker_solver.chance_before_deal():.1%} of games" in PAGE
    for category in list(Category)[Category.ONE_PAIR : Category.FOUR_OF_A_KIND]:
        wins = [
            poker_solver.keep_chance(one) for one in HANDS if hand_value(one).category == category
        ]
        assert row(category.label, f"{min(wins):.0%} to {max(wins):.0%}") in PAGE
    dice, keeping = r"([\d ]+)", r"keeping (?:the )?([\d ]+) wins (\d+%)"
    examples = re.findall(rf"With {dice} against {dice}, {keeping}, and {keeping}", PAGE)
    assert len(examples) == 3
    for example in examples:
        dealt, against, best, _, other, _ = (hand(re.sub(r"\D", "", one)) for one in example)
        assert poker_solver.best_keep(dealt, against)[0] == best
        chances = [f"{poker_solver.keep_chance(kept, against):.0%}" for kept in (best, other)]
        assert chances == [example[3], example[5]]
