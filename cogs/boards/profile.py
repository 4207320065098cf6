"""A member's profile."""

from ..model.standings import Career, Profile, Turns
from . import figures, hands
from .games import KITS
from .leaderboard import entry_figures, place
from .look import Look, plain
from .message import BLANK, Message, card


def profile(played: Profile, look: Look) -> Message:
    """Show all that one member has done in this server."""
    games = sum(career.games for career in played.careers.values())
    sentence = look.count(
        "{name} has played {n} game here.",
        "{name} has played {n} games here.",
        games,
        name=f"**{plain(played.name)}**",
    )
    lines = []
    for kind, career in played.careers.items():
        title = f"**{KITS[kind].title(look)}** · {figures.games(look, career.games)}"
        lines += [title, *_career(career, look), BLANK]
    if not games:
        lines.append(look.say("No games yet. See `/help` to start one."))
    if played.uncounted:
        note = look.count(
            "Not counted: {n} game that is still live or had no result.",
            "Not counted: {n} games that are still live or had no result.",
            played.uncounted,
        )
        lines.append(note)
    return Message(sentence, card(lines[:-1] if lines[-1] == BLANK else lines))


def _career(career: Career, look: Look) -> list[str]:
    if career.skill is None:  # This game has no leaderboards.
        return [look.count("{n} win", "{n} wins", career.against_people.wins)]
    lines = []
    for standing in career.results:
        entry = standing.entry
        if entry and isinstance(entry.totals, Turns):
            lines += _turns(entry.totals, look)
        elif entry:
            lines.append(look.say("Against people: {record}", record=entry_figures(look, entry)))
        lines.append(f"🏆 {look.say('By results: {place}', place=place(look, standing))}")
    if career.against_computer.games:
        record = figures.record(look, career.against_computer)
        lines.append(look.say("Against the computer: {record}", record=record))
    if career.accuracy is not None:
        lines.append(
            look.say("Accuracy: {percent}%", percent=look.number(100 * career.accuracy, 2))
        )
    lines.append(f"🎯 {look.say('By skill: {place}', place=place(look, career.skill))}")
    if career.skill.entry and career.skill.entry.place:
        lines.append(entry_figures(look, career.skill.entry))
    if career.best_hand:
        best = look.say("Best hand: {hand}", hand=hands.hand_name(look, career.best_hand))
        lines += [best, look.dice(career.best_hand)]
    return lines


def _turns(turns: Turns, look: Look) -> list[str]:
    details = [figures.against_par(look, turns)]
    if turns.best:
        details.append(look.count("best game {n} turn", "best game {n} turns", turns.best))
    if turns.abandoned:
        details.append(look.count("{n} abandoned", "{n} abandoned", turns.abandoned))
    goal = look.say("Goal: {goal}", goal=turns.goal)
    return [f"{goal} · {figures.average(look, turns)}", " · ".join(details)]
