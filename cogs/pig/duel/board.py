"""The board of a Pig duel, and its rules."""

from ...core.games import board, match_board
from ...core.games.match import other_seat
from ...core.games.player import COMPUTER
from ...core.ui.context import RenderContext
from ...core.ui.message import BLANK, Message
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
            *last_turn, _running_score = _last_turn(game, dice, context)
            scores += [BLANK, *last_turn]
        return match_board.finished(game, context, reason, scores)

    if state.dice:
        turn = pig.turn_lines(context, dice, can_finish=game.can_finish)
    elif dice:
        turn = _last_turn(game, dice, context)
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


def _last_turn(game: Duel, dice: tuple[int, ...], context: RenderContext) -> list[str]:
    caption = context.say("Your last turn") if game.has_computer else context.say("Last turn")
    return pig.last_turn_lines(context, dice, caption)


def _player(game: Duel, seat: int, context: RenderContext) -> list[str]:
    score = game.state.scores[seat - 1]
    at_risk = game.state.running_score if game.under_way and seat == game.state.seat else 0
    lines = [
        f"**{score}** · {context.name(game.player(seat))}",
        pig.track(game.goal, score, at_risk),
    ]
    if game.player(seat) == COMPUTER:
        lines.append(_computers_turn(game.turns_of(seat), context))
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
    if state.dice:
        news = context.say("Rolled a {die}, still going.", die=state.dice[-1])
    elif not game.moves:
        news = context.say("The duel has begun.")
    elif game.has_computer and (own := _persons_latest_turn(game)):
        points = 0 if state.bust else state.banked
        if 1 in own:
            news = context.say("Rolled 1, and I got {points}.", points=points)
        else:
            news = context.say("Held {own}, and I got {points}.", own=sum(own), points=points)
    elif state.bust:
        news = context.say("Opponent rolled a 1.")
    else:
        news = context.say("Opponent banked {points}.", points=state.banked)
    return pig.sentence(context, news, context.name(game.player(state.seat)))
