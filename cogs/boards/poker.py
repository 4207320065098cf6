"""The board of dice poker."""

from discord import ButtonStyle

from dicecore.poker import hand_value

from ..model.match import other_seat
from ..model.poker import Poker, positions
from . import actions, hands, kit, match
from .languages import translatable
from .look import Look, digits
from .message import BLANK, BLUE, Button, Message, Rows
from .reviews.poker import review

_EXAMPLE_HANDS = (
    (4, 4, 4, 4, 4), (2, 6, 6, 6, 6), (2, 2, 5, 5, 5), (2, 3, 4, 5, 6),
    (1, 3, 3, 3, 6), (2, 2, 4, 6, 6), (1, 2, 5, 5, 6), (1, 2, 3, 5, 6),
)  # fmt: skip


def board(game: Poker, look: Look) -> Message:
    """Draw a challenge or a game as it stands."""
    if game.started_at is None:
        return match.challenge(game, look, KIT, _aim(look))
    lines = [*_hand(game, 1, look), BLANK, *_hand(game, 2, look)]
    if game.ending:
        return match.finished(game, look, KIT, _reason(game, look), lines)
    lesson = look.say(
        "You get one re-roll: tap the dice to throw again. Matching dice make a good hand."
    )
    lines += [BLANK, *match.prompt(game, look)]
    return Message(
        _sentence(game, look), KIT.frame(game, look, BLUE, lines, lesson), _buttons(game, look)
    )


def rules(look: Look) -> list[str]:
    """Explain the game."""
    return [
        _aim(look),
        look.say("Tap the dice that you want to throw again, then **Re-roll**. Or **Keep all**."),
        look.say("Player 2 sees the final hand of player 1 before choosing."),
        f"**{look.say('Hands, best first')}**",
        *(
            f"{digits(hand)} · {hands.category_name(look, hand_value(hand).category)}"
            for hand in _EXAMPLE_HANDS
        ),
        look.say("A straight is 1 to 5 or 2 to 6. Between hands of one kind, the higher dice win."),
        match.time_rule(look),
    ]


def _aim(look: Look) -> str:
    return look.say("Each player rolls five dice and may re-roll any once. The better hand wins.")


def _hand(game: Poker, seat: int, look: Look) -> list[str]:
    lines = [f"{look.say('Player {seat}', seat=seat)} · **{look.name(game.player(seat))}**"]
    if seat > len(game.state.turns):
        waiting = look.say("Did not roll.") if game.ending else look.say("Rolls next.")
        return [*lines, waiting]
    turn = game.state.turns[seat - 1]
    dealt, got = digits(turn.dealt), digits(turn.got)
    if turn.got:
        first = look.say(
            "Rolled {dice} ({hand})", dice=dealt, hand=hands.hand_name(look, turn.dealt)
        )
        if turn.kept:
            second = look.say("Kept {kept}, got {got}", kept=digits(turn.kept), got=got)
        else:
            second = look.say("Kept none, got {got}", got=got)
        lines += [first, second]
    elif turn.kept:
        lines.append(look.say("Rolled {dice} and kept all", dice=dealt))
    hand = turn.final or turn.dealt
    marked = positions(game.marks or 0) if game.under_way and turn.kept is None else ()
    dice = (look.die(face, "marked" if at in marked else "") for at, face in enumerate(hand))
    return [*lines, f"# {' '.join(dice)}", f"**{hands.hand_name(look, hand)}**"]


def _sentence(game: Poker, look: Look) -> str:
    state = game.state
    name, dice = look.name(game.player(len(state.turns))), digits(state.turns[-1].dealt)
    if state.against is None:
        return look.say("{name} rolled {dice} and chooses what to re-roll.", name=name, dice=dice)
    return look.say(
        "{name} rolled {dice} and chooses what to re-roll, with {against} to beat.",
        name=name,
        dice=dice,
        against=digits(state.against),
    )


def _reason(game: Poker, look: Look) -> str:
    winner = game.winner_on_dice
    if winner is None:
        return look.say("The hands are identical.")
    better, worse = (game.state.turns[seat - 1].final for seat in (winner, other_seat(winner)))
    return hands.why_better(look, better or (), worse or ())


def _buttons(game: Poker, look: Look) -> Rows:
    at, marks = (game.id, game.move_number), game.marks or 0
    marked = positions(marks)
    dice = []
    for position, face in enumerate(game.state.turns[-1].dealt):
        if position in marked:
            unmark = actions.Unmark(*at, 1 << position)
            emoji = look.drawn_die(face, "marked") or "🔄"
            dice.append(Button(str(face), unmark, emoji, ButtonStyle.primary))
        else:
            mark = actions.Mark(*at, 1 << position)
            dice.append(Button(str(face), mark, look.drawn_die(face) or "▫️"))
    label = look.count("Re-roll {n} die", "Re-roll {n} dice", len(marked))
    reroll = Button(label, actions.Reroll(*at, marks), None, ButtonStyle.primary, not marked)
    keep = Button(look.say("Keep all"), actions.KeepAll(*at))
    return [dice, [reroll, keep], kit.last_row(game, look, look.say("Resign"))]


KIT: kit.Kit[Poker] = kit.Kit(
    emoji="🎲",
    name=translatable("Dice poker"),
    pitch=translatable("Five dice and one re-roll."),
    start_command="poker challenge",
    show_command="poker show",
    board=board,
    rules=rules,
    cost_of_leaving=match.cost_of_leaving,
    review=review,
)
