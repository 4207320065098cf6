"""One scripted history. Expected figures come from a ledger that shares no code with the bot."""

import csv
import io
import itertools
from collections import Counter
from typing import NamedTuple

import discord
import pytest

from tests.known import COUNTING_SEED, DRAW_SEED, TRANSCRIPT_SEED, seed_for
from tests.room import field, file_of, text

DAY = 24 * 60 * 60
PAR = {20: 2.663405, 30: 4.098402}
CHARGE = 3  # Par for 20, rounded up.


class Seat(NamedTuple):
    """What a script gives one player."""

    thrown: str
    turns: int | None = None
    result: str = ""
    hand: str = ""


class Script(NamedTuple):
    kind: str
    status: str
    seed: bytes
    presses: str
    """Each press is a seat, then a label or a die's position."""
    seats: list[Seat]
    goal: int = 20


SIXES = seed_for(6, 6, 6, 6, 6)
ACE = Script("pig", "finished", SIXES, "1Roll " * 4 + "1Hold", [Seat("6666", 1)])
ACE_30 = Script("pig", "finished", SIXES, "1Roll " * 5 + "1Hold", [Seat("66666", 1)], goal=30)
SLOW = Script(
    "pig", "finished", TRANSCRIPT_SEED,
    " ".join({"r": "1Roll", "h": "1Hold"}[move] for move in "rrrhrrrrhrrh"), [Seat("124613645", 5)],
)  # fmt: skip
QUIT = Script("pig", "abandoned", TRANSCRIPT_SEED, "1Roll 1Roll 1Quit", [Seat("12", 2 + CHARGE)])
UNROLLED = Script("pig", "void", SIXES, "1Quit", [Seat("")])
LIVE_PIG = Script("pig", "live", SIXES, "1Roll", [Seat("")])
SECOND_WINS = Script(
    "poker", "finished", COUNTING_SEED, "1Keep 2Keep",
    [Seat("12456", None, "loss", "Nothing"), Seat("22246", None, "win", "Three of a kind")],
)  # fmt: skip
COMPUTER_WINS = SECOND_WINS._replace(presses="1Keep")
FIRST_WINS = Script(
    "poker", "finished", COUNTING_SEED, "10 11 1Re-roll 24 2Re-roll",
    [Seat("1245622", None, "win", "One pair"), Seat("224661", None, "loss", "One pair")],
)  # fmt: skip
DRAW = Script(
    "poker", "finished", DRAW_SEED, "1Keep 2Keep", [Seat("34456", None, "draw", "One pair")] * 2
)
RESIGNED = Script(
    "poker", "abandoned", COUNTING_SEED, "1Resign",
    [Seat("12456", None, "loss"), Seat("", None, "win")],
)  # fmt: skip
LIVE_POKER = Script("poker", "live", COUNTING_SEED, "1Keep", [Seat(""), Seat("")])

# Days ago, channel, script, players.
HISTORY = [
    (40, "a", SLOW, "One"),
    (40, "a", ACE, "One"),
    (40, "a", SECOND_WINS, "One Two"),
    (20, "b", ACE, "Two"),
    (20, "b", QUIT, "One"),
    (20, "b", FIRST_WINS, "One Two"),
    (3, "a", ACE, "One"),
    (3, "a", ACE_30, "One"),
    (3, "a", DRAW, "Two One"),
    (3, "a", RESIGNED, "Two One"),
    (0, "a", ACE, "One"),
    (0, "b", SECOND_WINS, "Three One"),
    (0, "a", COMPUTER_WINS, "One Computer"),
    (0, "a", UNROLLED, "Two"),
    (0, "a", LIVE_PIG, "Three"),
    (0, "b", LIVE_POKER, "Three Two"),
]
PERIODS = {"day": 1, "week": 7, "month": 30, "all": 1000}


async def perform(room, channel, script, names):
    players = [getattr(room, name.lower()) for name in names.split()]
    if script.kind == "pig":
        board = await room.show(
            players[0], "pig start", script.seed, where=channel, goal=script.goal
        )
    else:
        board = await room.show(
            players[0], "poker challenge", script.seed, where=channel, opponent=players[1]
        )
        if players[1] is not room.computer:
            await room.press(players[1], board, "Accept")
    for seat, label in ((int(press[0]), press[1:]) for press in script.presses.split()):
        await room.press(players[seat - 1], board, int(label) if label.isdigit() else label)


@pytest.fixture
async def channels(room):
    """Play the history, and some games in a second server that must never be counted."""
    channels = {"a": room.channel, "b": room.guild.create_text_channel("b")}
    today = HISTORY[0][0]
    for days_ago, channel, script, names in HISTORY:
        if days_ago != today:
            await room.wait((today - days_ago) * DAY)
            today = days_ago
        await perform(room, channels[channel], script, names)
    await room.run(room.two, "poker challenge")  # A challenge is not a game.
    other = room.elsewhere()
    for script, names in ((SLOW, "One"), (LIVE_PIG, "Two"), (FIRST_WINS, "One Two")):
        await perform(other, other.channel, script, names)
    return channels


def plural(number, word):
    return f"{number} {word}" + ("" if number == 1 else "es" if word == "loss" else "s")


def expected_fields(games, member, channels):
    seats = [
        (script, number, name, seat)
        for _, _, script, names in games
        for number, (name, seat) in enumerate(zip(names.split(), script.seats, strict=True), 1)
        if member in (None, name)
    ]
    fields = {}
    for kind, title in (("pig", "Pig"), ("poker", "Dice poker")):
        n = Counter(script.status for _, _, script, _ in games if script.kind == kind)
        fields[title] = [
            f"{n.total()} started",
            f"{n['finished']} finished, {n['abandoned']} abandoned, {n['live']} live"
            + (f", {n['void']} with no result" if n["void"] else ""),
        ]
    hosted = Counter(channels[channel].mention for _, channel, _, _ in games)
    played = Counter(name for _, _, name, _ in seats if name != "Computer")
    fields["Busiest channels"] = [f"{k} hosted {plural(n, 'game')}" for k, n in hosted.items()]
    fields["Busiest players"] = [f"{k} played {plural(n, 'game')}" for k, n in played.items()]
    for goal, par in PAR.items():
        if turns := [one.turns for script, *_, one in seats if one.turns and script.goal == goal]:
            mean = sum(turns) / len(turns)
            fields.setdefault("against par", []).append(
                f"Goal {goal}: average {mean:.2f} in {plural(len(turns), 'game')}, "
                f"{abs(mean - par):.2f} {'over' if mean > par else 'under'} par ({par:.2f})"
            )
    for number in (1, 2):
        if n := Counter(one.result for _, at, _, one in seats if at == number and one.result):
            record = ", ".join(plural(n[word], word) for word in ("win", "loss", "draw"))
            fields.setdefault("by seat", []).append(f"Player {number}: {record}")
    hands = Counter(seat.hand for *_, seat in seats if seat.hand)
    fields["hands"] = [f"{hand}: {n}" for hand, n in hands.items()]
    faces = Counter("".join(seat.thrown for *_, seat in seats))
    cells = [f"{face} {faces[face]}" for face in "123456"]
    dice = f"{faces.total()} dice from ended games."
    fields["audit"] = [" · ".join(cells[:3]), " · ".join(cells[3:]), dice]
    return {name: lines for name, lines in fields.items() if lines}, len(played)


def expected_rows(games):
    return [
        (script.kind, str(number), name, script.status, seat.result, seat.hand, seat.turns)
        for _, _, script, names in games
        for number, (name, seat) in enumerate(zip(names.split(), script.seats, strict=True), 1)
        if script.status != "live"
    ]


async def export_of(room, report):
    data = await file_of(await room.press(room.mod, report, "Export CSV"))
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


async def test_stats_and_export_under_every_filter(room, channels):
    for period, place, member in itertools.product(PERIODS, (None, "a", "b"), (None, "Two")):
        games = [
            game for game in HISTORY
            if game[0] < PERIODS[period] and place in (None, game[1])
            and member in (None, *game[3].split())
        ]  # fmt: skip
        options = {"period": period, "channel": channels.get(place), "member": member and room.two}
        given = {name: value for name, value in options.items() if value and value != "month"}
        report = await room.show(room.mod, "stats", **given)
        assert report.ephemeral
        fields, players = expected_fields(games, member, channels)
        assert f"Players: {players}\n" in text(report)
        assert len(report.embeds[0].fields) == len(fields), given
        for name, lines in fields.items():
            shown = field(report, name)[: 3 if name == "audit" else None]
            assert {line for line in shown if not line.endswith(": 0")} == set(lines), given
        kinds = Counter(script.kind for _, _, script, _ in games)
        alt_text = report.attachments[0].description
        assert f"{kinds['pig']} of Pig and {kinds['poker']} of poker" in alt_text

        assert [
            (row["kind"], row["seat"], row["name"].replace("the c", "C"), row["status"],
             row["result"], row["hand"].split(",")[0], int(row["turns_charged"] or 0) or None)
            for row in await export_of(room, report)
        ] == expected_rows(games)  # fmt: skip


async def test_the_order_of_lists_and_every_cell_of_the_export(room, channels):
    report = await room.show(room.mod, "stats", period="all")
    assert field(report, "Busiest players") == [
        "One played 12 games", "Two played 7 games", "Three played 3 games"
    ]  # fmt: skip
    assert field(report, "Busiest channels")[0] == f"{channels['a'].mention} hosted 11 games"
    assert (await report.attachments[0].read()).startswith(b"\x89PNG")
    rows = [list(row.values()) for row in await export_of(room, report)]
    start = ["2026-01-01 00:00:00", "2026-01-01 00:00:00", room.channel.mention]
    assert rows[0][1:] == [
        "pig", *start, "1", room.one.mention, "One", "finished", "finished",
        "", "", "", "20", "24", "5", "5", TRANSCRIPT_SEED.hex(),
    ]  # fmt: skip
    assert rows[3] == [
        rows[2][0], "poker", *start, "2", room.two.mention, "Two", "finished", "finished",
        "win", "2 2 2 4 6", "Three of a kind, 2s", "", "", "", "", COUNTING_SEED.hex(),
    ]  # fmt: skip


async def test_an_export_over_the_upload_limit_is_split_not_cut(room, channels, monkeypatch):
    report = await room.show(room.mod, "stats", period="all")
    whole = await file_of(await room.press(room.mod, report, "Export CSV"))
    header, *rows = whole.splitlines()
    limit = property(lambda _: 1500, lambda *_: None)
    monkeypatch.setattr(discord.Interaction, "filesize_limit", limit)
    result = await room.press(room.mod, report, "Export CSV")
    answers = {one.id: one for one in (result.response, *result.followups)}.values()
    parts = [await answer.attachments[0].read() for answer in answers]
    assert all(answer.ephemeral for answer in answers)
    assert len(parts) > 2
    assert f"Part 1 of {len(parts)}." in text(result.response)
    assert all(len(part) <= 1500 and part.startswith(header) for part in parts)
    assert [row for part in parts for row in part.splitlines()[1:]] == rows


async def test_leaderboards_and_profiles(room, channels):
    board = await room.show(room.two, "leaderboard", game="pig")
    assert not board.ephemeral
    assert board.embeds[0].description == "🥇 **1. One**\nAverage 2.60 turns in 5 games"
    assert field(board, "Your place") == [
        "Needs 4 more games to be ranked.", "Average 1.00 turns in 1 game"
    ]  # fmt: skip
    board = await room.show(room.three, "leaderboard", game="pig", goal=30)
    assert "Nobody is ranked yet" in text(board)
    assert field(board, "Your place") == ["Needs 5 more games to be ranked."]

    board = await room.show(room.two, "leaderboard", game="poker")
    assert board.embeds[0].description == "🥇 **1. One**\n29.9% · 3 wins, 1 loss, 1 draw"
    assert field(board, "Your place") == [
        "Needs 1 more game to be ranked.", "9.2% · 1 win, 2 losses, 1 draw"
    ]  # fmt: skip

    profile = await room.show(room.two, "profile", member=room.one)
    assert "One has played 12 games" in text(profile)
    assert field(profile, "Pig") == [
        "Goal 20: 5 games (1 abandoned)",
        "Average 2.60 turns, 0.06 under par (2.66)",
        "Best game: 1 turn. Ranked #1.",
        "\u200b",
        "Goal 30: 1 game",
        "Average 1.00 turns, 3.10 under par (4.10)",
        "Best game: 1 turn. Needs 4 more games to be ranked.",
    ]
    assert field(profile, "poker") == [
        "Against people: 3 wins, 1 loss, 1 draw",
        "Ranked #1. Rating 29.9%.",
        "Against the computer: 0 wins, 1 loss, 0 draws",
        "Best hand: 2 2 2 4 6",
        "Three of a kind, 2s",
    ]
