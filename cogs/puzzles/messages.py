"""The messages around a daily set: its end, its answers, its shared result, and its closing."""

from collections.abc import Sequence
from datetime import date

import discord
from discord import ButtonStyle

from ..core.ui.message import BLANK, GOLD, Button, Message, card
from ..core.ui.writer import Writer
from ..games.messages import more_games
from . import actions, board, reasons
from .daily import AnsweredPuzzle, FinishedSet
from .question import SET_SIZE, judge


def end(result: FinishedSet, writer: Writer) -> Message:
    """Draw a finished set for its member. Once its day is over, it offers today's.

    A second tap lands in the bottom row of whatever the first one brings. So Share is not in that
    row, where Next was, and Play is, since a puzzle has only Rules there.
    """
    players, average = result.server_players, writer.number(result.server_average, 1)
    if result.next_set_at:
        server = writer.count(
            "Today: {n} player, average {average}",
            "Today: {n} players, average {average}",
            players,
            average=average,
        )
        # Translators: Discord shows {time} as "in 5 hours".
        next_set = writer.say("Next puzzles {time}", time=writer.countdown(result.next_set_at))
    else:
        server = writer.count(
            "That day: {n} player, average {average}",
            "That day: {n} players, average {average}",
            players,
            average=average,
        )
        next_set = writer.say("Today's puzzles are ready.")
    embed = card([*_lines(result, writer), server, next_set], GOLD, _title(result, writer))
    day = result.day.isoformat()
    # Translators: a button that posts the result to the channel.
    share = Button(writer.say("Share"), actions.Share(day), "📣", ButtonStyle.primary)
    # Translators: a button that shows the day's five puzzles again, with their best moves.
    answers = Button(writer.say("Answers"), actions.ShowAnswers(day), "🔍")
    # Translators: a button that starts endless puzzles.
    practice = Button(writer.say("Practice"), actions.Practice(), "🎯")
    rows = [[share, answers], [practice, more_games(writer)]]
    if not result.next_set_at:
        rows.append([play_button(writer)])
    return Message(_score(result, writer), embed, rows)


def answers(puzzles: Sequence[AnsweredPuzzle], day: date, writer: Writer) -> Message:
    """Draw a finished set's five verdicts. Each has a field, as together they need the room."""
    embed = discord.Embed(title=f"🧩 {writer.day(day)}", colour=GOLD)
    for answered in puzzles:
        number = answered.question.number
        name = writer.say("Puzzle {number} of {total}", number=number, total=SET_SIZE)
        embed.add_field(name=name, value=_verdict_again(answered, writer), inline=False)
    embed.set_footer(text=reasons.how_rolls_are_counted(writer))
    return Message(writer.say("Your answers, and how everyone here did."), embed)


def shared(result: FinishedSet, writer: Writer) -> Message:
    """Draw a result for the channel. A square tells only right or wrong, never the move."""
    sentence = f"{writer.name(result.player)} · {_score(result, writer)}"
    embed = card(_lines(result, writer), GOLD, _title(result, writer))
    return Message(sentence, embed, [[play_button(writer), more_games(writer)]])


def closed(writer: Writer) -> Message:
    """Draw what takes the place of a puzzle that can no longer be answered."""
    sentence = writer.say("This puzzle is no longer open. **Play** brings today's.")
    return Message(sentence, rows=[[play_button(writer)]])


def with_date(puzzle: Message, day: date, writer: Writer) -> Message:
    """Add its day to the title of a puzzle that is not today's."""
    assert puzzle.embed, "a puzzle has a card"
    puzzle.embed.title = f"{puzzle.embed.title} · {writer.day(day)}"
    return puzzle


def play_button(writer: Writer) -> Button:
    """Return the button that is `/daily` for whoever presses it."""
    return Button(writer.say("Play"), actions.PlayDaily(), "🧩", ButtonStyle.primary)


def _verdict_again(answered: AnsweredPuzzle, writer: Writer) -> str:
    puzzle = answered.question.puzzle
    found = judge(puzzle, answered.move)
    outcome = f"✅ {writer.say('Right!')}" if found.right else f"❌ {writer.say('Not the best')}"
    # Translators: how many of those who finished the day's puzzles got this one right.
    others = writer.say(
        "Players here: {right} of {total} right",
        right=writer.number(answered.right_players),
        total=writer.number(answered.players),
    )
    # Discord draws no heading in a field, and here an empty line stands only between puzzles.
    verdict = board.verdict_lines(puzzle, found, writer)
    lines = [line.removeprefix("# ") for line in verdict if line != BLANK]
    advice = f"💡 {board.advice_line(puzzle, found, writer)}"
    return "\n".join([f"**{outcome}**", f"👥 {others}", *lines, advice, BLANK])


def _score(result: FinishedSet, writer: Writer) -> str:
    # Translators: how many answers were right.
    score = writer.say("Result: {right} of {total}", right=sum(result.rights), total=SET_SIZE)
    return f"**{score}**"


def _title(result: FinishedSet, writer: Writer) -> str:
    title = f"🧩 {writer.say('Daily puzzles')}"
    return title if result.next_set_at else f"{title} · {writer.day(result.day)}"


def _lines(result: FinishedSet, writer: Writer) -> list[str]:
    # Green and white differ in more than hue, which green and red do not.
    squares = "".join("🟩" if right else "⬜" for right in result.rights)
    streak = writer.count("Streak: {n} day", "Streak: {n} days", result.streak)
    return [f"## {squares}", f"🔥 {streak}"]
