"""The parts that the boards of games for two share: the challenge, the timer and the result."""

from discord import ButtonStyle

from ..dates import HOUR, MINUTE
from ..delivery.display import Ping
from ..ui.context import RenderContext
from ..ui.message import BLANK, BLUE, GOLD, GREY, Button, Message
from . import actions, board
from .game import Ending
from .match import SECONDS_AT_LAST_CALL, SECONDS_TO_MOVE, Match, Pace, other_seat
from .player import COMPUTER

_MINUTES_A_MOVE = SECONDS_TO_MOVE[Pace.LIVE] // MINUTE
_HOURS_A_MOVE = SECONDS_TO_MOVE[Pace.DAY] // HOUR


def challenge(game: Match, context: RenderContext, aim: str) -> Message:
    """Draw a challenge that is waiting or came to nothing. ``aim`` says what the game is."""
    if game.ending:
        return Message(f"{game.emoji} {_unanswered(game, context)}")
    name, opponent = context.name(game.challenger), game.opponent
    if game.pace is Pace.DAY:
        pace = context.say("Pace: day, {hours} hours a move", hours=_HOURS_A_MOVE)
    else:
        pace = context.say("Pace: live, {minutes} minutes a move", minutes=_MINUTES_A_MOVE)
    lines = [
        aim,
        BLANK,
        context.say("{name} goes first.", name=context.name(game.player(1))),
        pace,
        context.say("Closes {when}", when=context.countdown(game.timer.deadline)),
    ]
    accept = Button(context.say("Accept"), actions.Accept(game.id), style=ButtonStyle.success)
    rules = board.rules_button(game, context)
    pings: tuple[int, ...] = ()
    if opponent is None:
        sentence = context.say("{name} challenges anyone.", name=name)
        withdraw = Button(context.say("Withdraw"), actions.Decline(game.id))
        # Alone in the last row, a second tap on this can only land on Rules or Resign.
        computer = Button(context.say("Play the computer"), actions.PlayComputer(game.id))
        rows = [[accept, withdraw], [rules], [computer]]
    else:
        if game.display.ping is Ping.CHALLENGE and opponent.user_id:
            pings = (opponent.user_id,)
        whom = f"<@{pings[0]}>" if pings else context.name(opponent)
        sentence = context.say("{name} challenges {opponent}.", name=name, opponent=whom)
        lines.append(context.say("{name} can withdraw it with Decline.", name=name))
        rows = [[accept, Button(context.say("Decline"), actions.Decline(game.id))], [rules]]
    content = f"{board.title(game, context)} · {sentence}"  # A notification shows no embed.
    return Message(content, board.frame(game, context, BLUE, lines), rows, pings)


def prompt(game: Match, context: RenderContext) -> list[str]:
    """Say whose turn it is, and until when."""
    name = context.name(game.player(game.to_move or 1))
    return [
        f"👉 **{context.say('{name}, your turn', name=name)}**",
        context.say("Time is up {when}", when=context.countdown(game.timer.deadline)),
    ]


def finished(game: Match, context: RenderContext, reason: str, lines: list[str]) -> Message:
    """Draw an ended game around ``lines``. ``reason`` is why the dice decided as they did."""
    heading = headline(game, context)
    lines = [
        f"### {'🏆' if game.winner else '🤝'} {heading}",
        *lines,
        BLANK,
        _record(game, context),
    ]
    embed = board.frame(game, context, GOLD if game.winner else GREY, lines)
    rematch = Button(context.say("Rematch"), actions.Rematch(game.id), "🔁", ButtonStyle.primary)
    sentence = why_unfinished(game, context) or reason
    rows = [board.after_game_row(game, context, rematch)]
    return Message(f"{heading} · {sentence}", embed, rows)


def headline(game: Match, context: RenderContext) -> str:
    """Say in a word or two how an ended game came out."""
    if game.winner is None:
        return context.say("Draw") if game.ending is Ending.FINISHED else context.say("No result")
    if game.player(game.winner) == COMPUTER:
        return context.say("The computer wins")
    return context.say("{name} wins", name=context.name(game.player(game.winner)))


def why_unfinished(game: Match, context: RenderContext) -> str | None:
    """Say how a game ended, unless the dice decided it."""
    if game.forfeit and game.ending is Ending.QUIT:
        return context.say("{name} resigned.", name=context.name(game.player(game.forfeit)))
    if game.forfeit:
        return context.say("{name} ran out of time.", name=context.name(game.player(game.forfeit)))
    if game.ending is Ending.EXPIRED:
        return context.say("Time ran out, but I could not send the reminder, so nobody loses.")
    return board.why_cut_short(game, context)


def time_rule(context: RenderContext) -> str:
    """Explain the timer."""
    return "⏱️ " + context.say(
        "A move may take {minutes} minutes, or {hours} hours at the pace `day` and against the "
        "computer. Then you lose. Between people, I ping you {left} minutes or {hours_left} hours "
        "before.",
        minutes=_MINUTES_A_MOVE,
        hours=_HOURS_A_MOVE,
        left=SECONDS_AT_LAST_CALL[Pace.LIVE] // MINUTE,
        hours_left=SECONDS_AT_LAST_CALL[Pace.DAY] // HOUR,
    )


def cost_of_leaving(game: Match, seat: int, context: RenderContext) -> list[str]:
    """Say what resigning costs."""
    return [context.say("It counts as a loss."), *board.skill_cost(game, seat, context)]


def _unanswered(game: Match, context: RenderContext) -> str:
    name = context.name(game.challenger)
    if game.ending is Ending.DECLINED:
        opponent = context.name(game.player(other_seat(game.challenger_seat)))
        return context.say("{name} declined the challenge.", name=opponent)
    if game.ending is Ending.WITHDRAWN:
        return context.say("{name} withdrew the challenge.", name=name)
    return board.why_cut_short(game, context) or context.say(
        "The challenge from {name} expired without an answer.", name=name
    )


def _record(game: Match, context: RenderContext) -> str:
    wins, losses, draws = game.record
    one, two = map(context.name, game.players)
    score = f"{one} **{context.number(wins)}–{context.number(losses)}** {two}"
    if draws:
        score += f" ({context.count('{n} draw', '{n} draws', draws)})"
    return f"{context.say('Head to head')}\n{score}"
