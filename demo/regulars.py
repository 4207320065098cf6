"""Simulated members who join any table and accept challenges, so that one visitor is enough."""

import random

import simcord

from cogs.core.actions import Action
from cogs.core.model.game import Game
from cogs.core.model.match import Match
from cogs.games.actions import Accept
from cogs.pig import actions
from cogs.pig.duel.game import Duel
from cogs.pig.table.game import OPENERS_SECONDS, Table
from cogs.poker.actions import KeepAll, Mark, Reroll
from cogs.poker.game import Poker, positions
from dicecore import table
from dicecore.pig import HOLD

from . import history
from .stage import Stage

_CHANCE_TO_JOIN, _CHANCE_TO_CHOOSE = 0.3, 0.6  # In each second.
_PATIENCE = 2 * OPENERS_SECONDS  # Then they start a table whose opener has not.
_SECONDS_TO_ACCEPT = 10  # Until then, the visitor can choose Play the computer.
_NERVES = (12, 20, 7, 27, 16)  # The running score at which each holds.


async def act(demo: Stage) -> None:
    """Press whatever the regulars press in one second."""
    async with demo.bot.db.transaction() as conn:
        live = await demo.bot.games.select(conn, "ended_at ISNULL")
    await _play_tables(demo, [game for game in live if isinstance(game, Table)])
    for game in live:
        if isinstance(game, Match):
            await (_move if game.under_way else _accept)(demo, game)


async def _accept(demo: Stage, game: Match) -> None:
    if game.opponent:
        invited = [who for who in demo.regulars if who.id == game.opponent.user_id]
    else:
        invited = demo.regulars if demo.now - game.created_at >= _SECONDS_TO_ACCEPT else []
    if invited:
        await _press(demo, random.choice(invited), game, Accept(game.id))


async def _move(demo: Stage, game: Match) -> None:
    mover = game.player(game.to_move or 1).user_id
    who = next((one for one in demo.regulars if one.id == mover), None)
    if who is None or random.random() >= _CHANCE_TO_CHOOSE:
        return
    at = (game.id, game.move_number)
    if isinstance(game, Duel):
        missing = game.goal - game.state.scores[game.state.seat - 1]
        holds = history.pig_move(game.state.running_score, missing) == HOLD
        await _press(demo, who, game, actions.Hold(*at) if holds else actions.Roll(*at))
    elif isinstance(game, Poker):
        marks = history.poker_marks(game)
        for position in positions(marks):
            await _press(demo, who, game, Mark(*at, 1 << position))
        await _press(demo, who, game, Reroll(*at) if marks else KeepAll(*at))


async def _play_tables(demo: Stage, live: list[Table]) -> None:
    busy = {player.user_id for game in live for player in game.occupants}
    free = [who for who in demo.regulars if who.id not in busy]
    for game in live:
        if game.under_way:
            await _choose(demo, game)
        elif invited := free[: max(0, demo.table_size - len(game.players))]:
            del free[: len(invited)]
            await _join(demo, game, invited)
        else:
            await _start(demo, game)


async def _join(demo: Stage, game: Table, invited: list[simcord.MemberActor]) -> None:
    for who in invited:
        if random.random() < _CHANCE_TO_JOIN:
            await _press(demo, who, game, actions.JoinTable(game.id))


async def _start(demo: Stage, game: Table) -> None:
    has_waited = demo.now - game.created_at > _PATIENCE
    for who in demo.regulars:
        seat = game.playing_seat_of(who.id)
        if seat == 1 or (seat and has_waited):  # Seat 1 is theirs once the opener has left.
            await _press(demo, who, game, actions.StartTable(game.id))
            return


async def _choose(demo: Stage, game: Table) -> None:
    for index, who in enumerate(demo.regulars):
        seat = game.playing_seat_of(who.id)
        if seat and seat in game.state.waiting and random.random() < _CHANCE_TO_CHOOSE:
            holds = _holds(game.state, seat, _NERVES[index % len(_NERVES)])
            button = actions.Hold if holds else actions.Roll
            await _press(demo, who, game, button(game.id, game.move_number))


def _holds(state: table.State, seat: int, nerve: int) -> bool:
    total = state.scores[seat - 1] + state.running_score
    best = max(score for at, score in enumerate(state.scores, 1) if at not in state.left)
    if best >= state.goal:  # This is the last round, and only the lead is worth banking.
        return total > best
    return total >= state.goal or state.running_score >= nerve


async def _press(demo: Stage, who: simcord.MemberActor, game: Game, button: Action) -> None:
    if board := demo.env.backend.messages[game.channel_id].get(game.display.board or 0):
        await who.click(simcord.ResponseMessage(demo.env, board), custom_id=button.custom_id)
