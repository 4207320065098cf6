"""What the post says."""

import pytest

from cogs.core.ui.message import BLANK
from tests.daily_post.posts import finish_today, last_post, posts, set_daily, wait_until
from tests.records import pig
from tests.room import DAY, button, labels, private, raw_text, text


@pytest.fixture(autouse=True)
async def _turned_on(room):
    await wait_until(room, 10)
    await set_daily(room)


async def tomorrows(room):
    await room.wait(DAY)
    return text(last_post(room))


async def test_it_lists_yesterdays_players_by_result_and_gives_the_streak(room):
    finish_today(room, "Early", 5)
    await room.wait(DAY)
    for name, right in (("Ann", 4), ("Bob", 0), ("Cy", 4)):
        finish_today(room, name, right)
    finish_today(room, "Unfinished", 4, finished=False)
    finish_today(room.elsewhere(), "Stranger", 5)
    assert (await tomorrows(room)).splitlines()[2:] == [
        "Yesterday's results",
        "4 of 5 · Ann, Cy",
        "0 of 5 · Bob",
        BLANK,
        "🔥 Server streak: 2 days",
    ]
    with_nobody = await tomorrows(room)
    assert "Five quick dice puzzles" in with_nobody
    assert with_nobody.endswith("Server streak: 2 days")


async def test_the_first_post_says_what_the_puzzles_are_and_has_no_streak(room):
    assert "Five quick dice puzzles" in text(last_post(room))
    assert "streak" not in text(last_post(room))


@pytest.mark.parametrize(
    ("count", "more"), [(15, ""), (16, "And 1 more player\n"), (25, "And 10 more players\n")]
)
async def test_it_names_the_best_fifteen(room, count, more):
    for number in range(1, count):
        finish_today(room, f"P{number}", 1)
    finish_today(room, "Last", 5)
    others = ", ".join(f"P{number}" for number in range(1, 15))
    assert f"5 of 5 · Last\n1 of 5 · {others}\n{more}{BLANK}" in await tomorrows(room)


async def test_it_pings_nobody_and_a_name_stays_text(room):
    finish_today(room, f"@everyone **{room.two.mention}")
    await room.wait(DAY)
    shown = raw_text(last_post(room))
    assert "@\u200beveryone \\*\\*<\u200b@" in shown
    request = room.requests("POST", "/channels/")[-1].json
    assert request["allowed_mentions"]["parse"] == []


async def test_play_starts_the_days_set_on_any_later_day(room):
    first = last_post(room)
    assert labels(posts(room)[0]) == [["Play", "More games"]]
    assert button((await room.two.click(first, custom_id="menu:more")).response, "Solo Pig")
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
