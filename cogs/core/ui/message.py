"""What a message is made of, and how one is handed to discord.py."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import discord
from discord import ButtonStyle, ui

from ..model.actions import Action
from ..text import Text
from .writer import Writer

T = TypeVar("T")

BLUE = 0x5865F2
GREEN = 0x2E9E5B
GOLD = 0xF0B232
RED = 0xE5484D
GREY = 0x80848E

BLANK = "\u200b"
"""An empty line that no Markdown renderer folds away."""

_MAY_BE_ABOUT_AN_EMOJI = (10014, 50035)  # Unknown Emoji, and Invalid Form Body.


class Button(ui.Button[ui.View]):
    """A button whose ``custom_id`` is an `Action`. It has no callback: the `Router` calls one."""

    def __init__(
        self,
        label: str,
        action: Action,
        emoji: str | None = None,
        style: ButtonStyle = ButtonStyle.secondary,
        *,
        disabled: bool = False,
    ) -> None:
        super().__init__(
            label=label, custom_id=action.custom_id, emoji=emoji, style=style, disabled=disabled
        )


Rows = Sequence[Sequence[Button]]


class Message(NamedTuple):
    """One message, ready to send or to edit into place."""

    content: str
    embed: discord.Embed | None = None
    rows: Rows = ()
    pings: tuple[int, ...] = ()
    """The users whom its mentions may notify."""

    def as_arguments(self) -> dict[str, Any]:
        """Return it as the keyword arguments of a send or an edit. An edit replaces everything."""
        view = ui.View(timeout=None)
        for row, buttons in enumerate(self.rows):
            for button in buttons:
                button.row = row
                view.add_item(button)
        view.stop()  # Otherwise discord.py would keep the view in memory, to await its presses.
        embeds = [] if self.embed is None else [self.embed]
        arguments = {"content": self.content, "embeds": embeds, "view": view}
        if self.pings:
            users = [discord.Object(user_id) for user_id in self.pings]
            arguments["allowed_mentions"] = discord.AllowedMentions(users=users)
        return arguments


Draw = Callable[[Writer], Message] | Text
"""A message that is still to be put into a reader's language: a function, or just a sentence."""


def card(lines: Iterable[str], colour: int = BLUE, title: str | None = None) -> discord.Embed:
    """Return an embed that holds ``lines``."""
    return discord.Embed(title=title, description="\n".join(lines), colour=colour)


def small(line: str) -> str:
    """Return ``line`` in Discord's small, grey type. Use it in content only, not in an embed."""
    return f"-# {line}"


async def deliver(send: Callable[..., Awaitable[T]], draw: Draw, writer: Writer) -> T:
    """Draw a message, and pass it to ``send``, which is any of discord.py's sends and edits.

    Discord sometimes refuses a good emoji. That one message is then sent again with digits.
    """
    if isinstance(draw, Text):
        return await send(**Message(writer.translate(draw)).as_arguments())
    try:
        return await send(**draw(writer).as_arguments())
    except discord.HTTPException as error:
        if not writer.dice_emoji or error.code not in _MAY_BE_ABOUT_AN_EMOJI:
            raise
    return await send(**draw(replace(writer, dice_emoji={})).as_arguments())
