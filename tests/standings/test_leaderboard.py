"""`/leaderboard`, its buttons, `Standings` on a finished table, and the champions."""

import re
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from cogs.core.dates import Calendar
from cogs.core.ui.writer import Writer
from cogs.standings.champions import champion_lines, champions
from tests.known import seed_for
from tests.records import BUST_THEN_ACE, own_place, pig, places, ranked, repeat_results
from tests.room import HOUR, button, labels, plain, private, text
from tests.standings.shorthand import listed, set_zone, store_result, store_set

SIXES = seed_for(6, 6, 6, 6)
PERIODS = ["All time", "Today", "This week", "This month", "Last month"]


async def order(room, game, **options):
    return [(place, name) for place, name, _ in await ranked(room, game, **options)]


async def skip_to(room, moment):
    then = datetime.fromisoformat(moment).replace(tzinfo=UTC)
    await room.wait((then - room.env.now()).total_seconds())


async def table_won_by(room, winners, losers):
    """Play a table to 20 at which the losers hold at once."""
    board = await room.table(SIXES, *winners, *losers, goal=20)
    for who in losers:
        await room.press(who, board, "Hold")
    for label in ("Roll", "Roll", "Roll", "Hold"):
        for who in winners:
            await room.press(who, board, label)
    return board


async def champions_of_january(room):
    bot = room.env.bot
    async with bot.db.reading() as conn:
        found = await champions(conn, bot.registry, room.guild.id, Calendar(), date(2026, 2, 1))
    return champion_lines(found, Writer())


async def test_an_empty_leaderboard_names_the_games_that_a_rank_needs(room):
    for game, by, needs in (
        ("pig", "results", "5 more games to a goal of 30"),
        ("pig", "skill", "10 more games to a goal of 50 or more"),
        ("duel", "results", "5 more games against people"),
        ("duel", "skill", "10 more games to a goal of 50 or more"),
        ("poker", "results", "5 more games against people"),
        ("poker", "skill", "10 more games as player 1 and 10 more games as player 2"),
    ):
        board = await room.show(room.one, "leaderboard", game=game, by=by, goal=30)
        assert "Nobody is ranked yet" in text(board)
        assert own_place(board) == ["One", f"A rank needs {needs}."]
    assert room.sql("SELECT * FROM members") == [], "looking puts nobody on record"


@pytest.mark.parametrize(
    ("game", "needs"), [("table", "Play once"), ("daily", "Finish today's `/daily`")]
)
async def test_tables_and_the_daily_have_no_minimum_and_no_skill_board(room, game, needs):
    board = await room.show(room.one, "leaderboard", game=game)
    assert own_place(board) == ["One", f"{needs} to get a rank."]
    assert labels(board) == [PERIODS]
    answer = await room.run(room.one, "leaderboard", game=game, by="skill")
    assert "no leaderboard by skill" in private(answer)


async def test_a_periods_board_says_that_the_missing_games_must_fall_in_it(room):
    for period in ("today", "this week", "this month"):
        board = await room.show(room.one, "leaderboard", game="duel", period=period)
        assert own_place(board)[-1].startswith(f"Only {period}'s games count")


async def test_the_dailys_board_is_this_weeks_from_monday_unless_asked(room):
    await room.run(room.one, "challenges", allow=False)
    for day, right in ((4, 5), (5, 1), (11, 2)):  # A Sunday, a Monday and a Sunday.
        store_set(room, 1, date(2026, 1, day), right)
    await skip_to(room, "2026-01-11 23:59:00")
    board = await room.show(room.one, "leaderboard", game="daily")
    assert "This week" in board.content
    assert listed(board) == [(1, "One", "3 right answers · 2 days")]
    assert await ranked(room, "daily", period="all") == [(1, "One", "8 right answers · 3 days")]
    await skip_to(room, "2026-01-12 00:00:00")
    assert await ranked(room, "daily") == []


async def test_a_rating_is_shown_from_five_games_and_is_explained(room):
    await room.give_up(room.two, await room.poker())
    board = await room.show(room.one, "leaderboard", game="poker")
    assert listed(board)[0] == (None, "One", "1 win, 0 losses")
    repeat_results(room, 5)
    board = await room.show(room.one, "leaderboard", game="poker")
    assert listed(board)[0] == (1, "One", "5 wins, 0 losses · rating 56.6")
    assert "5 wins in 5 rate 56.6" in board.embeds[0].footer.text


async def test_the_caller_is_told_of_a_tie_and_of_no_rank_without_a_win(room):
    await table_won_by(room, [room.one, room.two], [room.three])
    for who, told in ((room.one, "Ranked #1, tied with 1 other"), (room.three, "0 wins · 1 game")):
        assert own_place(await room.show(who, "leaderboard", game="table"))[1:] == [told]


async def test_last_month_asks_nobody_for_more_games(room):
    await pig(room, room.one)
    await skip_to(room, "2026-02-01 00:00:00")
    for by in ("results", "skill"):
        board = await room.show(room.one, "leaderboard", game="pig", by=by, period="last month")
        assert "Nobody was ranked" in text(board)
        assert own_place(board) == ["One", "Not ranked"]


async def test_a_place_without_a_win_gets_no_medal(room):
    await room.give_up(room.two, await room.poker())
    await table_won_by(room, [room.one], [room.two])
    repeat_results(room, 5)
    for game in ("poker", "table"):
        board = text(await room.show(room.two, "leaderboard", game=game))
        assert "\n🥇 1. One\n5 wins" in board
        assert "\n2. Two\n0 wins" in board


async def test_the_top_ten_and_a_place_below_them(room):
    for number in range(11):
        await pig(room, room.member(f"Ace{number}"))
    await pig(room, room.one, BUST_THEN_ACE)
    repeat_results(room, 5)
    assert await order(room, "pig") == [(1, f"Ace{number}") for number in range(10)]
    board = await room.show(room.one, "leaderboard", game="pig")
    assert own_place(board)[:2] == ["One", "Ranked #12"]


async def test_the_unranked_follow_while_there_is_room(room):
    for number in range(9):
        await pig(room, room.member(f"Slow{number}"), BUST_THEN_ACE)
    repeat_results(room, 5)
    await pig(room, room.one, BUST_THEN_ACE)
    await pig(room, room.two)
    board = await room.show(room.one, "leaderboard", game="pig")
    assert listed(board)[8:] == [
        (1, "Slow8", "2.00 turns on average in 5 games"),
        (None, "Two", "1.00 turns on average in 1 game"),
    ]
    assert own_place(board) == [
        "One", "A rank needs 4 more games to a goal of 20.", "2.00 turns on average in 1 game"
    ]  # fmt: skip


async def test_the_buttons_switch_the_board_in_place_for_its_caller(room):
    await pig(room, room.one, goal=21)
    repeat_results(room, 5)
    board = await room.show(room.one, "leaderboard", game="pig", goal=21)
    assert labels(board) == [["By skill"], PERIODS]
    await room.restart()
    for label, heading, is_ranked in (
        ("Last month", "Goal: 21 · By results · Last month", False),
        ("By skill", "By skill · Last month", False),
        ("Today", "By skill · Today", False),
        ("By results", "Goal: 21 · By results · Today", True),
    ):
        await room.press(room.one, board, label)
        assert board.content == f"**🐷 Solo Pig · {heading}**"
        assert bool(places(board)) is is_ranked
    assert button(board, "Today")["disabled"]
    assert len(room.messages()) == 2, "the game and the leaderboard"


async def test_anyone_else_gets_a_private_copy_that_is_theirs_to_switch(room):
    board = await room.show(room.one, "leaderboard", game="duel", period="last month")
    before = text(board)
    answer = await room.press(room.two, board, "By skill")
    assert "By skill · Last month" in private(answer)
    await room.press(room.two, answer.response, "Today")
    assert "By skill · Today" in text(answer.response)
    assert own_place(answer.response)[0] == "Two"
    assert text(board) == before
    assert len(room.messages()) == 2


async def test_a_button_for_a_game_or_a_goal_that_there_is_not_is_unknown(room):
    board = await room.show(room.one, "leaderboard", game="pig")
    today = button(board, "Today")["custom_id"]
    for unknown in (today.replace("pig", "chess"), today.replace(":20:", ":101:")):
        assert "do not know that button" in private(await room.send(room.one, board, unknown))


async def test_every_game_in_the_registry_is_offered(room):
    option = room.env.bot.tree.get_command("leaderboard").get_parameter("game")
    assert {choice.value for choice in option.choices} >= {"pig", "duel", "poker", "table", "daily"}


async def test_standings_are_the_tables_of_the_12_hours_up_to_that_one(room):
    one, two, three = room.one, room.two, room.three
    await table_won_by(room, [three], [one])
    await room.wait(HOUR)
    await table_won_by(room, [one, two], [three])
    await room.wait(11 * HOUR + 5)
    board = await room.table(SIXES, one, room.admin)
    await room.give_up(one, board)
    await room.wait(5)
    await table_won_by(room, [three], [two])
    await room.wait(24 * HOUR)
    answer = await room.press(three, board, "Standings")
    assert "12 hours" in private(answer)
    assert listed(answer.response) == [
        (1, "Two", "1 win · 1 game"),
        (1, "Admin", "1 win · 1 game"),
        (1, "One", "1 win · 2 games"),
    ]
    assert private(answer).endswith("\nAlso played: Three")

    other = room.elsewhere()
    elsewhere = await other.show(other.one, "leaderboard", game="table")
    answer = await other.send(other.one, elsewhere, button(board, "Standings")["custom_id"])
    assert "no longer exists" in private(answer)


async def test_standings_count_this_channel_only_and_keep_the_winner_in_view(room):
    other = room.guild.create_text_channel("other")
    await room.give_up(room.one, await room.table(SIXES, room.one, room.two, where=other))
    losers = [room.member(f"Guest{number}") for number in range(12)]
    board = await table_won_by(room, [room.one], losers)
    answer = await room.press(room.two, board, "Standings")
    *lines, last = private(answer).splitlines()[2:]
    assert lines == ["🥇 1. One", "1 win · 1 game", "\u200b"]
    assert last.endswith("Guest8 and 3 others")


async def test_a_game_that_just_ended_is_todays_while_the_day_is_ahead_of_the_clocks(room):
    await set_zone(room, ZoneInfo("America/Los_Angeles"))  # It is still 31 December there.
    await pig(room, room.one)
    store_set(room, 1, date(2026, 1, 1), right=4)
    for game, shown in (("pig", "in 1 game"), ("daily", "4 right answers")):
        for period in ("today", "this month"):
            assert shown in text(await room.show(room.one, "leaderboard", game=game, period=period))


async def test_champions_share_a_first_place_and_need_a_medal(room):
    await room.give_up(room.two, await room.poker())
    repeat_results(room, 5, "verdict = 'loss'")
    assert await ranked(room, "poker") == [(1, "Two", "0 wins, 5 losses · rating 0.0")]
    assert await champions_of_january(room) == []
    await table_won_by(room, [room.one, room.three], [room.two])
    assert [plain(line) for line in await champions_of_january(room)] == [
        "🏆 Champions · Last month", "One and Three · Pig table"
    ]  # fmt: skip


async def test_champions_of_everything_are_named_once_in_one_line(room):
    for key in range(1, 6):
        await room.run(room.member("*" * 32), "challenges", allow=False)
        store_set(room, key, date(2026, 1, 1), right=5)
        games = [
            ("pig", 20, 1),
            ("pig", 50, 1),
            ("duel", 50, 1),
            ("table", 50, 1),
            ("poker", 0, 1),
            ("poker", 0, 2),
        ]
        for number, (kind, goal, seat) in enumerate(games):
            store_result(
                room, game_id=10 * key + number, member=key, kind=kind, goal=goal, seat=seat,
                opponent=99, verdict="win", skill=1, ended_at=int(room.env.now().timestamp()),
            )  # fmt: skip
    repeat_results(room, 10)
    _, line = await champions_of_january(room)
    names, won = line.split(" · ")
    assert names.endswith("and 3 others**")
    assert len(won.split(", ")) == 8


async def test_a_private_report_stays_private(room):
    assert private(await room.run(room.one, "profile", private=True))
    board = await room.show(room.one, "leaderboard", game="duel", private=True)
    await room.press(room.one, board, "By skill", "Today")
    assert "By skill · Today" in text(board)
    assert room.channel.history(viewer=room.two) == []


async def test_periods_go_by_when_games_ended_and_by_utc_at_first(room):
    async def games():
        counts = []
        for period in ("today", "this month", "last month", "all"):
            board = await room.show(room.one, "leaderboard", game="pig", period=period)
            counts.append(sum(map(int, re.findall(r"average in (\d+)", text(board)))))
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
    assert [(at, name, shown[:5]) for at, name, shown in await ranked(room, "pig")] == [
        (1, "C", "15.08"), (1, "B", "15.08"), (1, "A", "15.08"), (4, "D", "15.09")
    ]  # fmt: skip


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
    assert "Renamed" in text(await room.show(room.mod, "stats"))
    question = await room.show(room.admin, "dicemod forget", member=room.one.user)
    await room.press(room.admin, question, "Confirm")
    assert await order(room, "pig") == []
