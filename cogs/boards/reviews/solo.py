"""The review of solo Pig, in turns."""

from functools import partial

from dicecore.accuracy import is_choice
from dicecore.pig import HOLD
from dicecore.review import PigChoice, review_pig

from ...model.game import Ending
from ...model.solo import Solo
from ..look import Look
from ..message import BLANK, Message, card
from . import choices


def review(game: Solo, _seat: int, look: Look) -> Message:
    """Go through a game."""
    found = review_pig(game.seed, game.moves, game.goal, abandoned=bool(game.forfeit))
    made = [
        _choice(one, look)
        for one in found.choices
        if is_choice(game.goal - one.before.score, one.before.running_score, one.move)
    ]
    par, result, leaving = (round(one, 2) for one in (found.expected, found.result, found.forfeit))
    cost = sum(one.cost for one in made)
    luck = round(result - par - cost - leaving, 2)
    split = [
        look.say("Par, with perfect play: {turns} turns", turns=look.number(par, 2)),
        look.say("Choices: {turns} turns", turns=look.signed(cost, 2)),
    ]
    if game.forfeit:
        split.append(look.say("Leaving: {turns} turns", turns=look.signed(leaving, 2)))
    if luck > 0:
        split.append(look.say("Unlucky dice: {turns} turns", turns=look.signed(luck, 2)))
    else:
        split.append(look.say("Lucky dice: {turns} turns", turns=look.signed(luck, 2)))
    if game.ending is Ending.STOPPED:
        total = look.say("Heading for: {turns} turns", turns=look.number(result, 2))
    else:
        total = look.say("Result: {turns} turns", turns=look.number(result, 2))
    lines = [
        f"**{choices.accuracy(look, game.accuracy(1))}**",
        *choices.lines(look, made, partial(_turns, look)),
        *([choices.given_up(look)] if game.forfeit else []),
        BLANK,
        f"**{look.say('Luck or choices?')}**",
        *split,
        f"**{total}**",
    ]
    return Message(choices.verdict(look, look.name(game.player(1)), made), card(lines))


def _choice(choice: PigChoice, look: Look) -> choices.Choice:
    if not choice.cost:
        return choices.Choice(is_best=True, cost=0, words="")
    cost, before = max(round(choice.cost, 2), 0.01), choice.before
    position = look.say(
        "Turn {turn}, with {score} banked and {running} at risk.",
        turn=before.turn,
        score=before.score,
        running=before.running_score,
    )
    words = choices.roll_or_hold(look, position, held=choice.move == HOLD, cost=_turns(look, cost))
    return choices.Choice(is_best=False, cost=cost, words=words)


def _turns(look: Look, turns: float) -> str:
    return look.say("{turns} turns", turns=look.number(turns, 2))
