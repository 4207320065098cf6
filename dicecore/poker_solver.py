"""Best play in dice poker. A chance is the chance of winning, with a draw counting half.

The tables are computed on first use, in whole numbers, so that equally good keeps tie exactly.
Nothing here takes a seed: a solver sees only the dice on the table.
"""

import functools
import itertools
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .dice import FACES
from .poker import HAND_SIZE, check_faces, check_hand, hand_value

__all__ = ["best_keep", "chance_before_deal", "final_hands", "keep_chance", "keep_chances"]

_Dice = tuple[int, ...]

_THROWS: int = len(FACES) ** HAND_SIZE
_WIN, _DRAW = 2, 1


def best_keep(
    dice: Iterable[int], against: Iterable[int] | None = None
) -> tuple[tuple[int, ...], float]:
    """Return the faces of ``dice`` to keep, ascending, and the chance that they give.

    ``against`` is player 1's final hand. Without it, this is player 1 facing a perfect player 2.
    Among equally good keeps, this is the one with the most dice, then the highest.

    >>> kept, chance = best_keep([1, 1, 1, 4, 6], against=[2, 5, 5, 5, 6])
    >>> kept, round(chance, 3)
    ((1, 1, 1), 0.444)
    """
    chances = keep_chances(dice, against)
    chance, _, kept = max((chance, len(kept), kept) for kept, chance in chances.items())
    return kept, chance


def keep_chance(kept: Iterable[int], against: Iterable[int] | None = None) -> float:
    """Return the chance from keeping the faces ``kept`` and re-rolling the rest.

    ``against`` is as for `best_keep`.
    """
    return _chance(check_faces(kept), None if against is None else check_hand(against))


def chance_before_deal() -> float:
    """Return player 1's chance before any die is thrown, with best play on both sides."""
    return _tables().opening / (_WIN * _THROWS**4)


def keep_chances(
    dice: Iterable[int], against: Iterable[int] | None = None
) -> dict[tuple[int, ...], float]:
    """Return the chance from each distinct keep of ``dice``. ``against`` is as for `best_keep`."""
    hand = check_hand(dice)
    against = None if against is None else check_hand(against)
    return {kept: _chance(kept, against) for kept in _keeps(hand)}


def final_hands(kept: Iterable[int]) -> Counter[tuple[int, ...]]:
    """Count the re-rolls that lead from the faces ``kept`` to each final hand.

    >>> final_hands([4, 4, 4])[1, 4, 4, 4, 6]  # A 1 and then a 6, or a 6 and then a 1.
    2
    """
    kept = check_faces(kept)
    rolls = itertools.product(FACES, repeat=HAND_SIZE - len(kept))
    return Counter(tuple(sorted(kept + roll)) for roll in rolls)


def _chance(kept: _Dice, against: _Dice | None) -> float:
    tables = _tables()
    if against is None:
        return tables.first[kept] / (_WIN * _THROWS**3)
    return tables.second[kept][tables.rank[against]] / (_WIN * _THROWS)


@dataclass(frozen=True, slots=True)
class _Tables:
    """The solved game, in whole-number points: `_WIN` for a win and `_DRAW` for a draw.

    Each entry is a sum over all the equally likely ways in which the remaining throws can fall.
    Dividing it by `_WIN`, and by `_THROWS` once for each of those throws, gives a chance.
    """

    rank: dict[_Dice, int]
    """Each final hand's place in order of strength, from 0 for the worst."""
    second: dict[_Dice, Sequence[int]]
    """For each keep of player 2, the points against each rank of final hand."""
    first: dict[_Dice, int]
    """For each keep of player 1, the points against a perfect player 2."""
    opening: int
    """Player 1's points before any die is thrown."""


@functools.cache
def _tables() -> _Tables:
    hands = sorted(itertools.combinations_with_replacement(FACES, HAND_SIZE), key=hand_value)
    rank = {hand: at for at, hand in enumerate(hands)}
    keeps = {hand: _keeps(hand) for hand in hands}
    outcomes = {kept: _outcomes(kept) for kept in set().union(*keeps.values())}
    deals = outcomes[()]

    second: dict[_Dice, Sequence[int]] = {}
    for kept, ways in outcomes.items():
        beating = _THROWS
        second[kept] = points = array("H")  # A tenth of the memory of a list.
        for hand in hands:
            beating -= ways[hand]
            points.append(_WIN * beating + _DRAW * ways[hand])

    # What each final hand is worth to player 1: all the points that player 2 cannot take.
    standing = [_WIN * _THROWS**2] * len(hands)
    for dealt, count in deals.items():
        for at, options in enumerate(zip(*(second[kept] for kept in keeps[dealt]), strict=True)):
            standing[at] -= count * max(options)

    first = {
        kept: sum(count * standing[rank[hand]] for hand, count in ways.items())
        for kept, ways in outcomes.items()
    }
    opening = sum(
        count * max(first[kept] for kept in keeps[dealt]) for dealt, count in deals.items()
    )
    return _Tables(rank, second, first, opening)


@functools.cache
def _keeps(hand: _Dice) -> frozenset[_Dice]:
    """Return every distinct set of faces that can be kept from ``hand``, none and all included."""
    sizes = range(HAND_SIZE + 1)
    return frozenset(kept for size in sizes for kept in itertools.combinations(hand, size))


def _outcomes(kept: _Dice) -> Counter[_Dice]:
    """Count the final hands that keeping ``kept`` leads to, out of `_THROWS`."""
    weight = len(FACES) ** len(kept)
    return Counter({hand: rolls * weight for hand, rolls in final_hands(kept).items()})
