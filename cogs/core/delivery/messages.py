"""The messages that delivery sends beside a game's board."""

from ..model.display import Ping
from ..model.game import Game
from ..ui.message import Message
from ..ui.writer import Writer


def old_board(game: Game, writer: Writer) -> Message:
    """Stand in for a board that is no longer the live one."""
    moved = writer.say("This game has moved to another message.")
    return Message(moved if game.private else f"{moved} {game.link}")


def ping(game: Game, writer: Writer) -> Message:
    """Notify the players for whom a ping is due."""
    users = tuple(filter(None, (game.player(seat).user_id for seat in game.display.ping_seats)))
    names = " ".join(f"<@{user_id}>" for user_id in users)
    if game.display.ping is Ping.LAST_CALL:
        when = writer.countdown(game.timer.deadline)
        words = writer.say("{names}, move soon: your time runs out {when}.", names=names, when=when)
    elif game.display.ping is Ping.CHALLENGE:
        words = writer.say("{names}, you are challenged.", names=names)
    else:
        words = writer.say("{names}, it is your move.", names=names)
    return Message(f"{game.emoji} {writer.say(game.title)} · {words} {game.link}", pings=users)
