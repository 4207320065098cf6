"""The messages about a game of any kind, other than its board."""

from collections.abc import Sequence
from typing import Any

from discord import ButtonStyle

from ..core.actions import MoreGames
from ..core.model.game import Game
from ..core.model.match import Match, other_seat
from ..core.ui.message import Button, Message
from ..core.ui.names import name_of
from ..core.ui.renderer import GameRenderer
from ..core.ui.writer import Writer
from . import actions, board

_MOST_LINKS = 12  # More might not fit in a message.


def rules(renderer: GameRenderer[Any], writer: Writer) -> Message:
    """Explain one kind of game."""
    heading = f"### {board.title(renderer.game_class, writer)}"
    return Message("\n".join([heading, *renderer.rules(writer)]), rows=[[more_games(writer)]])


def more_games(writer: Writer) -> Button:
    """Return the button that leads to the menu."""
    return Button(writer.say("More games"), MoreGames(), "🎲")


def _other_games(games: Sequence[Game], user_id: int, writer: Writer) -> str:
    """Return a heading and a link to each of a member's games, those that await them first."""

    def is_their_move(game: Game) -> bool:
        return game.awaits(game.seat_of(user_id) or 0)

    lines = [writer.say("Your other games:")]
    for game in sorted(games, key=is_their_move, reverse=True)[:_MOST_LINKS]:
        parts = [board.title(game, writer), *_whose_move(game, user_id, writer), game.link]
        lines.append(" · ".join(parts))
    if (more := len(games) - _MOST_LINKS) > 0:
        lines.append(writer.count("And {n} more game.", "And {n} more games.", more))
    return "\n".join(lines)


def _whose_move(game: Game, user_id: int, writer: Writer) -> list[str]:
    """Name the opponent, since a channel can have a game against each, and who is to move."""
    seat = game.seat_of(user_id) or 1
    # Translators: in a list of the reader's games.
    own_move = [writer.say("your move")] if game.awaits(seat) else []
    if not (isinstance(game, Match) and game.opponent):
        return own_move
    # Translators: in a list of the reader's games, after the opponent's name.
    return [name_of(game, other_seat(seat), writer), *(own_move or [writer.say("their move")])]


def no_game_here(
    start_command: str, games: Sequence[Game], user_id: int, writer: Writer
) -> Message:
    """Answer a command that found no game in this channel, with the way to the member's others."""
    none = writer.say(
        "You have no such game in this channel. Start one with `/{start}`.", start=start_command
    )
    others = [_other_games(games, user_id, writer)] if games else []
    return Message("\n".join([none, *others]), rows=[[more_games(writer)]])


def also_playing(games: Sequence[Game], user_id: int, writer: Writer) -> Message:
    """Link to the games that a command did not bring back."""
    return Message(_other_games(games, user_id, writer))


def leave_question(
    renderer: GameRenderer[Any], game: Game, seat: int, now: float, writer: Writer
) -> Message:
    """Ask whether to quit, resign or leave. The cost is read off the game as that would end it."""
    question = writer.say("Give up this game?")
    cost = renderer.cost_of_leaving(game.left_by(seat, now), seat, writer)
    lines = [f"**{question}**", board.title_and_goal(game, writer), *cost]
    if label := renderer.winning_button(game, seat):
        # Translators: {button} is the label "Hold" or "Keep all".
        better = writer.say("**{button}** would win now.", button=writer.say(label))
        lines.append(f"🏁 {better}")
    buttons = [
        Button(writer.say("Confirm"), actions.ConfirmLeaving(game.id), style=ButtonStyle.danger),
        # Translators: a button: do not give up after all.
        Button(writer.say("Cancel"), actions.KeepPlaying()),
    ]
    return Message("\n".join(lines), rows=[buttons])


def left(renderer: GameRenderer[Any], game: Game, seat: int, writer: Writer) -> Message:
    """Take the place of that question once it is confirmed, and say what it did cost."""
    lines = [f"**{writer.say('You gave up this game.')}**", board.title_and_goal(game, writer)]
    return Message("\n".join([*lines, *renderer.cost_of_leaving(game, seat, writer)]))


def review(renderer: GameRenderer[Any], game: Game, user_id: int, writer: Writer) -> Message:
    """Go through an ended game, from the reader's own side if they played."""
    # Translators: a button that shows how to prove that the dice were fair.
    check = Button(writer.say("Check the dice"), actions.CheckDice(game.id), "🔒")
    return renderer.review(game, game.seat_of(user_id), writer)._replace(
        rows=[[check, more_games(writer)]]
    )
