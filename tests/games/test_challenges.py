import pytest

from tests.room import DAY, HOUR, MINUTE, button, is_link_to, labels, pinged, private, text


@pytest.fixture(params=["poker", "pig"], autouse=True)
def group(request, room):
    """Every test here runs for poker and for the duel."""
    room.group = request.param


async def challenge(room, who, opponent=None, **options):
    options |= {"opponent": opponent} if opponent else {}
    return await room.run(who, f"{room.group} challenge", **options)


async def game(room, one=None, two=None):
    return await (room.poker if room.group == "poker" else room.duel)(None, one, two)


async def test_a_challenge_pings_its_target_and_only_they_may_answer(room):
    board = (await challenge(room, room.one, room.two)).response
    assert pinged(board) == [room.two.id]
    assert labels(board) == [["Accept", "Decline"], ["Rules"]]
    for label in ("Accept", "Decline"):
        assert f"/{room.group} challenge" in private(await room.press(room.three, board, label))
    assert "your own challenge" in private(await room.press(room.one, board, "Accept"))
    await room.press(room.two, board, "Accept")
    assert "One, your turn" in text(board)


async def test_anyone_may_accept_an_open_challenge_but_not_decline_it(room):
    board = (await challenge(room, room.one)).response
    assert not pinged(board)
    assert f"/{room.group} challenge" in private(await room.press(room.two, board, "Withdraw"))
    accept = button(board, "Accept")["custom_id"]
    await room.press(room.three, board, "Accept")
    assert "someone else's" in private(await room.send(room.two, board, accept))
    assert "Three" in text(board)


@pytest.mark.parametrize(("who", "word"), [("one", "withdrew"), ("two", "declined")])
async def test_declining_frees_the_challenger(room, who, word):
    board = (await challenge(room, room.one, room.two)).response
    accept = button(board, "Accept")["custom_id"]
    await room.press(getattr(room, who), board, "Decline")
    await room.send(room.two, board, accept)
    assert word in text(board)
    assert not labels(board)
    assert not board.embeds
    assert labels((await challenge(room, room.one)).response)


async def test_a_late_decline_does_not_end_the_game(room):
    old = (await challenge(room, room.one, room.two)).response
    decline = button(old, "Decline")["custom_id"]
    await room.press(room.two, old, "Accept")
    assert "no move was made" in private(await room.send(room.one, old, decline))
    assert "your turn" in text(old)


async def test_oneself_and_other_bots_are_refused(room):
    robot = room.guild.add_member(room.env.create_user("robot", bot=True))
    assert "yourself" in private(await challenge(room, room.one, room.one))
    assert "bots" in private(await challenge(room, room.one, robot))
    assert room.sql("SELECT count(*) FROM games") == [(0,)]


async def test_asking_again_replaces_a_challenge_and_one_to_each_person_can_wait(room):
    boards = [
        (await challenge(room, room.one, opponent)).response
        for opponent in (None, room.two, room.three, None, room.two)
    ]
    await room.wait(1)
    assert [bool(labels(board)) for board in boards] == [False, False, True, True, True]
    assert "withdrew" in text(boards[0])


async def test_a_member_has_one_game_against_each_opponent_in_a_channel(room):
    first = await game(room, room.one, room.two)
    await game(room, room.three, room.one)
    await challenge(room, room.one, room.computer)
    for who, opponent in ((room.one, room.two), (room.two, room.one), (room.one, room.computer)):
        refused = await challenge(room, who, opponent)
        assert "already have a game" in private(refused)
    assert room.sql("SELECT count(*) FROM games WHERE started_at NOTNULL") == [(3,)]

    refused = await challenge(room, room.two, room.one)
    assert private(refused).endswith(f"/{first.id}")
    board = (await room.press(room.two, refused.response, "Bring it back")).response
    assert is_link_to(first, board)
    assert not board.ephemeral
    others = private(await room.run(room.one, f"{room.group} show")).splitlines()[1:]
    assert sorted(line.split(" · ")[1:3] for line in others) == [
        ["Three", "their move"], ["Two", "your move"]
    ]  # fmt: skip


async def test_an_open_challenge_cannot_start_a_second_game_between_two(room):
    await game(room)
    waiting = (await challenge(room, room.one)).response
    assert "already have a game" in private(await room.press(room.two, waiting, "Accept"))
    own = (await challenge(room, room.two)).response
    assert "Two challenges anyone" in text(own), "they are not matched with their opponent"
    await challenge(room, room.three)
    assert ["moved" in one.content for one in (waiting, own)] == [True, False], "the oldest first"


async def test_starting_a_game_withdraws_open_challenges_and_those_between_the_two(room):
    gone = [
        (await challenge(room, room.two, room.one)).response,
        (await challenge(room, room.two, pace="day")).response,
    ]
    stays = (await challenge(room, room.two, room.three)).response
    await room.press(room.two, (await challenge(room, room.one, pace="live")).response, "Accept")
    await room.wait(1)
    assert [("withdrew" in text(board), labels(board)) for board in gone] == [(True, [])] * 2
    assert labels(stays)


@pytest.mark.parametrize(
    ("made", "asked", "age", "meet"),
    [
        ({}, {}, 5 * MINUTE - 2, True),
        ({}, {}, 5 * MINUTE + 2, False),
        ({"pace": "day"}, {}, 0, True),
        ({"pace": "day"}, {"pace": "live"}, 0, False),
        ({}, {"pace": "day"}, 0, False),
    ],
)
async def test_whoever_asks_for_a_game_meets_whoever_is_waiting(room, made, asked, age, meet):
    waiting = (await challenge(room, room.one, **made)).response
    await room.wait(age)
    board = (await challenge(room, room.two, **asked)).response
    assert ("One, your turn" in text(board), is_link_to(waiting, board)) == (meet, meet)


async def late_game(room):
    board = (await challenge(room, room.one)).response
    await room.wait(6 * MINUTE)
    await room.press(room.two, board, "Accept")
    return board


async def test_a_late_accept_starts_a_move_a_day_and_pings_the_challenger(room):
    board = await late_game(room)
    ((whom, words),) = room.pings()
    assert (whom, "accepted" in words, words.endswith(f"/{board.id}")) == (
        [room.one.id],
        True,
        True,
    )
    await room.wait(20 * HOUR)
    assert "One, your turn" in text(board)
    assert len(room.pings()) == 1


@pytest.mark.parametrize("how", ["time", "Resign"])
async def test_a_late_accept_costs_an_absent_challenger_nothing(room, how):
    board = await late_game(room)
    await (room.wait(DAY + MINUTE) if how == "time" else room.press(room.one, board, how))
    assert "One was away when this game began" in text(board)
    assert room.sql("SELECT DISTINCT status, verdict FROM results") == [("void", None)]


@pytest.mark.parametrize("loser", ["one", "two"])
async def test_but_they_can_lose_once_they_have_moved_and_so_can_whoever_accepted(room, loser):
    board = await late_game(room)
    if loser == "one":
        await room.press(room.one, board, "Keep all" if room.group == "poker" else "Roll")
    await room.give_up(getattr(room, loser), board)
    assert f"{loser.title()} resigned" in text(board)


async def test_each_refusal_offers_a_button_that_works(room):
    waiting = (await challenge(room, room.one)).response
    for who, refused in (
        (room.two, await room.press(room.two, waiting, "Play the computer")),
        (room.three, await challenge(room, room.three, room.three)),
        (room.one, await room.press(room.one, waiting, "Accept")),
    ):
        board = (await room.press(who, refused.response, "Play the computer")).response
        assert not board.ephemeral
        assert "Computer" in text(board)
    refused = await room.press(room.mod, board, "Resign")
    assert "Mod challenges anyone" in text(
        (await room.press(room.mod, refused.response, 0)).response
    )


async def test_a_pest_pings_once_in_five_minutes(room):
    async def pings(opponent):
        board = (await challenge(room, room.one, opponent)).response
        were = list(pinged(board))
        await room.press(room.one, board, "Decline")
        return were

    assert await pings(room.two) == [room.two.id]
    await room.restart()
    await room.wait(285)
    assert await pings(room.two) == []
    assert await pings(room.three) == [room.three.id]
    await room.wait(20)
    assert await pings(room.two) == [room.two.id]


async def test_two_who_have_played_since_ping_each_other_again(room):
    board = await game(room)
    await room.give_up(room.two, board)
    assert pinged((await room.press(room.one, board, "Rematch")).response) == [room.two.id]


async def test_the_challenged_member_can_bring_the_challenge_back(room):
    old = (await challenge(room, room.one, room.two)).response
    board = await room.show(room.two, f"{room.group} show")
    assert is_link_to(old, board)
    assert not pinged(board)
    await room.press(room.two, board, "Accept")
    assert "One, your turn" in text(board)


async def test_both_pressing_rematch_is_one_game_with_the_seats_swapped(room):
    ended = await game(room)
    await room.give_up(room.two, ended)
    asked = (await room.press(room.one, ended, "Rematch")).response
    board = (await room.press(room.two, ended, "Rematch")).response
    assert "Two, your turn" in text(board)
    assert is_link_to(asked, board)
    assert room.sql("SELECT count(*) FROM games") == [(2,)]


async def test_a_rematch_from_an_older_board_swaps_the_seats_of_the_latest_game(room):
    first = await game(room)
    await room.give_up(room.two, first)
    await room.give_up(room.two, await game(room, room.two, room.one))
    board = (await room.press(room.two, first, "Rematch")).response
    assert "One goes first" in text(board)


async def test_challenging_each_other_is_one_game_but_only_on_the_same_terms(room):
    terms = {"pace": "day"} | ({"goal": 30} if room.group == "pig" else {})
    first = (await challenge(room, room.one, room.two, **terms)).response
    for name in terms:
        other_terms = terms | {name: {"pace": "live", "goal": 50}[name]}
        refused = await challenge(room, room.two, room.one, **other_terms)
        assert private(refused).endswith(f"/{first.id}")
    board = (await challenge(room, room.two, room.one)).response
    assert "One, your turn" in text(board)
    assert room.sql("SELECT goal, pace FROM games") == [(terms.get("goal", 0), "day")]


async def test_the_challenger_alone_can_play_the_computer_instead(room):
    board = (await challenge(room, room.one)).response
    assert labels(board) == [["Accept", "Withdraw"], ["Rules"], ["Play the computer"]]
    assert "play the computer" in private(await room.press(room.two, board, "Play the computer"))
    await room.press(room.one, board, "Play the computer")
    assert "Computer" in text(board)
    assert "One, your turn" in text(board)


async def test_a_member_can_turn_challenges_off_in_one_server(room):
    other = room.elsewhere()
    other.group = room.group
    ended = await game(room)
    await room.give_up(room.two, ended)
    assert "no longer" in private(await room.run(room.two, "challenges", allow=False))
    assert "turned off" in private(await challenge(room, room.one, room.two))
    assert "turned off" in private(await room.press(room.one, ended, "Rematch"))
    assert pinged((await challenge(other, other.one, other.two)).response)
    await room.run(room.two, "challenges", allow=True)
    assert pinged((await challenge(room, room.one, room.two)).response)


async def test_turning_challenges_back_on_leaves_nobody_on_record(room):
    for allow, names in ((False, [("Two",)]), (True, [])):
        await room.run(room.two, "challenges", allow=allow)
        await room.wait(HOUR)
        assert room.sql("SELECT name FROM members WHERE name NOTNULL") == names


async def test_the_sixth_challenge_in_ten_minutes_that_leads_to_no_game_is_refused(room):
    await room.give_up(room.one, await game(room))
    for number in range(4):
        board = (await challenge(room, room.one, room.member(f"Target{number}"))).response
        await room.press(room.one, board, "Decline")
        await room.wait(MINUTE)
    other_game = "pig" if room.group == "poker" else "poker"
    away = room.guild.create_text_channel("other")
    assert labels(await room.show(room.one, f"{other_game} challenge", where=away))
    for opponent in (room.two, None):
        assert "in 6 minutes" in private(await challenge(room, room.one, opponent))
    await room.give_up(room.one, (await challenge(room, room.one, room.computer)).response)
    await room.wait(6 * MINUTE + 1)
    assert labels((await challenge(room, room.one)).response)


async def test_a_challenge_at_the_pace_day_says_so_and_waits_a_day(room):
    board = (await challenge(room, room.one, room.two, pace="day")).response
    assert "Pace: day" in text(board)
    await room.wait(DAY - MINUTE)
    assert labels(board)
    await room.wait(2 * MINUTE)
    assert "expired" in text(board)
    await room.wait(HOUR)
    assert room.sql("SELECT * FROM games") == []


async def test_the_rematch_of_a_slow_game_is_slow(room):
    board = (await challenge(room, room.one, room.two, pace="day")).response
    await room.press(room.two, board, "Accept")
    await room.give_up(room.two, board)
    await room.press(room.two, board, "Rematch")
    assert room.sql("SELECT pace FROM games") == [("day",), ("day",)]


async def test_a_button_posts_nothing_for_a_member_who_may_not_write_there(room):
    board = await game(room)
    await room.give_up(room.two, board)
    room.deny(room.one, "send_messages")
    assert "/play" in private(await room.press(room.one, board, "Rematch"))
    assert room.sql("SELECT count(*) FROM games") == [(1,)]
