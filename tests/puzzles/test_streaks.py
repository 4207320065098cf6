"""Streaks, and the days for which the bot was away."""

import random
from datetime import date, timedelta

import pytest

from cogs.core.dates import Calendar
from cogs.puzzles import queries
from tests.puzzles.playing import finish, number_after, wait_until
from tests.room import DAY, HOUR


async def streak_after_playing(room):
    return number_after("Streak:", await finish(room, room.one))


async def test_a_streak_forgives_one_missed_day_but_not_two(room):
    for days_later, streak in ((0, 1), (2, 2), (3, 1)):
        await room.wait(days_later * DAY)
        assert await streak_after_playing(room) == streak


async def test_nobody_misses_the_days_for_which_the_bot_was_off(room):
    for _ in range(3):
        await room.wait(DAY)
        await finish(room, room.one)
    await room.restart(downtime=3 * DAY)
    assert await streak_after_playing(room) == 4


@pytest.mark.parametrize(
    ("zone", "hours_off", "streak"),
    [
        ("UTC", 25, 1),  # It was off on 2 and 3 January, so 4 and 5 January are missed.
        ("Asia/Tokyo", 25, 2),  # There, that was on 3 and 4 January.
        ("Asia/Tokyo", 23, 1),
    ],
)
async def test_an_absence_of_over_24_hours_counts_in_the_servers_days(
    room, zone, hours_off, streak
):
    await room.run(room.admin, "dicemod timezone", zone=zone)
    await finish(room, room.one)
    await wait_until(room, "2026-01-02 20:00Z")
    await room.restart(downtime=hours_off * HOUR)
    await wait_until(room, "2026-01-06 12:00Z")
    assert await streak_after_playing(room) == streak


async def test_streaks_agree_with_counting_day_by_day(db):
    rng, first = random.Random(1), date(2027, 12, 1)
    days = [first + timedelta(n) for n in range(100)]
    absences = [(days[20], days[25]), (days[50], days[51]), (days[53], days[54])]
    away = {day for day in days for since, until in absences if since <= day <= until}
    rows = [
        (guild_id, day, member, rng.choice((1, 1, None)))
        for guild_id, member in ((1, 1), (1, 2), (2, 3))
        for day in days
        if rng.random() < (0.2 if day in away else 0.7)
    ]

    def counted(today, whose):
        finished = {day for _, day, member, at in rows if at and member in whose}
        total, missed, day = int(today in finished), 0, today
        while missed < 2:
            day -= timedelta(1)
            total += day in finished
            missed = 0 if day in finished | away else missed + 1
        return total

    async with db.transaction() as conn:
        await conn.executemany(
            """INSERT INTO puzzle_results
               (guild_id, day, member, finished_at, answers, right_answers)
               VALUES (?, ?, ?, ?, '[]', 0)""",
            [(guild_id, day.isoformat(), *rest) for guild_id, day, *rest in rows],
        )
        at = Calendar().start_of
        moments = [(at(since, hour=6), at(until, hour=7)) for since, until in absences]
        await conn.executemany("INSERT INTO absences VALUES (?, ?)", moments)
        for today in days:
            assert await queries.streak(conn, 1, today, 1) == counted(today, {1})
            assert await queries.streak(conn, 1, today) == counted(today, {1, 2})
        for member in (1, 2, 4):
            best = max(counted(today, {member}) for today in days)
            assert await queries.best_streak(conn, 1, member) == best
