import contextlib
import re
import sqlite3
from datetime import timedelta

import discord
import pytest

from demo import simulation
from tests.known import COUNTING_SEED, DRAW_SEED, seed_for
from tests.records import new_thread
from tests.room import DAY, HOUR, MINUTE, labels, private, text


def live(room):
    return room.sql("SELECT count(*) FROM games WHERE ending IS NULL")[0][0]


def seconds_shown(room, board):
    return int(re.findall(r"<t:(\d+):R>", text(board))[0]) - room.env.now().timestamp()


async def has_six_minutes_left(room, board):
    """Check a poker game that has used four of its minutes, but for the sweep's last heartbeat."""
    assert seconds_shown(room, board) == pytest.approx(6 * MINUTE, abs=12)
    await room.wait(6 * MINUTE - 15)
    assert "your turn" in text(board)
    await room.wait(30)
    assert "ran out of time" in text(board)


async def test_a_challenge_expires_after_a_day(room):
    board = await room.show(room.one, "poker challenge", opponent=room.two)
    await room.wait(DAY - 3)
    assert labels(board)
    await room.wait(5)
    assert "expired" in text(board)
    assert not labels(board)
    assert room.sql("SELECT count(*) FROM results") == [(0,)]


@pytest.mark.parametrize(("moves", "staller", "winner"), [(0, "One", "Two"), (1, "Two", "One")])
async def test_stalling_brings_a_reminder_and_then_a_loss(room, moves, staller, winner):
    who = getattr(room, staller.lower())
    board = await room.poker(DRAW_SEED)
    if moves:
        await room.wait(50)
        await room.press(room.one, board, "Keep all")
    await room.wait(7 * MINUTE - 2)
    assert room.pings() == []
    await room.wait(4)
    ((whom, words),) = room.pings()
    assert whom == [who.id]
    assert words.endswith(f"/{board.id}")
    await room.press(who, board, 0)  # Marking a die buys no time, nor does a new board.
    board = await room.show(who, "poker show")
    await room.wait(3 * MINUTE)
    assert f"{winner} wins · {staller} ran out of time" in text(board)
    assert labels(board) == [["Review"], ["Rematch"]]
    assert len(room.pings()) == 1


async def test_every_move_of_a_duel_gets_its_own_ten_minutes_and_reminder(room):
    board = await room.duel(seed_for(6, 6))
    for _ in range(2):
        await room.wait(9 * MINUTE)
        await room.press(room.one, board, "Roll")
    room.env.inject_error("POST", "/*", status=403, code=50013, times=None)
    await room.wait(11 * MINUTE)
    assert len(room.pings()) == 2
    assert "No result" in text(board), "the earlier reminders do not count for this move"


@pytest.mark.parametrize(("pause", "pings"), [(55, 0), (65, 1)])
async def test_the_turn_pings_only_someone_who_has_been_away(room, pause, pings):
    board = await room.show(room.one, "poker challenge")
    for who, label in ((room.two, "Accept"), (room.one, "Keep all"), (room.two, "Keep all")):
        await room.wait(pause)
        await room.press(who, board, label)
    assert [whom for whom, _ in room.pings()] == [[room.one.id], [room.two.id]] * pings


async def test_a_reminder_that_the_channel_refuses_goes_as_a_follow_up(room):
    board = await room.poker()
    room.env.inject_error("POST", "/channels/*", status=403, code=50013, times=None)
    await room.wait(11 * MINUTE)
    assert [whom for whom, _ in room.pings()] == [[room.one.id]]
    assert "One ran out of time" in text(board)


async def test_nobody_loses_on_time_unwarned(room):
    board = await room.poker()
    room.env.inject_error("POST", "/*", status=403, times=None)
    await room.wait(11 * MINUTE)
    assert "nobody loses" in text(board)
    assert room.sql("SELECT DISTINCT status, verdict FROM results") == [("void", None)]


async def test_the_clock_waits_for_a_last_call_that_keeps_failing(room):
    board = await room.poker()
    room.env.inject_error("POST", "/*", status=503, times=None)
    await room.wait(15 * MINUTE)
    room.env.backend.faults.clear()
    await room.wait(10)
    assert len(room.pings()) == 1
    assert seconds_shown(room, board) == pytest.approx(3 * MINUTE, abs=10)
    await room.wait(3 * MINUTE - 12)
    assert "your turn" in text(board)
    await room.wait(15)
    assert "ran out of time" in text(board)


@pytest.mark.parametrize(("downtime", "calls"), [(30, 1), (90, 2), (DAY, 2)])
async def test_after_an_outage_of_over_a_minute_the_last_call_comes_afresh(room, downtime, calls):
    board = await room.poker()
    await room.wait(9 * MINUTE)
    await room.restart(downtime=downtime)
    assert len(room.pings()) == calls
    left = 3 * MINUTE if calls == 2 else MINUTE
    await room.wait(left - 15)
    assert "your turn" in text(board)
    await room.wait(30)
    assert "ran out of time" in text(board)


async def test_a_game_ends_on_time_only_once_the_gateway_has_been_heard_since(room):
    board = await room.poker()
    await room.wait(10 * MINUTE - 5)
    await simulation.sweep(room.env, 30, is_silent=True)
    assert "your turn" in text(board)
    await room.wait(1)
    assert "ran out of time" in text(board)


async def test_a_table_plays_on_after_the_gateway_has_died_silently(room):
    board = await room.table(seed_for(2, 2, 2, 2, 2))
    await room.wait(65, longest_hop=1, is_silent=True)
    room.dispatch("shard_disconnect", 0)
    room.dispatch("shard_resumed", 0)
    await room.wait(15)
    assert live(room) == 1
    await room.press(room.one, board, "Roll")
    assert "✅" in text(board)


async def test_nobody_loses_on_time_in_an_outage_that_an_idle_bot_had_not_noticed(room):
    board = await room.poker()
    await room.wait(8 * MINUTE)
    room.env.inject_error("*", "/*", status=503, times=None)
    await room.wait(3 * MINUTE)
    assert live(room) == 1
    with room.env._bot_scope():  # SimCord has no HTTP, so this stands in for the failed probe.
        room.env.bot.api.note_outcome(worked=False)
    await room.wait(20)
    room.env.backend.faults.clear()
    await room.wait(5, longest_hop=1)
    assert len(room.pings()) == 2
    assert seconds_shown(room, board) == pytest.approx(3 * MINUTE, abs=6)


async def test_a_games_clock_waits_while_its_board_keeps_failing_and_no_others_does(room):
    board, elsewhere = await room.poker(), await room.elsewhere().poker()
    await room.restart()  # There is no token after it.
    await room.wait(4 * MINUTE)
    room.env.inject_error("*", f"/channels/{room.channel.id}/*", status=503, times=None)
    room.sql("UPDATE games SET version = version + 1, sync_at = 0")
    await room.wait(10 * MINUTE)
    assert "ran out of time" in text(elsewhere)
    room.env.backend.faults.clear()
    await room.wait(12, longest_hop=1)
    assert seconds_shown(room, board) == pytest.approx(6 * MINUTE, abs=20)


async def test_a_turn_that_begins_during_an_outage_has_all_its_time_afterwards(room):
    board = await room.poker()
    room.dispatch("shard_disconnect", 0)
    await room.wait(10)
    await room.press(room.one, board, "Keep all")
    await room.wait(1)
    await room.wait(5 * MINUTE)
    room.dispatch("shard_resumed", 0)
    await room.wait(2, longest_hop=1)
    assert seconds_shown(room, board) == pytest.approx(10 * MINUTE, abs=4)


async def test_pig_expires_a_day_after_its_last_move_long_after_the_token_lapsed(room):
    board = await room.show(room.one, "pig start", seed_for(6))
    await room.wait(DAY - MINUTE)
    await room.press(room.one, board, "Roll")
    await room.wait(DAY - MINUTE)
    assert live(room) == 1
    await room.wait(2 * MINUTE)
    assert "expired" in text(board)
    assert "It counts as 4 turns" in text(board)


async def test_downtime_does_not_count(room):
    board = await room.poker()
    await room.wait(4 * MINUTE)
    await room.restart(downtime=DAY)
    await has_six_minutes_left(room, board)


async def test_time_in_which_the_machine_stood_still_does_not_count(room):
    board = await room.poker()
    await room.wait(4 * MINUTE)
    room.env.backend.advance_clock(HOUR)
    await room.wait(1)
    await has_six_minutes_left(room, board)


async def test_time_disconnected_does_not_count_even_across_a_restart(room):
    board = await room.poker()
    await room.wait(4 * MINUTE)
    room.dispatch("shard_disconnect", 0)
    await room.wait(30 * MINUTE)
    room.dispatch("shard_resumed", 0)
    await room.wait(1)
    assert seconds_shown(room, board) == pytest.approx(6 * MINUTE, abs=2)
    room.dispatch("shard_disconnect", 0)
    await room.wait(30 * MINUTE)
    await room.restart()
    await has_six_minutes_left(room, board)


async def test_a_server_that_is_unavailable_stops_only_its_own_clocks(room):
    board, elsewhere = await room.poker(), await room.elsewhere().poker()
    await room.wait(4 * MINUTE)
    guild = room.env.bot.get_guild(room.guild.id)
    room.env.backend.emit("GUILD_DELETE", {"id": str(guild.id), "unavailable": True})
    await room.wait(11 * MINUTE)
    assert "ran out of time" in text(elsewhere)
    room.dispatch("guild_available", guild)
    await room.wait(1)
    await has_six_minutes_left(room, board)


async def test_time_with_the_database_locked_does_not_count(room, caplog):
    board = await room.poker()
    await room.wait(4 * MINUTE)
    with contextlib.closing(sqlite3.connect(room.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        await room.env.advance_time(50)
        assert "nothing has changed" in private(await room.press(room.one, board, "Keep all"))
    assert "The database is unavailable" in caplog.text
    caplog.clear()
    await room.wait(1)
    await has_six_minutes_left(room, board)


@pytest.mark.parametrize("days", [30, -30])
async def test_a_clock_that_jumps_and_is_put_right_changes_no_game(room, monkeypatch, days):
    earlier = await room.poker()
    await room.wait(MINUTE)
    with monkeypatch.context() as patch:
        right = discord.utils.utcnow
        patch.setattr(discord.utils, "utcnow", lambda: right() + timedelta(days))
        await room.wait(2 * MINUTE)
        meanwhile = await room.poker(one=room.three, two=room.mod)
        assert seconds_shown(room, meanwhile) == pytest.approx(10 * MINUTE, abs=2)
        await room.wait(MINUTE)
    await has_six_minutes_left(room, earlier)
    await room.wait(3 * MINUTE)
    assert "ran out of time" in text(meanwhile)


async def test_a_deleted_board_does_not_block_an_expiry(room):
    await room.mod.delete(await room.poker())
    other = await room.show(room.three, "poker challenge")
    await room.wait(DAY + 1)
    assert live(room) == 0
    assert "expired" in text(other)


async def test_one_broken_game_stops_neither_the_others_nor_the_loop(room, caplog):
    await room.poker()
    room.sql("UPDATE games SET moves = 'nonsense', remind_at = remind_at - 418")
    board = await room.show(room.three, "poker challenge")
    await simulation.sweep(room.env, DAY + 1)
    assert "expired" in text(board)
    assert "The timer of game" in caplog.text
    assert "Traceback" in caplog.text
    caplog.clear()


async def test_a_sweep_that_raises_is_followed_by_the_next(room, caplog):
    board = await room.show(room.one, "poker challenge")
    room.sql("ALTER TABLE metadata RENAME TO hidden")
    await room.wait(11)
    assert "The sweep failed" in caplog.text
    caplog.clear()
    room.sql("ALTER TABLE hidden RENAME TO metadata")
    await room.wait(DAY)
    assert "expired" in text(board)


async def test_the_computer_waits_a_day_and_pings_nobody(room):
    board = await room.show(room.one, "poker challenge", opponent=room.computer)
    await room.wait(DAY - MINUTE)
    assert "your turn" in text(board)
    await room.wait(2 * MINUTE)
    assert board.content == "The computer wins · One ran out of time."
    assert room.pings() == []


async def test_a_duel_at_the_pace_day_over_a_week_with_restarts_and_an_outage(room):
    one, two = room.one, room.two
    board = await room.show(one, "pig challenge", COUNTING_SEED, opponent=two, goal=20, pace="day")
    expected = []

    async def turn(who, presses, *, hours=15):
        await room.wait(hours * HOUR)
        expected.extend([(who.id, False), *[(who.id, True)] * (hours > 21)])
        await room.press(who, board, *presses.split())

    await room.wait(20 * HOUR)
    await room.press(two, board, "Accept")
    await turn(one, "Roll Roll")  # 4 1
    await room.restart(downtime=MINUTE)
    await turn(two, "Roll Hold", hours=23)  # 2
    await room.restart(downtime=2 * DAY)
    await turn(one, "Roll Roll Hold")  # 6 5
    room.dispatch("shard_disconnect", 0)
    await room.wait(30 * HOUR)
    room.dispatch("shard_resumed", 0)
    await turn(two, "Roll Hold")  # 2
    await turn(one, "Roll Roll Roll Hold")  # 2 6 2
    assert board.content.startswith("One wins")
    expected.append((two.id, False))  # The result.
    assert [(whom, "move soon" in words) for (whom,), words in room.pings()] == expected


def news(room):
    """Return each ping as whom it notified, and what it said between their name and its link."""
    return [(whom, re.findall(r">, (.*?)[.:]", words)[0]) for whom, words in room.pings()]


async def test_at_the_pace_day_a_nudge_a_last_call_and_the_result_are_pinged(room):
    one, two = room.one.id, room.two.id
    board = await room.duel(pace="day")
    await room.wait(5 * MINUTE - 2)
    assert news(room) == []
    await room.wait(21 * HOUR - 5 * MINUTE)
    assert news(room) == [([one], "it is your move")]
    await room.wait(2 * HOUR + 30 * MINUTE)
    await room.restart(downtime=8 * HOUR)  # Overnight, with half an hour left.
    await room.wait(3 * HOUR - MINUTE)
    assert "your turn" in text(board)
    await room.wait(2 * MINUTE)
    assert "One ran out of time" in text(board)
    assert news(room)[1:] == [*[([one], "move soon")] * 2, ([one, two], "your game is over")]
    assert "Two wins" in room.pings()[-1][1]


@pytest.mark.parametrize("ending", ["Keep all", "Resign", "moderator"])
async def test_at_the_pace_day_whoever_is_away_hears_how_it_ended(room, ending):
    board = await room.show(room.one, "poker challenge", opponent=room.two, pace="day")
    await room.press(room.two, board, "Accept")
    await room.press(room.one, board, "Keep all")
    await room.wait(2 * MINUTE)
    await room.press(room.two, board, 0)
    if ending == "moderator":
        await room.run(room.mod, "dicemod end", member=room.two)
    elif ending == "Resign":
        await room.give_up(room.two, board)
    else:
        await room.press(room.two, board, ending)
    await room.wait(HOUR)
    assert news(room) == [([room.one.id], "your game is over")]


@pytest.mark.parametrize("told_by", ["event", "Unknown Channel"])
async def test_games_in_a_deleted_channel_and_its_threads_have_no_result(room, told_by):
    doomed = room.guild.create_text_channel("doomed")
    for place in (doomed, new_thread(room, doomed), room.channel):
        await room.press(room.one, await room.show(room.one, "pig start", where=place), "Roll")
    await room.poker(where=doomed)
    if told_by == "event":
        room.env.backend.delete_channel(doomed.id)
    else:
        room.env.inject_error("*", f"/channels/{doomed.id}/*", status=404, code=10003, times=None)
    await room.wait(11 * MINUTE)
    assert room.sql("SELECT status, count(*) FROM results GROUP BY 1") == [("void", 4)]
    assert room.sql("SELECT channel_id FROM games WHERE ending ISNULL") == [(room.channel.id,)]
