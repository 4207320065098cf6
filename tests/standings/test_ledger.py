"""Leaderboards and profiles against ledgers that share no code with the bot.

One ledger is the scripted history, played through the bot. The other is a seeded one of over a
thousand games, which is stored directly because it would take too long to play.
"""

import math
import random
import re
from collections import Counter
from datetime import date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

import pytest

from cogs.core.ui.writer import Writer
from cogs.standings.champions import champion_lines, champions
from tests.room import DAY, plain, text
from tests.standings.shorthand import block, listed, set_zone, store_results, store_set
from tests.stats.test_ledger import HISTORY, TITLES, channels, plural, seats_in  # noqa: F401

ZONE = ZoneInfo("America/St_Johns")  # Three and a half hours behind UTC.
TODAY = date(2026, 3, 10)  # Two days after summer time began there.
NAMES = [f"Member{letter}" for letter in "ABCDEFGHIJKLMN"]
PERIODS = {
    "all": lambda day: True,
    "today": lambda day: day == TODAY,
    "this week": lambda day: day >= date(2026, 3, 9),
    "this month": lambda day: day.month == 3,
    "last month": lambda day: day.month == 2,
}
BOARDS = [
    *((kind, by) for kind in ("pig", "duel", "poker") for by in ("results", "skill")),
    ("table", "results"),
    ("daily", "results"),
]


class Row(NamedTuple):
    """One player's part in one game or daily set."""

    name: str
    kind: str
    day: date | None = None
    goal: int = 20
    seat: int = 1
    opponent: str = ""
    verdict: str = ""
    points: int = 0
    """The turns that a solo game is charged, or a set's right answers."""
    skill: float | None = None


def mean(numbers):
    return math.fsum(numbers) / len(numbers)


def record(rows):
    n = Counter(row.verdict for row in rows)
    return ", ".join(plural(n[w], w) for w in ("win", "loss", "draw") if n[w] or w != "draw")


def wilson(rows):
    """The lower root of (share - p)² = z² p (1 - p) / n."""
    share = mean([{"win": 1, "draw": 0.5, "loss": 0}[row.verdict] for row in rows])
    k = 1.959964**2 / len(rows)
    a, b, c = 1 + k, -2 * share - k, share**2
    return abs(-b - math.sqrt(b * b - 4 * a * c)) / (2 * a)


def line_of(rows, kind, by):
    """Return a player's sort key, whether they are ranked, and their figures; or None."""
    if by == "skill":
        rows = [
            row for row in rows if row.skill is not None and (kind == "poker" or row.goal >= 50)
        ]
    elif kind == "pig":
        rows = [row for row in rows if row.goal == 20]
    else:
        rows = [row for row in rows if row.opponent != "Computer"]
    if not (n := len(rows)):
        return None
    if by == "skill":
        seats = [[row for row in rows if row.seat == seat] for seat in (1, 2)]
        groups = seats if kind == "poker" else [rows]
        shown = f"{100 * mean([mean([row.skill for row in one]) for one in groups if one]):.2f}"
        figures = f"{shown}% accuracy in {plural(n, 'game')}"
        return (-float(shown), -n), min(map(len, groups)) >= 10, figures
    if kind == "pig":
        shown = f"{mean([row.points for row in rows]):.2f}"
        return (float(shown), -n), n >= 5, f"{shown} turns on average in {plural(n, 'game')}"
    if kind == "table":
        wins = sum(row.verdict == "win" for row in rows)
        return (-wins, n), True, f"{plural(wins, 'win')} · {plural(n, 'game')}"
    if kind == "daily":
        right = sum(row.points for row in rows)
        return (-right, n), True, f"{plural(right, 'right answer')} · {plural(n, 'day')}"
    shown = f"{100 * wilson(rows):.1f}"
    return (-float(shown), -n), n >= 5, record(rows) + f" · rating {shown}" * (n >= 5)


def expected_board(ledger, names, kind, by):
    """Return everyone as their place, name and figures. ``names`` is in order of arrival."""
    lines = {
        name: line
        for name in names
        if (line := line_of([row for row in ledger if row[:2] == (name, kind)], kind, by))
    }
    ranked_figures = [key[0] for key, is_ranked, _ in lines.values() if is_ranked]
    board = []
    for name in sorted(lines, key=lambda name: (not lines[name][1], lines[name][0])):
        key, is_ranked, figures = lines[name]
        place = 1 + sum(other < key[0] for other in ranked_figures)
        if is_ranked or by == "results":
            board.append((place if is_ranked else None, name, figures))
    return board


@pytest.mark.usefixtures("channels")
async def test_leaderboards_and_profiles_of_the_scripted_history(room):
    names = ["One", "Two", "Three"]
    ledger = [
        Row(name, script.kind, None, script.goal, number, game[3].split()[number - 2],
            seat.result, seat.turns)
        for game in HISTORY
        for script, number, name, seat in seats_in([game])
        if script.status in ("finished", "abandoned")
    ]  # fmt: skip
    for kind in TITLES:
        board = await room.show(room.two, "leaderboard", game=kind)
        assert not board.ephemeral
        assert listed(board) == expected_board(ledger, names, kind, "results"), kind

    for name in names:
        profile = await room.show(room.two, "profile", member=getattr(room, name.lower()))
        own = [row for row in ledger if row.name == name]
        assert f"{name} has played {len(own)} games here." in text(profile)
        meetings = []
        for kind in ("duel", "poker"):
            games = [row for row in own if row.kind == kind]
            lines = "\n".join(block(profile, TITLES[kind]))
            assert f"· {plural(len(games), 'game')}\n" in lines
            people = [row for row in games if row.opponent != "Computer"]
            computer = [row for row in games if row.opponent == "Computer"]
            assert f"\n{record(people)}" in lines
            assert (f"Against the computer: {record(computer)}" in lines) is bool(computer)
            if met := [
                row for row in ledger if (row.name, row.kind, row.opponent) == ("Two", kind, name)
            ]:
                meetings.append(f"{TITLES[kind]} · {record(met)}")
        assert sorted(block(profile, f"Two against {name}")[1:]) == sorted(meetings)


def seeded_ledger(room, dice):
    """Store games and sets that end within minutes of midnight, and return their rows."""
    ledger, stored = [], []
    keys = {name: key for key, name in enumerate(NAMES, start=1)} | {"Computer": 0}
    days = [TODAY - timedelta(ago) for ago in (0, 1, 2, 9, 10, 11, 37, 38)]
    for game_id in range(1, 1500):
        kind = dice.choice(["pig", "pig", "duel", "poker", "poker", "table"])
        day, goal = dice.choice(days), 0 if kind == "poker" else dice.choice([20, 49, 50, 100])
        midnight = datetime(day.year, day.month, day.day, tzinfo=ZONE)
        ended_at = (midnight + timedelta(seconds=dice.choice([0, 90, DAY - 1]))).timestamp()
        players = list(dict.fromkeys(dice.choices(NAMES, [0.7**at for at in range(14)], k=5)))
        if kind != "table":
            players = [players[0], dice.choice([*players[1:], "Computer"])][: 1 + (kind != "pig")]
        is_void, winner = dice.random() < 0.05, dice.choice([*players, None])
        for seat, name in enumerate(players, start=1):
            opponent = players[seat - 2] if kind in ("duel", "poker") else ""
            verdict = "win" if name == winner else "loss" if winner or not opponent else "draw"
            turns, has_quit = dice.randint(1, 6), dice.random() < 0.1
            skill = None if kind == "table" or dice.random() < 0.1 else dice.random()
            status = "void" if is_void else "abandoned" if has_quit else "finished"
            stored.append({
                "game_id": game_id, "kind": kind, "goal": goal, "seat": seat, "member": keys[name],
                "opponent": keys.get(opponent), "verdict": verdict, "turns": turns, "skill": skill,
                "status": status, "ended_at": int(ended_at),
            })  # fmt: skip
            if not is_void:
                charged = turns + 3 * has_quit
                ledger.append(Row(name, kind, day, goal, seat, opponent, verdict, charged, skill))
    store_results(room, stored)
    for day in days:
        for name in dice.sample(NAMES, 9):
            right, is_finished = dice.randint(0, 5), dice.random() < 0.9
            store_set(room, keys[name], day, right, is_finished=is_finished)
            ledger += [Row(name, "daily", day, points=right)] * is_finished
    return ledger


async def test_every_leaderboard_and_the_champions_of_a_seeded_history(room):
    await set_zone(room, ZONE)
    await room.wait((datetime(2026, 3, 10, 23, 59, tzinfo=ZONE) - room.env.now()).total_seconds())
    members = {name: room.member(name) for name in NAMES}
    for who in members.values():
        await room.run(who, "challenges", allow=False)  # That puts them on record.
    ledger = seeded_ledger(room, random.Random(1))

    winners = []
    for period, has_day in PERIODS.items():
        rows = [row for row in ledger if has_day(row.day)]
        for kind, by in BOARDS:
            expected = expected_board(rows, NAMES, kind, by)
            place, name, figures = expected[-1] if expected else (None, NAMES[0], "")
            board = await room.show(members[name], "leaderboard", game=kind, by=by, period=period)
            assert listed(board) == expected[:10], (kind, by, period)
            told = re.search(r"Ranked #(\d+)(?:, tied with (\d+))?", text(board))
            if place and not figures.startswith("0 "):
                equals = sum(at == place for at, _, _ in expected)
                assert (int(told[1]), int(told[2] or 0)) == (place, equals - 1)
            else:
                assert not told
            if period == "last month":
                winners.append({name for place, name, _ in expected if place == 1})

    bot = room.env.bot
    async with bot.db.reading() as conn:
        calendar = bot.servers.get(room.guild.id).calendar
        found = await champions(conn, bot.registry, room.guild.id, calendar, TODAY.replace(day=1))
    heading, *lines = map(plain, champion_lines(found, Writer()))
    assert "Champions" in heading
    for name in NAMES:
        won = [
            TITLES.get(kind, "Daily puzzles") + " by skill" * (by == "skill")
            for (kind, by), names in zip(BOARDS, winners, strict=True)
            if name in names
        ]
        named_for = [line.partition(" · ")[2].split(", ") for line in lines if name in line]
        assert [sorted(one) for one in named_for] == ([sorted(won)] if won else [])

    profile = await room.show(members["MemberB"], "profile")
    for kind, by in BOARDS:
        board = expected_board(ledger, NAMES, kind, by)
        ((place, figures),) = ((at, figures) for at, name, figures in board if name == "MemberB")
        figure = re.split(" accuracy| on average| · ", figures)[0]
        lines = block(profile, TITLES.get(kind, "Daily puzzles"))
        assert any(figure in line and line.endswith(f" #{place}") for line in lines), kind
