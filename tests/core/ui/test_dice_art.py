import re

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from tools import draw_dice

FACES = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
FILES = sorted(draw_dice.FOLDER.iterdir())
each_file = pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)


def grey(picture, background):
    card = Image.new("RGBA", picture.size, background)
    return Image.alpha_composite(card, picture).convert("L")


def difference(one, other):
    """Return how far apart two grey pictures are on average, from 0 to 255."""
    return ImageStat.Stat(ImageChops.difference(one, other)).mean[0]


def count_pips(picture, *, light):
    """Count the separate light or dark blobs that lie within the die."""
    blobs = picture.point(lambda shade: 255 * ((shade > 140) == light))
    ImageDraw.floodfill(blobs, (0, 0), 0)
    found = 0
    while (at := blobs.tobytes().find(255)) >= 0:
        before = blobs.copy()
        ImageDraw.floodfill(blobs, (at % blobs.width, at // blobs.width), 0)
        left, top, right, bottom = ImageChops.difference(before, blobs).getbbox()
        found += 0.1 < min(right - left, bottom - top) / picture.width < 0.4  # Not specks or rims.
    return found


def test_every_face_is_shipped():
    names = [f"die_{face}{kind}.png" for face in FACES for kind in ("", "_marked")]
    assert {file.name for file in FILES} == {*names, "die_one_bust.png"}


@each_file
def test_discord_would_take_it_as_an_emoji(file):
    assert re.fullmatch(r"[a-z0-9_]{2,32}", file.stem)
    assert file.stat().st_size < 256 * 1024
    with Image.open(file) as picture:
        assert (picture.format, picture.size) == ("PNG", (128, 128))
        assert {picture.getpixel((x, y))[3] for x in (0, 127) for y in (0, 127)} == {0}


@each_file
@pytest.mark.parametrize("size", [128, 22])
def test_the_pips_give_the_face(file, size):
    light = "marked" in file.stem
    with Image.open(file) as picture:
        small = grey(picture, "white" if light else "#313338").resize((size, size))
    assert count_pips(small, light=light) == FACES[file.stem.split("_")[1]]


def test_the_files_are_what_the_script_draws():
    drawn = dict(draw_dice.pictures())
    for file in FILES:
        with Image.open(file) as shipped:
            assert difference(grey(shipped, "blue"), grey(drawn[file.stem], "blue")) < 1, file.name
