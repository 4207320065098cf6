"""One scripted history, with each game's outcome written out and not taken from the bot."""

from typing import NamedTuple

from tests.known import COUNTING_SEED, DRAW_SEED, TRANSCRIPT_SEED, seed_for
from tests.room import DAY

PAR = {20: 2.66, 30: 4.10}
CHARGE = 3  # Par for 20, rounded up.


class Seat(NamedTuple):
    """What a script gives one player."""

    thrown: str
    turns: int | None = None
    result: str = ""
    hand: str = ""
    score: int | None = None


class Script(NamedTuple):
    kind: str
    status: str
    seed: bytes
    presses: str
    """Each press is a seat, then a label or a die's position."""
    seats: list[Seat]
    goal: int = 20


SIXES = seed_for(6, 6, 6, 6, 6)
ACE = Script("pig", "finished", SIXES, "1Roll " * 4 + "1Hold", [Seat("6666", 1, score=24)])
ACE_30 = Script(
    "pig", "finished", SIXES, "1Roll " * 5 + "1Hold", [Seat("66666", 1, score=30)], goal=30
)
SLOW = Script(
    "pig", "finished", TRANSCRIPT_SEED,
    " ".join({"r": "1Roll", "h": "1Hold"}[move] for move in "rrrhrrrrhrrh"),
    [Seat("124613645", 5, score=24)],
)  # fmt: skip
QUIT = Script(
    "pig", "abandoned", TRANSCRIPT_SEED, "1Roll 1Roll 1Quit", [Seat("12", 2 + CHARGE, score=0)]
)
UNROLLED = Script("pig", "void", SIXES, "1Quit", [Seat("", score=0)])
LIVE_PIG = Script("pig", "live", SIXES, "1Roll", [Seat("")])
SECOND_WINS = Script(
    "poker", "finished", COUNTING_SEED, "1Keep 2Keep",
    [Seat("12456", None, "loss", "Nothing"), Seat("22246", None, "win", "Three of a kind")],
)  # fmt: skip
COMPUTER_WINS = SECOND_WINS._replace(presses="1Keep")
FIRST_WINS = Script(
    "poker", "finished", COUNTING_SEED, "10 11 1Re-roll 24 2Re-roll",
    [Seat("1245622", None, "win", "One pair"), Seat("224661", None, "loss", "One pair")],
)  # fmt: skip
DRAW = Script(
    "poker", "finished", DRAW_SEED, "1Keep 2Keep", [Seat("34456", None, "draw", "One pair")] * 2
)
RESIGNED = Script(
    "poker", "abandoned", COUNTING_SEED, "1Resign",
    [Seat("12456", None, "loss"), Seat("", None, "win")],
)  # fmt: skip
LIVE_POKER = Script("poker", "live", COUNTING_SEED, "1Keep", [Seat(""), Seat("")])
DUEL = Script(
    "duel", "finished", COUNTING_SEED, "1Roll 1Roll " + "2Roll " * 6 + "2Hold",
    [Seat("41", None, "loss", score=0), Seat("265226", None, "win", score=23)],
)  # fmt: skip
DUEL_RESIGNED = Script(
    "duel", "abandoned", COUNTING_SEED, "1Roll 1Hold 2Roll 1Resign",
    [Seat("4", None, "loss", score=4), Seat("1", None, "win", score=0)],
)  # fmt: skip
COMPUTER_LOSES = Script(
    "duel", "finished", SIXES, ACE.presses,
    [Seat("6666", None, "win", score=24), Seat("", None, "loss", score=0)],
)  # fmt: skip
LIVE_DUEL = Script("duel", "live", SIXES, "1Roll", [Seat(""), Seat("")])
TABLE = Script(
    "table", "finished", SIXES, "1Roll 2Roll 3Roll 1Roll 2Roll 3Hold 1Roll 2Hold 1Hold",
    [Seat("6666", None, "win", score=24), Seat("6666", None, "loss", score=18),
     Seat("6666", None, "loss", score=12)],
)  # fmt: skip
TABLE_LEFT = Script(
    "table", "finished", TRANSCRIPT_SEED, "1Leave",
    [Seat("12", None, "loss"), Seat("12", None, "win", score=0)],
)  # fmt: skip
LIVE_TABLE = Script("table", "live", SIXES, "1Roll", [Seat(""), Seat("")])

# Days ago, channel, script, players.
HISTORY = [
    (40, "a", SLOW, "One"),
    (40, "a", ACE, "One"),
    (40, "a", SECOND_WINS, "One Two"),
    (40, "b", TABLE, "One Two Three"),
    (20, "b", ACE, "Two"),
    (20, "a", DUEL, "One Two"),
    (20, "b", QUIT, "One"),
    (20, "b", FIRST_WINS, "One Two"),
    (3, "a", ACE, "One"),
    (3, "a", ACE_30, "One"),
    (3, "a", DRAW, "Two One"),
    (3, "a", RESIGNED, "Two One"),
    (3, "b", TABLE_LEFT, "Three Two"),
    (0, "a", ACE, "One"),
    (0, "a", TABLE, "Three One Two"),
    (0, "b", DUEL_RESIGNED, "Two Three"),
    (0, "b", COMPUTER_LOSES, "One Computer"),
    (0, "b", SECOND_WINS, "Three One"),
    (0, "a", COMPUTER_WINS, "One Computer"),
    (0, "a", UNROLLED, "Two"),
    (0, "a", LIVE_PIG, "Three"),
    (0, "b", LIVE_POKER, "Three Two"),
    (0, "a", LIVE_DUEL, "Two Three"),
    (0, "b", LIVE_TABLE, "Three Two"),
]


async def perform(room, channel, script, names):
    players = [getattr(room, name.lower()) for name in names.split()]
    first, *others = players
    if script.kind == "pig":
        board = await room.show(first, "pig start", script.seed, where=channel, goal=script.goal)
    elif script.kind == "table":
        board = await room.table(script.seed, *players, where=channel, goal=script.goal)
    else:
        command, options = "poker challenge", {"opponent": others[0]}
        if script.kind == "duel":
            command, options["goal"] = "pig challenge", script.goal
        board = await room.show(first, command, script.seed, where=channel, **options)
        if others != [room.computer]:
            await room.press(others[0], board, "Accept")
    for seat, label in ((int(press[0]), press[1:]) for press in script.presses.split()):
        who = players[seat - 1]
        answer = await room.press(who, board, int(label) if label.isdigit() else label)
        if answer.response.ephemeral:
            await room.press(who, answer.response, "Confirm")


async def play_history(room):
    """Play the history, and some games in a second server that must never be counted.

    Returns the channels, by their names in `HISTORY`.
    """
    channels = {"a": room.channel, "b": room.guild.create_text_channel("b")}
    today = HISTORY[0][0]
    for days_ago, channel, script, names in HISTORY:
        if days_ago != today:
            await room.wait((today - days_ago) * DAY)
            today = days_ago
        await perform(room, channels[channel], script, names)
    await room.run(room.two, "poker challenge")  # A challenge is not a game.
    await room.run(room.one, "pig table")  # Nor is a table that has not started.
    other = room.elsewhere()
    for script, names in ((SLOW, "One"), (LIVE_PIG, "Two"), (FIRST_WINS, "One Two")):
        await perform(other, other.channel, script, names)
    return channels
