"""Draw the dice that the bot uploads as its emoji: `python -m tools.draw_dice`."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageOps

FOLDER = Path(__file__).parent.parent / "cogs" / "art" / "dice"
SIZE = 128
CANVAS = 1024  # Pillow's shapes have jagged edges, so draw large and shrink.
MIDDLE = CANVAS // 2

FACES = {
    "one": ("...", ".o.", "..."),
    "two": ("..o", "...", "o.."),
    "three": ("..o", ".o.", "o.."),
    "four": ("o.o", "...", "o.o"),
    "five": ("o.o", ".o.", "o.o"),
    "six": ("o.o", "o.o", "o.o"),
}


class Paint(NamedTuple):
    """The colours of a die. Its face fades from `lit` at the top to `shaded` at the bottom."""

    rim: str
    side: str
    lit: str
    shaded: str
    pip: str
    glint: str


IVORY = Paint("#55504a", "#bdb4a2", "#ffffff", "#eee7d8", pip="#15161a", glint="#454852")
EBONY = Paint("#ffc53d", "#08090c", "#343846", "#15171e", pip="#ffffff", glint="#d5d9e4")
SCORCHED = IVORY._replace(rim="#5c0a10", pip="#a80c1a", glint="#cf2f3a")


def die(face: str, paint: Paint, rim: int = 28) -> Image.Image:
    """Return an upright die that fills the canvas."""
    picture = Image.new("RGBA", (CANVAS, CANVAS))
    pen = ImageDraw.Draw(picture)
    far = CANVAS - 1 - rim
    pen.rounded_rectangle((0, 0, CANVAS - 1, CANVAS - 1), 230, paint.rim)
    pen.rounded_rectangle((rim, rim, far, far), 230 - rim, paint.side)

    top = Image.new("L", picture.size)
    ImageDraw.Draw(top).rounded_rectangle((rim, rim, far, far - 48), 230 - rim, "white")
    fade = Image.linear_gradient("L").resize(picture.size)
    picture.paste(ImageOps.colorize(fade, paint.lit, paint.shaded), mask=top)

    radius = 175 if face == "one" else 96
    for row, marks in enumerate(FACES[face], start=-1):
        for column, mark in enumerate(marks, start=-1):
            if mark == "o":
                x, y = MIDDLE + 250 * column, MIDDLE - 20 + 262 * row
                # The crescent left between the two circles makes the pip look drilled.
                pen.circle((x, y), radius, paint.glint)
                pen.circle((x, y - radius * 0.12), radius * 0.88, paint.pip)
    return picture


def tilt(picture: Image.Image, degrees: int, scale: float) -> Image.Image:
    """Return the picture turned and shrunk about its middle."""
    turned = picture.rotate(degrees, Image.Resampling.BICUBIC, expand=True)
    return ImageOps.crop(turned, round((turned.width - CANVAS / scale) / 2)).resize(picture.size)


def burst() -> Image.Image:
    """Return a red explosion."""
    picture = Image.new("RGBA", (CANVAS, CANVAS))
    points = []
    for corner in range(24):
        reach = 380 if corner % 2 else 520
        angle = (corner + 1) * math.tau / 24
        points.append((MIDDLE + reach * math.sin(angle), MIDDLE - reach * math.cos(angle)))
    ImageDraw.Draw(picture).polygon(points, "#ff4438", outline="#ffd9a0", width=22)
    return picture


def pictures() -> Iterator[tuple[str, Image.Image]]:
    """Yield each emoji's name and picture."""
    large = {"die_one_bust": Image.alpha_composite(burst(), tilt(die("one", SCORCHED), 10, 0.6))}
    for face in FACES:
        large[f"die_{face}"] = tilt(die(face, IVORY), 0, 0.96)
        large[f"die_{face}_marked"] = tilt(die(face, EBONY, rim=52), -13, 0.9)
    for name, picture in large.items():
        yield name, picture.reduce(CANVAS // SIZE)


if __name__ == "__main__":
    for name, picture in pictures():
        picture.save(FOLDER / f"{name}.png", optimize=True)
