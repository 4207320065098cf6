import pytest

from tests.room import button, labels, pinged, private, text


async def challenge(room, who, opponent=None):
    options = {"opponent": opponent} if opponent else {}
    return await room.run(who, "poker challenge", **options)


async def test_a_challenge_pings_its_target_and_only_they_may_answer(room):
    board = (await challenge(room, room.one, room.two)).response
    assert pinged(board) == [room.two.id]
    assert labels(board) == [["Accept", "Decline"]]
    for label in ("Accept", "Decline"):
        assert "/poker challenge" in private(await room.press(room.three, board, label))
    assert "your own challenge" in private(await room.press(room.one, board, "Accept"))
    await room.press(room.two, board, "Accept")
    assert f"Player 1 {room.one.mention}" in text(board)


async def test_anyone_may_accept_an_open_challenge_but_not_decline_it(room):
    board = (await challenge(room, room.one)).response
    assert not pinged(board)
    assert "/poker challenge" in private(await room.press(room.two, board, "Decline"))
    accept = button(board, "Accept")["custom_id"]
    await room.press(room.three, board, "Accept")
    assert "/poker challenge" in private(await room.send(room.two, board, accept))
    assert f"Player 2 {room.three.mention}" in text(board)


@pytest.mark.parametrize(("who", "word"), [("one", "Withdrawn"), ("two", "Declined")])
async def test_declining_frees_the_challenger(room, who, word):
    board = (await challenge(room, room.one, room.two)).response
    accept = button(board, "Accept")["custom_id"]
    await room.press(getattr(room, who), board, "Decline")
    await room.send(room.two, board, accept)
    assert word in text(board)
    assert not labels(board)
    assert labels((await challenge(room, room.one)).response)


async def test_a_late_decline_does_not_end_the_game(room):
    old = (await challenge(room, room.one, room.two)).response
    await room.press(room.two, await room.show(room.one, "poker show"), "Accept")
    await room.press(room.one, old, "Decline")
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
    game = await room.poker(one=room.two, two=room.three)
    assert "already have a poker game" in private(await room.press(room.two, waiting, "Accept"))
    assert "already have a poker game" in private(await challenge(room, room.three))
    await room.press(room.two, game, "Resign")
    await room.press(room.two, waiting, "Accept")
    assert "your turn" in text(waiting)


async def test_accepting_withdraws_ones_own_challenge(room):
    own = (await challenge(room, room.two, room.three)).response
    await room.poker()
    assert "Withdrawn" in text(own)
    assert not labels(own)


async def test_a_pest_pings_once_in_five_minutes(room):
    async def pings(opponent):
        board = (await challenge(room, room.one, opponent)).response
        were = list(pinged(board))
        await room.press(room.one, board, "Decline")
        return were

    assert await pings(room.two) == [room.two.id]
    await room.restart()
    await room.wait(290)
    assert await pings(room.two) == []
    assert await pings(room.three) == [room.three.id]
    await room.wait(15)
    assert await pings(room.two) == [room.two.id]
