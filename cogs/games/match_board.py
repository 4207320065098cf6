"""The parts that the boards of games for two share: the challenge, the timer and the result."""

from discord import ButtonStyle

from ..core.dates import HOUR, MINUTE
from ..core.delivery.messages import headline
from ..core.model.display import Ping
from ..core.model.game import Ending
from ..core.model.match import FRESH_SECONDS, SECONDS_TO_MOVE, Match, Pace, other_seat
from ..core.ui.message import BLANK, BLUE, GOLD, GREY, Button, Message
from ..core.ui.names import NAME, Names, name_of
from ..core.ui.writer import Writer
from . import actions, board

_MINUTES_A_MOVE = SECONDS_TO_MOVE[Pace.LIVE] // MINUTE
_HOURS_A_MOVE = SECONDS_TO_MOVE[Pace.DAY] // HOUR


def challenge(game: Match, writer: Writer, aim: str) -> Message:
    """Draw a challenge that is waiting or came to nothing. ``aim`` says what the game is."""
    if game.ending:
        return Message(f"{game.emoji} {_unanswered(game, writer)}")
    names, opponent = Names(game.players, writer), game.opponent
    name = names.of(game.challenger_seat)
    lines = [
        aim,
        BLANK,
        writer.say("{name} goes first.", name=names.of(1)),
        *_pace(game, writer),
        # Translators: Discord shows {when} as, say, "in 10 minutes".
        writer.say("Closes {when}", when=writer.countdown(game.timer.deadline)),
    ]
    # Translators: a button on a challenge.
    accept = Button(writer.say("Accept"), actions.Accept(game.id), style=ButtonStyle.success)
    rules = board.rules_button(game, writer)
    pings: tuple[int, ...] = ()
    if opponent is None:
        # Translators: whoever wants to may accept.
        sentence = writer.say("{name} challenges anyone.", name=name)
        # Translators: a button that takes back one's own challenge.
        withdraw = Button(writer.say("Withdraw"), actions.Decline(game.id))
        # Alone in the last row, a second tap on this can only land on Rules or Resign.
        computer = Button(writer.say("Play the computer"), actions.PlayComputer(game.id))
        rows = [[accept, withdraw], [rules], [computer]]
    else:
        if game.display.ping is Ping.CHALLENGE and opponent.user_id:
            pings = (opponent.user_id,)
        whom = f"<@{pings[0]}>" if pings else names.of(other_seat(game.challenger_seat))
        sentence = writer.say("{name} challenges {opponent}.", name=name, opponent=whom)
        lines.append(writer.say("{name} can withdraw it with Decline.", name=name))
        # Translators: a button on a challenge.
        rows = [[accept, Button(writer.say("Decline"), actions.Decline(game.id))], [rules]]
    content = f"{board.title(game, writer)} · {sentence}"  # A notification shows no embed.
    return Message(content, board.frame(game, writer, BLUE, lines), rows, pings)


def prompt(game: Match, names: Names, writer: Writer) -> list[str]:
    """Say whose turn it is, and until when."""
    # Translators: about 12 letters fit beside the name.
    whose_turn = f"👉 **{writer.say('{name}, your turn', name=NAME)}**"
    return [
        names.fill(whose_turn, game.to_move or 1),
        # Translators: Discord shows {when} as "in 10 minutes". About 14 letters fit beside it.
        writer.say("Time is up {when}", when=writer.countdown(game.timer.deadline)),
    ]


def finished(game: Match, writer: Writer, reason: str, lines: list[str]) -> Message:
    """Draw an ended game around ``lines``. ``reason`` is why the dice decided as they did."""
    lines = [
        f"### {'🏆' if game.winner else '🤝'} {headline(game, writer)}",
        *lines,
        BLANK,
        _record(game, writer),
    ]
    embed = board.frame(game, writer, GOLD if game.winner else GREY, lines)
    # Translators: a button that challenges the same opponent again.
    rematch = Button(writer.say("Rematch"), actions.Rematch(game.id), "🔁", ButtonStyle.primary)
    rows = board.after_game_rows(game, writer, [rematch])
    return Message(outcome(game, writer, reason), embed, rows)


def outcome(game: Match, writer: Writer, reason: str | None = None) -> str:
    """Say how an ended game came out, and why. ``reason`` is for one that the dice decided."""
    parts = (headline(game, writer), _why_unfinished(game, writer) or reason)
    return board.why_cut_short(game, writer) or " · ".join(filter(None, parts))


def time_rule(writer: Writer) -> str:
    """Explain the timer, in words that are also true where the bot is no member."""
    return "⏱️ " + writer.say(
        "A move may take {minutes} minutes or {hours} hours: the board says which. If your time "
        "runs out, you lose. Between people, I ping you first. If I cannot, as in a slow game in a "
        "DM, nobody loses.",
        minutes=_MINUTES_A_MOVE,
        hours=_HOURS_A_MOVE,
    )


def cost_of_leaving(game: Match, seat: int, writer: Writer) -> list[str]:
    """Say what resigning costs."""
    return [writer.say("It counts as a loss."), *board.skill_cost(game, seat, writer)]


def _pace(game: Match, writer: Writer) -> list[str]:
    if game.pace is Pace.DAY:
        # Translators: the slow pace. The command's option for it is called "day".
        return [writer.say("Pace: day, {hours} hours a move", hours=_HOURS_A_MOVE)]
    return [
        # Translators: the quick pace. The command's option for it is called "live".
        writer.say("Pace: live, {minutes} minutes a move", minutes=_MINUTES_A_MOVE),
        writer.say(
            "If it takes over {minutes} minutes to be accepted, you get {hours} hours a move.",
            minutes=FRESH_SECONDS // MINUTE,
            hours=_HOURS_A_MOVE,
        ),
    ]


def _why_unfinished(game: Match, writer: Writer) -> str | None:
    """Say how a game ended if a player left it, or let time run out."""
    if game.forfeit and game.ending is Ending.QUIT:
        return writer.say("{name} resigned.", name=name_of(game, game.forfeit, writer))
    if game.forfeit:
        return writer.say("{name} ran out of time.", name=name_of(game, game.forfeit, writer))
    if game.ending is Ending.QUIT or (game.ending is Ending.EXPIRED and _never_came_back(game)):
        name = name_of(game, game.challenger_seat, writer)
        return writer.say("{name} was away when this game began, so nobody loses.", name=name)
    if game.ending is Ending.EXPIRED:
        return writer.say("Time ran out, but I could not send the reminder, so nobody loses.")
    return None


def _never_came_back(game: Match) -> bool:
    return game.challenger_absent and game.to_move == game.challenger_seat


def _unanswered(game: Match, writer: Writer) -> str:
    name = name_of(game, game.challenger_seat, writer)
    if game.ending is Ending.DECLINED:
        opponent = name_of(game, other_seat(game.challenger_seat), writer)
        return writer.say("{name} declined the challenge.", name=opponent)
    if game.ending is Ending.WITHDRAWN:
        return writer.say("{name} withdrew the challenge.", name=name)
    return board.why_cut_short(game, writer) or writer.say(
        "The challenge from {name} expired without an answer.", name=name
    )


def _record(game: Match, writer: Writer) -> str:
    wins, losses, draws = game.record
    one, two = map(Names(game.players, writer).of, game.seats)
    score = f"{one} **{writer.number(wins)}–{writer.number(losses)}** {two}"
    if draws:
        # Translators: games that ended in a tie.
        score += f" ({writer.count('{n} draw', '{n} draws', draws)})"
    # Translators: above two players' wins against each other, such as "3–1".
    return f"{writer.say('Head to head')}\n{score}"
