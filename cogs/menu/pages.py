"""`/help`, and its page on privacy. Both are plain text, so they show with embeds turned off."""

from collections.abc import Mapping, Sequence

from ..core.servers import REMOVAL_DAYS
from ..core.ui.message import Button, Message, small
from ..core.ui.renderer import Registry
from ..core.ui.writer import Writer, plain
from ..games.actions import Rules
from ..games.messages import seal_explained
from . import actions


def guide(
    registry: Registry,
    command_ids: Mapping[str, int],
    moderator_tools: Sequence[str],
    writer: Writer,
) -> Message:
    """Name the puzzles, the games and the other commands, with any tools that the reader has."""

    def links(*commands: str) -> str:
        return " ".join(_mention(command, command_ids) for command in commands)

    lines = [
        f"**{writer.say('New? Try a puzzle.')}**",
        f"🧩 {links('daily')} {writer.say('Five a day.')}",
        f"🎯 {links('practice')} {writer.say('Endless.')}",
        "",
    ]
    for renderer in registry.values():
        game = renderer.game_class
        lines.append(f"{game.emoji} {links(game.start_command)} {writer.say(renderer.pitch)}")
    options = writer.say(
        "Add `goal` to set Pig's winning score, `private` to play solo unseen, or `pace` to give a "
        "friend a day for each move."
    )
    lines += [
        small(options),
        "",
        writer.say("Ranks: {commands}", commands=links("leaderboard", "profile")),
        writer.say("Lost your board? {commands}", commands=links("pig show", "poker show")),
        writer.say(
            "Without buttons: {commands}", commands=links("pig roll", "pig hold", "pig quit")
        ),
        writer.say("Your data: {commands}", commands=links("challenges", "forgetme")),
    ]
    if moderator_tools:
        lines.append(writer.say("Moderators: {commands}", commands=links(*moderator_tools)))
    lines += [
        small(writer.say("**Par** is how many turns perfect play takes on average.")),
        small(seal_explained(writer)),
        small(writer.say("No boards? Turn on embeds in Discord's settings.")),
        writer.say("Tap a game for its rules:"),
    ]
    rules = [
        Button(writer.say(renderer.game_class.title), Rules(kind), renderer.game_class.emoji)
        for kind, renderer in registry.items()
    ]
    privacy = Button(writer.say("Privacy"), actions.Privacy(), "🔒")
    return Message("\n".join(lines), rows=[rules[:2], rules[2:], [privacy]])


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
            "Private games and daily results count in public leaderboards and profiles, and the "
            "daily post names the best. Moderators can see and export every game."
        ),
        f"**{writer.say('How it is erased')}**",
        writer.say(
            "`/forgetme` erases your id, name and puzzle answers from every server's records. "
            "Messages already posted keep your name, and so do the host's backups until they are "
            "replaced."
        ),
        writer.say(
            "If a server removes me, its records are erased after {days} days. A challenge waits "
            "24 hours at most, and if no game comes of it, is deleted within an hour.",
            days=REMOVAL_DAYS,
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
    return Message("\n".join(lines).rstrip())


def _mention(command: str, command_ids: Mapping[str, int]) -> str:
    """Return a command as a clickable mention, or as text until Discord has given it an id."""
    command_id = command_ids.get(command.split()[0])  # A subcommand goes by its group's id.
    return f"</{command}:{command_id}>" if command_id else f"`/{command}`"
