"""Leaderboards and profiles."""

from collections.abc import Callable

import discord

from dicecore.pig_solver import par
from dicecore.poker import hand_name
from dicecore.ranking import MIN_GAMES, abandon_penalty

from ..play.standings import Entry, Profile, Totals, average, entry_of
from ..store.standings import PigTotals, Record
from . import text
from .message import BLUE, GOLD, Message

_TOP = 10
_MEDALS = {1: "🥇 ", 2: "🥈 ", 3: "🥉 "}

_POKER_RULE = (
    "Ranked by rating: the share of wins that a record vouches for (its lower 95% Wilson bound; "
    "a draw is half a win). Games against the computer do not count."
)


def pig_leaderboard(table: list[Entry[PigTotals]], goal: int, user_id: int) -> Message:
    """Show the best ten at one goal, and the caller's own place."""
    rule = (
        f"Ranked by average turns, fewest first; par is {par(goal):.2f}. An abandoned game counts "
        f"as its turns so far plus {abandon_penalty(goal)}."
    )
    return _leaderboard(f"🐷 Pig leaderboard · Goal: {goal}", rule, table, user_id, _pig_figures)


def poker_leaderboard(table: list[Entry[Record]], user_id: int) -> Message:
    """Show the best ten at poker, and the caller's own place."""
    return _leaderboard("🎲 Dice poker leaderboard", _POKER_RULE, table, user_id, _poker_figures)


def profile(name: str, played: Profile) -> Message:
    """Show all that one member has done in this server."""
    results = played.poker.totals if played.poker else Record()
    games = sum(totals.games for totals in played.pig) + results.games + played.computer.games
    embed = discord.Embed(
        title="Player profile",
        description=f"**{text.listed(name)}** has played {text.count(games, 'game')} here.",
        colour=BLUE,
    )
    embed.add_field(name="🐷 Pig", value=_pig_profile(played), inline=False)
    lines = [f"Against people: {text.record(results)}", _standing(played.poker)]
    if played.poker:
        lines[1] += f" Rating {played.poker.figure:.1%}."
    lines.append(f"Against the computer: {text.record(played.computer)}")
    if played.best_hand:
        lines.append(f"Best hand: {text.dice(played.best_hand)}\n{hand_name(played.best_hand)}")
    embed.add_field(name="🎲 Dice poker", value="\n".join(lines), inline=False)
    embed.set_footer(
        text="Pig is ranked by average turns at each goal; poker by the share of wins that a "
        f"record against people vouches for. Each needs {MIN_GAMES} games."
    )
    return Message(embed)


def _pig_profile(played: Profile) -> str:
    if not played.pig:
        return f"No games yet: try `/pig start`. {_standing(None)}"
    sections = []
    for entry in played.pig_entries:
        totals = entry.totals
        abandoned = f" ({totals.abandoned:,} abandoned)" if totals.abandoned else ""
        best = f"Best game: {text.count(totals.best, 'turn')}. " if totals.best else ""
        sections.append(
            f"**Goal {totals.goal}:** {text.count(totals.games, 'game')}{abandoned}\n"
            f"Average {entry.figure:.2f} turns, {text.against_par(entry.figure, totals.goal)}\n"
            f"{best}{_standing(entry)}"
        )
    if others := played.pig[len(played.pig_entries) :]:
        games = sum(totals.games for totals in others)
        over = sum((average(one) - par(one.goal)) * one.games for one in others) / games
        sections.append(f"**Other goals:** {text.count(games, 'game')}, {over:+.2f} turns on par")
    return text.paragraphs(sections)


def _leaderboard(
    title: str,
    rule: str,
    table: list[Entry[Totals]],
    user_id: int,
    figures: Callable[[Entry[Totals]], str],
) -> Message:
    lines = [
        f"{_MEDALS.get(entry.place, '')}**{entry.place}. {text.listed(entry.player.name)}**\n"
        f"{figures(entry)}"
        for entry in table[:_TOP]
        if entry.place
    ]
    embed = discord.Embed(
        title=title, description="\n".join(lines) or "Nobody is ranked yet.", colour=GOLD
    )
    own = entry_of(table, user_id)
    so_far = f"\n{figures(own)}" if own else ""
    embed.add_field(name="Your place", value=_standing(own) + so_far, inline=False)
    embed.set_footer(text=f"{rule} It takes {MIN_GAMES} games to be ranked.")
    return Message(embed)


def _pig_figures(entry: Entry[PigTotals]) -> str:
    return f"Average {entry.figure:.2f} turns in {text.count(entry.totals.games, 'game')}"


def _poker_figures(entry: Entry[Record]) -> str:
    return f"{entry.figure:.1%} · {text.record(entry.totals)}"


def _standing(entry: Entry[PigTotals] | Entry[Record] | None) -> str:
    if entry and entry.place:
        return f"Ranked #{entry.place}."
    missing = MIN_GAMES - (entry.totals.games if entry else 0)
    return f"Needs {text.count(missing, 'more game')} to be ranked."
