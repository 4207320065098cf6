"""The parts that the three Pig boards share."""

from discord import ButtonStyle

from ..model.game import Game
from . import actions
from .look import Look
from .message import BLUE, GREEN, RED, Button

_TRACK_CELLS = 10
_THIN_SPACE = "\u2009"
_DICE_IN_A_ROW = 7  # More would wrap on a small phone, and move the buttons.
_DRAWN_IN_A_LONG_ROW = 2
_MOST_DICE = 100  # No real turn comes near it, but a message has its limits.


def track(goal: int, score: int, running_score: int = 0) -> str:
    """Draw progress: squares are banked and diamonds at risk, so shape tells them apart."""

    def cells(points: int) -> int:
        return min(max(points * _TRACK_CELLS // goal, points > 0), _TRACK_CELLS)

    banked, reached = cells(score), cells(score + running_score)
    return "🟩" * banked + "🔶" * (reached - banked) + "▫️" * (_TRACK_CELLS - reached)


def dice_row(look: Look, dice: tuple[int, ...]) -> str:
    """Draw a turn's dice, and a 1 as a bust. In a long row the earlier ones are narrow digits."""
    drawn = _DRAWN_IN_A_LONG_ROW if len(dice) > _DICE_IN_A_ROW else len(dice)
    cells = [
        *map(str, dice[: len(dice) - drawn]),
        *(look.die(face, "bust" if face == 1 else "") for face in dice[len(dice) - drawn :]),
    ]
    return _THIN_SPACE.join(cells[-_MOST_DICE:]) or "🎲"


def running_score(look: Look, points: int) -> str:
    """Say what is at risk."""
    return look.say("Running score this turn: {points}", points=points)


def turn_lines(look: Look, dice: tuple[int, ...], *, is_over: bool, missing: int) -> list[str]:
    """Show one turn, always in four lines, so that the buttons stay under the thumb.

    ``missing`` is what the player has still to bank.
    """
    caption = look.say("Last turn") if is_over and dice else look.say("This turn")
    if dice and (not is_over or dice[-1] == 1):
        caption += f" · {look.say('Die: {die}', die=dice[-1])}"
    if not dice:
        news = look.say("Roll to begin.")
    elif is_over:
        news = f"**{turn_ending(look, dice)}**"
    elif sum(dice) >= missing:
        news = f"🏁 **{look.say('Hold now to finish!')}**"
    else:
        news = look.say("Roll again, or hold.")
    running = running_score(look, 0 if is_over else sum(dice))
    return [caption, f"## {dice_row(look, dice)}", news, running]


def turn_ending(look: Look, dice: tuple[int, ...]) -> str:
    """Say how a turn ended."""
    if dice[-1] == 1:
        return look.say("Turn over. No score.")
    return look.say("Score Banked This Turn: {points}", points=sum(dice))


def turn_colour(dice: tuple[int, ...], *, can_finish: bool) -> int:
    """Return the colour of a live board whose latest turn has ``dice``."""
    return RED if 1 in dice else GREEN if can_finish else BLUE


def rolled(look: Look, name: str, die: int) -> str:
    """Say that a turn goes on."""
    return look.say("{name} rolled {die} and may roll or hold.", name=name, die=die)


def roll_and_hold(
    game: Game, look: Look, *, can_hold: bool = True, can_finish: bool = False
) -> list[Button]:
    """Return the two moves."""
    at = (game.id, game.move_number)
    roll_style = ButtonStyle.secondary if can_finish else ButtonStyle.primary
    hold_style = ButtonStyle.success if can_finish else ButtonStyle.secondary
    hold_emoji = "🏁" if can_finish else "💰"
    return [
        Button(look.say("Roll"), actions.Roll(*at), "🎲", roll_style),
        Button(look.say("Hold"), actions.Hold(*at), hold_emoji, hold_style, disabled=not can_hold),
    ]


def turn_rules(look: Look) -> list[str]:
    """Explain a turn of solo Pig or of a duel."""
    return [
        look.say("**Roll** as often as you dare. A 2 to 6 adds to your running score."),
        look.say("A **1** loses the running score and ends your turn."),
        look.say("**Hold** banks the running score for good and ends your turn."),
        look.say("On the track, 🟩 is banked and 🔶 is still at risk."),
    ]
