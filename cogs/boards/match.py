"""The parts that the boards of games for two share: the challenge, the timer and the result."""

from typing import TypeVar

from discord import ButtonStyle

from ..model.act import MINUTE
from ..model.display import Ping
from ..model.game import Ending
from ..model.match import LAST_CALL_SECONDS, Match, other_seat
from ..model.player import COMPUTER
from . import actions
from .kit import Kit, after_game, last_row, stopped, time_left
from .look import Look
from .message import BLANK, BLUE, GOLD, GREY, Button, Message

M = TypeVar("M", bound=Match)


def challenge(game: M, look: Look, kit: Kit[M], pitch: str) -> Message:
    """Draw a challenge that is waiting or came to nothing. ``pitch`` says what the game is."""
    if game.ending:
        sentence = _unanswered(game, look)
        again = look.say("Start another with {command}.", command=f"`/{kit.start_command}`")
        return Message(sentence, kit.frame(game, look, GREY, [f"**{sentence}**", again]))

    name, opponent = look.name(game.challenger), game.opponent
    accept = Button(look.say("Accept"), actions.Accept(game.id), style=ButtonStyle.success)
    pings: tuple[int, ...] = ()
    if opponent is None:
        sentence = heading = look.say("{name} challenges anyone.", name=name)
        rows = [
            [accept, Button(look.say("Withdraw"), actions.Decline(game.id))],
            [
                Button(look.say("Play the computer"), actions.PlayComputer(game.id)),
                *last_row(game, look),
            ],
        ]
    else:
        if game.display.ping is Ping.CHALLENGE and opponent.user_id:
            pings = (opponent.user_id,)
        heading, sentence = (
            look.say("{name} challenges {opponent}.", name=name, opponent=whom)
            for whom in (look.name(opponent), f"<@{pings[0]}>" if pings else look.name(opponent))
        )
        decline = Button(look.say("Decline"), actions.Decline(game.id))
        rows = [[accept, decline], last_row(game, look)]
    lines = [
        f"**{heading}**",
        pitch,
        look.say("{name} goes first.", name=look.name(game.player(1))),
        f"⏳ {look.say('Closes {when}', when=look.countdown(game.timer.deadline))}",
    ]
    content = f"{kit.title(look)} · {sentence}"
    return Message(content, kit.frame(game, look, BLUE, lines), rows, pings)


def prompt(game: Match, look: Look) -> list[str]:
    """Say whose turn it is, and for how long."""
    name = look.name(game.player(game.to_move or 1))
    return [
        f"👉 **{look.say('{name}, your turn', name=name)}**",
        time_left(game, look),
    ]


def finished(game: M, look: Look, kit: Kit[M], reason: str, lines: list[str]) -> Message:
    """Draw an ended game around ``lines``. ``reason`` is why the dice decided as they did."""
    winner = game.winner
    if game.ending is Ending.STOPPED:
        heading, reason = look.say("No result"), stopped(look)
    elif game.ending is Ending.EXPIRED and winner is None:
        heading = look.say("No result")
        reason = look.say("Time ran out, but I could not send the reminder, so nobody loses.")
    elif winner is None:
        heading = look.say("Draw")
    elif game.player(winner) == COMPUTER:
        heading = look.say("The computer wins")
    else:
        heading = look.say("{name} wins", name=look.name(game.player(winner)))
    if game.forfeit:
        reason = forfeit(game, look)
    lines = [f"## {'🏆' if winner else '🤝'} {heading}", reason, BLANK, *lines]
    embed = kit.frame(game, look, GOLD if winner else GREY, [*lines, BLANK, *_record(game, look)])
    rematch = Button(look.say("Rematch"), actions.Rematch(game.id), "🔁", ButtonStyle.primary)
    return Message(f"{heading} · {reason}", embed, after_game(game, look, rematch))


def forfeit(game: Match, look: Look) -> str:
    """Say who resigned or ran out of time."""
    name = look.name(game.player(game.forfeit or 1))
    if game.ending is Ending.QUIT:
        return look.say("{name} resigned.", name=name)
    return look.say("{name} ran out of time.", name=name)


def time_rule(look: Look) -> str:
    """Explain the timer."""
    return look.say(
        "You have {minutes} minutes for each move, and get a reminder when {left} are left. "
        "If time runs out, you lose.",
        minutes=Match.seconds_to_move // MINUTE,
        left=LAST_CALL_SECONDS // MINUTE,
    )


def cost_of_leaving(_game: Match, look: Look) -> str:
    """Ask whether to resign."""
    return f"**{look.say('Resign this game?')}**\n{look.say('It counts as a loss.')}"


def _unanswered(game: Match, look: Look) -> str:
    name = look.name(game.challenger)
    if game.ending is Ending.DECLINED:
        opponent = look.name(game.player(other_seat(game.challenger_seat)))
        return look.say("{name} declined the challenge.", name=opponent)
    if game.ending is Ending.WITHDRAWN:
        return look.say("{name} withdrew the challenge.", name=name)
    if game.ending is Ending.EXPIRED:
        return look.say("The challenge from {name} expired without an answer.", name=name)
    return stopped(look)


def _record(game: Match, look: Look) -> list[str]:
    wins, losses, draws = game.record
    one, two = map(look.name, game.players)
    score = f"{one} **{look.number(wins)}–{look.number(losses)}** {two}"
    if draws:
        score += f" ({look.count('{n} draw', '{n} draws', draws)})"
    return [look.say("Head to head"), score]
