"""Ways to talk to the loopback with none of the bot's code."""

import asyncio
import contextlib

import aiohttp
import discord as discord_py
import yarl
from discord.gateway import DiscordWebSocket

from bench.process import TOKEN

HEARTBEAT, IDENTIFY, RESUME, HELLO, HEARTBEAT_ACK = 1, 2, 6, 10, 11


async def call(discord, method, path, body=None, /, **fields):
    """Make one request. Returns the response and its JSON, if it has any."""
    async with aiohttp.request(method, discord.url + path, json=body or fields) as response:
        is_json = response.content_type == "application/json"
        return response, await response.json() if is_json else None


@contextlib.asynccontextmanager
async def session(discord):
    """A socket on the gateway, once it has been told of every server."""
    async with aiohttp.ClientSession() as http, http.ws_connect(discord.url) as socket:
        assert (await socket.receive_json())["op"] == HELLO
        await socket.send_json({"op": IDENTIFY, "d": {}})
        for _ in (await socket.receive_json())["d"]["guilds"]:
            await socket.receive_json()
        yield socket


@contextlib.asynccontextmanager
async def plain_client(discord, monkeypatch):
    """discord.py itself."""
    monkeypatch.setattr(discord_py.http.Route, "BASE", discord.url)
    gateway = yarl.URL(discord.url).with_scheme("ws")
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
    intents = discord_py.Intents(guilds=True)
    async with discord_py.Client(intents=intents, guild_ready_timeout=0.05) as client:
        await client.login(TOKEN)
        connection = asyncio.create_task(client.connect())
        await client.wait_until_ready()
        yield client
        connection.cancel()
