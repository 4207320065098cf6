"""The base of every cog here."""

import inspect
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, ClassVar, TypeVar

from discord.ext import commands

from .bot import PigPoker
from .ui.renderer import GameRenderer

M = TypeVar("M", bound=Callable[..., Awaitable[None]])


def repeat(*, seconds: float) -> Callable[[M], M]:
    """Mark a cog's ``async def method(self)`` as a chore, which the sweep runs that often."""

    def decorator(method: M) -> M:
        vars(method)["repeats"] = (seconds,)
        return method

    return decorator


class Cog(commands.Cog):
    """While it is loaded, its `on_press` methods get presses and its `repeat` methods run.

    A subclass that overrides `cog_load` or `cog_unload` must call this one too.
    """

    games: ClassVar[tuple[GameRenderer[Any], ...]] = ()
    """Its kinds of game. They stay in the registry, since stored games must still be read."""

    def __init__(self, bot: PigPoker) -> None:
        self.bot = bot

    async def cog_load(self) -> None:
        """Add the cog's games, buttons and chores."""
        for renderer in self.games:
            game = renderer.game_class
            if self.bot.registry.get(game.kind, renderer).game_class.__name__ != game.__name__:
                raise ValueError(f"Two games have the kind {game.kind}.")
            self.bot.registry[game.kind] = renderer
        for method, action in self._marked("actions"):
            self.bot.router.add(action, method)
        for method, seconds in self._marked("repeats"):
            self.bot.sweep.add_chore(method, seconds)

    async def cog_unload(self) -> None:
        """Remove the cog's buttons and chores."""
        for _, action in self._marked("actions"):
            self.bot.router.remove(action)
        for method, _ in self._marked("repeats"):
            await self.bot.sweep.remove_chore(method)

    def _marked(self, mark: str) -> Iterator[tuple[Any, Any]]:
        """Yield each method that a decorator has marked, with each value of that mark."""
        for name, function in inspect.getmembers(type(self), inspect.isfunction):
            for value in getattr(function, mark, ()):
                yield getattr(self, name), value
