"""Choosing puzzles for practice. Nothing here writes to the database."""

import random

from dicecore import pig, puzzles
from dicecore.puzzles import Puzzle

from ..core.db import members
from ..core.db.games import GameStore
from ..core.model.game import Game
from ..core.model.request import Request
from ..pig.duel.game import Duel
from ..poker.game import Poker
from . import queries
from .question import Move, Question, judge
from .worker import Worker

_RECENT_GAMES = 20
_SMALLEST_MISTAKE = 0.001  # Chances are shown to a tenth of a percentage point.


async def choose(games: GameStore, worker: Worker, request: Request, *, own: bool) -> Question:
    """Return a made puzzle, or with ``own``, one of the member's mistakes if they have any."""
    recent = await _recent_games(games, request) if own else []
    return await worker.run(lambda: _choose_among(recent, request.user_id))


async def _recent_games(games: GameStore, request: Request) -> list[Game]:
    async with games.db.transaction() as conn:
        player = await members.find(conn, request.guild_id, request.user_id)
        if player is None:
            return []
        ids = await queries.latest_matches(conn, request.guild_id, player.key, _RECENT_GAMES)
        return await games.select(conn, f"id IN ({', '.join('?' for _ in ids)})", ids)


def _choose_among(recent: list[Game], user_id: int) -> Question:
    """Choose a game first and then a mistake in it, so that one long duel crowds out no others."""
    rng = random.Random()
    for game in rng.sample(recent, len(recent)):
        if mistakes := _mistakes(game, user_id):
            return Question(rng.choice(mistakes), is_own=True)
    return Question(puzzles.make_puzzle(rng))


def _mistakes(game: Game, user_id: int) -> list[Puzzle]:
    """Return the positions in which a player's choice cost enough to be worth asking about."""
    seat = game.seat_of(user_id)
    if seat and isinstance(game, Duel):
        # With two moves to choose from, the verdict on either compares them both.
        found = puzzles.duel_mistakes(game.seed, game.moves, game.goal, seat)
        return [puzzle for puzzle in found if _is_costly(puzzle, pig.ROLL)]
    if seat and isinstance(game, Poker):
        return [
            puzzle
            for puzzle in puzzles.poker_mistakes(game.seed, game.rerolls, seat)
            if _is_costly(puzzle, game.state.turns[seat - 1].kept or ())
        ]
    return []


def _is_costly(puzzle: Puzzle, move: Move) -> bool:
    verdict = judge(puzzle, move)
    return verdict.best_chance - verdict.other_chance >= _SMALLEST_MISTAKE
