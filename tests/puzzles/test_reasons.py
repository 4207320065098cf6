"""Each claim in a verdict's reason, against a count or a solver that the bot does not use."""

import functools
import itertools
import random
import re
from collections import Counter

import pytest

from cogs.core.ui.writer import Writer
from cogs.puzzles import board, reasons
from cogs.puzzles.question import Question, read_position
from dicecore.outlook import keep_outlook
from dicecore.pig import HOLD, ROLL
from dicecore.poker import Category, hand_value
from dicecore.puzzles import DuelPuzzle, PokerPuzzle, make_puzzle
from tests.dicecore import slow
from tests.dicecore.test_advice import move_advised
from tests.known import hand
from tests.room import plain

HANDS = sorted(itertools.combinations_with_replacement(range(1, 7), 5), key=hand_value)
VALUES = {one: hand_value(one) for one in HANDS}
KEEPS = sorted({kept for one in HANDS for kept in slow.keeps(one)})
CATEGORIES = {category.label: category for category in Category}
HIGHER = {f"Higher {category.label.lower()}": category for category in Category} | {
    "Higher single dice": Category.NOTHING,
    "Higher pair": Category.ONE_PAIR,
}
ROW = re.compile(r"• (.+?)( or better)?: ([\d,]+) ways?(?:, and it then wins ([\d.]+)% of games)?")


def number(digits):
    return int(digits.replace(",", ""))


def words_for(kept, against, outlook):
    puzzle = PokerPuzzle((*kept, *[1] * (5 - len(kept))), against)
    return reasons._after_keeping(puzzle, kept, outlook, Writer())


def check_words(lines, kept, against):
    """Count again all that ``lines`` say of player 2's keep."""
    theirs, made = VALUES[against], slow.final_hands(kept)
    winning = {value: ways for value, ways in made.items() if value > theirs}
    if len(kept) == 5:
        assert lines == [
            "The hands are the same. A draw counts as half a win."
            if theirs in made
            else f"Your hand {'wins' if winning else 'loses'} as it is."
        ]
        return
    heading, *rows = lines
    assert heading == f"Ways to win: {sum(winning.values()):,} of {6 ** (5 - len(kept)):,}"
    if theirs in made:
        assert rows.pop() == f"Ways to draw (half a win): {made[theirs]}"
    told = 0
    for row in rows:
        name, or_better, ways, _ = ROW.fullmatch(row).groups()
        category = (CATEGORIES | HIGHER)[name]
        highest = max(Category) if or_better else category
        meant = [value for value in made if category <= value.category <= highest]
        if name in HIGHER:
            assert category == theirs.category
            meant = [value for value in meant if value > theirs]
        assert min(meant).category == category, "the hand that is named can be made"
        assert sum(winning[value] for value in meant) == number(ways)
        told += number(ways)
    assert told == sum(winning.values())


def test_every_keep_against_every_hand():
    """A keep's reason does not depend on the dice given up, so this covers every pair of hands."""
    for kept in KEEPS:
        made, told = slow.final_hands(kept), set()
        better = Counter()
        for against in reversed(HANDS):
            theirs, outlook = VALUES[against], keep_outlook(kept, against)
            assert {win.category: win.rolls for win in outlook.wins} == better
            assert outlook.draws == made.get(theirs, 0)
            if (outlook, theirs.category) not in told:  # The words depend on nothing else.
                told.add((outlook, theirs.category))
                check_words(words_for(kept, against, outlook), kept, against)
            if theirs in made:
                better[theirs.category] += made[theirs]


@functools.cache
def player_1_chances():
    """The chance of each final hand, against the best keep of each deal."""
    deals = slow.final_hands(())
    lost = dict.fromkeys(VALUES.values(), 0.0)
    scores = {}
    for kept in KEEPS:
        made = slow.final_hands(kept)
        ways = [made.get(value, 0) / sum(made.values()) for value in VALUES.values()]
        scores[kept] = [
            1 - below + own / 2 for own, below in zip(ways, itertools.accumulate(ways), strict=True)
        ]
    for dealt in HANDS:
        options = zip(*(scores[kept] for kept in slow.keeps(dealt)), strict=True)
        for value, chances in zip(VALUES.values(), options, strict=True):
            lost[value] += deals[VALUES[dealt]] * max(chances) / 6**5
    return {value: 1 - chance for value, chance in lost.items()}


def test_every_keep_of_player_1():
    for kept in (one for one in KEEPS if len(one) < 5):
        made = slow.final_hands(kept)
        heading, *rows = words_for(kept, None, keep_outlook(kept))
        assert heading == f"Ways the dice can land: {sum(made.values()):,}"
        found = [ROW.fullmatch(row).groups() for row in rows]
        assert sum(number(ways) for _, _, ways, _ in found) == sum(made.values())
        for name, or_better, ways, percent in found:
            lowest, highest = CATEGORIES[name], max(Category) if or_better else CATEGORIES[name]
            meant = [value for value in made if lowest <= value.category <= highest]
            wins = sum(made[value] * player_1_chances()[value] for value in meant)
            assert sum(made[value] for value in meant) == number(ways)
            assert float(percent) == pytest.approx(100 * wins / number(ways), abs=0.1)


def verdict(puzzle, move):
    """Return a verdict's sentence, and its lines on the best move and on the other."""
    drawn = board.verdict(Question(puzzle), move, Writer())
    moves = plain(drawn.embed.description).partition("Chance of winning:\n")[2]
    return drawn.content.splitlines()[1], *(one.splitlines() for one in moves.split("\n\u200b\n"))


def test_a_poker_verdict_explains_the_two_keeps_that_it_names():
    rng = random.Random(1)
    for _ in range(500):
        dice, against = rng.choices(HANDS, k=2)
        answer = rng.choice(slow.keeps(dice))
        sentence, *moves = verdict(PokerPuzzle(dice, against), answer)
        keeps = []
        for heading, *lines in moves:
            named = re.search(r"Keep (.+) ·", heading)[1]
            keeps.append({"all": dice, "none": ()}.get(named, hand(re.sub(r"\D", "", named)) or ()))
            check_words(lines, keeps[-1], against)
        assert answer in keeps
        chances = {kept: slow.chance_against(kept, against) for kept in slow.keeps(dice)}
        assert chances[keeps[0]] == max(chances.values()) > chances[keeps[1]]
        if 0 < len(keeps[0]) < 5:
            assert hand(re.sub(r"\D", "", sentence)) == keeps[0]
        else:
            assert f"{'keep' if keeps[0] else 're-roll'} all five" in sentence


def test_a_duel_verdict_gives_the_rule_and_the_points_that_each_player_needs():
    """That the rule is true of every position is checked with the reviews' advice."""
    rng = random.Random(2)
    puzzles = [one for _ in range(100) if isinstance(one := make_puzzle(rng), DuelPuzzle)]
    for goal in range(20, 101):
        score, opponent = rng.choices([0, *range(2, goal - 2)], k=2)
        puzzles.append(DuelPuzzle(goal, score, opponent, rng.randrange(2, goal - score)))
    for puzzle, answer in itertools.product(puzzles, (ROLL, HOLD)):
        turn = slow.duel_turn(puzzle.goal, puzzle.score, puzzle.opponent_score)
        rolling, holding = turn[puzzle.running_score]
        sentence, best, other = verdict(puzzle, answer)
        assert move_advised(sentence, puzzle.running_score) == (ROLL if rolling > holding else HOLD)
        (_, roll), (_, hold) = (best, other) if rolling > holding else (other, best)
        total = puzzle.score + puzzle.running_score
        assert re.findall(r"\d+", roll) == [str(puzzle.goal - total), "1", str(puzzle.score)]
        assert re.findall(r"\d+", hold) == [str(total), str(puzzle.goal - puzzle.opponent_score)]


def test_a_winning_hold_is_explained_to_those_who_took_it_and_those_who_did_not():
    puzzle = read_position("d20-0-0-22")
    assert verdict(puzzle, ROLL)[0] == "Hold would have won."
    assert verdict(puzzle, HOLD)[0] == "Holding reaches the goal, so it wins at once."


def test_a_full_house_is_not_named_where_every_one_that_can_be_made_loses():
    _, best, played = verdict(read_position("p14446-33666"), hand("4446"))
    assert best[1:] == [
        "Ways to win: 11 of 36",
        "• Four of a kind: 10 ways",
        "• Five of a kind: 1 way",
    ]
    assert played[1:] == ["Ways to win: 1 of 6", "• Four of a kind: 1 way"]
