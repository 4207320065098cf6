"""An export as an Excel workbook. XlsxWriter is imported late, so an idle bot never loads it.

To keep a large sheet out of memory, XlsxWriter needs a folder to work in. That folder holds names,
so it is made beside the database, which has them too, and one that a killed bot left there is
deleted at the next start.
"""

import asyncio
import contextlib
import glob
import io
import shutil
import tempfile
from collections.abc import AsyncIterator
from datetime import datetime
from pathlib import Path
from typing import IO

from .export import HEADER, ExportedGames

# No row takes less than this, so an export with far too many is turned down before it is written.
_FEWEST_BYTES_IN_A_ROW = 40
_COLUMN_WIDTHS = {"game": 16, "started_utc": 19, "ended_utc": 19, "name": 20, "hand": 20}
_USUAL_WIDTH = 15


@contextlib.asynccontextmanager
async def written(
    games: ExportedGames, rows: int, limit: int, database: Path
) -> AsyncIterator[io.BufferedIOBase | None]:
    """Lend the workbook as a file, or None if its ``rows`` would take more than ``limit`` bytes."""
    if rows * _FEWEST_BYTES_IN_A_ROW > limit:
        yield None
        return
    with tempfile.TemporaryFile() as file:
        with tempfile.TemporaryDirectory(
            prefix=_folder_prefix(database), dir=database.parent, ignore_cleanup_errors=True
        ) as folder:
            await _write(games, file, folder)
        size = file.tell()
        file.seek(0)
        yield getattr(file, "file", file) if size <= limit else None  # Windows wraps it.


def delete_leftovers(database: Path) -> None:
    """Delete the folders of any exports during which the bot was killed."""
    for folder in database.parent.glob(f"{glob.escape(_folder_prefix(database))}*"):
        shutil.rmtree(folder, ignore_errors=True)


def _folder_prefix(database: Path) -> str:
    return f".{database.name}-excel-export-"


async def _write(games: ExportedGames, file: IO[bytes], folder: str) -> None:
    from xlsxwriter import Workbook

    workbook = Workbook(file, {"constant_memory": True, "tmpdir": folder})
    time = workbook.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
    percent = workbook.add_format({"num_format": "0.00%"})
    sheet = workbook.add_worksheet("games")
    for column, name in enumerate(HEADER):
        sheet.set_column(column, column, _COLUMN_WIDTHS.get(name, _USUAL_WIDTH))
    sheet.write_row(0, 0, HEADER, workbook.add_format({"bold": True}))
    sheet.freeze_panes(1, 0)

    row = 0
    async for cells in games.rows():
        row += 1
        for column, cell in enumerate(cells):
            match cell:  # XlsxWriter's own `write` would take some names for formulas or links.
                case str():
                    sheet.write_string(row, column, cell)
                case int():
                    sheet.write_number(row, column, cell)
                case float():
                    sheet.write_number(row, column, round(cell, 4), percent)
                case datetime():
                    sheet.write_datetime(row, column, cell, time)
    await asyncio.to_thread(workbook.close)
