"""Handing each press to the handler of its action."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import discord

from ..boards.actions import Action
from ..model.refusal import RefusedError, Why

A = TypeVar("A", bound=Action)
Handler = Callable[[discord.Interaction[Any], A], Awaitable[None]]

_PRESSES_REMEMBERED = 2000


class Router:
    """One router serves every button, on however old a message.

    discord.py's own dispatch drops a press, unanswered, if its handler raises or if the message no
    longer has that button, as after a double click.
    """

    def __init__(self) -> None:
        self._routes: dict[str, tuple[type[Action], Handler[Any]]] = {}
        self._latest: dict[tuple[int, int], str] = {}

    def on_press(self, action: type[A], handler: Handler[A]) -> None:
        """Have ``handler`` called for each press of a button with ``action``."""
        self._routes |= dict.fromkeys(action.names, (action, handler))

    async def route(self, interaction: discord.Interaction[Any], custom_id: str) -> None:
        """Call the handler of a press. Raises `RefusedError` if the button is not one of ours."""
        words = custom_id.split(":")
        try:
            action, handler = self._routes[":".join(words[:2])]
            pressed = action.from_words(words[2:])
        except (KeyError, ValueError):
            raise RefusedError(Why.UNKNOWN_BUTTON) from None
        interaction.extras["repeated"] = self._is_repeated(interaction, custom_id)
        await handler(interaction, pressed)

    def _is_repeated(self, interaction: discord.Interaction[Any], custom_id: str) -> bool:
        who_and_where = (interaction.user.id, interaction.message.id if interaction.message else 0)
        previous = self._latest.pop(who_and_where, None)
        self._latest[who_and_where] = custom_id
        if len(self._latest) > _PRESSES_REMEMBERED:
            del self._latest[next(iter(self._latest))]
        return previous == custom_id
