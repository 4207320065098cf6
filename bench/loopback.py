"""A small Discord on this machine: a gateway, and the REST routes that the bot uses."""

import asyncio
import contextlib
import itertools
import json
import time
from collections import defaultdict
from collections.abc import AsyncIterator

from aiohttp import BodyPartReader, web

from . import payloads
from .gateway import Gateway
from .payloads import HOME, Json, Place

_EPOCH = 1_420_070_400  # An id holds the milliseconds since then.
_DEFERRALS, _UPDATES = (5, 6), (6, 7)
_SHOWN = ("content", "embeds", "components", "flags")


class Loopback:
    """Keeps what a bot has posted. A subclass can misbehave by overriding `handle`."""

    url: str

    def __init__(self) -> None:
        self.gateway = Gateway()
        self.clock_ahead = 0.0
        """The seconds by which this Discord's clock is ahead of the machine's."""
        self.application = payloads.application()
        self.memberships = [payloads.membership()]
        self.emoji: list[Json] = []
        self.commands: defaultdict[str | None, list[Json]] = defaultdict(list)
        """The registered commands, by server id or None."""
        self.messages: dict[str, Json] = {}
        """Each message as it stands, by id."""
        self.unprompted: list[tuple[float, Json]] = []
        """Each post or edit that no interaction carried, after the time at which it came."""
        self._unanswered: dict[str, Json] = {}
        self._answers: dict[str, asyncio.Future[Json]] = {}
        self._originals: dict[str, str] = {}  # The message that answered each interaction.
        self._guilds: dict[int, int] = {}  # The server of each channel.
        self._nonces: dict[str, str] = {}
        self._serial = itertools.count()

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

    def new_id(self) -> str:
        """Return the id of something that is made now."""
        milliseconds = int(1000 * (time.time() + self.clock_ahead - _EPOCH))
        return str(milliseconds << 22 | next(self._serial) % 2**22)

    def command_event(
        self, user_id: int, name: str, place: Place = HOME, /, **options: str | int
    ) -> Json:
        """Return the interaction for a slash command."""
        self._guilds[place.channel_id] = place.guild_id
        data = payloads.command(name, options)
        return payloads.interaction(self.new_id(), payloads.COMMAND, user_id, place, data)

    def press_event(self, user_id: int, message: Json, label: str) -> Json:
        """Return the interaction for a press of the button whose label starts so."""
        channel_id = int(message["channel_id"])
        place = Place(channel_id, self._guilds[channel_id])
        data = {"component_type": 2, "custom_id": custom_id(message, label)}
        event = payloads.interaction(self.new_id(), payloads.PRESS, user_id, place, data)
        return event | {"message": message}

    async def command(
        self, user_id: int, name: str, place: Place = HOME, /, **options: str | int
    ) -> Json:
        """Run a slash command and return its answer."""
        return await self.deliver(self.command_event(user_id, name, place, **options))

    async def press(self, user_id: int, message: Json, label: str) -> Json:
        """Press a button and return the answer."""
        return await self.deliver(self.press_event(user_id, message, label))

    async def deliver(self, event: Json) -> Json:
        """Send an interaction and return its answer; after a deferral, the one that follows."""
        answer = await self.send(event)
        return await answer

    async def send(self, event: Json) -> asyncio.Future[Json]:
        """Like `deliver`, without waiting for the answer."""
        self._unanswered[event["id"]] = event
        answer = self._answers[event["id"]] = asyncio.Future()
        await self.gateway.send(event)
        return answer

    async def handle(self, request: web.Request) -> web.StreamResponse:
        """Answer one request from the bot."""
        match request.path.strip("/").split("/"):
            case ["interactions", token, _, "callback"]:
                wanted = "with_response" in request.query
                return self._callback(token, await body_of(request), with_response=wanted)
            case ["webhooks", _, token]:
                return self._webhook(token, self.new_id(), await body_of(request))
            case ["webhooks", _, token, "messages", message_id]:
                return self._webhook(token, message_id, await body_of(request))
            case ["channels", channel_id, "messages"]:
                return self._in_channel(channel_id, self.new_id(), await body_of(request))
            case ["channels", channel_id, "messages", message_id]:
                return self._in_channel(channel_id, message_id, await body_of(request))
            case [""]:
                return await self.gateway.serve(request, self._gateway_url)
            case path:
                return reply(await self._set_up(request, path))

    @property
    def _gateway_url(self) -> str:
        return self.url.replace("http", "ws")

    async def _set_up(self, request: web.Request, path: list[str]) -> object:
        """Answer what a bot asks as it starts."""
        match request.method, *path:
            case "GET", "applications", _, "commands":
                return self.commands[None]
            case "PUT", "applications", _, *place, "commands":
                owner = {"application_id": str(payloads.BOT_ID)}
                commands = [one | owner | {"id": self.new_id()} for one in await request.json()]
                self.commands[place[-1] if place else None] = commands
                return commands
            case "GET", "applications", _, "emojis":
                return {"items": self.emoji}
            case "POST", "applications", _, "emojis":
                self.emoji.append({"id": self.new_id(), "name": (await request.json())["name"]})
                return self.emoji[-1]
            case "GET", "users", "@me":
                return payloads.user(payloads.BOT_ID)
            case "GET", "users", "@me", "guilds":
                after = int(request.query.get("after", 0))
                later = [guild for guild in self.memberships if int(guild["id"]) > after]
                return later[: int(request.query.get("limit", 200))]
            case "GET", "oauth2", "applications", "@me":
                return self.application
            case "GET", "gateway", "bot":
                limit = payloads.session_limit(self.gateway.sessions_left)
                shards = self.gateway.shard_count
                return {"url": self._gateway_url, "shards": shards, "session_start_limit": limit}
        raise web.HTTPNotFound

    def _callback(self, token: str, body: Json, *, with_response: bool) -> web.Response:
        event, kind = self._unanswered.pop(token, None), body["type"]
        if event is None and token in self._originals:
            return reply({"code": 40060, "message": "Already acknowledged"}, 400)
        if event is None:
            return reply({"code": 10062, "message": "Unknown interaction"}, 404)
        message_id = event["message"]["id"] if kind in _UPDATES else self.new_id()
        message = self._write(event["channel_id"], message_id, body.get("data") or {})
        self._originals[token] = message_id
        if kind not in _DEFERRALS:
            self._settle(token, message)
        if not with_response:
            return web.Response(status=204)
        summary = {"id": token, "type": kind, "response_message_id": message_id}
        return reply({"interaction": summary, "resource": {"type": kind, "message": message}})

    def _webhook(self, token: str, message_id: str, body: Json) -> web.Response:
        if token not in self._originals:
            return reply({"code": 10015, "message": "Unknown webhook"}, 404)
        original = self.messages[self._originals[token]]
        message_id = original["id"] if message_id == "@original" else message_id
        message = self._write(original["channel_id"], message_id, body)
        self._settle(token, message)
        return reply(message)

    def _in_channel(self, channel_id: str, message_id: str, body: Json) -> web.Response:
        if body.get("enforce_nonce"):
            message_id = self._nonces.setdefault(body["nonce"], message_id)
        message = self._write(channel_id, message_id, body)
        self.unprompted.append((time.time(), message))
        return reply(message)

    def _write(self, channel_id: str, message_id: str, fields: Json) -> Json:
        """Make or change a message. Whoever holds its earlier state keeps that."""
        before = self.messages.get(message_id) or payloads.message(message_id, channel_id)
        changes = {name: fields[name] for name in _SHOWN if fields.get(name) is not None}
        # Nothing is kept of a file but its name.
        files = [payloads.attachment(one["filename"]) for one in fields.get("attachments", ())]
        self.messages[message_id] = before | changes | ({"attachments": files} if files else {})
        return self.messages[message_id]

    def _settle(self, token: str, message: Json) -> None:
        answer = self._answers.pop(token, None)
        if answer and not answer.cancelled():
            answer.set_result(message)


def reply(body: object, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    """Return JSON with the bare content type that discord.py insists on."""
    all_headers = {"Content-Type": "application/json", **(headers or {})}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=all_headers)


async def body_of(request: web.Request) -> Json:
    """Return a request's JSON, without any files that came with it."""
    body: Json = {}
    if request.content_type == "application/json":
        body = await request.json()
    elif request.content_type == "multipart/form-data":
        async for part in await request.multipart():
            if isinstance(part, BodyPartReader) and part.name == "payload_json":
                body = await part.json() or {}
    return body


def custom_id(message: Json, label: str) -> str | None:
    """Return the id of the button of ``message`` whose label starts so, if there is one."""
    buttons = (button for row in message["components"] for button in row["components"])
    return next((one["custom_id"] for one in buttons if one["label"].startswith(label)), None)
