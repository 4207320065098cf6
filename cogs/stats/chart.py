"""The chart of games over time: what it shows, and its words. `bar_chart` draws it."""

from datetime import datetime

from babel.dates import format_skeleton

from ..core.text import translatable
from ..core.ui.renderer import Registry
from ..core.ui.writer import Writer
from ..core.ui.zones import zone_name
from . import bar_chart
from .model import Statistics
from .timeline import Timeline, Unit

FILE_NAME = "games.png"

_TITLES = {
    Unit.HOUR: translatable("Games started each hour"),
    Unit.DAY: translatable("Games started each day"),
    Unit.WEEK: translatable("Games started each week"),
    Unit.MONTH: translatable("Games started each month"),
    Unit.YEAR: translatable("Games started each year"),
}
# What a label says of its bar's start. Babel puts those parts as the reader's language does.
_LABEL_SKELETONS = {
    Unit.HOUR: "Hm",
    Unit.DAY: "MMMd",
    Unit.WEEK: "MMMd",
    Unit.MONTH: "yMMM",
    Unit.YEAR: "y",
}


def draw(registry: Registry, statistics: Statistics, writer: Writer) -> bytes:
    """Return the chart as a PNG, in English if the font lacks the reader's script.

    This blocks, so call it in a thread.
    """
    title, series = _title(statistics.timeline, writer), _series(registry, statistics, writer)
    dates = labels(statistics.timeline, writer)
    if not bar_chart.can_draw("".join([title, *dates, *(one.name for one in series)])):
        return draw(registry, statistics, Writer())
    return bar_chart.draw(title, dates, series)


def describe(registry: Registry, statistics: Statistics, writer: Writer) -> str:
    """Return the chart in words, for its alt text."""
    totals = writer.listed(
        f"{one.name} {writer.number(sum(one.counts))}"
        for one in _series(registry, statistics, writer)
        if any(one.counts)
    )
    title = _title(statistics.timeline, writer)
    return writer.say("Bar chart: {title}. In all: {totals}.", title=title, totals=totals)


def labels(timeline: Timeline, writer: Writer) -> list[str]:
    """Return a label for each bar, in the server's own time."""
    starts = (datetime.fromtimestamp(start, timeline.calendar.zone) for start in timeline.starts)
    skeleton, locale = _LABEL_SKELETONS[timeline.unit], writer.locale.replace("-", "_")
    return [format_skeleton(skeleton, start, locale=locale) for start in starts]


def _title(timeline: Timeline, writer: Writer) -> str:
    return f"{writer.say(_TITLES[timeline.unit])} ({zone_name(timeline.calendar.zone)})"


def _series(registry: Registry, statistics: Statistics, writer: Writer) -> list[bar_chart.Series]:
    """Return a layer for every kind, played or not, so that each always has the same colour."""
    return [
        bar_chart.Series(
            writer.say(renderer.game_class.title), [bar[kind] for bar in statistics.games_by_bar]
        )
        for kind, renderer in registry.items()
    ]
