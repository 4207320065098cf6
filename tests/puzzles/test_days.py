"""Midnight, the hour of grace, time zones, and deleting what can no longer be finished."""

from zoneinfo import ZoneInfo

import pytest

from tests.disk import bytes_on_disk
from tests.puzzles.playing import BEST, WORSE, finish, known_daily, play, unix, wait_until
from tests.room import MINUTE, labels, private, text


async def set_zone(room, name):
    now = int(room.env.now().timestamp())
    await room.env.bot.servers.set_timezone(room.guild.id, ZoneInfo(name), now)


async def begin(room, who):
    return await play(room, who, await known_daily(room, who), BEST[:1])


async def test_a_begun_set_is_finished_after_midnight_for_its_own_day(room):
    await begin(room, room.one)
    only_seen = await room.show(room.two, "daily")
    await wait_until(room, "2026-01-02 00:30Z")
    await room.press(room.two, only_seen, "Keep all")
    assert "no longer open" in text(only_seen)

    resumed = await room.show(room.one, "daily")
    assert "Puzzle 2 of 5 · Jan 1, 2026" in text(resumed)
    end = await play(room, room.one, resumed, BEST[1:])
    for phrase in ("Result: 5 of 5", "Jan 1, 2026", "Streak: 1 day", "That day: 1 player"):
        assert phrase in text(end)
    assert labels(end) == [["Share", "Answers"], ["Practice", "More games"], ["Play"]]
    assert room.sql("SELECT day FROM puzzle_results") == [("2026-01-01",)]
    assert "Puzzle 1 of 5\n" in private(await room.press(room.one, end, "Play"))
    assert "Streak: 2 days" in text(await finish(room, room.one))


@pytest.mark.parametrize(
    ("zone", "begun", "new_zone", "changed", "closes"),
    [
        ("UTC", "01-05 12:00", None, None, "01-06 01:00"),
        ("Asia/Kolkata", "01-05 12:00", None, None, "01-05 19:30"),
        # Days of 23 and 25 hours, and one whose next midnight is skipped.
        ("America/New_York", "03-08 06:00", None, None, "03-09 05:00"),
        ("America/New_York", "11-01 04:30", None, None, "11-02 06:00"),
        ("America/Santiago", "09-05 12:00", None, None, "09-06 05:00"),
        # A new zone makes today longer but never shorter, and leaves an hour of grace alone.
        ("UTC", "01-05 02:00", "America/New_York", "01-05 03:00", "01-06 06:00"),
        ("UTC", "01-05 12:00", "Asia/Tokyo", "01-05 13:00", "01-06 01:00"),
        ("UTC", "01-05 12:00", "Asia/Tokyo", "01-05 20:00", "01-06 01:00"),
        ("Pacific/Pago_Pago", "01-05 12:00", "Pacific/Kiritimati", "01-05 13:00", "01-06 12:00"),
        ("UTC", "01-05 12:00", "America/New_York", "01-06 00:20", "01-06 01:00"),
        ("UTC", "01-05 12:00", "Asia/Tokyo", "01-06 00:20", "01-06 01:00"),
    ],
)
async def test_the_hour_of_grace_follows_the_servers_days(
    room, zone, begun, new_zone, changed, closes
):
    await set_zone(room, zone)
    await wait_until(room, f"2026-{begun}Z")
    screen = await begin(room, room.one)
    if new_zone:
        await wait_until(room, f"2026-{changed}Z")
        await set_zone(room, new_zone)
    await room.wait(unix(f"2026-{closes}Z") - room.env.now().timestamp() - 20)
    assert "Puzzle 2 of 5" in text(await room.show(room.one, "daily"))
    await play(room, room.one, screen, BEST[1:2])
    assert "Puzzle 3 of 5" in text(screen)

    await room.wait(30)
    assert room.sql("SELECT count(*) FROM puzzle_results") == [(1,)]  # Closed, not yet deleted.
    await room.press(room.one, screen, "Keep all")
    assert "no longer open" in text(screen)
    assert "Puzzle 1 of 5" in text(await room.show(room.one, "daily"))


async def test_no_day_comes_round_twice(room):
    await wait_until(room, "2026-01-05 02:00Z")
    await finish(room, room.one)
    await set_zone(room, "America/New_York")  # There it is still 4 January.
    end = text(await room.show(room.one, "daily"))
    assert "Result:" in end
    assert f"<t:{unix('2026-01-06 05:00Z')}:R>" in end


async def test_a_new_zone_leaves_today_its_time_for_those_who_have_not_begun(room):
    await wait_until(room, "2026-01-05 20:00Z")
    await finish(room, room.one)
    for zone in ("Asia/Tokyo", "Pacific/Auckland"):  # In both it is already 6 January.
        answer = private(await room.run(room.admin, "dicemod timezone", zone=zone))
        assert "not cut short, so here it stays Jan 5, 2026" in answer
        assert f"<t:{unix('2026-01-06 00:00Z')}:R>" in answer
    await room.restart()
    await wait_until(room, "2026-01-05 23:59Z")
    assert "Today: 2 players" in text(await finish(room, room.two))
    await room.wait(2 * MINUTE)
    end = text(await finish(room, room.two))
    assert "Streak: 2 days" in end
    assert f"<t:{unix('2026-01-06 11:00Z')}:R>" in end


async def test_a_second_change_of_zone_keeps_the_hour_of_grace_that_the_first_gave(room):
    await wait_until(room, "2026-01-05 12:00Z")
    await begin(room, room.one)
    await set_zone(room, "America/New_York")
    await wait_until(room, "2026-01-06 05:20Z")
    await set_zone(room, "Asia/Tokyo")
    await room.wait(30 * MINUTE)
    assert "Puzzle 2 of 5" in text(await room.show(room.one, "daily"))


async def test_a_set_that_nobody_finished_is_deleted_when_it_closes(room):
    await begin(room, room.one)
    await wait_until(room, "2026-01-02 01:01Z")
    assert room.sql("SELECT * FROM puzzle_sets") == []


async def test_closing_a_set_deletes_those_on_record_only_for_it(room):
    await begin(room, room.member("Zanzibar"))
    await room.run(room.two, "pig start")
    await begin(room, room.two)
    end = await play(room, room.one, await room.show(room.one, "daily"), WORSE)
    await wait_until(room, "2026-01-02 00:59Z")
    await room.run(room.three, "daily")
    assert room.sql("SELECT count(*) FROM puzzle_results") == [(3,)]

    await room.wait(3 * MINUTE, longest_hop=MINUTE)
    assert room.sql("SELECT day FROM puzzle_sets WHERE is_open") == [("2026-01-02",)]
    assert room.sql("SELECT finished_at NOTNULL FROM puzzle_results") == [(1,)]
    assert room.sql("SELECT name FROM members WHERE key NOTNULL") == [("Two",), ("One",)]
    assert b"Zanzibar" not in bytes_on_disk(room.path)
    assert "⬜⬜⬜⬜⬜" in text((await room.press(room.one, end, "Share")).response)
