"""A small Discord on this machine: a gateway, and the REST routes that the bot uses."""

import asyncio
import contextlib
import itertools
import json
from collections import defaultdict
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Any

from aiohttp import BodyPartReader, WSMsgType, web

from . import payloads
from .payloads import Json

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11
_DEFERRALS, _UPDATES = (5, 6), (6, 7)


@dataclass
class Exchange:
    """One interaction, and what the bot made of it."""

    event: Json
    answer: asyncio.Future[Json] = field(default_factory=asyncio.Future)
    """The message that answered it; after a deferral, the one that followed."""
    acknowledged: bool = False


class Loopback:
    """One server with one channel. A subclass can misbehave by overriding `handle`."""

    url: str

    def __init__(self) -> None:
        self.shard_count = 1
        self.application = payloads.application()
        self.memberships = [payloads.membership()]
        self.sessions_left = 1000
        self.sockets: dict[int, web.WebSocketResponse] = {}
        self.connected = asyncio.Event()
        self.commands: defaultdict[str | None, list[Json]] = defaultdict(list)
        """The registered commands, by server id or None."""
        self.exchanges: dict[str, Exchange] = {}
        self._ids = itertools.count(920_000_000_000_000_000)
        self._sequence = itertools.count(1)

    @contextlib.asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        """Listen on a free port."""
        app = web.Application(client_max_size=2**25)
        app.router.add_route("*", "/{path:.*}", self.handle)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield
        finally:
            await runner.cleanup()

    async def command(self, user_id: int, name: str, **options: str | int) -> Json:
        """Run a slash command and return its answer."""
        data = payloads.command(name, options)
        return await self.deliver(
            payloads.interaction(next(self._ids), payloads.COMMAND, user_id, data)
        )

    async def press(self, user_id: int, message: Json, label: str) -> Json:
        """Press the button of ``message`` whose label starts so, and return the answer."""
        data = {"component_type": 2, "custom_id": custom_id(message, label)}
        event = payloads.interaction(next(self._ids), payloads.PRESS, user_id, data)
        return await self.deliver(event | {"message": message})

    async def deliver(self, event: Json) -> Json:
        """Send an interaction over the gateway and return its answer."""
        exchange = self.exchanges[event["id"]] = Exchange(event)
        try:
            await self._dispatch(self.sockets[self._home_shard], "INTERACTION_CREATE", event)
            return await exchange.answer
        finally:
            del self.exchanges[event["id"]]

    async def handle(self, request: web.Request) -> web.StreamResponse:
        """Answer one request from the bot."""
        match request.path.strip("/").split("/"):
            case ["interactions", interaction_id, _, "callback"]:
                return self._callback(interaction_id, await body_of(request))
            case ["webhooks", _, token, *_]:
                message = payloads.message(next(self._ids), await body_of(request))
                self._settle(token, message)
                return reply(message)
            case ["channels", _, "messages", message_id]:
                return reply(payloads.message(message_id, await body_of(request)))
            case ["applications", _, "commands"] if request.method == "GET":
                return reply(self.commands[None])
            case ["applications", _, *place, "commands"]:
                return self._register(place[-1] if place else None, await request.json())
            case ["users", "@me"]:
                return reply(payloads.user(payloads.BOT_ID))
            case ["users", "@me", "guilds"]:
                after = int(request.query.get("after", 0))
                later = [guild for guild in self.memberships if int(guild["id"]) > after]
                return reply(later[: int(request.query.get("limit", 200))])
            case ["oauth2", "applications", "@me"]:
                return reply(self.application)
            case ["gateway", "bot"]:
                limit = payloads.session_limit(self.sessions_left)
                return reply(
                    {"url": self._gateway, "shards": self.shard_count, "session_start_limit": limit}
                )
            case _:
                return await self._session(request)

    @property
    def _gateway(self) -> str:
        return self.url.replace("http", "ws")

    @property
    def _home_shard(self) -> int:
        return (payloads.GUILD_ID >> 22) % self.shard_count

    def _callback(self, interaction_id: str, body: Json) -> web.Response:
        exchange = self.exchanges.get(interaction_id)
        if exchange is None:
            return reply({"code": 10062, "message": "Unknown interaction"}, 404)
        if exchange.acknowledged:
            return reply({"code": 40060, "message": "Already acknowledged"}, 400)
        exchange.acknowledged = True
        kind = body["type"]
        message_id = exchange.event["message"]["id"] if kind in _UPDATES else next(self._ids)
        message = payloads.message(message_id, body.get("data") or {})
        if kind not in _DEFERRALS:
            self._settle(interaction_id, message)
        summary = {"id": interaction_id, "type": kind, "response_message_id": message["id"]}
        return reply({"interaction": summary, "resource": {"type": kind, "message": message}})

    def _settle(self, interaction_id: str, message: Json) -> None:
        exchange = self.exchanges.get(interaction_id)
        if exchange and not exchange.answer.done():
            exchange.answer.set_result(message)

    def _register(self, guild_id: str | None, commands: list[Json]) -> web.Response:
        owner = {"application_id": str(payloads.BOT_ID)}
        self.commands[guild_id] = [one | owner | {"id": str(next(self._ids))} for one in commands]
        return reply(self.commands[guild_id])

    async def _session(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            received: Json = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if received["op"] == _HEARTBEAT:
                await socket.send_json({"op": _HEARTBEAT_ACK})
            elif received["op"] == _IDENTIFY:
                self.sessions_left -= 1
                shard = received["d"].get("shard", [0, 1])
                await self._dispatch(socket, "READY", payloads.ready(self._gateway, shard))
                await self._dispatch(socket, "GUILD_CREATE", payloads.guild())
                self._joined(shard[0], socket)
            elif received["op"] == _RESUME:
                await self._dispatch(socket, "RESUMED", {})
                self._joined(self._home_shard, socket)
        return socket

    def _joined(self, shard_id: int, socket: web.WebSocketResponse) -> None:
        self.sockets[shard_id] = socket
        if len(self.sockets) == self.shard_count:
            self.connected.set()

    async def _dispatch(self, socket: web.WebSocketResponse, name: str, data: Json) -> None:
        await socket.send_json({"op": _DISPATCH, "t": name, "s": next(self._sequence), "d": data})


def reply(body: object, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    """Return JSON with the bare content type that discord.py insists on."""
    all_headers = {"Content-Type": "application/json", **(headers or {})}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=all_headers)


async def body_of(request: web.Request) -> Json:
    """Return a request's JSON, without any files that came with it."""
    body: Any = {}
    if request.content_type == "application/json":
        body = await request.json()
    elif request.content_type == "multipart/form-data":
        async for part in await request.multipart():
            if isinstance(part, BodyPartReader) and part.name == "payload_json":
                body = await part.json()
    return dict(body)


def custom_id(message: Json, label: str) -> str | None:
    """Return the id of the button of ``message`` whose label starts so, if there is one."""
    buttons = (button for row in message["components"] for button in row["components"])
    return next((one["custom_id"] for one in buttons if one["label"].startswith(label)), None)
