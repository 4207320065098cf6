"""What a member could tell from the boards of Pig games, and so whether they were kept true.

Everything here reads only the ids of buttons and a few fixed phrases, never the bot's database.
"""

import math
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from .loopback import Change, Route
from .payloads import EPHEMERAL, Json

ENDED = math.inf
"""The `Position.move` of a finished board, which comes after every other."""

_ROLL = re.compile(r"pig:roll:(\d+):(\d+)")
_AFTER_THE_GAME = re.compile(r"\w+:(?:review|again|rematch):(\d+)")
_LINK = "https://discord.com/channels/"


class Position(NamedTuple):
    """The game that a board shows, and how many moves had been made when it was drawn."""

    game: int
    move: float


class StepBack(NamedTuple):
    """A change that made a message show an earlier move than it did before."""

    route: Route
    moves: float


def position_of(message: Json) -> Position | None:
    """Return what a live or finished board shows. Any other message gives None."""
    for row in message["components"]:
        for button in row["components"]:
            if found := _ROLL.fullmatch(button.get("custom_id", "")):
                return Position(int(found[1]), int(found[2]))
            if found := _AFTER_THE_GAME.fullmatch(button.get("custom_id", "")):
                return Position(int(found[1]), ENDED)
    return None


def is_live(message: Json) -> bool:
    """Return whether a message offers a roll."""
    position = position_of(message)
    return position is not None and position.move != ENDED


def number_after(phrase: str, board: Json) -> int:
    """Return the number in a phrase such as ``Game Score: 6``, wherever the board has it."""
    found = re.search(rf"{phrase}:\W*(\d+)", f"{board['embeds']} {board['content']}")
    if not found:
        raise RuntimeError(f"The board does not say {phrase!r}: {board}")
    return int(found[1])


class Audit:
    """Goes through a loopback's history, and notes each way in which a board was wrong.

    A game's live board is the one most recently posted or pressed. It is wrong while it is behind
    a move that any board has shown, or has shrunk to a link. Any other board of that game is old,
    and wrong while it offers a roll. Private messages do not count.
    """

    def __init__(self, history: Iterable[Change]) -> None:
        self.steps_back: list[StepBack] = []
        self.edits_once_old: Counter[str] = Counter()
        """How often each old board has been edited since it became old, by message id."""
        self.wrong_since: dict[str, float] = {}
        """The boards that are still wrong at the end, by message id."""
        self._past_waits: list[float] = []
        self._messages: dict[str, Json] = {}
        self._game_of: dict[str, int] = {}
        self._live_board: dict[int, str] = {}
        self._latest_move: defaultdict[int, float] = defaultdict(int)
        for change in history:
            if not change.message["flags"] & EPHEMERAL:
                self._note(change)

    @property
    def waits(self) -> list[float]:
        """The seconds that each wrong board took to be put right, or has been waiting so far."""
        return self._past_waits + [time.time() - since for since in self.wrong_since.values()]

    def _note(self, change: Change) -> None:
        message_id: str = change.message["id"]
        position = position_of(change.message)
        before = position_of(self._messages[message_id]) if message_id in self._messages else None
        is_new = message_id not in self._game_of
        self._messages[message_id] = change.message
        if position:
            self._game_of[message_id] = position.game
        if message_id not in self._game_of:
            return
        game = self._game_of[message_id]
        previous = self._live_board.get(game, message_id)

        if position and (is_new or change.route is Route.ANSWER):
            self._live_board[game] = message_id
            self.edits_once_old.pop(message_id, None)
            if previous != message_id:
                self.edits_once_old[previous] = 0
        elif previous != message_id:
            self.edits_once_old[message_id] += 1
        if position:
            self._latest_move[game] = max(self._latest_move[game], position.move)
            if before and position.move < before.move:
                self.steps_back.append(StepBack(change.route, before.move - position.move))
        for one in {message_id, previous}:
            self._judge(one, change.at)

    def _judge(self, message_id: str, now: float) -> None:
        message, game = self._messages[message_id], self._game_of[message_id]
        if message_id != self._live_board[game]:
            is_wrong = is_live(message)
        elif position := position_of(message):
            is_wrong = position.move < self._latest_move[game]
        else:
            is_wrong = _LINK in message["content"]
        if is_wrong:
            self.wrong_since.setdefault(message_id, now)
        elif message_id in self.wrong_since:
            self._past_waits.append(now - self.wrong_since.pop(message_id))
