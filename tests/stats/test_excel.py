"""`Export Excel`. test_export.py checks what both exports share."""

import io
from datetime import datetime

import discord
import openpyxl
import pytest

from tests.ledger import play_history
from tests.records import export_of, new_thread, pig
from tests.room import file_of, private


async def sheet_of(room, report=None):
    report = report or await room.show(room.mod, "stats")
    answer = await room.press(room.mod, report, "Export Excel")
    assert answer.response.attachments[0].filename.endswith(".xlsx")
    return openpyxl.load_workbook(io.BytesIO(await file_of(answer))).active


def as_excel_shows(cell):
    if cell.number_format == "0.00%":
        return f"{cell.value:.2%}"
    return "" if cell.value is None else str(cell.value)


def work_folders(room):
    return [one for one in room.path.parent.iterdir() if "export" in one.name]


async def test_it_has_the_rows_of_the_csv_with_numbers_and_times_as_such(room):
    await play_history(room)
    report = await room.show(room.mod, "stats", period="all")
    header, *rows = (await sheet_of(room, report)).rows
    columns = [cell.value for cell in header]
    shown = [dict(zip(columns, map(as_excel_shows, row), strict=True)) for row in rows]
    assert shown == await export_of(room, report)
    types = {
        column: {type(row[at].value) for row in rows if row[at].value is not None}
        for at, column in enumerate(columns)
    }
    assert types["started_utc"] == {datetime}
    assert types["seat"] == types["score"] == types["turns_charged"] == {int}
    assert types["game"] == types["player"] == types["channel"] == types["seed"] == {str}
    assert float in types["accuracy"]
    assert work_folders(room) == []


async def test_every_name_stays_the_text_that_it_is(room):
    names = [
        "=1+1", "{=1+1}", "007", "1e5", "TRUE", "Mar 3", "#N/A", "https://example.com", "'quoted",
        "<r>x</r>", "a & <b>", "123456789012345678", "Zoë 🎲",
    ]  # fmt: skip
    thread = new_thread(room, room.channel, "=2+2")
    for name in names:
        await pig(room, room.member(name), where=thread)
    columns = {header.value: cells for header, *cells in (await sheet_of(room)).columns}
    assert [cell.value for cell in columns["name"]] == names
    assert {cell.value for cell in columns["channel_name"]} == {"=2+2"}
    assert {cell.data_type for cell in columns["name"] + columns["channel_name"]} == {"s"}


@pytest.mark.parametrize("limit", [10, 1000], ids=["by its rows", "once written"])
async def test_past_the_upload_limit_it_says_what_will_work(room, monkeypatch, limit):
    await pig(room, room.one)
    report = await room.show(room.mod, "stats")
    small = property(lambda _: limit, lambda *_: None)
    monkeypatch.setattr(discord.Interaction, "filesize_limit", small)
    answer = await room.press(room.mod, report, "Export Excel")
    assert "Choose less" in private(answer)
    assert "Export CSV" in private(answer)
    assert not answer.response.attachments
    assert work_folders(room) == []
