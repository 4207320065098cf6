"""A small Discord on this machine: a gateway, and the REST routes that the bot uses."""

import asyncio
import contextlib
import enum
import itertools
import json
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from email.utils import formatdate
from typing import Any, NamedTuple, TextIO

from aiohttp import BodyPartReader, web

from . import payloads
from .gateway import Gateway
from .payloads import EPHEMERAL, HOME, Json, Option, Place

_EPOCH = 1_420_070_400  # An id holds the milliseconds since then.
_DEFERRALS, _UPDATES = (5, 6), (6, 7)
_SHOWN = ("content", "embeds", "components", "flags")
_UNKNOWN_CHANNEL = {"code": 10003, "message": "Unknown Channel"}
_UNKNOWN_MESSAGE = {"code": 10008, "message": "Unknown Message"}


class Route(enum.Enum):
    """The ways in which a bot can post or edit a message."""

    ANSWER = enum.auto()
    """As the first response to an interaction."""
    TOKEN = enum.auto()
    """Later, with that interaction's token."""
    BY_ID = enum.auto()
    """With the bot's own token, by the ids of the channel and the message."""


class Change(NamedTuple):
    """A message as one request left it."""

    at: float
    """When, by `time.time`."""
    route: Route
    message: Json


class Loopback:
    """Keeps what a bot has posted. A subclass can misbehave by overriding `handle` or `respond`."""

    url: str
    keeps_history = False
    """Whether to fill `history`. A hundred thousand presses would take too much memory."""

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
        self.history: list[Change] = []
        """Every state that any message has been in, oldest first."""
        self.refusals: dict[int, tuple[int, int]] = {}
        """The status and error code that the bot's own token gets in a channel, by channel id."""
        self.request_log: TextIO | None = None
        """A file that gets a line of JSON for each request: its method, path and body."""
        self._unanswered: dict[str, Json] = {}
        self._answers: dict[str, asyncio.Future[Json]] = {}
        self._originals: dict[str, tuple[str, str]] = {}  # Each answer's channel and message.
        self._places = {place.channel_id: place for place in self.gateway.places}
        self._deleted: set[str] = set()  # The ids of messages and of channels.
        self._nonces: dict[str, str] = {}
        self._serial = itertools.count()

    @contextlib.asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        """Listen on a free port."""
        app = web.Application(client_max_size=2**25)
        app.router.add_route("*", "/{path:.*}", self.handle)
        app.on_response_prepare.append(self._add_date)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield
        finally:
            await runner.cleanup()

    def now(self) -> float:
        """Return the time by this Discord's clock, which its ids and `Date` headers follow."""
        return time.time() + self.clock_ahead

    def new_id(self) -> str:
        """Return the id of something that is made now."""
        milliseconds = int(1000 * (self.now() - _EPOCH))
        return str(milliseconds << 22 | next(self._serial) % 2**22)

    def add_servers(self, count: int) -> list[Place]:
        """Put the bot's next session in more servers, and return the one channel of each."""
        first = max(place.guild_id for place in self.gateway.places)
        # A step of 2**22 deals the servers out to the shards in turn.
        guild_ids = [first + (number << 22) for number in range(1, count + 1)]
        places = [Place(guild_id + 1, guild_id) for guild_id in guild_ids]
        self.gateway.places += places
        self.memberships += map(payloads.membership, guild_ids)
        self._places |= {place.channel_id: place for place in places}
        return places

    async def create_channel(self, place: Place) -> None:
        """Tell a connected bot of a new channel or thread. Commands work there even without."""
        self.gateway.places.append(place)
        self._places[place.channel_id] = place
        event = "THREAD_CREATE" if place.parent_id else "CHANNEL_CREATE"
        await self.gateway.send(payloads.channel(place), event)

    async def delete_channel(self, place: Place, *, announce: bool = True) -> None:
        """Delete a thread, or a channel with its threads, which get no events of their own.

        Without ``announce`` the bot gets no event at all, as when it is offline.
        """
        if announce and not place.parent_id and place not in self.gateway.places:
            await self.create_channel(place)  # discord.py ignores the end of an unknown channel.
        threads = [one for one in self._places.values() if one.parent_id == place.channel_id]
        gone = {str(one.channel_id) for one in (place, *threads)}
        self._deleted |= gone
        self.gateway.places = [at for at in self.gateway.places if str(at.channel_id) not in gone]
        for message in list(self.messages.values()):
            if message["channel_id"] in gone:
                self.delete_message(message["id"])
        if announce:
            event = "THREAD_DELETE" if place.parent_id else "CHANNEL_DELETE"
            await self.gateway.send(payloads.channel(place), event)

    def delete_message(self, message_id: str) -> None:
        """Delete a message. A bot without the intent for messages is not told."""
        del self.messages[message_id]
        self._deleted.add(message_id)

    def command_event(
        self, user_id: int, name: str, place: Place = HOME, /, **options: Option
    ) -> Json:
        """Return the interaction for a slash command."""
        self._places[place.channel_id] = place
        data = payloads.command(name, options)
        return payloads.interaction(self.new_id(), payloads.COMMAND, user_id, place, data)

    def press_event(self, user_id: int, message: Json, label: str) -> Json:
        """Return the interaction for a press of the button whose label starts so."""
        place = self._places[int(message["channel_id"])]
        data = {"component_type": 2, "custom_id": custom_id(message, label)}
        event = payloads.interaction(self.new_id(), payloads.PRESS, user_id, place, data)
        return event | {"message": message}

    async def command(
        self, user_id: int, name: str, place: Place = HOME, /, **options: Option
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
        """Take one request from the bot."""
        if request.path == "/":
            return await self.gateway.serve(request, self._gateway_url)
        body = await body_of(request)
        if self.request_log:
            line = {"method": request.method, "path": request.path, "body": body}
            print(json.dumps(line), file=self.request_log, flush=True)
        return await self.respond(request, body)

    async def respond(self, request: web.Request, body: Any) -> web.Response:  # noqa: ANN401
        """Do what a request to the REST API asks, and return the response."""
        method = request.method
        match request.path.strip("/").split("/"):
            case ["interactions", token, _, "callback"]:
                return self._callback(token, body, with_response="with_response" in request.query)
            case ["webhooks", _, token]:
                return self._webhook(method, token, self.new_id(), body)
            case ["webhooks", _, token, "messages", message_id]:
                return self._webhook(method, token, message_id, body)
            case ["channels", channel_id, "messages"]:
                return self._in_channel(method, channel_id, self.new_id(), body)
            case ["channels", channel_id, "messages", message_id]:
                return self._in_channel(method, channel_id, message_id, body)
            case path:
                return reply(self._set_up(request, path, body))

    async def _add_date(self, _request: web.Request, response: web.StreamResponse) -> None:
        response.headers["Date"] = formatdate(self.now(), usegmt=True)

    @property
    def _gateway_url(self) -> str:
        return self.url.replace("http", "ws")

    def _set_up(self, request: web.Request, path: list[str], body: Any) -> object:  # noqa: ANN401
        """Answer what a bot asks as it starts."""
        match request.method, *path:
            case "GET", "applications", _, "commands":
                return self.commands[None]
            case "PUT", "applications", _, *place, "commands":
                owner = {"application_id": str(payloads.BOT_ID)}
                commands = [one | owner | {"id": self.new_id()} for one in body]
                self.commands[place[-1] if place else None] = commands
                return commands
            case "GET", "applications", _, "emojis":
                return {"items": self.emoji}
            case "POST", "applications", _, "emojis":
                self.emoji.append({"id": self.new_id(), "name": body["name"]})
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
        channel_id = event["channel_id"]
        if error := self._missing(channel_id, message_id):
            return error
        message = self._write(Route.ANSWER, channel_id, message_id, body.get("data") or {})
        self._originals[token] = channel_id, message_id
        if kind not in _DEFERRALS:
            self._settle(token, message)
        if not with_response:
            return web.Response(status=204)
        summary = {"id": token, "type": kind, "response_message_id": message_id}
        return reply({"interaction": summary, "resource": {"type": kind, "message": message}})

    def _webhook(self, method: str, token: str, message_id: str, body: Json) -> web.Response:
        if token not in self._originals:
            return reply({"code": 10015, "message": "Unknown webhook"}, 404)
        channel_id, original_id = self._originals[token]
        message_id = original_id if message_id == "@original" else message_id
        if error := self._missing(channel_id, message_id):
            return error
        if method in ("GET", "DELETE"):
            return self._get_or_delete(method, message_id)
        message = self._write(Route.TOKEN, channel_id, message_id, body)
        self._settle(token, message)
        return reply(message)

    def _in_channel(
        self, method: str, channel_id: str, message_id: str, body: Json
    ) -> web.Response:
        if error := self._missing(channel_id, message_id):
            return error
        if int(channel_id) in self.refusals:
            status, code = self.refusals[int(channel_id)]
            return reply({"code": code, "message": "Refused"}, status)
        if self.messages.get(message_id, {}).get("flags", 0) & EPHEMERAL:
            return reply(_UNKNOWN_MESSAGE, 404)  # Only its interaction's token reaches it.
        if method in ("GET", "DELETE"):
            return self._get_or_delete(method, message_id)
        if body.get("enforce_nonce"):
            message_id = self._nonces.setdefault(body["nonce"], message_id)
        return reply(self._write(Route.BY_ID, channel_id, message_id, body))

    def _missing(self, channel_id: str, message_id: str) -> web.Response | None:
        """Return Discord's error if the channel or the message has been deleted."""
        if channel_id in self._deleted:
            return reply(_UNKNOWN_CHANNEL, 404)
        return reply(_UNKNOWN_MESSAGE, 404) if message_id in self._deleted else None

    def _get_or_delete(self, method: str, message_id: str) -> web.Response:
        if message_id not in self.messages:
            return reply(_UNKNOWN_MESSAGE, 404)
        if method == "GET":
            return reply(self.messages[message_id])
        self.delete_message(message_id)
        return web.Response(status=204)

    def _write(self, route: Route, channel_id: str, message_id: str, fields: Json) -> Json:
        """Make or change a message. Whoever holds its earlier state keeps that."""
        empty = payloads.message(message_id, channel_id)
        # A field that is left out stays as it is, and one that is null is cleared.
        changes = {name: fields[name] or empty[name] for name in _SHOWN if name in fields}
        # Nothing is kept of a file but its name.
        if files := [payloads.attachment(one["filename"]) for one in fields.get("attachments", ())]:
            changes["attachments"] = files
        message = self.messages[message_id] = self.messages.get(message_id, empty) | changes
        if self.keeps_history:
            self.history.append(Change(time.time(), route, message))
        return message

    def _settle(self, token: str, message: Json) -> None:
        answer = self._answers.pop(token, None)
        if answer and not answer.cancelled():
            answer.set_result(message)


def reply(body: object, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    """Return JSON with the bare content type that discord.py insists on."""
    all_headers = {"Content-Type": "application/json", **(headers or {})}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=all_headers)


async def body_of(request: web.Request) -> Any:  # noqa: ANN401
    """Return a request's JSON, without any files that came with it, or None if it has none."""
    body = None
    if request.content_type == "application/json":
        body = await request.json()
    elif request.content_type == "multipart/form-data":
        async for part in await request.multipart():
            if isinstance(part, BodyPartReader) and part.name == "payload_json":
                body = await part.json()
    return body


def custom_id(message: Json, label: str) -> str | None:
    """Return the id of the button of ``message`` whose label starts so, if there is one."""
    buttons = (button for row in message["components"] for button in row["components"])
    return next(
        (one.get("custom_id") for one in buttons if one.get("label", "").startswith(label)), None
    )
