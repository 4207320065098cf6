"""The loopback Discord does what the tests and the measurements rely on."""

import asyncio
import io
import json
import sys
import time
from email.utils import parsedate_to_datetime

import aiohttp
import discord as discord_py
import pytest

from bench.boards import Audit
from bench.limited import Limited
from bench.loopback import Route
from bench.payloads import CHANNEL_ID, DM, EPHEMERAL, FIRST_USER_ID, HOME, Place
from bench.players import Duellists, TablePlayers, Typist, start_all
from tests.bench.clients import HEARTBEAT, HEARTBEAT_ACK, RESUME, call, plain_client, session
from tests.loopback import outcome, running, until

ANN, BOB, CAT, DAN, EVE = range(FIRST_USER_ID, FIRST_USER_ID + 5)


@pytest.fixture
async def unscaled(monkeypatch):
    """Limits whose windows outlast a slow test, and no delays."""
    monkeypatch.setattr("bench.limited._DELAY_SECONDS", (0, 0))
    server = Limited(time_scale=100)
    async with server.serving():
        yield server


async def test_every_response_is_dated_by_the_loopbacks_clock(discord):
    discord.clock_ahead = 86_400
    handshake = {
        "Connection": "Upgrade",
        "Upgrade": "websocket",
        "Sec-WebSocket-Version": "13",
        "Sec-WebSocket-Key": "A" * 22 + "==",
    }
    for path, headers, status in (("/users/@me", {}, 200), ("/x", {}, 404), ("/", handshake, 101)):
        earliest = int(time.time()) + 86_400
        async with aiohttp.request("GET", discord.url + path, headers=headers) as response:
            assert response.status == status
            date = parsedate_to_datetime(response.headers["Date"]).timestamp()
        assert earliest <= date <= time.time() + 86_400


async def test_a_silent_gateway_sends_nothing_until_it_comes_back(discord):
    event = discord.command_event(ANN, "pig roll")
    async with session(discord) as socket:
        async with discord.gateway.silent():
            await discord.send(event)
            await socket.send_json({"op": HEARTBEAT})
            with pytest.raises(TimeoutError):
                await socket.receive(timeout=0.1)
        assert (await socket.receive_json())["d"]["id"] == event["id"]
        assert await socket.receive_json() == {"op": HEARTBEAT_ACK}


async def test_a_bot_that_gave_up_on_a_silent_socket_gets_a_replay(discord):
    event = discord.command_event(ANN, "pig roll")
    discord.gateway.heartbeat_seconds = 7
    async with session(discord) as socket, discord.gateway.silent():
        await discord.send(event)
        await socket.close()
    async with aiohttp.ClientSession() as http, http.ws_connect(discord.url) as socket:
        assert (await socket.receive_json())["d"] == {"heartbeat_interval": 7000}
        await socket.send_json({"op": RESUME, "d": {"session_id": "0"}})
        assert (await socket.receive_json())["d"]["id"] == event["id"]


async def test_the_events_of_a_dm_go_to_the_first_shard(discord):
    discord.gateway.shard_count = 2
    assert discord.gateway.shard_of(DM.channel_id) == 1
    async with session(discord) as first_shard:
        await discord.send(discord.command_event(ANN, "pig roll", DM))
        assert (await first_shard.receive_json())["d"]["channel_id"] == str(DM.channel_id)


async def test_an_api_that_is_down_does_nothing_until_it_is_back(discord):
    async def statuses():
        calls = [("GET", "/users/@me"), ("GET", "/oauth2/applications/@me")]
        calls.append(("POST", f"/channels/{CHANNEL_ID}/messages"))
        return [(await call(discord, *one))[0].status for one in calls]

    with discord.api_down(502):
        async with session(discord):
            assert await statuses() == [502] * 3
    assert await statuses() == [200] * 3
    assert (len(discord.messages), discord.refused_calls) == (1, [])


async def test_discord_py_hears_of_servers_that_add_the_bot(discord, monkeypatch):
    joined = []
    async with plain_client(discord, monkeypatch) as client:

        @client.event
        async def on_guild_join(guild):
            joined.append(guild)

        places = await discord.join_servers(50)
        await discord.join_servers(1, bot_lacks=["send_messages"])
        await discord.join_servers(1, system_channel=False)
        await until(lambda: len(joined) == 52)
    *usable, mute, without = joined
    assert [one.system_channel.id for one in usable] == [place.channel_id for place in places]
    assert usable[0].system_channel.permissions_for(usable[0].me).send_messages
    assert not mute.system_channel.permissions_for(mute.me).send_messages
    assert without.system_channel is None


async def test_a_channel_takes_five_edits_and_five_sends(unscaled):
    edits = [await call(unscaled, "PATCH", "/channels/1/messages/9", content="x") for _ in range(6)]
    assert [one.status for one, _ in edits] == [200] * 5 + [429]
    assert [one.headers["X-RateLimit-Remaining"] for one, _ in edits] == list("432100")
    refusal, body = edits[-1]
    assert "Via" in refusal.headers
    assert body["retry_after"] > 0
    assert not body["global"]
    assert (await call(unscaled, "POST", "/channels/1/messages", content="x"))[0].ok
    assert (await call(unscaled, "PATCH", "/channels/2/messages/8", content="x"))[0].ok
    assert (unscaled.statuses[429], len(unscaled.history)) == (1, 7)


async def test_the_global_limit_spares_interactions(unscaled):
    for channel in range(51):
        _, body = await call(unscaled, "POST", f"/channels/{channel}/messages", content="x")
    assert (body["global"], unscaled.statuses) == (True, {200: 50, 429: 1})
    for path in ("/webhooks/1/token", "/interactions/1/token/callback"):
        assert (await call(unscaled, "POST", path, type=4))[0].status == 404


async def test_discord_py_meets_no_429_when_it_edits_one_at_a_time(limited, monkeypatch):
    async with plain_client(limited, monkeypatch) as client:
        message = await client.get_channel(CHANNEL_ID).send("0")
        for number in range(1, 8):
            await message.edit(content=str(number))
    assert [one.message["content"] for one in limited.history] == list("01234567")
    assert not limited.statuses[429]


async def test_deletions_reach_discord_py(discord, monkeypatch):
    assert len(discord.add_servers(30)) == 30
    threads = [Place(CHANNEL_ID + at, parent_id=CHANNEL_ID) for at in (1, 2)]
    async with plain_client(discord, monkeypatch) as client:
        await until(lambda: len([one for one in client.guilds if one.channels]) == 32)
        for thread in threads:
            await discord.create_channel(thread)
        await until(lambda: client.get_channel(threads[1].channel_id))
        message = await client.get_channel(CHANNEL_ID).send("x")
        discord.delete_message(str(message.id))
        with pytest.raises(discord_py.NotFound, match="10008"):
            await message.edit(content="y")

        for place in (threads[0], HOME):
            await discord.delete_channel(place)
            await until(lambda: not client.get_channel(place.channel_id))  # noqa: B023
        with pytest.raises(discord_py.NotFound, match="10003"):
            await client.get_partial_messageable(threads[1].channel_id).send("x")


async def test_an_original_response_can_be_read_and_deleted(discord, tmp_path):
    discord.request_log = io.StringIO()
    async with running(discord, tmp_path):
        event = discord.command_event(ANN, "pig start", private=True)
        board = await discord.deliver(event)
    assert board["flags"] & EPHEMERAL
    original = f"/webhooks/1/{event['token']}/messages/@original"
    assert (await call(discord, "GET", original))[1] == board
    assert [one.route for one in discord.history] == [Route.ANSWER]
    assert (await call(discord, "DELETE", original))[0].status == 204
    assert (await call(discord, "PATCH", original, content="x"))[1]["code"] == 10008
    last_line = json.loads(discord.request_log.getvalue().splitlines()[-1])
    assert last_line == {"method": "PATCH", "path": original, "body": {"content": "x"}}


async def test_the_benchs_players_can_play_the_real_bot(limited, tmp_path):
    everyone = [
        Typist(limited, ANN),
        Duellists(limited, [BOB, CAT]),
        TablePlayers(limited, [DAN, EVE], spread=0),
    ]
    async with running(limited, tmp_path):
        await start_all(everyone)
        before = [players.board for players in everyone]
        await asyncio.gather(*(players.move() for players in everyone))
        await until(lambda: not Audit(limited.history).wrong_since)
    assert all(players.board != old for players, old in zip(everyone, before, strict=True))
    assert Audit(limited.history).edits_once_old == {before[0]["id"]: 1}


async def test_a_test_can_change_a_constant_of_the_launched_bot(discord, tmp_path):
    code, log = await outcome(
        discord.url,
        tmp_path,
        "--version",
        constants={"cogs.__version__": "99"},
        python=[sys.executable],
    )
    assert (code, log) == (0, "pigpoker 99\n")
