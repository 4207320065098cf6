"""The one mapping between a game and its row: each column is the field of the same name."""

import dataclasses
import functools
import json
from collections.abc import Callable, Mapping
from typing import Any

from ..model.display import Display, Ping
from ..model.game import Ending, Game
from ..model.match import Pace
from ..model.player import Player
from ..model.result import Record
from ..model.timer import Timer


def _numbers(words: str) -> tuple[int, ...]:
    return tuple(map(int, words.split()))


# How to read the columns that are not simply their field's value. `_stored` writes them.
_READERS: dict[str, Callable[[Any], object]] = {
    "private": bool,
    "challenger_absent": bool,
    "board_deleted": bool,
    "warned": bool,
    "waits_for_board": bool,
    "ending": Ending,
    "pace": Pace,
    "ping": Ping,
    "old_boards": _numbers,
    "ping_seats": _numbers,
    "record": lambda words: Record(*_numbers(words)),
    "acted_at": lambda pairs: dict(json.loads(pairs)),
}


def game_of(game_class: type[Game], row: dict[str, Any], players: tuple[Player, ...]) -> Game:
    """Return the game in ``row``, which has every column of `games`."""
    for name, read in _READERS.items():
        if row[name] is not None:
            row[name] = read(row[name])
    return game_class(
        **{name: row[name] for name in _own_columns(game_class)},
        players=players,
        timer=Timer(*[row[name] for name in Timer._fields]),
        display=Display(*[row[name] for name in Display._fields]),
    )


def row_of(game: Game) -> dict[str, object]:
    """Return the columns that ``game`` has."""
    return {name: _stored(value) for name, value in _values(game).items()} | {"kind": game.kind}


def changed_columns(before: Game, after: Game) -> dict[str, object]:
    """Return the columns in which ``after`` differs from ``before``."""
    old = _values(before)
    return {name: _stored(new) for name, new in _values(after).items() if new != old[name]}


@functools.cache
def _own_columns(game_class: type[Game]) -> list[str]:
    names = (field.name for field in dataclasses.fields(game_class))
    return [name for name in names if name not in ("players", "timer", "display")]


def _values(game: Game) -> dict[str, object]:
    own = {name: getattr(game, name) for name in _own_columns(type(game))}
    return own | game.timer._asdict() | game.display._asdict()


def _stored(value: object) -> object:
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return json.dumps(list(value.items())) if isinstance(value, Mapping) else value
