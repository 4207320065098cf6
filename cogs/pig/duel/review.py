"""The review of a Pig duel."""

import itertools
from functools import partial

from dicecore.accuracy import is_choice
from dicecore.duel_solver import hold_at
from dicecore.review import DuelChoice, review_duel

from ...core.games import review
from ...core.games.match import other_seat
from ...core.games.renderer import DiceRow
from ...core.ui.context import RenderContext
from ...core.ui.message import Message
from ..review import mistake
from .game import Duel


def draw(game: Duel, reader: int | None, context: RenderContext) -> Message:
    """Go through a game."""
    found = review_duel(game.seed, game.moves, game.goal)
    choices: dict[int, list[review.Choice]] = {1: [], 2: []}
    for one in found.choices:
        before = one.before
        if is_choice(game.goal - before.scores[before.seat - 1], before.running_score, one.move):
            choices[before.seat].append(_choice(one, context))
    told = {
        seat: review.choice_lines(own, partial(_chance, context), context)
        for seat, own in choices.items()
    }
    return review.match_review(game, reader, context, found, choices, told)


def dice_rows(game: Duel, context: RenderContext) -> list[DiceRow]:
    """List the dice turn by turn, under each player's name."""
    names = itertools.cycle(map(context.name, game.players))
    return [DiceRow(name, dice) for name, dice in zip(names, game.turns, strict=False)]


def _choice(choice: DuelChoice, context: RenderContext) -> review.Choice:
    if not choice.cost:
        return review.Choice()
    cost, before = max(round(100 * choice.cost, 1), 0.1), choice.before
    own, other = before.scores[before.seat - 1], before.scores[other_seat(before.seat) - 1]
    position = context.say("With {own} banked, against {other}", own=own, other=other)
    rule = hold_at(before.goal, own, other)
    words = mistake(
        context, position, choice.move, before.running_score, _chance(context, cost), rule
    )
    return review.Choice(cost, words)


def _chance(context: RenderContext, points: float) -> str:
    return context.say("{percent}% winning chance", percent=context.number(points, 1))
