"""The names of one game's players: told apart where they look alike, and cut where they must be."""

import functools
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from ..model.game import Game
from ..model.player import Player, visible
from .width import BOLD_LINE, LINE, cut, width
from .writer import Writer, capitalized, plain

NAME = "\ufffc"
"""Stands in a line where `Names.fill` is to put a name."""

_SEAT_NUMBERS = re.compile(r"( ?#\d+)+$")
# Cyrillic letters that are drawn like Latin ones, and an i, whose capital is drawn like an l.
_AS_DRAWN = str.maketrans("авекмнорстухi", "abekmhopctyxl")  # noqa: RUF001


class Names:
    """The names on one message. Those that would look alike get their seat's number.

    They are whole, unless ``least_room`` says to what width a line may cut them.
    """

    def __init__(
        self, players: Sequence[Player], writer: Writer, least_room: float = math.inf
    ) -> None:
        self._players = players
        self._least_room = least_room
        self._names = [
            writer.name(one) if one.name is None else visible(one.name) for one in players
        ]
        looks = [_look(name, least_room) for name in self._names]
        alike = Counter(looks)
        self._tags = [f" #{seat}" if alike[look] > 1 else "" for seat, look in enumerate(looks, 1)]

    def of(self, seat: int, room: float = math.inf) -> str:
        """Return a player's name as plain text, cut to ``room`` if it may be."""
        tag, room = self._tags[seat - 1], max(room, self._least_room)
        return plain(cut(self._names[seat - 1], room - width(tag))) + tag

    def fill(self, line: str, seat: int) -> str:
        """Put a name in ``line``, cut to the room that is left by its words in this language."""
        name = self.of(seat, room_beside(line))
        return line.replace(NAME, name if self._players[seat - 1].name else capitalized(name))


def name_of(game: Game, seat: int, writer: Writer) -> str:
    """Return a player's whole name, told apart from the others in ``game``."""
    return Names(game.players, writer).of(seat)


def room_beside(line: str) -> float:
    """Return the width that the words of ``line`` leave for its `NAME`."""
    is_bold = line.partition(NAME)[0].count("**") % 2 == 1
    return (BOLD_LINE if is_bold else LINE) - width(line.replace(NAME, ""))


@functools.lru_cache(maxsize=2048)
def _look(name: str, room: float) -> str:
    """Return what is the same for names that a reader would take for each other."""
    shown = cut(_SEAT_NUMBERS.sub("", name), room)
    letters = unicodedata.normalize("NFKD", shown).casefold().translate(_AS_DRAWN)
    return "".join(one for one in letters if unicodedata.category(one) not in ("Mn", "Cf", "Zs"))
