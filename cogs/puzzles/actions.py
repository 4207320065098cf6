"""The buttons of puzzles."""

from dataclasses import dataclass
from datetime import date

from ..core.actions import Action
from ..core.errors import UnknownButtonError

# The choices of an `Answer` in poker. In a duel they are `pig.ROLL` and `pig.HOLD`.
REROLL, KEEP_ALL = "reroll", "keep"


@dataclass(frozen=True)
class Answer(Action):
    """Roll, Hold, Keep all or Re-roll. The last names no dice, or each mark would change its id."""

    name = "puzzle:answer"
    question: str
    """A `Question.code`."""
    choice: str


@dataclass(frozen=True)
class MarkDie(Action):
    """As on the poker board, a tap says what it wants of one die, so quick taps all count."""

    name = "puzzle:mark"
    question: str
    die: int
    """Bit *n* stands for the die at position *n*."""


class UnmarkDie(MarkDie):
    name = "puzzle:unmark"


@dataclass(frozen=True)
class PuzzleRules(Action):
    name = "puzzle:rules"
    kind: str


class PlayDaily(Action):
    name = "daily:play"


@dataclass(frozen=True)
class OnDay(Action):
    """A button about the presser's own answers to one day's set, in the server where it is."""

    iso_day: str

    @property
    def day(self) -> date:
        """The day of the set. Raises `UnknownButtonError` if the id holds none."""
        try:
            return date.fromisoformat(self.iso_day)
        except ValueError:
            raise UnknownButtonError from None


class NextDaily(OnDay):
    name = "daily:next"


class Share(OnDay):
    name = "daily:share"


class ShowAnswers(OnDay):
    name = "daily:answers"


class Practice(Action):
    name = "practice:start"


@dataclass(frozen=True)
class NextPractice(Action):
    name = "practice:next"
    own: int
    """1 if it is the turn of one of the member's own mistakes, and otherwise 0."""
