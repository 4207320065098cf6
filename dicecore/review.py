"""What a game's result owed to choices, and what to luck.

Every step of a game moves the expected result. A choice moves it by its distance from the best
choice, and a throw by how much better or worse than average it fell. So the steps add up:
``result = expected + choices + luck``.
"""

import itertools
from collections.abc import Iterable
from dataclasses import dataclass

from . import RuleError, pig, pig_solver, poker, poker_solver
from .ranking import abandon_penalty

__all__ = ["PigChoice", "PigReview", "PokerChoice", "PokerReview", "review_pig", "review_poker"]

_TIE = 1e-9  # Pig values closer than this differ only by rounding.


@dataclass(frozen=True, slots=True)
class PigChoice:
    """One move, and the expected turns that it cost: 0 for a best move."""

    before: pig.State
    move: str
    cost: float


@dataclass(frozen=True, slots=True)
class PigReview:
    """A Pig game in turns: ``result = expected + choices' costs + forfeit + luck``."""

    expected: float
    choices: tuple[PigChoice, ...]
    forfeit: float
    """What abandoning the game cost, against playing on."""
    luck: float
    """Positive for bad luck, which adds turns."""
    result: float


@dataclass(frozen=True, slots=True)
class PokerChoice:
    """One keep beside a best one, each with the chance that it gave its player."""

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

    ``result = expected - player 1's costs + player 2's costs + forfeit + luck``.
    """

    expected: float
    choices: tuple[PokerChoice, ...]
    forfeit: float
    """What a resignation or a timeout gave player 1: negative if it was their own."""
    luck: float
    result: float


def review_pig(
    seed: bytes, moves: str, goal: int = pig.DEFAULT_GOAL, *, abandoned: bool = False
) -> PigReview:
    """Review the game that `pig.replay` rebuilds from the same arguments.

    The result of an ``abandoned`` game is the turns that it is charged. That of any other
    unfinished game is the turns that it was heading for.
    """
    states = list(pig.history(seed, moves, goal))
    choices = []
    luck = 0.0
    for move, (before, after) in zip(moves, itertools.pairwise(states), strict=True):
        values = pig_solver.move_values(before)
        cost = values[move] - min(values.values())
        choices.append(PigChoice(before, move, cost if cost > _TIE else 0.0))
        luck += pig_solver.expected_turns(after) - values[move]

    result = heading_for = pig_solver.expected_turns(states[-1])
    if abandoned:
        if states[-1].finished:
            raise RuleError("A finished game cannot be abandoned.")
        result = states[-1].turn + abandon_penalty(goal)
    return PigReview(pig_solver.par(goal), tuple(choices), result - heading_for, luck, result)


def review_poker(
    seed: bytes, moves: Iterable[Iterable[int]], *, forfeited_by: int | None = None
) -> PokerReview:
    """Review the game that `poker.replay` rebuilds from the same arguments.

    ``forfeited_by`` is the seat that resigned or ran out of time. Without it, the result of an
    unfinished game is player 1's chance when it stopped.
    """
    state = poker.replay(seed, moves)
    if forfeited_by is not None and (forfeited_by not in (1, 2) or state.to_move is None):
        raise RuleError("Only seat 1 or 2 can forfeit, and only an unfinished game.")

    expected = standing = poker_solver.chance_before_deal()
    choices = []
    luck = 0.0
    for seat, turn in enumerate(state.turns, start=1):
        against = None if seat == 1 else state.against
        best, best_chance = poker_solver.best_keep(turn.dealt, against)
        luck += _for_player_1(best_chance, seat) - standing
        standing = _for_player_1(best_chance, seat)
        if turn.kept is not None:
            chance = poker_solver.keep_chance(turn.kept, against)
            choices.append(PokerChoice(seat, turn.dealt, turn.kept, chance, best, best_chance))
            standing = _for_player_1(poker_solver.keep_chance(turn.kept + turn.got, against), seat)
            luck += standing - _for_player_1(chance, seat)

    result = standing if forfeited_by is None else _for_player_1(0.0, forfeited_by)
    return PokerReview(expected, tuple(choices), result - standing, luck, result)


def _for_player_1(chance: float, seat: int) -> float:
    return chance if seat == 1 else 1 - chance
