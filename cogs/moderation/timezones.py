"""Finding the time zone that a moderator means.

Zones and their countries come from tzdata, and the names that people know them by from Babel.
Only names from `zoneinfo`'s own list ever reach `ZoneInfo`, which would take other text for a path.
The first call reads those lists from the disk, so call these functions in a thread.
"""

import functools
import re
import unicodedata
from collections import defaultdict
from datetime import datetime, timedelta
from importlib import resources
from typing import NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale, dates
from babel.core import get_global

from ..core.dates import DAY
from ..core.errors import RefusedError
from ..core.ui.languages import ENGLISH
from ..core.ui.zones import zone_name

_MOST_SUGGESTIONS = 25  # Discord's limit.
_NOT_PLACES = ("localtime", "Factory")  # The host's own zone, and a placeholder.
# Names in these folders end in a region, as `Australia/Victoria` does, unless a country lists them.
_COUNTRY_FOLDERS = ("Australia/", "Brazil/", "Canada/", "Chile/", "Mexico/", "US/")
_SHORT_COUNTRY_NAMES = {"GB": ["UK"], "US": ["US", "USA"], "AE": ["UAE"]}
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])(\d\d?)(?:[:.]?([0-5]\d))?")

# An abbreviation such as `CST`, or a name such as `Central Time`, means the first of these that
# has it. They are also suggested first.
_BEST_KNOWN = (
    "UTC", "America/New_York", "America/Chicago", "America/Denver", "America/Los_Angeles",
    "America/Anchorage", "Pacific/Honolulu", "America/Toronto", "America/Halifax",
    "America/St_Johns", "America/Mexico_City", "America/Sao_Paulo", "Europe/London",
    "Europe/Berlin", "Europe/Athens", "Europe/Kyiv", "Europe/Moscow", "Asia/Kolkata",
    "Asia/Jakarta", "Asia/Shanghai", "Asia/Seoul", "Asia/Tokyo", "Australia/Sydney",
    "Australia/Adelaide", "Australia/Perth", "Pacific/Auckland", "Africa/Johannesburg",
    "Africa/Lagos", "Africa/Maputo", "Africa/Nairobi", "Asia/Karachi", "Asia/Hong_Kong",
)  # fmt: skip


class Suggestion(NamedTuple):
    """A zone to offer: its name for `ZoneInfo`, and a label with its country and its time now."""

    name: str
    label: str


def find(text: str, now: float, locale: str = ENGLISH) -> ZoneInfo:
    """Return the zone that ``text`` means. Raises `RefusedError` if none or too many fit.

    Countries and cities are understood in English and in the language of ``locale``.
    """
    choices = _one_for_each_time(_fitting(text, now, locale), now)
    if len(choices) == 1:
        return ZoneInfo(choices[0])
    if choices:
        raise RefusedError(
            "That name fits zones with different times. Run this again with one of them: {zones}",
            zones=_listed(choices, now),
        )
    if regions := _regions().get(_simplified(text)):
        raise RefusedError(
            "Other places may have that name too. Run this again with your country, or with the "
            "full name: {zones}",
            zones=_listed(regions, now),
        )
    raise RefusedError(
        "I do not know that time zone. Type your country, such as `China` or `India`, and pick "
        "one of the suggestions. `PST` and `UTC-8` work too."
    )


def suggest(text: str, now: float, locale: str = ENGLISH) -> list[Suggestion]:
    """Return the zones that fit ``text``, then those with a name that starts with it or has it."""
    typed = _simplified(text)
    spellings = [*_places(locale).items(), *_regions().items()]
    names = [
        *_fitting(text, now, locale),
        *(name for one, name in _names_of_times().items() if one.startswith(typed)),
        *(name for one, zones in spellings if one.startswith(typed) for name in zones),
        *(name for one, zones in spellings if typed in one for name in zones),
    ]
    first_names = list(dict.fromkeys(names))[:_MOST_SUGGESTIONS]
    return [Suggestion(name, _label(name, now, locale)) for name in first_names]


def _fitting(text: str, now: float, locale: str) -> list[str]:
    """Return the zones that ``text`` is a whole name of, the best known first."""
    wanted = _simplified(text)
    if offset := _OFFSET.fullmatch("".join(text.lower().split()).replace("−", "-")):
        sign, hours, minutes = offset.groups(default="0")
        distance = timedelta(hours=int(hours), minutes=int(minutes))
        return _at_offset(distance if sign == "+" else -distance, now)
    # tzdata has a zone called `EST` too, but unlike New York it has no summer time.
    if name := _names_of_times().get(wanted) or _full_names().get(wanted):
        return [name]
    return _places(locale).get(wanted, [])


def _at_offset(offset: timedelta, now: float) -> list[str]:
    """Return the zones that are that far ahead of UTC all year, or else for a part of it."""
    hours, rest = divmod(offset, timedelta(hours=1))
    if not rest:
        name = f"Etc/GMT{-hours:+d}" if hours else "UTC"  # tzdata's signs are the other way round.
        return [name] if name in _full_names().values() else []
    # There is no such zone for a half hour, so take a country that keeps that time.
    winter_and_summer = {
        name: {_time_in(name, moment).utcoffset() for moment in (now, now + 182 * DAY)}
        for name in _countries()
    }
    names = [name for name, offsets in winter_and_summer.items() if offset in offsets]
    return [name for name in names if set(_offsets_for_a_year(name, now)) == {offset}] or names


def _one_for_each_time(names: list[str], now: float) -> list[str]:
    """Leave out each zone that keeps the same time as an earlier one."""
    firsts: dict[tuple[timedelta | None, ...], str] = {}
    for name in names:
        firsts.setdefault(_offsets_for_a_year(name, now), name)
    return list(firsts.values())


def _offsets_for_a_year(name: str, now: float) -> tuple[timedelta | None, ...]:
    """Return a zone's distance from UTC on each coming day, so that summer time counts too."""
    return tuple(_time_in(name, now + days * DAY).utcoffset() for days in range(366))


def _time_in(name: str, moment: float) -> datetime:
    return datetime.fromtimestamp(moment, ZoneInfo(name))


def _listed(names: list[str], now: float) -> str:
    return ", ".join(f"`{name}` ({_time_in(name, now):%H:%M})" for name in names)


def _label(name: str, now: float, locale: str) -> str:
    """Return, for example, "18:00 · Asia/Kolkata · India". A phone cuts off the end."""
    country = Locale.parse(locale, sep="-").territories.get(_countries().get(name))
    parts = (f"{_time_in(name, now):%H:%M}", zone_name(ZoneInfo(name)), country)
    return " · ".join(part for part in parts if part)


# The ways to ask for a zone. Each is a table by `_simplified` spelling.


@functools.cache
def _full_names() -> dict[str, str]:
    """`America/New_York`."""
    names = (name for name in available_timezones() if not name.endswith(_NOT_PLACES))
    return {_simplified(name): name for name in sorted(names)}


@functools.cache
def _names_of_times() -> dict[str, str]:
    """`EST`, `EDT`, `ET`, `Eastern Standard Time` and `Eastern`."""
    zones = {"utc": "UTC", "gmt": "UTC"}
    for name in _BEST_KNOWN:
        zone = ZoneInfo(name)
        spellings = [datetime(2026, month, 1, tzinfo=zone).tzname() or "" for month in (1, 7)]
        spellings += [
            dates.get_timezone_name(zone, width, locale="en", zone_variant=variant)
            for width in ("short", "long")
            for variant in ("generic", "standard", "daylight")
        ]
        for spelling in map(_simplified, spellings):
            if spelling.replace(" ", "").isalpha():  # Some zones have only a number, such as -03.
                zones.setdefault(spelling, name)
                zones.setdefault(spelling.removesuffix(" time"), name)
    return zones


@functools.cache
def _places(locale: str) -> dict[str, list[str]]:
    """`India`, `Kolkata`, `Calcutta`, and in German `Indien` and `Kalkutta`."""
    languages = [Locale.parse(one, sep="-") for one in (ENGLISH, locale)]
    zones = defaultdict(list)
    for name, country in _countries().items():
        spellings = [name, _last_part(name), *_SHORT_COUNTRY_NAMES.get(country, ())]
        for language in languages:
            spellings.append(
                dates.get_timezone_location(ZoneInfo(name), language, return_city=True)
            )
            # China keeps one time by law. Urumqi's is a local custom.
            if name != "Asia/Urumqi" and country in language.territories:
                spellings.append(language.territories[country])
        for spelling in dict.fromkeys(map(_simplified, spellings)):
            zones[spelling].append(name)
    for old_name, name in get_global("zone_aliases").items():
        is_city = "/" in old_name and not old_name.startswith(_COUNTRY_FOLDERS)
        if is_city and name in _countries():
            zones.setdefault(_simplified(_last_part(old_name)), [name])
    return dict(zones)


@functools.cache
def _regions() -> dict[str, list[str]]:
    """`Victoria` and `West`, which are only suggested: many countries have a place of that name."""
    zones = defaultdict(list)
    for name in _full_names().values():
        if name.startswith(_COUNTRY_FOLDERS) and name not in _countries():
            zones[_simplified(_last_part(name))].append(name)
    return dict(zones)


@functools.cache
def _countries() -> dict[str, str]:
    """Return the country's code for each zone that has one. A country's main zone comes first."""
    table = resources.files("tzdata").joinpath("zoneinfo", "zone.tab").read_text(encoding="utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    countries = {name: country for country, _, name, *_ in rows}
    return {name: countries[name] for name in _BEST_KNOWN if name in countries} | countries


def _last_part(name: str) -> str:
    return name.rpartition("/")[2]


def _simplified(text: str) -> str:
    """Return ``text`` in lower case, with no accents, and with one space between words."""
    letters = (one for one in unicodedata.normalize("NFKD", text) if not unicodedata.combining(one))
    return " ".join("".join(letters).lower().replace("_", " ").replace("-", " ").split())
