"""Why a puzzle's best move is best, in words that a player can check by counting."""

import statistics
from collections.abc import Sequence
from typing import Any

from dicecore.advice import Advice
from dicecore.outlook import Outlook, WinningHands
from dicecore.pig import HOLD, ROLL
from dicecore.poker import HAND_SIZE, Category, hand_value
from dicecore.puzzles import DuelPuzzle, PokerPuzzle, Puzzle, PuzzleVerdict

from ..core.text import translatable
from ..core.ui.writer import Writer
from ..pig.review import rule
from ..poker import hands

_MOST_ROWS = 3  # For each keep, so that a verdict fits a phone.

# A hand of the same category as the hand to beat, which wins by its higher dice.
_HIGHER = {
    # Translators: a hand with no pair, which beats another such hand by its higher dice.
    Category.NOTHING: translatable("Higher single dice"),
    # Translators: one that beats the opponent's pair.
    Category.ONE_PAIR: translatable("Higher pair"),
    Category.TWO_PAIR: translatable("Higher two pair"),
    Category.THREE_OF_A_KIND: translatable("Higher three of a kind"),
    Category.STRAIGHT: translatable("Higher straight"),
    Category.FULL_HOUSE: translatable("Higher full house"),
    Category.FOUR_OF_A_KIND: translatable("Higher four of a kind"),
    Category.FIVE_OF_A_KIND: translatable("Higher five of a kind"),
}


def rule_to_remember(advice: Advice, writer: Writer, *, right: bool) -> str:
    """Give the rule for a duel's scores, as a review would."""
    if advice.hold_wins and right:
        return writer.say("Holding reaches the goal, so it wins at once.")
    return rule(writer, advice)


def where_the_moves_lead(
    puzzle: Puzzle, found: PuzzleVerdict[Any, Any], writer: Writer
) -> tuple[list[str], list[str]]:
    """Return the lines about a verdict's best move, and those about its other move."""
    if isinstance(puzzle, DuelPuzzle):
        after = {ROLL: _after_rolling(puzzle, writer), HOLD: _after_holding(puzzle, writer)}
        return [after[found.best_move]], [after[found.other_move]]
    return (
        _after_keeping(puzzle, found.best_move, found.reason.best, writer),
        _after_keeping(puzzle, found.other_move, found.reason.other, writer),
    )


def how_rolls_are_counted(writer: Writer) -> str:
    """Explain the counts in a poker verdict."""
    return writer.say("One die can land in 6 ways, two in 36, three in 216, and so on.")


def _after_holding(puzzle: DuelPuzzle, writer: Writer) -> str:
    total = puzzle.score + puzzle.running_score
    if total >= puzzle.goal:
        return writer.say("You have {total}, and win.", total=total)
    # Translators: what follows a hold. {total} is the player's banked score after it.
    return writer.say(
        "You are safe on {total}. Your opponent gets a turn, and needs {needed} more to win.",
        total=total,
        needed=puzzle.goal - puzzle.opponent_score,
    )


def _after_rolling(puzzle: DuelPuzzle, writer: Writer) -> str:
    needed = puzzle.goal - puzzle.score - puzzle.running_score
    if needed <= 0:
        return writer.say(
            "You have enough already. Rolling a 1 sends you back to {score}.", score=puzzle.score
        )
    return writer.say(
        "You need {needed} more to win. Rolling a 1 sends you back to {score}.",
        needed=needed,
        score=puzzle.score,
    )


def _after_keeping(
    puzzle: PokerPuzzle, kept: tuple[int, ...], outlook: Outlook, writer: Writer
) -> list[str]:
    """Say which hands win from a keep, and how many re-rolls make each."""
    if len(kept) == HAND_SIZE:
        return [_after_keeping_all(puzzle, outlook, writer)]
    rolls = writer.number(outlook.rolls)
    if puzzle.against:
        wins = writer.number(sum(win.rolls for win in outlook.wins))
        # Translators: how many of the possible re-rolls win.
        lines = [writer.say("Ways to win: {wins} of {rolls}", wins=wins, rolls=rolls)]
    else:
        lines = [writer.say("Ways the dice can land: {rolls}", rolls=rolls)]
    weakest, rest = outlook.wins[: _MOST_ROWS - 1], outlook.wins[_MOST_ROWS - 1 :]
    groups = [*([win] for win in weakest), rest]
    lines += [f"• {_row(puzzle, group, writer)}" for group in groups if group]
    if outlook.draws:
        lines.append(writer.say("Ways to draw (half a win): {draws}", draws=outlook.draws))
    return lines


def _after_keeping_all(puzzle: PokerPuzzle, outlook: Outlook, writer: Writer) -> str:
    if puzzle.against is None:
        return writer.say("Your opponent must beat your hand as it is.")
    if outlook.draws:
        return writer.say("The hands are the same. A draw counts as half a win.")
    if outlook.wins:
        return writer.say("Your hand wins as it is.")
    return writer.say("Your hand loses as it is.")


def _row(puzzle: PokerPuzzle, wins: Sequence[WinningHands], writer: Writer) -> str:
    """Name one category of winning hand, or several by the weakest, and count their re-rolls."""
    hand = hands.category_name(writer, wins[0].category)
    if len(wins) > 1:
        # Translators: {hand} is a category, such as "Full house".
        hand = writer.say("{hand} or better", hand=hand)
    elif puzzle.against and wins[0].category == hand_value(puzzle.against).category:
        hand = writer.say(_HIGHER[wins[0].category])
    rolls = [win.rolls for win in wins]
    if puzzle.against:
        # Translators: in how many ways the re-rolled dice can land to make this hand.
        return writer.count("{hand}: {n} way", "{hand}: {n} ways", sum(rolls), hand=hand)
    percent = 100 * statistics.fmean([win.chance for win in wins], rolls)
    # Player 1's hand is never sure to win or to lose, so it is never rounded to either.
    chance = writer.percent(min(max(percent, 0.1), 99.9))
    return writer.count(
        "{hand}: {n} way, and it then wins {chance} of games",
        "{hand}: {n} ways, and it then wins {chance} of games",
        sum(rolls),
        hand=hand,
        chance=chance,
    )
