"""The message of `/profile`."""

from ..core.ui.message import BLANK, Message, card
from ..core.ui.writer import Writer, plain
from ..games.board import title
from . import figures
from .careers import TREND_GAMES, Career, Profile
from .model import DailySets, LeaderboardEntry, LeaderboardKey, Rating, Skill, Tally, Totals, Turns


def profile(played: Profile, name: str, callers_name: str, writer: Writer) -> Message:
    """Show the caller's record against a member, then each game, the most played first."""
    bold_name = f"**{plain(name)}**"
    if games := sum(career.games for career in played.careers):
        sentence = writer.count(
            "{name} has played {n} game here.",
            "{name} has played {n} games here.",
            games,
            name=bold_name,
        )
    elif played.daily:
        sentence = writer.say("{name} plays the daily puzzles here.", name=bold_name)
    else:
        sentence = writer.say("{name} has no results here yet.", name=bold_name)
        how_to_start = [writer.say("`/play` starts a game.")] if played.is_callers else []
        return Message("\n".join([sentence, *how_to_start]))
    blocks = [
        _head_to_head(played, name, callers_name, writer),
        *(_career(career, writer) for career in played.careers),
        _daily(played, writer),
    ]
    embed = card([f"\n{BLANK}\n".join("\n".join(block) for block in blocks if block)])
    if played.is_callers:
        embed.set_footer(text=_nearest_rank(played, writer))
    medals = sorted(entry.medal for entry in played.entries if entry.medal)
    return Message(
        f"{sentence} {''.join(figures.MEDALS[place] for place in medals)}".strip(), embed
    )


def _head_to_head(played: Profile, name: str, callers_name: str, writer: Writer) -> list[str]:
    lines = [
        f"{writer.say(career.game.title)} · {figures.record(writer, career.callers_record)}"
        for career in played.careers
        if career.callers_record.games
    ]
    # Translators: a heading over two people's wins and losses.
    heading = writer.say("{name} against {other}", name=plain(callers_name), other=plain(name))
    return [f"**🤝 {heading}**", *lines] if lines else []


def _career(career: Career, writer: Writer) -> list[str]:
    lines = [f"**{title(career.game, writer)}** · {figures.games(writer, career.games)}"]
    for entry in career.results:
        if entry.totals and (entry.place or entry is career.results[0]):
            lines.append(_with_place(_figure(entry.totals, writer), entry, writer))
    if career.against_computer.games:
        record = figures.record(writer, career.against_computer)
        lines.append(writer.say("Against the computer: {record}", record=record))
    if career.skill and career.skill.totals:
        lines.append(_with_place(_figure(career.skill.totals, writer), career.skill, writer))
    if career.trend is not None:
        lines.append(_trend(career.trend, writer))
    return lines


def _figure(totals: Totals, writer: Writer) -> str:
    """Return a member's figure on one leaderboard, without the count of games in the heading."""
    match totals:
        case Turns():
            turns = writer.number(totals.average, 2)
            # Translators: the average number of turns to that goal.
            return writer.say("Goal {goal} in {turns} turns", goal=totals.goal, turns=turns)
        case Rating():
            return figures.record(writer, totals.record)
        case Tally():
            return writer.count("{n} win", "{n} wins", totals.points)
        case Skill():
            return writer.say("Accuracy: {percent}%", percent=writer.number(totals.percent, 2))


def _with_place(figure: str, entry: LeaderboardEntry, writer: Writer) -> str:
    """Put a rank on the line of its figure, where it cannot be taken for a heading."""
    if not entry.has_earned_place:
        return figure
    if entry.shared_with:
        # Translators: a place on a leaderboard that is shared with others.
        return f"{figure} · **{writer.say('tied #{place}', place=entry.place)}**"
    # Translators: a place on a leaderboard.
    return f"{figure} · **{writer.say('#{place}', place=entry.place)}**"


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
    lines = [
        f"**{figures.title(writer, LeaderboardKey(DailySets))}** · {days}",
        _with_place(right, entry, writer),
    ]
    if played.streak:
        lines.append(writer.count("Streak: {n} day", "Streak: {n} days", played.streak))
    return [
        *lines,
        writer.count("Best streak: {n} day", "Best streak: {n} days", played.best_streak),
    ]


def _nearest_rank(played: Profile, writer: Writer) -> str | None:
    """Name the rank that takes the fewest more games, among the games that the member plays."""
    unranked = [entry for entry in played.entries if entry.missing]
    if not unranked:
        return None
    nearest = min(unranked, key=lambda entry: sum(one.games for one in entry.missing))
    heading = writer.say("Next rank to earn: {name}.", name=figures.name(writer, nearest.key))
    return f"{heading}\n{figures.needs(writer, nearest.missing)}"
