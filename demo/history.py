"""Made-up past games, played through the bot's own rules with real dice."""

import itertools
import random
from collections.abc import Sequence
from typing import NamedTuple

from cogs.play import challenges, lifecycle, pig, poker
from cogs.play.act import Act
from cogs.store.database import Database
from dicecore.pig import HOLD, ROLL
from dicecore.poker import positions_to_reroll
from dicecore.poker_solver import best_keep

_GOALS = (20, 20, 20, 20, 50, 100)
_QUIT_CHANCE = 0.003  # At each move.


class Server(NamedTuple):
    """Where games are played, and each player's name by id."""

    id: int
    channels: Sequence[int]
    players: dict[int, str]


async def play(db: Database, server: Server, games: int, since: int, until: int) -> None:
    """Play ``games`` games to their end, at random times between ``since`` and ``until``."""
    ids = itertools.count(1)
    for now in sorted(random.randint(since, until) for _ in range(games)):
        channel = random.choice(server.channels)
        one, two = (
            Act(next(ids), server.id, channel, user_id, name, now)
            for user_id, name in random.sample(list(server.players.items()), 2)
        )
        if random.random() < 0.5:
            await _pig(db, one)
        else:
            await _poker(db, one, two if random.random() < 0.8 else None)


async def _pig(db: Database, act: Act) -> None:
    game, _ = await pig.start(db, act, random.choice(_GOALS))
    nerve = random.randint(10, 25)
    while game.ending is None:
        enough = game.pig.running_score >= min(nerve, game.goal - game.pig.score)
        game = await pig.press(db, act, game.id, game.move_number, HOLD if enough else ROLL)
        if random.random() < _QUIT_CHANCE:
            game = await lifecycle.give_up(db, act, game.id)


async def _poker(db: Database, one: Act, two: Act | None) -> None:
    if two is None:
        game = (await challenges.challenge_computer(db, one)).game
    else:
        game = (await challenges.challenge_member(db, one, two.user_id, two.name)).game
        game = (await challenges.accept(db, two, game.id)).game
    for act in (one, two):
        if act is not None:
            dealt = game.poker.turns[-1].dealt
            positions = positions_to_reroll(dealt, best_keep(dealt, game.poker.against)[0])
            game = (await poker.reroll(db, act, game.id, game.move_number, positions)).game
