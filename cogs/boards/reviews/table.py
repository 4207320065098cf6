"""The review of a table. No best play is known, so it tells the rounds."""

from dicecore.table import Round

from ...model.table import Table
from ..look import Look, digits
from ..message import Message, card

_NAMES_IN_A_LINE = 3
_ROOM = 3800  # Of the 4096 characters that Discord allows.


def review(game: Table, _seat: int, look: Look) -> Message:
    """Go through a game: all of it if that fits, or else its last rounds."""
    rounds = game.state.rounds
    told: list[str] = []
    for number in range(len(rounds), 0, -1):
        story = _round(game, number, rounds[number - 1], look)
        if told and _size(story) + sum(map(_size, told)) > _ROOM:
            left_out = look.count(
                "{n} earlier round is left out.", "{n} earlier rounds are left out.", number
            )
            told.insert(0, left_out)
            break
        told.insert(0, story)
    summary = look.count(
        "This game took {n} round. A table has no known best play, so here is what happened.",
        "This game took {n} rounds. A table has no known best play, so here is what happened.",
        len(rounds),
    )
    return Message(summary, card(told))


def _round(game: Table, number: int, played: Round, look: Look) -> str:
    def names(seats: tuple[int, ...]) -> str:
        return look.names([game.player(seat) for seat in seats], most=_NAMES_IN_A_LINE)

    lines = [f"**{look.say('ROUND {round}', round=number)}** · {digits(played.dice)}"]
    for throw in played.throws:
        points = throw.running_score
        if throw.held:
            banked = look.say("Banked {points}: {names}", points=points, names=names(throw.held))
            lines.append(f"💰 {banked}")
        if throw.die == 1:
            lost = look.say(
                "Lost {points} to a 1: {names}", points=points, names=names(throw.rolled)
            )
            lines.append(f"💥 {lost}")
    return "\n".join(lines)


def _size(text: str) -> int:
    """Count as Discord may, with an emoji as two."""
    return len(text.encode("utf-16-le")) // 2 + 1
