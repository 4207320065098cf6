"""Made-up past games, played through the bot's own rules with real dice."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cogs.core.db.database import Database
from cogs.model.act import Act, Channel, Now
from cogs.model.display import Display
from cogs.model.duel import Duel
from cogs.model.game import Game
from cogs.model.match import Match
from cogs.model.poker import Poker
from cogs.model.solo import Solo
from cogs.model.table import Table
from cogs.play import challenges, solo, table
from cogs.store import games
from dicecore.pig import HOLD, ROLL
from dicecore.poker import positions_to_reroll
from dicecore.poker_solver import best_keep

_KINDS = {Solo: 8, Poker: 7, Duel: 4, Table: 1}  # How often each is played.
_GOALS = (20, 20, 50, 50, 100)
_QUIT_CHANCE = 0.003  # At each move.
_SLIP_CHANCE = 0.2  # Of keeping dice at random.
_COMPUTER_CHANCE = 0.2
_AT_A_TABLE = 4


class Server(NamedTuple):
    """Where games are played, and each player's name by id."""

    id: int
    channels: Sequence[int]
    players: dict[int, str]


async def play(db: Database, server: Server, count: int, since: int, until: int) -> None:
    """Play ``count`` games to their end, at random times between ``since`` and ``until``."""
    for date in sorted(random.randint(since, until) for _ in range(count)):
        now, channel = Now(date, date), Channel(random.choice(server.channels))
        acts = [
            Act(0, server.id, channel, user_id, name, now)
            for user_id, name in random.sample(list(server.players.items()), _AT_A_TABLE)
        ]
        game = started = await _start(db, acts)
        while game.ending is None:
            game = _after_a_move(game, now)
        # The game never had a board, so none is due.
        await db.run(partial(games.save, before=started, after=replace(game, display=Display())))


async def _start(db: Database, acts: list[Act]) -> Game:
    first, *others = acts
    (kind,) = random.choices(list(_KINDS), weights=list(_KINDS.values()))
    if kind is Solo:
        return (await solo.start(db, first, random.choice(_GOALS))).game
    if issubclass(kind, Match):
        goal = 50 if kind is Duel else 0
        if random.random() < _COMPUTER_CHANCE:
            return (await challenges.challenge_computer(db, first, kind, goal)).game
        challenge = (await challenges.challenge_anyone(db, first, kind, goal)).game
        return (await challenges.accept(db, others[0], challenge.id)).game
    opened = (await table.open_table(db, first, None)).game
    for act in others:
        await table.join(db, act, opened.id)
    return (await table.start(db, first, opened.id)).game


def _after_a_move(game: Game, now: Now) -> Game:
    match game:
        case Solo() if game.has_dice and random.random() < _QUIT_CHANCE:
            return game.left_by(1, now)
        case Solo(state=state):
            return game.after_move(1, _choice(state.running_score, game.goal - state.score), now)
        case Duel(state=state, to_move=int(seat)):
            missing = game.goal - state.scores[seat - 1]
            return game.after_move(seat, _choice(state.running_score, missing), now)
        case Table(state=state):
            return game.after_move(min(state.waiting), _choice(state.running_score, game.goal), now)
        case Poker(to_move=int(seat)):
            return game.after_reroll(seat, _marks(game), now)
    raise ValueError(f"Nobody is to move in {game}.")


def _choice(running_score: int, missing: int) -> str:
    return HOLD if running_score >= min(random.randint(12, 30), missing) else ROLL


def _marks(game: Poker) -> int:
    dealt = game.state.turns[-1].dealt
    if random.random() < _SLIP_CHANCE:
        return random.randrange(1 << len(dealt))
    kept, _ = best_keep(dealt, game.state.against)
    return sum(1 << position for position in positions_to_reroll(dealt, kept))
