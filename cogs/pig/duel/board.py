"""The board of a Pig duel, and its rules."""

from ...core.model.match import other_seat
from ...core.model.player import COMPUTER
from ...core.ui.message import BLANK, Message
from ...core.ui.writer import Writer
from ...games import board, match_board
from .. import board as pig
from .game import Duel


def draw(game: Duel, writer: Writer) -> Message:
    """Draw a challenge or a game as it stands."""
    aim = writer.say("The first to bank {goal} wins.", goal=game.goal)
    if game.started_at is None:
        return match_board.challenge(game, writer, aim)
    state, dice = game.state, _persons_latest_turn(game)
    scores = [*_player(game, 1, writer), *_player(game, 2, writer)]
    if game.ending:
        own, other = state.scores[state.seat - 1], state.scores[other_seat(state.seat) - 1]
        reason = writer.say("Reached the goal first, {own} to {other}.", own=own, other=other)
        if state.finished and dice:
            *last_turn, _running_score = _last_turn(game, dice, writer)
            scores += [BLANK, *last_turn]
        return match_board.finished(game, writer, reason, scores)

    if state.dice:
        turn = pig.turn_lines(writer, dice, can_finish=game.can_finish)
    elif dice:
        turn = _last_turn(game, dice, writer)
    else:
        turn = pig.lesson_lines(writer, aim)
    lines = [*scores, BLANK, *turn, *match_board.prompt(game, writer)]
    rows = [
        pig.roll_and_hold(game, writer, can_hold=bool(state.dice), can_finish=game.can_finish),
        board.last_row(game, writer, writer.say("Resign")),
    ]
    colour = pig.turn_colour(dice, can_finish=game.can_finish)
    return Message(_sentence(game, writer), board.frame(game, writer, colour, lines), rows)


def rules(writer: Writer) -> list[str]:
    """Explain the game."""
    return [
        writer.say("Take turns. The first to bank the goal wins."),
        *pig.turn_rules(writer),
        match_board.time_rule(writer),
    ]


def _persons_latest_turn(game: Duel) -> tuple[int, ...]:
    """Return the dice that get the main row. The computer's have a line of their own."""
    turns = game.turns
    if game.has_computer:
        turns = game.turns_of(other_seat(game.players.index(COMPUTER) + 1))
    return turns[-1] if turns else ()


def _last_turn(game: Duel, dice: tuple[int, ...], writer: Writer) -> list[str]:
    caption = writer.say("Your last turn") if game.has_computer else writer.say("Last turn")
    return pig.last_turn_lines(writer, dice, caption)


def _player(game: Duel, seat: int, writer: Writer) -> list[str]:
    score = game.state.scores[seat - 1]
    at_risk = game.state.running_score if game.under_way and seat == game.state.seat else 0
    lines = [
        f"**{score}** · {writer.name(game.player(seat))}",
        pig.track(game.goal, score, at_risk),
    ]
    if game.player(seat) == COMPUTER:
        lines.append(_computers_turn(game.turns_of(seat), writer))
    return lines


def _computers_turn(turns: list[tuple[int, ...]], writer: Writer) -> str:
    if not turns:
        return writer.say("Has not rolled yet")
    dice = pig.latest_digits(turns[-1])
    if 1 in turns[-1]:
        return writer.say("No score: {dice}", dice=dice)
    return writer.say("Banked {points}: {dice}", points=sum(turns[-1]), dice=dice)


def _sentence(game: Duel, writer: Writer) -> str:
    state = game.state
    if state.dice:
        news = writer.say("Rolled a {die}, still going.", die=state.dice[-1])
    elif not game.moves:
        news = writer.say("The duel has begun.")
    elif game.has_computer and (own := _persons_latest_turn(game)):
        points = 0 if state.bust else state.banked
        if 1 in own:
            news = writer.say("Rolled 1, and I got {points}.", points=points)
        else:
            news = writer.say("Held {own}, and I got {points}.", own=sum(own), points=points)
    elif state.bust:
        news = writer.say("Opponent rolled a 1.")
    else:
        news = writer.say("Opponent banked {points}.", points=state.banked)
    return pig.sentence(writer, news, writer.name(game.player(state.seat)))
