"""Whatever a display name holds, it stays text."""

import re

import pytest

from cogs.core.model.player import COMPUTER, Player
from cogs.core.ui.names import NAME, Names
from cogs.core.ui.writer import Writer, plain
from tests.known import COUNTING_SEED
from tests.records import ACE, pig, repeat_results
from tests.room import pinged, raw_text

NAMES = {
    "`code` ||spoiler|| **bold**": r"\`code\` \|\|spoiler\|\| \*\*bold\*\*",
    "@everyone": "@\u200beveryone",
    "<@123> </pig:1>": "<\u200b@\u200b123\\> <\u200b/pig:\u200b1\\>",
    "<t:1:R>": "<\u200bt:\u200b1:\u200bR\\>",
    "[a](https://b.test)": "\\[a\\]\\(https:\u200b//b.\u200btest\\)",
    "\u202eevil\u200f\u2066": "evil",
    "# big\n- list\\": r"\# big \- list\\",
    "🎲" * 32: "🎲" * 32,
    "'); DROP TABLE games; --": r"'\); DROP TABLE games; \-\-",
    "\u200b": "?",
}


def size(words):
    """Count as Discord may, with an emoji as two."""
    return len((words or "").encode("utf-16-le")) // 2


def assert_fits(message):
    assert size(message.content) <= 2000
    for embed in message.embeds:
        assert size(embed.description) <= 4096
        assert all(size(one.value) <= 1024 for one in embed.fields)
        assert size(raw_text(message)) - size(message.content) <= 6000


async def test_lists_show_names_as_plain_text_and_nobody_is_pinged(room):
    members = [room.member(name) for name in NAMES]
    for who in members:
        await pig(room, who)
    repeat_results(room, 5)
    leaders = (await room.show(room.one, "leaderboard", game="pig")).embeds[0].description
    for who, shown in zip(members, NAMES.values(), strict=True):
        assert f"1. {shown}**\n" in leaders
        for message in (
            await room.show(who, "profile"),
            await room.show(who, "leaderboard", game="poker"),
            await room.show(room.mod, "stats", member=who),
            await room.show(room.admin, "dicemod forget", member=who),
            await room.show(room.mod, "dicemod end", member=who),
        ):
            assert shown in raw_text(message)
            assert "<@" not in raw_text(message)
            assert not pinged(message)
    assert not any(
        message.mentions or message.mention_everyone for message in room.channel.history()
    )


async def test_boards_and_reviews_show_names_as_plain_text_and_no_embed_has_a_mention(room):
    name, shown = "<@1> ||a|| @here", "<\u200b@\u200b1\\> \\|\\|a\\|\\| @\u200bhere"
    one, two = room.member(name), room.member(name)

    def check(message):
        assert shown[:12] in message.embeds[0].description, "a table cuts long names"
        assert "||" not in raw_text(message)
        assert "@here" not in raw_text(message)
        assert "<@" not in str(message.embeds[0].to_dict())

    for command, options, second_press, moves in (
        ("pig start", {}, None, ["Roll"]),
        ("pig challenge", {"opponent": two}, "Accept", ["Roll", "Hold"]),
        ("poker challenge", {"opponent": two}, "Accept", ["Keep all"]),
        ("pig table", {}, "Join", ["Start", "Hold"]),
    ):
        board = await room.show(one, command, COUNTING_SEED, **options)
        check(board)
        if second_press:
            await room.press(two, board, second_press)
        for move in moves:
            await room.press(one, board, move)
            check(board)
        if command == "pig table":
            await room.press(two, board, "Roll")
        await room.give_up(one, board)
        check(board)
        review = (await room.press(room.three, board, "Review")).response
        assert shown[:12] in raw_text(review)
        assert "<@" not in raw_text(review)


@pytest.mark.parametrize("char", ["*", "@", "🎲"])
async def test_the_longest_names_fit_at_a_full_table_and_in_every_list(room, char):
    first, *others = members = [room.member(char * 32) for _ in range(20)]
    board = await room.show(first, "pig table", ACE, goal=20)
    for who in others:
        await room.press(who, board, "Join")
    assert_fits(board)
    await room.press(first, board, "Start")
    for move in ("Roll", "Roll", "Roll", "Hold"):
        for who in members:
            await room.press(who, board, move)
        assert_fits(board)
    assert "share the win" in board.content
    assert_fits((await room.press(first, board, "Review")).response)

    room.sql("UPDATE results SET kind = 'duel', opponent = -1")
    repeat_results(room, 5)
    assert_fits(await room.show(first, "leaderboard", game="duel"))
    assert_fits(await room.show(room.mod, "stats"))


async def test_a_right_to_left_name_is_isolated_from_the_score_beside_it(room):
    board = await room.poker(one=room.member("שמש"))
    await room.give_up(room.two, board)
    assert "\u2068שמש\u2069 **1–0** Two" in raw_text(board)


async def test_a_former_player_begins_a_sentence_with_a_capital(room):
    board = await room.poker()
    await room.press(room.one, await room.show(room.one, "forgetme"), "Confirm")
    assert board.content == "Two wins · A former player resigned."


@pytest.mark.parametrize("twin", ["Sam", "sam", "S\u0430m", "Sa\u200dm", "\uff33am", "Sam #1"])
def test_names_that_look_alike_get_their_seats_number(twin):
    players = [Player(key, key, name) for key, name in enumerate(("Sam", "Pam", twin), 1)]
    names = Names(players, Writer())
    assert (names.of(1), names.of(2), names.of(3)[-3:]) == ("Sam #1", "Pam", " #3")


def test_a_member_is_told_apart_from_the_computer():
    names = Names([Player(1, 1, "Computer"), COMPUTER], Writer())
    assert [names.of(1), names.of(2)] == ["Computer #1", "Computer #2"]


def test_a_former_player_keeps_the_capitals_of_the_translation():
    assert Names([Player(1)], Writer("de")).fill(NAME, 1) == plain(Writer("de").name(Player(1)))


@pytest.mark.parametrize(
    ("command", "accept", "moves"),
    [
        ("poker challenge", "Accept", ["Keep all"]),
        ("pig challenge", "Accept", ["Roll", "Hold"]),
        ("pig table", "Join", ["Start", "Hold"]),
    ],
)
async def test_two_sams_are_told_apart_in_every_line(room, command, accept, moves):
    one, two = room.member("Sam"), room.member("Sam")
    options = {} if command == "pig table" else {"opponent": two}
    board = await room.show(one, command, COUNTING_SEED, **options)
    start = len(room.env.http_requests) - bool(options)  # A lobby of one has no second Sam.
    await room.press(two, board, accept)
    await room.press(one, board, *moves)
    await room.wait(2)
    await room.give_up(one, board)
    review = (await room.press(room.three, board, "Review")).response
    await room.press(room.three, review, "Check the dice")
    assert board.content.startswith("Sam #2 wins")
    sent = repr([request.json for request in room.env.http_requests[start:]])
    assert set(re.findall("Sam.{3}", sent)) == {"Sam #1", "Sam #2"}
