"""The chart of games over time: what it shows, and its words. `bar_chart` draws it."""

from datetime import datetime

from ..core.text import translatable
from ..core.ui.renderer import Registry
from ..core.ui.writer import Writer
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
# A label is its bar's start in digits alone, which need no translation.
_LABEL_FORMATS = {
    Unit.HOUR: "%H:%M",
    Unit.DAY: "%m-%d",
    Unit.WEEK: "%m-%d",
    Unit.MONTH: "%Y-%m",
    Unit.YEAR: "%Y",
}


def draw(registry: Registry, statistics: Statistics, writer: Writer) -> bytes:
    """Return the chart as a PNG, in English if the font lacks the reader's script.

    This blocks, so call it in a thread.
    """
    title, series = _title(statistics.timeline, writer), _series(registry, statistics, writer)
    if not bar_chart.can_draw(title + "".join(one.name for one in series)):
        return draw(registry, statistics, Writer())
    return bar_chart.draw(title, labels(statistics.timeline), series)


def describe(registry: Registry, statistics: Statistics, writer: Writer) -> str:
    """Return the chart in words, for its alt text."""
    totals = writer.listed(
        f"{one.name} {writer.number(sum(one.counts))}"
        for one in _series(registry, statistics, writer)
        if any(one.counts)
    )
    title = _title(statistics.timeline, writer)
    return writer.say("Bar chart: {title}. In all: {totals}.", title=title, totals=totals)


def labels(timeline: Timeline) -> list[str]:
    """Return a label for each bar, in the server's own time."""
    starts = (datetime.fromtimestamp(start, timeline.calendar.zone) for start in timeline.starts)
    return [start.strftime(_LABEL_FORMATS[timeline.unit]) for start in starts]


def _title(timeline: Timeline, writer: Writer) -> str:
    return f"{writer.say(_TITLES[timeline.unit])} ({timeline.calendar.zone})"


def _series(registry: Registry, statistics: Statistics, writer: Writer) -> list[bar_chart.Series]:
    """Return a layer for every kind, played or not, so that each always has the same colour."""
    return [
        bar_chart.Series(
            writer.say(renderer.game_class.title), [bar[kind] for bar in statistics.games_by_bar]
        )
        for kind, renderer in registry.items()
    ]
