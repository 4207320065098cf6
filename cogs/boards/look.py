"""How to word and draw things for one reader: the language, the dice faces and the clock."""

import functools
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from ..model.player import COMPUTER, Player, visible
from .languages import ENGLISH, catalogue

_FACE_NAMES = dict(enumerate(("one", "two", "three", "four", "five", "six"), start=1))

_BREAK = "\u200b"
_MARKDOWN = re.compile(r"[\\*_~`|>#\[\]()\-]")
# Where Discord would find a mention, a timestamp, an emoji code, a link, an invite or a list.
_ACTIVE = re.compile(r"[@<:]|\.(?=\w)|(?<=\d)\.")


@dataclass(frozen=True)
class Look:
    """What a message depends on besides what it is about."""

    language: str = ENGLISH
    faces: Mapping[str, str] = field(default_factory=dict)
    """The drawn dice, as emoji by name. Without them, dice are digits."""
    clock_offset: int = 0
    """The seconds to add to the bot's steady clock to get Discord's time."""

    def say(self, english: str, /, **values: object) -> str:
        """Return a text in this language, with ``values`` in its ``{placeholders}``."""
        return catalogue(self.language).gettext(english).format(**values)

    def count(self, one: str, many: str, n: int, /, **values: object) -> str:
        """Like `say`, for a text whose form depends on the whole number ``{n}``."""
        text = catalogue(self.language).ngettext(one, many, n)
        return text.format(n=self.number(n), **values)

    def number(self, value: float, decimals: int = 0) -> str:
        """Return a number as this language writes it."""
        text = f"{value:,.{decimals}f}"
        return text if self.language == ENGLISH else text.translate(_separators(self.language))

    def signed(self, value: float, decimals: int) -> str:
        """Like `number`, always with a sign."""
        return ("−" if value < 0 else "+") + self.number(abs(value), decimals)

    def name(self, player: Player) -> str:
        """Return a player's name as plain text.

        Follow it with a word, not a number: a right-to-left name would pull the number to its left.
        """
        if player == COMPUTER:
            return self.say("Computer")
        return self.say("a former player") if player.name is None else plain(player.name)

    def listed(self, items: Iterable[str]) -> str:
        """Return ``items`` with commas between."""
        return self.say(", ").join(items)

    def names(self, players: Sequence[Player], most: int) -> str:
        """Return the names of up to ``most`` players, and how many more there are."""
        if len(players) <= most:
            return self.listed(map(self.name, players))
        names = self.listed(map(self.name, players[: most - 1]))
        more = len(players) - most + 1
        return self.count("{names} and {n} other", "{names} and {n} others", more, names=names)

    def drawn_die(self, face: int, variant: str = "") -> str | None:
        """Return a drawn die, plain or as its ``marked`` or ``bust`` variant, if there is one."""
        return self.faces.get(f"die_{_FACE_NAMES[face]}{variant and '_'}{variant}")

    def die(self, face: int, variant: str = "") -> str:
        """Like `drawn_die`, or else a keycap digit, which unlike ⚀ can be read on a phone."""
        return self.drawn_die(face, variant) or self.drawn_die(face) or f"{face}\ufe0f\u20e3"

    def dice(self, faces: Iterable[int]) -> str:
        """Return a row of plain dice."""
        return " ".join(map(self.die, faces))

    def countdown(self, deadline: float | None) -> str:
        """Return a deadline that Discord shows as, for example, "in 3 minutes"."""
        return f"<t:{math.floor(deadline or 0) + self.clock_offset}:R>"


@functools.lru_cache(maxsize=2048)
def plain(name: str) -> str:
    """Return a display name that Discord shows as plain text, whatever it holds."""
    escaped = _MARKDOWN.sub(r"\\\g<0>", visible(name))
    return _ACTIVE.sub(rf"\g<0>{_BREAK}", escaped)


def digits(faces: Iterable[int]) -> str:
    """Return dice as plain digits, for the middle of a sentence."""
    return " ".join(map(str, faces))


@functools.cache
def _separators(language: str) -> dict[int, str]:
    from babel import numbers

    locale = language.replace("-", "_")
    return {
        ord(","): numbers.get_group_symbol(locale),
        ord("."): numbers.get_decimal_symbol(locale),
    }
