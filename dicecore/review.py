"""What a game's result owed to choices, and what to luck.

Every step of a game moves the expected result. A choice moves it by its distance from the best
choice, and a throw by how much better or worse than average it fell. So the steps add up:
``result = expected + choices + luck``.
"""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass

from . import RuleError, duel, duel_solver, pig, pig_solver, poker, poker_solver
from ._checks import check_seat
from .ranking import abandon_penalty

__all__ = [
    "DuelChoice",
    "DuelReview",
    "PigChoice",
    "PigReview",
    "PokerChoice",
    "PokerReview",
    "review_duel",
    "review_pig",
    "review_poker",
]

TIE = 1e-9
"""Pig values that are closer than this differ only by rounding."""


@dataclass(frozen=True, slots=True)
class PigChoice:
    """One move, and the expected turns that it cost: 0 for a best move."""

    before: pig.State
    move: str
    cost: float


@dataclass(frozen=True, slots=True)
class PigReview:
    """A solo game's result and what led to it, all measured in turns.

    ``result = expected + choices' costs + forfeit + luck``, where ``expected`` is par.
    """

    expected: float
    choices: tuple[PigChoice, ...]
    forfeit: float
    """The extra turns charged for abandoning the game, compared with playing on. Otherwise 0."""
    luck: float
    """Positive for bad luck, which adds turns."""
    result: float


@dataclass(frozen=True, slots=True)
class DuelChoice:
    """One move, and the chance of winning that ``before.seat`` gave away: 0 for a best move."""

    before: duel.State
    move: str
    cost: float


@dataclass(frozen=True, slots=True)
class DuelReview:
    """A duel from player 1's side, where a win is 1 and a loss 0.

    ``result = expected - player 1's costs + player 2's costs + forfeit + luck``.
    """

    expected: float
    choices: tuple[DuelChoice, ...]
    forfeit: float
    """What a resignation or a timeout gave player 1: negative if it was their own."""
    luck: float
    result: float


@dataclass(frozen=True, slots=True)
class PokerChoice:
    """The dice that a player kept and the best dice to keep, each with its chance of winning."""

    seat: int
    dealt: tuple[int, ...]
    kept: tuple[int, ...]
    chance: float
    best: tuple[int, ...]
    best_chance: float

    @property
    def cost(self) -> float:
        """The chance given away: 0 for any best keep."""
        return self.best_chance - self.chance


@dataclass(frozen=True, slots=True)
class PokerReview:
    """A poker game from player 1's side, where a win is 1, a draw 0.5 and a loss 0.

    ``result = expected - player 1's costs + player 2's costs + luck``.
    """

    expected: float
    choices: tuple[PokerChoice, ...]
    luck: float
    result: float


def review_pig(
    seed: bytes, moves: str, goal: int = pig.DEFAULT_GOAL, *, abandoned: bool = False
) -> PigReview:
    """Review the game that `pig.replay` rebuilds from the same arguments.

    The result of an ``abandoned`` game is the turns that it is charged. That of any other
    unfinished game is the turns that it would be expected to take, with best play from there.

    >>> review = review_pig(bytes(range(32)), "rh")  # Banking 4 of 20 costs most of a turn.
    >>> [round(choice.cost, 2) for choice in review.choices]
    [0.0, 0.76]
    """
    states = list(pig.history(seed, moves, goal))
    choices = []
    luck = 0.0
    for move, (before, after) in zip(moves, itertools.pairwise(states), strict=True):
        values = pig_solver.move_values(before)
        cost = values[move] - min(values.values())
        choices.append(PigChoice(before, move, cost if cost > TIE else 0.0))
        luck += pig_solver.expected_turns(after) - values[move]

    result = heading_for = pig_solver.expected_turns(states[-1])
    if abandoned:
        if states[-1].finished:
            raise RuleError("A finished game cannot be abandoned.")
        result = states[-1].turn + abandon_penalty(goal)
    return PigReview(pig_solver.par(goal), tuple(choices), result - heading_for, luck, result)


def review_duel(
    seed: bytes, moves: str, goal: int = duel.DEFAULT_GOAL, *, forfeited_by: int | None = None
) -> DuelReview:
    """Review the game that `duel.replay` rebuilds from the same arguments.

    ``forfeited_by`` is the seat that resigned or ran out of time. Without it, the result of an
    unfinished game is player 1's chance when it stopped.
    """
    states = list(duel.history(seed, moves, goal))
    choices = []
    luck = 0.0
    for move, (before, after) in zip(moves, itertools.pairwise(states), strict=True):
        values = duel_solver.move_values(*before.position)
        cost = max(values.values()) - values[move]
        choices.append(DuelChoice(before, move, cost if cost > TIE else 0.0))
        if move == pig.ROLL:
            luck += _player_1_chance(after) - _for_player_1(values[move], before.seat)

    result = chance_now = _player_1_chance(states[-1])
    if forfeited_by is not None:
        if states[-1].finished:
            raise RuleError("Only an unfinished game can be forfeited.")
        result = _for_player_1(0.0, check_seat(forfeited_by))
    return DuelReview(
        _player_1_chance(states[0]), tuple(choices), result - chance_now, luck, result
    )


def review_poker(seed: bytes, moves: Iterable[Iterable[int]]) -> PokerReview:
    """Review the game that `poker.replay` rebuilds from the same arguments.

    The result of an unfinished game is player 1's chance when it stopped.
    """
    state = poker.replay(seed, moves)
    expected = chance_now = poker_solver.chance_before_deal()
    choices = []
    luck = 0.0
    for seat, turn in enumerate(state.turns, start=1):
        against = None if seat == 1 else state.against
        best, best_chance = poker_solver.best_keep(turn.dealt, against)
        luck += _for_player_1(best_chance, seat) - chance_now
        chance_now = _for_player_1(best_chance, seat)
        if turn.kept is not None:
            chance = poker_solver.keep_chance(turn.kept, against)
            choices.append(PokerChoice(seat, turn.dealt, turn.kept, chance, best, best_chance))
            chance_now = _for_player_1(
                poker_solver.keep_chance(turn.kept + turn.got, against), seat
            )
            luck += chance_now - _for_player_1(chance, seat)
    return PokerReview(expected, tuple(choices), luck, chance_now)


def _player_1_chance(state: duel.State) -> float:
    """Return player 1's chance in ``state``."""
    chance = 1.0 if state.finished else duel_solver.win_chance(*state.position)
    return _for_player_1(chance, state.seat)


def _for_player_1(chance: float, seat: int) -> float:
    return chance if seat == 1 else 1 - chance
