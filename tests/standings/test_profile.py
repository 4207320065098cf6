"""`/profile`."""

from datetime import date

import pytest

from tests.known import COUNTING_SEED
from tests.records import pig, repeat_results
from tests.room import DAY, private, raw_text, text
from tests.standings.shorthand import block, store_result, store_set


async def put_on_record(room, *members):
    """Their keys count from 1."""
    for who in members:
        await room.run(who, "challenges", allow=False)


async def own(room, title):
    return block(await room.show(room.one, "profile"), title)


async def next_rank(room):
    return (await room.show(room.one, "profile")).embeds[0].footer.text.splitlines()


async def test_ones_own_names_only_the_nearest_missing_rank_and_what_it_needs(room):
    board = await room.show(room.one, "poker challenge", COUNTING_SEED, opponent=room.computer)
    await room.press(room.one, board, "Keep all")
    repeat_results(room, 12)
    room.sql("UPDATE results SET skill = 0.5")
    assert await own(room, "Dice poker") == [
        "🎲 Dice poker · 12 games", "Against the computer: 0 wins, 12 losses", "Accuracy: 50.00%"
    ]  # fmt: skip
    assert await next_rank(room) == [
        "Next rank to earn: Dice poker.", "A rank needs 5 more games against people."
    ]  # fmt: skip
    await pig(room, room.one)
    assert await own(room, "Solo Pig") == ["🐷 Solo Pig · 1 game", "Goal 20 in 1.00 turns"]
    assert await next_rank(room) == [
        "Next rank to earn: Solo Pig.", "A rank needs 4 more games to a goal of 20."
    ]  # fmt: skip
    for game_id in range(9):
        store_result(room, game_id=game_id, skill=0.9)
    assert await next_rank(room) == [
        "Next rank to earn: Solo Pig by skill.", "A rank needs 1 more game to a goal of 50 or more."
    ]  # fmt: skip
    assert "needs" not in text(await room.show(room.two, "profile", member=room.one))


async def test_an_empty_profile_tells_only_its_owner_how_to_start(room):
    assert text(await room.show(room.one, "profile")) == (
        "One has no results here yet.\n`/play` starts a game."
    )
    assert text(await room.show(room.two, "profile", member=room.one)) == (
        "One has no results here yet."
    )
    assert room.sql("SELECT * FROM members") == [], "looking puts nobody on record"


async def test_the_accuracy_is_the_skill_boards_before_a_rank_and_after(room):
    async def accuracies():
        return [line for line in await own(room, "Solo Pig") if "%" in line]

    await put_on_record(room, room.one)
    store_result(room, game_id=100, goal=20, skill=0.0)
    assert await accuracies() == []
    for game_id in range(9):
        store_result(room, game_id=game_id, skill=0.9)
    assert await accuracies() == ["Accuracy: 90.00%"]
    store_result(room, game_id=9, skill=0.9)
    assert await accuracies() == ["Accuracy: 90.00% · #1"]


async def test_a_place_is_told_only_with_a_win_and_says_if_it_is_shared(room):
    await put_on_record(room, room.one, room.two, room.three)
    for key, verdict in enumerate(("win", "win", "loss"), start=1):
        store_result(room, game_id=1, seat=key, member=key, kind="table", verdict=verdict)
    assert (await own(room, "Pig table"))[1] == "1 win · tied #1"
    assert (await room.show(room.one, "profile")).content.endswith("here. 🥇")
    assert (await room.show(room.three, "profile")).content.endswith("here.")
    assert block(await room.show(room.three, "profile"), "Pig table")[1] == "0 wins"


@pytest.mark.parametrize(("latest", "word"), [(0.6, "above"), (0.4, "below"), (0.5, "level with")])
async def test_the_last_ten_games_against_the_ten_before(room, latest, word):
    await put_on_record(room, room.one)
    # The order of ids is not the order of endings, and a game with no accuracy is skipped.
    for number, skill in enumerate([latest, None, *[0.5] * 18]):
        store_result(room, game_id=number, ended_at=100 - number, skill=skill)
    store_result(room, game_id=60, ended_at=200, goal=20, skill=0)  # It does not count for skill.
    assert "Last 10" not in (await own(room, "Solo Pig"))[-1]
    store_result(room, game_id=50, ended_at=2, skill=0.5)
    store_result(room, game_id=51, ended_at=1, skill=1)  # The 21st latest.
    assert f"Last 10 games: {word} the 10 before" in (await own(room, "Solo Pig"))[-1]


async def test_the_daily_with_its_streak_and_the_best(room):
    await put_on_record(room, room.one, room.two)
    await room.wait(9 * DAY)
    for day, right in ((1, 3), (2, 1), (3, 1), (7, 2), (9, 3)):
        store_set(room, 1, date(2026, 1, day), right)
    store_set(room, 1, date(2026, 1, 10), right=1, is_finished=False)
    for day in (6, 7, 8):
        store_set(room, 2, date(2026, 1, day), right=4)
    profile = await room.show(room.two, "profile", member=room.one)
    assert block(profile, "Daily puzzles") == [
        "🧩 Daily puzzles · 5 days", "10 right answers · #2", "Streak: 2 days",
        "Best streak: 3 days",
    ]  # fmt: skip
    assert text(profile).startswith("One plays the daily puzzles here.")


async def test_the_callers_record_comes_first_and_no_name_turns_it_round(room):
    hebrew = room.member("דנה")
    await room.give_up(hebrew, await room.poker(two=hebrew))
    await room.give_up(room.two, await room.poker(two=room.two, one=hebrew))
    profile = await room.show(room.one, "profile", member=hebrew)
    assert raw_text(profile).splitlines()[1:3] == [
        "**🤝 One against \u2068דנה\u2069**", "Dice poker · 1 win, 0 losses"
    ]  # fmt: skip
    for caller in (hebrew, room.three):
        assert "🤝" not in text(await room.show(caller, "profile", member=hebrew))


async def test_other_goals_than_the_most_played_are_listed_only_with_a_rank(room):
    await put_on_record(room, room.one)
    for game_id, goal in enumerate([*range(20, 32), *[31] * 5, *[25] * 4]):
        store_result(room, game_id=game_id, goal=goal)
    heading, *lines = await own(room, "Solo Pig")
    assert heading == "🐷 Solo Pig · 21 games"
    assert [line[:7] for line in lines if "Goal" in line] == ["Goal 31", "Goal 25"]


async def test_a_bot_has_no_profile(room):
    assert "no profile" in private(await room.run(room.one, "profile", member=room.computer))
