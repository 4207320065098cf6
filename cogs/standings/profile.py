"""The message of `/profile`."""

from ..core.games.board import title
from ..core.ui.context import RenderContext, plain
from ..core.ui.message import BLANK, Message, card, small
from . import figures
from .careers import TREND_GAMES, Career, Profile
from .model import Contest, Daily, Entry, Rating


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
    if played.uncounted:
        note = context.count(
            "Not counted: {n} game that is still live or had no result.",
            "Not counted: {n} games that are still live or had no result.",
            played.uncounted,
        )
        lines += [BLANK, small(note)]
    return Message(sentence, card(lines))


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
    if career.against_computer.games:
        record = figures.record(context, career.against_computer)
        lines.append(context.say("Against the computer: {record}", record=record))
    for contest, entry in career.results.items():
        lines += _with_rank(_results(contest, entry, context), entry, context)
    if career.skill and career.accuracy is not None:
        percent = context.number(100 * career.accuracy, 2)
        accuracy = context.say("Accuracy: {percent}%", percent=percent)
        lines += _with_rank(accuracy, career.skill, context)
    elif career.skill:
        lines += _with_rank(context.say("No accuracy yet"), career.skill, context)
    if career.trend is not None:
        lines.append(_trend(career.trend, context))
    return lines


def _results(contest: Contest, entry: Entry, context: RenderContext) -> str:
    """Return a member's figure on a leaderboard by results."""
    if entry.totals is None:
        return context.say("No games against people")
    if isinstance(entry.totals, Rating):
        record = figures.record(context, entry.totals.record)
        return context.say("Against people: {record}", record=record)
    totals = figures.totals(context, contest, entry.totals)
    if contest.has_goal:
        return f"{context.say('Goal: {goal}', goal=contest.goal)} · {totals}"
    return totals


def _with_rank(figure: str, entry: Entry, context: RenderContext) -> list[str]:
    """Return a figure with its rank beside it, or with what a rank needs in small type below."""
    if entry.place:
        return [f"{figure} · **{context.say('Ranked #{place}', place=entry.place)}**"]
    return [figure, *(small(figures.needs(context, missing)) for missing in entry.missing)]


def _trend(gain: float, context: RenderContext) -> str:
    if gain > 0:
        return context.say("Last {games} games: above the {games} before 📈", games=TREND_GAMES)
    if gain < 0:
        return context.say("Last {games} games: below the {games} before 📉", games=TREND_GAMES)
    return context.say("Last {games} games: level with the {games} before", games=TREND_GAMES)


def _daily(played: Profile, context: RenderContext) -> list[str]:
    if played.daily is None or played.daily.totals is None:
        return []
    contest = Contest(Daily)
    return [
        f"**{figures.title(context, contest)}**",
        *_with_rank(_results(contest, played.daily, context), played.daily, context),
        context.count("Streak: {n} day", "Streak: {n} days", played.streak),
    ]
