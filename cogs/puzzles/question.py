"""A puzzle as it is put to a member, and how one is written in a button's id or in the database."""

from dataclasses import astuple, dataclass
from datetime import date
from typing import Any, Self

from dicecore.puzzles import DuelPuzzle, PokerPuzzle, Puzzle, PuzzleVerdict

from ..core.errors import UnknownButtonError

SET_SIZE = 5

Move = str | tuple[int, ...]
"""`pig.ROLL` or `pig.HOLD` in a duel, and in poker the faces that are kept."""

_MADE, _OWN = "made", "own"


@dataclass(frozen=True)
class Question:
    """A puzzle, and where it comes from. Its `code` is all that a press needs to draw it again."""

    puzzle: Puzzle
    day: date | None = None
    """The day of its set, or None in practice."""
    number: int = 0
    """Its place in that set, from 1."""
    is_own: bool = False
    """Whether it is a mistake from one of the member's games."""

    @property
    def code(self) -> str:
        """The question as part of a custom_id, such as ``2030-01-31.2/d50-4-8-25``."""
        source = f"{self.day}.{self.number}" if self.day else _OWN if self.is_own else _MADE
        return f"{source}/{write_position(self.puzzle)}"

    @classmethod
    def from_code(cls, code: str) -> Self:
        """Read a `code` from a button. Raises `UnknownButtonError` for any other text."""
        try:
            source, position = code.split("/")
            puzzle = read_position(position)
            if source in (_MADE, _OWN):
                question = cls(puzzle, is_own=source == _OWN)
            else:
                day, number = source.split(".")
                question = cls(puzzle, date.fromisoformat(day), int(number))
        except ValueError:
            raise UnknownButtonError from None
        if question.code != code or (question.day and not 1 <= question.number <= SET_SIZE):
            raise UnknownButtonError
        return question


def write_position(puzzle: Puzzle) -> str:
    """Return ``d`` and a duel's four numbers, or ``p``, the dice and any hand to beat."""
    if isinstance(puzzle, DuelPuzzle):
        return "d" + "-".join(map(str, astuple(puzzle)))
    return "p" + "-".join("".join(map(str, hand)) for hand in astuple(puzzle) if hand)


def read_position(text: str) -> Puzzle:
    """Undo `write_position`. Raises `ValueError` unless a game can reach the position."""
    match text[:1], *text[1:].split("-"):
        case "d", goal, score, opponent_score, running_score:
            return DuelPuzzle(int(goal), int(score), int(opponent_score), int(running_score))
        case "p", dice:
            return PokerPuzzle(tuple(map(int, dice)))
        case "p", dice, against:
            return PokerPuzzle(tuple(map(int, dice)), tuple(map(int, against)))
    raise ValueError(f"Not a position: {text!r}")


def judge(puzzle: Puzzle, move: Move) -> PuzzleVerdict[Any, Any]:
    """Mark a move in either kind of puzzle."""
    return puzzle.judge(move)  # type: ignore[arg-type]
