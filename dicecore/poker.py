"""Dice poker: two players, five dice and one re-roll each.

Seats are 1 and 2. A move is the positions to re-roll, 0 to 4, in the ascending hand.
"""

import enum
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from . import RuleError
from ._checks import check_die, whole_number
from .dice import stream

__all__ = [
    "HAND_SIZE",
    "Category",
    "HandValue",
    "State",
    "Turn",
    "hand_name",
    "hand_value",
    "positions_to_reroll",
    "replay",
    "reroll",
    "start",
]

HAND_SIZE = 5


class Category(enum.IntEnum):
    """The kinds of hand, worst first."""

    NOTHING = 0
    ONE_PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FULL_HOUSE = 5
    FOUR_OF_A_KIND = 6
    FIVE_OF_A_KIND = 7

    @property
    def label(self) -> str:
        """The name in words, such as "Full house"."""
        return self.name.replace("_", " ").capitalize()


class HandValue(NamedTuple):
    """A hand's strength: the better hand compares greater."""

    category: Category
    faces: tuple[int, ...]
    """One face for each group of equal dice, larger groups first: 2 2 2 5 6 gives (2, 6, 5)."""


_CATEGORY_OF_GROUPS = {
    (5,): Category.FIVE_OF_A_KIND,
    (4, 1): Category.FOUR_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (2, 2, 1): Category.TWO_PAIR,
    (2, 1, 1, 1): Category.ONE_PAIR,
    (1, 1, 1, 1, 1): Category.NOTHING,
}
_STRAIGHTS = ((5, 4, 3, 2, 1), (6, 5, 4, 3, 2))


def hand_value(dice: Iterable[int]) -> HandValue:
    """Rank five faces given in any order. Raises `ValueError` for anything else.

    >>> hand_value([5, 2, 5, 2, 5]) > hand_value([4, 4, 4, 6, 6])
    True
    """
    groups = sorted(
        ((size, face) for face, size in Counter(check_hand(dice)).items()), reverse=True
    )
    sizes, faces = zip(*groups, strict=True)
    category = Category.STRAIGHT if faces in _STRAIGHTS else _CATEGORY_OF_GROUPS[sizes]
    return HandValue(category, faces)


def hand_name(dice: Iterable[int]) -> str:
    """Name five faces given in any order.

    >>> hand_name([5, 2, 5, 2, 5])
    'Full house, 5s over 2s'
    """
    category, faces = hand_value(dice)
    match category:
        case Category.FULL_HOUSE:
            detail = f"{faces[0]}s over {faces[1]}s"
        case Category.STRAIGHT:
            detail = f"{faces[-1]} to {faces[0]}"
        case Category.TWO_PAIR:
            detail = f"{faces[0]}s and {faces[1]}s"
        case Category.NOTHING:
            detail = f"{faces[0]} high"
        case _:
            detail = f"{faces[0]}s"
    return f"{category.label}, {detail}"


@dataclass(frozen=True, slots=True)
class Turn:
    """One player's dice, each group ascending."""

    dealt: tuple[int, ...]
    kept: tuple[int, ...] | None = None
    """None until the player has chosen."""
    got: tuple[int, ...] = ()
    """The dice of the re-roll."""

    @property
    def final(self) -> tuple[int, ...] | None:
        """The hand after the re-roll, or None until the player has chosen."""
        return None if self.kept is None else tuple(sorted(self.kept + self.got))


@dataclass(frozen=True, slots=True)
class State:
    """A poker game between two moves. Make one with `start` or `replay`."""

    turns: tuple[Turn, ...]
    """Player 1's turn, then player 2's once it has been dealt."""

    @property
    def to_move(self) -> int | None:
        """The seat that must choose, or None in a finished game."""
        return len(self.turns) if self.turns[-1].kept is None else None

    @property
    def against(self) -> tuple[int, ...] | None:
        """The hand that player 2 must beat, or None while player 1 is choosing."""
        return self.turns[0].final

    @property
    def winner(self) -> int | None:
        """The winning seat, or None for a draw or an unfinished game."""
        first, second = self.turns[0].final, self.turns[-1].final
        if first is None or second is None or first == second:
            return None
        return 1 if hand_value(first) > hand_value(second) else 2


def start(dice: Iterator[int]) -> State:
    """Deal player 1 the next five of ``dice``."""
    return State((Turn(_throw(dice, HAND_SIZE)),))


def reroll(state: State, positions: Iterable[int], dice: Iterator[int]) -> State:
    """End the current turn by re-rolling ``positions``; after player 1, deal to player 2.

    Raises `RuleError`, without using a die, for a bad position or a finished game.
    """
    if state.to_move is None:
        raise RuleError("The game is over.")
    last = HAND_SIZE - 1
    marked = [whole_number(at, 0, last, f"A position is 0 to {last}.") for at in positions]
    if len(set(marked)) != len(marked):
        raise RuleError("A die is re-rolled at most once.")
    dealt = state.turns[-1].dealt
    kept = tuple(face for at, face in enumerate(dealt) if at not in marked)
    turn = Turn(dealt, kept, _throw(dice, len(marked)))
    if state.to_move == 1:
        return State((turn, Turn(_throw(dice, HAND_SIZE))))
    return State((state.turns[0], turn))


def replay(seed: bytes, moves: Iterable[Iterable[int]]) -> State:
    """Return the position that ``moves``, such as ``[[0, 1], []]``, reach with ``seed``.

    >>> state = replay(bytes(range(32)), [[0, 1], []])
    >>> [turn.final for turn in state.turns], state.winner
    ([(2, 2, 4, 5, 6), (2, 2, 4, 6, 6)], 2)
    """
    dice = stream(seed)
    state = start(dice)
    for positions in moves:
        state = reroll(state, positions, dice)
    return state


def positions_to_reroll(dice: Iterable[int], kept: Iterable[int]) -> tuple[int, ...]:
    """Return the positions to re-roll so that the faces ``kept`` remain of the hand ``dice``.

    Positions count from 0 in the ascending hand. Raises `RuleError` if ``kept`` is not in it.

    >>> positions_to_reroll([1, 3, 3, 4, 6], kept=[3, 3])
    (0, 3, 4)
    """
    wanted = Counter(check_faces(kept))
    positions = []
    for at, face in enumerate(check_hand(dice)):
        if wanted[face]:
            wanted[face] -= 1
        else:
            positions.append(at)
    if wanted.total():
        raise RuleError("Only dice in the hand can be kept.")
    return tuple(positions)


def _throw(dice: Iterator[int], count: int) -> tuple[int, ...]:
    thrown = check_faces(itertools.islice(dice, count))
    if len(thrown) != count:
        raise RuleError("The dice ran out.")
    return thrown


def check_hand(dice: Iterable[int]) -> tuple[int, ...]:
    """Return five faces as plain ints, ascending. Raises `RuleError` for anything else."""
    hand = check_faces(dice)
    if len(hand) != HAND_SIZE:
        raise RuleError("A hand is five dice.")
    return hand


def check_faces(dice: Iterable[int]) -> tuple[int, ...]:
    """Like `check_hand`, for up to five faces."""
    if not isinstance(dice, Iterable):
        raise RuleError("Dice are a sequence of faces.")
    faces = list(itertools.islice(dice, HAND_SIZE + 1))
    if len(faces) > HAND_SIZE:
        raise RuleError("A hand is five dice.")
    return tuple(sorted(map(check_die, faces)))
