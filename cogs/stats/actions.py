"""The button under `/stats`. It carries the report's `Selection`."""

from dataclasses import dataclass

from ..core.actions import Action


@dataclass(frozen=True)
class Export(Action):
    name = "stats:csv"
    since: int
    channel_id: int
    user_id: int
    until: int
    last_ending: int
