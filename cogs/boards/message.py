"""What a message is made of."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle

from .actions import Action
from .look import Look

BLUE = 0x5865F2
GREEN = 0x2E9E5B
GOLD = 0xF0B232
RED = 0xE5484D
GREY = 0x80848E

BLANK = "\u200b"
"""An empty line that no Markdown renderer folds away."""

_ROW, _BUTTON = discord.ComponentType.action_row.value, discord.ComponentType.button.value


class Button(NamedTuple):
    """A button."""

    label: str
    action: Action
    emoji: str | None = None
    style: ButtonStyle = ButtonStyle.secondary
    disabled: bool = False


Rows = Sequence[Sequence[Button]]


class Message(NamedTuple):
    """One message, ready to send or to edit into place."""

    content: str
    embed: discord.Embed | None = None
    rows: Rows = ()
    pings: tuple[int, ...] = ()
    """The users whom its mentions may notify."""

    def as_arguments(self) -> dict[str, Any]:
        """Return it as the arguments of a send or an edit. An edit replaces everything."""
        embeds = [] if self.embed is None else [self.embed]
        arguments = {"content": self.content, "embeds": embeds, "view": _Buttons(self.rows)}
        if self.pings:
            users = [discord.Object(user_id) for user_id in self.pings]
            arguments["allowed_mentions"] = discord.AllowedMentions(users=users)
        return arguments

    def as_edit_json(self) -> dict[str, Any]:
        """Return it as Discord's API takes an edit, which notifies nobody."""
        return {
            "content": self.content,
            "embeds": [] if self.embed is None else [self.embed.to_dict()],
            "components": _rows_json(self.rows),
            "allowed_mentions": {"parse": []},
        }


Draw = Callable[[Look], Message]
"""A message that is still to be put into a reader's language."""


def card(lines: Iterable[str], colour: int = BLUE, title: str | None = None) -> discord.Embed:
    """Return an embed that holds ``lines``."""
    return discord.Embed(title=title, description="\n".join(lines), colour=colour)


class _Buttons(discord.ui.View):
    """Buttons that discord.py sends but does not keep, since the router handles every press.

    Writing their JSON directly is several times quicker than making an item of each.
    """

    def __init__(self, rows: Rows) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return _rows_json(self._rows)


def _rows_json(rows: Rows) -> list[dict[str, Any]]:
    return [{"type": _ROW, "components": list(map(_button_json, row))} for row in rows if row]


def _button_json(button: Button) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "type": _BUTTON,
        "style": button.style.value,
        "label": button.label,
        "custom_id": button.action.custom_id,
        "disabled": button.disabled,
    }
    if button.emoji:
        fields["emoji"] = _emoji_json(button.emoji)
    return fields


@functools.lru_cache(maxsize=64)
def _emoji_json(emoji: str) -> dict[str, str]:
    parsed = discord.PartialEmoji.from_str(emoji)
    return {"name": parsed.name, "id": str(parsed.id)} if parsed.id else {"name": parsed.name}
