"""`/help`, and its page on privacy. Both are plain text, so they show with embeds turned off."""

from collections.abc import Mapping

from . import actions
from .games import KITS, seal_explained
from .look import Look, plain
from .message import Button, Message


def guide(command_ids: Mapping[str, int], moderator: bool, look: Look) -> Message:
    """Name the games and the commands. ``command_ids`` makes those clickable."""

    def links(*commands: str) -> str:
        return " ".join(
            f"</{one}:{command_ids[top]}>"
            if (top := one.split()[0]) in command_ids
            else f"`/{one}`"
            for one in commands
        )

    lines = [
        *(f"{kit.emoji} {links(kit.start_command)} {look.say(kit.pitch)}" for kit in KITS.values()),
        "",
        look.say("Lost your board? {commands}", commands=links("pig show", "poker show")),
        look.say("Without buttons: {commands}", commands=links("pig roll", "pig hold", "pig quit")),
        look.say("Ranks: {commands}", commands=links("leaderboard", "profile")),
        look.say("Your settings and data: {commands}", commands=links("challenges", "forgetme")),
    ]
    if moderator:
        tools = ("stats", "dicemod end", "dicemod forget", "dicemod reset", "dicemod language")
        lines.append(look.say("Moderators: {commands}", commands=links(*tools)))
    notes = [
        look.say("**Par** is how many turns perfect play takes on average."),
        seal_explained(look),
        look.say("If you see no boards, turn on embeds in Discord's settings, under Chat."),
    ]
    lines += [*(f"-# {note}" for note in notes), look.say("Tap a game for its rules:")]
    rules = [
        Button(look.say(kit.name), actions.Rules(kind), kit.emoji) for kind, kit in KITS.items()
    ]
    privacy = Button(look.say("Privacy"), actions.Privacy(), "🔒")
    return Message("\n".join(lines), rows=[rules[:2], rules[2:], [privacy]])


def privacy(host: str | None, policy_url: str | None, removal_days: int, look: Look) -> Message:
    """Say what is stored, how to erase it, and whom to ask."""
    lines = [
        f"### 🔒 {look.say('Privacy')}",
        look.say(
            "I store your Discord id, your display name, your `/challenges` setting, and your "
            "games with their times and channels. I cannot read messages."
        ),
        look.say("This server's moderators can see and export its games, private ones too."),
        look.say(
            "`/forgetme` erases your id and name from every server's records. Messages already "
            "posted stay in Discord, and the host's backups keep your id and name until they "
            "are replaced."
        ),
        look.say(
            "If a server removes me, its records are erased after {days} days. A challenge that "
            "came to nothing is deleted within an hour.",
            days=removal_days,
        ),
    ]
    if host:
        lines.append(
            look.say(
                "For questions or problems, contact my host on Discord: {name}", name=plain(host)
            )
        )
    if policy_url:
        lines.append(look.say("Privacy policy: {link}", link=f"<{policy_url}>"))
    return Message("\n".join(lines))
