"""The chart of games over time."""

import importlib
import io
import threading
from datetime import UTC, datetime

from ..play.activity import DAY, HOUR, Timeline
from . import text

# An opaque card with its own colours reads the same in Discord's light and dark themes.
_CARD, _INK, _GRID = "#2b2d31", "#f2f3f5", "#4e5058"
_PIG, _POKER = "#f5a25d", "#6ea8fe"
_FONT_SIZE = 19  # A phone shows the picture at under half its width.
_LABELS = 4

_DRAWING = threading.Lock()  # matplotlib is not safe in two threads at once.


def describe(line: Timeline) -> str:
    """Return the chart in words, for its alt text."""
    totals = _totals(line)
    head = f"Bar chart of games started {_per(line)} since {_label(line, 0)} UTC"
    if not any(totals):
        return f"{head}: none."
    return (
        f"{head}: {sum(line.pig):,} of Pig and {sum(line.poker):,} of poker. The tallest bar is "
        f"{_label(line, totals.index(max(totals)))}, with {text.count(max(totals), 'game')}."
    )


def prepare() -> None:
    """Import matplotlib, which doubles the bot's memory and so waits for the first chart.

    This blocks. `draw` does it anyway, but a caller can do it while the figures are on their way.
    """
    with _DRAWING:
        importlib.import_module("matplotlib.figure")


def draw(line: Timeline) -> bytes:
    """Return the chart as a PNG. This blocks, so call it in a thread."""
    with _DRAWING:
        from matplotlib.figure import Figure
        from matplotlib.ticker import EngFormatter, MaxNLocator

        figure = Figure(figsize=(8, 4.6), dpi=100, facecolor=_CARD)
        axes = figure.add_axes((0.11, 0.12, 0.85, 0.62), facecolor=_CARD)
        bars = range(len(line.pig))
        axes.bar(bars, line.pig, color=_PIG, label="Pig")
        # Hatched, so that colour is not the only difference.
        axes.bar(
            bars, line.poker, bottom=line.pig, label="Poker",
            color=_POKER, hatch="//", edgecolor=_CARD, linewidth=0,
        )  # fmt: skip
        ticks = bars[:: -(-len(bars) // _LABELS)]
        axes.set_xticks(ticks, [_label(line, at) for at in ticks])
        axes.set_ylim(0, 1.05 * max(1, *_totals(line)))
        axes.yaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(EngFormatter(sep=""))
        axes.tick_params(colors=_INK, labelsize=_FONT_SIZE)
        axes.grid(axis="y", color=_GRID)
        axes.set_axisbelow(True)
        for spine in axes.spines.values():
            spine.set_visible(False)
        title = f"Games started {_per(line)} (UTC)"
        figure.text(0.03, 0.9, title, color=_INK, fontsize=_FONT_SIZE + 2, fontweight="bold")
        figure.legend(
            loc="upper left", bbox_to_anchor=(0.0, 0.91), ncols=2,
            frameon=False, labelcolor=_INK, fontsize=_FONT_SIZE,
        )  # fmt: skip
        png = io.BytesIO()
        figure.savefig(png, format="png", pil_kwargs={"compress_level": 3})
    return png.getvalue()


def _totals(line: Timeline) -> list[int]:
    return [pig + poker for pig, poker in zip(line.pig, line.poker, strict=True)]


def _per(line: Timeline) -> str:
    names = {HOUR: "each hour", DAY: "each day", 7 * DAY: "each week"}
    return names.get(line.step, f"every {line.step // (7 * DAY)} weeks")


def _label(line: Timeline, bar: int) -> str:
    start = datetime.fromtimestamp(line.origin + bar * line.step, UTC)
    if line.step == HOUR:
        return f"{start:%H:%M}"
    return f"{start.day} {start:%b}" if line.step <= 7 * DAY else f"{start:%b %Y}"
