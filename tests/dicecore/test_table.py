import itertools
import random
from collections import Counter
from dataclasses import dataclass

import pytest

from dicecore import RuleError, table
from dicecore.dice import stream
from dicecore.table import Round, Throw
from tests.known import COUNTING_SEED


def played(players, moves, dice=(), goal=50):
    """Play ``moves`` with ``dice``, and then with nothing but 5s."""
    dice = itertools.chain(dice, itertools.repeat(5))
    state = table.start(players, dice, goal)
    for move in moves.split():
        state = table.play(state, move, dice)
    return state


def test_the_first_die_is_thrown_again_while_it_shows_1():
    state = played(3, "", dice=[1, 1, 4])
    assert state.rounds == (Round(opening=(1, 1, 4), throws=()),)
    assert (state.rounds[0].dice, state.running_score, state.waiting) == ((4,), 4, {1, 2, 3})


def test_nothing_happens_until_all_have_chosen():
    state = played(3, "3r 1h")
    assert (state.chosen, state.waiting, state.still_in) == ({1, 3}, {2}, {1, 2, 3})
    assert (state.scores, state.step, state.rounds[0].throws) == ((0, 0, 0), 0, ())


def test_those_who_hold_bank_and_one_die_is_thrown_for_the_rest():
    state = played(3, "3r 1h 2r", dice=[4, 6])
    assert state.rounds[0].throws == (Throw(4, held=(1,), timed_out=(), rolled=(2, 3), die=6),)
    assert (state.scores, state.running_score, state.step) == ((4, 0, 0), 10, 1)
    assert (state.waiting, state.chosen, state.rounds[0].dice) == ({2, 3}, set(), (4, 6))


def test_a_1_ends_the_round_and_the_next_opens_at_once():
    state = played(3, "1h 2r 3r 2h 3r", dice=[4, 6, 1, 2])
    assert [each.dice for each in state.rounds] == [(4, 6, 1), (2,)]
    assert (state.scores, state.running_score, state.waiting) == ((4, 10, 0), 2, {1, 2, 3})


def test_the_round_is_played_out_after_the_goal_is_banked():
    reached = "1r 2r " * 3 + "1h 2r"
    assert not played(2, reached, goal=20).finished
    assert played(2, f"{reached} 2h", goal=20).winners == (2,)
    assert played(2, reached, dice=[5, 5, 5, 5, 1], goal=20).winners == (1,)


def test_equal_highest_scores_share_the_win():
    state = played(3, "2h " + "1r 3r " * 3 + "3h 1h", goal=20)
    assert (state.finished, state.winners, state.waiting) == (True, (1, 3), set())


def test_a_departure_can_settle_the_choice():
    state = played(3, "1r 2h 3x")
    assert state.rounds[0].throws == (Throw(5, held=(2,), timed_out=(), rolled=(1,), die=5),)


def test_a_leavers_choice_goes_with_them():
    state = played(3, "3r 3x 1h 2h")
    assert state.rounds[0].throws == (Throw(5, held=(1, 2), timed_out=(), rolled=(), die=None),)


def test_a_departure_can_end_the_round():
    state = played(3, "1h 2h 3r 3x")
    assert (len(state.rounds), len(state.rounds[0].throws), state.step) == (2, 1, 2)


def test_a_leavers_score_does_not_reach_the_goal():
    state = played(3, "3h " + "1r 2r " * 3 + "1h 2r 1x", goal=20)
    assert (state.scores[0], table.play(state, "2r", iter([1, 2])).finished) == (20, False)


def test_the_last_player_left_wins_even_from_behind_and_away():
    state = played(2, "1r 1x")
    assert (state.finished, state.winners, state.scores) == (True, (2,), (0, 0))
    assert played(2, "1r t 1h 1h t 1x").winners == (2,)


def test_time_running_out_in_two_rounds_running_makes_a_player_away():
    assert played(2, "1h t").away == set()
    assert played(2, "1h t 1h 2h 1h t").away == set()
    state = played(2, "1h t 1h t")
    assert (state.away, state.waiting) == ({2}, {1})
    state = table.play(state, "1r", iter([3]))
    assert state.rounds[-1].throws == (Throw(5, held=(2,), timed_out=(2,), rolled=(1,), die=3),)


@pytest.mark.parametrize(("press", "waiting"), [("2r", {1}), ("2h", {1}), ("2b", {1, 2})])
def test_any_press_brings_a_player_back_with_a_clean_slate(press, waiting):
    state = played(2, f"1h t 1h t {press}")
    assert (state.away, state.late, state.waiting) == (set(), set(), waiting)


def test_a_table_that_is_all_away_ends_with_no_result():
    for state in (played(3, "t t"), played(3, "1h t 1h t 1x")):
        assert (state.finished, state.winners, state.scores) == (True, (), (10, 10, 10))


def test_a_table_that_is_all_away_has_a_winner_if_the_goal_was_banked():
    state = played(2, "1r t 1r t t", goal=20)
    assert (state.away, state.scores, state.winners) == ({1, 2}, (20, 10), (1,))


@pytest.mark.parametrize(
    ("before", "move", "reason"),
    [
        ("1r", "1h", "already chosen"),
        ("1h 2r 3r", "1r", "out until"),
        ("1x", "1r", "Nobody"),
        ("1x", "1x", "Nobody"),
        ("", "4r", "Nobody"),
        ("", "1b", "not away"),
        ("1x 2x", "3r", "over"),
        ("1x 2x", "t", "over"),
        *[("", move, "A move is") for move in ("", "r", "0r", "01r", "21r", "1t", " 1r", 1, None)],
    ],
)
def test_an_illegal_move_is_refused_and_uses_no_die(before, move, reason):
    dice = iter([3])
    with pytest.raises(RuleError, match=reason):
        table.play(played(3, before), move, dice)
    assert list(dice) == [3]


@pytest.mark.parametrize(
    ("players", "dice", "goal", "reason"),
    [
        (1, [2], 50, "2 to 20"),
        (21, [2], 50, "2 to 20"),
        (2, [2], 19, "20 to 100"),
        (2, [7], 50, "1 to 6"),
        (2, [1], 50, "ran out"),
        (2, itertools.repeat(1), 50, "nothing but 1"),
    ],
)
def test_a_table_needs_players_a_goal_and_a_die(players, dice, goal, reason):
    with pytest.raises(RuleError, match=reason):
        table.start(players, iter(dice), goal)


@dataclass
class Player:
    score: int = 0
    is_in: bool = True
    choice: str | None = None
    misses: int = 0

    @property
    def away(self):
        return self.misses >= 2


class Ledger:
    """The rules once more, kept player by player."""

    def __init__(self, players, dice, goal):
        self.players = {seat: Player() for seat in range(1, players + 1)}
        self.dice, self.goal, self.winners, self.rounds, self.steps = dice, goal, None, 0, 0
        self.next_round()

    def seats(self, test):
        return {seat for seat, player in self.players.items() if test(player)}

    def waiting(self):
        return self.seats(lambda one: one.is_in and not one.choice and not one.away)

    def legal(self):
        choosing = self.seats(lambda one: one.is_in and not one.choice)
        return {
            "t",
            *(f"{seat}{choice}" for seat in choosing for choice in "rh"),
            *(f"{seat}x" for seat in self.players),
            *(f"{seat}b" for seat in self.seats(lambda one: one.away)),
        }

    def play(self, move):
        if move == "t":
            for seat in self.waiting():
                self.players[seat].misses += 1
                self.players[seat].choice = "h"
        elif move[-1] == "x":
            del self.players[int(move[:-1])]
            if len(self.players) == 1 or not self.seats(lambda one: not one.away):
                self.steps += 1
                self.next_round()
                return
        else:
            player = self.players[int(move[:-1])]
            if player.away or move[-1] == "h":
                player.misses = 0
            player.choice = None if move[-1] == "b" else move[-1]
        if not self.waiting():
            self.settle()

    def settle(self):
        self.steps += 1
        for player in self.players.values():
            if player.is_in and player.choice != "r":
                player.score, player.is_in = player.score + self.running, False
            player.choice = None
        if self.seats(lambda one: one.is_in) and (die := next(self.dice)) > 1:
            self.running += die
        else:
            for seat in self.seats(lambda one: one.is_in):
                self.players[seat].misses = 0
            self.next_round()

    def next_round(self):
        best = max(player.score for player in self.players.values())
        if best >= self.goal or len(self.players) == 1:
            self.winners = self.seats(lambda one: one.score == best)
        elif all(player.away for player in self.players.values()):
            self.winners = set()
        else:
            self.rounds += 1
            self.running = next(die for die in self.dice if die > 1)
            for player in self.players.values():
                player.is_in = True


def assert_agrees(state, ledger):
    present = {seat: n for seat, n in enumerate(state.scores, 1) if seat not in state.left}
    assert present == {seat: player.score for seat, player in ledger.players.items()}
    assert (state.step, len(state.rounds)) == (ledger.steps, ledger.rounds)
    assert state.away == ledger.seats(lambda one: one.away)
    assert state.late == ledger.seats(lambda one: one.misses == 1)
    assert state.finished == (ledger.winners is not None)
    assert state.winners == tuple(sorted(ledger.winners or ()))
    if not state.finished:
        assert state.waiting == ledger.waiting() != set()
        assert state.still_in == ledger.seats(lambda one: one.is_in)
        assert state.chosen == ledger.seats(lambda one: one.choice)
        assert state.running_score == ledger.running == sum(state.rounds[-1].dice)


def assert_rounds_tell_the_game(state, seed):
    banked, thrown = Counter(), []
    for each in state.rounds:
        thrown += each.opening + each.dice[1:]
        for throw in each.throws:
            banked.update(dict.fromkeys(throw.held, throw.running_score))
            assert set(throw.timed_out) <= set(throw.held) - set(throw.rolled)
            assert (throw.die is None) == (not throw.rolled)
    assert state.scores == tuple(banked[seat + 1] for seat in range(len(state.scores)))
    assert thrown == list(itertools.islice(stream(seed), len(thrown)))


def test_no_sequence_of_choices_time_outs_and_departures_breaks_the_rules_and_each_replays():
    chance, endings = random.Random(11), Counter()
    for _ in range(400):
        seed, players = chance.randbytes(32), chance.choice([2, 3, 3, 4, 4, 7, 20])
        goal, dice, moves = chance.randint(20, 60), stream(seed), []
        state, ledger = table.start(players, dice, goal), Ledger(players, stream(seed), goal)
        weights = [20, 8, chance.choice([0, 1, 3]), 3, chance.choice([0.5, 3, 10])]
        while not state.finished:
            (action,) = chance.choices("rhxbt", weights)
            move = action if action == "t" else f"{chance.randint(1, players)}{action}"
            if move not in ledger.legal():
                with pytest.raises(RuleError):
                    table.play(state, move, dice)
                continue
            state = table.play(state, move, dice)
            ledger.play(move)
            moves.append(move)
            assert_agrees(state, ledger)
            if state.finished or chance.random() < 0.05:
                assert table.replay(seed, players, moves, goal) == state
        assert_rounds_tell_the_game(state, seed)
        endings[min(len(state.winners), 2), len(ledger.players) == 1] += 1
    assert len(endings) == 4, "no result, a win, a shared win and the last player left"


def test_a_stored_game_replays_the_same_for_ever():
    state = table.replay(COUNTING_SEED, 3, ["1r", "2h", "3r", "3r", "1r", "t", "t", "1h", "3x"])
    assert [each.dice for each in state.rounds] == [(4, 1), (2, 6), (5,)]
    assert (state.scores, state.left, state.waiting) == ((8, 6, 8), {3}, {2})
