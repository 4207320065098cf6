"""Names that are cut so that a table's lines do not wrap on a small phone.

Widths are in ems: one em is the size of the type, and a small letter is about 0.6 of it.
"""

import functools
import unicodedata
from collections import Counter

from ...core.model.player import Player, visible
from ...core.ui.writer import Writer, plain

NAME = "\ufffc"
"""Stands in a line where `ShortNames.fill` is to put a name."""

_LINE = 14.3  # Of an embed, on a screen 320 pixels wide.
_WIDEST_NAME = 10
_TOLD_APART_AT = 6.2  # The least room that an English line leaves for a name.


class ShortNames:
    """The names at one table. Those that would look alike once cut get their seat's number."""

    def __init__(self, players: tuple[Player, ...], writer: Writer) -> None:
        self._names = [
            writer.name(one).capitalize() if one.name is None else visible(one.name)
            for one in players
        ]
        stems = [_cut(name, _TOLD_APART_AT).casefold() for name in self._names]
        alike = Counter(stems)
        self._tags = [f" #{seat}" if alike[stem] > 1 else "" for seat, stem in enumerate(stems, 1)]

    def of(self, seat: int, room: float = _WIDEST_NAME) -> str:
        """Return a player's name as plain text, no wider than ``room``."""
        tag = self._tags[seat - 1]
        return plain(_cut(self._names[seat - 1], room - _width(tag))) + tag

    def fill(self, line: str, seat: int) -> str:
        """Put a name in ``line``, cut to the room that is left by its words in this language."""
        room = _LINE - _width(line.replace(NAME, "").replace("**", ""))
        return line.replace(NAME, self.of(seat, min(room, _WIDEST_NAME)))


@functools.lru_cache(maxsize=2048)
def _cut(name: str, room: float) -> str:
    if _width(name) <= room:
        return name
    while len(name) > 1 and _width(f"{name}…") > room:
        name = name[:-1]
    return f"{name.rstrip()}…"


def _width(text: str) -> float:
    return sum(map(_char_width, text))


@functools.lru_cache(maxsize=2048)
def _char_width(char: str) -> float:
    """Guess how wide Discord draws a character."""
    if unicodedata.category(char) in ("Mn", "Cf"):  # Accents and joiners.
        return 0
    if unicodedata.category(char) == "So":  # Emoji.
        return 1.35
    if unicodedata.east_asian_width(char) in "WF" or char in "MWmw@%ЖМФШЩЫЮжмфшщыю":
        return 1
    if char in " .,:;!'·ijl":
        return 0.27
    if char in "()-frt":
        return 0.4
    return 0.77 if char.isupper() or not char.isascii() else 0.6
