"""`/help`, and its page on privacy. Both are plain text, so they show with embeds turned off."""

from collections.abc import Mapping

from ..core.games.actions import Rules
from ..core.games.messages import seal_explained
from ..core.games.renderer import Registry
from ..core.ui.context import RenderContext, plain
from ..core.ui.message import Button, Message
from . import actions


def guide(
    registry: Registry, command_ids: Mapping[str, int], moderator: bool, context: RenderContext
) -> Message:
    """Name the games and the commands. ``command_ids`` makes those clickable."""

    def links(*commands: str) -> str:
        return " ".join(
            f"</{one}:{command_ids[top]}>"
            if (top := one.split()[0]) in command_ids
            else f"`/{one}`"
            for one in commands
        )

    lines = [
        *(
            f"{one.game_class.emoji} {links(one.game_class.start_command)} {context.say(one.pitch)}"
            for one in registry.values()
        ),
        "",
        context.say("Lost your board? {commands}", commands=links("pig show", "poker show")),
        context.say(
            "Without buttons: {commands}", commands=links("pig roll", "pig hold", "pig quit")
        ),
        context.say("Ranks: {commands}", commands=links("leaderboard", "profile")),
        context.say("Your settings and data: {commands}", commands=links("challenges", "forgetme")),
    ]
    if moderator:
        tools = ("stats", "dicemod end", "dicemod forget", "dicemod reset", "dicemod language")
        lines.append(context.say("Moderators: {commands}", commands=links(*tools)))
    notes = [
        context.say("**Par** is how many turns perfect play takes on average."),
        seal_explained(context),
        context.say("If you see no boards, turn on embeds in Discord's settings, under Chat."),
    ]
    lines += [*(f"-# {note}" for note in notes), context.say("Tap a game for its rules:")]
    rules = [
        Button(context.say(one.game_class.title), Rules(kind), one.game_class.emoji)
        for kind, one in registry.items()
    ]
    privacy = Button(context.say("Privacy"), actions.Privacy(), "🔒")
    return Message("\n".join(lines), rows=[rules[:2], rules[2:], [privacy]])


def privacy(
    host: str | None, policy_url: str | None, removal_days: int, context: RenderContext
) -> Message:
    """Say what is stored, how to erase it, and whom to ask."""
    lines = [
        f"### 🔒 {context.say('Privacy')}",
        context.say(
            "I store your Discord id, your display name, your `/challenges` setting, and your "
            "games with their times and channels. I cannot read messages."
        ),
        context.say("This server's moderators can see and export its games, private ones too."),
        context.say(
            "`/forgetme` erases your id and name from every server's records. Messages already "
            "posted stay in Discord, and the host's backups keep your id and name until they "
            "are replaced."
        ),
        context.say(
            "If a server removes me, its records are erased after {days} days. A challenge that "
            "came to nothing is deleted within an hour.",
            days=removal_days,
        ),
    ]
    if host:
        lines.append(
            context.say(
                "For questions or problems, contact my host on Discord: {name}", name=plain(host)
            )
        )
    if policy_url:
        lines.append(context.say("Privacy policy: {link}", link=f"<{policy_url}>"))
    return Message("\n".join(lines))
