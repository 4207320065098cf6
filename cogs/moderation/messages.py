"""The questions and answers of `/dicemod` and `/forgetme`."""

from collections.abc import Sequence

from discord import ButtonStyle

from ..core.ui.context import RenderContext, plain
from ..core.ui.languages import LANGUAGES
from ..core.ui.message import Button, Message
from . import actions

_CHANNELS_NAMED = 20


def games_stopped(
    name: str, ended: int, spared: int, elsewhere: Sequence[int], context: RenderContext
) -> Message:
    """Say what `/dicemod end` did. ``elsewhere`` are other channels in which they have games."""
    name, lines = plain(name), []
    if ended:
        lines.append(
            context.count(
                "Ended {n} game of {name}, with no result.",
                "Ended {n} games of {name}, with no result.",
                ended,
                name=name,
            )
        )
    if spared:
        lines.append(
            context.say(
                "You cannot end your own game against people. Ask another moderator, or resign."
            )
        )
    if not lines:
        lines.append(context.say("{name} has no live game in this channel.", name=name))
        if elsewhere:
            channels = context.listed(f"<#{one}>" for one in elsewhere[:_CHANNELS_NAMED])
            lines.append(context.say("Run this where they have one: {channels}", channels=channels))
    return Message("\n".join(lines))


def language_set(language: str | None, context: RenderContext) -> Message:
    """Confirm `/dicemod language`. None is auto."""
    if language is None:
        return Message(context.say("Public messages now follow this server's Discord language."))
    return Message(
        context.say("Public messages are now in {language}.", language=LANGUAGES[language])
    )


def forget_me_question(confirm: actions.ForgetMe, context: RenderContext) -> Message:
    """Ask a member whether to erase them everywhere."""
    return _question(
        context.say("Erase yourself from every server's records?"),
        context.say(
            "Your live games are resigned. Your id, name, ranks and profile are erased, and your "
            "`/challenges` setting is cleared. Opponents keep their results, against a former "
            "player."
        ),
        confirm,
        context,
    )


def forget_question(
    confirm: actions.ForgetMember, name: str, games: int, context: RenderContext
) -> Message:
    """Ask a moderator whether to erase one member from this server."""
    return _question(
        context.count(
            "Erase {name}, who has {n} game, from this server's records?",
            "Erase {name}, who has {n} games, from this server's records?",
            games,
            name=plain(name),
        ),
        context.say(
            "Their live games are resigned. Their id, name, ranks and profile are erased. "
            "Opponents keep their results, against a former player."
        ),
        confirm,
        context,
    )


def reset_question(confirm: actions.Reset, context: RenderContext) -> Message:
    """Ask a moderator whether to erase this server."""
    return _question(
        context.say("Erase all of this server's records?"),
        context.say(
            "Every game here is erased, live ones too, with all names, ranks and statistics."
        ),
        confirm,
        context,
    )


def cancelled(context: RenderContext) -> Message:
    """Take the place of a question that was cancelled."""
    return Message(context.say("Cancelled. Nothing was erased."))


def forgot_me(context: RenderContext) -> Message:
    """Say that `/forgetme` is done."""
    return Message(
        context.say(
            "Done. Your id and name are erased everywhere, and your `/challenges` setting is "
            "cleared."
        )
    )


def forgot(name: str, games: int, context: RenderContext) -> Message:
    """Say that `/dicemod forget` is done."""
    return Message(
        context.count(
            "Done. {name}, who had {n} game, is erased from this server's records.",
            "Done. {name}, who had {n} games, is erased from this server's records.",
            games,
            name=plain(name),
        )
    )


def was_reset(context: RenderContext) -> Message:
    """Say that `/dicemod reset` is done."""
    return Message(context.say("Done. This server's records are erased."))


def erasure_unfinished(context: RenderContext) -> Message:
    """Say that an erasure is saved, but that its traces cannot be cleared just now."""
    return Message(
        context.say(
            "The erasure has begun and cannot be undone. My files are busy, so I will clear the "
            "last traces as soon as they are free. You need do nothing more."
        )
    )


def _question(
    title: str, what_goes: str, confirm: actions.OnQuestion, context: RenderContext
) -> Message:
    buttons = [
        Button(context.say("Confirm"), confirm, style=ButtonStyle.danger),
        Button(context.say("Cancel"), actions.Cancel(confirm.token, confirm.asker)),
    ]
    lines = [f"**{title}**", what_goes, f"**{context.say('This cannot be undone.')}**"]
    return Message("\n".join(lines), rows=[buttons])
