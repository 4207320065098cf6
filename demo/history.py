"""Made-up past games and puzzles, played through the bot's own rules with real dice."""

import random
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from cogs.core.dates import Calendar
from cogs.core.db.database import Database
from cogs.core.db.games import GameStore
from cogs.core.model.display import NO_MESSAGES
from cogs.core.model.game import Game
from cogs.core.model.match import Match
from cogs.core.model.request import Channel, Place, Request
from cogs.games import challenges
from cogs.games.challenges import Terms
from cogs.pig.duel.game import Duel
from cogs.pig.solo import play as solo
from cogs.pig.solo.game import Solo
from cogs.pig.table import play as table
from cogs.pig.table.game import Table
from cogs.poker.game import Poker
from cogs.puzzles.daily import DailyPuzzles
from cogs.puzzles.question import Move, Question, judge
from cogs.puzzles.worker import Worker
from dicecore.pig import HOLD, ROLL
from dicecore.poker import positions_to_reroll
from dicecore.poker_solver import best_keep
from dicecore.puzzles import DuelPuzzle, Puzzle

_KINDS: dict[type[Game], int] = {Solo: 8, Poker: 7, Duel: 4, Table: 1}  # How often each is played.
_GOALS = (20, 20, 50, 50, 100)
_QUIT_CHANCE = 0.003  # At each move.
_SLIP_CHANCE = 0.2  # Of keeping dice at random.
_COMPUTER_CHANCE = 0.2
_AT_A_TABLE = 4
_GUESS_CHANCE = 0.5  # At each puzzle.


class Server(NamedTuple):
    """Where games are played, and each player's name by id."""

    id: int
    channels: Sequence[int]
    players: dict[int, str]


def game_store(db: Database) -> GameStore:
    """Return the games in ``db``, for when no bot is running."""
    return GameStore(
        db, {game_class.kind: game_class for game_class in _KINDS}.__getitem__, time.time
    )


async def play(db: Database, server: Server, count: int, since: int, until: int) -> None:
    """Play ``count`` games to their end, at random times between ``since`` and ``until``."""
    games = game_store(db)
    for date in sorted(random.randint(since, until) for _ in range(count)):
        place = Place(server.id, Channel(random.choice(server.channels)))
        requests = [
            Request(place, user_id, name, date)
            for user_id, name in random.sample(list(server.players.items()), _AT_A_TABLE)
        ]
        game = started = await _start(games, requests)
        while game.ending is None:
            game = _after_a_move(game, date)
        async with db.transaction() as conn:
            # The game never had a board, so none is due.
            await games.save(conn, started, replace(game, display=NO_MESSAGES))


async def solve_puzzles(db: Database, server: Server, calendar: Calendar, date: int) -> None:
    """Have every player finish the daily set at the moment ``date``."""
    place, worker = Place(server.id, Channel(server.channels[0])), Worker()
    for user_id, name in server.players.items():
        daily = DailyPuzzles(db, calendar, Request(place, user_id, name, date))
        while isinstance(question := await daily.resume(worker), Question) and question.day:
            await daily.answer(question.day, question, _answer(question.puzzle))


def _answer(puzzle: Puzzle) -> Move:
    guess = HOLD if isinstance(puzzle, DuelPuzzle) else puzzle.dice
    return guess if random.random() < _GUESS_CHANCE else judge(puzzle, guess).best_move


async def _start(games: GameStore, requests: list[Request]) -> Game:
    first, *others = requests
    (kind,) = random.choices(list(_KINDS), weights=list(_KINDS.values()))
    if kind is Solo:
        return await solo.start(games, first, random.choice(_GOALS))
    if issubclass(kind, Match):
        terms = Terms(kind)
        if random.random() < _COMPUTER_CHANCE:
            return await challenges.challenge_computer(games, first, terms)
        challenge = await challenges.challenge_anyone(games, first, terms)
        return await challenges.accept(games, others[0], challenge.id)
    opened = await table.sit_down(games, first, None)
    for request in others:
        await table.join(games, request, opened.id)
    return await games.change(opened.id, lambda game: game.started(first.now))


def _after_a_move(game: Game, now: float) -> Game:
    match game:
        case Solo() if game.has_dice and random.random() < _QUIT_CHANCE:
            return game.left_by(1, now)
        case Solo(state=state):
            return game.after_move(1, pig_move(state.running_score, game.goal - state.score), now)
        case Duel(state=state, to_move=int(seat)):
            missing = game.goal - state.scores[seat - 1]
            return game.after_move(seat, pig_move(state.running_score, missing), now)
        case Table(state=state):
            return game.after_move(
                min(state.waiting), pig_move(state.running_score, game.goal), now
            )
        case Poker():
            marks = poker_marks(game)
            return game.with_marks(marks).reroll(now) if marks else game.keep_all(now)
    raise ValueError(f"Nobody is to move in {game}.")


def pig_move(running_score: int, missing: int) -> str:
    """Roll or hold as a casual player would, who is ``missing`` so many points."""
    return HOLD if running_score >= min(random.randint(12, 30), missing) else ROLL


def poker_marks(game: Poker) -> int:
    """Choose the dice to re-roll: usually the best ones."""
    dealt = game.state.turns[-1].dealt
    if random.random() < _SLIP_CHANCE:
        return random.randrange(1 << len(dealt))
    kept, _ = best_keep(dealt, game.state.against)
    return sum(1 << position for position in positions_to_reroll(dealt, kept))
