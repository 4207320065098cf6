"""Handing each press to the handler of its action."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

import discord
from discord.ext import commands

from ..errors import UnknownButtonError
from ..model.actions import Action

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

_PRESSES_REMEMBERED = 2000


def on_press(*actions: type[Action]) -> Callable[[H], H]:
    """Mark a cog's ``async def method(self, interaction, button)`` as the handler of a button."""

    def decorator(method: H) -> H:
        vars(method)["actions"] = actions
        return method

    return decorator


class _Press(NamedTuple):
    custom_id: str
    is_repeat: bool


class Router:
    """One router serves every button, on however old a message.

    It stands in for `discord.ui.DynamicItem`, which leaves a press unanswered if its callback
    raises, or if the message no longer has that button, as after a double click.
    """

    def __init__(self) -> None:
        self._routes: dict[str, tuple[type[Action], Handler]] = {}
        self._latest: dict[tuple[int, int], _Press] = {}

    def add_handlers(self, cog: commands.Cog) -> None:
        """Route presses to the methods of ``cog`` that are marked with `on_press`."""
        for name, method in vars(type(cog)).items():
            for action in getattr(method, "actions", ()):
                self._routes |= dict.fromkeys(action.names, (action, getattr(cog, name)))

    async def route(self, interaction: discord.Interaction) -> None:
        """Call the handler of a press. Raises `UnknownButtonError` if there is none."""
        custom_id = str(interaction.data and interaction.data.get("custom_id"))
        words = custom_id.split(":")
        try:
            action_class, handler = self._routes[":".join(words[:2])]
            action = action_class.from_words(words[2:])
        except (KeyError, ValueError):
            raise UnknownButtonError from None
        self._remember(_who_and_where(interaction), custom_id)
        await handler(interaction, action)

    def is_repeat(self, interaction: discord.Interaction) -> bool:
        """Whether the member's last two presses on this message were the very same button."""
        press = self._latest.get(_who_and_where(interaction))
        return press is not None and press.is_repeat

    def _remember(self, who_and_where: tuple[int, int], custom_id: str) -> None:
        previous = self._latest.pop(who_and_where, None)
        is_repeat = previous is not None and previous.custom_id == custom_id
        self._latest[who_and_where] = _Press(custom_id, is_repeat)
        if len(self._latest) > _PRESSES_REMEMBERED:
            del self._latest[next(iter(self._latest))]  # A dict keeps the oldest first.


def _who_and_where(interaction: discord.Interaction) -> tuple[int, int]:
    return interaction.user.id, interaction.message.id if interaction.message else 0
