"""The loopback's gateway: the sockets on which a bot hears of servers and interactions."""

import asyncio
import itertools
from collections import defaultdict

from aiohttp import WSMsgType, web

from . import payloads
from .payloads import Json, Place

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Gateway:
    """The servers of `places`, on any number of shards."""

    def __init__(self) -> None:
        self.places = [payloads.HOME, payloads.ELSEWHERE]
        """The channels and threads that a new session is told of, each with its server."""
        self.shard_count = 1
        self.sessions_left = 1000
        self.sockets: dict[int, web.WebSocketResponse] = {}
        self.connected = asyncio.Event()
        self.missed: list[Json] = []
        """Interactions to replay to the next session that resumes."""
        self._sequence = itertools.count(1)

    def shard_of(self, guild_id: int) -> int:
        """Return the shard that serves a server."""
        return (guild_id >> 22) % self.shard_count

    async def send(self, data: Json, event: str = "INTERACTION_CREATE") -> None:
        """Tell the bot of an interaction, or of another event in a server."""
        await self._dispatch(self.sockets[self.shard_of(int(data["guild_id"]))], event, data)

    async def serve(self, request: web.Request, url: str) -> web.WebSocketResponse:
        """Talk to one shard until it hangs up."""
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            received: Json = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if received["op"] == _HEARTBEAT:
                await socket.send_json({"op": _HEARTBEAT_ACK})
            elif received["op"] == _IDENTIFY:
                await self._open(socket, url, received["d"].get("shard", [0, 1]))
            elif received["op"] == _RESUME:
                await self._resume(socket, int(received["d"]["session_id"]))
        return socket

    async def _open(self, socket: web.WebSocketResponse, url: str, shard: list[int]) -> None:
        self.sessions_left -= 1
        servers: defaultdict[int, list[Place]] = defaultdict(list)
        for place in self.places:
            if self.shard_of(place.guild_id) == shard[0]:
                servers[place.guild_id].append(place)
        await self._dispatch(socket, "READY", payloads.ready(url, shard, list(servers)))
        for guild_id, places in servers.items():
            await self._dispatch(socket, "GUILD_CREATE", payloads.guild(guild_id, places))
        self._joined(shard[0], socket)

    async def _resume(self, socket: web.WebSocketResponse, shard_id: int) -> None:
        while self.missed:
            await self._dispatch(socket, "INTERACTION_CREATE", self.missed.pop(0))
        await self._dispatch(socket, "RESUMED", {})
        self._joined(shard_id, socket)

    def _joined(self, shard_id: int, socket: web.WebSocketResponse) -> None:
        self.sockets[shard_id] = socket
        if len(self.sockets) == self.shard_count:
            self.connected.set()

    async def _dispatch(self, socket: web.WebSocketResponse, name: str, data: Json) -> None:
        await socket.send_json({"op": _DISPATCH, "t": name, "s": next(self._sequence), "d": data})
