import itertools
import random
from collections import Counter

import pytest

from dicecore import RuleError, poker
from dicecore.dice import FACES, stream
from dicecore.poker import Category, hand_name, hand_value
from tests.known import COUNTING_SEED, DRAW_SEED, hand


def test_hand_counts_among_all_throws():
    counts = Counter(hand_value(dice).category for dice in itertools.product(FACES, repeat=5))
    best_first = [counts[category] for category in reversed(Category)]
    assert best_first == [6, 150, 300, 240, 1200, 1800, 3600, 480]


def test_hands_rank_by_category_then_groups_then_faces():
    worst_first = """
        12346 12356 12456 13456  11234 11456 22134 66345  11223 11226 44551 11662 22661 55664
        11123 11156 22213 66645  12345 23456  11122 11166 22211 66655  11112 11116 22221 66665
        11111 66666
    """.split()  # noqa: SIM905
    for worse, better in itertools.pairwise(worst_first):
        assert hand_value(hand(worse)) < hand_value(hand(better)), (worse, better)


def test_only_identical_hands_draw():
    assert len({hand_value(dice) for dice in itertools.product(FACES, repeat=5)}) == 252


@pytest.mark.parametrize(
    "dice",
    [(), (1, 2, 3, 4), (1,) * 6, (0, 1, 2, 3, 4), (3, 4, 5, 6, 7), "12345", (1, 2, 3, 4, 5.0),
     (True, 2, 3, 4, 5), None, 12345, itertools.repeat(1)],
)  # fmt: skip
def test_anything_else_is_no_hand(dice):
    with pytest.raises(ValueError, match=r"five dice|1 to 6|sequence"):
        hand_value(dice)


@pytest.mark.parametrize(
    ("faces", "name"),
    [
        ("44444", "Five of a kind, 4s"),
        ("26666", "Four of a kind, 6s"),
        ("25255", "Full house, 5s over 2s"),
        ("65432", "Straight, 2 to 6"),
        ("13336", "Three of a kind, 3s"),
        ("22466", "Two pair, 6s and 2s"),
        ("12556", "One pair, 5s"),
        ("13456", "Nothing, 6 high"),
    ],
)
def test_hand_names(faces, name):
    assert hand_name(hand(faces)) == name


def test_a_game_takes_its_dice_in_the_order_thrown():
    state = poker.replay(COUNTING_SEED, [[0, 1], [4]])
    assert state.turns == (
        poker.Turn(hand("12456"), kept=hand("456"), got=hand("22")),
        poker.Turn(hand("22466"), kept=hand("2246"), got=hand("1")),
    )
    assert (state.to_move, state.winner) == (None, 1)


def test_identical_hands_have_no_winner():
    state = poker.replay(DRAW_SEED, [[], []])
    assert state.turns[0].final == state.turns[1].final
    assert (state.to_move, state.winner) == (None, None)


@pytest.mark.parametrize("positions", [[5], [-1], [1, 1], ["1"], [0, 1, 2, 3, 4, 4]])
def test_a_bad_move_uses_no_die(positions):
    dice = stream(COUNTING_SEED)
    with pytest.raises(RuleError):
        poker.reroll(poker.start(dice), positions, dice)
    assert list(itertools.islice(dice, 3)) == [2, 2, 6]


def test_there_is_no_third_move():
    with pytest.raises(RuleError, match="over"):
        poker.replay(COUNTING_SEED, [[], [], []])


def test_only_dice_in_the_hand_can_be_kept():
    assert poker.positions_to_reroll(hand("65525"), hand("55")) == (0, 3, 4)
    with pytest.raises(RuleError):
        poker.positions_to_reroll(hand("12345"), hand("55"))


def test_no_pair_of_moves_breaks_the_rules_and_each_replays():
    chance = random.Random(2)
    for _ in range(400):
        seed = chance.randbytes(32)
        moves = [chance.sample(range(5), chance.randint(0, 5)) for _ in range(2)]
        dice, again = stream(seed), stream(seed)
        state, finals = poker.start(dice), []
        for seat, positions in enumerate(moves, start=1):
            assert (state.to_move, state.winner) == (seat, None)
            final = sorted(itertools.islice(again, 5))
            for at in positions:
                final[at] = next(again)
            finals.append(tuple(sorted(final)))
            state = poker.reroll(state, positions, dice)
        assert [turn.final for turn in state.turns] == finals
        first, second = map(hand_value, finals)
        assert state.winner == (1 if first > second else 2 if second > first else None)
        assert poker.replay(seed, moves) == state
