"""Guessing how wide Discord draws text, so that a board's lines need not wrap on a small phone.

Widths are in ems: one em is the size of the type, and a small letter is about 0.6 of it.
"""

import functools
import unicodedata

LINE = 14.3
"""The room in a line of a message or of its embed, on a screen 320 pixels wide."""
BOLD_LINE = 12.9
"""The same for bold type, which is wider than `width` says."""


def width(text: str) -> float:
    """Return about how wide ``text`` is. The stars that make it bold take no room."""
    return sum(map(_char_width, text)) - text.count("**") * 2 * _char_width("*")


@functools.lru_cache(maxsize=2048)
def cut(name: str, room: float) -> str:
    """Return ``name``, or as much of it as fits in ``room`` before an ellipsis."""
    if sum(map(_char_width, name)) <= room:
        return name
    while len(name) > 1 and sum(map(_char_width, f"{name}…")) > room:
        name = name[:-1]
    return f"{name.rstrip()}…"


@functools.lru_cache(maxsize=2048)
def _char_width(char: str) -> float:
    if unicodedata.category(char) in ("Mn", "Cf"):  # Accents and joiners.
        return 0
    if unicodedata.category(char) == "So":  # Emoji.
        return 1.35
    if unicodedata.east_asian_width(char) in "WF" or char in "MWmw@%ЖМФШЩЫЮжмфшщыю":
        return 1
    if char in " \xa0\u202f.,:;!'·ijl":
        return 0.27
    if char in "()-frt":
        return 0.4
    return 0.77 if char.isupper() or not char.isascii() else 0.6
