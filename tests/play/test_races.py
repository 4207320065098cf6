"""Calls that are truly under way at the same time."""

import asyncio
import random
import sqlite3

import pytest

from cogs.core.db.database import Database
from cogs.core.db.sql import query
from cogs.model.duel import Duel
from cogs.model.game import Ending
from cogs.model.poker import Poker
from cogs.model.refusal import RefusedError
from cogs.play import (
    challenges,
    displays,
    erasure,
    games,
    moderation,
    pig,
    poker,
    solo,
    table,
    timers,
)
from cogs.store import games as stored_games
from cogs.store.timers import Outage
from dicecore.pig import HOLD, ROLL
from tests.play.acts import NOW, act, at


async def at_once(*calls):
    """Return the outcomes of the calls that were not refused."""
    outcomes = await asyncio.gather(*calls, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception) and not isinstance(outcome, RefusedError):
            raise outcome
    return [outcome for outcome in outcomes if not isinstance(outcome, RefusedError)]


async def rows(db, sql):
    return await db.run(lambda conn: query(conn, sql))


async def poker_game(db):
    step = await challenges.challenge_anyone(db, act(1), Poker)
    return (await challenges.accept(db, act(2), step.game.id)).game


async def full_table(db):
    game, _ = await table.open_table(db, act(1), 100)
    await at_once(*(table.join(db, act(who), game.id) for who in range(2, 30)))
    return (await table.start(db, act(1), game.id)).game


async def test_the_same_button_many_times_is_one_move(db):
    game, _ = await solo.start(db, act(1), 20)
    shown = await at_once(*(pig.press(db, act(1), game.id, 0, ROLL) for _ in range(300)))
    assert [one.game.moves for one in shown] == ["r"] * 300
    assert await rows(db, "SELECT moves FROM games") == [("r",)]


async def test_a_command_delivered_twice_is_one_move_and_is_forgotten_with_the_game(db):
    await solo.start(db, act(1), 20)
    same = act(1)
    await at_once(pig.command(db, same, ROLL), pig.command(db, same, ROLL))
    await pig.quit_command(db, act(1))
    assert await rows(db, "SELECT moves, command_id FROM games") == [("r", None)]


async def test_many_starts_are_one_game(db):
    started = await at_once(*(solo.start(db, act(1), 20) for _ in range(10)))
    assert len({step.game.id for step in started}) == 1
    asked = await at_once(*(challenges.challenge_anyone(db, act(1), Poker) for _ in range(10)))
    assert len(asked) == 1


async def test_two_people_accepting_one_challenge_is_one_game(db):
    step = await challenges.challenge_anyone(db, act(1), Poker)
    (won,) = await at_once(*(challenges.accept(db, act(who), step.game.id) for who in (2, 3)))
    assert await rows(db, "SELECT member FROM seats") == [(one.key,) for one in won.game.players]


async def test_two_people_accepting_each_other_is_one_game(db):
    first, second = [
        (await challenges.challenge_anyone(db, act(who), Duel, 50)).game for who in (1, 2)
    ]
    await at_once(challenges.accept(db, act(2), first.id), challenges.accept(db, act(1), second.id))
    assert await rows(db, "SELECT ending FROM games ORDER BY id") == [(None,), ("withdrawn",)]


async def test_marks_and_a_re_roll_right_behind_them_all_count(db):
    game = await poker_game(db)
    taps = [poker.mark(db, act(1), game.id, 0, add=die) for die in (1, 4, 4, 16)]
    ending = [poker.reroll(db, act(1), game.id, 0, 1), poker.keep_all(db, act(1), game.id, 0)]
    await at_once(*taps, *ending)
    assert await rows(db, "SELECT moves FROM games") == [("024",)]


async def test_joins_and_choices_at_one_instant_all_count_and_throw_one_die(db):
    game = await full_table(db)
    assert len(game.players) == 20
    users = [player.user_id for player in game.players] * 2
    steps = await at_once(*(pig.press(db, act(who), game.id, 0, ROLL) for who in users))
    (throw,) = steps[-1].game.state.rounds[0].throws
    assert (len(throw.rolled), steps[-1].game.move_number) == (20, 1)


@pytest.mark.parametrize("timer_first", [True, False])
async def test_a_choice_that_races_the_timer_counts_once(db, timer_first):
    game = await full_table(db)
    for player in game.players[1:]:
        await pig.press(db, act(player.user_id), game.id, 0, HOLD)

    async def late_press():
        await asyncio.sleep(0.05 * timer_first)
        await pig.press(db, act(1, NOW + 20), game.id, 0, HOLD)

    await at_once(timers.ring(db, at(NOW + 20), Outage()), late_press())
    state = (await displays.load(db, game.id)).state
    assert (state.step, set(state.scores), state.chosen) == (1, {state.rounds[0].dice[0]}, set())


async def test_every_ending_at_once_gives_one_result(db):
    game = await poker_game(db)
    await poker.keep_all(db, act(1), game.id, 0)
    await timers.ring(db, at(NOW + 500), Outage())
    await at_once(
        timers.ring(db, at(NOW + 700), Outage()),
        poker.keep_all(db, act(2), game.id, 1),
        games.leave(db, act(1), game.id),
        games.leave(db, act(2), game.id),
        moderation.stop_games(db, act(9), 1),
    )
    assert await rows(db, "SELECT seat FROM results") == [(1,), (2,)]


async def test_a_move_that_lands_as_the_game_falls_due_saves_it(db):
    game = await poker_game(db)
    await timers.ring(db, at(NOW + 500), Outage())
    await at_once(
        timers.ring(db, at(NOW + 700), Outage()), poker.keep_all(db, act(1, NOW + 700), game.id, 0)
    )
    assert await rows(db, "SELECT moves, ending FROM games") == [("-", None)]


async def test_a_move_that_cannot_be_saved_fails_alone(db):
    started = [(await solo.start(db, act(who), 20 + who)).game for who in (1, 2, 3)]
    fault = """CREATE TRIGGER fault BEFORE UPDATE ON games WHEN old.goal = 22
               BEGIN SELECT raise(ABORT, 'broken'); END"""
    await rows(db, fault)
    presses = (pig.press(db, act(who), game.id, 0, ROLL) for who, game in enumerate(started, 1))
    outcomes = await asyncio.gather(*presses, return_exceptions=True)
    assert isinstance(outcomes[1], sqlite3.IntegrityError)
    assert await rows(db, "SELECT moves FROM games") == [("r",), ("",), ("r",)]


async def test_a_confirmation_pressed_twice_works_once(db):
    token = await erasure.ask(db, act(1))
    assert len(await at_once(*(erasure.reset(db, act(1), token) for _ in range(2)))) == 1


async def test_a_board_that_arrives_after_its_game_ended_is_behind(db):
    game = await poker_game(db)
    await moderation.stop_games(db, act(9), 1)
    display = (await displays.note_post(db, game, 123, NOW)).display
    assert (display.board, display.is_behind, display.repaint_at) == (123, True, 0)


async def test_two_writers_on_one_file_make_one_move(db, path):
    other = await Database.open(path)
    try:
        started = await at_once(*(solo.start(one, act(1), 100) for one in (db, other)))
        (game_id,) = {step.game.id for step in started}
        for number in range(20):
            await at_once(*(pig.press(one, act(1), game_id, number, ROLL) for one in (db, other)))
    finally:
        await other.close()
    assert await rows(db, "SELECT moves FROM games") == [("r" * 20,)]


async def test_the_schema_itself_refuses_a_second_live_game(db):
    game, _ = await solo.start(db, act(1), 20)
    with pytest.raises(sqlite3.IntegrityError):
        await db.run(lambda conn: stored_games.insert(conn, game))
    assert await rows(db, "SELECT count(*) FROM games") == [(1,)]


async def test_no_mix_of_concurrent_calls_leaves_the_records_inconsistent(db):
    chance = random.Random(9)
    for step in range(150):
        live = await rows(db, "SELECT id FROM games WHERE ending IS NULL")
        await at_once(*(anything(db, chance, NOW + 30 * step, live) for _ in range(12)))
    seen = set()
    for (game_id,) in await rows(db, "SELECT id FROM games"):
        game = await displays.load(db, game_id)
        seats = await rows(db, f"SELECT member FROM seats WHERE game_id = {game_id}")
        results = await rows(db, f"SELECT member FROM results WHERE game_id = {game_id}")
        assert sorted(seats) == sorted((player.key,) for player in game.occupants)
        counted = game.players if game.ending and game.started_at else ()
        assert sorted(results) == sorted((player.key,) for player in counted)
        seen |= {game.ending, game.kind}
    assert seen >= {Ending.FINISHED, Ending.QUIT, Ending.STOPPED, "pig", "duel", "table", "poker"}


async def anything(db, chance, now, live):
    who, other = act(chance.randint(1, 5), now), chance.randint(1, 5)
    kind, goal = chance.choice([(Poker, 0), (Duel, 20)])
    (game_id,) = chance.choice(live or [(0,)])
    usual = [
        lambda: solo.start(db, who, 20),
        lambda: table.open_table(db, who, 20),
        lambda: challenges.challenge_member(db, who, kind, other, "name", goal),
        lambda: challenges.challenge_computer(db, who, kind, goal),
        lambda: pig.command(db, who, chance.choice([ROLL, ROLL, HOLD])),
        lambda: table.join(db, who, game_id),
        lambda: table.start(db, who, game_id),
        lambda: challenges.accept(db, who, game_id),
        lambda: poker.reroll(db, who, game_id, other % 2, other),
    ]
    rare = [
        lambda: moderation.stop_games(db, who, other),
        lambda: timers.ring(db, at(now), Outage()),
        lambda: games.leave(db, who, game_id),
    ]
    await chance.choice(rare if chance.random() < 0.1 else usual)()
