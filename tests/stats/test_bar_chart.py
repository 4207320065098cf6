import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageFont

from cogs.stats import bar_chart
from cogs.stats.bar_chart import CARD, COLOURS, GRID, INK, Series


def chart(*layers, title="Games", name="Pig", label="1 Dec"):
    png = bar_chart.draw(title, [label] * len(layers[0]), [Series(name, one) for one in layers])
    return Image.open(io.BytesIO(png))


def where(picture, colour):
    """Return a mask of the pixels of exactly this colour."""
    apart = ImageChops.difference(picture, Image.new("RGB", picture.size, colour))
    return apart.point(lambda gap: 255 * (gap > 0)).convert("L").point(lambda gap: 255 * (gap == 0))


def plot(picture):
    """Return what lies between the lowest grid line and the highest."""
    column = picture.crop((picture.width - 25, 0, picture.width - 24, picture.height))
    _, top, _, bottom = where(column, GRID).getbbox()
    floor = picture.crop((0, bottom - 1, picture.width, bottom))
    left, _, right, _ = where(floor, GRID).getbbox()
    return picture.crop((left, top, right, bottom - 2))


def spans(picture, layer, bars, scale):
    """Return the counts at which a series starts and ends in each bar, as a reader would."""
    mask = where(plot(picture), COLOURS[layer])
    found = []
    for bar in range(bars):
        slot = (mask.width * bar / bars, 0, mask.width * (bar + 1) / bars, mask.height)
        box = mask.crop(slot).getbbox()
        found.append(box and tuple(round(scale * (1 - y / mask.height)) for y in (box[3], box[1])))
    return found


def test_bars_stack_to_their_counts():
    picture = chart([3, 0, 1, 0], [2, 4, 0, 0], [0, 5, 6, 0])
    assert spans(picture, 0, bars=4, scale=10) == [(0, 3), None, (0, 1), None]
    assert spans(picture, 1, bars=4, scale=10) == [(3, 5), (0, 4), None, None]
    assert spans(picture, 2, bars=4, scale=10) == [None, (4, 9), (1, 7), None]


def test_forty_bars_each_keep_their_place():
    counts = [1 + bar * 4 % 9 for bar in range(40)]
    assert spans(chart(counts), 0, bars=40, scale=10) == [(0, count) for count in counts]


def test_a_small_count_shows_beside_a_huge_one():
    assert spans(chart([4_900_000, 1]), 0, bars=2, scale=50) == [(0, 49), (0, 0)]


def test_a_series_of_zeros_has_no_bars_and_is_not_in_the_legend():
    picture = chart([0, 0, 0], [0, 1, 0])
    assert spans(picture, 1, bars=3, scale=1) == [None, (0, 1), None]
    assert where(picture, COLOURS[0]).getbbox() is None


def test_each_series_has_its_own_pattern_and_the_legend_shows_it():
    picture = chart(*[[1]] * 6)
    patterns = set()
    for colour in COLOURS:
        in_legend, in_bar = (
            mask.crop(mask.getbbox()).crop((0, 0, 24, 24)).tobytes()
            for mask in (
                where(picture.crop((0, 0, picture.width, 120)), colour),
                where(plot(picture), colour),
            )
        )
        assert in_legend == in_bar
        patterns.add(in_bar)
    assert len(patterns) == 6


@pytest.mark.parametrize(
    ("tallest", "expected"),
    [
        (0, "0 1"),
        (5, "0 1 2 3 4 5"),
        (11, "0 5 10 15"),
        (1_200, "0 500 1k 1.5k"),
        (2_600_000, "0 1M 2M 3M"),
    ],
)
def test_ticks_are_round_and_reach_the_tallest_bar(tallest, expected):
    assert list(bar_chart.ticks(tallest).values()) == expected.split()


@pytest.mark.parametrize("part", ["title", "name", "label"])
@pytest.mark.parametrize("text", ["Начатые игры за четыре недели", "Würfelspiel"])
def test_long_text_stays_on_the_card(part, text):
    picture = chart(*[[1] * 7] * 6, **{part: text if part == "label" else text * 5})
    left, top, right, bottom = ImageChops.invert(where(picture, CARD)).getbbox()
    assert min(left, top, picture.width - right, picture.height - bottom) > 0


def test_a_label_sits_under_its_own_bar():
    labels = [""] * 8
    labels[2] = "HHH"
    png = bar_chart.draw("", labels, [Series("", [0, 0, 1, 0, 0, 0, 0, 0])])
    picture = Image.open(io.BytesIO(png))
    bar = where(picture.crop((0, 200, picture.width, 201)), COLOURS[0]).getbbox()
    below = picture.crop((0, picture.height - 36, picture.width, picture.height))
    label = where(below, INK).getbbox()
    assert (label[0] + label[2]) / 2 == pytest.approx((bar[0] + bar[2]) / 2, abs=2)


def test_threads_draw_the_same_as_one_does():
    def draw(count):
        return bar_chart.draw(f"{count} games", ["a", "b"], [Series("Pig", [count, 3])])

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw, range(8))) == [draw(count) for count in range(8)]


def test_pillow_waits_for_the_first_chart():
    code = "import sys, cogs.stats.bar_chart as c; c.can_draw('a'); sys.exit('PIL' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[2], check=True)


@pytest.mark.parametrize("text", ["", "Würfel, dés, kości", "Свинья ґї", "1\u202f000 – „Pig“…"])
def test_latin_and_cyrillic_can_be_drawn(text):
    assert bar_chart.can_draw(text)


@pytest.mark.parametrize("text", ["ピッグ", "주사위", "Pig 骰子", "🎲", "Pig\n"])
def test_other_scripts_cannot(text):
    assert not bar_chart.can_draw(text)


def test_the_font_has_every_character_that_can_draw_allows():
    font = ImageFont.truetype(bar_chart.FONT, 20, layout_engine=ImageFont.Layout.BASIC)
    missing = bytes(font.getmask("骰"))
    allowed = filter(bar_chart.can_draw, map(chr, range(0x10000)))
    assert [letter for letter in allowed if bytes(font.getmask(letter)) == missing] == []
