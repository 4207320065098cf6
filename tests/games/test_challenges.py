import discord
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


async def test_a_second_challenge_is_told_how_to_withdraw_the_first(room):
    await challenge(room, room.one, room.two)
    for opponent in (None, room.three, room.computer):
        assert "Decline" in private(await challenge(room, room.one, opponent))


async def test_a_challenge_does_not_occupy_its_target(room):
    waiting = (await challenge(room, room.one, room.two)).response
    playing = await game(room, room.two, room.three)
    assert "already have a game" in private(await room.press(room.two, waiting, "Accept"))
    assert "already have a game" in private(await challenge(room, room.three))
    await room.give_up(room.two, playing)
    await room.press(room.two, waiting, "Accept")
    assert "your turn" in text(waiting)


async def test_accepting_withdraws_ones_own_challenge(room):
    own = (await challenge(room, room.two, room.three)).response
    await game(room)
    await room.wait(1)
    assert "withdrew" in text(own)
    assert not labels(own)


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
        other_terms = {key: value for key, value in terms.items() if key != name}
        refused = await challenge(room, room.two, room.one, **other_terms)
        assert private(refused).endswith(f"/{first.id}")
    board = (await challenge(room, room.two, room.one, **terms)).response
    assert "One, your turn" in text(board)
    assert room.sql("SELECT goal, pace FROM games") == [(terms.get("goal", 0), "day")]


async def test_the_challenger_alone_can_play_the_computer_instead(room):
    board = (await challenge(room, room.one)).response
    assert labels(board) == [["Accept", "Withdraw"], ["Rules"], ["Play the computer"]]
    assert "not in this game" in private(await room.press(room.two, board, "Play the computer"))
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


async def test_a_slow_game_points_to_a_thread_and_its_rematch_is_slow(room):
    board = (await challenge(room, room.one, room.two, pace="day")).response
    await room.press(room.two, board, "Accept")
    waiting = (await challenge(room, room.three)).response
    assert "use a thread" in private(await room.press(room.two, waiting, "Accept"))
    await room.give_up(room.two, board)
    assert "Pace: day" in text((await room.press(room.two, board, "Rematch")).response)


@pytest.mark.parametrize("why", ["may not send", "no member"])
async def test_the_pace_day_is_refused_where_nobody_could_be_pinged(room, why):
    place = room.channel
    if why == "no member":
        room.env.backend.emit("GUILD_DELETE", {"id": str(room.guild.id)})
        await room.env.settle()
    else:
        silent = {room.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
        place = room.guild.create_text_channel("silent", overwrites=silent)
    assert "cannot send" in private(await challenge(room, room.one, where=place, pace="day"))
    assert labels(
        (await challenge(room, room.one, room.computer, where=place, pace="day")).response
    )
