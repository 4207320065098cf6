"""Ended games as CSV files that open cleanly in Excel."""

import codecs
import csv
import functools
import io
import re
import time
from collections.abc import Iterable, Mapping
from typing import IO

from dicecore.poker import hand_name
from dicecore.ranking import abandon_penalty

from ..core.model.player import COMPUTER, visible
from ..core.model.result import Status
from ..core.reports import ReportQueue
from .model import Selection
from .queries import ExportRow, export_rows

# New columns go at the end.
_HEADER = (
    "game", "kind", "started_utc", "ended_utc", "channel", "seat", "player", "name", "status",
    "ending", "result", "dice", "hand", "goal", "score", "turns", "turns_charged", "seed",
    "channel_name", "accuracy",
)  # fmt: skip
_ROWS_AT_ONCE = 500
_ROWS_BETWEEN_PAUSES = 40

# Where Excel would start a formula. In much of the world it also starts a cell at a semicolon.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")
# What it would turn into a number, a date, a time, a truth value or an error.
_MONTH = (
    "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?"
)
_VALUE = re.compile(
    rf"(?=.*\d)(?:[\d\s.,:/%()+\-$€£¥]|e(?=[\d+\-])|[ap]m?\b|{_MONTH})+|true|false|#.*[!?]|#n/a",
    re.IGNORECASE,
)


class Export:
    """Writes out the games that a report counted, one file at a time.

    Rows are read a few at a time, so that an export holds up nothing however large it is. A
    channel that is not in ``channel_names`` gets no name.
    """

    def __init__(
        self,
        reports: ReportQueue,
        selection: Selection,
        last_ending: int,
        bot_id: int,
        channel_names: Mapping[int, str],
    ) -> None:
        self.selection = selection
        self.has_more = True
        self._reports = reports
        self._last_ending = last_ending
        self._bot_id = bot_id
        self._channel_names = channel_names
        self._last_row: ExportRow | None = None

    async def write_file(self, file: IO[bytes], limit: int) -> int:
        """Write a header and the next rows, up to ``limit`` bytes. Returns how many rows."""
        # Without the byte-order mark, Excel reads UTF-8 as the local code page.
        size = file.write(codecs.BOM_UTF8 + _line(_HEADER))
        count = 0
        while rows := await self._next_rows():
            for row in rows:
                line = _line(self._cells(row))
                if count and size + len(line) > limit:
                    return count
                size += file.write(line)
                self._last_row = row
                count += 1
                if count % _ROWS_BETWEEN_PAUSES == 0:
                    await self._reports.yield_to_moves()
        self.has_more = False
        return count

    async def _next_rows(self) -> list[ExportRow]:
        async with self._reports.reading(self.selection.guild_id) as conn:
            return await export_rows(
                conn, self.selection, self._last_ending, self._last_row, _ROWS_AT_ONCE
            )

    def _cells(self, row: ExportRow) -> tuple[object, ...]:
        if row.member == COMPUTER.key:
            player, name = f"<@{self._bot_id}>", "the computer"
        elif row.name is None:
            player, name = "", "a former player"
        else:
            player, name = f"<@{row.user_id}>", _as_text(visible(row.name))
        charged = None
        if row.turns is not None and row.status != Status.VOID:
            abandoned = row.status == Status.ABANDONED
            charged = row.turns + (abandon_penalty(row.goal) if abandoned else 0)
        return (
            f"G{row.game_id}",  # Excel would show a bare number this long as 1.8E+12.
            row.kind, _time(row.started_at), _time(row.ended_at), f"<#{row.channel_id}>", row.seat,
            player, name, row.status, row.ending, row.verdict, *_hand(row.hand),
            row.goal or None, row.score, row.turns, charged, row.seed,
            _as_text(self._channel_names.get(row.channel_id, "")),
            None if row.skill is None else f"{row.skill:.2%}",
        )  # fmt: skip


def file_name(selection: Selection, part: int | None) -> str:
    """Return a name that says which games a file holds."""
    words = ["dice-games"]
    if selection.since:
        words.append(f"from-{_time(selection.since)[:10]}")
    if selection.until:
        words.append(f"to-{_time(selection.until)[:10]}")
    details = {"channel": selection.channel_id, "member": selection.user_id, "part": part}
    words += [f"{name}-{number}" for name, number in details.items() if number]
    return f"{'_'.join(words)}.csv"


@functools.lru_cache(maxsize=1024)
def _hand(faces: str | None) -> tuple[str, str]:
    """Return the cells `dice` and `hand`."""
    return (" ".join(faces), hand_name(map(int, faces))) if faces else ("", "")


@functools.lru_cache(maxsize=1024)
def _as_text(name: str) -> str:
    """Put an apostrophe wherever Excel would take ``name`` for anything but text."""
    safe = _FORMULA.sub(r"\1'", name)
    return f"'{safe}" if _VALUE.fullmatch(safe) else safe


def _time(seconds: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(seconds))


def _line(cells: Iterable[object]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().encode()
