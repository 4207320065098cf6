"""The failures that are expected, and are reported without a traceback."""

from typing import Self

from .actions import Action, MoreGames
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
        self.offers: dict[str, Action] = {}
        """The buttons under that message, by their English labels."""

    def offering(self, label: str, action: Action) -> Self:
        """Add a button for the nearest thing that will work. ``label`` must be `translatable`."""
        self.offers[label] = action
        return self


GAME_GONE = Text("This game no longer exists. Start a new one with `/play`.")


class GameGoneError(RefusedError):
    """A button's game is not on record."""

    def __init__(self) -> None:
        super().__init__(GAME_GONE.english)
        # Translators: a button that opens the menu of all the games.
        self.offering(translatable("More games"), MoreGames())


class UnknownButtonError(RefusedError):
    """A press carries a ``custom_id`` that this version of the bot does not write."""

    def __init__(self) -> None:
        super().__init__(
            translatable(
                "I do not know that button. If you have a game here, `/pig show` or `/poker show` "
                "brings it back."
            )
        )
        self.offering(translatable("More games"), MoreGames())
