"""The parts that the three Pig boards share.

So that the buttons stay put, a live board always has as many lines, each too short to wrap on a
small phone. A line that holds one short sentence has room to spare for a translation.
"""

from discord import ButtonStyle

from ..core.model.game import Game
from ..core.ui.message import BLANK, BLUE, GREEN, RED, Button
from ..core.ui.width import LINE, width
from ..core.ui.writer import Writer, digits
from . import actions

_TRACK_CELLS = 10
# More dice than these would wrap on a small phone, and move the buttons.
_MOST_DRAWN, _MOST_AS_DIGITS = 6, 9


def track(goal: int, score: int, running_score: int = 0) -> str:
    """Draw progress: squares are banked and diamonds at risk, so shape tells them apart."""

    def cells(points: int) -> int:
        return min(max(points * _TRACK_CELLS // goal, points > 0), _TRACK_CELLS)

    banked, reached = cells(score), cells(score + running_score)
    return "🟩" * banked + "🔶" * (reached - banked) + "▫️" * (_TRACK_CELLS - reached)


def dice_row(writer: Writer, dice: tuple[int, ...]) -> str:
    """Draw a turn's dice as a heading, and a 1 as a bust. In a long row only the last is drawn."""
    drawn = [writer.die(face, "bust" if face == 1 else "") for face in dice]
    if len(dice) > _MOST_DRAWN:
        drawn = [latest_digits(dice[:-1]), drawn[-1]]
    return f"## {' '.join(drawn)}"


def latest_digits(dice: tuple[int, ...]) -> str:
    """Return dice as digits: all of them, or the latest that fit in a line."""
    if len(dice) <= _MOST_AS_DIGITS:
        return digits(dice)
    return f"… {digits(dice[1 - _MOST_AS_DIGITS :])}"


def running_score(writer: Writer, points: int) -> str:
    """Say what is at risk."""
    # Translators: the points that a 1 would lose. A bold line of 26 letters at most.
    return writer.say("Running score this turn: {points}", points=points)


def lesson_lines(writer: Writer, aim: str) -> list[str]:
    """Teach the game in the five lines where `turn_lines` will be."""
    return [
        aim,
        # Translators: a heading of 15 letters at most.
        f"## 🎲 {writer.say('Roll for points')}",  # An emoji makes it as tall as a row of dice.
        *hold_or_lose(writer),
        running_score(writer, 0),
    ]


def hold_or_lose(writer: Writer) -> list[str]:
    """Return the two lines of a lesson that follow the one on rolling."""
    return [
        # Translators: "them" is the points. A line of 28 letters at most.
        writer.say("Hold to bank them."),
        # Translators: "them" is the points, and the 1 is on the die. 28 letters at most.
        writer.say("A 1 loses them."),
    ]


def turn_lines(writer: Writer, dice: tuple[int, ...], *, can_finish: bool = False) -> list[str]:
    """Show a turn that goes on, in five lines."""
    return [
        BLANK,
        _last_die(writer, dice),
        dice_row(writer, dice),
        f"**{running_score(writer, sum(dice))}**",
        # Translators: a line of 25 letters at most.
        f"🏁 **{writer.say('Hold now to finish!')}**" if can_finish else BLANK,
    ]


def last_turn_lines(writer: Writer, dice: tuple[int, ...], caption: str) -> list[str]:
    """Show in five lines the turn that has just ended, and that the next starts from 0."""
    top = [BLANK, caption]
    if dice[-1] == 1:
        both = f"{caption} · {_last_die(writer, dice)}"
        top = [BLANK, both] if width(both) <= LINE else [caption, _last_die(writer, dice)]
    ending = f"**{turn_ending(writer, dice)}**"
    return [*top, dice_row(writer, dice), ending, running_score(writer, 0)]


def previous_turn(writer: Writer) -> str:
    """Return the usual caption for `last_turn_lines`."""
    # Translators: above the dice of the turn that has just ended. 28 letters at most.
    return writer.say("Previous turn")


def turn_ending(writer: Writer, dice: tuple[int, ...]) -> str:
    """Say how a turn ended."""
    if dice[-1] == 1:
        # Translators: a bold line of 26 letters at most.
        return writer.say("Turn over. No score.")
    # Translators: a bold line of 26 letters at most.
    return writer.say("Score Banked This Turn: {points}", points=sum(dice))


def turn_colour(dice: tuple[int, ...], *, can_finish: bool) -> int:
    """Return the colour of a live board whose latest turn has ``dice``."""
    return RED if 1 in dice else GREEN if can_finish else BLUE


def to_move(writer: Writer, name: str) -> str:
    """Say who moves."""
    # Translators: about 12 letters fit beside the name.
    return writer.say("{name} to move.", name=name)


def roll_and_hold(
    game: Game, writer: Writer, *, can_hold: bool = True, can_finish: bool = False
) -> list[Button]:
    """Return the two moves."""
    roll, hold = actions.Roll(game.id, game.move_number), actions.Hold(game.id, game.move_number)
    if can_finish:
        return [
            # Translators: the buttons "Roll" and "Hold" share a row of about 16 letters.
            Button(writer.say("Roll"), roll, "🎲"),
            # Translators: a button: stop rolling, and bank the running score.
            Button(writer.say("Hold"), hold, "🏁", ButtonStyle.success),
        ]
    return [
        Button(writer.say("Roll"), roll, "🎲", ButtonStyle.primary),
        Button(writer.say("Hold"), hold, "💰", disabled=not can_hold),
    ]


def turn_rules(writer: Writer) -> list[str]:
    """Explain a turn of solo Pig or of a duel."""
    roll = writer.say("**Roll** as often as you dare. A 2 to 6 adds to your running score.")
    bust = writer.say("A **1** loses the running score and ends your turn.")
    hold = writer.say("**Hold** banks the running score for good and ends your turn.")
    tracks = writer.say("On the track, 🟩 is banked and 🔶 is still at risk.")
    return [f"🎲 {roll}", f"💥 {bust}", f"💰 {hold}", tracks]


def _last_die(writer: Writer, dice: tuple[int, ...]) -> str:
    # Translators: the face of the die that was rolled last.
    return writer.say("Die: {die}", die=dice[-1])
