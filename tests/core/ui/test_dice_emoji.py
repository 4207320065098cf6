import pytest

from cogs.core.ui.dice_emoji import PICTURES
from tests.known import COUNTING_SEED
from tests.room import HOUR, MINUTE, button, raw_text

UPLOADS = ("POST", "/emojis$")
NAMES = sorted(path.stem for path in PICTURES.iterdir())


async def test_each_die_is_uploaded_once_and_drawn_on_boards(room):
    await room.restart()
    assert sorted(request.json["name"] for request in room.requests(*UPLOADS)) == NAMES
    board = await room.show(room.one, "pig start", COUNTING_SEED)
    await room.press(room.one, board, "Roll", "Roll")
    assert "<:die_four:" in raw_text(board)
    assert "<:die_one_bust:" in raw_text(board)
    assert "<:" not in board.content


@pytest.mark.parametrize(("status", "wait"), [(403, HOUR), (503, MINUTE)])
async def test_dice_are_digits_until_the_missing_ones_can_be_uploaded(room, status, wait):
    for emoji in await room.env.bot.fetch_application_emojis():
        if emoji.name == "die_six":
            await emoji.delete()
    room.env.inject_error("POST", "/applications/*/emojis", status=status)
    await room.restart()
    board = await room.poker(COUNTING_SEED)
    await room.press(room.one, board, 0)
    assert "<:" not in raw_text(board)
    assert "6\ufe0f\u20e3" in raw_text(board)
    assert [button(board, at)["emoji"]["name"] for at in (0, 1)] == ["🔄", "▫️"]
    await room.wait(wait)
    assert "<:die_six:" in raw_text(await room.poker(COUNTING_SEED, room.three, room.mod))
    assert len(room.requests(*UPLOADS)) == len(NAMES) + 2


async def test_a_message_that_is_refused_for_its_emoji_goes_with_digits_and_no_other(room):
    board = await room.poker(COUNTING_SEED)
    room.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    await room.press(room.one, board, 0)
    assert button(board, 0)["emoji"]["name"] == "🔄"
    before = len(room.env.http_requests)
    await room.press(room.one, board, 1)
    assert len(room.env.http_requests) == before + 1
    assert button(board, 0)["emoji"]["name"] == "die_one_marked"


async def test_dice_that_are_deleted_in_the_portal_are_back_within_the_hour(room):
    for emoji in await room.env.bot.fetch_application_emojis():
        await emoji.delete()
    await room.wait(HOUR + MINUTE)
    board = await room.show(room.one, "pig start", COUNTING_SEED)
    await room.press(room.one, board, "Roll")
    known = {one.name: str(one) for one in await room.env.bot.fetch_application_emojis()}
    assert sorted(known) == NAMES
    assert known["die_four"] in raw_text(board)
