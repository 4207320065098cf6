"""How the reviews of solo Pig and of duels tell a mistake."""

from dicecore.pig import HOLD

from ..core.ui.writer import Writer


def mistake(
    writer: Writer, position: str, move: str, running: int, cost: str, hold_at: int | None
) -> str:
    """Say where ``move`` was made, what it cost, and the rule to remember.

    ``hold_at`` is the lowest running score at which best play holds with those scores, if any.
    """
    if move == HOLD:
        choice = writer.say("Holding at {running} cost {cost}.", running=running, cost=cost)
    else:
        choice = writer.say("Rolling at {running} cost {cost}.", running=running, cost=cost)
    if hold_at is None:
        rule = writer.say("With these scores, roll on to the goal.")
    elif move == HOLD and running > hold_at:
        rule = writer.say(
            "With these scores, hold at {points}. But once this close, roll on to the goal.",
            points=hold_at,
        )
    else:
        rule = writer.say("With these scores, hold at {points}.", points=hold_at)
    return f"**{position}**\n{choice}\n💡 {rule}"
