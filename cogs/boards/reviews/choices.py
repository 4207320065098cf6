"""What reviews share: the verdict, accuracy, and a list of choices that stays short."""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..look import Look

_MISTAKES_SHOWN = 6


class Choice(NamedTuple):
    """One choice, with its cost rounded as it is printed."""

    is_best: bool
    cost: float
    words: str
    """What was chosen, in which position, and what was better."""


def verdict(look: Look, name: str, choices: Sequence[Choice]) -> str:
    """Say in one sentence how well a player chose."""
    missed = sum(not choice.is_best for choice in choices)
    if not choices:
        return look.say("{name} had no choice to make.", name=name)
    if not missed:
        return f"⭐ {look.say('{name} played perfectly.', name=name)}"
    return look.count(
        "{name} missed the best move once.",
        "{name} missed the best move {n} times.",
        missed,
        name=name,
    )


def accuracy(look: Look, share: float | None) -> str:
    """Give an accuracy. Only perfect play shows as 100%."""
    if share is None:
        return look.say("Accuracy: none, since nothing was at stake")
    percent = 100 if share == 1 else min(round(100 * share), 99)
    return look.say("Accuracy: {percent}%", percent=percent)


def given_up(look: Look) -> str:
    """Say why the skill board will not show the accuracy of a player who forfeited."""
    return look.say("On the skill board, a game that is given up counts as 0%.")


def lines(look: Look, choices: Sequence[Choice], cost_words: Callable[[float], str]) -> list[str]:
    """List mistakes in order, with each run of best choices in one line.

    A long game shows its costliest mistakes, and one line for all the rest.
    """
    mistakes = sorted((one for one in choices if not one.is_best), key=lambda one: -one.cost)
    if len(mistakes) > _MISTAKES_SHOWN:
        rest = look.count(
            "The other {n} choice cost {cost}.",
            "The other {n} choices cost {cost} in all.",
            len(choices) - _MISTAKES_SHOWN,
            cost=cost_words(sum(one.cost for one in mistakes[_MISTAKES_SHOWN:])),
        )
        return [*(f"❌ {one.words}" for one in mistakes[:_MISTAKES_SHOWN]), rest]
    listed = []
    for is_best, run in itertools.groupby(choices, key=lambda one: one.is_best):
        if is_best:
            listed.append(
                f"✅ {look.count('{n} right choice', '{n} right choices', len(list(run)))}"
            )
        else:
            listed += [f"❌ {one.words}" for one in run]
    return listed


def roll_or_hold(look: Look, position: str, *, held: bool, cost: str) -> str:
    """Say that a Pig move was the worse of the two."""
    if held:
        return f"{position} {look.say('Holding cost {cost}: rolling was better.', cost=cost)}"
    return f"{position} {look.say('Rolling cost {cost}: holding was better.', cost=cost)}"
