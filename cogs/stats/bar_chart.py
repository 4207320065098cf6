"""A stacked bar chart. Pillow is imported late, so a bot that draws none never loads it."""

from __future__ import annotations

import io
import itertools
import math
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from PIL.ImageDraw import ImageDraw
    from PIL.ImageFont import FreeTypeFont

FONT = Path(__file__).parent.parent / "art" / "DejaVuSans-subset.ttf"
_IN_FONT = re.compile(
    r"[ -~\xa0-\u017f\u0400-\u04ff\u2009\u2010-\u2027\u202f-\u203a\u20ac\u2116\u2212]*"
)

# An opaque card with its own colours reads the same in Discord's light and dark themes.
CARD, INK, GRID = "#2b2d31", "#f2f3f5", "#4e5058"
COLOURS = ("#f5a25d", "#6ea8fe", "#8fe3a8", "#f58fc6", "#f7e26b", "#b9a2ff")

# Each series has a pattern too, so that colour is not the only difference.
_TILE = 12
_HATCHES: tuple[Callable[[int, int], bool], ...] = (
    lambda x, y: False,  # Solid
    lambda x, y: (x + y) % _TILE < 4,  # Rising stripes
    lambda x, y: x % _TILE < 5 and y % _TILE < 5,  # Dots
    lambda x, y: (x - y) % _TILE < 4,  # Falling stripes
    lambda x, y: (x + y) % _TILE < 2 or (x - y) % _TILE < 2,  # Net
    lambda x, y: (x % _TILE < 6) == (y % _TILE < 6),  # Checks
)

_WIDTH, _MARGIN, _PLOT_HEIGHT = 800, 24, 300
_INNER = _WIDTH - 2 * _MARGIN
_TITLE_SIZE, _TEXT_SIZE, _LINE = 34, 28, 42  # A phone shows the picture at under half its width.
_SWATCH = 30
_LABELS, _LABEL_WIDTH = 4, 144


class Series(NamedTuple):
    """One layer of the bars, with a count for each bar."""

    name: str
    counts: Sequence[int]


def can_draw(text: str) -> bool:
    """Return whether the font has every character of the text."""
    return _IN_FONT.fullmatch(text) is not None


def draw(title: str, labels: Sequence[str], series: Sequence[Series]) -> bytes:
    """Return a PNG with a bar for each label, stacked from up to six series, first lowest.

    This blocks, so call it in a thread. Calls share nothing, so several can run at once.
    """
    from PIL import Image, ImageDraw

    words = title.split(" ")
    title_font = _font(words, _TITLE_SIZE, _INNER)
    word_places, y = _flow([title_font.getlength(word) for word in words], gap=11, y=_MARGIN)

    layers = [layer for layer, one in enumerate(series) if any(one.counts)]  # For the legend.
    names = [series[layer].name for layer in layers]
    indent = _SWATCH + 10
    name_font = _font(names, _TEXT_SIZE, _INNER - indent)
    widths = [indent + name_font.getlength(name) for name in names]
    name_places, y = _flow(widths, gap=28, y=y + 10)

    floor = y + _MARGIN + _PLOT_HEIGHT
    picture = Image.new("RGB", (_WIDTH, floor + _LINE + _MARGIN // 2), CARD)
    pen = ImageDraw.Draw(picture)
    for word, place in zip(words, word_places, strict=True):
        pen.text(place, word, INK, title_font)
    for layer, name, (x, y) in zip(layers, names, name_places, strict=True):
        _block(pen, layer, x, y, x + _SWATCH, y + _SWATCH)
        pen.text((x + indent, y + _SWATCH // 2), name, INK, name_font, anchor="lm")
    _plot(pen, labels, series, floor)

    png = io.BytesIO()
    picture.save(png, "PNG", compress_level=3)
    return png.getvalue()


def ticks(tallest: int) -> dict[int, str]:
    """Return round numbers from zero up to at least `tallest`, each with its label."""
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    step = next(step for step in steps if 5 * step >= tallest)
    return {count: _short(count) for count in range(0, max(tallest, 1) + step, step)}


def _short(count: int) -> str:
    for unit, suffix in ((10**9, "G"), (10**6, "M"), (10**3, "k")):
        if count >= unit:
            return f"{count / unit:g}{suffix}"
    return str(count)


def _plot(pen: ImageDraw, labels: Sequence[str], series: Sequence[Series], floor: int) -> None:
    """Draw the grid, the bars and their labels, with zero at the row `floor`."""
    stacks = list(zip(*(one.counts for one in series), strict=True))
    scale = ticks(max(map(sum, stacks), default=0))

    def row(count: int) -> int:
        return floor - math.ceil(count * _PLOT_HEIGHT / max(scale))  # Up, so that no bar vanishes.

    font = _font(list(scale.values()), _TEXT_SIZE, _LABEL_WIDTH)
    left = _MARGIN + max(font.getlength(text) for text in scale.values()) + 12
    for count, text in scale.items():
        pen.line((left, row(count), _WIDTH - _MARGIN, row(count)), GRID, width=2)
        pen.text((left - 12, row(count)), text, INK, font, anchor="rm")

    slot = (_WIDTH - _MARGIN - left) / len(labels)
    middles = [left + (bar + 0.5) * slot for bar in range(len(labels))]
    width = min(round(slot * 0.8), 120)
    for middle, stack in zip(middles, stacks, strict=True):
        x = round(middle - width / 2)
        rows = map(row, itertools.accumulate(stack, initial=0))
        for layer, (bottom, top) in enumerate(itertools.pairwise(rows)):
            if top < bottom:
                _block(pen, layer, x, top, x + width, bottom)

    every = math.ceil(len(labels) / _LABELS)
    labelled = range(every // 3, len(labels) - every // 3, every)  # The ends have no room.
    font = _font([labels[bar] for bar in labelled], _TEXT_SIZE, _LABEL_WIDTH)
    for bar in labelled:
        pen.line((middles[bar], floor + 2, middles[bar], floor + 8), INK, width=2)
        pen.text((middles[bar], floor + 10), labels[bar], INK, font, anchor="ma")


def _block(pen: ImageDraw, layer: int, left: int, top: int, right: int, bottom: int) -> None:
    """Fill a rectangle with a series' colour and pattern."""
    from PIL import Image

    hatch, width, height = _HATCHES[layer], right - left, bottom - top
    lines = [bytes(150 * hatch(x, y) for x in range(width)) for y in range(_TILE)]
    shade = b"".join(lines[y % _TILE] for y in range(height))
    pen.rectangle((left, top, right - 1, bottom - 1), COLOURS[layer])
    pen.bitmap((left, top), Image.frombytes("L", (width, height), shade), CARD)


def _font(texts: Sequence[str], size: int, room: int) -> FreeTypeFont:
    """Return the font at `size`, or smaller if one of the texts would be wider than `room`."""
    from PIL import ImageFont

    # The basic layout is the same on every machine; the other depends on what is installed.
    font = ImageFont.truetype(str(FONT), size, layout_engine=ImageFont.Layout.BASIC)
    if size > 8 and any(font.getlength(text) > room for text in texts):
        return _font(texts, size - 1, room)
    return font


def _flow(widths: Sequence[float], gap: int, y: int) -> tuple[list[tuple[int, int]], int]:
    """Place things left to right, wrapping like words. Return their corners and the row below."""
    places = []
    x = _MARGIN
    for width in widths:
        if x > _MARGIN and x + width > _WIDTH - _MARGIN:
            x, y = _MARGIN, y + _LINE
        places.append((x, y))
        x += round(width) + gap
    return places, y + _LINE
