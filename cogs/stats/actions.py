"""The button under `/stats`."""

from dataclasses import dataclass

from ..core.ui.actions import Action


@dataclass(frozen=True)
class ExportAll(Action):
    """The first release's button, which does not know what its report counted."""

    names = ("stats:export",)
    since: int
    channel: int
    user: int


@dataclass(frozen=True)
class Export(ExportAll):
    names = ("stats:csv",)
    until: int
    last_ending: int
