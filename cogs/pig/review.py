"""How solo reviews, duel reviews and duel puzzles tell a mistake and the rule to remember."""

from dicecore.advice import Advice
from dicecore.pig import HOLD

from ..core.ui.writer import Writer


def mistake(writer: Writer, position: str, move: str, cost: str, advice: Advice) -> str:
    """Say where ``move`` was made, what it cost, and the rule to remember."""
    running = advice.running_score
    if move == HOLD:
        # Translators: {running} is a running score; {cost} has its unit.
        choice = writer.say("Holding at {running} cost {cost}.", running=running, cost=cost)
    else:
        # Translators: {running} is a running score; {cost} has its unit.
        choice = writer.say("Rolling at {running} cost {cost}.", running=running, cost=cost)
    return f"**{position}**\n{choice}\n💡 {rule(writer, advice)}"


def rule(writer: Writer, advice: Advice) -> str:
    """Put the rule to remember into words, for a player who chose wrongly."""
    if advice.hold_wins:
        return writer.say("Hold would have won.")
    if not advice.holds:
        return writer.say("With these scores, roll on to the goal.")
    spans = [_span(writer, holds, advice.points_needed) for holds in advice.holds]
    if len(spans) == 1:
        # Translators: {span} is like "21 to 45", "19 or more" or "9".
        words = writer.say(
            "With these scores, hold when your running score is {span}.", span=spans[0]
        )
    else:
        first, second = spans  # At no goal are there more than two.
        # Translators: {first} and {second} are like "18 to 20" and "24 or more".
        words = writer.say(
            "With these scores, hold when your running score is {first}, or {second}. "
            "In between, roll.",
            first=first,
            second=second,
        )
    if advice.roll_on_from:
        # Translators: {points} is a running score.
        roll_on = writer.say("From {points}, roll on to the goal.", points=advice.roll_on_from)
        return f"{words} {roll_on}"
    return words


def _span(writer: Writer, holds: range, points_needed: int) -> str:
    if holds.stop == points_needed:
        # Translators: this ends "hold when your running score is ...".
        return writer.say("{lowest} or more", lowest=holds[0])
    if len(holds) == 1:
        return str(holds[0])
    # Translators: this ends "hold when your running score is ...". Both numbers are included.
    return writer.say("{lowest} to {highest}", lowest=holds[0], highest=holds[-1])
