"""The messages around a daily set: its end, its shared result, and that it has closed."""

from babel.dates import format_date
from discord import ButtonStyle

from ..core.ui.message import GOLD, Button, Message, card
from ..core.ui.writer import Writer
from ..games.messages import more_games
from . import actions
from .daily import Result
from .question import SET_SIZE


def end(result: Result, writer: Writer) -> Message:
    """Draw a finished set for its member. Once its day is over, it offers today's."""
    players, average = result.server_players, writer.number(result.server_average, 1)
    last_row = [Button(writer.say("Practice"), actions.Practice(), "🎯")]
    if result.next_set_at:
        server = writer.count(
            "Today: {n} player, average {average}",
            "Today: {n} players, average {average}",
            players,
            average=average,
        )
        next_set = writer.say("Next puzzles {time}", time=f"<t:{result.next_set_at}:R>")
    else:
        server = writer.count(
            "That day: {n} player, average {average}",
            "That day: {n} players, average {average}",
            players,
            average=average,
        )
        next_set = writer.say("Today's puzzles are ready.")
        last_row.append(_play_button(writer))
    embed = card([*_lines(result, writer), server, next_set], GOLD, _title(result, writer))
    # Share has a row of its own, where no second tap on Next can land.
    share = actions.Share(result.day.isoformat())
    rows = [
        [Button(writer.say("Share"), share, "📣", ButtonStyle.primary)],
        last_row,
        [more_games(writer)],
    ]
    return Message(_score(result, writer), embed, rows)


def shared(result: Result, writer: Writer) -> Message:
    """Draw a result for the channel. A square tells only right or wrong, never the move."""
    sentence = f"{writer.name(result.player)} · {_score(result, writer)}"
    embed = card(_lines(result, writer), GOLD, _title(result, writer))
    return Message(sentence, embed, [[_play_button(writer), more_games(writer)]])


def closed(writer: Writer) -> Message:
    """Draw what takes the place of a puzzle that can no longer be answered."""
    sentence = writer.say("This puzzle is no longer open. **Play** brings today's.")
    return Message(sentence, rows=[[_play_button(writer)]])


def _score(result: Result, writer: Writer) -> str:
    score = writer.say("Result: {right} of {total}", right=sum(result.rights), total=SET_SIZE)
    return f"**{score}**"


def _title(result: Result, writer: Writer) -> str:
    title = f"🧩 {writer.say('Daily puzzles')}"
    if result.next_set_at:
        return title
    return f"{title} · {format_date(result.day, locale=writer.locale.replace('-', '_'))}"


def _lines(result: Result, writer: Writer) -> list[str]:
    # Green and white differ in more than hue, which green and red do not.
    squares = "".join("🟩" if right else "⬜" for right in result.rights)
    streak = writer.count("Streak: {n} day", "Streak: {n} days", result.streak)
    return [f"## {squares}", f"🔥 {streak}"]


def _play_button(writer: Writer) -> Button:
    return Button(writer.say("Play"), actions.PlayDaily(), "🧩", ButtonStyle.primary)
