"""What reviews share: accuracy, a list of mistakes that stays short, and the part of luck.

Figures are rounded before they are added, and luck takes up the rounding, so that every sum holds
as it is printed.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from ..core.model.game import Ending, Game
from ..core.model.match import Match, other_seat
from ..core.ui.message import BLANK, Message, card
from ..core.ui.names import name_of
from ..core.ui.writer import Writer
from . import board, match_board

_MISTAKES_SHOWN = 5


class Choice(NamedTuple):
    """One choice, with its cost rounded as it is printed. A best choice costs 0."""

    cost: float = 0
    words: str = ""
    """What was chosen, in which position, and what was better."""


class Chances(Protocol):
    """Player 1's chance of winning, as `dicecore.review` gives it."""

    @property
    def expected(self) -> float:
        """At the start."""

    @property
    def result(self) -> float:
        """At the end."""


def accuracy_lines(game: Game, seat: int, writer: Writer) -> list[str]:
    """Give a player's accuracy, and what counts instead if they gave up."""
    share = game.accuracy(seat)
    if share is None:
        # Translators: the player made no choice that could be right or wrong.
        words = writer.say("No choice to judge.")
    else:
        percent = 100 if share == 1 else min(round(100 * share), 99)  # Only perfect play is 100%.
        words = f"**{writer.say('Accuracy: {percent}%', percent=percent)}**"
    if board.skill_cost(game, seat, writer):
        return [words, writer.say("Given up, so on the skill board it counts as 0%.")]
    return [words]


def accuracy_explained(writer: Writer) -> str:
    """Say what accuracy is."""
    return writer.say(
        "Accuracy judges choices, not dice: 100% is perfect play, and 0% is blind guessing."
    )


def choice_lines(
    choices: Sequence[Choice], cost_words: Callable[[float], str], writer: Writer
) -> list[str]:
    """Count the best choices, and list the mistakes in order: in a long game, the costliest."""
    if not choices:
        return []
    mistakes = [(at, one) for at, one in enumerate(choices) if one.cost]
    best = writer.say(
        # Translators: how many of a player's choices were the best.
        "Best choices: {best} of {all}",
        best=len(choices) - len(mistakes),
        all=len(choices),
    )
    by_cost = sorted(mistakes, key=lambda mistake: -mistake[1].cost)
    shown, rest = sorted(by_cost[:_MISTAKES_SHOWN]), by_cost[_MISTAKES_SHOWN:]
    lines = [f"✅ {best}", *(f"❌ {one.words}" for _, one in shown)]
    if rest:
        lines.append(
            writer.count(
                "{n} smaller mistake cost {cost}.",
                "{n} smaller mistakes cost {cost} in all.",
                len(rest),
                cost=cost_words(sum(one.cost for _, one in rest)),
            )
        )
    return lines


def match_review(
    game: Match,
    reader: int | None,
    writer: Writer,
    found: Chances,
    choices: Mapping[int, Sequence[Choice]],
    told: Mapping[int, Sequence[str]],
) -> Message:
    """Put together the review of a game for two, with the reader's own side first.

    ``choices`` and ``told``, the lines about them, are by seat.
    """
    side = reader or 1
    lines = []
    for seat in (side, other_seat(side)):
        name = f"### {name_of(game, seat, writer)}"
        lines += [name, *accuracy_lines(game, seat, writer), *told[seat]]
    lines += [BLANK, *_luck_or_choices(game, side, writer, found, choices)]
    embed = card(lines).set_footer(text=accuracy_explained(writer))
    return Message(match_board.outcome(game, writer), embed)


def _luck_or_choices(
    game: Match,
    side: int,
    writer: Writer,
    found: Chances,
    choices: Mapping[int, Sequence[Choice]],
) -> list[str]:
    """Split the change in one side's chance of winning, in percentage points."""

    def signed(points: float) -> str:
        return writer.say("{percent}%", percent=writer.signed(points, 1))

    start, end = (
        round(100 * (chance if side == 1 else 1 - chance), 1)
        for chance in (found.expected, found.result)
    )
    whose = writer.say("The chance that {name} wins:", name=name_of(game, side, writer))
    lines = [
        # Translators: a heading: which of the two decided the game.
        f"**{writer.say('Luck or choices?')}**",
        whose,
        # Translators: {chance} is a chance of winning, such as "53.1%".
        writer.say("At the start: {chance}", chance=writer.percent(start)),
    ]
    luck = end - start
    for seat, sign in ((side, -1), (other_seat(side), 1)):
        change = sign * sum(one.cost for one in choices[seat])
        name = name_of(game, seat, writer)
        # Translators: what their choices did to that chance, such as "−2.4%".
        lines.append(writer.say("Choices by {name}: {chance}", name=name, chance=signed(change)))
        luck -= change
    if game.ending is Ending.FINISHED:
        # Translators: the chance of winning at the end: 100%, 50% or 0%.
        total = writer.say("Result: {chance}", chance=writer.percent(end))
    else:
        total = writer.say("When it ended: {chance}", chance=writer.percent(end))
    # Translators: what the dice did to that chance, such as "+12.0%".
    return [*lines, writer.say("Luck: {chance}", chance=signed(round(luck, 1))), f"**{total}**"]
