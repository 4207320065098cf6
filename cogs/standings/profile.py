"""The message of `/profile`."""

from ..core.games.board import title
from ..core.ui.context import RenderContext, plain
from ..core.ui.message import BLANK, Message, card
from . import figures
from .careers import TREND_GAMES, Career, Profile
from .model import Contest, Daily, Entry, Rating, Tally, Totals, Turns


def profile(played: Profile, name: str, callers_name: str, context: RenderContext) -> Message:
    """Show the caller's record against a member, then each game, the most played first."""
    sentence = context.count(
        "{name} has played {n} game here.",
        "{name} has played {n} games here.",
        sum(career.games for career in played.careers),
        name=f"**{plain(name)}**",
    )
    most_played_first = sorted(played.careers, key=lambda career: -career.games)
    blocks = [
        _head_to_head(played, name, callers_name, context),
        *(_career(career, context) for career in most_played_first),
        _daily(played, context),
    ]
    lines = [f"\n{BLANK}\n".join("\n".join(block) for block in blocks if block)]
    if not any(blocks):
        lines = [context.say("No games yet. See `/help` to start one.")]
    embed = card(lines)
    if played.uncounted:
        note = context.count(
            "Not counted: {n} game that is still live or had no result.",
            "Not counted: {n} games that are still live or had no result.",
            played.uncounted,
        )
        embed.set_footer(text=note)
    return Message(sentence, embed)


def _head_to_head(
    played: Profile, name: str, callers_name: str, context: RenderContext
) -> list[str]:
    lines = [
        f"{context.say(career.game.title)} · {figures.record(context, career.callers_record)}"
        for career in played.careers
        if career.callers_record.games
    ]
    heading = context.say("{name} against {other}", name=plain(callers_name), other=plain(name))
    return [f"**🤝 {heading}**", *lines] if lines else []


def _career(career: Career, context: RenderContext) -> list[str]:
    lines = [f"**{title(career.game, context)}** · {figures.games(context, career.games)}"]
    for entry in career.results:
        if entry.totals is not None:
            lines.append(_with_place(_results(entry.totals, context), entry, context))
        lines += _needs(entry, context)
    if career.against_computer.games:
        record = figures.record(context, career.against_computer)
        lines.append(context.say("Against the computer: {record}", record=record))
    if career.skill is None:
        return lines
    if career.accuracy is not None:
        percent = context.number(100 * career.accuracy, 2)
        accuracy = context.say("Accuracy: {percent}%", percent=percent)
        lines.append(_with_place(accuracy, career.skill, context))
    if career.trend is not None:
        lines.append(_trend(career.trend, context))
    return lines + _needs(career.skill, context)


def _results(totals: Totals, context: RenderContext) -> str:
    """Return a member's results, without the count of games that the heading has."""
    if isinstance(totals, Turns):
        turns = context.number(totals.average, 2)
        return context.say("Goal {goal}: {turns} turns a game", goal=totals.goal, turns=turns)
    if isinstance(totals, Rating):
        return figures.record(context, totals.record)
    assert isinstance(totals, Tally), "no leaderboard by results ranks skill"
    return context.count("{n} win", "{n} wins", totals.points)


def _with_place(figure: str, entry: Entry, context: RenderContext) -> str:
    """Put a rank on the line of its figure, where it cannot be taken for a heading."""
    if entry.place is None:
        return figure
    return f"{figure} · **{context.say('#{place}', place=entry.place)}**"


def _needs(entry: Entry, context: RenderContext) -> list[str]:
    return [f"*{figures.needs(context, missing)}*" for missing in entry.missing]


def _trend(gain: float, context: RenderContext) -> str:
    if gain > 0:
        return context.say("Last {games} games: above the {games} before 📈", games=TREND_GAMES)
    if gain < 0:
        return context.say("Last {games} games: below the {games} before 📉", games=TREND_GAMES)
    return context.say("Last {games} games: level with the {games} before", games=TREND_GAMES)


def _daily(played: Profile, context: RenderContext) -> list[str]:
    entry = played.daily
    if entry is None or not isinstance(entry.totals, Tally):
        return []
    days = context.count("{n} day", "{n} days", entry.totals.games)
    right = context.count("{n} right answer", "{n} right answers", entry.totals.points)
    return [
        f"**{figures.title(context, Contest(Daily))}** · {days}",
        _with_place(right, entry, context),
        context.count("Streak: {n} day", "Streak: {n} days", played.streak),
    ]
