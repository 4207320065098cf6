"""The review of a game for two, in percentage points of the chance of winning."""

from collections.abc import Mapping, Sequence

from dicecore.review import DuelReview, PokerReview

from ...model.match import Match, other_seat
from ...model.result import Status
from ..look import Look
from ..message import BLANK, Message, card
from . import choices


def percent(look: Look, points: float) -> str:
    """Give a chance that is already in percent."""
    return look.say("{percent}%", percent=look.number(points, 1))


def review(
    game: Match,
    seat: int,
    look: Look,
    found: DuelReview | PokerReview,
    made: Mapping[int, Sequence[choices.Choice]],
    told: Mapping[int, Sequence[str]],
) -> Message:
    """Put together each seat's choices, as ``told``, and the split from the side of ``seat``."""
    names = {at: look.name(game.player(at)) for at in (1, 2)}
    lines = []
    for at, name in names.items():
        lines += [f"**{name}** · {choices.accuracy(look, game.accuracy(at))}", *told[at]]
        lines += [choices.given_up(look), BLANK] if game.forfeit == at else [BLANK]
    lines += [
        f"**{look.say('Luck or choices?')}**",
        look.say("The chance that {name} wins. A draw counts as half.", name=names[seat]),
        *_split(game, seat, look, found, made),
    ]
    verdicts = (choices.verdict(look, name, made[at]) for at, name in names.items())
    return Message("\n".join(verdicts), card(lines))


def _split(
    game: Match,
    seat: int,
    look: Look,
    found: DuelReview | PokerReview,
    made: Mapping[int, Sequence[choices.Choice]],
) -> list[str]:
    def own_side(chance: float) -> float:
        return round(100 * (chance if seat == 1 else 1 - chance), 1)

    def signed(points: float) -> str:
        return look.say("{percent}%", percent=look.signed(points, 1))

    start, result = own_side(found.expected), own_side(found.result)
    lines = [look.say("At the start: {chance}", chance=percent(look, start))]
    luck = result - start
    for at, sign in ((seat, -1), (other_seat(seat), 1)):
        change = sign * sum(one.cost for one in made[at])
        name = look.name(game.player(at))
        lines.append(look.say("Choices by {name}: {chance}", name=name, chance=signed(change)))
        luck -= change
    if game.forfeit:
        change = round(100 * found.forfeit, 1) * (1 if seat == 1 else -1)
        name = look.name(game.player(game.forfeit))
        lines.append(look.say("Forfeit by {name}: {chance}", name=name, chance=signed(change)))
        luck -= change
    lines.append(look.say("Luck: {chance}", chance=signed(round(luck, 1))))
    if game.status is Status.VOID:
        return [*lines, f"**{look.say('When it ended: {chance}', chance=percent(look, result))}**"]
    return [*lines, f"**{look.say('Result: {chance}', chance=percent(look, result))}**"]
