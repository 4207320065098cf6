"""How to word and draw things for one reader: in their language, with the dice that Discord has."""

import functools
import math
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from babel import dates, numbers

from ..model.player import COMPUTER, Player, visible
from ..text import Text, translatable
from .languages import ENGLISH, catalogue

FACE_NAMES = dict(enumerate(("one", "two", "three", "four", "five", "six"), start=1))
# Translators: stands for the name of someone who was erased. It gets a capital where needed.
_FORMER_PLAYER = translatable("a former player")

_ZERO_WIDTH_SPACE = "\u200b"
_MARKDOWN = re.compile(r"[\\*_~`|>#\[\]()\-]")
# Where Discord would find a mention, a timestamp, an emoji code, a link, an invite or a list.
_ACTIVE = re.compile(r"[@<:]|\.(?=\w)|(?<=\d)\.")
_RIGHT_TO_LEFT = ("R", "AL", "AN")  # Unicode's bidirectional classes.
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"


@dataclass(frozen=True)
class Writer:
    """Writes for one reader. Every function that draws a message takes one."""

    locale: str = ENGLISH
    dice_emoji: Mapping[str, str] = field(default_factory=dict)
    """The drawn dice, by name. Without them, dice are digits."""

    def say(self, english: str, /, **values: object) -> str:
        """Return a sentence in the reader's language, with ``values`` in its ``{placeholders}``."""
        return self._filled_in(catalogue(self.locale).gettext(english), values)

    def count(self, one: str, many: str, n: int, /, **values: object) -> str:
        """Like `say`, for a sentence whose form depends on the whole number ``{n}``."""
        sentence = catalogue(self.locale).ngettext(one, many, n)
        return self._filled_in(sentence, values | {"n": self.number(n)})

    def translate(self, text: Text) -> str:
        """Like `say` or `count`, for a sentence that was chosen before its reader was known."""
        if text.plural is None:
            return self.say(text.english, **text.values)
        return self.count(text.english, text.plural, int(str(text.values["n"])), **text.values)

    def number(self, value: float, decimals: int = 0) -> str:
        """Return a number as the reader's locale writes it."""
        english = f"{value:,.{decimals}f}"
        return english if self.locale == ENGLISH else english.translate(_separators(self.locale))

    def signed(self, value: float, decimals: int) -> str:
        """Like `number`, always with a sign."""
        return ("−" if value < 0 else "+") + self.number(abs(value), decimals)

    def percent(self, points: float, decimals: int = 1) -> str:
        """Like `number`, for a figure out of 100."""
        # Translators: only the space before the sign may differ.
        return self.say("{percent}%", percent=self.number(points, decimals))

    def day(self, day: date) -> str:
        """Return a date as the reader's locale writes it."""
        return dates.format_date(day, locale=self.locale.replace("-", "_"))

    def name(self, player: Player) -> str:
        """Return a player's name as `plain` text."""
        if player == COMPUTER:
            # Translators: the bot's name as a player.
            return self.say("Computer")
        return self.say(_FORMER_PLAYER) if player.name is None else plain(player.name)

    def listed(self, items: Iterable[str]) -> str:
        """Return ``items`` with commas between."""
        # Translators: what stands between the items of a list.
        return self.say(", ").join(items)

    def names(self, names: Sequence[str], most: int) -> str:
        """Return "A, B and C", or with more than ``most`` names, "A, B and 4 others"."""
        if len(names) > most:
            first, more = self.listed(names[: most - 1]), len(names) - most + 1
            return self.count("{names} and {n} other", "{names} and {n} others", more, names=first)
        if len(names) > 1:
            # Translators: the end of a list of people, as in "A, B and C".
            return self.say("{names} and {last}", names=self.listed(names[:-1]), last=names[-1])
        return "".join(names)

    def labelled(self, label: str, value: str) -> str:
        """Return "Label: value", with this language's colon."""
        # Translators: only the colon and its spaces change, as in "Player 1: 3 wins".
        return self.say("{label}: {value}", label=label, value=value)

    def die_emoji(self, face: int, variant: str = "") -> str | None:
        """Return a drawn die, plain or as its ``marked`` or ``bust`` variant, if there is one."""
        return self.dice_emoji.get(f"die_{FACE_NAMES[face]}{variant and '_'}{variant}")

    def die(self, face: int, variant: str = "") -> str:
        """Like `die_emoji`, or else a keycap digit, which unlike ⚀ can be read on a phone."""
        return self.die_emoji(face, variant) or self.die_emoji(face) or keycap(face)

    def dice(self, faces: Iterable[int]) -> str:
        """Return a row of plain dice."""
        return " ".join(map(self.die, faces))

    def countdown(self, deadline: float | None) -> str:
        """Return a Unix time, which Discord shows as, say, "in 3 minutes"."""
        return f"<t:{math.floor(deadline or 0)}:R>"

    def _filled_in(self, sentence: str, values: Mapping[str, object]) -> str:
        """Fill in the placeholders. "a former player" gets a capital if it begins the sentence."""
        filled = sentence.format(**values)
        if sentence.startswith("{") and filled.startswith(self.say(_FORMER_PLAYER)):
            return capitalized(filled)
        return filled


@functools.lru_cache(maxsize=2048)
def plain(name: str) -> str:
    """Return a display name that Discord shows as plain text, whatever it holds.

    A right-to-left name is isolated, or it would pull the numbers beside it to its other side.
    """
    escaped = _MARKDOWN.sub(r"\\\g<0>", visible(name))
    escaped = _ACTIVE.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", escaped)
    if any(unicodedata.bidirectional(char) in _RIGHT_TO_LEFT for char in escaped):
        return f"{_ISOLATE}{escaped}{_END_ISOLATE}"
    return escaped


def capitalized(text: str) -> str:
    """Return ``text`` with a capital first. Unlike `str.capitalize`, it keeps its other ones."""
    return text[:1].upper() + text[1:]


def keycap(face: int) -> str:
    """Return a die as a digit that is an emoji."""
    return f"{face}\ufe0f\u20e3"


def digits(faces: Iterable[int]) -> str:
    """Return dice as plain digits, for the middle of a sentence."""
    return " ".join(map(str, faces))


@functools.cache
def _separators(locale: str) -> dict[int, str]:
    locale = locale.replace("-", "_")
    return {
        ord(","): numbers.get_group_symbol(locale),
        ord("."): numbers.get_decimal_symbol(locale),
    }
