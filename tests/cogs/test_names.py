"""Whatever a display name holds, it stays text."""

import csv
import io
import re

import pytest

from tests.cogs.test_standings import pig, repeat_results
from tests.room import file_of, pinged, text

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
    "\u200b": r"\(no name\)",
}


async def test_lists_show_names_as_plain_text_and_nobody_is_pinged(room):
    members = [room.member(name) for name in NAMES]
    for who in members:
        await pig(room, who)
    repeat_results(room, 5)
    leaders = (await room.show(room.one, "leaderboard", game="pig")).embeds[0].description
    for who, shown in zip(members, NAMES.values(), strict=True):
        assert f"1. {shown}**\n" in leaders
        profile = await room.show(who, "profile")
        report = await room.show(room.mod, "stats", member=who)
        for message in (profile, report):
            assert f"**{shown}**" in message.embeds[0].description
            assert not pinged(message)
    assert not any(
        message.mentions or message.mention_everyone for message in room.channel.history()
    )


async def test_boards_hold_no_name_at_all(room):
    who = room.member("||Hidden||")
    for board in (await room.show(who, "pig start"), await room.poker(one=who)):
        assert "Hidden" not in text(board)


@pytest.mark.parametrize("char", ["*", "@", "🎲"])
async def test_the_longest_names_fit_in_every_list(room, char):
    members = [room.member(char * 32) for _ in range(10)]
    for who in members:
        await pig(room, who)
    repeat_results(room, 5)
    for command, options in (("leaderboard", {"game": "pig"}), ("stats", {})):
        (embed,) = (await room.show(room.mod, command, **options)).embeds
        sizes = [len(one.value.encode("utf-16-le")) // 2 for one in embed.fields]
        assert max(sizes) <= 1024
        assert len(embed.description.encode("utf-16-le")) // 2 <= 4096


async def test_no_cell_of_an_export_can_become_a_formula(room):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\u200f=1", "a;=1", 'a,"b"\r\nc', "Zoë 🎲"]
    for name in names:
        await pig(room, room.member(name))
    data = await file_of(await room.press(room.mod, await room.show(room.mod, "stats"), "Export"))
    assert data.startswith(b"\xef\xbb\xbf")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))
    assert [row["name"] for row in rows] == [
        "'=1+1", "'+1", "'-1", "'@SUM(A1)", "'=1", "'=1", "a;'=1", 'a,"b"  c', "Zoë 🎲"
    ]  # fmt: skip
    assert not any(re.fullmatch(r"\d{12,}", cell) for row in rows for cell in row.values())
