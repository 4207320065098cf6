"""Simple facts about a position that explain its best move.

The solvers decide what is best. This module only picks the fact that tells a person why, so each
reason is given only together with the move that it speaks for.
"""

import enum

from . import pig
from .dice import FACES
from .poker import HAND_SIZE, Category, hand_value

_Dice = tuple[int, ...]

# A roll gains (2 + 3 + 4 + 5 + 6) / 6 points on average, and loses a sixth of the running score.
_BREAK_EVEN = 20
_ONE_GOOD_TURN = 20
_TWO_ROLLS = 12

# The hand that nothing else in its category beats.
_BEST_OF_CATEGORY = {
    Category.NOTHING: (1, 3, 4, 5, 6),
    Category.ONE_PAIR: (3, 4, 5, 6, 6),
    Category.TWO_PAIR: (4, 5, 5, 6, 6),
    Category.THREE_OF_A_KIND: (4, 5, 6, 6, 6),
    Category.STRAIGHT: (2, 3, 4, 5, 6),
    Category.FULL_HOUSE: (5, 5, 6, 6, 6),
    Category.FOUR_OF_A_KIND: (5, 6, 6, 6, 6),
    Category.FIVE_OF_A_KIND: (6, 6, 6, 6, 6),
}


class Reason(enum.Enum):
    """Why a move is best. Each member's docstring says what is true whenever it is given.

    A hand's *main group* is its largest group of matching dice; of two pairs, it is the higher.
    """

    HOLD_WINS = enum.auto()
    """Hold: the running score reaches the goal."""
    FAR_AHEAD = enum.auto()
    """Hold: the player leads by 20 or more even without the running score."""
    MUCH_AT_STAKE = enum.auto()
    """Hold: above a running score of 20, a roll loses more points on average than it gains."""
    OPPONENT_ABOUT_TO_WIN = enum.auto()
    """Roll: the opponent needs 20 points or fewer, so there may be no other turn."""
    NEARLY_THERE = enum.auto()
    """Roll: the running score is at most 12 short of the goal, which two rolls can make up."""
    FAR_BEHIND = enum.auto()
    """Roll: after a hold, the player would still be 20 or more behind."""
    LITTLE_AT_STAKE = enum.auto()
    """Roll: below a running score of 20, a roll gains more points on average than it loses."""

    ALREADY_WINNING = enum.auto()
    """The dice as dealt beat the other hand, so the win is certain."""
    STRONG_HAND = enum.auto()
    """Player 1 keeps all of a straight or better."""
    GO_FOR_STRAIGHT = enum.auto()
    """Keep four different faces. Only a straight can then win, and one die can complete it."""
    SPLIT_FULL_HOUSE = enum.auto()
    """This full house is not enough: keep the three, and re-roll the pair."""
    MATCHES_TOO_LOW = enum.auto()
    """Give up matching dice that are lower than the other hand's main group. Keep nothing lower."""
    SPLIT_TWO_PAIR = enum.auto()
    """Two pair is not enough here: keep one pair, and re-roll three dice rather than one."""
    KEEP_HIGH_DIE = enum.auto()
    """Keep the highest unpaired die. For player 2, it is no lower than the other main group."""
    NEEDS_BETTER_CATEGORY = enum.auto()
    """Keep just the matching dice: winning takes at least `PokerPuzzle.category_needed`."""
    KEEP_MATCHES = enum.auto()
    """Keep just the matching dice, and re-roll the others to improve the hand."""


def duel_reason(
    goal: int, score: int, opponent_score: int, running_score: int, best_move: str
) -> Reason | None:
    """Return the most telling fact that speaks for ``best_move`` in a duel, if there is one."""
    after_hold = score + running_score
    if best_move == pig.HOLD:
        facts = {
            Reason.HOLD_WINS: after_hold >= goal,
            Reason.FAR_AHEAD: score - opponent_score >= _ONE_GOOD_TURN,
            Reason.MUCH_AT_STAKE: running_score > _BREAK_EVEN,
        }
    else:
        facts = {
            Reason.OPPONENT_ABOUT_TO_WIN: goal - opponent_score <= _ONE_GOOD_TURN,
            Reason.NEARLY_THERE: goal - after_hold <= _TWO_ROLLS,
            Reason.FAR_BEHIND: opponent_score - after_hold >= _ONE_GOOD_TURN,
            Reason.LITTLE_AT_STAKE: running_score < _BREAK_EVEN,
        }
    return _first_true(facts)


def poker_reason(dice: _Dice, against: _Dice | None, kept: _Dice) -> Reason | None:
    """Return the most telling fact that speaks for the best keep, ``kept``, if there is one."""
    mine = hand_value(dice)
    matches = tuple(face for face in dice if dice.count(face) > 1)
    singles = [face for face in dice if face not in matches]
    keeps_matches = kept == matches and 0 < len(kept) < HAND_SIZE
    keeps_high_die = bool(singles) and singles[-1] in kept and len(set(kept) - set(matches)) == 1
    if against is None:
        return _first_true(
            {
                Reason.STRONG_HAND: kept == dice and mine.category >= Category.STRAIGHT,
                Reason.KEEP_HIGH_DIE: keeps_high_die,
                Reason.KEEP_MATCHES: keeps_matches,
            }
        )

    theirs = hand_value(against)
    # The face of their main group, or 0 if none of their dice match.
    their_face = theirs.faces[0] if against.count(theirs.faces[0]) > 1 else 0
    given_up = set(matches) - set(kept)
    needed = weakest_winning_category(against)
    keeps_one_group = len(set(kept)) == 1
    return _first_true(
        {
            Reason.ALREADY_WINNING: mine > theirs,
            Reason.GO_FOR_STRAIGHT: _wins_only_by_straight(kept, against),
            Reason.SPLIT_FULL_HOUSE: (
                mine.category == Category.FULL_HOUSE and keeps_one_group and len(kept) == 3
            ),
            Reason.MATCHES_TOO_LOW: (
                bool(given_up) and max(given_up) < their_face <= min(kept, default=their_face)
            ),
            Reason.SPLIT_TWO_PAIR: (
                mine.category == Category.TWO_PAIR and keeps_one_group and len(kept) == 2
            ),
            Reason.KEEP_HIGH_DIE: keeps_high_die and singles[-1] >= their_face > 0,
            Reason.NEEDS_BETTER_CATEGORY: (
                keeps_matches and needed is not None and needed > mine.category
            ),
            Reason.KEEP_MATCHES: keeps_matches,
        }
    )


def weakest_winning_category(against: _Dice) -> Category | None:
    """Return the lowest category with a hand that beats ``against``, or None if none has."""
    to_beat = hand_value(against)
    winning = [name for name, hand in _BEST_OF_CATEGORY.items() if hand_value(hand) > to_beat]
    return min(winning, default=None)


def _wins_only_by_straight(kept: _Dice, against: _Dice) -> bool:
    """Return whether ``kept`` is one die short of a straight, and has no other way to win."""
    if len(kept) != HAND_SIZE - 1:
        return False
    to_beat = hand_value(against)
    hands = [hand_value((*kept, face)) for face in FACES]
    return {hand.category for hand in hands if hand > to_beat} == {Category.STRAIGHT}


def _first_true(facts: dict[Reason, bool]) -> Reason | None:
    return next((reason for reason, is_true in facts.items() if is_true), None)
