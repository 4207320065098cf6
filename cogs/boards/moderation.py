"""The questions and answers of `/dicemod` and `/forgetme`."""

from collections.abc import Sequence

from discord import ButtonStyle

from . import actions
from .languages import LANGUAGES
from .look import Look, plain
from .message import Button, Message

_CHANNELS_NAMED = 20


def games_stopped(
    name: str, ended: int, spared: int, elsewhere: Sequence[int], look: Look
) -> Message:
    """Say what `/dicemod end` did. ``elsewhere`` are other channels in which they have games."""
    name, lines = plain(name), []
    if ended:
        lines.append(
            look.count(
                "Ended {n} game of {name}, with no result.",
                "Ended {n} games of {name}, with no result.",
                ended,
                name=name,
            )
        )
    if spared:
        lines.append(
            look.say(
                "You cannot end your own game against people. Ask another moderator, or resign."
            )
        )
    if not lines:
        lines.append(look.say("{name} has no live game in this channel.", name=name))
        if elsewhere:
            channels = look.listed(f"<#{one}>" for one in elsewhere[:_CHANNELS_NAMED])
            lines.append(look.say("Run this where they have one: {channels}", channels=channels))
    return Message("\n".join(lines))


def language_set(language: str | None, look: Look) -> Message:
    """Confirm `/dicemod language`. None is auto."""
    if language is None:
        return Message(look.say("Public messages now follow this server's Discord language."))
    return Message(look.say("Public messages are now in {language}.", language=LANGUAGES[language]))


def forget_me_question(confirm: actions.ForgetMe, look: Look) -> Message:
    """Ask a member whether to erase them everywhere."""
    return _question(
        look.say("Erase yourself from every server's records?"),
        look.say(
            "Your live games are resigned. Your id, name, ranks and profile are erased, and your "
            "`/challenges` setting is cleared. Opponents keep their results, against a former "
            "player."
        ),
        confirm,
        look,
    )


def forget_question(confirm: actions.ForgetMember, name: str, games: int, look: Look) -> Message:
    """Ask a moderator whether to erase one member from this server."""
    return _question(
        look.count(
            "Erase {name}, who has {n} game, from this server's records?",
            "Erase {name}, who has {n} games, from this server's records?",
            games,
            name=plain(name),
        ),
        look.say(
            "Their live games are resigned. Their id, name, ranks and profile are erased. "
            "Opponents keep their results, against a former player."
        ),
        confirm,
        look,
    )


def reset_question(confirm: actions.Reset, look: Look) -> Message:
    """Ask a moderator whether to erase this server."""
    return _question(
        look.say("Erase all of this server's records?"),
        look.say("Every game here is erased, live ones too, with all names, ranks and statistics."),
        confirm,
        look,
    )


def cancelled(look: Look) -> Message:
    """Take the place of a question that was cancelled."""
    return Message(look.say("Cancelled. Nothing was erased."))


def forgot_me(look: Look) -> Message:
    """Say that `/forgetme` is done."""
    return Message(
        look.say(
            "Done. Your id and name are erased everywhere, and your `/challenges` setting is "
            "cleared."
        )
    )


def forgot(name: str, games: int, look: Look) -> Message:
    """Say that `/dicemod forget` is done."""
    return Message(
        look.count(
            "Done. {name}, who had {n} game, is erased from this server's records.",
            "Done. {name}, who had {n} games, is erased from this server's records.",
            games,
            name=plain(name),
        )
    )


def was_reset(look: Look) -> Message:
    """Say that `/dicemod reset` is done."""
    return Message(look.say("Done. This server's records are erased."))


def erasure_unfinished(look: Look) -> Message:
    """Say that an erasure is saved, but that its traces cannot be cleared just now."""
    return Message(
        look.say(
            "The erasure has begun and cannot be undone. My files are busy, so I will clear the "
            "last traces as soon as they are free. You need do nothing more."
        )
    )


def _question(title: str, what_goes: str, confirm: actions.OnQuestion, look: Look) -> Message:
    buttons = [
        Button(look.say("Confirm"), confirm, style=ButtonStyle.danger),
        Button(look.say("Cancel"), actions.Cancel(confirm.token, confirm.asker)),
    ]
    lines = [f"**{title}**", what_goes, f"**{look.say('This cannot be undone.')}**"]
    return Message("\n".join(lines), rows=[buttons])
