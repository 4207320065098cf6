"""What a message is made of, and how one is handed to discord.py."""

import json
import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import discord
from discord import ButtonStyle, ui

from ..actions import Action
from .writer import FACE_NAMES, keycap

T = TypeVar("T")

BLUE = 0x5865F2
GREEN = 0x2E9E5B
GOLD = 0xF0B232
RED = 0xE5484D
GREY = 0x80848E

BLANK = "\u200b"
"""An empty line that no Markdown renderer folds away."""
MARKED, UNMARKED = "🔄", "▫️"
"""What a die's button has in place of a drawn die."""

_MAY_BE_ABOUT_AN_EMOJI = (10014, 50035)  # Unknown Emoji, and Invalid Form Body.
_DRAWN_DIE = re.compile(r"<:die_([a-z]+)(_\w+)?:\d+>")
_KEYCAPS = {name: keycap(face) for face, name in FACE_NAMES.items()}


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
        """Return the keyword arguments of a send, or of an edit that replaces everything."""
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


def card(lines: Iterable[str], colour: int = BLUE, title: str | None = None) -> discord.Embed:
    """Return an embed that holds ``lines``."""
    return discord.Embed(title=title, description="\n".join(lines), colour=colour)


def small(line: str) -> str:
    """Return ``line`` in Discord's small, grey type. Use it in content only, not in an embed."""
    return f"-# {line}"


async def deliver(
    send: Callable[..., Awaitable[T]],
    message: Message,
    **options: Any,  # noqa: ANN401
) -> T:
    """Pass a message to ``send``, which is any of discord.py's sends and edits.

    Discord sometimes refuses a good emoji. That one message is then sent again with digits.
    """
    try:
        return await send(**message.as_arguments(), **options)
    except discord.HTTPException as error:
        if error.code not in _MAY_BE_ABOUT_AN_EMOJI or not _has_drawn_dice(message):
            raise
    for file in options.get("attachments", ()):
        file.reset()
    return await send(**_with_digits(message).as_arguments(), **options)


def _has_drawn_dice(message: Message) -> bool:
    emoji = [str(button.emoji) for row in message.rows for button in row]
    return bool(_DRAWN_DIE.search(f"{message.embed and message.embed.to_dict()} {emoji}"))


def _with_digits(message: Message) -> Message:
    """Return ``message`` without drawn dice. They stand only in embeds and on buttons."""
    for button in (one for row in message.rows for one in row):
        if die := _DRAWN_DIE.fullmatch(str(button.emoji)):
            button.emoji = MARKED if die[2] else UNMARKED
    if message.embed is None:
        return message
    text = _DRAWN_DIE.sub(lambda die: _KEYCAPS[die[1]], json.dumps(message.embed.to_dict()))
    return message._replace(embed=discord.Embed.from_dict(json.loads(text)))
