"""Asking before an erasure."""

import discord

from ..play.moderation import CONFIRM_SECONDS
from .message import RED, Action, Button, Message


def forget_me(token: int, asker: int) -> Message:
    """Ask a member whether to erase them everywhere."""
    return _question(
        "Erase yourself from every server's records?",
        "Your live games are resigned, and your id and name are erased. Your ranks and profile "
        'go with them. Opponents keep their results, against "a former player".',
        Action.FORGET_ME,
        (token, asker),
    )


def forget_member(token: int, asker: int, user_id: int) -> Message:
    """Ask a moderator whether to erase one member from this server."""
    return _question(
        "Erase this member from this server's records?",
        f"The live games of <@{user_id}> here are resigned, and their id and name are erased. "
        'Their ranks and profile go too. Opponents keep their results, against "a former player".',
        Action.FORGET_MEMBER,
        (token, asker, user_id),
    )


def reset(token: int, asker: int) -> Message:
    """Ask a moderator whether to erase this server."""
    return _question(
        "Erase all of this server's records?",
        "Every game here is erased, live ones too, with all players' names, ranks and statistics.",
        Action.RESET,
        (token, asker),
    )


def _question(title: str, what_goes: str, action: Action, numbers: tuple[int, ...]) -> Message:
    embed = discord.Embed(
        title=title,
        description=f"{what_goes}\n\n**This cannot be undone.** "
        f"The question lapses after {CONFIRM_SECONDS // 60} minutes.",
        colour=RED,
    )
    confirm = Button("Confirm", action, numbers, discord.ButtonStyle.danger)
    return Message(embed, ((confirm, Button("Cancel", Action.CANCEL, numbers[:2])),))
