"""The reasons for saying no. `boards.refusals` has their words."""

import enum


class Why(enum.Enum):
    """Why something was not done, or not quite as asked."""

    NOT_IN_A_SERVER = enum.auto()
    UNKNOWN_BUTTON = enum.auto()
    OUTDATED_COMMAND = enum.auto()
    ARRIVED_LATE = enum.auto()
    DATABASE_UNAVAILABLE = enum.auto()
    UNEXPECTED_ERROR = enum.auto()

    GAME_GONE = enum.auto()
    NO_GAME = enum.auto()
    NOT_YOUR_GAME = enum.auto()
    NOT_YOUR_TURN = enum.auto()
    NOT_STARTED = enum.auto()
    NOT_ENDED = enum.auto()
    ALREADY_OVER = enum.auto()
    BOARD_WAS_BEHIND = enum.auto()
    BAD_GOAL = enum.auto()
    OTHER_GOAL = enum.auto()
    GAME_IS_PUBLIC = enum.auto()
    NOTHING_TO_BANK = enum.auto()
    NOTHING_MARKED = enum.auto()
    ALREADY_PLAYING = enum.auto()

    CHALLENGED_SELF = enum.auto()
    CHALLENGED_BOT = enum.auto()
    CHALLENGED_OUTSIDER = enum.auto()
    CHALLENGES_TURNED_OFF = enum.auto()
    TOO_MANY_CHALLENGES = enum.auto()
    ALREADY_CHALLENGING = enum.auto()
    OWN_CHALLENGE = enum.auto()
    OPPONENT_ERASED = enum.auto()

    TABLE_FULL = enum.auto()
    TABLE_CLOSED = enum.auto()
    ALREADY_SEATED = enum.auto()
    NOT_FIRST_AT_TABLE = enum.auto()
    TOO_FEW_AT_TABLE = enum.auto()
    ALREADY_CHOSEN = enum.auto()
    OUT_OF_ROUND = enum.auto()

    BOTS_HAVE_NO_PROFILE = enum.auto()
    BOTS_HAVE_NO_GAMES = enum.auto()
    NEEDS_MANAGE_MESSAGES = enum.auto()
    NEEDS_MANAGE_SERVER = enum.auto()
    THIS_CHANNEL_ONLY = enum.auto()
    NOT_ON_RECORD = enum.auto()
    NOT_YOUR_QUESTION = enum.auto()
    QUESTION_LAPSED = enum.auto()


class RefusedError(Exception):
    """A member asked for something that cannot be done, and is told so privately.

    ``kind`` is the kind of game concerned. ``number`` is the goal or the minutes that some
    reasons mention.
    """

    def __init__(self, why: Why, kind: str = "", number: int = 0) -> None:
        super().__init__(why.name)
        self.why = why
        self.kind = kind
        self.number = number
