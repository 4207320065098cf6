"""The bars of the chart, and their labels."""

import itertools
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from cogs.core.dates import DAY, HOUR, Calendar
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
    ("days", "count", "first", "last"),
    [
        (1, 25, "00:00 01:00", "23:00 00:00"),
        (30, 31, "02-08 02-09", "03-09 03-10"),
        (60, 10, "01-05 01-12", "03-02 03-09"),  # Mondays.
        (365, 13, "2025-03 2025-04", "2026-02 2026-03"),
        (1500, 5, "2022 2023", "2025 2026"),
    ],
)
def test_a_label_names_the_hour_day_week_month_or_year_that_its_bar_is(days, count, first, last):
    labels = chart.labels(bars("Asia/Kathmandu", "2026-03-10 00:10", days))
    assert (len(labels), labels[:2], labels[-2:]) == (count, first.split(), last.split())


def test_a_months_bar_starts_on_its_first_day():
    zone = ZoneInfo("Europe/Berlin")
    starts = bars(zone.key, "2026-03-10 12:00", 365).starts
    assert {f"{datetime.fromtimestamp(one, zone):%d %H:%M}" for one in starts} == {"01 00:00"}
