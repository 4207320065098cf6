"""The review of solo Pig, in turns."""

from functools import partial

from dicecore.accuracy import is_choice
from dicecore.advice import solo_advice
from dicecore.review import PigChoice, review_pig

from ...core.model.game import Ending
from ...core.ui.message import BLANK, Message, card
from ...core.ui.renderer import DiceRow
from ...core.ui.writer import Writer
from ...games import review
from ..review import mistake
from . import board
from .game import Solo


def draw(game: Solo, _reader: int | None, writer: Writer) -> Message:
    """Go through a game."""
    found = review_pig(game.seed, game.moves, game.goal, abandoned=bool(game.forfeit))
    choices = [
        _choice(one, writer)
        for one in found.choices
        if is_choice(game.goal - one.before.score, one.before.running_score, one.move)
    ]
    par, result = round(found.expected, 2), round(found.result, 2)
    cost = sum(one.cost for one in choices)
    leaving = round(found.forfeit, 2)
    luck = writer.signed(round(result - par - cost - leaving, 2), 2)
    if game.ending is Ending.FINISHED or game.forfeit:
        total = writer.say("Result: {turns} turns", turns=writer.number(result, 2))
    else:
        # Translators: what an unfinished game would have taken.
        total = writer.say("Heading for: {turns} turns", turns=writer.number(result, 2))
    lines = [
        *review.accuracy_lines(game, 1, writer),
        *review.choice_lines(choices, partial(_turns, writer), writer),
        BLANK,
        f"**{writer.say('Luck or choices?')}**",
        writer.say("Par, with perfect play: {turns} turns", turns=writer.number(par, 2)),
        # Translators: what mistakes added, such as "+0.25".
        writer.say("Choices: {turns} turns", turns=writer.signed(cost, 2)),
        # Translators: what luck saved, such as "−1.20".
        writer.say("Lucky dice: {turns} turns", turns=luck)
        if luck.startswith("−")
        # Translators: what luck added, such as "+1.20".
        else writer.say("Unlucky dice: {turns} turns", turns=luck),
    ]
    if game.forfeit:
        # Translators: what quitting added to the game's turns, such as "+1.53".
        lines.append(writer.say("Leaving early: {turns} turns", turns=writer.signed(leaving, 2)))
    lines.append(f"**{total}**")
    outcome = [board.outcome(game, writer), *board.cost_of_leaving(game, 1, writer)[:1]]
    return Message(
        " ".join(outcome), card(lines).set_footer(text=review.accuracy_explained(writer))
    )


def dice_rows(game: Solo, writer: Writer) -> list[DiceRow]:
    """List the dice turn by turn."""
    return [
        DiceRow(writer.say("Turn {turn}", turn=number), dice)
        for number, dice in enumerate(game.turns, start=1)
    ]


def _choice(choice: PigChoice, writer: Writer) -> review.Choice:
    if not choice.cost:
        return review.Choice()
    cost, before = max(round(choice.cost, 2), 0.01), choice.before
    position = writer.say("Turn {turn}, with {score} banked", turn=before.turn, score=before.score)
    advice = solo_advice(before.goal, before.score, before.running_score)
    words = mistake(writer, position, choice.move, _turns(writer, cost), advice)
    return review.Choice(cost, words)


def _turns(writer: Writer, turns: float) -> str:
    return writer.say("{turns} turns", turns=writer.number(turns, 2))
