"""`/dicemod timezone`. SimCord's clock starts at midnight UTC on 1 January 2026."""

from zoneinfo import available_timezones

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
        ("Buenos Aires", "America/Buenos_Aires"),  # It has two names, with the same time.
        ("Istanbul", "Asia/Istanbul"),
        ("etc/gmt+5", "Etc/GMT+5"),
    ],
)
def test_a_zone_is_found_by_its_name_or_its_city(typed, zone):
    assert timezones.find(typed, NOW).key == zone


def test_every_zone_is_found_by_its_full_name():
    for name in available_timezones():
        if "/" in name and not name.endswith("localtime"):
            assert timezones.find(name, NOW).key == name


@pytest.mark.parametrize(
    "typed", ["", " ", "Mars", "America", "York", "GMT+5", "localtime", "zone.tab", "Asia/", "東京"]
)
def test_anything_else_is_refused(typed):
    with pytest.raises(RefusedError, match="I do not know that time zone"):
        timezones.find(typed, NOW)


async def test_the_answer_gives_the_time_there_and_a_bad_zone_changes_nothing(room):
    answer = await set_zone(room, "kolkata")
    assert "`Asia/Kolkata`, where it is 05:30 on 2026-01-01" in answer
    assert f"The next day begins <t:{NOW + 18 * HOUR + 1800}:R>" in answer
    assert "never goes back" not in answer
    assert "I do not know that time zone" in await set_zone(room, "x" * 6000)
    assert (await set_zone(room, "west")).endswith("`Australia/West`, `Brazil/West`")
    await room.restart()
    assert room.env.bot.servers.get(room.guild.id).timezone == "Asia/Kolkata"


async def test_the_answer_says_so_when_the_day_would_have_gone_back(room):
    answer = await set_zone(room, "new york")
    assert "19:00 on 2025-12-31" in answer
    assert "never goes back, so here it stays 2026-01-01" in answer
    assert f"The next day begins <t:{NOW + DAY + 5 * HOUR}:R>" in answer


async def test_zones_are_suggested_as_one_types(room):
    async def suggested(typed):
        choices = await room.admin.autocomplete(room.channel, "dicemod timezone", "zone", typed)
        return [choice["value"] for choice in choices]

    assert await suggested("new y") == ["America/New_York"]
    assert (await suggested("LON"))[:2] == ["Arctic/Longyearbyen", "Europe/London"]
    assert len(await suggested("")) == 25
    assert await suggested("gmt+5") == []
