"""The failures that are expected, and are reported without a traceback."""

from .text import Text, translatable


class SetupError(Exception):
    """The program cannot run. The message tells the host the cause and the cure."""


class DatabaseUnavailableError(Exception):
    """The database is locked, full or unwritable for now. Nothing was saved."""


class RefusedError(Exception):
    """A member asked for something that cannot be done. It takes the arguments of a `Text`.

    Raise it anywhere under a command or a press: the transaction is rolled back, and the member
    is told in an ephemeral message. Say what happened, and what to do next.
    """

    def __init__(self, english: str, plural: str | None = None, /, **values: object) -> None:
        super().__init__(english)
        self.text = Text(english, plural, **values)


GAME_GONE = Text("This game no longer exists. See `/help` to start a new one.")


class GameGoneError(RefusedError):
    """A button's game is not on record. The message that has the button then loses it."""

    def __init__(self) -> None:
        super().__init__(GAME_GONE.english)


class UnknownButtonError(RefusedError):
    """A press carries a ``custom_id`` that this bot never wrote."""

    def __init__(self) -> None:
        super().__init__(translatable("I do not know that button. See `/help` for how to play."))
