"""The bars of the chart, and their labels."""

import itertools
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from cogs.core.dates import DAY, HOUR, Calendar
from cogs.core.ui.writer import Writer
from cogs.stats import chart, timeline


def bars(zone, until, days):
    until = int(datetime.fromisoformat(until).replace(tzinfo=ZoneInfo(zone)).timestamp())
    return timeline.covering(Calendar(ZoneInfo(zone)), until - days * DAY, until)


@pytest.mark.parametrize(("until", "hours"), [("2026-03-10 12:00", 23), ("2026-11-03 12:00", 25)])
def test_the_day_on_which_the_clocks_change_is_one_bar(until, hours):
    starts = bars("America/New_York", until, 7).starts
    lengths = [(end - start) / HOUR for start, end in itertools.pairwise(starts)]
    assert lengths == [24, 24, 24, 24, 24, hours, 24]


@pytest.mark.parametrize(
    ("days", "locale", "count", "first", "last"),
    [
        (1, "en-US", 25, "00:00", "00:00"),
        (30, "en-US", 31, "Feb 8", "Mar 10"),
        (30, "de", 31, "8. Feb.", "10. März"),
        (30, "es-419", 31, "8 feb", "10 mar"),
        (60, "en-US", 10, "Jan 5", "Mar 9"),  # Mondays.
        (365, "en-US", 13, "Mar 2025", "Mar 2026"),
        (365, "fr", 13, "mars 2025", "mars 2026"),
        (1500, "en-US", 5, "2022", "2026"),
    ],
)
def test_a_label_names_its_bars_start_in_the_readers_language(days, locale, count, first, last):
    labels = chart.labels(bars("Asia/Kathmandu", "2026-03-10 00:10", days), Writer(locale))
    assert (len(labels), labels[0], labels[-1]) == (count, first, last)


def test_a_months_bar_starts_on_its_first_day():
    zone = ZoneInfo("Europe/Berlin")
    starts = bars(zone.key, "2026-03-10 12:00", 365).starts
    assert {f"{datetime.fromtimestamp(one, zone):%d %H:%M}" for one in starts} == {"01 00:00"}
