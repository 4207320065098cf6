"""One scripted history. Expected figures come from a ledger that shares no code with the bot."""

import io
import itertools
from collections import Counter
from typing import NamedTuple

import pytest
from PIL import Image

from tests.known import COUNTING_SEED, DRAW_SEED, TRANSCRIPT_SEED, seed_for
from tests.records import export_of, own_place, places
from tests.room import DAY, field, text
from tests.stats.test_bar_chart import spans

TITLES = {"pig": "Pig", "duel": "Pig duel", "table": "Pig table", "poker": "Dice poker"}
PAR = {20: 2.66, 30: 4.10}
CHARGE = 3  # Par for 20, rounded up.


class Seat(NamedTuple):
    """What a script gives one player."""

    thrown: str
    turns: int | None = None
    result: str = ""
    hand: str = ""
    score: int | None = None


class Script(NamedTuple):
    kind: str
    status: str
    seed: bytes
    presses: str
    """Each press is a seat, then a label or a die's position."""
    seats: list[Seat]
    goal: int = 20


SIXES = seed_for(6, 6, 6, 6, 6)
ACE = Script("pig", "finished", SIXES, "1Roll " * 4 + "1Hold", [Seat("6666", 1, score=24)])
ACE_30 = Script(
    "pig", "finished", SIXES, "1Roll " * 5 + "1Hold", [Seat("66666", 1, score=30)], goal=30
)
SLOW = Script(
    "pig", "finished", TRANSCRIPT_SEED,
    " ".join({"r": "1Roll", "h": "1Hold"}[move] for move in "rrrhrrrrhrrh"),
    [Seat("124613645", 5, score=24)],
)  # fmt: skip
QUIT = Script(
    "pig", "abandoned", TRANSCRIPT_SEED, "1Roll 1Roll 1Quit", [Seat("12", 2 + CHARGE, score=0)]
)
UNROLLED = Script("pig", "void", SIXES, "1Quit", [Seat("", score=0)])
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
DUEL = Script(
    "duel", "finished", COUNTING_SEED, "1Roll 1Roll " + "2Roll " * 6 + "2Hold",
    [Seat("41", None, "loss", score=0), Seat("265226", None, "win", score=23)],
)  # fmt: skip
DUEL_RESIGNED = Script(
    "duel", "abandoned", COUNTING_SEED, "1Roll 1Hold 2Roll 1Resign",
    [Seat("4", None, "loss", score=4), Seat("1", None, "win", score=0)],
)  # fmt: skip
COMPUTER_LOSES = Script(
    "duel", "finished", SIXES, ACE.presses,
    [Seat("6666", None, "win", score=24), Seat("", None, "loss", score=0)],
)  # fmt: skip
LIVE_DUEL = Script("duel", "live", SIXES, "1Roll", [Seat(""), Seat("")])
TABLE = Script(
    "table", "finished", SIXES, "1Roll 2Roll 3Roll 1Roll 2Roll 3Hold 1Roll 2Hold 1Hold",
    [Seat("6666", None, "win", score=24), Seat("6666", None, "loss", score=18),
     Seat("6666", None, "loss", score=12)],
)  # fmt: skip
TABLE_LEFT = Script(
    "table", "finished", TRANSCRIPT_SEED, "1Leave",
    [Seat("12", None, "loss"), Seat("12", None, "win", score=0)],
)  # fmt: skip
LIVE_TABLE = Script("table", "live", SIXES, "1Roll", [Seat(""), Seat("")])

# Days ago, channel, script, players.
HISTORY = [
    (40, "a", SLOW, "One"),
    (40, "a", ACE, "One"),
    (40, "a", SECOND_WINS, "One Two"),
    (40, "b", TABLE, "One Two Three"),
    (20, "b", ACE, "Two"),
    (20, "a", DUEL, "One Two"),
    (20, "b", QUIT, "One"),
    (20, "b", FIRST_WINS, "One Two"),
    (3, "a", ACE, "One"),
    (3, "a", ACE_30, "One"),
    (3, "a", DRAW, "Two One"),
    (3, "a", RESIGNED, "Two One"),
    (3, "b", TABLE_LEFT, "Three Two"),
    (0, "a", ACE, "One"),
    (0, "a", TABLE, "Three One Two"),
    (0, "b", DUEL_RESIGNED, "Two Three"),
    (0, "b", COMPUTER_LOSES, "One Computer"),
    (0, "b", SECOND_WINS, "Three One"),
    (0, "a", COMPUTER_WINS, "One Computer"),
    (0, "a", UNROLLED, "Two"),
    (0, "a", LIVE_PIG, "Three"),
    (0, "b", LIVE_POKER, "Three Two"),
    (0, "a", LIVE_DUEL, "Two Three"),
    (0, "b", LIVE_TABLE, "Three Two"),
]
PERIODS = {"day": 1, "week": 7, "month": 30, "all": 1000}


async def perform(room, channel, script, names):
    players = [getattr(room, name.lower()) for name in names.split()]
    first, *others = players
    if script.kind == "pig":
        board = await room.show(first, "pig start", script.seed, where=channel, goal=script.goal)
    elif script.kind == "table":
        board = await room.table(script.seed, *players, where=channel, goal=script.goal)
    else:
        command, options = "poker challenge", {"opponent": others[0]}
        if script.kind == "duel":
            command, options["goal"] = "pig challenge", script.goal
        board = await room.show(first, command, script.seed, where=channel, **options)
        if others != [room.computer]:
            await room.press(others[0], board, "Accept")
    for seat, label in ((int(press[0]), press[1:]) for press in script.presses.split()):
        who = players[seat - 1]
        answer = await room.press(who, board, int(label) if label.isdigit() else label)
        if answer.response.ephemeral:
            await room.press(who, answer.response, "Confirm")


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
    await room.run(room.one, "pig table")  # Nor is a table that has not started.
    other = room.elsewhere()
    for script, names in ((SLOW, "One"), (LIVE_PIG, "Two"), (FIRST_WINS, "One Two")):
        await perform(other, other.channel, script, names)
    return channels


def plural(number, word):
    return f"{number} {word}" + ("" if number == 1 else "es" if word == "loss" else "s")


def seats_in(games, member=None):
    return [
        (script, number, name, seat)
        for _, _, script, names in games
        for number, (name, seat) in enumerate(zip(names.split(), script.seats, strict=True), 1)
        if member in (None, name)
    ]


def expected_games(kind, games, seats):
    n = Counter(script.status for _, _, script, _ in games if script.kind == kind)
    lines = [f"{n.total()} started"]
    if n:
        lines.append(
            f"{n['finished']} finished, {n['abandoned']} abandoned, {n['live']} live"
            + (f", {n['void']} with no result" if n["void"] else "")
        )
    for number in (1, 2) if kind in ("duel", "poker") else ():
        own = (one for script, at, _, one in seats if (script.kind, at) == (kind, number))
        if n := Counter(one.result for one in own if one.result):
            words = ("win", "loss", "draw") if n["draw"] else ("win", "loss")
            lines.append(f"Player {number}: {', '.join(plural(n[word], word) for word in words)}")
    return lines


def expected_fields(games, member, channels):
    seats = seats_in(games, member)
    fields = {title: expected_games(kind, games, seats) for kind, title in TITLES.items()}
    hosted = Counter(channels[channel].mention for _, channel, _, _ in games)
    played = Counter(name for _, _, name, _ in seats if name != "Computer")
    fields["Busiest channels"] = [f"{plural(n, 'game')} · {k}" for k, n in hosted.items()]
    fields["Busiest players"] = [f"{plural(n, 'game')} · {k}" for k, n in played.items()]
    for goal, par in PAR.items():
        if turns := [one.turns for script, *_, one in seats if one.turns and script.goal == goal]:
            mean = sum(turns) / len(turns)
            fields.setdefault("against par", []).append(
                f"Goal: {goal} · {mean:.2f} turns on average in {plural(len(turns), 'game')} · "
                f"{abs(mean - par):.2f} {'worse' if mean > par else 'better'} than par ({par:.2f})"
            )
    hands = Counter(seat.hand for *_, seat in seats if seat.hand)
    fields["hands"] = [f"{hand}: {n}" for hand, n in hands.items()]
    # Everyone at a table saw the same dice, which were thrown only once.
    thrown = (
        one.thrown for script, at, _, one in seats if member or at == 1 or script.kind != "table"
    )
    faces = Counter("".join(thrown))
    cells = [f"{face} {faces[face]}" for face in "123456"]
    dice = f"{faces.total()} {'die' if faces.total() == 1 else 'dice'} from ended games."
    fields["audit"] = [" · ".join(cells[:3]), " · ".join(cells[3:]), dice]
    return {name: lines for name, lines in fields.items() if lines}, len(played)


def expected_rows(games):
    return [
        (script.kind, str(number), name, script.status, seat.result, seat.hand,
         str(seat.turns or ""), "" if seat.score is None else str(seat.score))
        for script, number, name, seat in seats_in(games)
        if script.status != "live"
    ]  # fmt: skip


async def test_stats_and_export_under_every_filter(room, channels):
    filters = itertools.product(PERIODS, (None, "a", "b"), (None, "Two"))
    for period, place, member in (*filters, ("all", None, "Computer")):
        games = [
            game for game in HISTORY
            if game[0] < PERIODS[period] and place in (None, game[1])
            and member in (None, *game[3].split())
        ]  # fmt: skip
        who = member and getattr(room, member.lower())
        options = {"period": period, "channel": channels.get(place), "member": who}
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
        totals = ", ".join(f"{title} {kinds[kind]}" for kind, title in TITLES.items())
        assert totals in report.attachments[0].description

        assert [
            (row["kind"], row["seat"], row["name"].replace("the c", "C"), row["status"],
             row["result"], row["hand"].split(",")[0], row["turns_charged"], row["score"])
            for row in await export_of(room, report)
        ] == expected_rows(games)  # fmt: skip


async def test_the_chart_the_order_of_lists_and_every_cell_of_the_export(room, channels):
    report = await room.show(room.mod, "stats")
    picture = Image.open(io.BytesIO(await report.attachments[0].read()))
    started = Counter((30 - days_ago, script.kind) for days_ago, _, script, _ in HISTORY)
    floors = [0] * 31
    for layer, kind in enumerate(TITLES):
        counts = [started[bar, kind] for bar in range(31)]
        bars = [(at, at + n) if n else None for at, n in zip(floors, counts, strict=True)]
        assert spans(picture, layer, bars=31, scale=15) == bars, kind
        floors = [at + n for at, n in zip(floors, counts, strict=True)]

    report = await room.show(room.mod, "stats", period="all")
    assert field(report, "Busiest players") == [
        "16 games · One", "14 games · Two", "9 games · Three"
    ]  # fmt: skip
    assert field(report, "Busiest channels")[0] == f"14 games · {channels['a'].mention}"
    rows = await export_of(room, report)
    released = (
        "game,kind,started_utc,ended_utc,channel,seat,player,name,status,ending,result,dice,hand,"
        "goal,score,turns,turns_charged,seed"
    )
    assert ",".join(rows[0]) == f"{released},channel_name,accuracy"
    cells = [list(row.values()) for row in rows]
    start = ["2026-01-01 00:00:00", "2026-01-01 00:00:00", room.channel.mention]
    assert cells[1][1:] == [
        "pig", *start, "1", room.one.mention, "One", "finished", "finished",
        "", "", "", "20", "24", "1", "1", SIXES.hex(), "dice", "100.00%",
    ]  # fmt: skip
    assert cells[3][:-1] == [
        cells[2][0], "poker", *start, "2", room.two.mention, "Two", "finished", "finished",
        "win", "2 2 2 4 6", "Three of a kind, 2s", "", "", "", "", COUNTING_SEED.hex(), "dice",
    ]  # fmt: skip
    assert cells[6][1:] == [
        "table", *start[:2], channels["b"].mention, "3", room.three.mention, "Three", "finished",
        "finished", "loss", "", "", "20", "12", "", "", SIXES.hex(), "b", "",
    ]  # fmt: skip


async def test_leaderboards_and_profiles(room, channels):
    board = await room.show(room.two, "leaderboard", game="pig")
    assert not board.ephemeral
    assert places(board) == [(1, "One", "2.60 turns on average in 5 games")]
    assert own_place(board) == [
        "Two", "Needs 4 more games to be ranked", "1.00 turns on average in 1 game"
    ]  # fmt: skip
    board = await room.show(room.three, "leaderboard", game="pig", goal=30)
    assert "Nobody is ranked yet" in text(board)
    assert own_place(board) == ["Three", "Needs 5 more games to be ranked"]

    board = await room.show(room.two, "leaderboard", game="poker")
    assert places(board) == [(1, "One", "3 wins, 1 loss, 1 draw · rating 29.9")]
    assert own_place(board)[1:] == [
        "Needs 1 more game to be ranked", "1 win, 2 losses, 1 draw · rating 9.2"
    ]  # fmt: skip
    board = await room.show(room.two, "leaderboard", game="duel")
    assert own_place(board)[1:] == ["Needs 3 more games to be ranked", "1 win, 1 loss · rating 9.5"]

    profile = text(await room.show(room.two, "profile", member=room.one))
    assert [one for one in profile.splitlines() if not one.startswith(("Accuracy", "🎯"))] == [
        "One has played 16 games here.",
        "🐷 Pig · 6 games",
        "Goal: 20 · 2.60 turns on average in 5 games",
        "0.06 better than par (2.66) · best game 1 turn · 1 abandoned",
        "🏆 By results: Ranked #1",
        "Goal: 30 · 1.00 turns on average in 1 game",
        "3.10 better than par (4.10) · best game 1 turn",
        "🏆 By results: Needs 4 more games to be ranked",
        "\u200b",
        "⚔️ Pig duel · 2 games",
        "Against people: 0 wins, 1 loss · rating 0.0",
        "🏆 By results: Needs 4 more games to be ranked",
        "Against the computer: 1 win, 0 losses",
        "\u200b",
        "🎪 Pig table · 2 games",
        "1 win",
        "\u200b",
        "🎲 Dice poker · 6 games",
        "Against people: 3 wins, 1 loss, 1 draw · rating 29.9",
        "🏆 By results: Ranked #1",
        "Against the computer: 0 wins, 1 loss",
        "Best hand: Three of a kind, 2s",
        "2 2 2 4 6",
    ]

    # The statistics give Two 14 games. The profile accounts for them all.
    profile = text(await room.show(room.two, "profile"))
    assert "Two has played 10 games" in profile
    assert "Not counted: 4 games that are still live or had no result." in profile
