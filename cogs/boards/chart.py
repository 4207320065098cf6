"""The chart of games over time: its words. `bar_chart` draws it."""

from datetime import UTC, datetime

from ..model.act import DAY, HOUR
from ..model.statistics import Timeline
from . import bar_chart
from .games import KITS
from .look import Look

FILE_NAME = "games.png"

_WEEK = 7 * DAY


def draw(timeline: Timeline, look: Look) -> bytes:
    """Return the chart as a PNG. This blocks, so call it in a thread."""
    names = [look.say(KITS[kind].name) for kind in timeline.games]
    if not bar_chart.can_draw("".join([_title(timeline, look), *names])):
        return draw(timeline, Look())
    labels = [_label(timeline, bar) for bar in range(len(timeline.totals))]
    series = list(map(bar_chart.Series, names, timeline.games.values()))
    return bar_chart.draw(_title(timeline, look), labels, series)


def describe(timeline: Timeline, look: Look) -> str:
    """Return the chart in words, for its alt text."""
    totals = look.listed(
        f"{look.say(KITS[kind].name)} {look.number(sum(counts))}"
        for kind, counts in timeline.games.items()
    )
    return look.say(
        "Bar chart: {title}. In all: {totals}.", title=_title(timeline, look), totals=totals
    )


def _title(timeline: Timeline, look: Look) -> str:
    if timeline.step == HOUR:
        return look.say("Games started each hour (UTC)")
    if timeline.step == DAY:
        return look.say("Games started each day (UTC)")
    if timeline.step == _WEEK:
        return look.say("Games started each week (UTC)")
    return look.count(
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
