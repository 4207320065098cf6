"""The board of dice poker, and its rules."""

from collections.abc import Callable

from discord import ButtonStyle

from dicecore.poker import hand_value

from ..core.actions import Action
from ..core.model.match import other_seat
from ..core.text import translatable
from ..core.ui.message import BLANK, BLUE, MARKED, UNMARKED, Button, Message
from ..core.ui.names import Names, name_of
from ..core.ui.writer import Writer, digits
from ..games import board, match_board
from . import actions, hands
from .game import Poker, positions

_EXAMPLE_HANDS = (
    (4, 4, 4, 4, 4), (2, 6, 6, 6, 6), (2, 2, 5, 5, 5), (2, 3, 4, 5, 6),
    (1, 3, 3, 3, 6), (2, 2, 4, 6, 6), (1, 2, 5, 5, 6), (1, 2, 3, 5, 6),
)  # fmt: skip


def draw(game: Poker, writer: Writer) -> Message:
    """Draw a challenge or a game as it stands."""
    if game.started_at is None:
        return match_board.challenge(game, writer, _aim(writer))
    lines = [*_hand(game, 1, writer), BLANK, *_hand(game, 2, writer)]
    if game.ending:
        return match_board.finished(game, writer, _reason(game, writer), lines)
    if len(game.state.turns) == 1:
        lesson = writer.say("Tap dice to re-roll them, once. Matching dice make a good hand.")
        lines += [BLANK, lesson]
    lines += [BLANK, *match_board.prompt(game, Names(game.players, writer), writer)]
    at, marks = (game.id, game.move_number), game.marks

    def tap(die: int) -> Action:
        return actions.Unmark(*at, die) if marks & die else actions.Mark(*at, die)

    rows = [
        dice_buttons(game.state.turns[-1].dealt, marks, tap, writer),
        choice_buttons(marks, actions.Reroll(*at), actions.KeepAll(*at), writer),
        board.last_row(game, writer, writer.say("Resign")),
    ]
    return Message(_sentence(game, writer), board.frame(game, writer, BLUE, lines), rows)


def rules(writer: Writer) -> list[str]:
    """Explain the game."""
    return [*how_to_play(writer), match_board.time_rule(writer)]


def winning_button(game: Poker, seat: int) -> str | None:
    """Name the button with which ``seat`` would win at once."""
    # Translators: a button: re-roll none of the dice.
    return translatable("Keep all") if game.awaits(seat) and game.moves_after_sure_win() else None


def how_to_play(writer: Writer) -> list[str]:
    """Explain the moves and the hands, which a puzzle has too."""
    return [
        _aim(writer),
        writer.say("Tap the dice that you want to throw again, then **Re-roll**. Or **Keep all**."),
        writer.say("Player 2 sees the final hand of player 1 before choosing."),
        # Translators: a heading over the list of poker hands.
        f"**{writer.say('Hands, best first')}**",
        *(
            f"{digits(hand)} · {hands.category_name(writer, hand_value(hand).category)}"
            for hand in _EXAMPLE_HANDS
        ),
        writer.say(
            "A straight is 1 to 5 or 2 to 6. Between hands of one kind, the higher dice win."
        ),
    ]


def dice_heading(dice: tuple[int, ...], marks: int, writer: Writer) -> str:
    """Draw five dice large, with those in ``marks`` marked."""
    marked = positions(marks)
    drawn = (writer.die(face, "marked" if at in marked else "") for at, face in enumerate(dice))
    return f"# {' '.join(drawn)}"


def dice_buttons(
    dice: tuple[int, ...], marks: int, tap: Callable[[int], Action], writer: Writer
) -> list[Button]:
    """Return a button for each die. ``tap`` gives the action for a die's bit in ``marks``."""
    return [
        Button(
            str(face), tap(1 << at), writer.die_emoji(face, "marked") or MARKED, ButtonStyle.primary
        )
        if at in positions(marks)
        else Button(str(face), tap(1 << at), writer.die_emoji(face) or UNMARKED)
        for at, face in enumerate(dice)
    ]


def choice_buttons(marks: int, reroll: Action, keep_all: Action, writer: Writer) -> list[Button]:
    """Return Re-roll and Keep all."""
    # Translators: this button and "Keep all" share a row of about 24 letters.
    label = writer.count("Re-roll {n} die", "Re-roll {n} dice", len(positions(marks)))
    return [
        Button(label, reroll, style=ButtonStyle.primary, disabled=not marks),
        Button(writer.say("Keep all"), keep_all),
    ]


def _aim(writer: Writer) -> str:
    return writer.say("Each player rolls five dice and may re-roll any once. The better hand wins.")


def _hand(game: Poker, seat: int, writer: Writer) -> list[str]:
    lines = [f"{writer.say('Player {seat}', seat=seat)} · **{name_of(game, seat, writer)}**"]
    if seat > len(game.state.turns):
        # Translators: the game ended before this player's turn.
        return [*lines, writer.say("Did not roll.")] if game.ending else lines
    turn = game.state.turns[seat - 1]
    if turn.got:
        dealt, name = digits(turn.dealt), hands.hand_name(writer, turn.dealt)
        lines.append(writer.say("Rolled {dice} ({hand})", dice=dealt, hand=name))
        if turn.kept:
            change = writer.say(
                # Translators: the dice that were kept, and those that the re-roll gave.
                "Kept {kept}, got {got}",
                kept=digits(turn.kept),
                got=digits(turn.got),
            )
        else:
            change = writer.say("Kept none, got {got}", got=digits(turn.got))
        lines.append(change)
    elif turn.kept:
        # Translators: this player re-rolled none of their dice.
        lines.append(writer.say("Kept all"))
    hand = turn.final or turn.dealt
    marks = game.marks if game.under_way and turn.kept is None else 0
    return [*lines, dice_heading(hand, marks, writer), hands.hand_name(writer, hand)]


def _sentence(game: Poker, writer: Writer) -> str:
    state = game.state
    name, dice = name_of(game, len(state.turns), writer), digits(state.turns[-1].dealt)
    if state.against is None:
        return writer.say("{name} rolled {dice} and chooses what to re-roll.", name=name, dice=dice)
    return writer.say(
        "{name} rolled {dice} and chooses what to re-roll, with {against} to beat.",
        name=name,
        dice=dice,
        against=digits(state.against),
    )


def _reason(game: Poker, writer: Writer) -> str:
    winner = game.winner_on_dice
    if winner is None:
        return writer.say("The hands are identical.")
    better, worse = (game.state.turns[seat - 1].final for seat in (winner, other_seat(winner)))
    return hands.why_better(writer, better or (), worse or ())
