"""The button under `/stats`. It carries the report's `Selection`."""

from dataclasses import dataclass

from ..core.model.actions import Action


@dataclass(frozen=True)
class Export(Action):
    names = ("stats:csv",)
    since: int
    channel_id: int
    user_id: int
    until: int
    last_ending: int


@dataclass(frozen=True)
class ExportUntilNow(Action):
    """The first release's button, which does not know when its report was made."""

    names = ("stats:export",)
    since: int
    channel_id: int
    user_id: int
