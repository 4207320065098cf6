"""What ``--review`` prints after a game: each mistake, its cost, and the accuracy."""

from collections.abc import Iterable, Sequence

from . import accuracy, pig, poker, review
from ._terminal import spaced
from .advice import Advice, duel_advice, solo_advice

_WRONG_MOVE = {
    pig.ROLL: "you rolled, but holding was best",
    pig.HOLD: "you held, but rolling was best",
}


def print_pig_review(seed: bytes, moves: str, goal: int) -> None:
    """Print the review of a solo game."""
    mistakes = []
    for choice in review.review_pig(seed, moves, goal).choices:
        if choice.cost:
            state = choice.before
            cost = f"{choice.cost:.2f}" if choice.cost >= 0.01 else "under 0.01"
            rule = _rule(solo_advice(goal, state.score, state.running_score))
            mistakes.append(
                f"Turn {state.turn}, game score {state.score}, "
                f"running score {state.running_score}: {_WRONG_MOVE[choice.move]}.\n"
                f"  Cost: {cost} turns\n"
                f"  Rule: {rule}"
            )
    _print_review("REVIEW", mistakes, accuracy.pig_accuracy(seed, moves, goal))


def print_duel_review(seed: bytes, moves: str, goal: int, seats: Iterable[int]) -> None:
    """Print a review of a duel for each of ``seats``."""
    choices = review.review_duel(seed, moves, goal).choices
    for seat in seats:
        mistakes = [_duel_mistake(one) for one in choices if one.cost and one.before.seat == seat]
        share = accuracy.duel_accuracy(seed, moves, goal, seat)
        _print_review(f"REVIEW FOR PLAYER {seat}", mistakes, share)


def print_poker_review(seed: bytes, moves: Sequence[Sequence[int]], seats: Iterable[int]) -> None:
    """Print a review of a poker game for each of ``seats``."""
    choices = review.review_poker(seed, moves).choices
    for seat in seats:
        mistakes = [_poker_mistake(one) for one in choices if one.cost and one.seat == seat]
        share = accuracy.poker_accuracy(seed, moves, seat)
        _print_review(f"REVIEW FOR PLAYER {seat}", mistakes, share)


def _print_review(title: str, mistakes: list[str], share: float | None) -> None:
    print(f"\n{title}")
    print("\n".join(mistakes) or "No mistakes.")
    if share is None:
        print("Accuracy: none, since nothing was at stake")
    else:
        # Only perfect play shows as 100%.
        print(f"Accuracy: {100 if share == 1 else min(round(100 * share), 99)}%")


def _duel_mistake(choice: review.DuelChoice) -> str:
    goal, score, opponent_score, running_score = choice.before.position
    rule = _rule(duel_advice(goal, score, opponent_score, running_score))
    return (
        f"Game score {score}, opponent {opponent_score}, "
        f"running score {running_score}: {_WRONG_MOVE[choice.move]}.\n"
        f"  Cost: {_chance_lost(choice.cost)}\n"
        f"  Rule: {rule}"
    )


def _poker_mistake(choice: review.PokerChoice) -> str:
    return (
        f"With {spaced(choice.dealt)}, you kept {_keep(choice.kept)}, "
        f"but keeping {_keep(choice.best)} was best.\n"
        f"  Cost: {_chance_lost(choice.cost)}"
    )


def _rule(advice: Advice) -> str:
    """Return the rule to remember after a mistake in Pig."""
    if advice.hold_wins:
        return "Hold would have won."
    if not advice.holds:
        return "With these scores, roll on to the goal."
    spans = ", or ".join(_span(holds, advice.points_needed) for holds in advice.holds)
    rule = f"With these scores, hold when your running score is {spans}."
    if len(advice.holds) > 1:
        rule += " In between, roll."
    if advice.roll_on_from:
        return f"{rule} From {advice.roll_on_from}, roll on to the goal."
    return rule


def _span(holds: range, points_needed: int) -> str:
    if holds.stop == points_needed:
        return f"{holds[0]} or more"
    return f"{holds[0]} to {holds[-1]}" if len(holds) > 1 else str(holds[0])


def _chance_lost(cost: float) -> str:
    points = f"{100 * cost:.1f}" if cost >= 0.001 else "under 0.1"
    return f"{points} percentage points of winning chance"


def _keep(faces: tuple[int, ...]) -> str:
    return "all" if len(faces) == poker.HAND_SIZE else spaced(faces) or "none"
