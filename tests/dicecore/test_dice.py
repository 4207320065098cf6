import itertools
import re
import subprocess
import sys

import pytest

from dicecore import RuleError
from dicecore.dice import new_seed, seal, stream
from tests.known import COUNTING_SEED, ROOT, TRANSCRIPT_SEED


@pytest.mark.parametrize(
    ("seed", "expected_seal", "dice"),
    [
        (TRANSCRIPT_SEED, "020f8c9df04e7d7eea04956e898dfec2", "1 2 4 6 1 3 6 4 5"),
        (
            COUNTING_SEED,
            "630dcd2966c4336691125448bbb25b4f",
            "4 1 2 6 5 2 2 6 2 4 2 6 1 6 3 4 4 1 2 2 4 6 2 4 1 1 2 3 1 5 4 5 3 3 6 4 1 5 2 6",
        ),
    ],
)
def test_the_stream_never_changes(seed, expected_seal, dice):
    expected = [int(face) for face in dice.split()]
    assert list(itertools.islice(stream(seed), len(expected))) == expected
    assert seal(seed) == expected_seal


def test_new_seeds_are_32_bytes_and_differ():
    seeds = {new_seed() for _ in range(100)}
    assert len(seeds) == 100
    assert {len(seed) for seed in seeds} == {32}


@pytest.mark.parametrize("seed", [b"", bytes(31), bytes(33), "0" * 32, None])
@pytest.mark.parametrize("function", [seal, stream])
def test_anything_else_is_no_seed(function, seed):
    with pytest.raises(RuleError, match="32 bytes"):
        function(seed)


def test_the_sceptics_five_lines_give_the_same_seal_and_dice():
    page = (ROOT / "docs" / "fair-dice.md").read_text(encoding="utf-8")
    code = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[0]
    assert len(code.splitlines()) == 5
    printed = subprocess.check_output([sys.executable, "-I", "-c", code], text=True)
    shown_seal, shown_dice = printed.splitlines()
    dice = [int(face) for face in re.findall(r"\d", shown_dice)]
    assert shown_seal == seal(TRANSCRIPT_SEED)
    assert 512 < len(dice) < 640, "some bytes are skipped"
    assert dice == list(itertools.islice(stream(TRANSCRIPT_SEED), len(dice)))
