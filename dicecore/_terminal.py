"""Pig, duels and dice poker at a keyboard.

Each ``play_`` function runs one game to its end, and returns the moves for `_terminal_review`.
"""

import re
from collections.abc import Iterable

from . import duel, duel_solver, pig, poker, poker_solver
from .dice import seal, stream

_PIG_INTRO = """\
Let's Play PIG Dice!

* See how many turns it takes you to get to {goal} points.
* Turn ends when you hold or roll a 1.
* If you roll a 1, you lose all points for the turn.
* If you hold, you bank all points for the turn to the game score."""

_DUEL_INTRO = """\
Let's Play a PIG Dice Duel!

* Take turns, and be the first to bank {goal} points.
* Turn ends when you hold or roll a 1.
* If you roll a 1, you lose all points for the turn.
* If you hold, you bank all points for the turn to your game score.
"""

_POKER_INTRO = """\
Let's Play Dice Poker!

* Each player rolls five dice and may re-roll any of them once.
* Choose dice by position, such as 1 3 5. An empty line keeps all.
* The better hand takes the game.
"""

_PIG_ANSWERS = {"r": pig.ROLL, "roll": pig.ROLL, "h": pig.HOLD, "hold": pig.HOLD}


def play_pig(seed: bytes, goal: int) -> str:
    """Play one game of Pig to ``goal`` with the dice of ``seed``."""
    dice = stream(seed)
    state = pig.start(goal)
    moves = ""
    print(_PIG_INTRO.format(goal=goal))
    while not state.finished:
        if not state.dice:
            print(f"\nTURN {state.turn} - Game Score: {state.score}")
        move = _ask_pig_move()
        moves += move
        state = pig.roll(state, next(dice)) if move == pig.ROLL else pig.hold(state)
        _tell_pig_move(state)
    turns = "1 turn" if state.turn == 1 else f"{state.turn} turns"
    print(f"\nYou finished with a final score of {state.score} in {turns}!")
    print("Thanks for playing PIG Dice!")
    return moves


def play_duel(seed: bytes, goal: int, *, computer: bool) -> str:
    """Play one duel to ``goal`` with the dice of ``seed``. The ``computer`` is player 2."""
    dice = stream(seed)
    state = duel.start(goal)
    moves = ""
    print(_DUEL_INTRO.format(goal=goal))
    print(f"Seal: {seal(seed)}")
    while not state.finished:
        _, score, opponent_score, running_score = state.position
        automatic = computer and state.seat == 2
        if not state.dice:
            player = f"PLAYER {state.seat}{' (computer)' if automatic else ''}"
            print(f"\n{player} - Game Score: {score} - Opponent: {opponent_score}")
        if automatic:
            move = duel_solver.best_move(goal, score, opponent_score, running_score)
            print("The computer rolls." if move == pig.ROLL else "The computer holds.")
        else:
            move = _ask_pig_move()
        moves += move
        state = duel.roll(state, next(dice)) if move == pig.ROLL else duel.hold(state)
        _tell_pig_move(state)
    print(f"\nFinal scores: Player 1 has {state.scores[0]}, Player 2 has {state.scores[1]}.")
    print(f"Seed: {seed.hex()}")
    print(f"Player {state.winner} wins")
    return moves


def play_poker(seed: bytes, *, computer: bool) -> list[tuple[int, ...]]:
    """Play one game of dice poker with the dice of ``seed``. The ``computer`` is player 2."""
    dice = stream(seed)
    state = poker.start(dice)
    moves = []
    print(_POKER_INTRO)
    print(f"Seal: {seal(seed)}")
    while (seat := state.to_move) is not None:
        dealt = state.turns[-1].dealt
        automatic = computer and seat == 2
        print(f"\nPLAYER {seat}{' (computer)' if automatic else ''}")
        if state.against:
            print(f"To beat:  {_hand(state.against)}")
        print(f"Rolled:   {_hand(dealt)}")
        if automatic:
            kept, _ = poker_solver.best_keep(dealt, state.against)
            positions = poker.positions_to_reroll(dealt, kept)
        else:
            print("Position: 1 2 3 4 5")
            positions = _ask_positions()
        moves.append(positions)
        state = poker.reroll(state, positions, dice)
        turn = state.turns[seat - 1]
        print(f"Kept:     {spaced(turn.kept or ()) or 'none'}")
        if turn.got:
            print(f"Got:      {spaced(turn.got)}")
        print(f"Final:    {_hand(turn.final or ())}")
    print(f"\nSeed: {seed.hex()}")
    print(f"Player {state.winner} wins" if state.winner else "Draw")
    return moves


def spaced(dice: Iterable[int]) -> str:
    """Return ``dice`` as digits with spaces between."""
    return " ".join(map(str, dice))


def _hand(dice: tuple[int, ...]) -> str:
    return f"{spaced(dice)}  ({poker.hand_name(dice)})"


def _tell_pig_move(state: pig.State | duel.State) -> None:
    if state.bust:
        print("Die: 1\nTurn over. No score.")
    if state.banked is None:
        print(f"Die: {state.dice[-1]} - Running score this turn: {state.running_score}")
    else:
        print(f"Score Banked This Turn: {state.banked}")


def _ask_pig_move() -> str:
    while (answer := input("roll or hold? (r/h): ").strip().lower()) not in _PIG_ANSWERS:
        print("Please type r to roll or h to hold.")
    return _PIG_ANSWERS[answer]


def _ask_positions() -> tuple[int, ...]:
    while True:
        answer = input("re-roll which positions? (Enter keeps all): ").strip()
        digits = re.sub(r"[\s,]", "", answer)
        if answer and not re.fullmatch("[1-5]+", digits):
            print("Please type positions from 1 to 5, such as 1 3 5.")
        elif len(set(digits)) != len(digits):
            print("Please name each position once: these are positions, not faces.")
        else:
            return tuple(int(digit) - 1 for digit in digits)
