"""The Answers button."""

import itertools
import random
import re
from datetime import date

import pytest

from cogs.core.ui.languages import LANGUAGES
from cogs.core.ui.writer import FACE_NAMES, Writer
from cogs.puzzles import messages
from cogs.puzzles.daily import AnsweredPuzzle
from cogs.puzzles.question import Question
from dicecore import pig, puzzles
from tests.puzzles.playing import BEST, WORSE, finish, id_of, known_daily, play, wait_until
from tests.room import DAY, private, text


def counts(answers):
    return re.findall(r"(\d+ of \d+) right", answers)


async def test_it_gives_the_five_verdicts_and_how_many_who_finished_were_right(room):
    end = await play(room, room.one, await known_daily(room), [*BEST[:2], *WORSE[2:]])
    for who, moves in ((room.two, [BEST[0], *WORSE[1:4], BEST[4]]), (room.three, BEST[:4])):
        await play(room, who, await room.show(who, "daily"), moves)
    other = room.elsewhere()
    await finish(other, other.one)

    answers = private(await room.press(room.one, end, "Answers"))
    assert counts(answers) == ["2 of 2", "1 of 2", "0 of 2", "0 of 2", "1 of 2"]
    outcomes = re.findall(r"Puzzle \d of 5\n. (.*)", answers)
    assert outcomes == ["Right!"] * 2 + ["Not the best"] * 3
    assert re.findall(r"Best: (.*) ·", answers) == [
        "Keep 3 3 5", "Roll", "Keep 1 1", "Hold", "Keep 2 2 2",
    ]  # fmt: skip
    assert "To beat: 2 2 5 5 6" in answers
    assert "Result: 2 of 5" in text(end)


async def test_it_shows_nothing_to_someone_who_can_still_answer(room):
    end = await play(room, room.one, await known_daily(room), BEST)
    unfinished = await play(room, room.two, await room.show(room.two, "daily"), BEST[:4])
    not_begun = await room.show(room.three, "daily")
    for moment in ("2026-01-01 23:00Z", "2026-01-02 00:30Z"):
        await wait_until(room, moment)
        for who, screen in ((room.two, unfinished), (room.three, not_begun)):
            refusal = private(await room.send(who, screen, id_of(end, "Answers")))
            assert refusal == "That result is not on record. Play brings today's puzzles."


async def test_it_works_on_a_later_day_and_counts_who_finished_after_midnight(room):
    end = await play(room, room.one, await known_daily(room), BEST)
    late = await play(room, room.two, await room.show(room.two, "daily"), WORSE[:1])
    await wait_until(room, "2026-01-02 00:30Z")
    await play(room, room.two, late, WORSE[1:])
    await room.wait(3 * DAY)
    await room.restart()
    answers = private(await room.press(room.one, end, "Answers"))
    assert "Jan 1, 2026" in answers
    assert counts(answers) == ["1 of 2"] * 5


async def test_it_says_so_if_an_earlier_release_deleted_the_puzzles(room):
    end = await finish(room, room.one)
    room.sql("DELETE FROM puzzle_sets")
    assert "no longer on record" in private(await room.press(room.one, end, "Answers"))


@pytest.mark.parametrize("locale", LANGUAGES)
def test_it_fits_in_an_embed(locale):
    names = itertools.product(FACE_NAMES.values(), ("", "_marked"))
    emoji = {f"die_{face}{kind}": f"<:die_{face}{kind}:{10**19}>" for face, kind in names}
    rng = random.Random(1)
    for _ in range(15):
        answered = [
            AnsweredPuzzle(
                Question(puzzle, number=number),
                pig.ROLL if isinstance(puzzle, puzzles.DuelPuzzle) else (),  # The longest verdict.
                10_000,
                10_000,
            )
            for number, puzzle in enumerate(puzzles.make_set(rng), start=1)
        ]
        embed = messages.answers(answered, date(2030, 9, 30), Writer(locale, emoji)).embed
        assert len(embed) <= 6000
        assert max(len(field.value) for field in embed.fields) <= 1000  # Discord takes 1,024.
