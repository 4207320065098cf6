"""Leaderboards and profiles, from stored totals and the ranking rules."""

from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from dicecore import ranking
from dicecore.poker import hand_value

from ..store import members, standings
from ..store.game import Player
from ..store.sql import Connection
from ..store.standings import PigTotals, Record

Totals = TypeVar("Totals", PigTotals, Record)

GOALS_SHOWN = 4


@dataclass(frozen=True)
class Entry(Generic[Totals]):
    """One player's standing. ``place`` is None until they have played enough."""

    player: Player
    totals: Totals
    figure: float
    place: int | None


class Profile(NamedTuple):
    """All that one member has done in a server."""

    name: str | None
    pig: list[PigTotals]
    """Totals for each goal, the most played first."""
    pig_entries: list[Entry[PigTotals]]
    """Standings at the first few of those goals."""
    poker: Entry[Record] | None
    computer: Record
    best_hand: tuple[int, ...] | None


def average(totals: PigTotals) -> float:
    """Return the average turns of ``totals``, with the charge for abandoned games."""
    return ranking.pig_average(totals.goal, totals.games, totals.turns, totals.abandoned)


async def pig_table(conn: Connection, guild_id: int, goal: int) -> list[Entry[PigTotals]]:
    """Return everyone who has played Pig to ``goal``: the ranked first, best first."""
    totals = await standings.pig_totals(conn, guild_id, goal)
    return _table(
        totals, {player: average(own) for player, own in totals.items()}, lowest_first=True
    )


async def poker_table(conn: Connection, guild_id: int) -> list[Entry[Record]]:
    """Return everyone who has played poker against a person: the ranked first, best first."""
    records = await standings.poker_records(conn, guild_id)
    ratings = {player: ranking.poker_rating(*own) for player, own in records.items()}
    return _table(records, ratings, lowest_first=False)


def entry_of(table: list[Entry[Totals]], user_id: int) -> Entry[Totals] | None:
    """Return a user's entry in ``table``, if they have one."""
    return next((entry for entry in table if entry.player.user_id == user_id), None)


async def profile(conn: Connection, guild_id: int, user_id: int) -> Profile:
    """Return a user's profile in a server: an empty one if they are not on record."""
    player = await members.find(conn, guild_id, user_id)
    if player is None:
        return Profile(None, [], [], None, Record(), None)
    pig = await standings.pig_totals_of(conn, guild_id, player.key)
    entries = [
        entry_of(await pig_table(conn, guild_id, totals.goal), user_id)
        for totals in pig[:GOALS_SHOWN]
    ]
    hands = await standings.hands_of(conn, guild_id, player.key)
    return Profile(
        name=player.name,
        pig=pig,
        pig_entries=[entry for entry in entries if entry],
        poker=entry_of(await poker_table(conn, guild_id), user_id),
        computer=await standings.computer_record_of(conn, guild_id, player.key),
        best_hand=max(hands, key=hand_value) if hands else None,
    )


def _table(
    totals: dict[Player, Totals], figures: dict[Player, float], *, lowest_first: bool
) -> list[Entry[Totals]]:
    sign = 1 if lowest_first else -1
    order = sorted(totals, key=lambda one: (sign * figures[one], -totals[one].games, one.key))
    ranked = [player for player in order if totals[player].games >= ranking.MIN_GAMES]
    places = dict(zip(ranked, ranking.places([figures[one] for one in ranked]), strict=True))
    unranked = [player for player in order if player not in places]
    return [Entry(one, totals[one], figures[one], places.get(one)) for one in ranked + unranked]
