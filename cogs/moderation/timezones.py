"""Finding the time zone that a moderator means.

Only names from `zoneinfo`'s own list ever reach `ZoneInfo`, which would take other text for a path.
The first call reads that list from the disk, so call these functions in a thread.
"""

import functools
import unicodedata
from datetime import datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from ..core.dates import DAY, HOUR
from ..core.errors import RefusedError

_MOST_SUGGESTIONS = 25  # Discord's limit.
_NOT_PLACES = ("localtime", "Factory")  # The host's own zone, and a placeholder.


def find(text: str, now: int) -> ZoneInfo:
    """Return the zone with that name or city. Raises `RefusedError` if none or too many fit.

    A city can be listed under several names, which is fine as long as they keep the same time.
    """
    wanted = _simplified(text)
    names = [name for name, spellings in _spellings().items() if wanted in spellings]
    if not names:
        raise RefusedError(
            "I do not know that time zone. Type a large city near you, such as `New York`, and "
            "pick one of the suggestions."
        )
    if len(names) > 1 and len({_offsets_for_a_year(name, now) for name in names}) > 1:
        raise RefusedError(
            "That name fits zones with different times. Run this again with one of them: {zones}",
            zones=", ".join(f"`{name}`" for name in names),
        )
    return ZoneInfo(min(names, key=len))


def suggest(text: str) -> list[str]:
    """Return the zones that have ``text`` in their name, first those whose city starts with it."""
    typed = _simplified(text)
    names = [
        name
        for name, spellings in _spellings().items()
        if typed in spellings.name and (spellings.city or spellings.name.startswith(typed))
    ]
    names.sort(key=lambda name: not (_spellings()[name].city or "").startswith(typed))
    return names[:_MOST_SUGGESTIONS]


class _Spellings(NamedTuple):
    """The two ways to ask for a zone, both `_simplified`."""

    name: str
    city: str | None


@functools.cache
def _spellings() -> dict[str, _Spellings]:
    """Return every zone by its name, in alphabetical order."""
    zones = {}
    for name in sorted(one for one in available_timezones() if not one.endswith(_NOT_PLACES)):
        # Etc/GMT+5 is five hours behind GMT, the opposite of what someone who types GMT+5 means.
        city = None if name.startswith("Etc/GMT") else _simplified(name.rpartition("/")[2])
        zones[name] = _Spellings(_simplified(name), city)
    return zones


def _simplified(text: str) -> str:
    """Return ``text`` in lower case, with no accents, and with one space between words."""
    letters = (one for one in unicodedata.normalize("NFKD", text) if not unicodedata.combining(one))
    return " ".join("".join(letters).lower().replace("_", " ").replace("-", " ").split())


def _offsets_for_a_year(name: str, now: int) -> tuple[timedelta | None, ...]:
    """Return a zone's distance from UTC in each coming hour, so that summer time counts too."""
    zone, hours = ZoneInfo(name), range(now, now + 366 * DAY, HOUR)
    return tuple(datetime.fromtimestamp(hour, zone).utcoffset() for hour in hours)
