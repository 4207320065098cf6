"""The failures that are expected, and are reported without a traceback."""


class RefusedError(Exception):
    """A member asked for something that cannot be done. The message is shown to them privately."""


class SetupError(Exception):
    """The program cannot run. The message tells the host the cause and the cure."""


class DatabaseUnavailableError(Exception):
    """The database is locked, full or unwritable for now. Nothing was saved."""
