"""The one mapping between a game and its row: each column is the field of the same name."""

import dataclasses
import json
import operator
from collections.abc import Callable
from typing import Any

from ..model.display import Display, Ping
from ..model.game import Ending, Game
from ..model.kinds import KINDS
from ..model.player import Player
from ..model.result import Record
from ..model.timer import Timer

_PARTS = ("timer", "display")  # Their own fields are columns too.
_FIELDS = {
    kind: [one.name for one in dataclasses.fields(game) if one.name not in (*_PARTS, "players")]
    for kind, game in KINDS.items()
}
_OWN_VALUES = {kind: operator.attrgetter(*names) for kind, names in _FIELDS.items()}
COLUMNS = ("kind", *sorted(set().union(*_FIELDS.values())), *Timer._fields, *Display._fields)


def _numbers(words: str) -> tuple[int, ...]:
    return tuple(map(int, words.split()))


# How to read the columns that are not simply their field's value. `_stored` writes them.
_READERS: dict[str, Callable[[Any], object]] = {
    "private": bool,
    "warned": bool,
    "ending": Ending,
    "ping": Ping,
    "old_boards": _numbers,
    "ping_seats": _numbers,
    "record": lambda words: Record(*_numbers(words)),
    "acted_at": lambda pairs: dict(json.loads(pairs)),
}


def game_of(row: dict[str, Any], players: tuple[Player, ...]) -> Game:
    """Return the game in ``row``, which has every one of `COLUMNS`."""
    for name, read in _READERS.items():
        if row[name] is not None:
            row[name] = read(row[name])
    return KINDS[row["kind"]](
        **{name: row[name] for name in _FIELDS[row["kind"]]},
        players=players,
        timer=Timer(*[row[name] for name in Timer._fields]),
        display=Display(*[row[name] for name in Display._fields]),
    )


def row_of(game: Game) -> dict[str, object]:
    """Return the columns that ``game`` has."""
    own = {name: getattr(game, name) for name in ("kind", *_FIELDS[game.kind])}
    values = own | game.timer._asdict() | game.display._asdict()
    return {name: _stored(value) for name, value in values.items()}


def changed_columns(before: Game, after: Game) -> dict[str, object]:
    """Return the columns in which ``after`` differs from ``before``."""
    names, own = _FIELDS[after.kind], _OWN_VALUES[after.kind]
    return {
        name: _stored(new)
        for name, old, new in zip(
            (*names, *Timer._fields, *Display._fields),
            (*own(before), *before.timer, *before.display),
            (*own(after), *after.timer, *after.display),
            strict=True,
        )
        if old != new
    }


def _stored(value: object) -> object:
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    return json.dumps(list(value.items())) if isinstance(value, dict) else value
