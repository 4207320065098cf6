"""The message of `/profile`."""

from ..core.ui.message import BLANK, Message, card
from ..core.ui.writer import Writer, plain
from ..games.board import title
from . import figures
from .careers import TREND_GAMES, Career, Profile
from .model import Contest, Daily, Entry, Rating, Tally, Totals, Turns


def profile(played: Profile, name: str, callers_name: str, writer: Writer) -> Message:
    """Show the caller's record against a member, then each game, the most played first."""
    sentence = writer.count(
        "{name} has played {n} game here.",
        "{name} has played {n} games here.",
        sum(career.games for career in played.careers),
        name=f"**{plain(name)}**",
    )
    most_played_first = sorted(played.careers, key=lambda career: -career.games)
    blocks = [
        _head_to_head(played, name, callers_name, writer),
        *(_career(career, writer) for career in most_played_first),
        _daily(played, writer),
    ]
    lines = [f"\n{BLANK}\n".join("\n".join(block) for block in blocks if block)]
    if not any(blocks):
        lines = [writer.say("No games yet. See `/help` to start one.")]
    embed = card(lines)
    if played.uncounted:
        note = writer.count(
            "Not counted: {n} game that is still live or had no result.",
            "Not counted: {n} games that are still live or had no result.",
            played.uncounted,
        )
        embed.set_footer(text=note)
    return Message(sentence, embed)


def _head_to_head(played: Profile, name: str, callers_name: str, writer: Writer) -> list[str]:
    lines = [
        f"{writer.say(career.game.title)} · {figures.record(writer, career.callers_record)}"
        for career in played.careers
        if career.callers_record.games
    ]
    heading = writer.say("{name} against {other}", name=plain(callers_name), other=plain(name))
    return [f"**🤝 {heading}**", *lines] if lines else []


def _career(career: Career, writer: Writer) -> list[str]:
    lines = [f"**{title(career.game, writer)}** · {figures.games(writer, career.games)}"]
    for entry in career.results:
        if entry.totals is not None:
            lines.append(_with_place(_results(entry.totals, writer), entry, writer))
        lines += _needs(entry, writer)
    if career.against_computer.games:
        record = figures.record(writer, career.against_computer)
        lines.append(writer.say("Against the computer: {record}", record=record))
    if career.skill is None:
        return lines
    if career.accuracy is not None:
        percent = writer.number(100 * career.accuracy, 2)
        accuracy = writer.say("Accuracy: {percent}%", percent=percent)
        lines.append(_with_place(accuracy, career.skill, writer))
    if career.trend is not None:
        lines.append(_trend(career.trend, writer))
    return lines + _needs(career.skill, writer)


def _results(totals: Totals, writer: Writer) -> str:
    """Return a member's results, without the count of games that the heading has."""
    if isinstance(totals, Turns):
        turns = writer.number(totals.average, 2)
        return writer.say("Goal {goal}: {turns} turns a game", goal=totals.goal, turns=turns)
    if isinstance(totals, Rating):
        return figures.record(writer, totals.record)
    assert isinstance(totals, Tally), "no leaderboard by results ranks skill"
    return writer.count("{n} win", "{n} wins", totals.points)


def _with_place(figure: str, entry: Entry, writer: Writer) -> str:
    """Put a rank on the line of its figure, where it cannot be taken for a heading."""
    if entry.place is None:
        return figure
    return f"{figure} · **{writer.say('#{place}', place=entry.place)}**"


def _needs(entry: Entry, writer: Writer) -> list[str]:
    return [f"*{figures.needs(writer, missing)}*" for missing in entry.missing]


def _trend(gain: float, writer: Writer) -> str:
    if gain > 0:
        return writer.say("Last {games} games: above the {games} before 📈", games=TREND_GAMES)
    if gain < 0:
        return writer.say("Last {games} games: below the {games} before 📉", games=TREND_GAMES)
    return writer.say("Last {games} games: level with the {games} before", games=TREND_GAMES)


def _daily(played: Profile, writer: Writer) -> list[str]:
    entry = played.daily
    if entry is None or not isinstance(entry.totals, Tally):
        return []
    days = writer.count("{n} day", "{n} days", entry.totals.games)
    right = writer.count("{n} right answer", "{n} right answers", entry.totals.points)
    return [
        f"**{figures.title(writer, Contest(Daily))}** · {days}",
        _with_place(right, entry, writer),
        writer.count("Streak: {n} day", "Streak: {n} days", played.streak),
    ]
