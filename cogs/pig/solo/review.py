"""The review of solo Pig, in turns."""

from functools import partial

from dicecore.accuracy import is_choice
from dicecore.pig_solver import hold_at
from dicecore.review import PigChoice, review_pig

from ...core.games import review
from ...core.games.game import Ending
from ...core.games.renderer import DiceRow
from ...core.ui.context import RenderContext
from ...core.ui.message import BLANK, Message, card
from ..review import mistake
from . import board
from .game import Solo


def draw(game: Solo, _reader: int | None, context: RenderContext) -> Message:
    """Go through a game."""
    found = review_pig(game.seed, game.moves, game.goal)
    choices = [
        _choice(one, context)
        for one in found.choices
        if is_choice(game.goal - one.before.score, one.before.running_score, one.move)
    ]
    par, result = round(found.expected, 2), round(found.result, 2)
    cost = sum(one.cost for one in choices)
    luck = context.signed(round(result - par - cost, 2), 2)
    if game.ending is Ending.FINISHED:
        total = context.say("Result: {turns} turns", turns=context.number(result, 2))
    else:
        total = context.say("Heading for: {turns} turns", turns=context.number(result, 2))
    lines = [
        *review.accuracy_lines(game, 1, context),
        *review.choice_lines(choices, partial(_turns, context), context),
        BLANK,
        f"**{context.say('Luck or choices?')}**",
        context.say("Par, with perfect play: {turns} turns", turns=context.number(par, 2)),
        context.say("Choices: {turns} turns", turns=context.signed(cost, 2)),
        context.say("Lucky dice: {turns} turns", turns=luck)
        if luck.startswith("−")
        else context.say("Unlucky dice: {turns} turns", turns=luck),
        f"**{total}**",
    ]
    outcome = [board.outcome(game, context), *board.cost_of_leaving(game, 1, context)[:1]]
    return Message(
        " ".join(outcome), card(lines).set_footer(text=review.accuracy_explained(context))
    )


def dice_rows(game: Solo, context: RenderContext) -> list[DiceRow]:
    """List the dice turn by turn."""
    return [
        DiceRow(context.say("Turn {turn}", turn=number), dice)
        for number, dice in enumerate(game.turns, start=1)
    ]


def _choice(choice: PigChoice, context: RenderContext) -> review.Choice:
    if not choice.cost:
        return review.Choice()
    cost, before = max(round(choice.cost, 2), 0.01), choice.before
    position = context.say("Turn {turn}, with {score} banked", turn=before.turn, score=before.score)
    rule = hold_at(before.goal, before.score)
    words = mistake(
        context, position, choice.move, before.running_score, _turns(context, cost), rule
    )
    return review.Choice(cost, words)


def _turns(context: RenderContext, turns: float) -> str:
    return context.say("{turns} turns", turns=context.number(turns, 2))
