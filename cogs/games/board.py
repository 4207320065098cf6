"""The parts that all boards share."""

from collections.abc import Iterable, Sequence

import discord

from dicecore.dice import seal

from ..core.model.game import Ending, Game
from ..core.ui.message import Button, Rows, card
from ..core.ui.width import width
from ..core.ui.writer import Writer
from . import actions

_TITLE_ROOM = 11.7  # Less than other lines have, since its type is larger.


def title(game: Game | type[Game], writer: Writer) -> str:
    """Return the name of a kind of game, with its emoji."""
    return f"{game.emoji} {writer.say(game.title)}"


def title_and_goal(game: Game, writer: Writer) -> str:
    """Like `title`, and the goal if the game has one."""
    return f"{title(game, writer)} · {_goal(game, writer)}" if game.goal else title(game, writer)


def frame(game: Game, writer: Writer, colour: int, lines: Iterable[str]) -> discord.Embed:
    """Return a board's embed: the game's name, ``lines``, and once it has started, the seal."""
    heading = title_and_goal(game, writer)
    if game.goal and width(heading) > _TITLE_ROOM:
        heading, lines = title(game, writer), [f"**{_goal(game, writer)}**", *lines]
    embed = card(lines, colour, heading)
    if game.started_at is not None:
        # Translators: {seal} is the fingerprint of the game's dice, in 32 hex digits.
        embed.set_footer(text=writer.say("Seal: {seal}", seal=seal(game.seed)))
    return embed


def rules_button(game: Game | type[Game], writer: Writer) -> Button:
    """Return the button that explains a kind of game."""
    # Translators: a button that explains the game.
    return Button(writer.say("Rules"), actions.Rules(game.kind), "📖")


def last_row(game: Game, writer: Writer, leave_label: str) -> list[Button]:
    """Return the row under a live board.

    The order makes a double click harmless. Rules is first, where Rematch and Play again were. The
    button to leave is second, where its question has Cancel.
    """
    return [rules_button(game, writer), Button(leave_label, actions.Leave(game.id))]


def after_game_rows(
    game: Game, writer: Writer, again: Sequence[Button], beside_review: Sequence[Button] = ()
) -> Rows:
    """Return the buttons of an ended game: Review if any die was thrown, and then ``again``.

    The first row is where the moves were, so a second tap on the last move starts nothing.
    """
    # Translators: a button that opens the analysis of a finished game.
    review = Button(writer.say("Review"), actions.Review(game.id), "🔍")
    return [[review, *beside_review], again] if game.has_dice else [again]


def why_cut_short(game: Game, writer: Writer) -> str | None:
    """Say why a game ended with no result, if that is for a reason that all kinds share."""
    if game.ending is Ending.STOPPED:
        return writer.say("A moderator ended this game, with no result.")
    if game.ending is Ending.CHANNEL_DELETED:
        return writer.say("Its channel was deleted, so this game has no result.")
    if game.ending is Ending.RESTORED:
        return writer.say("My records were restored from a backup, so this game has no result.")
    if game.ending is Ending.TOO_LONG and not game.forfeit:
        return writer.say("This game went on too long, so it has no result.")
    return None


def skill_cost(game: Game, seat: int, writer: Writer) -> list[str]:
    """Say what giving up an ended game did to the accuracy of ``seat``, if it did anything."""
    if game.forfeit == seat and game.ranking.counts_for_skill(game.goal):
        return [writer.say("On the skill board it counts as 0% accuracy.")]
    return []


def _goal(game: Game, writer: Writer) -> str:
    # Translators: the score that ends the game.
    return writer.say("Goal: {goal}", goal=game.goal)
