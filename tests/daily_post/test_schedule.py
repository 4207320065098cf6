"""The rule for when a post is due, with no bot."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from cogs.core.dates import MINUTE, Calendar
from cogs.daily_post.schedule import NONCE_SECONDS, DailyPost, ServerDay, due_time

TODAY = date(2030, 3, 10)
POST = DailyPost(guild_id=1, channel_id=2, hour=9, active_day=TODAY)


def at(moment):
    return int(datetime.fromisoformat(moment).timestamp())


NOON = at("2030-03-10 12:00Z")
THIS_MORNING, TOMORROW = at("2030-03-10 09:00Z"), at("2030-03-11 09:00Z")


def due(post, calendar, now):
    return due_time(post, ServerDay(calendar, calendar.day_at(now)), now)


def days_ago(days):
    return TODAY - timedelta(days)


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        ({}, THIS_MORNING),
        ({"hour": 23}, at("2030-03-10 23:00Z")),
        ({"sent_day": days_ago(5)}, THIS_MORNING),
        ({"sent_day": TODAY}, TOMORROW),
        ({"refused_day": days_ago(1)}, THIS_MORNING),
        ({"refused_day": TODAY}, TOMORROW),
        ({"active_day": days_ago(8), "sent_day": days_ago(1)}, THIS_MORNING),  # It goes quiet.
        ({"active_day": days_ago(9), "sent_day": days_ago(1)}, TOMORROW),
        ({"active_day": days_ago(9), "sent_day": days_ago(2)}, THIS_MORNING),  # It has not said so.
        ({"tried_day": TODAY, "tried_at": NOON - NONCE_SECONDS + 1}, THIS_MORNING),
        ({"tried_day": TODAY, "tried_at": NOON - NONCE_SECONDS}, TOMORROW),
        ({"tried_day": days_ago(1), "tried_at": 0}, THIS_MORNING),
    ],
)
def test_the_next_post_at_noon(state, expected):
    assert due(POST._replace(**state), Calendar(), NOON) == expected


def test_a_nonce_ages_from_the_first_try():
    post = POST.trying(TODAY, NOON).trying(TODAY, NOON + NONCE_SECONDS - 1)
    assert post.is_settled(TODAY, NOON + NONCE_SECONDS)


@pytest.mark.parametrize(
    ("zone", "hour", "expected"),
    [
        ("America/New_York", 2, "2030-03-10 03:00-04:00"),  # Skipped.
        ("America/New_York", 1, "2030-11-03 01:00-04:00"),  # Repeated.
        ("America/Havana", 0, "2030-03-10 01:00-04:00"),  # The day has no midnight.
        ("America/Nuuk", 23, "2030-03-30 22:00-02:00"),  # The day ends at 23:00.
        ("America/Santiago", 23, "2030-04-06 23:00-03:00"),  # Its last hour comes twice.
        ("Australia/Lord_Howe", 2, "2030-10-06 02:30+11:00"),  # Half an hour is skipped.
    ],
)
def test_an_hour_that_summer_time_skips_or_repeats(zone, hour, expected):
    post = POST._replace(hour=hour, active_day=date.max)
    assert due(post, Calendar(ZoneInfo(zone)), at(expected)) == at(expected)


def test_a_day_that_a_change_of_zone_prolongs_gets_no_second_post():
    calendar = Calendar(ZoneInfo("Pacific/Pago_Pago"), earliest_day=TODAY)
    post = POST._replace(hour=0, sent_day=TODAY)
    assert due(post, calendar, at("2030-03-10 00:05Z")) == at("2030-03-11 00:00-11:00")


@pytest.mark.parametrize(
    ("name", "hour"), [("America/New_York", 2), ("Europe/Berlin", 2), ("Australia/Adelaide", 23)]
)
def test_each_post_of_a_year_comes_when_the_clock_on_the_wall_first_shows_its_hour(name, hour):
    zone, expected = ZoneInfo(name), {}
    first, last = (int(datetime(year, 1, 1, tzinfo=zone).timestamp()) for year in (2030, 2031))
    for moment in range(first, last, 30 * MINUTE):
        wall = datetime.fromtimestamp(moment, zone)
        if wall.hour >= hour:
            expected.setdefault(wall.date(), moment)

    post, calendar, sent = POST._replace(hour=hour, active_day=date.max), Calendar(zone), []
    now = first
    while (now := due(post, calendar, now)) < last and len(sent) < 400:
        post = post._replace(sent_day=calendar.day_at(now))
        sent.append((post.sent_day, now))
    assert sent == list(expected.items())
    assert len(sent) == 365
