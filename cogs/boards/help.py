"""The rules and the commands."""

from collections.abc import Mapping

import discord

from dicecore.poker import hand_value

from . import text
from .message import BLUE, Message

_EXAMPLE_HANDS = (
    (4, 4, 4, 4, 4), (2, 6, 6, 6, 6), (2, 2, 5, 5, 5), (2, 3, 4, 5, 6),
    (1, 3, 3, 3, 6), (2, 2, 4, 6, 6), (1, 2, 5, 5, 6), (1, 2, 3, 5, 6),
)  # fmt: skip


def guide(command_ids: Mapping[str, int], *, moderator: bool) -> Message:
    """Explain everything. ``command_ids`` makes each top-level command clickable."""

    def link(command: str) -> str:
        return f"</{command}:{command_ids[command.split()[0]]}>"

    fields = {
        "🐷 Pig": (
            f"{link('pig start')} and reach the goal (20 to 100) in as few turns as you can.\n"
            "**Roll** 2 to 6 to add to your running score. A 1 loses it and ends the turn. "
            "**Hold** banks it and ends the turn. Bank the goal to finish.\n"
            f"Without buttons: {link('pig roll')} {link('pig hold')} {link('pig quit')}"
        ),
        "🎲 Dice poker": (
            f"{link('poker challenge')} a member, anyone, or me for a game against the computer. "
            "Each of you rolls five dice and re-rolls any of them once. The better hand wins; "
            "in the same rank, the higher dice do.\n"
            f"Lost the board? {link('poker show')}"
        ),
        "Hands, best first": "\n".join(
            f"{text.dice(hand)} {hand_value(hand).category.label}" for hand in _EXAMPLE_HANDS
        )
        + "\nA straight is 1 to 5 or 2 to 6.",
        "Time": "A challenge lasts 5 minutes, a poker turn 10, and an idle Pig game 24 hours.",
        "Are the dice fair?": (
            "Each board's seal fixes all its dice before anyone chooses. After the game, "
            "**Review** shows the best play, and the seed that lets you check the seal. That "
            "proves that no die was changed, but not that the bot's host could not look."
        ),
        "Your record": (
            f"{link('leaderboard')} and {link('profile')} show standings in this server. "
            f"I store your id, display name and games; {link('forgetme')} erases the id and name."
        ),
    }
    if moderator:
        tools = ("stats", "dicemod end", "dicemod forget", "dicemod reset")
        fields["Moderators"] = " ".join(map(link, tools))
    embed = discord.Embed(title="Pig & Poker", colour=BLUE)
    for name, value in fields.items():
        embed.add_field(name=name, value=value, inline=False)
    return Message(embed)
