"""Ended games as CSV files that open cleanly in Excel."""

import codecs
import csv
import functools
import io
import re
from collections.abc import AsyncIterator, Iterable
from datetime import UTC, datetime
from pathlib import Path

from dicecore.poker import hand_name
from dicecore.ranking import abandon_penalty

from ..store.game import COMPUTER, Kind
from ..store.results import Status
from ..store.stats import ExportRow
from . import text

_HEADER = (
    "game", "kind", "started_utc", "ended_utc", "channel", "seat", "player", "name", "status",
    "ending", "result", "dice", "hand", "goal", "score", "turns", "turns_charged", "seed",
)  # fmt: skip

# Where Excel would start a formula. In much of the world it also starts a cell at a semicolon.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")


async def write_parts(
    rows: AsyncIterator[ExportRow], folder: Path, limit: int, bot_id: int
) -> list[Path]:
    """Write ``rows`` into ``folder``, in as many whole CSV files of ``limit`` bytes as it takes."""
    # Without the byte-order mark, Excel reads UTF-8 as the local code page.
    header = codecs.BOM_UTF8 + _line(_HEADER)
    parts: list[Path] = []
    line = await _next_line(rows, bot_id)
    while line or not parts:
        parts.append(folder / f"games-{len(parts) + 1}.csv")
        with parts[-1].open("wb") as file:
            size = file.write(header + line)
            while (line := await _next_line(rows, bot_id)) and size + len(line) <= limit:
                size += file.write(line)
    return parts


async def _next_line(rows: AsyncIterator[ExportRow], bot_id: int) -> bytes:
    row = await anext(rows, None)
    return b"" if row is None else _line(_cells(row, bot_id))


def _cells(row: ExportRow, bot_id: int) -> tuple[object, ...]:
    if row.member == COMPUTER.key:
        player, name = f"<@{bot_id}>", text.THE_COMPUTER
    elif row.name is None:
        player, name = "", text.FORMER_PLAYER
    else:
        player, name = f"<@{row.user_id}>", _FORMULA.sub(r"\1'", text.visible(row.name))
    charged = None
    if row.turns is not None and row.status != Status.VOID:
        charged = row.turns + (abandon_penalty(row.goal) if row.status == Status.ABANDONED else 0)
    return (
        f"G{row.game_id}",  # Excel would show a bare number this long as 1.8E+12.
        row.kind, _time(row.started_at), _time(row.ended_at), f"<#{row.channel_id}>", row.seat,
        player, name, row.status, row.ending, row.verdict, *_hand(row.hand),
        row.goal if row.kind == Kind.PIG else None, row.score, row.turns, charged, row.seed.hex(),
    )  # fmt: skip


@functools.cache
def _hand(faces: str | None) -> tuple[str, str]:
    return (" ".join(faces), hand_name(map(int, faces))) if faces else ("", "")


def _time(seconds: int) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%d %H:%M:%S}"


def _line(cells: Iterable[object]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().encode()
