"""The parts that the three Pig boards share."""

from discord import ButtonStyle

from ..core.games.game import Game
from ..core.ui.context import RenderContext, digits
from ..core.ui.message import BLANK, BLUE, GREEN, RED, Button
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


def dice_row(context: RenderContext, dice: tuple[int, ...]) -> str:
    """Draw a turn's dice as a heading, and a 1 as a bust. In a long row only the last is drawn."""
    drawn = [context.die(face, "bust" if face == 1 else "") for face in dice]
    if len(dice) > _MOST_DRAWN:
        drawn = [latest_digits(dice[:-1]), drawn[-1]]
    return f"## {' '.join(drawn)}"


def latest_digits(dice: tuple[int, ...]) -> str:
    """Return dice as digits: all of them, or the latest that fit in a line."""
    if len(dice) <= _MOST_AS_DIGITS:
        return digits(dice)
    return f"… {digits(dice[1 - _MOST_AS_DIGITS :])}"


def running_score(context: RenderContext, points: int) -> str:
    """Say what is at risk."""
    return context.say("Running score this turn: {points}", points=points)


def lesson_lines(context: RenderContext, aim: str) -> list[str]:
    """Teach the game in the four lines where `turn_lines` will be."""
    return [
        aim,
        f"## 🎲 {context.say('Roll for points')}",  # An emoji makes it as tall as a row of dice.
        context.say("Hold to bank. A 1 loses them."),
        running_score(context, 0),
    ]


def turn_lines(
    context: RenderContext, dice: tuple[int, ...], *, can_finish: bool = False
) -> list[str]:
    """Show a turn that goes on. Like `last_turn_lines`, it takes four, so the buttons stay put."""
    return [
        context.say("Die: {die}", die=dice[-1]),
        dice_row(context, dice),
        f"**{running_score(context, sum(dice))}**",
        f"🏁 **{context.say('Hold now to finish!')}**" if can_finish else BLANK,
    ]


def last_turn_lines(context: RenderContext, dice: tuple[int, ...], caption: str) -> list[str]:
    """Show the turn that has just ended, under ``caption``, and that the next starts from 0."""
    if dice[-1] == 1:
        caption += f" · {context.say('Die: {die}', die=1)}"
    ending = f"**{turn_ending(context, dice)}**"
    return [caption, dice_row(context, dice), ending, running_score(context, 0)]


def turn_ending(context: RenderContext, dice: tuple[int, ...]) -> str:
    """Say how a turn ended."""
    if dice[-1] == 1:
        return context.say("Turn over. No score.")
    return context.say("Score Banked This Turn: {points}", points=sum(dice))


def turn_colour(dice: tuple[int, ...], *, can_finish: bool) -> int:
    """Return the colour of a live board whose latest turn has ``dice``."""
    return RED if 1 in dice else GREEN if can_finish else BLUE


def sentence(context: RenderContext, news: str, name: str) -> str:
    """Say what just happened, and who moves.

    A board's kinds of ``news`` are all about as wide, so that the sentence wraps in the same way
    after every press, whatever the length of the name.
    """
    return context.say("{news} {name} to move.", news=news, name=name)


def roll_and_hold(
    game: Game, context: RenderContext, *, can_hold: bool = True, can_finish: bool = False
) -> list[Button]:
    """Return the two moves."""
    roll, hold = actions.Roll(game.id, game.move_number), actions.Hold(game.id, game.move_number)
    if can_finish:
        return [
            Button(context.say("Roll"), roll, "🎲"),
            Button(context.say("Hold"), hold, "🏁", ButtonStyle.success),
        ]
    return [
        Button(context.say("Roll"), roll, "🎲", ButtonStyle.primary),
        Button(context.say("Hold"), hold, "💰", disabled=not can_hold),
    ]


def turn_rules(context: RenderContext) -> list[str]:
    """Explain a turn of solo Pig or of a duel."""
    roll = context.say("**Roll** as often as you dare. A 2 to 6 adds to your running score.")
    bust = context.say("A **1** loses the running score and ends your turn.")
    hold = context.say("**Hold** banks the running score for good and ends your turn.")
    tracks = context.say("On the track, 🟩 is banked and 🔶 is still at risk.")
    return [f"🎲 {roll}", f"💥 {bust}", f"💰 {hold}", tracks]
