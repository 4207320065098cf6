"""The review of a Pig duel."""

from functools import partial

from dicecore.accuracy import is_choice
from dicecore.pig import HOLD
from dicecore.review import DuelChoice, review_duel

from ...model.duel import Duel
from ...model.match import other_seat
from ..look import Look
from ..message import Message
from . import choices, match


def review(game: Duel, seat: int, look: Look) -> Message:
    """Go through a game."""
    found = review_duel(game.seed, game.moves, game.goal, forfeited_by=game.forfeit)
    made: dict[int, list[choices.Choice]] = {1: [], 2: []}
    for one in found.choices:
        before = one.before
        if is_choice(game.goal - before.scores[before.seat - 1], before.running_score, one.move):
            made[before.seat].append(_choice(one, look))
    told = {at: choices.lines(look, own, partial(match.percent, look)) for at, own in made.items()}
    return match.review(game, seat, look, found, made, told)


def _choice(choice: DuelChoice, look: Look) -> choices.Choice:
    if not choice.cost:
        return choices.Choice(is_best=True, cost=0, words="")
    cost, before = max(round(100 * choice.cost, 1), 0.1), choice.before
    position = look.say(
        "At {own} to {other}, with {running} at risk.",
        own=before.scores[before.seat - 1],
        other=before.scores[other_seat(before.seat) - 1],
        running=before.running_score,
    )
    held = choice.move == HOLD
    words = choices.roll_or_hold(look, position, held=held, cost=match.percent(look, cost))
    return choices.Choice(is_best=False, cost=cost, words=words)
