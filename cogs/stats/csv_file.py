"""An export as CSV files that open cleanly in Excel."""

import codecs
import csv
import functools
import io
import re
import tempfile
from collections.abc import AsyncGenerator, Iterable

from .export import HEADER, Cell, ExportedGames

_NAME_COLUMNS = ("name", "channel_name")  # Members choose what these hold.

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


async def write(
    games: ExportedGames, limit: int
) -> AsyncGenerator[tuple[io.BufferedIOBase, int | None], None]:
    """Yield files of up to ``limit`` bytes, each with its number if there are several.

    A file lasts until the next is asked for. There is none if there are no rows.
    """
    lines = (_line(map(_written, HEADER, row)) async for row in games.rows())
    line, number = await anext(lines, None), 1
    while line:
        # The file has no name in any folder, so it goes even if the process is killed.
        with tempfile.TemporaryFile() as file:
            # Without the byte-order mark, Excel reads UTF-8 as the local code page.
            size = file.write(codecs.BOM_UTF8 + _line(HEADER) + line)
            while (line := await anext(lines, None)) and size + len(line) <= limit:
                size += file.write(line)
            file.seek(0)
            is_split = number > 1 or line is not None
            yield getattr(file, "file", file), number if is_split else None  # Windows wraps it.
        number += 1


def _written(column: str, cell: Cell) -> Cell:
    if isinstance(cell, float):
        return f"{cell:.2%}"
    return _as_text(cell) if cell and column in _NAME_COLUMNS else cell


@functools.lru_cache(maxsize=1024)
def _as_text(name: str) -> str:
    """Put an apostrophe wherever Excel would take ``name`` for anything but text."""
    safe = _FORMULA.sub(r"\1'", name)
    return f"'{safe}" if _VALUE.fullmatch(safe) else safe


def _line(cells: Iterable[Cell]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().encode()
