"""The board of a Pig duel, and its rules."""

from ...core.games import board, match_board
from ...core.games.match import other_seat
from ...core.games.player import COMPUTER
from ...core.ui.context import RenderContext
from ...core.ui.message import BLANK, Message, small
from .. import board as pig
from .game import Duel


def draw(game: Duel, context: RenderContext) -> Message:
    """Draw a challenge or a game as it stands."""
    aim = context.say("The first to bank {goal} wins.", goal=game.goal)
    if game.started_at is None:
        return match_board.challenge(game, context, aim)
    state, dice = game.state, _persons_latest_turn(game)
    scores = [*_player(game, 1, context), *_player(game, 2, context)]
    if game.ending:
        own, other = state.scores[state.seat - 1], state.scores[other_seat(state.seat) - 1]
        reason = context.say("Reached the goal first, {own} to {other}.", own=own, other=other)
        if state.finished and dice:
            *last_turn, _running_score = pig.turn_lines(context, dice, is_over=True)
            scores += [BLANK, *last_turn]
        return match_board.finished(game, context, reason, scores)

    if dice:
        turn = pig.turn_lines(context, dice, is_over=not state.dice, can_finish=game.can_finish)
    else:
        turn = pig.lesson_lines(context, aim)
    lines = [*scores, BLANK, *turn, *match_board.prompt(game, context)]
    rows = [
        pig.roll_and_hold(game, context, can_hold=bool(state.dice), can_finish=game.can_finish),
        board.last_row(game, context, context.say("Resign")),
    ]
    colour = pig.turn_colour(dice, can_finish=game.can_finish)
    return Message(_sentence(game, context), board.frame(game, context, colour, lines), rows)


def rules(context: RenderContext) -> list[str]:
    """Explain the game."""
    return [
        context.say("Take turns. The first to bank the goal wins."),
        *pig.turn_rules(context),
        match_board.time_rule(context),
    ]


def _persons_latest_turn(game: Duel) -> tuple[int, ...]:
    """Return the dice that get the main row. The computer's have a line of their own."""
    turns = game.turns
    if game.has_computer:
        turns = game.turns_of(other_seat(game.players.index(COMPUTER) + 1))
    return turns[-1] if turns else ()


def _player(game: Duel, seat: int, context: RenderContext) -> list[str]:
    score = game.state.scores[seat - 1]
    at_risk = game.state.running_score if game.under_way and seat == game.state.seat else 0
    lines = [
        f"**{score}** · {context.name(game.player(seat))}",
        pig.track(game.goal, score, at_risk),
    ]
    if game.player(seat) == COMPUTER:
        lines.append(small(_computers_turn(game.turns_of(seat), context)))
    return lines


def _computers_turn(turns: list[tuple[int, ...]], context: RenderContext) -> str:
    if not turns:
        return context.say("Has not rolled yet")
    dice = pig.latest_digits(turns[-1])
    if 1 in turns[-1]:
        return context.say("No score: {dice}", dice=dice)
    return context.say("Banked {points}: {dice}", points=sum(turns[-1]), dice=dice)


def _sentence(game: Duel, context: RenderContext) -> str:
    state = game.state
    name = context.name(game.player(state.seat))
    if state.dice:
        return pig.rolled(context, name, state.dice[-1])
    if not game.moves:
        return context.say("{name} begins. Roll the die.", name=name)
    # After the computer's turn, the embed tells how the person's own ended.
    other = context.name(game.player(other_seat(state.seat)))
    if state.bust:
        return context.say("{other} rolled 1. {name} rolls.", other=other, name=name)
    return context.say(
        "{other} banked {points}. {name} rolls.", other=other, points=state.banked, name=name
    )
