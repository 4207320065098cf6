"""The chart of games over time: its words. `bar_chart` draws it."""

from datetime import UTC, datetime

from ..core.dates import DAY, HOUR
from ..core.games.renderer import Registry
from ..core.ui.context import RenderContext
from . import bar_chart
from .model import Timeline

FILE_NAME = "games.png"

_WEEK = 7 * DAY


def draw(registry: Registry, timeline: Timeline, context: RenderContext) -> bytes:
    """Return the chart as a PNG. This blocks, so call it in a thread."""
    names = [context.say(registry[kind].game_class.title) for kind in timeline.games]
    if not bar_chart.can_draw("".join([_title(timeline, context), *names])):
        return draw(registry, timeline, RenderContext())
    labels = [_label(timeline, bar) for bar in range(len(timeline.totals))]
    series = list(map(bar_chart.Series, names, timeline.games.values()))
    return bar_chart.draw(_title(timeline, context), labels, series)


def describe(registry: Registry, timeline: Timeline, context: RenderContext) -> str:
    """Return the chart in words, for its alt text."""
    totals = context.listed(
        f"{context.say(registry[kind].game_class.title)} {context.number(sum(counts))}"
        for kind, counts in timeline.games.items()
    )
    return context.say(
        "Bar chart: {title}. In all: {totals}.", title=_title(timeline, context), totals=totals
    )


def _title(timeline: Timeline, context: RenderContext) -> str:
    if timeline.step == HOUR:
        return context.say("Games started each hour (UTC)")
    if timeline.step == DAY:
        return context.say("Games started each day (UTC)")
    if timeline.step == _WEEK:
        return context.say("Games started each week (UTC)")
    return context.count(
        "Games started every {n} week (UTC)",
        "Games started every {n} weeks (UTC)",
        timeline.step // _WEEK,
    )


def _label(timeline: Timeline, bar: int) -> str:
    """Return a bar's start in digits alone, which need no translation."""
    start = datetime.fromtimestamp(timeline.origin + bar * timeline.step, UTC)
    if timeline.step == HOUR:
        return f"{start:%H:%M}"
    return f"{start:%m-%d}" if timeline.step <= _WEEK else f"{start:%Y-%m}"
