"""Known dice, and the seeds that give them."""

import functools
import itertools
from pathlib import Path

from dicecore.dice import stream

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"

TRANSCRIPT_SEED = bytes.fromhex("c1480".zfill(64))
"""1 2 4 6 1 3 6 4 5"""
COUNTING_SEED = bytes(range(32))
"""4 1 2 6 5, 2 2 6 2 4, 2 6 1 6 3, 4 4 1 2 2"""
SIXES_SEED = (47777).to_bytes(32)
"""6 6 6 6 6 6"""
DRAW_SEED = (4).to_bytes(32)
"""Deals both poker players the same hand."""


def hand(faces):
    """Return dice written as digits. None stays None."""
    return faces and tuple(map(int, faces))


@functools.cache
def seed_for(*dice):
    """Find a seed that begins with up to six given dice."""
    seeds = (number.to_bytes(32) for number in itertools.count())
    return next(one for one in seeds if tuple(itertools.islice(stream(one), len(dice))) == dice)
