"""What ``--review`` prints after a game: each mistake, its cost, and the accuracy."""

from collections.abc import Iterable, Sequence

from . import accuracy, duel_solver, pig, pig_solver, poker, review
from ._terminal import spaced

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
            rule = _rule(pig_solver.hold_at(goal, state.score), state.running_score, choice.move)
            mistakes.append(
                f"Turn {state.turn}, game score {state.score}, "
                f"running score {state.running_score}: {_WRONG_MOVE[choice.move]}.\n"
                f"  Cost: {cost} turns\n"
                f"  Rule: with {state.score} banked, {rule}."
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
    goal, score, opponent_score, running_score = duel_solver._position(choice.before)
    rule = _rule(duel_solver.hold_at(goal, score, opponent_score), running_score, choice.move)
    return (
        f"Game score {score}, opponent {opponent_score}, "
        f"running score {running_score}: {_WRONG_MOVE[choice.move]}.\n"
        f"  Cost: {_chance_lost(choice.cost)}\n"
        f"  Rule: with {score} banked against {opponent_score}, {rule}."
    )


def _poker_mistake(choice: review.PokerChoice) -> str:
    return (
        f"With {spaced(choice.dealt)}, you kept {_keep(choice.kept)}, "
        f"but keeping {_keep(choice.best)} was best.\n"
        f"  Cost: {_chance_lost(choice.cost)}"
    )


def _rule(hold_at: int | None, running_score: int, wrong_move: str) -> str:
    """Return the rule to remember after a mistake in Pig."""
    if hold_at is None:
        return "roll on to the goal, then hold"
    if wrong_move == pig.HOLD and running_score > hold_at:
        # Without the second part, the rule would seem to praise the mistake.
        return f"hold at {hold_at}, but at {running_score} it pays to roll on"
    return f"hold at {hold_at}"


def _chance_lost(cost: float) -> str:
    points = f"{100 * cost:.1f}" if cost >= 0.001 else "under 0.1"
    return f"{points} percentage points of winning chance"


def _keep(faces: tuple[int, ...]) -> str:
    return "all" if len(faces) == poker.HAND_SIZE else spaced(faces) or "none"
