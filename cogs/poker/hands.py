"""The names of poker hands."""

from dicecore.poker import Category, hand_value

from ..core.text import translatable
from ..core.ui.writer import Writer, digits

_CATEGORIES = {
    Category.FIVE_OF_A_KIND: translatable("Five of a kind"),
    Category.FOUR_OF_A_KIND: translatable("Four of a kind"),
    Category.FULL_HOUSE: translatable("Full house"),
    Category.STRAIGHT: translatable("Straight"),
    Category.THREE_OF_A_KIND: translatable("Three of a kind"),
    Category.TWO_PAIR: translatable("Two pair"),
    Category.ONE_PAIR: translatable("One pair"),
    # Translators: the lowest poker hand, with no two dice alike.
    Category.NOTHING: translatable("Nothing"),
}
_HANDS = {
    # Translators: in the names of hands, {first}, {second} and {last} are faces from 1 to 6, and
    # the "s" makes a plural: "sixes".
    Category.FIVE_OF_A_KIND: translatable("Five of a kind, {first}s"),
    Category.FOUR_OF_A_KIND: translatable("Four of a kind, {first}s"),
    # Translators: three dice show {first}, and two show {second}.
    Category.FULL_HOUSE: translatable("Full house, {first}s over {second}s"),
    # Translators: five faces in a row, such as 2 to 6.
    Category.STRAIGHT: translatable("Straight, {last} to {first}"),
    Category.THREE_OF_A_KIND: translatable("Three of a kind, {first}s"),
    Category.TWO_PAIR: translatable("Two pair, {first}s and {second}s"),
    # Translators: {first} is a die's face, as in "One pair, 4s".
    Category.ONE_PAIR: translatable("One pair, {first}s"),
    # Translators: {first} is the highest die.
    Category.NOTHING: translatable("Nothing, {first} high"),
}


def category_name(writer: Writer, category: Category) -> str:
    """Name a kind of hand, such as "Full house"."""
    return writer.say(_CATEGORIES[category])


def hand_name(writer: Writer, dice: tuple[int, ...]) -> str:
    """Name five dice, such as "Full house, 5s over 2s"."""
    category, faces = hand_value(dice)
    second = faces[1] if len(faces) > 1 else None
    return writer.say(_HANDS[category], first=faces[0], second=second, last=faces[-1])


def why_better(writer: Writer, better: tuple[int, ...], worse: tuple[int, ...]) -> str:
    """Say what decided between two different hands."""
    won, lost = hand_value(better), hand_value(worse)
    name, other = category_name(writer, won.category), category_name(writer, lost.category)
    if won.category != lost.category:
        # Translators: both are names of hands.
        return writer.say("{better} beats {worse}.", better=name, worse=other)
    at = next(at for at, face in enumerate(won.faces) if face != lost.faces[at])
    high, low = (
        digits([value.faces[at]] * hand.count(value.faces[at]))
        for value, hand in ((won, better), (lost, worse))
    )
    if at == 0:
        return writer.say(
            "{hand} each, so the higher dice decide: {high} beats {low}.",
            hand=name,
            high=high,
            low=low,
        )
    shared = digits(face for face in won.faces[:at] for _ in range(better.count(face)))
    return writer.say(
        "Both have {shared}, so the next dice decide: {high} beats {low}.",
        shared=shared,
        high=high,
        low=low,
    )
