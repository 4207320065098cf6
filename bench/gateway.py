"""The loopback's gateway: the sockets on which a bot hears of servers and interactions."""

import asyncio
import contextlib
import itertools
from collections import defaultdict
from collections.abc import AsyncIterator
from datetime import UTC, datetime

from aiohttp import WSMsgType, web

from . import payloads
from .access import Access
from .payloads import Json, Place

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Gateway:
    """The servers of `places`, on any number of shards."""

    def __init__(self, access: Access) -> None:
        self.places = [payloads.HOME, payloads.ELSEWHERE]
        """The channels and threads that a new session is told of, each with its server."""
        self.without_system_channel: set[int] = set()
        """The ids of servers that have none. In the others it is the first channel."""
        self.heartbeat_seconds = 41.25
        """How often a socket that opens from now on is asked for a heartbeat."""
        self.shard_count = 1
        self.sessions_left = 1000
        self.sockets: dict[int, web.WebSocketResponse] = {}
        self.connected = asyncio.Event()
        self.missed: list[Json] = []
        """Interactions to replay to the next session that resumes."""
        self._access = access
        self._sequence = itertools.count(1)
        self._held: list[tuple[web.WebSocketResponse, Json]] | None = None  # Only while silent.

    def shard_of(self, guild_id: int) -> int:
        """Return the shard that serves a server."""
        return (guild_id >> 22) % self.shard_count

    async def send(self, data: Json, event: str = "INTERACTION_CREATE") -> None:
        """Tell the bot of an interaction, or of another event. Those of DMs go to shard 0."""
        await self._dispatch(self.sockets[self.shard_of(int(data.get("guild_id", 0)))], event, data)

    async def send_join(self, place: Place, at: float) -> None:
        """Tell the bot that a server with this one channel has just added it."""
        joined_at = datetime.fromtimestamp(at, UTC).isoformat()
        server = payloads.guild(place.guild_id, *self._channels([place]), joined_at)
        await self._dispatch(self.sockets[self.shard_of(place.guild_id)], "GUILD_CREATE", server)

    @contextlib.asynccontextmanager
    async def silent(self) -> AsyncIterator[None]:
        """Keep the sockets open, but send nothing on them, not even the answers to heartbeats.

        At the end, all that was held back arrives in order. If the bot has given up on a socket
        by then, its interactions are replayed when the session resumes.
        """
        self._held = []
        try:
            yield
        finally:
            held, self._held = self._held, None
            lost = [frame for socket, frame in held if socket.closed]
            self.missed += [one["d"] for one in lost if one.get("t") == "INTERACTION_CREATE"]
            for socket, frame in held:
                with contextlib.suppress(ConnectionError):
                    await socket.send_json(frame)

    async def serve(self, request: web.Request, url: str) -> web.WebSocketResponse:
        """Talk to one shard until it hangs up."""
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        interval = round(1000 * self.heartbeat_seconds)
        await self._write(socket, {"op": _HELLO, "d": {"heartbeat_interval": interval}})
        async for frame in socket:
            received: Json = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
            if received["op"] == _HEARTBEAT:
                with contextlib.suppress(ConnectionError):  # The bot may just have been killed.
                    await self._write(socket, {"op": _HEARTBEAT_ACK})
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
            # This field is what tells an old server from one that has just added the bot.
            server = payloads.guild(guild_id, *self._channels(places)) | {"unavailable": False}
            await self._dispatch(socket, "GUILD_CREATE", server)
        self._joined(shard[0], socket)

    def _channels(self, places: list[Place]) -> tuple[list[Json], str | None]:
        """Return one server's channels and threads, and the id of its system channel."""
        channels = [payloads.channel(place, self._access.overwrites(place)) for place in places]
        has_none = places[0].guild_id in self.without_system_channel
        return channels, None if has_none else channels[0]["id"]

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
        frame = {"op": _DISPATCH, "t": name, "s": next(self._sequence), "d": data}
        await self._write(socket, frame)

    async def _write(self, socket: web.WebSocketResponse, frame: Json) -> None:
        if self._held is None:
            await socket.send_json(frame)
        else:
            self._held.append((socket, frame))
