"""What an export holds: a row for each player in each ended game that a report counted."""

import functools
from collections.abc import AsyncIterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from dicecore.poker import hand_name
from dicecore.ranking import abandon_penalty

from ..core.model.player import COMPUTER, visible
from ..core.model.result import Status
from ..core.reports import ReportQueue
from ..core.ui.renderer import Registry
from . import queries
from .model import Selection
from .queries import ExportRow

# New columns go at the end.
HEADER = (
    "game", "kind", "started_utc", "ended_utc", "channel", "seat", "player", "name", "status",
    "ending", "result", "dice", "hand", "goal", "score", "turns", "turns_charged", "seed",
    "channel_name", "accuracy",
)  # fmt: skip

Cell = str | int | float | datetime | None
"""The only float is an accuracy, from 0 to 1. A time is in UTC, and has no zone of its own."""

_ROWS_AT_ONCE = 500
_ROWS_BETWEEN_PAUSES = 40


@dataclass(frozen=True)
class ExportedGames:
    """The games of one export. `csv_file` and `excel_file` write them out."""

    reports: ReportQueue
    registry: Registry
    selection: Selection
    last_ending: int
    """The number of the latest game that had ended when the report was made."""
    bot_id: int
    channel_names: Mapping[int, str]
    """A channel that is not in here gets no name."""

    async def count_rows(self) -> int:
        """Return how many rows there are."""
        async with self.reports.reading(self.selection.guild_id) as conn:
            return await queries.count_export_rows(conn, self.selection, self.last_ending)

    async def rows(self) -> AsyncIterator[tuple[Cell, ...]]:
        """Yield the rows, oldest first. They are read a few at a time, with pauses for moves."""
        row = None
        while batch := await self._rows_after(row):
            for number, row in enumerate(batch, start=1):
                yield self._cells(row)
                if number % _ROWS_BETWEEN_PAUSES == 0:
                    await self.reports.yield_to_moves()

    def file_name(self, extension: str, part: int | None = None) -> str:
        """Return a name that says which games a file holds."""
        selection, words = self.selection, ["dice-games"]
        if selection.since:
            words.append(f"from-{_time(selection.since).date()}")
        words.append(f"to-{_time(selection.until).date()}")
        details = {"channel": selection.channel_id, "member": selection.user_id, "part": part}
        words += [f"{name}-{number}" for name, number in details.items() if number]
        return f"{'_'.join(words)}.{extension}"

    async def _rows_after(self, row: ExportRow | None) -> list[ExportRow]:
        async with self.reports.reading(self.selection.guild_id) as conn:
            return await queries.export_rows(
                conn, self.selection, self.last_ending, row, _ROWS_AT_ONCE
            )

    def _cells(self, row: ExportRow) -> tuple[Cell, ...]:
        if row.member == COMPUTER.key:
            player, name = f"<@{self.bot_id}>", "the computer"
        elif row.name is None:
            player, name = None, "a former player"
        else:
            player, name = f"<@{row.user_id}>", visible(row.name)
        charged = None
        if row.turns is not None and row.status != Status.VOID:
            abandoned = row.status == Status.ABANDONED
            charged = row.turns + (abandon_penalty(row.goal) if abandoned else 0)
        counts_for_skill = self.registry[row.kind].game_class.ranking.counts_for_skill(row.goal)
        return (
            f"G{row.game_id}",  # Excel would show a bare number this long as 1.8E+12.
            row.kind, _time(row.started_at), _time(row.ended_at), f"<#{row.channel_id}>", row.seat,
            player, name, row.status, row.ending, row.verdict, *_hand(row.hand),
            row.goal or None, row.score, row.turns, charged, row.seed,
            self.channel_names.get(row.channel_id), row.skill if counts_for_skill else None,
        )  # fmt: skip


@functools.lru_cache(maxsize=1024)
def _hand(faces: str | None) -> tuple[str | None, str | None]:
    """Return the cells `dice` and `hand`."""
    return (" ".join(faces), hand_name(map(int, faces))) if faces else (None, None)


def _time(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC).replace(tzinfo=None)
