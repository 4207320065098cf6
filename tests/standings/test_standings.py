import re
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from tests.records import BUST_THEN_ACE, own_place, pig, places, ranked, repeat_results
from tests.room import button, labels, private, text


async def order(room, game, **options):
    return [(place, name) for place, name, _ in await ranked(room, game, **options)]


async def skip_to(room, moment):
    then = datetime.fromisoformat(moment).replace(tzinfo=UTC)
    await room.wait((then - room.env.now()).total_seconds())


async def test_an_empty_server_reads_well(room):
    for game, skill_games in (("pig", 10), ("duel", 10), ("poker", 20)):
        board = await room.show(room.one, "leaderboard", game=game)
        assert "Nobody is ranked yet" in text(board)
        assert "Needs 5 more games" in text(board)
        assert "Results are mostly luck" in text(board)
        await room.press(room.one, board, "By skill")
        assert f"Needs {skill_games} more games" in text(board)
    assert "No games yet" in text(await room.show(room.one, "profile"))
    for period in ("day", "all"):
        report = await room.show(room.mod, "stats", period=period)
        assert "No games yet" in text(report)
        assert "Too few to tell" in text(report)
    answer = await room.press(room.mod, report, "Export")
    assert "nothing to export" in private(answer)
    assert not answer.response.attachments
    assert room.sql("SELECT * FROM members") == [], "looking puts nobody on record"


async def test_the_top_ten_and_a_place_below_them(room):
    for number in range(11):
        await pig(room, room.member(f"Ace{number}"))
    await pig(room, room.one, BUST_THEN_ACE)
    repeat_results(room, 5)
    assert await order(room, "pig") == [(1, f"Ace{number}") for number in range(10)]
    board = await room.show(room.one, "leaderboard", game="pig")
    assert own_place(board)[:2] == ["One", "Ranked #12"]


async def test_the_buttons_switch_the_board_and_show_the_pressers_place(room):
    await pig(room, room.one, goal=21)
    repeat_results(room, 5)
    board = await room.show(room.one, "leaderboard", game="pig", goal=21)
    assert labels(board) == [["By skill"], ["All time", "This month", "Last month", "Today"]]
    for label, heading, is_ranked in (
        ("Last month", "Goal: 21 · By results · Last month", False),
        ("By skill", "By skill · Last month", False),
        ("Today", "By skill · Today", False),
        ("By results", "Goal: 21 · By results · Today", True),
    ):
        await room.press(room.two, board, label)
        assert board.content == f"**🐷 Pig · {heading}**"
        assert bool(places(board)) is is_ranked
        assert own_place(board)[0] == "Two"
    assert button(board, "Today")["disabled"]
    assert len(room.channel.history()) == 2, "the game and the leaderboard"


async def test_a_private_report_stays_private(room):
    assert private(await room.run(room.one, "profile", private=True))
    board = await room.show(room.one, "leaderboard", game="duel", private=True)
    await room.press(room.one, board, "By skill", "Today")
    assert "By skill · Today" in text(board)
    assert room.channel.history(viewer=room.two) == []


async def test_periods_go_by_when_games_ended_in_utc(room):
    async def games():
        counts = []
        for period in ("today", "this month", "last month", "all"):
            board = await room.show(room.one, "leaderboard", game="pig", period=period)
            counts.append(sum(map(int, re.findall(r"average in (\d+)", own_place(board)[-1]))))
        return counts

    for moment in ("2026-11-30 23:59:59", "2026-12-01 00:00:00", "2026-12-31 23:59:59"):
        await skip_to(room, moment)
        await pig(room, room.one)
    assert await games() == [1, 2, 1, 3]
    across_midnight = await room.show(room.one, "pig start", BUST_THEN_ACE)
    await skip_to(room, "2027-01-01 00:00:00")
    assert await games() == [0, 0, 2, 3]
    await room.press(room.one, across_midnight, *["Roll"] * 5, "Hold")
    assert await games() == [1, 1, 2, 4]
    await skip_to(room, "2027-01-02 00:00:00")
    assert await games() == [0, 1, 2, 4]
    await skip_to(room, "2027-02-28 12:00:00")
    assert await games() == [0, 0, 1, 4]
    await skip_to(room, "2027-03-01 00:00:00")
    assert await games() == [0, 0, 0, 4]


async def test_averages_that_print_alike_share_a_place_with_more_games_first(room):
    for key, (name, games, turns) in enumerate(
        [("A", 12, 181), ("B", 13, 196), ("C", 25, 377), ("D", 11, 166)], start=1
    ):
        await pig(room, room.member(name))
        repeat_results(room, games, f"member = {key}")
        room.sql(
            """UPDATE results SET turns = ?1 - ?2 + 1
               WHERE game_id = (SELECT min(game_id) FROM results WHERE member = ?3)""",
            turns, games, key,
        )  # fmt: skip
    assert [(at, name, figures[:5]) for at, name, figures in await ranked(room, "pig")] == [
        (1, "C", "15.08"), (1, "B", "15.08"), (1, "A", "15.08"), (4, "D", "15.09")
    ]  # fmt: skip


@pytest.mark.parametrize("turns", [8, 18, 19, 23])
async def test_an_average_par_and_their_difference_agree_as_printed(room, turns):
    await pig(room, room.one)
    repeat_results(room, 7)
    room.sql("UPDATE results SET turns = ? WHERE game_id IN (SELECT id FROM games)", turns - 6)
    for command in ("profile", "stats"):
        words = text(await room.show(room.mod, command, member=room.one))
        average, gap, side, par = re.search(
            r"(\S+) turns on average in 7 games\W+(\S+) (\w+) than par \((\S+)\)", words
        ).groups()
        assert Decimal(average) - Decimal(par) == Decimal(gap) * (1 if side == "worse" else -1)


async def test_quitting_a_bad_game_does_not_improve_a_rank(room):
    for who in (room.one, room.two):
        await pig(room, who)
    repeat_results(room, 4)
    await pig(room, room.two, BUST_THEN_ACE)
    board = await room.show(room.one, "pig start", BUST_THEN_ACE)
    await room.press(room.one, board, "Roll")
    await room.give_up(room.one, board)
    assert await order(room, "pig") == [(1, "Two"), (2, "One")]


async def test_5_of_5_does_not_outrank_80_of_100(room):
    await room.give_up(room.three, await room.poker(one=room.one, two=room.three))
    for loser in (room.three,) * 4 + (room.two,):
        await room.give_up(loser, await room.poker(one=room.two, two=room.three))
    first_game = room.sql("SELECT min(id) FROM games")[0][0]
    repeat_results(room, 20, f"game_id <> {first_game}")
    repeat_results(room, 5, f"game_id = {first_game}")
    assert (await ranked(room, "poker"))[:2] == [
        (1, "Two", "80 wins, 20 losses · rating 71.1"), (2, "One", "5 wins, 0 losses · rating 56.6")
    ]  # fmt: skip


async def test_a_member_who_left_is_listed_under_the_name_last_seen_until_erased(room):
    board = await room.show(room.one, "pig start", BUST_THEN_ACE)
    room.env.backend.edit_member(room.guild.id, room.one.id, {"nick": "Renamed"})
    await room.press(room.one, board, *["Roll"] * 5, "Hold")
    repeat_results(room, 5)
    room.guild.remove_member(room.one)
    assert await order(room, "pig") == [(1, "Renamed")]
    assert "5 games · Renamed" in text(await room.show(room.mod, "stats"))
    question = await room.show(room.admin, "dicemod forget", member=room.one.user)
    await room.press(room.admin, question, "Confirm")
    assert await order(room, "pig") == []


async def test_many_goals_fit(room):
    for goal in range(20, 32):
        await room.press(room.one, await room.show(room.one, "pig start", goal=goal), "Roll")
        await room.run(room.one, "pig quit")
    profile = text(await room.show(room.one, "profile"))
    assert "Pig · 12 games" in profile
    assert profile.count("Goal:") == 3
    assert "6 more goals" in text(await room.show(room.mod, "stats"))


async def test_a_bot_has_no_profile(room):
    assert "no profile" in private(await room.run(room.one, "profile", member=room.computer))
