"""The review of a table. No best play is known, so it tells the rounds."""

from collections import defaultdict
from collections.abc import Sequence

from dicecore import table
from dicecore.dice import stream

from ...core.ui.message import BLANK, Message, card
from ...core.ui.renderer import DiceRow
from ...core.ui.writer import Writer, digits
from . import board
from .game import Table

_NAMES_IN_A_LINE = 3
_ROOM = 3900  # Of the 4096 characters that Discord allows.


def draw(game: Table, reader: int | None, writer: Writer) -> Message:
    """Give the totals, and then all the rounds if they fit, or else the last ones."""
    totals = [f"**{writer.say('Final scores')}**", *board.scores(game, writer), BLANK]
    room = _ROOM - sum(map(_size, totals))
    departures, told = _departures(game), list[str]()
    for number in range(len(game.state.rounds), 0, -1):
        story = _round(game, number, departures[number], reader, writer)
        room -= _size(story)
        if room < 0:
            left_out = writer.count(
                "{n} earlier round is left out.", "{n} earlier rounds are left out.", number
            )
            told.insert(0, left_out)
            break
        told.insert(0, story)
    note = writer.say("A table has no known best play, so this only tells what happened.")
    return Message(board.outcome(game, writer), card([*totals, *told]).set_footer(text=note))


def dice_rows(game: Table, writer: Writer) -> list[DiceRow]:
    """List the dice round by round, with the opening 1s that the board never showed."""
    rows = []
    for number, played in enumerate(game.state.rounds, start=1):
        if ones := played.opening[:-1]:
            rows.append(DiceRow(writer.say("An opening 1 is thrown again"), ones))
        rows.append(DiceRow(writer.say("ROUND {round}", round=number), played.dice))
    return rows


def _round(
    game: Table, number: int, departures: list[int], reader: int | None, writer: Writer
) -> str:
    short = board.short_names(game, writer)

    def names(seats: Sequence[int]) -> str:
        """The reader comes first and in bold, and so is never among "5 others"."""
        own = [f"**{short.of(seat, board.WIDEST_NAME)}**" for seat in seats if seat == reader]
        others = [short.of(seat, board.WIDEST_NAME) for seat in seats if seat != reader]
        return writer.names(own + others, _NAMES_IN_A_LINE)

    played = game.state.rounds[number - 1]
    lines = [f"**{writer.say('ROUND {round}', round=number)}** · {digits(played.dice)}"]
    for throw in played.throws:
        points = throw.running_score
        if held := board.chose_to_hold(throw):
            # Translators: these players held, and made the points safe.
            banked = writer.say("Banked {points}: {names}", points=points, names=names(held))
            lines.append(f"💰 {banked}")
        if throw.timed_out:
            silent = writer.say(
                "No answer, so banked {points}: {names}",
                points=points,
                names=names(throw.timed_out),
            )
            lines.append(f"⏱️ {silent}")
        if throw.die == 1:
            # Translators: these players were still in when a 1 came.
            lost = writer.say("Lost {points}: {names}", points=points, names=names(throw.rolled))
            lines.append(f"💥 {lost}")
    lines += [f"🚪 {writer.say('{name} left', name=names((seat,)))}" for seat in departures]
    return "\n".join(lines)


def _departures(game: Table) -> defaultdict[int, list[int]]:
    """Return the seats that left in each round, by playing the game through."""
    departures, dice = defaultdict(list), stream(game.seed)
    state = table.start(len(game.players), dice, game.goal)
    for move in game.moves.split():
        if move.endswith(table.LEAVE):
            departures[len(state.rounds)].append(int(move.removesuffix(table.LEAVE)))
        state = table.play(state, move, dice)
    return departures


def _size(text: str) -> int:
    """Count a line as Discord may, with an emoji as two characters."""
    return len(text.encode("utf-16-le")) // 2 + 1
