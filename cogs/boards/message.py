"""What a message looks like, and what its buttons carry."""

import enum
import re
from dataclasses import dataclass
from typing import NamedTuple

import discord

BLUE = 0x5865F2
GREEN = 0x2E9E5B
GOLD = 0xF0B232
RED = 0xE5484D
GREY = 0x80848E

_CUSTOM_ID = re.compile(r"([a-z]+:[a-z]+)((?::[0-9]+)*)")


class Action(enum.StrEnum):
    """What a button does. Its ``custom_id`` is this, then its numbers, joined by colons.

    Posted messages keep these ids for ever: add new ones, but never change or drop one.
    """

    PIG_ROLL = "pig:roll"  # game, move number
    PIG_HOLD = "pig:hold"  # game, move number
    PIG_QUIT = "pig:quit"  # game
    PIG_AGAIN = "pig:again"  # game
    PIG_REVIEW = "pig:review"  # game
    POKER_ACCEPT = "poker:accept"  # game
    POKER_DECLINE = "poker:decline"  # game
    POKER_MARK = "poker:mark"  # game, move number, marks after the press (bit n is position n)
    POKER_REROLL = "poker:reroll"  # game, move number, marks
    POKER_KEEP = "poker:keep"  # game, move number
    POKER_RESIGN = "poker:resign"  # game
    POKER_REMATCH = "poker:rematch"  # game
    POKER_REVIEW = "poker:review"  # game
    EXPORT = "stats:export"  # since, channel or 0, user or 0
    FORGET_ME = "erase:me"  # token, asker
    FORGET_MEMBER = "erase:member"  # token, asker, user
    RESET = "erase:server"  # token, asker
    CANCEL = "erase:cancel"  # token, asker


class Button(NamedTuple):
    """A button. Its action and numbers are all that a press needs, so none is kept in memory."""

    label: str
    action: Action
    numbers: tuple[int, ...]
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    emoji: str | None = None
    disabled: bool = False


def parse_custom_id(custom_id: str) -> tuple[str, list[int]]:
    """Return a button's action and numbers. The action is empty if the id is not one of ours."""
    match = _CUSTOM_ID.fullmatch(custom_id)
    if match is None:
        return "", []
    return match[1], [int(number) for number in match[2].split(":")[1:]]


@dataclass(frozen=True, slots=True)
class Message:
    """One message, ready to send or to edit into place."""

    embed: discord.Embed | None = None
    rows: tuple[tuple[Button, ...], ...] = ()
    content: str | None = None

    def view(self) -> discord.ui.View:
        """Return the buttons, in a view that discord.py sends but does not keep."""
        view = discord.ui.View(timeout=None)
        for row, buttons in enumerate(self.rows):
            for label, action, numbers, style, emoji, disabled in buttons:
                view.add_item(
                    discord.ui.Button(
                        label=label,
                        custom_id=":".join([action, *map(str, numbers)]),
                        style=style,
                        emoji=emoji,
                        disabled=disabled,
                        row=row,
                    )
                )
        view.stop()
        return view
