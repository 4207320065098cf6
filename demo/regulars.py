"""Simulated members who join any table and play it, so that one visitor is enough."""

import random

import simcord

from cogs.core.ui.actions import Action
from cogs.pig import actions
from cogs.pig.table.game import Table
from dicecore import table

from .stage import Stage

_FULL_ENOUGH = 6
_CHANCE_TO_ACT = 0.6  # In each second.
_NERVES = (12, 20, 7, 27, 16)  # The running score at which each holds.


async def act(demo: Stage) -> None:
    """Press whatever the regulars press in one second."""
    async with demo.bot.db.transaction() as conn:
        live = await demo.bot.games.select(conn, "ended_at ISNULL")
    tables = [game for game in live if isinstance(game, Table)]
    busy = {player.user_id for game in tables for player in game.occupants}
    free = (who for who in demo.regulars if who.id not in busy)
    for game in tables:
        if game.under_way:
            await _choose(demo, game)
        elif random.random() < _CHANCE_TO_ACT:
            await _gather(demo, game, next(free, None))


async def _gather(demo: Stage, game: Table, newcomer: simcord.MemberActor | None) -> None:
    if newcomer and len(game.players) < _FULL_ENOUGH:
        await _press(demo, newcomer, game, actions.JoinTable(game.id))
        return
    for who in demo.regulars:
        if game.playing_seat_of(who.id) == 1:  # Whoever opened the table has left.
            await _press(demo, who, game, actions.StartTable(game.id))


async def _choose(demo: Stage, game: Table) -> None:
    for index, who in enumerate(demo.regulars):
        seat = game.playing_seat_of(who.id)
        if seat and seat in game.state.waiting and random.random() < _CHANCE_TO_ACT:
            holds = _holds(game.state, seat, _NERVES[index % len(_NERVES)])
            button = actions.Hold if holds else actions.Roll
            await _press(demo, who, game, button(game.id, game.move_number))


def _holds(state: table.State, seat: int, nerve: int) -> bool:
    total = state.scores[seat - 1] + state.running_score
    best = max(score for at, score in enumerate(state.scores, 1) if at not in state.left)
    if best >= state.goal:  # This is the last round, and only the lead is worth banking.
        return total > best
    return total >= state.goal or state.running_score >= nerve


async def _press(demo: Stage, who: simcord.MemberActor, game: Table, button: Action) -> None:
    for message in demo.channel.history():
        if message.id == game.display.board:
            await who.click(message, custom_id=button.custom_id)
