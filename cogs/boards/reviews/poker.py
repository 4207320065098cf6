"""The review of dice poker."""

from dicecore.poker import HAND_SIZE
from dicecore.review import PokerChoice, review_poker

from ...model.poker import Poker
from ..look import Look, digits
from ..message import Message
from . import choices, match


def review(game: Poker, seat: int, look: Look) -> Message:
    """Go through a game."""
    found = review_poker(game.seed, game.rerolls, forfeited_by=game.forfeit)
    made: dict[int, list[choices.Choice]] = {1: [], 2: []}
    for one in found.choices:
        made[one.seat].append(_choice(one, game.state.against if one.seat == 2 else None, look))
    told = {at: [one.words for one in own] for at, own in made.items()}
    return match.review(game, seat, look, found, made, told)


def _choice(choice: PokerChoice, against: tuple[int, ...] | None, look: Look) -> choices.Choice:
    def option(kept: tuple[int, ...], percent: float) -> str:
        chance = match.percent(look, percent)
        if len(kept) == HAND_SIZE and kept == against:
            return look.say("keep all, for a certain draw, which is worth {chance}", chance=chance)
        if len(kept) == HAND_SIZE:
            return look.say("keep all, for a chance of {chance}", chance=chance)
        if kept:
            return look.say(
                "keep {dice}, for a chance of {chance}", dice=digits(kept), chance=chance
            )
        return look.say("keep none, for a chance of {chance}", chance=chance)

    played, best = _percent(choice.chance), _percent(choice.best_chance)
    lines = [look.dice(choice.dealt)]
    if against:
        lines.append(look.say("To beat: {dice}", dice=digits(against)))
    if not choice.cost:
        lines.append(
            f"✅ {look.say('Played, and best: {option}', option=option(choice.kept, played))}"
        )
    else:
        lines += [
            f"❌ {look.say('Played: {option}', option=option(choice.kept, played))}",
            f"💡 {look.say('Best: {option}', option=option(choice.best, best))}",
        ]
    return choices.Choice(not choice.cost, round(best - played, 1), "\n".join(lines))


def _percent(chance: float) -> float:
    """Round a chance, but never to a certainty that it is not."""
    return 100 * chance if chance in (0, 1) else min(max(round(100 * chance, 1), 0.1), 99.9)
