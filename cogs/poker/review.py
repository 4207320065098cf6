"""The review of dice poker."""

import itertools

from dicecore.dice import stream
from dicecore.poker import HAND_SIZE
from dicecore.review import PokerChoice, review_poker

from ..core.ui.message import Message
from ..core.ui.names import name_of
from ..core.ui.renderer import DiceRow
from ..core.ui.writer import Writer, digits
from ..games import review
from .game import Poker


def draw(game: Poker, reader: int | None, writer: Writer) -> Message:
    """Go through a game."""
    found = review_poker(game.seed, game.rerolls)
    choices: dict[int, list[review.Choice]] = {1: [], 2: []}
    for one in found.choices:
        against = game.state.against if one.seat == 2 else None
        choices[one.seat].append(_choice(one, against, writer))
    told = {seat: [one.words for one in own] for seat, own in choices.items()}
    message = review.match_review(game, reader, writer, found, choices, told)
    assert message.embed is not None, "every review has one"
    footer = [review.accuracy_explained(writer), writer.say("A draw counts as half a win.")]
    message.embed.set_footer(text=" ".join(footer))
    return message


def dice_rows(game: Poker, writer: Writer) -> list[DiceRow]:
    """List each player's first throw and re-roll."""
    dice, rows = stream(game.seed), []
    for seat, turn in enumerate(game.state.turns, start=1):
        name = name_of(game, seat, writer)
        rows.append(DiceRow(name, tuple(itertools.islice(dice, HAND_SIZE))))
        if turn.got:
            # Translators: a label, before the dice that a player's re-roll gave.
            label = writer.say("{name}, re-roll", name=name)
            rows.append(DiceRow(label, tuple(itertools.islice(dice, len(turn.got)))))
    return rows


def _choice(choice: PokerChoice, against: tuple[int, ...] | None, writer: Writer) -> review.Choice:
    def option(kept: tuple[int, ...], percent: float) -> str:
        chance = writer.percent(percent)
        if kept == against:
            return writer.say(
                "keep all, for a certain draw, which is worth {chance}", chance=chance
            )
        if len(kept) == HAND_SIZE:
            return writer.say("keep all, for a chance of {chance}", chance=chance)
        if len(kept) == 1:
            # Translators: {die} is a face. "Keep 6" would read as six dice.
            return writer.say(
                "keep the {die}, for a chance of {chance}", die=kept[0], chance=chance
            )
        if kept:
            dice = digits(kept)
            return writer.say("keep {dice}, for a chance of {chance}", dice=dice, chance=chance)
        return writer.say("keep none, for a chance of {chance}", chance=chance)

    played, best = _percent(choice.chance), _percent(choice.best_chance)
    lines = [writer.dice(choice.dealt)]
    if against:
        # Translators: the opponent's hand.
        lines.append(writer.say("To beat: {dice}", dice=digits(against)))
    if choice.cost:
        lines += [
            # Translators: {option} is what the player did, such as "keep all, ...".
            f"❌ {writer.say('Played: {option}', option=option(choice.kept, played))}",
            # Translators: {option} is the best choice, such as "keep all, ...".
            f"💡 {writer.say('Best: {option}', option=option(choice.best, best))}",
        ]
    else:
        verdict = writer.say("Played, and best: {option}", option=option(choice.kept, played))
        lines.append(f"✅ {verdict}")
    return review.Choice(round(best - played, 1), "\n".join(lines))


def _percent(chance: float) -> float:
    """Round a chance, but never to a certainty that it is not."""
    return 100 * chance if chance in (0, 1) else min(max(round(100 * chance, 1), 0.1), 99.9)
