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
from typing import Generic, NamedTuple, TypeVar

from . import RuleError, duel, duel_solver, pig, poker, poker_solver, review
from ._checks import check_score, check_seat, whole_number
from .advice import Advice, duel_advice
from .dice import FACES
from .outlook import Outlook, keep_outlook

__all__ = [
    "DuelPuzzle",
    "PokerPuzzle",
    "PokerReason",
    "Puzzle",
    "PuzzleVerdict",
    "duel_mistakes",
    "make_puzzle",
    "make_set",
    "poker_mistakes",
]

_Move = TypeVar("_Move", str, tuple[int, ...])
_Reason = TypeVar("_Reason")

# In a made puzzle, the best move's chance is in this range, so that the game is still open.
_LOWEST_CHANCE, _HIGHEST_CHANCE = 0.1, 0.9
# The best move beats every worse one by this much, and by more in the first puzzle of a set.
_GAP, _FIRST_GAP = 0.01, 0.05

_GOAL = duel.DEFAULT_GOAL
# How far a duel puzzle's twin may be from it. Closer twins make puzzles that repeat, and more
# distant ones make puzzles that a simple rule solves.
_SCORE_SHIFT, _TOTAL_SHIFT = 7, 3

_HANDS = tuple(itertools.combinations_with_replacement(FACES, poker.HAND_SIZE))
_HANDS_TO_TRY = 30


class PokerReason(NamedTuple):
    """What wins from a verdict's best keep, and from its other keep."""

    best: Outlook
    other: Outlook


@dataclass(frozen=True, slots=True)
class PuzzleVerdict(Generic[_Move, _Reason]):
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
    reason: _Reason
    """Why `best_move` is best: an `Advice` in a duel, and a `PokerReason` in poker."""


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
        goal = pig.check_goal(self.goal)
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

    def judge(self, move: str) -> PuzzleVerdict[str, Advice]:
        """Mark the answer `pig.ROLL` or `pig.HOLD`. Raises `RuleError` for anything else.

        >>> verdict = DuelPuzzle(50, score=4, opponent_score=8, running_score=25).judge(pig.ROLL)
        >>> verdict.right, verdict.best_move, verdict.reason.holds
        (False, 'h', (range(19, 40),))
        """
        if move not in (pig.ROLL, pig.HOLD):
            raise pig.no_such_move(move)
        position = self.goal, self.score, self.opponent_score, self.running_score
        chances = duel_solver.move_values(*position)
        best, other = _moves_to_compare(chances, move)
        reason = duel_advice(*position)
        return PuzzleVerdict(move == best, best, chances[best], other, chances[other], reason)


@dataclass(frozen=True, slots=True)
class PokerPuzzle:
    """Which of ``dice`` to keep? ``against`` is the hand to beat, or None for player 1's choice.

    Hands may be given in any order, and are stored ascending. Raises `RuleError` unless each is
    five faces from 1 to 6.
    """

    dice: tuple[int, ...]
    against: tuple[int, ...] | None = None

    def __post_init__(self) -> None:
        against = None if self.against is None else poker.check_hand(self.against)
        _replace_fields(self, dice=poker.check_hand(self.dice), against=against)

    @property
    def category_needed(self) -> poker.Category | None:
        """The weakest category in which some hand beats ``against``.

        It is None if there is no hand to beat, or if that hand is five 6s, which nothing beats.
        """
        wins = keep_outlook((), self.against).wins if self.against else ()
        return wins[0].category if wins else None

    def judge(self, kept: Iterable[int]) -> PuzzleVerdict[tuple[int, ...], PokerReason]:
        """Mark the answer that keeps the faces ``kept``, in any order, and re-rolls the rest.

        Raises `RuleError` if they are not among the puzzle's dice.

        >>> verdict = PokerPuzzle((1, 4, 4, 4, 6), against=(3, 3, 6, 6, 6)).judge([4, 4, 4, 6])
        >>> verdict.right, verdict.best_move
        (False, (4, 4, 4))
        >>> [(sum(win.rolls for win in keep.wins), keep.rolls) for keep in verdict.reason]
        [(11, 36), (1, 6)]
        """
        move = poker.check_faces(kept)
        chances = poker_solver.keep_chances(self.dice, self.against)
        if move not in chances:
            raise RuleError("Only dice in the hand can be kept.")
        best, other = _moves_to_compare(chances, move)
        reason = PokerReason(keep_outlook(best, self.against), keep_outlook(other, self.against))
        return PuzzleVerdict(move == best, best, chances[best], other, chances[other], reason)


Puzzle = DuelPuzzle | PokerPuzzle


def make_set(rng: random.Random) -> tuple[Puzzle, ...]:
    """Return five different puzzles: poker, duel, poker, duel, poker.

    The first has an especially clear answer. Pass a `random.SystemRandom` as ``rng`` if players
    must not be able to foresee the set.

    >>> [type(puzzle).__name__ for puzzle in make_set(random.Random(1))]
    ['PokerPuzzle', 'DuelPuzzle', 'PokerPuzzle', 'DuelPuzzle', 'PokerPuzzle']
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
        DuelPuzzle(*choice.before.position)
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
    """Find twins, two positions that are much alike but have opposite answers, and return either.

    A simple rule seldom tells twins apart, so it is wrong nearly as often as it is right.
    """
    while True:
        hold = rng.choice(_positions_to_hold())
        # The twin has another score for one player, and nearly the same total after a hold.
        scores = [hold.score, hold.opponent_score]
        scores[rng.randrange(2)] += rng.randint(-_SCORE_SHIFT, _SCORE_SHIFT)
        total = hold.score + hold.running_score + rng.randint(-_TOTAL_SHIFT, _TOTAL_SHIFT)
        score, opponent_score = scores
        if _clear_duel_answers(score, opponent_score, total - score) == {pig.ROLL}:
            return rng.choice((hold, DuelPuzzle(_GOAL, score, opponent_score, total - score)))


@functools.cache
def _positions_to_hold() -> list[DuelPuzzle]:
    """Return every duel puzzle whose answer is to hold. They are too rare to look for by chance."""
    scores = range(_GOAL // 2)  # Once either player is half way, best play rolls on to the goal.
    return [
        DuelPuzzle(_GOAL, score, opponent_score, running_score)
        for score, opponent_score in itertools.product(scores, scores)
        for running_score in range(_GOAL - score)
        if _clear_duel_answers(score, opponent_score, running_score) == {pig.HOLD}
    ]


def _clear_duel_answers(score: int, opponent_score: int, running_score: int) -> set[str]:
    """Like `_clear_answers`. A position has none if it cannot arise, or if a hold would win."""
    can_arise = all(banked == 0 or 2 <= banked < _GOAL for banked in (score, opponent_score))
    if not can_arise or not 2 <= running_score < _GOAL - score:
        return set()
    chances = duel_solver.move_values(_GOAL, score, opponent_score, running_score)
    return _clear_answers(chances, _GAP)


def _make_poker(rng: random.Random, gap: float) -> PokerPuzzle:
    """Find two hands to beat that call for different keeps of the same dice, and return either.

    No keep is right against both, so ignoring the hand to beat solves half the puzzles at most.
    """
    while True:
        dice = tuple(rng.choices(FACES, k=poker.HAND_SIZE))
        # Player 1 may keep all, so any five dice can be the hand to beat.
        answers = {
            against: best_keeps
            for against in rng.sample(_HANDS, _HANDS_TO_TRY)
            if (best_keeps := _clear_answers(poker_solver.keep_chances(dice, against), gap))
        }
        twins = [
            (one, other)
            for one, other in itertools.combinations(answers, 2)
            if answers[one].isdisjoint(answers[other])
        ]
        if twins:
            return PokerPuzzle(dice, rng.choice(rng.choice(twins)))


def _clear_answers(chances: Mapping[_Move, float], gap: float) -> set[_Move]:
    """Return the best moves, if the game is still open and they beat all others by ``gap``."""
    best, next_best, *_ = sorted(set(chances.values()), reverse=True)
    if _LOWEST_CHANCE <= best <= _HIGHEST_CHANCE and best - next_best >= gap:
        return {move for move, chance in chances.items() if chance == best}
    return set()


def _moves_to_compare(chances: Mapping[_Move, float], answer: _Move) -> tuple[_Move, _Move]:
    """Return a best move and a worse one, of which one is ``answer``.

    There always is a worse one: no position in either game has only equally good moves.
    """
    # Equally good keeps are ordered as in `poker_solver.best_keep`: most dice, then highest.
    ranked = sorted(chances, key=lambda move: (chances[move], len(move), move), reverse=True)
    if chances[answer] == chances[ranked[0]]:
        return answer, next(move for move in ranked if chances[move] < chances[answer])
    return ranked[0], answer


def _replace_fields(puzzle: Puzzle, **fields: object) -> None:
    """Store checked values in a new puzzle. A frozen dataclass refuses ordinary assignment."""
    for name, value in fields.items():
        object.__setattr__(puzzle, name, value)
