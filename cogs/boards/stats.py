"""The moderators' statistics."""

import discord

from dicecore.audit import MIN_DICE, fair_chance
from dicecore.dice import FACES
from dicecore.poker import Category

from ..play.activity import Activity
from ..play.standings import average
from ..store.game import Kind
from ..store.results import Status
from ..store.stats import BUSIEST, Figures, Selection
from . import text
from .message import BLUE, Action, Button, Message

CHART_FILE = "games.png"

_GOALS_SHOWN = 8
# A moderator may look daily, in many channels: at the usual 1 in 20, fair dice would keep failing.
_SUSPICIOUS = 1 / 1000


def report(
    activity: Activity, figures: Figures, selection: Selection, period: str, name: str | None
) -> Message:
    """Show a selection's figures. ``name`` is the chosen member's, if there is one."""
    scope = [f"Games started {period}"]
    if selection.channel_id:
        scope.append(f"in <#{selection.channel_id}>")
    if name is not None:
        scope.append(f"with **{text.listed(name)}** playing (their own hands and dice only)")
    summary = f"**Players: {figures.players:,}**" if activity.games else "No games yet."
    embed = discord.Embed(
        title="📊 Dice statistics", description=f"{' '.join(scope)}.\n{summary}", colour=BLUE
    )
    fields = {
        "🐷 Pig": _game_counts(activity, Kind.PIG),
        "🎲 Dice poker": _game_counts(activity, Kind.POKER),
        "Busiest channels": [
            f"<#{channel_id}> hosted {text.count(games, 'game')}"
            for channel_id, games in activity.channels.most_common(BUSIEST)
        ],
        "Busiest players": [
            f"{text.listed(player.name)} played {text.count(games, 'game')}"
            for player, games in figures.busiest_players
        ],
        "Pig turns against par": _pig_turns(figures),
        "Poker results by seat": [
            f"Player {seat}: {text.record(results)}"
            for seat, results in figures.seats.items()
            if results.games
        ],
        "Poker hands": [
            f"{category.label}: {figures.hands[category]:,}"
            for category in reversed(Category)
            if figures.hands
        ],
        "Dice audit": _audit(figures.faces),
    }
    for title, lines in fields.items():
        if lines:
            embed.add_field(name=title, value="\n".join(lines), inline=False)
    embed.set_image(url=f"attachment://{CHART_FILE}")
    numbers = (selection.since, selection.channel_id, selection.user_id)
    return Message(embed, ((Button("Export CSV", Action.EXPORT, numbers, emoji="📄"),),))


def _game_counts(activity: Activity, kind: Kind) -> list[str]:
    games = {status: activity.games[kind, status] for status in Status}
    void = f", {games[Status.VOID]:,} with no result" if games[Status.VOID] else ""
    return [
        f"**{sum(games.values()):,} started**\n{games[Status.FINISHED]:,} finished, "
        f"{games[Status.ABANDONED]:,} abandoned, {games[Status.LIVE]:,} live{void}"
    ]


def _pig_turns(figures: Figures) -> list[str]:
    lines = [
        f"Goal {totals.goal}: average {average(totals):.2f} in {text.count(totals.games, 'game')}, "
        f"{text.against_par(average(totals), totals.goal)}"
        for totals in figures.pig[:_GOALS_SHOWN]
    ]
    if (others := len(figures.pig) - _GOALS_SHOWN) > 0:
        lines.append(f"The export has {text.count(others, 'more goal')}.")
    return lines


def _audit(faces: tuple[int, ...]) -> list[str]:
    cells = [f"{text.dice([face])} {rolled:,}" for face, rolled in zip(FACES, faces, strict=True)]
    lines = [" · ".join(cells[:3]), " · ".join(cells[3:])]
    lines.append(f"{text.count(sum(faces), 'die', 'dice')} from ended games.")
    chance = fair_chance(faces)
    if chance is None:
        verdict = f"Too few to tell. The test needs {MIN_DICE}."
    elif chance >= _SUSPICIOUS:
        often = f"{chance:.0%}" if 0.01 <= chance <= 0.99 else f"{chance:.1%}"
        verdict = (
            f"✅ Consistent with a fair die, which is at least this uneven {often} of the time."
        )
    else:
        verdict = (
            "⚠️ Unusual. A fair die is this uneven less than 1 time in 1,000. See whether it "
            "lasts, and check some games' seeds with Review."
        )
    return [*lines, verdict]
