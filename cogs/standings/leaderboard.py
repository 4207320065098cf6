"""The messages of `/leaderboard`, and of `Standings` on a finished table."""

from itertools import islice

from discord import ButtonStyle

from dicecore.pig_solver import par
from dicecore.ranking import abandon_penalty

from ..core.model.ranking import RankedBy
from ..core.model.request import Request
from ..core.model.result import Record
from ..core.text import translatable
from ..core.ui.message import BLANK, GOLD, Button, Message, Rows, card
from ..core.ui.writer import Writer, plain
from . import figures
from .actions import SwitchLeaderboard
from .model import By, DailySets, LeaderboardEntry, LeaderboardKey, Period, Rating
from .ranking import Leaderboard

GAME_NIGHT_HOURS = 12

_MOST_LISTED = 10
# Translators: buttons that rank the players by what they won, or by how well they chose.
_BY = {By.RESULTS: translatable("By results"), By.SKILL: translatable("By skill")}
_PERIODS = {
    # Translators: a button: count every game, however old.
    Period.ALL: translatable("All time"),
    Period.TODAY: translatable("Today"),
    Period.THIS_WEEK: translatable("This week"),
    Period.THIS_MONTH: translatable("This month"),
    Period.LAST_MONTH: translatable("Last month"),
}
_WHICH_GAMES_COUNT = {
    Period.TODAY: translatable("Only today's games count."),
    Period.THIS_WEEK: translatable("Only this week's games count, from Monday."),
    Period.THIS_MONTH: translatable("Only this month's games count."),
}


def leaderboard(board: Leaderboard, period: Period, caller: Request, writer: Writer) -> Message:
    """Show the top ten and the caller's place, with buttons for the other leaderboards."""
    key = board.key
    heading = [figures.title(writer, key)]
    if key.has_goal:
        heading.append(writer.say("Goal: {goal}", goal=key.goal))
    if key.game.ranking.skill_from_goal is not None:
        heading.append(writer.say(_BY[key.by]))
    heading.append(writer.say(_PERIODS[period]))

    first_ten = list(islice(board.entries(), _MOST_LISTED))
    placed = [entry for entry in first_ten if entry.place]
    unplaced = [entry for entry in first_ten if not entry.place and key.by is By.RESULTS]
    lines = _listed(placed, writer)
    if not placed and period is Period.LAST_MONTH:
        lines.append(writer.say("Nobody was ranked."))
    elif not placed:
        lines.append(writer.say("Nobody is ranked yet."))
    if unplaced:
        lines += [BLANK, f"*{writer.say('Too few games for a rank:')}*", *_listed(unplaced, writer)]

    own = board.entry_of(caller.user_id)
    lines += [BLANK, f"📍 **{plain(caller.name)}**", *_own_place(own, period, writer)]
    if own not in placed + unplaced or (own.place and not own.has_earned_place):
        lines += _figures(own, writer)
    embed = card(lines, GOLD).set_footer(text=_explanation(key, writer))
    return Message(f"**{' · '.join(heading)}**", embed, _buttons(key, period, caller, writer))


def game_night(board: Leaderboard, writer: Writer) -> Message:
    """Show who won a channel's tables in the hours up to one table's end, and who else played."""
    entries = list(board.entries())
    winners = [entry for entry in entries if entry.has_earned_place]
    lines = _listed(winners[:_MOST_LISTED], writer) or [writer.say("Nobody won a table.")]
    if more := [writer.name(entry.player) for entry in winners[_MOST_LISTED:]]:
        lines += [BLANK, writer.say("Also won: {names}", names=writer.names(more, _MOST_LISTED))]
    if rest := [writer.name(entry.player) for entry in entries if not entry.has_earned_place]:
        lines += [BLANK, writer.say("Also played: {names}", names=writer.names(rest, _MOST_LISTED))]
    hours = writer.count(
        "This channel's tables in the {n} hour up to this one's end",
        "This channel's tables in the {n} hours up to this one's end",
        GAME_NIGHT_HOURS,
    )
    return Message(f"**🏆 {writer.say('Standings')}**\n{hours}", card(lines, GOLD))


def _listed(entries: list[LeaderboardEntry], writer: Writer) -> list[str]:
    """Return two lines for each player: their medal, place and name, and then their figures."""
    lines = []
    for entry in entries:
        place = f"{entry.place}. " if entry.place else ""
        medal = f"{figures.MEDALS[entry.medal]} " if entry.medal else ""
        lines.append(f"{medal}**{place}{writer.name(entry.player)}**")
        lines += _figures(entry, writer)
    return lines


def _figures(entry: LeaderboardEntry, writer: Writer) -> list[str]:
    return [figures.totals(writer, entry.key, entry.totals)] if entry.totals else []


def _own_place(own: LeaderboardEntry, period: Period, writer: Writer) -> list[str]:
    """Tell the caller their place, or what one needs."""
    if own.has_earned_place and own.shared_with:
        tied = writer.count(
            "Ranked #{place}, tied with {n} other",
            "Ranked #{place}, tied with {n} others",
            own.shared_with,
            place=own.place,
        )
        return [tied]
    if own.place:
        # Translators: the reader's place on a leaderboard.
        return [writer.say("Ranked #{place}", place=own.place)] if own.has_earned_place else []
    if period is Period.LAST_MONTH:
        return [writer.say("Not ranked")]
    if own.key.game is DailySets:
        return [writer.say("Finish today's `/daily` to get a rank.")]
    needs = figures.needs(writer, own.missing)
    return [needs] if period is Period.ALL else [needs, writer.say(_WHICH_GAMES_COUNT[period])]


def _explanation(key: LeaderboardKey, writer: Writer) -> str | None:
    """Explain the figure that is ranked, unless it is a plain count."""
    if key.by is By.SKILL:
        return writer.say(
            "Accuracy compares each choice with perfect play, so the dice do not matter. A game "
            "that you give up counts as 0%."
        )
    if key.game.ranking.by is RankedBy.TURNS:
        return writer.say(
            "Perfect play averages {par} turns. A game that you give up counts as its turns so "
            "far plus {penalty}.",
            par=writer.number(par(key.goal), 2),
            penalty=abandon_penalty(key.goal),
        )
    if key.game.ranking.by is RankedBy.RECORD:
        return writer.say(
            "A rating is how many games in 100 a player can be counted on to win against people. "
            "It takes many games to be sure: 5 wins in 5 rate {short}, and 80 in 100 rate {long}.",
            short=writer.number(Rating(Record(5, 0)).points, 1),
            long=writer.number(Rating(Record(80, 20)).points, 1),
        )
    return None


def _buttons(key: LeaderboardKey, period: Period, caller: Request, writer: Writer) -> Rows:
    def switch_to(by: By, period: Period) -> SwitchLeaderboard:
        return SwitchLeaderboard(key.game.kind, key.goal, by, period, caller.user_id)

    periods = [
        Button(writer.say(label), switch_to(key.by, other), disabled=other is period)
        for other, label in _PERIODS.items()
    ]
    if key.game.ranking.skill_from_goal is None:
        return [periods]
    by, emoji = (By.RESULTS, "🏆") if key.by is By.SKILL else (By.SKILL, "🎯")
    switch = Button(writer.say(_BY[by]), switch_to(by, period), emoji, ButtonStyle.primary)
    return [[switch], periods]
