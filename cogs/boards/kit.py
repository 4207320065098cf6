"""What `boards` needs for each kind of game, and the parts that all boards share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic

import discord

from dicecore.dice import seal

from ..model.game import G, Game
from . import actions
from .look import Look
from .message import Button, Message, card


@dataclass(frozen=True, kw_only=True)
class Kit(Generic[G]):
    """The words and messages of one kind of game."""

    emoji: str
    name: str
    pitch: str
    """A few words for `/help`. Like the name, they are in English and marked for translation."""
    start_command: str
    show_command: str
    board: Callable[[G, Look], Message]
    rules: Callable[[Look], list[str]]
    cost_of_leaving: Callable[[G, Look], str]
    review: Callable[[G, int, Look], Message]
    """Takes the seat from whose side to tell it."""

    def title(self, look: Look) -> str:
        """Return the game's name, with its emoji."""
        return f"{self.emoji} {look.say(self.name)}"

    def frame(
        self, game: G, look: Look, colour: int, lines: Iterable[str], *small_print: str
    ) -> discord.Embed:
        """Return a board's embed: the game's name, ``lines``, any ``small_print`` and the seal."""
        title = self.title(look)
        if game.goal:
            title += f" · {look.say('Goal: {goal}', goal=game.goal)}"
        if game.started_at is not None:
            small_print += (look.say("Seal: {seal}", seal=seal(game.seed)),)
        embed = card(lines, colour, title)
        return embed.set_footer(text="\n".join(small_print)) if small_print else embed


def last_row(game: Game, look: Look, leave_label: str | None = None) -> list[Button]:
    """Return the row under a live board.

    A second tap lands where the first did, on whatever has come to lie there. So the harmless Rules
    stands first, where Accept, Rematch and Play again were. Leaving stands second, so that a
    second tap on it lands on its question's Cancel.
    """
    rules = Button(look.say("Rules"), actions.Rules(game.kind), "📖")
    return [rules, Button(leave_label, actions.Leave(game.id))] if leave_label else [rules]


def after_game(game: Game, look: Look, again: Button) -> list[list[Button]]:
    """Return the buttons of an ended game."""
    review = Button(look.say("Review"), actions.Review(game.id), "🔍")
    return [[again, review] if game.has_dice else [again]]


def time_left(game: Game, look: Look) -> str:
    """Say when the move's time runs out."""
    return f"⏱️ {look.say('Time is up {when}', when=look.countdown(game.timer.deadline))}"


def stopped(look: Look) -> str:
    """Say that a moderator ended the game."""
    return look.say("A moderator ended this game, with no result.")
