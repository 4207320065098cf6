"""The parts that the boards of games for two share: the challenge, the timer and the result."""

from discord import ButtonStyle

from ..core.dates import HOUR, MINUTE
from ..core.delivery.messages import headline
from ..core.model.display import Ping
from ..core.model.game import Ending
from ..core.model.match import SECONDS_AT_LAST_CALL, SECONDS_TO_MOVE, Match, Pace, other_seat
from ..core.ui.message import BLANK, BLUE, GOLD, GREY, Button, Message
from ..core.ui.writer import Writer
from . import actions, board

_MINUTES_A_MOVE = SECONDS_TO_MOVE[Pace.LIVE] // MINUTE
_HOURS_A_MOVE = SECONDS_TO_MOVE[Pace.DAY] // HOUR


def challenge(game: Match, writer: Writer, aim: str) -> Message:
    """Draw a challenge that is waiting or came to nothing. ``aim`` says what the game is."""
    if game.ending:
        return Message(f"{game.emoji} {_unanswered(game, writer)}")
    name, opponent = writer.name(game.challenger), game.opponent
    if game.pace is Pace.DAY:
        pace = writer.say("Pace: day, {hours} hours a move", hours=_HOURS_A_MOVE)
    else:
        pace = writer.say("Pace: live, {minutes} minutes a move", minutes=_MINUTES_A_MOVE)
    lines = [
        aim,
        BLANK,
        writer.say("{name} goes first.", name=writer.name(game.player(1))),
        pace,
        writer.say("Closes {when}", when=writer.countdown(game.timer.deadline)),
    ]
    accept = Button(writer.say("Accept"), actions.Accept(game.id), style=ButtonStyle.success)
    rules = board.rules_button(game, writer)
    pings: tuple[int, ...] = ()
    if opponent is None:
        sentence = writer.say("{name} challenges anyone.", name=name)
        withdraw = Button(writer.say("Withdraw"), actions.Decline(game.id))
        # Alone in the last row, a second tap on this can only land on Rules or Resign.
        computer = Button(writer.say("Play the computer"), actions.PlayComputer(game.id))
        rows = [[accept, withdraw], [rules], [computer]]
    else:
        if game.display.ping is Ping.CHALLENGE and opponent.user_id:
            pings = (opponent.user_id,)
        whom = f"<@{pings[0]}>" if pings else writer.name(opponent)
        sentence = writer.say("{name} challenges {opponent}.", name=name, opponent=whom)
        lines.append(writer.say("{name} can withdraw it with Decline.", name=name))
        rows = [[accept, Button(writer.say("Decline"), actions.Decline(game.id))], [rules]]
    content = f"{board.title(game, writer)} · {sentence}"  # A notification shows no embed.
    return Message(content, board.frame(game, writer, BLUE, lines), rows, pings)


def prompt(game: Match, writer: Writer) -> list[str]:
    """Say whose turn it is, and until when."""
    name = writer.name(game.player(game.to_move or 1))
    return [
        f"👉 **{writer.say('{name}, your turn', name=name)}**",
        writer.say("Time is up {when}", when=writer.countdown(game.timer.deadline)),
    ]


def finished(game: Match, writer: Writer, reason: str, lines: list[str]) -> Message:
    """Draw an ended game around ``lines``. ``reason`` is why the dice decided as they did."""
    heading = headline(game, writer)
    lines = [
        f"### {'🏆' if game.winner else '🤝'} {heading}",
        *lines,
        BLANK,
        _record(game, writer),
    ]
    embed = board.frame(game, writer, GOLD if game.winner else GREY, lines)
    rematch = Button(writer.say("Rematch"), actions.Rematch(game.id), "🔁", ButtonStyle.primary)
    sentence = why_unfinished(game, writer) or reason
    rows = [board.after_game_row(game, writer, rematch)]
    return Message(f"{heading} · {sentence}", embed, rows)


def why_unfinished(game: Match, writer: Writer) -> str | None:
    """Say how a game ended, unless the dice decided it."""
    if game.forfeit and game.ending is Ending.QUIT:
        return writer.say("{name} resigned.", name=writer.name(game.player(game.forfeit)))
    if game.forfeit:
        return writer.say("{name} ran out of time.", name=writer.name(game.player(game.forfeit)))
    if game.ending is Ending.QUIT or (game.ending is Ending.EXPIRED and _never_came_back(game)):
        name = writer.name(game.challenger)
        return writer.say("{name} was away when this game began, so nobody loses.", name=name)
    if game.ending is Ending.EXPIRED:
        return writer.say("Time ran out, but I could not send the reminder, so nobody loses.")
    return board.why_cut_short(game, writer)


def time_rule(writer: Writer) -> str:
    """Explain the timer."""
    return "⏱️ " + writer.say(
        "A move may take {minutes} minutes, or {hours} hours at the pace `day` and against the "
        "computer. Then you lose. Between people, I ping you {left} minutes or {hours_left} hours "
        "before.",
        minutes=_MINUTES_A_MOVE,
        hours=_HOURS_A_MOVE,
        left=SECONDS_AT_LAST_CALL[Pace.LIVE] // MINUTE,
        hours_left=SECONDS_AT_LAST_CALL[Pace.DAY] // HOUR,
    )


def cost_of_leaving(game: Match, seat: int, writer: Writer) -> list[str]:
    """Say what resigning costs."""
    return [writer.say("It counts as a loss."), *board.skill_cost(game, seat, writer)]


def _never_came_back(game: Match) -> bool:
    return game.challenger_absent and game.to_move == game.challenger_seat


def _unanswered(game: Match, writer: Writer) -> str:
    name = writer.name(game.challenger)
    if game.ending is Ending.DECLINED:
        opponent = writer.name(game.player(other_seat(game.challenger_seat)))
        return writer.say("{name} declined the challenge.", name=opponent)
    if game.ending is Ending.WITHDRAWN:
        return writer.say("{name} withdrew the challenge.", name=name)
    return board.why_cut_short(game, writer) or writer.say(
        "The challenge from {name} expired without an answer.", name=name
    )


def _record(game: Match, writer: Writer) -> str:
    wins, losses, draws = game.record
    one, two = map(writer.name, game.players)
    score = f"{one} **{writer.number(wins)}–{writer.number(losses)}** {two}"
    if draws:
        score += f" ({writer.count('{n} draw', '{n} draws', draws)})"
    return f"{writer.say('Head to head')}\n{score}"
