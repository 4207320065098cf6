"""Why a puzzle's best move is best, in a sentence."""

from typing import Any

from dicecore.puzzles import DuelPuzzle, Puzzle, Reason, Verdict

from ..core.text import translatable
from ..core.ui.writer import Writer, digits
from ..poker import hands

_SENTENCES = {
    Reason.HOLD_WINS: translatable("Holding reaches the goal, so it wins at once."),
    Reason.FAR_AHEAD: translatable("You are far ahead, so there is no need to risk a 1."),
    Reason.MUCH_AT_STAKE: translatable(
        "With over 20 at risk, a roll loses more on average than it gains."
    ),
    Reason.OPPONENT_ABOUT_TO_WIN: translatable(
        "Your opponent is about to win, so this may be your last turn."
    ),
    Reason.NEARLY_THERE: translatable("The goal is so near that you can win in this turn."),
    Reason.FAR_BEHIND: translatable("Holding would leave you far behind, so take the risk."),
    Reason.LITTLE_AT_STAKE: translatable(
        "With under 20 at risk, a roll gains more on average than it loses."
    ),
    Reason.ALREADY_WINNING: translatable("Your dice already beat that hand."),
    Reason.STRONG_HAND: translatable("This hand is too good to break up."),
    Reason.GO_FOR_STRAIGHT: translatable(
        "You are one die short of a straight, which beats that hand."
    ),
    Reason.SPLIT_FULL_HOUSE: translatable(
        "This full house is not enough. Keep the three, and try for better."
    ),
    Reason.MATCHES_TOO_LOW: translatable(
        "Let your low matching dice go: in hands of one kind, the higher dice win."
    ),
    Reason.SPLIT_TWO_PAIR: translatable(
        "This two pair is not enough. Keep one pair, and three new dice may improve it."
    ),
    Reason.KEEP_HIGH_DIE: translatable(
        "Keep your highest die. With a match, it makes a high hand."
    ),
    Reason.NEEDS_BETTER_CATEGORY: translatable(
        "It takes {hand} or better to win, so build on your matching dice."
    ),
    Reason.KEEP_MATCHES: translatable("Keep what matches, and let the other dice improve it."),
}


def explain(puzzle: Puzzle, verdict: Verdict[Any], writer: Writer) -> str:
    """Put a verdict's reason into words."""
    if verdict.reason is None:
        return writer.say("No simple rule covers this one. Compare the chances.")
    if verdict.reason is Reason.KEEP_HIGH_DIE and len(verdict.best_move) > 1:
        kept = verdict.best_move
        return writer.say(
            "Keep {dice}, and also the {die}: a high die that may get a match.",
            dice=digits(face for face in kept if kept.count(face) > 1),
            die=min(kept, key=kept.count),
        )
    needed = None if isinstance(puzzle, DuelPuzzle) else puzzle.category_needed
    hand = "" if needed is None else hands.category_name(writer, needed)
    return writer.say(_SENTENCES[verdict.reason], hand=hand)
