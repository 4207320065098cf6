"""The messages about a game of any kind, other than its board."""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle

from ..dates import Now
from ..delivery.display import Ping
from ..ui.context import RenderContext
from ..ui.message import Button, Message, small
from . import actions, board
from .game import Game
from .renderer import GameRenderer

_MOST_LINKS = 12  # More might not fit in a message.


def old_board(game: Game, context: RenderContext) -> Message:
    """Stand in for a board that is no longer the live one."""
    moved = context.say("This game has moved to another message.")
    return Message(moved if game.private else f"{moved} {game.link}")


def ping(game: Game, context: RenderContext) -> Message:
    """Notify the players for whom a ping is due."""
    users = tuple(filter(None, (game.player(seat).user_id for seat in game.display.ping_seats)))
    names = " ".join(f"<@{user_id}>" for user_id in users)
    if game.display.ping is Ping.LAST_CALL:
        when = context.countdown(game.timer.deadline)
        words = context.say(
            "{names}, move soon: your time runs out {when}.", names=names, when=when
        )
    elif game.display.ping is Ping.CHALLENGE:
        words = context.say("{names}, you are challenged.", names=names)
    else:
        words = context.say("{names}, it is your move.", names=names)
    return Message(f"{board.title(game, context)} · {words} {game.link}", pings=users)


def rules(renderer: GameRenderer[Any], context: RenderContext) -> Message:
    """Explain one kind of game."""
    heading = f"### {board.title(renderer.game_class, context)}"
    return Message("\n".join([heading, *renderer.rules(context), small(seal_explained(context))]))


def seal_explained(context: RenderContext) -> str:
    """Say what the seal is for."""
    return context.say(
        "A board's seal is a fingerprint of its dice. After the game, Review lets you check that "
        "they were fixed before anyone chose. It cannot prove that the bot's host did not look."
    )


def other_games(heading: str, games: Sequence[Game], user_id: int, context: RenderContext) -> str:
    """Return ``heading`` and a link to each of a member's games, those that await them first."""

    def is_their_move(game: Game) -> bool:
        return game.awaits(game.seat_of(user_id) or 0)

    lines = [heading]
    for game in sorted(games, key=is_their_move, reverse=True)[:_MOST_LINKS]:
        mark = f" · {context.say('your move')}" if is_their_move(game) else ""
        lines.append(f"{board.title(game, context)}{mark} · {game.link}")
    if (more := len(games) - _MOST_LINKS) > 0:
        lines.append(context.count("And {n} more game.", "And {n} more games.", more))
    return "\n".join(lines)


def no_game_here(
    start_command: str, games: Sequence[Game], user_id: int, context: RenderContext
) -> Message:
    """Answer a command that found no game in this channel, with the way to the member's others."""
    none = context.say(
        "You have no such game in this channel. Start one with `/{start}`.", start=start_command
    )
    if not games:
        return Message(none)
    return Message(f"{none}\n{also_playing(games, user_id, context).content}")


def also_playing(games: Sequence[Game], user_id: int, context: RenderContext) -> Message:
    """Link to the games that a command did not bring back."""
    return Message(other_games(context.say("Your other games:"), games, user_id, context))


def leave_question(
    renderer: GameRenderer[Any], game: Game, seat: int, now: Now, context: RenderContext
) -> Message:
    """Ask whether to quit, resign or leave. The cost is read off the game as that would end it."""
    question = context.say("Give up this game?")
    cost = renderer.cost_of_leaving(game.left_by(seat, now), seat, context)
    lines = [f"**{question}**", board.title_and_goal(game, context), *cost]
    buttons = [
        Button(context.say("Confirm"), actions.ConfirmLeaving(game.id), style=ButtonStyle.danger),
        Button(context.say("Cancel"), actions.KeepPlaying()),
    ]
    return Message("\n".join(lines), rows=[buttons])


def left(renderer: GameRenderer[Any], game: Game, seat: int, context: RenderContext) -> Message:
    """Take the place of that question once it is confirmed, and say what it did cost."""
    lines = [f"**{context.say('You gave up this game.')}**", board.title_and_goal(game, context)]
    return Message("\n".join([*lines, *renderer.cost_of_leaving(game, seat, context)]))


def review(
    renderer: GameRenderer[Any], game: Game, user_id: int, context: RenderContext
) -> Message:
    """Go through an ended game, from the reader's own side if they played."""
    check = Button(context.say("Check the dice"), actions.CheckDice(game.id), "🔒")
    return renderer.review(game, game.seat_of(user_id), context)._replace(rows=[[check]])
