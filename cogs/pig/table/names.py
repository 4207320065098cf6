"""Names that are cut so that each player at a table takes one line on a small phone."""

import functools
import unicodedata
from collections import Counter

from ...core.games.player import Player, visible
from ...core.ui.context import RenderContext, plain

_SEAT_WIDTH = 3.5  # Of " #12".


def short_names(players: tuple[Player, ...], width: float, context: RenderContext) -> list[str]:
    """Return each player's name as plain text, at most ``width`` ordinary letters wide.

    Names that would look alike get their seat's number.
    """
    names = [context.name(one) if one.name is None else visible(one.name) for one in players]
    alike = Counter(_cut(name, width).casefold() for name in names)
    return [
        plain(_cut(name, width))
        if alike[_cut(name, width).casefold()] == 1
        else f"{plain(_cut(name, width - _SEAT_WIDTH))} #{seat}"
        for seat, name in enumerate(names, start=1)
    ]


@functools.lru_cache(maxsize=2048)
def _cut(name: str, width: float) -> str:
    if sum(map(_width, name)) <= width:
        return name
    while sum(map(_width, name)) + _width("…") > width:
        name = name[:-1]
    return f"{name.rstrip()}…"


def _width(char: str) -> float:
    """Guess how wide Discord draws a character, where an ordinary small letter is 1."""
    if unicodedata.category(char) in ("Mn", "Cf"):  # Accents and joiners.
        return 0
    if unicodedata.category(char) == "So":  # Emoji.
        return 2.8
    if unicodedata.east_asian_width(char) in "WF" or char in "MWmw@%…ЖМФШЩЫЮжмфшщыю":
        return 2
    return 1.35 if char.isupper() else 1.1 if char.isdigit() or not char.isascii() else 1
