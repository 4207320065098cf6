"""Calls that are truly under way at the same time."""

import asyncio
import random
import sqlite3

import pytest

from cogs.core.db.database import Database
from cogs.core.db.sql import query
from cogs.core.errors import RefusedError
from cogs.core.model.game import Ending
from cogs.games import challenges, play
from cogs.games.challenges import Terms
from cogs.moderation import erasure
from cogs.moderation.stopping import stop_games
from cogs.pig import play as pig
from cogs.pig.duel.game import Duel
from cogs.pig.solo import play as solo
from cogs.pig.table import play as table
from cogs.pig.table.game import Table
from cogs.poker.game import Poker
from demo.history import game_store
from dicecore.pig import HOLD, ROLL
from tests.requests import NOW, by, fire_timers, load, press_pig


def poker_move(games, request, game_id, move_number, move):
    def rule(game):
        if not game.under_way or game.move_number != move_number:
            return game
        game.check_turn(game.seat_for(request))
        return move(game)

    return play.press(games, request, Poker, game_id, rule)


def mark(games, request, game_id, die):
    return poker_move(games, request, game_id, 0, lambda game: game.with_marks(game.marks | die))


def reroll(games, request, game_id, move_number):
    return poker_move(games, request, game_id, move_number, lambda game: game.reroll(request.now))


def keep_all(games, request, game_id, move_number):
    return poker_move(games, request, game_id, move_number, lambda game: game.keep_all(request.now))


def start_table(games, request, game_id):
    def rule(game):
        return game.started_by(game.seat_for(request), request.now) if game.pending else game

    return play.press(games, request, Table, game_id, rule)


async def at_once(*calls):
    """Return the outcomes of the calls that were not refused."""
    outcomes = await asyncio.gather(*calls, return_exceptions=True)
    for outcome in outcomes:
        if isinstance(outcome, Exception) and not isinstance(outcome, RefusedError):
            raise outcome
    return [outcome for outcome in outcomes if not isinstance(outcome, RefusedError)]


async def rows(db, sql):
    async with db.transaction() as conn:
        return await query(conn, sql)


async def poker_game(games):
    asked = await challenges.challenge_anyone(games, by(1), Terms(Poker))
    return await challenges.accept(games, by(2), asked.id)


async def full_table(games):
    game = await table.sit_down(games, by(1), 100)
    await at_once(*(table.join(games, by(who), game.id) for who in range(2, 30)))
    await start_table(games, by(1), game.id)
    return await games.change(game.id, lambda g: g.with_timer_started(NOW))


async def test_the_same_button_many_times_is_one_move(db, games):
    game = await solo.start(games, by(1), 20)
    shown = await at_once(*(press_pig(games, by(1), game.id, 0, ROLL) for _ in range(300)))
    assert [one.moves for one in shown] == ["r"] * 300
    assert await rows(db, "SELECT moves FROM games") == [("r",)]


async def test_many_starts_are_one_game(db, games):
    started = await at_once(*(solo.start(games, by(1), 20) for _ in range(10)))
    assert len({step.id for step in started}) == 1
    asked = await at_once(
        *(challenges.challenge_anyone(games, by(1), Terms(Poker)) for _ in range(10))
    )
    assert len(asked) == 5, "each takes the place of the last, up to the limit on challenges"
    assert await rows(db, "SELECT count(*) FROM games WHERE kind = 'poker' AND ending ISNULL") == [
        (1,)
    ]


async def test_twenty_who_ask_for_a_table_at_once_sit_at_one(db, games):
    seated = await at_once(*(table.sit_down(games, by(who), None) for who in range(1, 22)))
    assert [len(game.players) for game in seated] == [*range(1, 21), 1]
    assert await rows(db, "SELECT count(*) FROM seats GROUP BY game_id") == [(20,), (1,)]


async def test_ten_who_ask_for_poker_at_once_make_five_games(db, games):
    await at_once(
        *(challenges.challenge_anyone(games, by(who), Terms(Poker)) for who in range(1, 11))
    )
    assert await rows(db, "SELECT count(*), count(started_at) FROM games") == [(5, 5)]
    assert await rows(db, "SELECT count(*), count(DISTINCT member) FROM seats") == [(10, 10)]


async def test_two_who_ask_for_each_other_in_every_way_at_once_play_one_game(db, games):
    def ways(who, other):
        yield challenges.challenge_anyone(games, by(who), Terms(Poker))
        yield challenges.challenge_member(games, by(who), Terms(Poker), other, "name")

    await at_once(*ways(1, 2), *ways(2, 1), *ways(1, 2), *ways(2, 1))
    assert await rows(db, "SELECT count(started_at) FROM games") == [(1,)]


async def test_two_people_accepting_one_challenge_is_one_game(db, games):
    asked = await challenges.challenge_anyone(games, by(1), Terms(Poker))
    (won,) = await at_once(*(challenges.accept(games, by(who), asked.id) for who in (2, 3)))
    assert await rows(db, "SELECT member FROM seats") == [(one.key,) for one in won.players]


async def test_two_people_accepting_each_other_is_one_game(db, games):
    first, second = [
        await challenges.challenge_anyone(games, by(who), Terms(Duel, 50 + who)) for who in (1, 2)
    ]
    await at_once(
        challenges.accept(games, by(2), first.id), challenges.accept(games, by(1), second.id)
    )
    assert await rows(db, "SELECT ending FROM games ORDER BY id") == [(None,), ("withdrawn",)]


async def test_marks_and_a_re_roll_right_behind_them_all_count(db, games):
    game = await poker_game(games)
    taps = [mark(games, by(1), game.id, die) for die in (1, 4, 4, 16)]
    ending = [reroll(games, by(1), game.id, 0), keep_all(games, by(1), game.id, 0)]
    await at_once(*taps, *ending)
    assert await rows(db, "SELECT moves FROM games") == [("024",)]


async def test_joins_and_choices_at_one_instant_all_count_and_throw_one_die(db, games):
    game = await full_table(games)
    assert len(game.players) == 20
    users = [player.user_id for player in game.players] * 2
    steps = await at_once(*(press_pig(games, by(who), game.id, 0, ROLL) for who in users))
    (throw,) = steps[-1].state.rounds[0].throws
    assert (len(throw.rolled), steps[-1].move_number) == (20, 1)


@pytest.mark.parametrize("timer_first", [True, False])
async def test_a_choice_that_races_the_timer_counts_once(db, games, timer_first):
    game = await full_table(games)
    for player in game.players[1:]:
        await press_pig(games, by(player.user_id), game.id, 0, HOLD)

    async def late_press():
        await asyncio.sleep(0.05 * timer_first)
        await press_pig(games, by(1, NOW + 20), game.id, 0, HOLD)

    await at_once(fire_timers(games, NOW + 20), late_press())
    state = (await load(games, game.id)).state
    assert (state.step, set(state.scores), state.chosen) == (1, {state.rounds[0].dice[0]}, set())


async def test_every_ending_at_once_gives_one_result(db, games):
    game = await poker_game(games)
    await keep_all(games, by(1), game.id, 0)
    await fire_timers(games, NOW + 500)
    await at_once(
        fire_timers(games, NOW + 700),
        keep_all(games, by(2), game.id, 1),
        play.leave(games, by(1), game.id),
        play.leave(games, by(2), game.id),
        stop_games(games, by(9), 1),
    )
    assert await rows(db, "SELECT seat FROM results") == [(1,), (2,)]


async def test_a_move_that_lands_as_the_game_falls_due_saves_it(db, games):
    game = await poker_game(games)
    await fire_timers(games, NOW + 500)
    await at_once(
        fire_timers(games, NOW + 700),
        keep_all(games, by(1, NOW + 700), game.id, 0),
    )
    assert await rows(db, "SELECT moves, ending FROM games") == [("-", None)]


async def test_a_move_that_cannot_be_saved_fails_alone(db, games):
    started = [await solo.start(games, by(who), 20 + who) for who in (1, 2, 3)]
    fault = """CREATE TRIGGER fault BEFORE UPDATE ON games WHEN old.goal = 22
               BEGIN SELECT raise(ABORT, 'broken'); END"""
    await rows(db, fault)
    presses = (press_pig(games, by(who), game.id, 0, ROLL) for who, game in enumerate(started, 1))
    outcomes = await asyncio.gather(*presses, return_exceptions=True)
    assert isinstance(outcomes[1], sqlite3.IntegrityError)
    assert await rows(db, "SELECT moves FROM games") == [("r",), ("",), ("r",)]


async def test_a_confirmation_pressed_twice_works_once(db, games):
    token = await erasure.new_token(db, by(1))
    assert len(await at_once(*(erasure.reset(db, by(1), token) for _ in range(2)))) == 1


async def test_two_writers_on_one_file_make_one_move(db, games, path):
    other = await Database.open(path)
    try:
        started = await at_once(
            *(solo.start(one, by(1), 100) for one in (games, game_store(other)))
        )
        (game_id,) = {step.id for step in started}
        for number in range(20):
            await at_once(
                *(
                    press_pig(one, by(1), game_id, number, ROLL)
                    for one in (games, game_store(other))
                )
            )
    finally:
        await other.close()
    assert await rows(db, "SELECT moves FROM games") == [("r" * 20,)]


async def test_the_schema_itself_refuses_a_second_live_game(db, games):
    game = await solo.start(games, by(1), 20)
    with pytest.raises(sqlite3.IntegrityError):
        async with db.transaction() as conn:
            await games.save(conn, None, game)
    assert await rows(db, "SELECT count(*) FROM games") == [(1,)]


async def test_no_mix_of_concurrent_calls_leaves_the_records_inconsistent(db, games):
    chance = random.Random(9)
    for step in range(150):
        live = await rows(db, "SELECT id FROM games WHERE ending IS NULL")
        await at_once(*(anything(games, chance, NOW + 30 * step, live) for _ in range(12)))
        pairs = await rows(
            db,
            """SELECT kind, min(member), max(member) FROM games JOIN players ON game_id = id
               WHERE ending ISNULL AND kind IN ('poker', 'duel') GROUP BY id""",
        )
        assert len(pairs) == len(set(pairs)), "nobody is in two games with one opponent"
    seen = set()
    for (game_id,) in await rows(db, "SELECT id FROM games"):
        game = await load(games, game_id)
        seats = await rows(db, f"SELECT member FROM seats WHERE game_id = {game_id}")
        results = await rows(db, f"SELECT member FROM results WHERE game_id = {game_id}")
        assert sorted(seats) == sorted((player.key,) for player in game.occupants)
        counted = game.players if game.ending and game.started_at else ()
        assert sorted(results) == sorted((player.key,) for player in counted)
        seen |= {game.ending, game.kind}
    assert seen >= {Ending.FINISHED, Ending.QUIT, Ending.STOPPED, "pig", "duel", "table", "poker"}


async def anything(games, chance, now, live):
    who, other = by(chance.randint(1, 5), now), chance.randint(1, 5)
    kind, goal = chance.choice([(Poker, 0), (Duel, 20)])
    (game_id,) = chance.choice(live or [(0,)])
    usual = [
        lambda: solo.start(games, who, 20),
        lambda: table.sit_down(games, who, 20),
        lambda: challenges.challenge_member(games, who, Terms(kind, goal), other, "name"),
        lambda: challenges.challenge_computer(games, who, Terms(kind, goal)),
        lambda: pig.move_command(games, who, chance.choice([ROLL, ROLL, HOLD])),
        lambda: table.join(games, who, game_id),
        lambda: start_table(games, who, game_id),
        lambda: challenges.accept(games, who, game_id),
        lambda: keep_all(games, who, game_id, other % 2),
        lambda: challenges.challenge_anyone(games, who, Terms(kind, goal)),
    ]
    rare = [
        lambda: stop_games(games, who, other),
        lambda: fire_timers(games, now),
        lambda: play.leave(games, who, game_id),
    ]
    await chance.choice(rare if chance.random() < 0.1 else usual)()
