"""Calls that are truly under way at the same time."""

import asyncio
import random
import sqlite3

import pytest

from cogs.errors import RefusedError
from cogs.play import challenges, expiry, lifecycle, moderation, pig, poker
from cogs.store import games
from cogs.store.database import Database
from cogs.store.game import Ending, Kind
from cogs.store.sql import query
from dicecore.pig import HOLD, ROLL
from tests.play.acts import NOW, act


async def at_once(*calls):
    """Return the outcomes of the calls that were not refused."""
    outcomes = await asyncio.gather(*calls, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception) and not isinstance(outcome, RefusedError):
            raise outcome
    return [outcome for outcome in outcomes if not isinstance(outcome, RefusedError)]


async def rows(db, sql):
    return await db.run(lambda conn: query(conn, sql))


async def duel(db):
    step = await challenges.challenge_anyone(db, act(1))
    return (await challenges.accept(db, act(2), step.game.id)).game


async def test_the_same_button_many_times_is_one_move(db):
    game, _ = await pig.start(db, act(1), 20)
    shown = await at_once(*(pig.press(db, act(1), game.id, 0, ROLL) for _ in range(300)))
    assert [one.moves for one in shown] == ["r"] * 300
    assert await rows(db, "SELECT moves FROM games") == [("r",)]


async def test_a_command_delivered_twice_is_one_move(db):
    await pig.start(db, act(1), 20)
    same = act(1)
    await at_once(pig.command(db, same, ROLL), pig.command(db, same, ROLL))
    assert await rows(db, "SELECT moves FROM games") == [("r",)]


async def test_many_starts_are_one_game(db):
    started = await at_once(*(pig.start(db, act(1), 20) for _ in range(10)))
    assert sorted(is_new for _, is_new in started) == [False] * 9 + [True]
    assert len(await at_once(*(challenges.challenge_anyone(db, act(1)) for _ in range(10)))) == 1


async def test_two_people_accepting_one_challenge_is_one_game(db):
    step = await challenges.challenge_anyone(db, act(1))
    (won,) = await at_once(*(challenges.accept(db, act(who), step.game.id) for who in (2, 3)))
    assert await rows(db, "SELECT member FROM seats") == [(one.key,) for one in won.game.players]


async def test_two_people_accepting_each_other_is_one_game(db):
    first, second = [(await challenges.challenge_anyone(db, act(who))).game for who in (1, 2)]
    await at_once(challenges.accept(db, act(2), first.id), challenges.accept(db, act(1), second.id))
    assert await rows(db, "SELECT ending FROM games ORDER BY id") == [(None,), ("withdrawn",)]


async def test_keep_and_reroll_together_are_one_move(db):
    game = await duel(db)
    await at_once(*(poker.reroll(db, act(1), game.id, 0, marks) for marks in ((0, 1), ())))
    assert await rows(db, "SELECT moves FROM games") == [("01",)]


async def test_every_ending_at_once_gives_one_result(db):
    game = await duel(db)
    await poker.reroll(db, act(1), game.id, 0, ())
    await expiry.sweep(db, NOW, normal_gap=0)
    await at_once(
        expiry.sweep(db, NOW + 700, normal_gap=1000),
        poker.reroll(db, act(2), game.id, 1, ()),
        lifecycle.give_up(db, act(1), game.id),
        lifecycle.give_up(db, act(2), game.id),
        moderation.stop_games(db, act(9), 1),
    )
    assert await rows(db, "SELECT seat FROM results") == [(1,), (2,)]


async def test_a_move_that_lands_as_the_game_falls_due_saves_it(db):
    game = await duel(db)
    await expiry.sweep(db, NOW, normal_gap=0)
    await at_once(
        expiry.sweep(db, NOW + 700, normal_gap=1000),
        poker.reroll(db, act(1, NOW + 700), game.id, 0, ()),
    )
    assert await rows(db, "SELECT moves, ending FROM games") == [("-", None)]


async def test_a_confirmation_pressed_twice_works_once(db):
    token = await moderation.ask(db, act(1))
    assert len(await at_once(*(moderation.reset(db, act(1), token) for _ in range(2)))) == 1


async def test_a_board_that_arrives_after_its_game_ended_is_repainted(db):
    game = await duel(db)
    await moderation.stop_games(db, act(9), 1)
    assert (await lifecycle.note_board(db, game.id, 123)).repaints


async def test_two_writers_on_one_file_make_one_move(db, path):
    other = await Database.open(path)
    try:
        started = await at_once(*(pig.start(one, act(1), 100) for one in (db, other)))
        (game_id,) = {game.id for game, _ in started}
        for number in range(20):
            await at_once(*(pig.press(one, act(1), game_id, number, ROLL) for one in (db, other)))
    finally:
        await other.close()
    assert await rows(db, "SELECT moves FROM games") == [("r" * 20,)]


async def test_the_schema_itself_refuses_a_second_live_game(db):
    game, _ = await pig.start(db, act(1), 20)
    with pytest.raises(sqlite3.IntegrityError):
        await db.run(lambda conn: games.insert(conn, game))
    assert await rows(db, "SELECT count(*) FROM games") == [(1,)]


async def test_no_mix_of_concurrent_calls_leaves_the_records_inconsistent(db):
    chance = random.Random(9)
    for step in range(120):
        now = NOW + 30 * step
        live = await rows(db, "SELECT id, kind FROM games WHERE ending IS NULL")
        await at_once(*(anything(db, chance, now, live) for _ in range(12)))
    endings = set()
    for (game_id,) in await rows(db, "SELECT id FROM games"):
        game = await db.run(lambda conn, game_id=game_id: games.get(conn, game_id))
        ((seats, results),) = await rows(
            db,
            f"""SELECT (SELECT count(*) FROM seats WHERE game_id = {game_id}),
                       (SELECT count(*) FROM results WHERE game_id = {game_id})""",
        )
        people = sum(player.key > 0 for player in game.players)
        assert seats == (0 if game.ending else 1 if game.pending else people)
        assert results == (len(game.players) if game.ending and game.started_at else 0)
        over = game.pig.finished if game.kind is Kind.PIG else game.poker.to_move is None
        assert over == (game.ending is Ending.FINISHED)
        endings.add(game.ending)
    assert endings >= {Ending.FINISHED, Ending.QUIT, Ending.STOPPED, Ending.WITHDRAWN}


async def anything(db, chance, now, live):
    who, other = act(chance.randint(1, 5), now), chance.randint(1, 5)
    calls = [
        lambda: pig.start(db, who, 20),
        lambda: pig.command(db, who, chance.choice([ROLL, ROLL, HOLD])),
        lambda: challenges.challenge_member(db, who, other, "name"),
        lambda: challenges.challenge_computer(db, who),
    ]
    rare = [
        lambda: moderation.stop_games(db, who, other),
        lambda: expiry.sweep(db, now, normal_gap=1000),
    ]
    for game_id, kind in chance.sample(live, min(len(live), 1)):
        rare.append(lambda game_id=game_id: lifecycle.give_up(db, who, game_id))
        if kind == Kind.POKER:
            calls += 3 * [
                lambda game_id=game_id: challenges.accept(db, who, game_id),
                lambda game_id=game_id: poker.reroll(db, who, game_id, other % 2, (other - 1,)),
            ]
    await chance.choice(rare if chance.random() < 0.1 else calls)()
