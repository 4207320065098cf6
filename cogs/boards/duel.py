"""The board of a Pig duel."""

from ..model.duel import Duel
from ..model.match import other_seat
from ..model.player import COMPUTER
from . import kit, match, pig
from .languages import translatable
from .look import Look
from .message import BLANK, Message
from .reviews.duel import review


def board(game: Duel, look: Look) -> Message:
    """Draw a challenge or a game as it stands."""
    lesson = look.say(
        "The first to bank {goal} wins. A 1 loses the running score, so hold to bank it.",
        goal=game.goal,
    )
    if game.started_at is None:
        return match.challenge(game, look, KIT, lesson)
    state = game.state
    scores = [*_player(game, 1, look), *_player(game, 2, look)]
    if game.ending:
        own, other = state.scores[state.seat - 1], state.scores[other_seat(state.seat) - 1]
        reason = look.say("Reached the goal first, {own} to {other}.", own=own, other=other)
        if state.finished:
            last = game.throws[-1]
            caption = f"{look.say('Last turn')} · {look.name(game.player(state.seat))}"
            scores += [
                BLANK,
                caption,
                f"## {pig.dice_row(look, last)}",
                pig.turn_ending(look, last),
            ]
        return match.finished(game, look, KIT, reason, scores)

    dice = _persons_latest_turn(game)
    missing = game.goal - state.scores[state.seat - 1]
    can_finish = state.running_score >= missing
    lines = [
        *scores,
        BLANK,
        *pig.turn_lines(look, dice, is_over=not state.dice, missing=missing),
        *match.prompt(game, look),
    ]
    rows = [
        pig.roll_and_hold(game, look, can_hold=bool(state.dice), can_finish=can_finish),
        kit.last_row(game, look, look.say("Resign")),
    ]
    colour = pig.turn_colour(dice, can_finish=can_finish)
    return Message(_sentence(game, look), KIT.frame(game, look, colour, lines, lesson), rows)


def rules(look: Look) -> list[str]:
    """Explain the game."""
    return [
        look.say("Take turns. The first to bank the goal wins."),
        *pig.turn_rules(look),
        match.time_rule(look),
    ]


def _persons_latest_turn(game: Duel) -> tuple[int, ...]:
    """Return the dice that get the main row. The computer's have a row of their own."""
    turns = game.throws
    if COMPUTER in game.players:
        turns = game.turns_of(other_seat(game.players.index(COMPUTER) + 1))
    return turns[-1] if turns else ()


def _player(game: Duel, seat: int, look: Look) -> list[str]:
    state = game.state
    score = state.scores[seat - 1]
    at_risk = state.running_score if game.under_way and seat == state.seat else 0
    lines = [f"**{score}** · {look.name(game.player(seat))}", pig.track(game.goal, score, at_risk)]
    if game.player(seat) == COMPUTER:
        turns = game.turns_of(seat)
        if turns:
            row = pig.dice_row(look, turns[-1])
            lines.append(f"🤖 {row} +{0 if 1 in turns[-1] else sum(turns[-1])}")
        else:
            lines.append("🤖 …")
    return lines


def _sentence(game: Duel, look: Look) -> str:
    state = game.state
    name = look.name(game.player(state.seat))
    if state.dice:
        return pig.rolled(look, name, state.dice[-1])
    if not game.moves:
        return look.say("{name} starts the duel and may roll.", name=name)
    other = game.player(other_seat(state.seat))
    own_turns, points = game.turns_of(state.seat), state.banked
    if other == COMPUTER and own_turns:
        # Two turns have just ended. This stays as short as the rest, so the buttons stay put.
        if own_turns[-1][-1] == 1:
            return look.say("{name} rolled 1, I scored {mine}. Roll again.", name=name, mine=points)
        return look.say(
            "{name} banked {points}, I scored {mine}. Roll again.",
            name=name,
            points=sum(own_turns[-1]),
            mine=points,
        )
    if state.bust:
        told = look.say("{name} rolled 1.", name=look.name(other))
    else:
        told = look.say("{name} banked {points}.", name=look.name(other), points=points)
    return f"{told} {look.say('{name} rolls next.', name=name)}"


KIT: kit.Kit[Duel] = kit.Kit(
    emoji="⚔️",
    name=translatable("Pig duel"),
    pitch=translatable("Race a member, or me."),
    start_command="pig challenge",
    show_command="pig show",
    board=board,
    rules=rules,
    cost_of_leaving=match.cost_of_leaving,
    review=review,
)
