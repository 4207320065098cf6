"""The review of an ended game: the only message that shows its seed."""

import discord

from dicecore import pig
from dicecore.dice import seal
from dicecore.poker import HAND_SIZE
from dicecore.review import PigChoice, PokerChoice, PokerReview, review_pig, review_poker

from ..store.game import Ending, Game, other_seat
from . import text
from .message import BLUE, Message

_ALL_CHOICES_UP_TO = 20
_COSTLIEST = 10

_MOVES = {pig.ROLL: "Rolling", pig.HOLD: "Holding"}


def pig_review(game: Game, bot_id: int) -> Message:
    """Go through a Pig game."""
    review = review_pig(game.seed, game.moves, game.goal, abandoned=game.abandoned)
    # A turn's first roll is no choice: Discord offers no other move.
    choices = [choice for choice in review.choices if choice.before.dice]
    costly = sorted((one for one in choices if one.cost), key=lambda one: -one.cost)
    lines = [f"{text.mention(game.player(1), bot_id)} made {text.count(len(choices), 'choice')}."]
    if len(choices) > _ALL_CHOICES_UP_TO:
        if costly:
            lines.append(f"{len(choices) - len(costly):,} were best. The costliest of the rest:")
        choices = costly[:_COSTLIEST]
    lines += map(_pig_choice, choices)
    if game.abandoned:
        lines.append(f"❌ Leaving the game cost {review.forfeit:.2f} turns.")
    elif not costly:
        lines.append("⭐ Perfect play: nothing could have been done better.")

    expected, result = round(review.expected, 2), round(review.result, 2)
    cost = round(sum(choice.cost for choice in costly) + review.forfeit, 2)
    luck = round(result - expected - cost, 2)  # Luck takes the rounding, so the sum shown is exact.
    outcome = {Ending.FINISHED: "Result", Ending.STOPPED: "Heading for"}
    split = [
        f"Par, with best play: {expected:.2f}",
        f"Choices: {_signed(cost, 2)}",
        f"Luck: {_signed(luck, 2)}{_luck_word(-luck)}",
        f"**{outcome.get(game.ending or Ending.STOPPED, 'Counted as')}: {result:.2f}**",
    ]
    embed = discord.Embed(title="🔍 Pig review", description="\n".join(lines), colour=BLUE)
    embed.add_field(name="Luck or choices? In turns", value="\n".join(split), inline=False)
    return _with_proof(embed, game, game.moves.count(pig.ROLL))


def poker_review(game: Game, bot_id: int) -> Message:
    """Go through a poker game."""
    review = review_poker(game.seed, game.rerolls, forfeited_by=game.forfeit)
    names = {seat: text.mention(game.player(seat), bot_id) for seat in (1, 2)}
    sections = [_poker_choice(choice, names[choice.seat]) for choice in review.choices]
    if game.forfeit:
        how = "resigned" if game.ending is Ending.QUIT else "ran out of time"
        sections.append(
            f"{names[game.forfeit]} {how}.\n❌ That gave up a {abs(review.forfeit):.0%} chance."
        )
    embed = discord.Embed(
        title="🔍 Dice poker review",
        description=text.paragraphs(sections) or "The game ended before anyone chose.",
        colour=BLUE,
    )
    for seat in (1, 2):
        embed.add_field(
            name=f"Player {seat}: luck or choices?",
            value="\n".join([names[seat], *_poker_split(game, review, seat)]),
            inline=False,
        )
    embed.set_footer(text="Chances assume best play from then on. A draw counts as half a win.")
    return _with_proof(embed, game, sum(len(one.dealt + one.got) for one in game.poker.turns))


def _pig_choice(choice: PigChoice) -> str:
    what = f"Turn {choice.before.turn}: {_MOVES[choice.move]} at {choice.before.running_score}"
    if not choice.cost:
        return f"✅ {what} was best."
    cost = f"{choice.cost:.2f}" if choice.cost >= 0.005 else "under 0.01"
    better = _MOVES[pig.HOLD if choice.move == pig.ROLL else pig.ROLL].lower()
    return f"❌ {what} cost {cost} turns; {better} was better."


def _poker_choice(choice: PokerChoice, name: str) -> str:
    def keeping(kept: tuple[int, ...]) -> str:
        return "all five" if len(kept) == HAND_SIZE else text.digits(kept) or "none"

    head = f"{name} rolled {text.dice(choice.dealt)}"
    if not choice.cost:
        return (
            f"{head}\n✅ Keeping {keeping(choice.kept)} was best: "
            f"it wins {_percents(choice.chance)[0]} of the time."
        )
    best, actual = _percents(choice.best_chance, choice.chance)
    return (
        f"{head}\n❌ Keeping {keeping(choice.best)} wins {best} of the time; "
        f"keeping {keeping(choice.kept)}, as played, wins {actual}."
    )


def _percents(*chances: float) -> list[str]:
    """Show ``chances`` with just enough decimals to differ, and not to fake a certainty."""
    for decimals in range(5):
        shown = {chance: f"{chance:.{decimals}%}" for chance in (*chances, 0.0, 1.0)}
        if len(set(shown.values())) == len(shown):
            break
    return [shown[chance] for chance in chances]


def _poker_split(game: Game, review: PokerReview, seat: int) -> list[str]:
    def points(chance: float) -> float:
        return round(100 * (chance if seat == 1 else 1 - chance), 1)

    def given_away(by: int) -> float:
        forfeit = abs(review.forfeit) if game.forfeit == by else 0.0
        return round(100 * (forfeit + sum(one.cost for one in review.choices if one.seat == by)), 1)

    expected, result = points(review.expected), points(review.result)
    own, theirs = -given_away(seat), given_away(other_seat(seat))
    luck = round(result - expected - own - theirs, 1)
    outcome = "When it was stopped" if game.ending is Ending.STOPPED else "Result"
    return [
        f"Chance at the start: {expected:.1f}%",
        f"Own choices: {_signed(own, 1)}",
        f"Opponent's choices: {_signed(theirs, 1)}",
        f"Luck: {_signed(luck, 1)}{_luck_word(luck)}",
        f"**{outcome}: {result:g}%**",
    ]


def _signed(number: float, decimals: int) -> str:
    return f"{'−' if number < 0 else '+'}{abs(number):.{decimals}f}"


def _luck_word(benefit: float) -> str:
    return "" if not benefit else " (lucky)" if benefit > 0 else " (unlucky)"


def _with_proof(embed: discord.Embed, game: Game, dice: int) -> Message:
    seed = game.seed.hex()
    embed.add_field(
        name="Check the dice",
        value=(
            f"Seed: {seed}\n"
            f"`python -m dicecore verify {seed} --seal {seal(game.seed)} --dice {dice}`\n"
            "A match proves that the dice were fixed before anyone chose. It does not prove that "
            "the bot's host could not look at them."
        ),
        inline=False,
    )
    return Message(embed)
