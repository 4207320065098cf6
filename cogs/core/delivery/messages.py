"""The messages that delivery sends beside a game's board."""

from ..model.display import Ping
from ..model.game import Game
from ..model.match import Match
from ..model.player import COMPUTER
from ..model.result import Status
from ..ui.message import Message
from ..ui.names import name_of
from ..ui.writer import Writer


def old_board(game: Game, writer: Writer) -> Message:
    """Stand in for a board that is no longer the live one."""
    moved = writer.say("This game has moved to another message.")
    return Message(moved if game.private else f"{moved} {game.link}")


def ping(game: Game, writer: Writer, now: float) -> Message:
    """Notify the players for whom a ping is due. Any who have been erased are left out."""
    users = tuple(filter(None, (game.player(seat).user_id for seat in game.display.ping_seats)))
    names = " ".join(f"<@{user_id}>" for user_id in users)
    if isinstance(game, Match):
        words = f"{_news(game, names, writer, now)} {game.link}"
    else:  # Its board is about to move below this message, so a link would lead to the old one.
        words = writer.say("{names}, the game has started. Its board is below.", names=names)
    return Message(f"{game.emoji} {writer.say(game.title)} · {words}", pings=users)


def _news(game: Match, names: str, writer: Writer, now: float) -> str:
    match game.display.ping:
        case Ping.CHALLENGE:
            return writer.say("{names}, you are challenged.", names=names)
        case Ping.ACCEPTED:
            accepted = writer.say("{names}, your challenge was accepted.", names=names)
            is_to_move = game.awaits(game.challenger_seat)
            return f"{accepted} {writer.say('It is your move.')}" if is_to_move else accepted
        case Ping.LAST_CALL:
            when = writer.countdown(game.after_last_call(now).timer.deadline)
            # Translators: Discord shows {when} as, say, "in 3 minutes".
            return writer.say(
                "{names}, move soon: your time runs out {when}.", names=names, when=when
            )
        case Ping.RESULT:
            # Translators: {result} is "Draw", "No result" or who wins.
            return writer.say(
                "{names}, your game is over: {result}.", names=names, result=headline(game, writer)
            )
        case _:
            return writer.say("{names}, it is your move.", names=names)


def headline(game: Match, writer: Writer) -> str:
    """Say in a word or two how an ended game came out."""
    if game.winner is None:
        # Translators: how a game ended: in a tie, or without counting.
        return writer.say("Draw") if game.status is Status.FINISHED else writer.say("No result")
    if game.player(game.winner) == COMPUTER:
        return writer.say("The computer wins")
    # Translators: the game has just ended.
    return writer.say("{name} wins", name=name_of(game, game.winner, writer))
