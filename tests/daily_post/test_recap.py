"""What the post says."""

import pytest

from tests.daily_post.posts import finish_today, last_post, posts, set_daily, wait_until
from tests.records import pig
from tests.room import DAY, labels, private, raw_text, text


@pytest.fixture(autouse=True)
async def _turned_on(room):
    await wait_until(room, 10)
    await set_daily(room)


async def tomorrows(room):
    await room.wait(DAY)
    return text(last_post(room))


async def test_it_names_everyone_with_yesterdays_top_result_and_the_streak(room):
    finish_today(room, "Early", 5)
    await room.wait(DAY)
    for name, right in (("Ann", 4), ("Bob", 3), ("Cy", 4)):
        finish_today(room, name, right)
    finish_today(room, "Unfinished", 4, finished=False)
    finish_today(room.elsewhere(), "Stranger", 5)
    assert (await tomorrows(room)).splitlines()[1:] == [
        "Yesterday's best: 4 of 5",
        "Ann and Cy",
        "🔥 Server streak: 2 days",
    ]
    assert (await tomorrows(room)).splitlines()[1:] == ["🔥 Server streak: 2 days"]


@pytest.mark.parametrize(
    ("count", "ending"), [(10, "P9 and P10"), (11, "P10 and 1 other"), (25, "P10 and 15 others")]
)
async def test_it_names_at_most_ten(room, count, ending):
    for number in range(1, count + 1):
        finish_today(room, f"P{number}", 0)
    assert "0 of 5\nP1, P2, P3, P4, P5, P6, P7, P8, P9" in await tomorrows(room)
    assert f"{ending}\n" in text(last_post(room))


async def test_it_pings_nobody_and_a_name_stays_text(room):
    finish_today(room, f"@everyone **{room.two.mention}")
    await room.wait(DAY)
    shown = raw_text(last_post(room))
    assert "@\u200beveryone \\*\\*<\u200b@" in shown
    request = room.requests("POST", "/channels/")[-1].json
    assert request["allowed_mentions"]["parse"] == []


async def test_play_starts_the_days_set_on_any_later_day(room):
    first = last_post(room)
    assert labels(posts(room)[0]) == [["Play"]]
    await room.wait(3 * DAY)
    result = await room.one.click(first, custom_id="daily:play")
    assert "Puzzle 1 of 5" in private(result)


async def test_it_is_in_the_servers_language(room):
    await room.run(room.admin, "dicemod language", language="ja")
    for name in ("Ann", "Bob", "Cy"):
        finish_today(room, name)
    assert "Ann、Bob" in await tomorrows(room)


@pytest.mark.parametrize("days_missed", [0, 2])
async def test_only_a_months_first_post_names_the_champions(room, days_missed):
    for _ in range(5):
        await pig(room, room.two)
    await room.wait(29 * DAY)
    finish_today(room, "Ann")
    assert "Champions" not in await tomorrows(room)
    assert room.env.now().day == 31
    await room.restart(downtime=(1 + days_missed) * DAY)
    champions = text(last_post(room)).partition("Champions")[2]
    assert [line.partition(" · ")[0] for line in champions.splitlines()[1:]] == ["Two", "Ann"]
    assert "Champions" not in await tomorrows(room)
