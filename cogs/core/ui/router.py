"""Handing each press to the handler of its action."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from cachetools import LRUCache

from ..actions import Action
from ..errors import UnknownButtonError
from .context import Context

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)


def on_press(*actions: type[Action]) -> Callable[[H], H]:
    """Mark a cog's ``async def method(self, ctx, button)`` as the handler of a button."""

    def decorator(method: H) -> H:
        vars(method)["actions"] = actions
        return method

    return decorator


class Router:
    """One router serves every button, on however old a message.

    It stands in for `discord.ui.DynamicItem`, which leaves a press unanswered if its callback
    raises, or if the message no longer has that button, as after a double click.
    """

    def __init__(self) -> None:
        self._routes: dict[str, tuple[type[Action], Handler]] = {}
        self._latest_presses: LRUCache[tuple[int, int | None], str] = LRUCache(2000)

    def add(self, action: type[Action], handler: Handler) -> None:
        """Route the presses of ``action`` to ``handler``."""
        if action.name in self._routes or action.name.count(":") != 1:
            raise ValueError(f"{action.name} must be two words, and name only one action.")
        self._routes[action.name] = action, handler

    def remove(self, action: type[Action]) -> None:
        """Undo `add`."""
        del self._routes[action.name]

    async def route(self, ctx: Context) -> None:
        """Call the handler of a press. Raises `UnknownButtonError` if there is none."""
        custom_id = str(ctx.interaction.data and ctx.interaction.data.get("custom_id"))
        words = custom_id.split(":")
        try:
            action, handler = self._routes[":".join(words[:2])]
            button = action.from_words(words[2:])
        except (KeyError, ValueError):
            raise UnknownButtonError from None
        ctx.is_repeat = self._latest_presses.get((ctx.user_id, ctx.message_id)) == custom_id
        self._latest_presses[ctx.user_id, ctx.message_id] = custom_id
        await handler(ctx, button)
