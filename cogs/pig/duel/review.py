"""The review of a Pig duel."""

import itertools
from functools import partial

from dicecore.accuracy import is_choice
from dicecore.advice import duel_advice
from dicecore.review import DuelChoice, review_duel

from ...core.ui.message import Message
from ...core.ui.names import Names
from ...core.ui.renderer import DiceRow
from ...core.ui.writer import Writer
from ...games import review
from ..review import mistake
from .game import Duel


def draw(game: Duel, reader: int | None, writer: Writer) -> Message:
    """Go through a game."""
    found = review_duel(game.seed, game.moves, game.goal)
    choices: dict[int, list[review.Choice]] = {1: [], 2: []}
    for one in found.choices:
        before = one.before
        if is_choice(game.goal - before.scores[before.seat - 1], before.running_score, one.move):
            choices[before.seat].append(_choice(one, writer))
    told = {
        seat: review.choice_lines(own, partial(_chance, writer), writer)
        for seat, own in choices.items()
    }
    return review.match_review(game, reader, writer, found, choices, told)


def dice_rows(game: Duel, writer: Writer) -> list[DiceRow]:
    """List the dice turn by turn, under each player's name."""
    names = itertools.cycle(map(Names(game.players, writer).of, game.seats))
    return [DiceRow(name, dice) for name, dice in zip(names, game.turns, strict=False)]


def _choice(choice: DuelChoice, writer: Writer) -> review.Choice:
    if not choice.cost:
        return review.Choice()
    cost, before = max(round(100 * choice.cost, 1), 0.1), choice.before
    _, own, other, _ = before.position
    # Translators: the two players' game scores.
    position = writer.say("With {own} banked, against {other}", own=own, other=other)
    advice = duel_advice(*before.position)
    words = mistake(writer, position, choice.move, _chance(writer, cost), advice)
    return review.Choice(cost, words)


def _chance(writer: Writer, points: float) -> str:
    return writer.say("{percent}% winning chance", percent=writer.number(points, 1))
