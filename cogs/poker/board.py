"""The board of dice poker, and its rules."""

from collections.abc import Callable

from discord import ButtonStyle

from dicecore.poker import hand_value

from ..core.games import board, match_board
from ..core.games.match import other_seat
from ..core.ui.actions import Action
from ..core.ui.context import RenderContext, digits
from ..core.ui.message import BLANK, BLUE, Button, Message
from . import actions, hands
from .game import Poker, positions

_EXAMPLE_HANDS = (
    (4, 4, 4, 4, 4), (2, 6, 6, 6, 6), (2, 2, 5, 5, 5), (2, 3, 4, 5, 6),
    (1, 3, 3, 3, 6), (2, 2, 4, 6, 6), (1, 2, 5, 5, 6), (1, 2, 3, 5, 6),
)  # fmt: skip


def draw(game: Poker, context: RenderContext) -> Message:
    """Draw a challenge or a game as it stands."""
    if game.started_at is None:
        return match_board.challenge(game, context, _aim(context))
    lines = [*_hand(game, 1, context), BLANK, *_hand(game, 2, context)]
    if game.ending:
        return match_board.finished(game, context, _reason(game, context), lines)
    if len(game.state.turns) == 1:
        lesson = context.say("Tap dice to re-roll them, once. Matching dice make a good hand.")
        lines += [BLANK, lesson]
    lines += [BLANK, *match_board.prompt(game, context)]
    at, marks = (game.id, game.move_number), game.marks or 0

    def tap(die: int) -> Action:
        return actions.Unmark(*at, die) if marks & die else actions.Mark(*at, die)

    rows = [
        dice_buttons(game.state.turns[-1].dealt, marks, tap, context),
        choice_buttons(marks, actions.Reroll(*at, 0), actions.KeepAll(*at), context),
        board.last_row(game, context, context.say("Resign")),
    ]
    return Message(_sentence(game, context), board.frame(game, context, BLUE, lines), rows)


def rules(context: RenderContext) -> list[str]:
    """Explain the game."""
    return [*how_to_play(context), match_board.time_rule(context)]


def how_to_play(context: RenderContext) -> list[str]:
    """Explain the moves and the hands, which a puzzle has too."""
    return [
        _aim(context),
        context.say(
            "Tap the dice that you want to throw again, then **Re-roll**. Or **Keep all**."
        ),
        context.say("Player 2 sees the final hand of player 1 before choosing."),
        f"**{context.say('Hands, best first')}**",
        *(
            f"{digits(hand)} · {hands.category_name(context, hand_value(hand).category)}"
            for hand in _EXAMPLE_HANDS
        ),
        context.say(
            "A straight is 1 to 5 or 2 to 6. Between hands of one kind, the higher dice win."
        ),
    ]


def dice_heading(dice: tuple[int, ...], marks: int, context: RenderContext) -> str:
    """Draw five dice large, with those in ``marks`` marked."""
    marked = positions(marks)
    drawn = (context.die(face, "marked" if at in marked else "") for at, face in enumerate(dice))
    return f"# {' '.join(drawn)}"


def dice_buttons(
    dice: tuple[int, ...], marks: int, tap: Callable[[int], Action], context: RenderContext
) -> list[Button]:
    """Return a button for each die. ``tap`` gives the action for a die's bit in ``marks``."""
    return [
        Button(
            str(face), tap(1 << at), context.die_emoji(face, "marked") or "🔄", ButtonStyle.primary
        )
        if at in positions(marks)
        else Button(str(face), tap(1 << at), context.die_emoji(face) or "▫️")
        for at, face in enumerate(dice)
    ]


def choice_buttons(
    marks: int, reroll: Action, keep_all: Action, context: RenderContext
) -> list[Button]:
    """Return Re-roll and Keep all."""
    label = context.count("Re-roll {n} die", "Re-roll {n} dice", len(positions(marks)))
    return [
        Button(label, reroll, style=ButtonStyle.primary, disabled=not marks),
        Button(context.say("Keep all"), keep_all),
    ]


def _aim(context: RenderContext) -> str:
    return context.say(
        "Each player rolls five dice and may re-roll any once. The better hand wins."
    )


def _hand(game: Poker, seat: int, context: RenderContext) -> list[str]:
    lines = [f"{context.say('Player {seat}', seat=seat)} · **{context.name(game.player(seat))}**"]
    if seat > len(game.state.turns):
        return [*lines, context.say("Did not roll.")] if game.ending else lines
    turn = game.state.turns[seat - 1]
    if turn.got:
        dealt, name = digits(turn.dealt), hands.hand_name(context, turn.dealt)
        lines.append(context.say("Rolled {dice} ({hand})", dice=dealt, hand=name))
        if turn.kept:
            change = context.say(
                "Kept {kept}, got {got}", kept=digits(turn.kept), got=digits(turn.got)
            )
        else:
            change = context.say("Kept none, got {got}", got=digits(turn.got))
        lines.append(change)
    elif turn.kept:
        lines.append(context.say("Kept all"))
    hand = turn.final or turn.dealt
    marks = (game.marks or 0) if game.under_way and turn.kept is None else 0
    return [*lines, dice_heading(hand, marks, context), hands.hand_name(context, hand)]


def _sentence(game: Poker, context: RenderContext) -> str:
    state = game.state
    name, dice = context.name(game.player(len(state.turns))), digits(state.turns[-1].dealt)
    if state.against is None:
        return context.say(
            "{name} rolled {dice} and chooses what to re-roll.", name=name, dice=dice
        )
    return context.say(
        "{name} rolled {dice} and chooses what to re-roll, with {against} to beat.",
        name=name,
        dice=dice,
        against=digits(state.against),
    )


def _reason(game: Poker, context: RenderContext) -> str:
    winner = game.winner_on_dice
    if winner is None:
        return context.say("The hands are identical.")
    better, worse = (game.state.turns[seat - 1].final for seat in (winner, other_seat(winner)))
    return hands.why_better(context, better or (), worse or ())
