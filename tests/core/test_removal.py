"""A server that removes the bot is erased seven days later, and one that has it never is."""

import contextlib
import sqlite3
from unittest import mock

import pytest
from simcord import interactions
from simcord.backend.serializers import guild_create_payload, user_payload

from tests.records import names_on_record, pig, traces
from tests.room import DAY, MINUTE, text

WEEK = 7 * DAY


@pytest.fixture(autouse=True)
async def _records(room):
    """A finished game and a live one here, and a game in a server that keeps the bot."""
    other = room.elsewhere()
    await pig(other, other.member("Stays"))
    await pig(room, room.member("Unmistakable"))
    await room.poker()
    await room.wait(1)


def is_on_record(room):
    assert "Stays" in names_on_record(room)
    return "Unmistakable" in names_on_record(room)


async def tell(room, event, **fields):
    room.env.backend.emit(event, {"id": str(room.guild.id), **fields})
    await room.env.settle()


def unlist(room):
    """Leave the server out of what Discord lists from now on, and return it."""
    return room.env.backend.guilds.pop(room.guild.id)


async def play_through(room, install):
    """Start a game through the server's install of the app ("0") or a member's own ("1")."""
    real = interactions.base_payload

    def base_payload(backend, **arguments):
        record, payload = real(backend, **arguments)
        owner = room.guild.id if install == "0" else room.one.id
        return record, payload | {"authorizing_integration_owners": {install: str(owner)}}

    with mock.patch.object(interactions, "base_payload", base_payload):
        assert "TURN 1" in text(await room.show(room.one, "pig start"))


async def assert_erased_after(room, seconds):
    await room.wait(seconds - MINUTE)
    assert is_on_record(room)
    await room.wait(2 * MINUTE)
    assert not is_on_record(room)


async def test_a_removal_erases_everything_after_seven_days(room):
    await room.run(room.admin, "dicemod language", language="de")
    room.env.backend.remove_guild(room.guild.id)
    await assert_erased_after(room, WEEK)
    await room.wait(MINUTE)
    assert traces(room, room.one.id, "Unmistakable") == (False, False)
    for table in ("games", "results", "channels", "servers", "purges", "members"):
        assert room.sql(f"SELECT * FROM {table} WHERE guild_id = ?", room.guild.id) == []


async def test_a_removal_while_the_bot_was_offline_counts_from_when_it_learns(room):
    unlist(room)
    await room.restart(downtime=30 * DAY)
    await assert_erased_after(room, WEEK)


async def test_downtime_counts_and_a_restart_does_not_begin_the_days_again(room):
    room.env.backend.remove_guild(room.guild.id)
    await room.wait(DAY)
    await room.restart(downtime=4 * DAY)
    await assert_erased_after(room, 2 * DAY)


async def test_a_removal_that_meets_a_locked_database_is_not_lost(room, caplog):
    with contextlib.closing(sqlite3.connect(room.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        room.env.backend.remove_guild(room.guild.id)
        await room.wait(0)
    assert "unavailable" in caplog.text
    caplog.clear()
    await room.wait(DAY)
    await room.restart()
    await assert_erased_after(room, 6 * DAY)


@pytest.mark.parametrize("while_offline", [False, True])
async def test_a_server_that_invites_the_bot_back_keeps_its_records(room, while_offline):
    await tell(room, "GUILD_DELETE")
    await room.wait(6 * DAY)
    if while_offline:
        await room.restart(downtime=30 * DAY)
    else:
        backend = room.env.backend
        await tell(
            room, "GUILD_CREATE", **guild_create_payload(backend, backend.guilds[room.guild.id])
        )
    await room.wait(2 * WEEK)
    assert is_on_record(room)


async def test_a_server_that_plays_on_without_the_bot_as_a_member_keeps_its_records(room):
    await tell(room, "GUILD_DELETE")
    await room.wait(6 * DAY)
    await play_through(room, "0")
    await room.wait(2 * WEEK)
    unlist(room)
    await room.restart()
    await room.wait(2 * WEEK)
    assert is_on_record(room)


async def test_play_through_a_members_own_install_does_not_call_off_the_erasure(room):
    await tell(room, "GUILD_DELETE")
    await room.wait(6 * DAY)
    await play_through(room, "1")
    await assert_erased_after(room, DAY)


@pytest.mark.parametrize("removes_it_again", [False, True])
async def test_use_from_before_a_server_had_the_bot_sets_no_date(room, removes_it_again):
    backend = room.env.backend
    await tell(room, "GUILD_DELETE")
    await play_through(room, "1")
    await tell(room, "GUILD_CREATE", **guild_create_payload(backend, backend.guilds[room.guild.id]))
    await room.wait(364 * DAY)
    if removes_it_again:
        await tell(room, "GUILD_DELETE")
    await room.wait(3 * DAY)
    assert is_on_record(room)


async def test_nothing_is_erased_while_the_gateway_could_not_tell_of_a_return(room):
    await tell(room, "GUILD_DELETE")
    room.dispatch("shard_disconnect", 0)
    await room.wait(2 * WEEK)
    assert is_on_record(room)
    room.dispatch("shard_resumed", 0)
    await room.wait(MINUTE)
    assert not is_on_record(room)


async def test_an_outage_erases_nothing(room):
    await tell(room, "GUILD_DELETE", unavailable=True)
    await room.wait(2 * WEEK)
    assert is_on_record(room)


@pytest.mark.parametrize("state", ["unavailable", "removed", "removed, but Discord is failing"])
async def test_a_new_session_erases_only_a_server_that_has_surely_gone(room, state):
    backend = room.env.backend
    unlist(room)
    listed = [*backend.guilds, *[room.guild.id] * (state == "unavailable")]
    if "failing" in state:
        room.env.inject_error("GET", "/guilds/*", times=None)
    for _ in range(2):
        guilds = [{"id": str(one), "unavailable": True} for one in listed]
        user = user_payload(backend.bot_user)
        backend.emit("READY", {"user": user, "guilds": guilds, "shard": [0, 1]})
        for one in backend.guilds.values():
            backend.emit("GUILD_CREATE", guild_create_payload(backend, one))
        await room.wait(4 * DAY)
    assert is_on_record(room) is (state != "removed")


async def test_a_restart_takes_no_server_for_removed(room):
    await room.restart()
    await room.wait(2 * WEEK)
    assert is_on_record(room)
    assert room.sql("SELECT * FROM games WHERE ending ISNULL") == [], "its clocks ran on"


async def test_a_server_never_seen_with_the_bot_has_not_removed_it(room):
    room.sql("DELETE FROM servers")
    unlist(room)
    await room.restart()
    await room.wait(2 * WEEK)
    assert is_on_record(room)
