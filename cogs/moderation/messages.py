"""The questions and answers of `/dicemod` and `/forgetme`."""

from collections.abc import Sequence
from datetime import datetime

from discord import ButtonStyle

from ..core.dates import Calendar
from ..core.ui.languages import LANGUAGES
from ..core.ui.message import Button, Message
from ..core.ui.writer import Writer, plain
from ..core.ui.zones import zone_name
from . import actions
from .erasure import ErasureSummary, MemberRecord
from .stopping import Stopped

_CHANNELS_NAMED = 20


def games_stopped(
    name: str, stopped: Stopped, visible_channels: Sequence[int], writer: Writer
) -> Message:
    """Say what `/dicemod end` did. If it found nothing here, say where the member is playing."""
    name, lines = plain(name), []
    started = sum(game.started_at is not None for game in stopped.games)
    if started:
        lines.append(
            writer.count(
                "Ended {n} game of {name}, with no result.",
                "Ended {n} games of {name}, with no result.",
                started,
                name=name,
            )
        )
    if unstarted := len(stopped.games) - started:
        lines.append(
            writer.count(
                "Closed {n} challenge or table of {name} that had not started.",
                "Closed {n} challenges or tables of {name} that had not started.",
                unstarted,
                name=name,
            )
        )
    if stopped.spared:
        lines.append(
            writer.count(
                "{n} game goes on: you cannot end a game that you are or were in. "
                "Ask another moderator.",
                "{n} games go on: you cannot end a game that you are or were in. "
                "Ask another moderator.",
                stopped.spared,
            )
        )
    if not lines:
        lines.append(writer.say("{name} has no live game in this channel.", name=name))
        if visible_channels:
            channels = writer.listed(f"<#{one}>" for one in visible_channels[:_CHANNELS_NAMED])
            lines.append(writer.say("Run this where they have one: {channels}", channels=channels))
    return Message("\n".join(lines))


def language_set(language: str | None, writer: Writer) -> Message:
    """Confirm `/dicemod language`. None is auto."""
    if language is None:
        public = writer.say("Public messages now follow this server's Discord language.")
    else:
        public = writer.say("Public messages are now in {language}.", language=LANGUAGES[language])
    private = writer.say("Private replies follow each member's own Discord language.")
    return Message(f"{public}\n{private}")


def timezone_set(calendar: Calendar, now: int, writer: Writer) -> Message:
    """Confirm `/dicemod timezone`, with the time there so that a wrong choice shows."""
    there, today = datetime.fromtimestamp(now, calendar.zone), calendar.day_at(now)
    lines = [
        writer.say(
            "This server's days now follow {zone}, where it is {time} on {day}.",
            zone=f"`{zone_name(calendar.zone)}`",
            time=f"**{there:%H:%M}**",
            day=writer.day(there.date()),
        )
    ]
    if today > there.date():
        lines.append(
            writer.say(
                "A server's day never goes back, so here it stays {day}.", day=writer.day(today)
            )
        )
    elif today < there.date():
        lines.append(
            writer.say("Today is not cut short, so here it stays {day}.", day=writer.day(today))
        )
    next_day = f"<t:{calendar.end_of(today)}:R>"
    lines.append(writer.say("The next day begins {when}.", when=next_day))
    return Message("\n".join(lines))


# Each erasure has a question and an answer. Both give the same list, which is worked out afresh
# for the answer, since a game may have begun or ended in between.


def forget_me_question(
    confirm: actions.ForgetMe, summary: ErasureSummary, writer: Writer
) -> Message:
    """Ask a member whether to erase them everywhere."""
    title = writer.say("Erase yourself from my records, in every server and DM?")
    return _question(title, _own_cost(summary, writer), confirm, writer)


def forgot_me(was_on_record: bool, summary: ErasureSummary, writer: Writer) -> Message:
    """Say that `/forgetme` is done."""
    if not was_on_record:
        return Message(writer.say("Done. I had no record of you, so nothing was erased."))
    title = writer.say("Done. You are erased from my records, in every server and DM.")
    return _with_list(title, _own_cost(summary, writer))


def forget_question(confirm: actions.ForgetMember, record: MemberRecord, writer: Writer) -> Message:
    """Ask a moderator whether to erase one member from this server."""
    title = writer.count(
        "Erase {name}, who has {n} game, from this server's records?",
        "Erase {name}, who has {n} games, from this server's records?",
        record.games,
        name=plain(record.name),
    )
    return _question(title, _members_cost(record.summary, writer), confirm, writer)


def forgot(record: MemberRecord, writer: Writer) -> Message:
    """Say that `/dicemod forget` is done."""
    title = writer.count(
        "Done. {name}, who had {n} game, is erased from this server's records.",
        "Done. {name}, who had {n} games, is erased from this server's records.",
        record.games,
        name=plain(record.name),
    )
    return _with_list(title, _members_cost(record.summary, writer))


def reset_question(confirm: actions.Reset, summary: ErasureSummary, writer: Writer) -> Message:
    """Ask a moderator whether to erase this server."""
    title = writer.say("Erase all of this server's records?")
    return _question(title, _servers_cost(summary, writer), confirm, writer)


def was_reset(summary: ErasureSummary, writer: Writer) -> Message:
    """Say that `/dicemod reset` is done."""
    title = writer.say("Done. This server's records are erased.")
    return _with_list(title, _servers_cost(summary, writer))


def _own_cost(summary: ErasureSummary, writer: Writer) -> list[str]:
    """Like `_members_cost`, but always with `/challenges`: anyone may challenge them afterwards."""
    return _members_cost(summary._replace(refuses_challenges=True), writer)


def _members_cost(summary: ErasureSummary, writer: Writer) -> list[str]:
    lines = [writer.say("The id, name, ranks and profile are erased.")]
    if summary.has_live_games:
        # Translators: The member gives up each game that has not ended, as with the Resign button.
        lines.append(writer.say("Live games are resigned."))
    if summary.has_puzzle_answers:
        lines.append(writer.say("Puzzle answers and streaks are erased."))
    if summary.refuses_challenges:
        lines.append(writer.say("`/challenges` is cleared, so challenges are allowed."))
    return [
        *lines,
        writer.say("Opponents keep their results, against a former player."),
        writer.say("Messages already posted keep the name."),
    ]


def _servers_cost(summary: ErasureSummary, writer: Writer) -> list[str]:
    lines = [writer.say("All games, names, ranks and statistics are erased.")]
    if summary.has_live_games:
        lines.append(writer.say("Live games are erased too."))
    if summary.has_puzzle_answers:
        lines.append(writer.say("Puzzle answers and streaks are erased."))
    if summary.refuses_challenges:
        lines.append(writer.say("Everyone's `/challenges` is cleared, so challenges are allowed."))
    return [
        *lines,
        writer.say("The language, time zone and daily post stay."),
        writer.say("Messages already posted keep their names."),
    ]


def _question(title: str, cost: list[str], confirm: actions.OnQuestion, writer: Writer) -> Message:
    buttons = [
        # Translators: a button under a question: go ahead with erasing, or with giving up.
        Button(writer.say("Confirm"), confirm, style=ButtonStyle.danger),
        Button(writer.say("Cancel"), actions.Cancel(confirm.token, confirm.asker)),
    ]
    heading = f"**{title}**\n{writer.say('This cannot be undone.')}"
    return _with_list(heading, cost)._replace(rows=[buttons])


def _with_list(heading: str, cost: list[str]) -> Message:
    return Message("\n".join([heading, *(f"- {line}" for line in cost)]))
