"""The buttons under `/stats`. Each carries the report's `Selection`."""

from dataclasses import dataclass

from ..core.actions import Action


@dataclass(frozen=True)
class ExportCsv(Action):
    name = "stats:csv"
    since: int
    channel_id: int
    user_id: int
    until: int
    last_ending: int


@dataclass(frozen=True)
class ExportExcel(ExportCsv):
    name = "stats:excel"
