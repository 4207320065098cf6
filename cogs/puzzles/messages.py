"""The messages around a daily set: its end, its shared result, and that it has closed."""

from babel.dates import format_date
from discord import ButtonStyle

from ..core.ui.context import RenderContext
from ..core.ui.message import GOLD, Button, Message, card
from . import actions
from .daily import Result
from .question import SET_SIZE


def end(result: Result, context: RenderContext) -> Message:
    """Draw a finished set for its member. Once its day is over, it offers today's."""
    players, average = result.server_players, context.number(result.server_average, 1)
    last_row = [Button(context.say("Practice"), actions.Practice(), "🎯")]
    if result.next_set_at:
        server = context.count(
            "Today: {n} player, average {average}",
            "Today: {n} players, average {average}",
            players,
            average=average,
        )
        next_set = context.say("Next puzzles {time}", time=f"<t:{result.next_set_at}:R>")
    else:
        server = context.count(
            "That day: {n} player, average {average}",
            "That day: {n} players, average {average}",
            players,
            average=average,
        )
        next_set = context.say("Today's puzzles are ready.")
        last_row.append(_play_button(context))
    embed = card([*_lines(result, context), server, next_set], GOLD, _title(result, context))
    # Share has a row of its own, where no second tap on Next can land.
    share = actions.Share(result.day.isoformat())
    rows = [[Button(context.say("Share"), share, "📣", ButtonStyle.primary)], last_row]
    return Message(_score(result, context), embed, rows)


def shared(result: Result, context: RenderContext) -> Message:
    """Draw a result for the channel. A square tells only right or wrong, never the move."""
    sentence = f"{context.name(result.player)} · {_score(result, context)}"
    embed = card(_lines(result, context), GOLD, _title(result, context))
    return Message(sentence, embed, [[_play_button(context)]])


def closed(context: RenderContext) -> Message:
    """Draw what takes the place of a puzzle that can no longer be answered."""
    sentence = context.say("This puzzle is no longer open. **Play** brings today's.")
    return Message(sentence, rows=[[_play_button(context)]])


def _score(result: Result, context: RenderContext) -> str:
    score = context.say("Result: {right} of {total}", right=sum(result.rights), total=SET_SIZE)
    return f"**{score}**"


def _title(result: Result, context: RenderContext) -> str:
    title = f"🧩 {context.say('Daily puzzles')}"
    if result.next_set_at:
        return title
    return f"{title} · {format_date(result.day, locale=context.locale.replace('-', '_'))}"


def _lines(result: Result, context: RenderContext) -> list[str]:
    # Green and white differ in more than hue, which green and red do not.
    squares = "".join("🟩" if right else "⬜" for right in result.rights)
    streak = context.count("Streak: {n} day", "Streak: {n} days", result.streak)
    return [f"## {squares}", f"🔥 {streak}"]


def _play_button(context: RenderContext) -> Button:
    return Button(context.say("Play"), actions.PlayDaily(), "🧩", ButtonStyle.primary)
