"""The failures that are expected, and are reported without a traceback."""


class SetupError(Exception):
    """The program cannot run. The message tells the host the cause and the cure."""


class DatabaseUnavailableError(Exception):
    """The database is locked, full or unwritable for now. Nothing was saved."""
