"""Who plays."""

import unicodedata
from typing import NamedTuple

_LONGEST_NAME = 32
_JOINERS = "\u200c\u200d"  # Invisible, but emoji and several scripts need them.


class Player(NamedTuple):
    """Someone in a seat. The computer and former players have no id and no name."""

    key: int
    """Who they are in one server's records. Only `members` ties it to a Discord id."""
    user_id: int | None = None
    name: str | None = None


COMPUTER = Player(0)


def visible(name: str) -> str:
    """Return ``name`` on one line, without the controls that reorder or hide text."""
    kept = (
        " " if char.isspace() else char
        for char in name[:_LONGEST_NAME]
        if char.isspace() or char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf")
    )
    return "".join(kept).strip(" " + _JOINERS) or "?"
