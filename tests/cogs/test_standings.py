import re

import pytest

from tests.known import seed_for
from tests.room import field, file_of, private, text

ACE, BUST_THEN_ACE = seed_for(6, 6, 6, 6), seed_for(1, 6, 6, 6, 6)


async def pig(room, who, seed=ACE, goal=20):
    board = await room.show(who, "pig start", seed, goal=goal)
    await room.press(who, board, *["Roll"] * (4 if seed == ACE else 5), "Hold")


def repeat_results(room, times, where="true"):
    """Copy the stored results, to stand for more games than a test has time to play."""
    columns = [row[1] for row in room.sql("PRAGMA table_info(results)")]
    values = ", ".join("game_id + 1000000 * n" if one == "game_id" else one for one in columns)
    room.sql(
        f"""WITH copies (n) AS (VALUES (1) UNION SELECT n + 1 FROM copies WHERE n + 1 < ?)
            INSERT INTO results SELECT {values} FROM results, copies WHERE {where}""",
        times,
    )


async def ranked(room, game):
    return re.findall(r"(\d+)\. (\w+)\n", text(await room.show(room.mod, "leaderboard", game=game)))


async def test_an_empty_server_reads_well(room):
    for game in ("pig", "poker"):
        board = text(await room.show(room.one, "leaderboard", game=game))
        assert "Nobody is ranked yet" in board
        assert "Needs 5 more games" in board
        assert "Ranked by" in board
    assert "No games yet" in text(await room.show(room.one, "profile"))
    for period in ("day", "all"):
        report = await room.show(room.mod, "stats", period=period)
        assert "No games yet" in text(report)
        assert "Too few to tell" in text(report)
        assert report.attachments[0].description.endswith("none.")
    assert len((await file_of(await room.press(room.mod, report, "Export"))).splitlines()) == 1
    assert room.sql("SELECT * FROM members") == [], "looking puts nobody on record"


async def test_the_top_ten_and_a_place_below_them(room):
    for number in range(11):
        await pig(room, room.member(f"Ace{number}"))
    await pig(room, room.one, BUST_THEN_ACE)
    repeat_results(room, 5)
    assert await ranked(room, "pig") == [("1", f"Ace{number}") for number in range(10)]
    board = await room.show(room.one, "leaderboard", game="pig")
    assert field(board, "Your place")[0] == "Ranked #12."


async def test_quitting_a_bad_game_does_not_improve_a_rank(room):
    for who in (room.one, room.two):
        await pig(room, who)
    repeat_results(room, 4)
    await pig(room, room.two, BUST_THEN_ACE)
    await room.press(
        room.one, await room.show(room.one, "pig start", BUST_THEN_ACE), "Roll", "Quit"
    )
    assert await ranked(room, "pig") == [("1", "Two"), ("2", "One")]


async def test_5_of_5_does_not_outrank_80_of_100(room):
    await room.press(room.three, await room.poker(one=room.one, two=room.three), "Resign")
    for loser in (room.three,) * 4 + (room.two,):
        await room.press(loser, await room.poker(one=room.two, two=room.three), "Resign")
    first_game = room.sql("SELECT min(id) FROM games")[0][0]
    repeat_results(room, 20, f"game_id <> {first_game}")
    repeat_results(room, 5, f"game_id = {first_game}")
    assert await ranked(room, "poker") == [("1", "Two"), ("2", "One"), ("3", "Three")]
    assert "71.1% · 80 wins, 20 losses" in text(
        await room.show(room.mod, "leaderboard", game="poker")
    )


async def test_a_member_who_left_is_listed_under_the_name_last_seen(room):
    board = await room.show(room.one, "pig start", ACE)
    room.env.backend.edit_member(room.guild.id, room.one.id, {"nick": "Renamed"})
    await room.press(room.one, board, *["Roll"] * 4, "Hold")
    repeat_results(room, 5)
    room.guild.remove_member(room.one)
    assert await ranked(room, "pig") == [("1", "Renamed")]
    assert "Renamed played 5 games" in text(await room.show(room.mod, "stats"))


async def test_many_goals_fit(room):
    for goal in range(20, 32):
        await room.press(
            room.one, await room.show(room.one, "pig start", goal=goal), "Roll", "Quit"
        )
    assert "Other goals: 8 games" in text(await room.show(room.one, "profile"))
    assert "4 more goals" in text(await room.show(room.mod, "stats"))


async def test_a_bot_has_no_profile(room):
    assert "no profile" in private(await room.run(room.one, "profile", member=room.computer))


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ((9, 10, 10, 10, 10, 10), "Too few"),
        ((15, 5, 10, 10, 10, 10), "Consistent with a fair die, which is at least this uneven 42%"),
        ((18, 2, 10, 10, 10, 10), "Consistent"),  # 1 in 40: a fair die's ordinary luck.
        ((100, 100, 100, 100, 100, 170), "Unusual"),
    ],
)
async def test_the_dice_audit_in_words(room, counts, verdict):
    await pig(room, room.one)
    room.sql(
        "UPDATE results SET (ones, twos, threes, fours, fives, sixes) = (?,?,?,?,?,?)", *counts
    )
    assert verdict in field(await room.show(room.mod, "stats"), "Dice audit")[-1]
