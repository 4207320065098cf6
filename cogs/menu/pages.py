"""The menu, `/help` and the page on privacy. All are plain text, so they need no embeds."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from ..core.servers import REMOVAL_DAYS, UNUSED_DAYS
from ..core.ui.message import Button, Message, small
from ..core.ui.renderer import Registry
from ..core.ui.writer import Writer, plain
from ..daily_post.actions import PostHere
from ..moderation.actions import AskToForgetMe
from ..puzzles.actions import PlayDaily
from . import actions

_GAMES_IN_A_ROW = 2  # More would wrap on a phone.


def menu(registry: Registry, writer: Writer) -> Message:
    """Offer everything that can be played. It never changes, so it can be pinned."""
    what = writer.say(
        "Two quick dice games: push your luck in Pig, or roll the best hand in poker. Tap a "
        "button, and learn as you play."
    )
    # Translators: a button.
    help_button = Button(writer.say("Help"), actions.Help(), "❓")
    return Message(what, rows=[*_start_buttons(registry, writer), [help_button]])


def welcome(registry: Registry, writer: Writer) -> Message:
    """Like `menu`, for a server that has just added the bot."""
    page = menu(registry, writer)
    *rows, last_row = page.rows
    # Translators: a button for moderators. It has the daily puzzles announced in this channel.
    post_here = Button(writer.say("Post the daily here"), PostHere(), "📅")
    again = small(writer.say("`/play` posts this menu in any channel."))
    return Message(f"{page.content}\n{again}", rows=[*rows, [*last_row, post_here]])


def guide(
    registry: Registry,
    command_ids: Mapping[str, int],
    moderator_tools: Sequence[str],
    user_install_link: str | None,
    writer: Writer,
) -> Message:
    """Name the few commands that no button stands for, with any tools that the reader has."""

    def links(*commands: str) -> str:
        return " ".join(_mention(command, command_ids) for command in commands)

    lines = [
        f"**{writer.say('Tap a game below. Its board has the rules.')}**",
        # Translators: what the command does. {commands} are clickable.
        writer.say("Post this menu: {commands}", commands=links("play")),
        writer.say(
            "Challenge a friend: {commands}", commands=links("pig challenge", "poker challenge")
        ),
        # Translators: the game's message has scrolled away, and these commands bring it back.
        writer.say("Lost your board? {commands}", commands=links("pig show", "poker show")),
        # Translators: the commands that show who is best.
        writer.say("Ranks: {commands}", commands=links("leaderboard", "profile")),
    ]
    if moderator_tools:
        lines.append(writer.say("Moderators: {commands}", commands=links(*moderator_tools)))
    if user_install_link:
        words = writer.say("Add me to your account, to play in any DM or server")
        lines.append(f"[{words}](<{user_install_link}>)")
    lines.append(small(writer.say("Games look empty? Turn on embeds in Discord's settings.")))
    # Translators: a button that says what is stored.
    privacy = Button(writer.say("Privacy"), actions.Privacy(), "🔒")
    return Message("\n".join(lines), rows=[*_start_buttons(registry, writer), [privacy]])


def privacy(host: str | None, policy_url: str | None, writer: Writer) -> Message:
    """Say what is stored, who sees it, how to erase it, and whom to ask."""
    lines = [
        f"**{writer.say('What I store')}**",
        writer.say(
            "Your Discord id and display name, your `/challenges` setting, your games with their "
            "times and channels, and your answers to the daily puzzles. Of a server: its "
            "language, time zone and daily post. I cannot read messages."
        ),
        f"**{writer.say('Who sees it')}**",
        writer.say(
            "Each server and each DM has its own records, which are never shown in another. "
            "There, private games and daily results count in public leaderboards and profiles, "
            "and the daily post names who played. Moderators can see and export every game."
        ),
        f"**{writer.say('How it is erased')}**",
        writer.say(
            "**Forget me**, or `/forgetme`, erases your id, name and puzzle answers everywhere. "
            "Messages already posted keep your name, and so do the host's backups until they are "
            "replaced."
        ),
        writer.say(
            "What stays is a scrambled note with no id or name. It keeps you erased if a backup "
            "is restored."
        ),
        writer.say(
            "If a server removes me, its records are erased after {days} days. Those of a DM, or "
            "of a server where I am no member, are erased after {unused} days without use.",
            days=REMOVAL_DAYS,
            unused=UNUSED_DAYS,
        ),
        "",
    ]
    if host:
        lines.append(
            writer.say(
                "For questions or problems, contact my host on Discord: {name}", name=plain(host)
            )
        )
    if policy_url:
        lines.append(writer.say("Privacy policy: {link}", link=f"<{policy_url}>"))
    # Translators: a button that erases the reader's data.
    forget_me = Button(writer.say("Forget me"), AskToForgetMe())
    return Message("\n".join(lines).rstrip(), rows=[[forget_me]])


def _start_buttons(registry: Registry, writer: Writer) -> list[list[Button]]:
    daily = Button(writer.say("Daily puzzles"), PlayDaily(), "🧩", ButtonStyle.primary)
    games = [
        Button(writer.say(game.title), game.start_button, game.emoji)
        for game in (renderer.game_class for renderer in registry.values())
    ]
    starts = range(0, len(games), _GAMES_IN_A_ROW)
    return [[daily], *(games[at : at + _GAMES_IN_A_ROW] for at in starts)]


def _mention(command: str, command_ids: Mapping[str, int]) -> str:
    """Return a command as a clickable mention, or as text until Discord has given it an id."""
    command_id = command_ids.get(command.split()[0])  # A subcommand goes by its group's id.
    return f"</{command}:{command_id}>" if command_id else f"`/{command}`"
