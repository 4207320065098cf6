"""The planner, with no Discord and no database."""

from dataclasses import replace

import pytest

from cogs.core.delivery.planner import (
    Job,
    JobKind,
    Outcome,
    after_job,
    after_post,
    jobs_due,
    urgency,
)
from cogs.core.model.display import Display, Ping
from cogs.core.model.game import Ending
from cogs.core.model.player import Player
from cogs.core.model.updates import after_reminder, with_updates_due
from cogs.games.play import on_new_board
from cogs.pig.solo.game import Solo
from cogs.pig.table.game import Table
from cogs.poker.game import Poker
from dicecore.pig import HOLD, ROLL
from tests.requests import NOW, by

ONE, TWO = Player(1, 1, "One"), Player(2, 2, "Two")
POST, PING = Job(JobKind.POST_BOARD), Job(JobKind.SEND_PING)
EDIT, SHRINK = Job(JobKind.EDIT_BOARD, 20), Job(JobKind.SHRINK_OLD_BOARD, 10)
SHOWN = Display(board=20, version=1, shown_version=1)


def solo(display=SHOWN):
    return replace(Solo.opened(by(1), ONE, goal=100).started(NOW), display=display)


def saved(before, after):
    return with_updates_due(before, after, NOW)


def moved(game, seat=1, move=ROLL):
    return saved(game, game.after_move(seat, move, NOW))


def table():
    game = Table.opened(by(1), ONE, goal=100).joined_by(TWO, NOW)
    game = replace(game, display=SHOWN)
    return saved(game, game.started_by(1, NOW))


def after(game, job, outcome=Outcome.DONE, drawn=None, now=NOW):
    return after_job(game, drawn or game, job, outcome, now)


@pytest.mark.parametrize(
    ("display", "jobs"),
    [
        (SHOWN, []),
        (SHOWN.changed(), [EDIT]),
        (SHOWN._replace(old_boards=(10,)), [SHRINK]),
        (SHOWN.with_ping(Ping.TURN, (1,)).changed(), [EDIT, PING]),
        (SHOWN.with_ping(Ping.TURN, (1,)).moved_to(None), [POST]),
    ],
)
def test_what_is_due(display, jobs):
    assert jobs_due(display) == jobs


@pytest.mark.parametrize("outcome", [Outcome.DONE, Outcome.REFUSED])
def test_an_edit_settles_only_the_version_that_it_drew(outcome):
    drawn = moved(solo())
    assert after(drawn, EDIT, outcome).display.sync_at is None
    moved_on = after(moved(drawn), EDIT, outcome, drawn)
    assert (jobs_due(moved_on.display), moved_on.display.sync_at) == ([EDIT], 0)


def test_an_old_board_shrinks_once_however_the_game_moves_meanwhile():
    drawn = solo(SHOWN._replace(old_boards=(10,)))
    game = after(replace(drawn, display=drawn.display.moved_to(30)), SHRINK, drawn=drawn)
    assert game.display.old_boards == (20,), "the one that has become old since is not forgotten"


def test_an_old_board_that_a_press_overtook_is_not_forgotten():
    game = solo(SHOWN._replace(old_boards=(10,), sync_at=0))
    assert jobs_due(after(game, SHRINK, Outcome.TRY_AGAIN).display) == [SHRINK]


def test_new_boards_that_arrive_out_of_order_leave_the_later_one_live():
    first = on_new_board(solo())
    second = on_new_board(moved(first))
    for order in ([(first, 30), (second, 40)], [(second, 40), (first, 30)]):
        game = second
        for drawn, message_id in order:
            game = after_post(game, drawn, message_id, NOW)
        assert (game.display.board, sorted(game.display.old_boards)) == (40, [20, 30])


def test_a_board_that_arrives_after_its_game_has_ended_is_edited():
    drawn = solo(Display().changed())
    game = after_post(saved(drawn, drawn.ended(Ending.STOPPED, NOW)), drawn, 20, NOW)
    assert jobs_due(game.display) == [EDIT]


def test_jobs_that_fail_together_are_one_failure():
    game = solo(SHOWN._replace(old_boards=(10,)).changed())
    game = after(after(game, EDIT, Outcome.FAILED), SHRINK, Outcome.FAILED)
    assert (game.display.failures, game.display.sync_at) == (1, NOW + 2)


def test_a_ping_that_arrives_after_the_next_move_does_not_warn_of_that_one():
    game = Poker.opened(by(1), ONE).against(TWO).started(NOW)
    drawn = after_reminder(replace(game, display=SHOWN), NOW + 420)
    assert after(drawn, PING).timer.warned
    later = after_reminder(drawn.keep_all(NOW + 430), NOW + 850)
    later = after(later, PING, drawn=drawn)
    assert (later.timer.warned, later.display.ping) == (False, Ping.LAST_CALL)


def test_a_tables_time_starts_only_when_its_latest_throw_arrives():
    drawn = table()
    assert after(drawn, EDIT, now=NOW + 7).timer.deadline == NOW + 27
    assert after(drawn, EDIT, Outcome.REFUSED).timer.waits_for_board
    thrown_since = moved(moved(drawn, 1, HOLD), 2, HOLD)
    assert after(thrown_since, EDIT, drawn=drawn).timer.waits_for_board


def test_a_table_goes_first_then_live_games_then_ended_ones_then_old_boards():
    ended = solo().ended(Ending.QUIT, NOW)
    order = [urgency(table(), EDIT), urgency(solo(), EDIT), urgency(ended, EDIT)]
    order.append(urgency(solo(), SHRINK))
    assert order == sorted(set(order))
