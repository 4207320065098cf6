"""Puzzles: one position and one choice, judged by the solvers.

`make_set` and `make_puzzle` make positions that are worth asking about, and `duel_mistakes` and
`poker_mistakes` find them in a player's own games. A puzzle's ``judge`` method marks an answer.
A chance is the chance of winning, from 0 to 1, with best play afterwards; a draw counts half.
"""

import functools
import itertools
import math
import random
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from . import RuleError, duel_solver, pig, poker, poker_solver, review
from ._checks import check_score, check_seat, whole_number
from ._reasons import Reason, duel_reason, poker_reason, weakest_winning_category
from .dice import FACES

__all__ = [
    "DuelPuzzle",
    "PokerPuzzle",
    "Puzzle",
    "Reason",
    "Verdict",
    "duel_mistakes",
    "make_puzzle",
    "make_set",
    "poker_mistakes",
]

_Move = TypeVar("_Move", str, tuple[int, ...])

# In a made puzzle, the best move's chance is in this range, so that the game is still open.
_LOWEST_CHANCE, _HIGHEST_CHANCE = 0.1, 0.9
# The best move beats every worse one by this much, and by more in the first puzzle of a set.
_GAP, _FIRST_GAP = 0.01, 0.05

_DUEL_GOAL = 100
# At that goal, each of these running scores has hundreds of puzzles with either answer.
_RUNNING_SCORES = range(21, 41)
# The share of made poker puzzles that one of the `_habits` gets right.
_HABIT_SHARE = 0.55
_HANDS = tuple(itertools.combinations_with_replacement(FACES, poker.HAND_SIZE))


@dataclass(frozen=True, slots=True)
class Verdict(Generic[_Move]):
    """How an answer compares with best play.

    A move is `pig.ROLL` or `pig.HOLD` in a duel. In poker it is the faces kept, ascending.
    """

    right: bool
    """Whether the answer is a best move. In poker, several keeps can be equally good."""
    best_move: _Move
    """The answer itself if it was right, and otherwise a best move."""
    best_chance: float
    other_move: _Move
    """The answer if it was wrong, and otherwise the best of the worse moves."""
    other_chance: float
    reason: Reason | None
    """Why `best_move` is best, or None if no simple fact explains it."""


@dataclass(frozen=True, slots=True)
class DuelPuzzle:
    """Roll or hold? ``score`` and ``running_score`` belong to the player who must choose.

    Raises `RuleError` unless a duel can reach this position, after at least one roll this turn.
    """

    goal: int
    score: int
    opponent_score: int
    running_score: int

    def __post_init__(self) -> None:
        goal = pig._check_goal(self.goal)
        refusal = "A puzzle's running score is a whole number from 2."
        _replace_fields(
            self,
            goal=goal,
            score=check_score(self.score, goal),
            opponent_score=check_score(self.opponent_score, goal),
            running_score=whole_number(self.running_score, 2, math.inf, refusal),
        )
        if 1 in (self.score, self.opponent_score):
            raise RuleError("A score cannot be 1, since a roll of 1 banks nothing.")

    def judge(self, move: str) -> Verdict[str]:
        """Mark the answer `pig.ROLL` or `pig.HOLD`. Raises `RuleError` for anything else."""
        if move not in (pig.ROLL, pig.HOLD):
            raise pig._no_such_move(move)
        position = self.goal, self.score, self.opponent_score, self.running_score
        chances = duel_solver.move_values(*position)
        best, other = _moves_to_compare(chances, move)
        reason = duel_reason(*position, best)
        return Verdict(move == best, best, chances[best], other, chances[other], reason)


@dataclass(frozen=True, slots=True)
class PokerPuzzle:
    """Which of ``dice`` to keep? ``against`` is the hand to beat, or None for player 1's choice.

    Hands may be given in any order, and are stored ascending. Raises `RuleError` unless each is
    five faces from 1 to 6.
    """

    dice: tuple[int, ...]
    against: tuple[int, ...] | None = None

    def __post_init__(self) -> None:
        against = None if self.against is None else poker._hand(self.against)
        _replace_fields(self, dice=poker._hand(self.dice), against=against)

    @property
    def category_needed(self) -> poker.Category | None:
        """The weakest category in which some hand beats ``against``.

        It is None if there is no hand to beat, or if that hand is five 6s, which nothing beats.
        """
        return None if self.against is None else weakest_winning_category(self.against)

    def judge(self, kept: Iterable[int]) -> Verdict[tuple[int, ...]]:
        """Mark the answer that keeps the faces ``kept``, in any order, and re-rolls the rest.

        Raises `RuleError` if they are not among the puzzle's dice.
        """
        move = poker._faces(kept)
        chances = poker_solver._keep_chances(self.dice, self.against)
        if move not in chances:
            raise RuleError("Only dice in the hand can be kept.")
        best, other = _moves_to_compare(chances, move)
        reason = poker_reason(self.dice, self.against, best)
        return Verdict(move == best, best, chances[best], other, chances[other], reason)


Puzzle = DuelPuzzle | PokerPuzzle


def make_set(rng: random.Random) -> tuple[Puzzle, ...]:
    """Return five different puzzles: poker, duel, poker, duel, poker.

    The first has an especially clear answer. Pass a `random.SystemRandom` as ``rng`` if players
    must not be able to foresee the set.
    """
    while True:
        puzzles = (
            _make_poker(rng, _FIRST_GAP),
            _make_duel(rng),
            _make_poker(rng, _GAP),
            _make_duel(rng),
            _make_poker(rng, _GAP),
        )
        if len(set(puzzles)) == len(puzzles):
            return puzzles


def make_puzzle(rng: random.Random) -> Puzzle:
    """Return one puzzle for practice. It is as likely to be a duel as to be poker."""
    return _make_duel(rng) if rng.random() < 0.5 else _make_poker(rng, _GAP)


def duel_mistakes(seed: bytes, moves: str, goal: int, seat: int) -> list[DuelPuzzle]:
    """Return the positions in which ``seat`` chose wrongly in a duel, in order and each once.

    The other arguments are those of `duel.replay`, and the game need not be finished. A hold
    before the turn's first roll is left out, since there is nothing in it to think about.
    """
    seat = check_seat(seat)
    mistakes = [
        DuelPuzzle(*duel_solver._position(choice.before))
        for choice in review.review_duel(seed, moves, goal).choices
        if choice.cost and choice.before.seat == seat and choice.before.running_score
    ]
    return list(dict.fromkeys(mistakes))


def poker_mistakes(seed: bytes, moves: Iterable[Iterable[int]], seat: int) -> list[PokerPuzzle]:
    """Return the position in which ``seat`` chose wrongly in a poker game, as a list of 0 or 1.

    The other arguments are those of `poker.replay`, and the game need not be finished.
    """
    seat = check_seat(seat)
    state = poker.replay(seed, moves)
    if len(state.turns) < seat or (turn := state.turns[seat - 1]).kept is None:
        return []
    puzzle = PokerPuzzle(turn.dealt, None if seat == 1 else state.against)
    return [] if puzzle.judge(turn.kept).right else [puzzle]


def _make_duel(rng: random.Random) -> DuelPuzzle:
    """Choose the running score and the answer first, then look for scores that fit them.

    That way the running score says nothing about the answer, so "hold at 20", or at any other
    number, is right only half the time.
    """
    running_score = rng.choice(_RUNNING_SCORES)
    answer = rng.choice((pig.ROLL, pig.HOLD))
    while True:
        score = rng.randrange(_DUEL_GOAL - running_score)
        opponent_score = rng.randrange(_DUEL_GOAL)
        if 1 in (score, opponent_score):
            continue
        chances = duel_solver.move_values(_DUEL_GOAL, score, opponent_score, running_score)
        if _is_worth_asking(chances, _GAP) and _is_best(chances, answer):
            return DuelPuzzle(_DUEL_GOAL, score, opponent_score, running_score)


def _make_poker(rng: random.Random, gap: float) -> PokerPuzzle:
    """Choose first whether a habit should be right, then look for hands that fit.

    Left to chance, keeping straights and whatever is paired would solve about two puzzles in three.
    """
    habit_is_right = rng.random() < _HABIT_SHARE
    while True:
        # Player 1 may keep all, so any five dice can be the hand to beat.
        dice, against = rng.choice(_HANDS), rng.choice(_HANDS)
        chances = poker_solver._keep_chances(dice, against)
        if not _is_worth_asking(chances, gap):
            continue
        if any(_is_best(chances, kept) for kept in _habits(dice)) == habit_is_right:
            return PokerPuzzle(dice, against)


@functools.cache
def _habits(dice: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """Return what people keep without looking at the hand to beat.

    They keep a straight. Otherwise they keep whatever is paired, or only their best group of dice.
    """
    category, faces = poker.hand_value(dice)
    if category == poker.Category.STRAIGHT:
        return (dice,)
    paired = tuple(face for face in dice if dice.count(face) > 1)
    best_group = tuple(face for face in dice if face == faces[0])
    return paired, best_group


def _is_best(chances: Mapping[_Move, float], move: _Move) -> bool:
    return chances[move] == max(chances.values())


def _is_worth_asking(chances: Mapping[_Move, float], gap: float) -> bool:
    """Return whether the game is still open, and the best move beats all worse ones by ``gap``."""
    best, next_best, *_ = sorted(set(chances.values()), reverse=True)
    return _LOWEST_CHANCE <= best <= _HIGHEST_CHANCE and best - next_best >= gap


def _moves_to_compare(chances: Mapping[_Move, float], answer: _Move) -> tuple[_Move, _Move]:
    """Return a best move and a worse one, of which one is ``answer``.

    There always is a worse one: no position in either game has only equally good moves.
    """
    # Equally good keeps are ordered as in `poker_solver.best_keep`: most dice, then highest.
    ranked = sorted(chances, key=lambda move: (chances[move], len(move), move), reverse=True)
    if _is_best(chances, answer):
        return answer, next(move for move in ranked if chances[move] < chances[answer])
    return ranked[0], answer


def _replace_fields(puzzle: Puzzle, **fields: object) -> None:
    """Store checked values in a new puzzle. A frozen dataclass refuses ordinary assignment."""
    for name, value in fields.items():
        object.__setattr__(puzzle, name, value)
