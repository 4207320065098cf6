"""Made-up past games, played through the bot's own rules with real dice."""

import random
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from cogs.model.act import Act, Channel, Now
from cogs.model.duel import Duel
from cogs.model.game import Game
from cogs.model.match import Match
from cogs.model.poker import Poker
from cogs.model.solo import Solo
from cogs.model.table import Table
from cogs.play import challenges, games, pig, poker, solo, table
from cogs.store import displays
from cogs.store.database import Database
from dicecore.pig import HOLD, ROLL
from dicecore.poker import positions_to_reroll
from dicecore.poker_solver import best_keep

_GOALS = (20, 20, 50, 50, 100)
_QUIT_CHANCE = 0.003  # At each move.
_SLIP_CHANCE = 0.2  # Of keeping dice at random.
_AT_A_TABLE = 4


class Server(NamedTuple):
    """Where games are played, and each player's name by id."""

    id: int
    channels: Sequence[int]
    players: dict[int, str]


async def play(db: Database, server: Server, count: int, since: int, until: int) -> None:
    """Play ``count`` games to their end, at random times between ``since`` and ``until``."""
    for date in sorted(random.randint(since, until) for _ in range(count)):
        channel = Channel(random.choice(server.channels))
        acts = [
            Act(0, server.id, channel, user_id, name, Now(date, date))
            for user_id, name in random.sample(list(server.players.items()), _AT_A_TABLE)
        ]
        (play_one,) = random.choices((_solo, _poker, _duel, _table), weights=(8, 9, 2, 1))
        game = await play_one(db, acts)
        # These games never had a board, so none is due.
        await db.run(partial(displays.note_shown, versions={game.id: game.display.version}))


def _choice(running_score: int, missing: int) -> str:
    return HOLD if running_score >= min(random.randint(12, 30), missing) else ROLL


async def _solo(db: Database, acts: list[Act]) -> Game:
    game: Game = (await solo.start(db, acts[0], random.choice(_GOALS))).game
    while isinstance(game, Solo) and game.ending is None:
        move = _choice(game.state.running_score, game.goal - game.state.score)
        game = (await pig.press(db, acts[0], game.id, game.move_number, move)).game
        if game.ending is None and random.random() < _QUIT_CHANCE:
            game = (await games.leave(db, acts[0], game.id)).game
    return game


async def _match(db: Database, acts: list[Act], kind: type[Match], goal: int = 0) -> Game:
    if random.random() < 0.2:
        return (await challenges.challenge_computer(db, acts[0], kind, goal)).game
    challenge = (await challenges.challenge_anyone(db, acts[0], kind, goal)).game
    return (await challenges.accept(db, acts[1], challenge.id)).game


async def _duel(db: Database, acts: list[Act]) -> Game:
    game = await _match(db, acts, Duel, 50)
    while isinstance(game, Duel) and (seat := game.to_move):
        move = _choice(game.state.running_score, game.goal - game.state.scores[seat - 1])
        game = (await pig.press(db, acts[seat - 1], game.id, game.move_number, move)).game
    return game


async def _poker(db: Database, acts: list[Act]) -> Game:
    game = await _match(db, acts, Poker)
    while isinstance(game, Poker) and (seat := game.to_move):
        dealt = game.state.turns[-1].dealt
        positions = positions_to_reroll(dealt, best_keep(dealt, game.state.against)[0])
        marks = sum(1 << position for position in positions)
        if random.random() < _SLIP_CHANCE:
            marks = random.randrange(2 ** len(dealt))
        at = (db, acts[seat - 1], game.id, game.move_number)
        game = (await (poker.reroll(*at, marks) if marks else poker.keep_all(*at))).game
    return game


async def _table(db: Database, acts: list[Act]) -> Game:
    game: Game = (await table.open_table(db, acts[0], None)).game
    for act in acts[1:]:
        await table.join(db, act, game.id)
    game = (await table.start(db, acts[0], game.id)).game
    while isinstance(game, Table) and game.ending is None:
        seat = min(game.state.waiting)
        move = _choice(game.state.running_score, game.goal)
        game = (await pig.press(db, acts[seat - 1], game.id, game.move_number, move)).game
    return game
