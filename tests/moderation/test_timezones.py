"""`/dicemod timezone`. SimCord's clock starts at midnight UTC on 1 January 2026."""

import re
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest

from cogs.core.errors import RefusedError
from cogs.moderation import timezones
from tests.room import DAY, HOUR, private

NOW = 1767225600


async def set_zone(room, zone):
    return private(await room.run(room.admin, "dicemod timezone", zone=zone))


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("America/New_York", "America/New_York"),
        ("aMERICA/nEW_yORK", "America/New_York"),
        ("New_York", "America/New_York"),
        ("  new  york ", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("port au prince", "America/Port-au-Prince"),
        ("utc", "UTC"),
        ("Buenos Aires", "America/Argentina/Buenos_Aires"),
        ("Calcutta", "Asia/Kolkata"),
        ("etc/gmt+5", "Etc/GMT+5"),
        ("India", "Asia/Kolkata"),
        ("China", "Asia/Shanghai"),
        ("germany", "Europe/Berlin"),  # It has two zones, with the same time.
        ("UK", "Europe/London"),
        ("EST", "America/New_York"),
        ("pdt", "America/Los_Angeles"),
        ("MST", "America/Denver"),
        ("CST", "America/Chicago"),
        ("Eastern Time", "America/New_York"),
        ("BST", "Europe/London"),
        ("CEST", "Europe/Berlin"),
        ("IST", "Asia/Kolkata"),
        ("AEST", "Australia/Sydney"),
    ],
)
def test_a_zone_is_found_by_its_name_city_country_or_abbreviation(typed, zone):
    assert timezones.find(typed, NOW).key == zone


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("UTC+2", 2), ("GMT-8", -8), ("utc − 08:00", -8), ("GMT+0", 0), ("+14", 14),
        ("UTC+5:30", 5.5), ("UTC+0545", 5.75), ("UTC+9:30", 9.5),
    ],
)  # fmt: skip
def test_a_distance_from_utc_is_kept_all_year(typed, hours):
    stored = ZoneInfo(timezones.find(typed, NOW).key)
    for moment in (NOW, NOW + 182 * DAY):
        assert datetime.fromtimestamp(moment, stored).utcoffset() == timedelta(hours=hours)


def test_a_half_hour_that_no_zone_keeps_all_year_is_the_zone_that_has_it_in_winter():
    assert timezones.find("UTC-3:30", NOW).key == "America/St_Johns"


@pytest.mark.parametrize(
    ("typed", "locale", "zone"),
    [
        ("Deutschland", "de", "Europe/Berlin"),
        ("India", "de", "Asia/Kolkata"),
        ("Perú", "es-419", "America/Lima"),
        ("москва", "ru", "Europe/Moscow"),
        ("東京", "ja", "Asia/Tokyo"),
        ("中国", "zh-CN", "Asia/Shanghai"),
    ],
)
def test_countries_and_cities_are_understood_in_the_readers_language(typed, locale, zone):
    assert timezones.find(typed, NOW, locale).key == zone
    assert timezones.suggest(typed, NOW, locale)[0].name == zone


def test_every_zone_is_found_by_its_full_name():
    for name in available_timezones():
        if "/" in name and not name.endswith("localtime"):
            assert timezones.find(name, NOW).key == name


@pytest.mark.parametrize(
    "typed",
    ["", " ", "Mars", "America", "York", "UTC+15", "UTC+1:10", "localtime", "zone.tab", "Asia/"],
)
def test_anything_else_is_refused(typed):
    with pytest.raises(RefusedError, match="I do not know that time zone"):
        timezones.find(typed, NOW)


async def test_the_answer_gives_the_time_there_and_a_bad_zone_changes_nothing(room):
    answer = await set_zone(room, "kolkata")
    assert "`Asia/Kolkata`, where it is 05:30 on Jan 1, 2026" in answer
    assert f"The next day begins <t:{NOW + DAY}:R>" in answer
    assert "never goes back" not in answer
    assert "I do not know that time zone" in await set_zone(room, "x" * 6000)
    await room.restart()
    assert room.env.bot.servers.get(room.guild.id).timezone == "Asia/Kolkata"


async def test_the_answer_says_so_when_the_day_would_have_gone_back(room):
    answer = await set_zone(room, "new york")
    assert "19:00 on Dec 31, 2025" in answer
    assert "never goes back, so here it stays Jan 1, 2026" in answer
    assert f"The next day begins <t:{NOW + DAY + 5 * HOUR}:R>" in answer


async def test_a_name_that_could_mean_several_places_is_refused_with_the_choices(room):
    for typed, choices in (
        ("Spain", "`Europe/Madrid` (01:00), `Atlantic/Canary` (00:00)"),
        ("west", "`Australia/West` (08:00), `Brazil/West` (20:00)"),
        ("Victoria", "`Australia/Victoria` (11:00)"),
    ):
        assert (await set_zone(room, typed)).endswith(f": {choices}")
    assert room.env.bot.servers.get(room.guild.id).timezone is None


async def test_what_the_refusal_of_an_unknown_city_advises_works(room):
    refusal = await set_zone(room, "Beijing")
    assert "Type your country" in refusal
    times = [
        re.search(r"\d\d:\d\d", await set_zone(room, example))[0]
        for example in re.findall("`(.+?)`", refusal)
    ]
    assert times == ["08:00", "05:30", "16:00", "16:00"]


async def test_a_distance_from_utc_is_named_as_it_was_typed(room):
    assert "`UTC-8`, where it is 16:00" in await set_zone(room, "GMT-8")
    assert "(`UTC-8`)" in private(await room.run(room.admin, "dicemod daily", post=True))


async def test_a_new_yorker_who_types_est_in_january_gets_summer_time(room):
    await set_zone(room, "EST")
    calendar = room.env.bot.servers.get(room.guild.id).calendar
    nine_in_july = calendar.start_of(date(2026, 7, 1), hour=9)
    assert datetime.fromtimestamp(nine_in_july, ZoneInfo("America/New_York")).hour == 9


async def test_zones_are_suggested_as_one_types_each_with_its_time(room):
    async def suggested(typed):
        choices = await room.admin.autocomplete(room.channel, "dicemod timezone", "zone", typed)
        return [(choice["name"], choice["value"]) for choice in choices]

    new_york = ("19:00 · America/New_York · United States", "America/New_York")
    assert await suggested("new y") == [new_york]
    assert (await suggested("EST"))[0] == new_york
    assert (await suggested("India"))[0] == ("05:30 · Asia/Kolkata · India", "Asia/Kolkata")
    assert (await suggested("LON"))[0][1] == "Europe/London"
    assert await suggested("gmt+5") == [("05:00 · UTC+5", "Etc/GMT-5")]
    assert len(await suggested("")) == 25
    assert await suggested("Mars x") == []
