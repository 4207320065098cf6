"""Known puzzles, and shorthand for answering them."""

import re
from datetime import datetime

from tests.room import button, text

KNOWN = "p12335-22556 d100-23-85-24 p11236-34566 d100-60-10-30 p22255-33366"
BEST = ["12", "Roll", "345", "Hold", "45"]
"""As `answer` takes them."""
WORSE = ["Keep all", "Hold", "Keep all", "Roll", "Keep all"]


async def known_daily(room, who=None):
    """Make today's set the known one, and return the member's screen."""
    await room.run(room.mod, "daily")
    room.sql("UPDATE puzzle_sets SET puzzles = ? WHERE guild_id = ?", KNOWN, room.guild.id)
    return await room.show(who or room.one, "daily")


async def answer(room, who, screen, move):
    """Press a label, or mark the dice at positions such as "135" and re-roll them."""
    names = [*(int(at) - 1 for at in move), "Re-roll"] if move.isdigit() else [move]
    return await room.press(who, screen, *names)


async def play(room, who, screen, moves):
    for move in moves:
        await answer(room, who, screen, move)
        await room.press(who, screen, "Next")
    return screen


async def finish(room, who):
    """Play today's set, whatever it is, and return its end."""
    return await play(room, who, await room.show(who, "daily"), WORSE)


def id_of(screen, label):
    return button(screen, label)["custom_id"]


def ids(screen):
    return [one["custom_id"] for row in screen.components for one in row["components"]]


def number_after(phrase, screen):
    return int(re.search(rf"{phrase} (\d+)", text(screen))[1])


def unix(moment):
    return int(datetime.fromisoformat(moment).timestamp())


async def wait_until(room, moment):
    """Move the clock to a time such as "2026-01-02 00:30Z"."""
    seconds = unix(moment) - room.env.now().timestamp()
    assert seconds > 0
    await room.wait(seconds)
