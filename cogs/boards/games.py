"""The messages about a game of any kind."""

from typing import Any

from discord import ButtonStyle

from ..model.display import Ping
from ..model.game import Ending, Game
from . import actions, duel, poker, solo, table
from .kit import Kit
from .languages import translatable
from .look import Look
from .message import Button, Message

KITS: dict[str, Kit[Any]] = {
    "pig": solo.KIT,
    "duel": duel.KIT,
    "table": table.KIT,
    "poker": poker.KIT,
}
"""By `Game.kind`."""

GONE = translatable("This game no longer exists. See `/help` to start a new one.")


def board(game: Game, look: Look) -> Message:
    """Draw a game as it stands."""
    return gone(look) if game.ending is Ending.ERASED else KITS[game.kind].board(game, look)


def gone(look: Look) -> Message:
    """Stand in for the board of a game that was erased."""
    return Message(look.say(GONE))


def old_board(game: Game, look: Look) -> Message:
    """Stand in for a board that is no longer the live one."""
    if game.ending is Ending.ERASED:
        return gone(look)
    moved = look.say("This game has moved to another message.")
    return Message(f"{moved} {link(game)}".strip())


def link(game: Game) -> str:
    """Return the address of the live board, or nothing if a link cannot lead to it."""
    if game.display.board is None or game.private:
        return ""
    return f"https://discord.com/channels/{game.guild_id}/{game.channel_id}/{game.display.board}"


def ping(game: Game, look: Look) -> Message:
    """Notify the players for whom a ping is due."""
    users = tuple(filter(None, (game.player(seat).user_id for seat in game.display.ping_seats)))
    mentions = " ".join(f"<@{user_id}>" for user_id in users)
    if game.display.ping is Ping.LAST_CALL:
        when = look.countdown(game.timer.deadline)
        words = look.say(
            "{names}, move soon: your time runs out {when}.", names=mentions, when=when
        )
    elif game.display.ping is Ping.CHALLENGE:
        words = look.say("{names}, you are challenged.", names=mentions)
    else:
        words = look.say("{names}, it is your move.", names=mentions)
    return Message(f"{KITS[game.kind].title(look)} · {words} {link(game)}".strip(), pings=users)


def rules(kind: str, look: Look) -> Message:
    """Explain one kind of game."""
    kit = KITS[kind]
    lines = [f"### {kit.title(look)}", *kit.rules(look), f"-# {seal_explained(look)}"]
    return Message("\n".join(lines))


def seal_explained(look: Look) -> str:
    """Say what the seal is for."""
    return look.say(
        "A board's seal is a fingerprint of its dice. After the game, Review lets you check that "
        "they were fixed before anyone chose. It cannot prove that the bot's host did not look."
    )


def leave_question(game: Game, look: Look) -> Message:
    """Ask a player whether they really want to quit, resign or leave."""
    confirm = Button(look.say("Confirm"), actions.ConfirmLeaving(game.id), style=ButtonStyle.danger)
    stay = Button(look.say("Cancel"), actions.KeepPlaying())
    return Message(KITS[game.kind].cost_of_leaving(game, look), rows=[[confirm, stay]])


def left(look: Look) -> Message:
    """Take the place of that question once it is confirmed."""
    return Message(look.say("Done. You are out of that game."))


def stayed(look: Look) -> Message:
    """Take the place of that question once it is cancelled."""
    return Message(look.say("Cancelled. Nothing has changed."))


def review(game: Game, user_id: int, look: Look) -> Message:
    """Go through an ended game, from the reader's own side if they played."""
    message = KITS[game.kind].review(game, game.seat_of(user_id) or 1, look)
    check = Button(look.say("Check the dice"), actions.CheckDice(game.id), "🔒")
    return message._replace(rows=[[check]])


def challenges_set(allowed: bool, look: Look) -> Message:
    """Confirm `/challenges`."""
    if allowed:
        return Message(look.say("Members of this server can challenge you by name."))
    return Message(
        look.say(
            "Members of this server can no longer challenge you by name. You can still challenge "
            "others, and accept open challenges."
        )
    )
