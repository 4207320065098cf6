"""A member's profile."""

from ..core.games.board import title
from ..core.ui.context import RenderContext, plain
from ..core.ui.message import BLANK, Message, card
from ..poker import hands
from . import figures
from .leaderboard import entry_figures, place
from .model import Career, Profile, Turns


def profile(played: Profile, context: RenderContext) -> Message:
    """Show all that one member has done in this server."""
    games = sum(career.games for career in played.careers.values())
    sentence = context.count(
        "{name} has played {n} game here.",
        "{name} has played {n} games here.",
        games,
        name=f"**{plain(played.name)}**",
    )
    lines = []
    for career in played.careers.values():
        heading = f"**{title(career.game, context)}** · {figures.games(context, career.games)}"
        lines += [heading, *_career(career, context), BLANK]
    if not games:
        lines.append(context.say("No games yet. See `/help` to start one."))
    if played.uncounted:
        note = context.count(
            "Not counted: {n} game that is still live or had no result.",
            "Not counted: {n} games that are still live or had no result.",
            played.uncounted,
        )
        lines.append(note)
    return Message(sentence, card(lines[:-1] if lines[-1] == BLANK else lines))


def _career(career: Career, context: RenderContext) -> list[str]:
    if career.skill is None:  # This game has no leaderboards.
        return [context.count("{n} win", "{n} wins", career.against_people.wins)]
    lines = []
    for standing in career.results:
        entry = standing.entry
        if entry and isinstance(entry.totals, Turns):
            lines += _turns(entry.totals, context)
        elif entry:
            lines.append(
                context.say("Against people: {record}", record=entry_figures(context, entry))
            )
        lines.append(f"🏆 {context.say('By results: {place}', place=place(context, standing))}")
    if career.against_computer.games:
        record = figures.record(context, career.against_computer)
        lines.append(context.say("Against the computer: {record}", record=record))
    if career.accuracy is not None:
        lines.append(
            context.say("Accuracy: {percent}%", percent=context.number(100 * career.accuracy, 2))
        )
    lines.append(f"🎯 {context.say('By skill: {place}', place=place(context, career.skill))}")
    if career.skill.entry and career.skill.entry.place:
        lines.append(entry_figures(context, career.skill.entry))
    if career.best_hand:
        best = context.say("Best hand: {hand}", hand=hands.hand_name(context, career.best_hand))
        lines += [best, context.dice(career.best_hand)]
    return lines


def _turns(turns: Turns, context: RenderContext) -> list[str]:
    details = [figures.against_par(context, turns)]
    if turns.best:
        details.append(context.count("best game {n} turn", "best game {n} turns", turns.best))
    if turns.abandoned:
        details.append(context.count("{n} abandoned", "{n} abandoned", turns.abandoned))
    goal = context.say("Goal: {goal}", goal=turns.goal)
    return [f"{goal} · {figures.average(context, turns)}", " · ".join(details)]
