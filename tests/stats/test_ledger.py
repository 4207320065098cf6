"""One scripted history. Expected figures come from a ledger that shares no code with the bot."""

import io
import itertools
from collections import Counter

import pytest
from PIL import Image

from tests.known import COUNTING_SEED
from tests.ledger import HISTORY, PAR, SIXES, play_history
from tests.records import export_of, store_daily_set
from tests.room import field, plain
from tests.stats.test_bar_chart import spans

TITLES = {"pig": "Solo Pig", "duel": "Pig duel", "table": "Pig table", "poker": "Dice poker"}
PERIODS = {"day": 1, "week": 7, "month": 30, "all": 1000}
# Finished daily sets: days ago, and by whom. Mod and Admin play nothing else.
SETS = [
    (70, "Admin"),
    (10, "Mod"),
    (10, "Two"),
    (1.5, "Mod"),
    (1.5, "Two"),
    (0, "Admin"),
    (0, "Two"),
]


@pytest.fixture
async def channels(room):
    channels = await play_history(room)
    for days_ago, name in SETS:
        store_daily_set(room, getattr(room, name.lower()), days_ago)
    store_daily_set(room, room.mod, finished=False)
    other = room.elsewhere()
    store_daily_set(other, other.one)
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
    if not n:
        return []
    words = {
        "finished": "finished",
        "abandoned": "abandoned",
        "live": "live",
        "void": "with no result",
    }
    parts = (f"{n[status]} {word}" for status, word in words.items() if n[status])
    lines = [", ".join([f"{n.total()} started", *parts])]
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
    if not member:
        fields["Busiest players"] = [f"{plural(n, 'game')} · {k}" for k, n in played.items()]
    for goal, par in PAR.items():
        if turns := [one.turns for script, *_, one in seats if one.turns and script.goal == goal]:
            mean = sum(turns) / len(turns)
            fields.setdefault("against par", []).append(f"Goal {goal}: {mean:.2f} (par {par:.2f})")
    hands = Counter(seat.hand for *_, seat in seats if seat.hand)
    fields["hands"] = [f"{hand}: {n}" for hand, n in hands.items()]
    # Everyone at a table saw the same dice, which were thrown only once.
    thrown = (
        one.thrown for script, at, _, one in seats if member or at == 1 or script.kind != "table"
    )
    faces = Counter("".join(thrown))
    cells = [f"{face} {faces[face]}" for face in "123456"]
    fields["audit"] = [" · ".join(cells[:3]), " · ".join(cells[3:])] if faces else []
    return {name: lines for name, lines in fields.items() if lines}


def expected_overview(period, place, member, games):
    days = PERIODS[period]
    sets = [] if place else [(ago, name) for ago, name in SETS if member in (None, name)]
    visits = sets + [
        (ago, name) for ago, channel, _, names in HISTORY if place in (None, channel)
        for name in names.split() if name != "Computer"
    ]  # fmt: skip
    players = {name for ago, name in visits if ago < days}
    earlier = {name for ago, name in visits if ago >= days}
    before = {name for ago, name in visits if days <= ago < 2 * days}
    lines = [] if member else [plural(len(players), "player")]
    if not member and period != "all":
        lines.append(f"{len(players - earlier)} new")
        if before:
            length = "24 hours" if days == 1 else f"{days} days"
            returned = f"{len(players & before)} of {len(before)} returned"
            lines.append(f"{returned} from the {length} before")
    lines.append(plural(len(games), "game"))
    if finished := sum(ago < days for ago, _ in sets):
        lines.append(f"{plural(finished, 'daily set')} finished")
    return lines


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
        fields = expected_fields(games, member, channels)
        overview = plain(report.embeds[0].description).splitlines()
        assert overview == expected_overview(period, place, member, games), given
        assert len(report.embeds[0].fields) == len(fields), given
        for name, lines in fields.items():
            shown = field(report, name)[: 2 if name == "audit" else None]
            assert sorted(shown) == sorted(lines), given
        kinds = Counter(script.kind for _, _, script, _ in games)
        totals = ", ".join(
            f"{title} {kinds[kind]}" for kind, title in TITLES.items() if kinds[kind]
        )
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
        "", "", "", "20", "24", "1", "1", SIXES.hex(), "dice", "",
    ]  # fmt: skip
    assert cells[3][:-1] == [
        cells[2][0], "poker", *start, "2", room.two.mention, "Two", "finished", "finished",
        "win", "2 2 2 4 6", "Three of a kind, 2s", "", "", "", "", COUNTING_SEED.hex(), "dice",
    ]  # fmt: skip
    assert cells[6][1:] == [
        "table", *start[:2], channels["b"].mention, "3", room.three.mention, "Three", "finished",
        "finished", "loss", "", "", "20", "12", "", "", SIXES.hex(), "b", "",
    ]  # fmt: skip
