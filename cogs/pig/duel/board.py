"""The board of a Pig duel, and its rules."""

import math

from ...core.model.match import other_seat
from ...core.model.player import COMPUTER
from ...core.text import translatable
from ...core.ui.message import Message
from ...core.ui.names import NAME, Names
from ...core.ui.writer import Writer
from ...games import board, match_board
from .. import board as pig
from .game import Duel

_LEAST_NAME = 6.5  # The width to which a name may be cut, in a line that changes with the turn.


def draw(game: Duel, writer: Writer) -> Message:
    """Draw a challenge or a game as it stands."""
    # Translators: a line of 28 letters at most.
    aim = writer.say("The first to bank {goal} wins.", goal=game.goal)
    if game.started_at is None:
        return match_board.challenge(game, writer, aim)
    state, dice = game.state, _persons_latest_turn(game)
    names = Names(game.players, writer, math.inf if game.ending else _LEAST_NAME)
    scores = [*_player(game, 1, names, writer), *_player(game, 2, names, writer)]
    if game.ending:
        _, own, other, _ = state.position
        reason = writer.say("Reached the goal first, {own} to {other}.", own=own, other=other)
        if state.finished and dice:
            *last_turn, _running_score = _last_turn(game, dice, writer)
            scores += last_turn
        return match_board.finished(game, writer, reason, scores)

    if state.dice:
        turn = pig.turn_lines(writer, dice, can_finish=game.can_finish)
    elif dice:
        turn = _last_turn(game, dice, writer)
    else:
        turn = pig.lesson_lines(writer, aim)
    lines = [*scores, *turn, *match_board.prompt(game, names, writer)]
    rows = [
        pig.roll_and_hold(game, writer, can_hold=bool(state.dice), can_finish=game.can_finish),
        # Translators: a button that gives up a game for two.
        board.last_row(game, writer, writer.say("Resign")),
    ]
    colour = pig.turn_colour(dice, can_finish=game.can_finish)
    return Message(_sentence(game, names, writer), board.frame(game, writer, colour, lines), rows)


def rules(writer: Writer) -> list[str]:
    """Explain the game."""
    return [
        writer.say("Take turns. The first to bank the goal wins."),
        *pig.turn_rules(writer),
        match_board.time_rule(writer),
    ]


def winning_button(game: Duel, seat: int) -> str | None:
    """Name the button with which ``seat`` would win at once."""
    return translatable("Hold") if game.awaits(seat) and game.can_finish else None


def _persons_latest_turn(game: Duel) -> tuple[int, ...]:
    """Return the dice that get the main row. The computer's have a line of their own."""
    turns = game.turns
    if game.has_computer:
        turns = game.turns_of(other_seat(game.players.index(COMPUTER) + 1))
    return turns[-1] if turns else ()


def _last_turn(game: Duel, dice: tuple[int, ...], writer: Writer) -> list[str]:
    # Translators: above the dice of the turn that has just ended. 28 letters at most.
    caption = writer.say("Your previous turn") if game.has_computer else pig.previous_turn(writer)
    return pig.last_turn_lines(writer, dice, caption)


def _player(game: Duel, seat: int, names: Names, writer: Writer) -> list[str]:
    score = game.state.scores[seat - 1]
    at_risk = game.state.running_score if game.under_way and seat == game.state.seat else 0
    lines = [
        f"**{score}** · {names.of(seat)}",
        pig.track(game.goal, score, at_risk),
    ]
    if game.player(seat) == COMPUTER:
        lines.append(_computers_turn(game.turns_of(seat), writer))
    return lines


def _computers_turn(turns: list[tuple[int, ...]], writer: Writer) -> str:
    if not turns:
        # Translators: under the computer's score. A line of 28 letters at most.
        return writer.say("Has not rolled yet")
    dice = pig.latest_digits(turns[-1])
    if 1 in turns[-1]:
        # Translators: the computer's turn, which a 1 ended. About 12 letters fit beside the dice.
        return writer.say("No score: {dice}", dice=dice)
    # Translators: the computer's turn. About 12 letters fit beside the dice.
    return writer.say("Banked {points}: {dice}", points=sum(turns[-1]), dice=dice)


def _sentence(game: Duel, names: Names, writer: Writer) -> str:
    """Say what has happened, and who moves. The computer's turn has a line of its own."""
    state = game.state
    mover, other = state.seat, other_seat(state.seat)

    def latest(seat: int) -> str:
        if not (turns := game.turns_of(seat)):
            return writer.say("The duel has begun.")
        if 1 in turns[-1] or (seat == mover and state.dice):
            # Translators: about 14 letters fit beside the name.
            news = writer.say("{name} rolled a {die}.", name=NAME, die=turns[-1][-1])
        else:
            # Translators: about 14 letters fit beside the name.
            news = writer.say("{name} banked {points}.", name=NAME, points=sum(turns[-1]))
        return names.fill(news, seat)

    if not game.has_computer:
        lines = [latest(mover if state.dice else other)]
    elif state.dice or not game.moves:
        # Translators: a line of 28 letters at most.
        lines = [latest(mover), writer.say("The computer waits.")]
    else:
        lines = [latest(mover), latest(other)]
    return "\n".join([*lines, names.fill(pig.to_move(writer, NAME), mover)])
