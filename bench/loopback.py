"""A small Discord on this machine: a gateway, and the REST routes that the bot uses."""

import asyncio
import contextlib
import dataclasses
import enum
import itertools
import json
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from email.utils import formatdate
from typing import Any, NamedTuple, TextIO

from aiohttp import BodyPartReader, web
from discord.utils import snowflake_time

from . import payloads
from .access import Access, may_send
from .gateway import Gateway
from .payloads import BOT_ID, EPHEMERAL, HOME, USER_INSTALL, Json, Option, Place

_EPOCH = 1_420_070_400  # An id holds the milliseconds since then.
_DEFERRALS, _UPDATES = (5, 6), (6, 7)
_TOKEN_SECONDS = 15 * 60
_FOLLOW_UPS = 5  # For an interaction that only a user's install allows.
_SHOWN = ("content", "embeds", "components")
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


class RefusedCall(NamedTuple):
    """A request that got a status from 400 to 499."""

    method: str
    path: str
    status: int
    code: int | None
    """Discord's error code, if the response has one."""


@dataclasses.dataclass(slots=True)
class _Token:
    """What the token of an interaction that has been answered can still do."""

    channel_id: str
    message_ids: list[str]
    """The messages that it can edit: its original response, and then its follow-ups."""
    owners: dict[str, str]
    forces_private: bool


class Loopback:
    """Keeps what a bot has posted. A subclass can misbehave by overriding `handle` or `respond`."""

    url: str
    keeps_history = False
    """Whether to fill `history`. A hundred thousand presses would take too much memory."""

    def __init__(self) -> None:
        self.access = Access()
        self.gateway = Gateway(self.access)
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
        self.refused_calls: list[RefusedCall] = []
        """Every request that has been refused, for whatever reason, oldest first."""
        self.request_log: TextIO | None = None
        """A file that gets a line of JSON for each request: its method, path and body."""
        self._unanswered: dict[str, Json] = {}
        self._answers: dict[str, asyncio.Future[Json]] = {}
        self._tokens: dict[str, _Token] = {}
        self._owners: dict[str, dict[str, str]] = {}  # Of messages in places without the bot.
        self._outage_status: int | None = None
        self._places = {at.channel_id: at for at in (*self.gateway.places, *payloads.WITHOUT_BOT)}
        self._deleted: set[str] = set()  # The ids of messages and of channels.
        self._nonces: dict[str, str] = {}
        self._serial = itertools.count()

    @contextlib.asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        """Listen on a free port."""
        app = web.Application(client_max_size=2**25)
        app.router.add_route("*", "/{path:.*}", self.handle)
        app.on_response_prepare.append(self._add_date)
        app.on_response_prepare.append(self._note_refusal)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=2048).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield
        finally:
            await runner.cleanup()

    @contextlib.contextmanager
    def api_down(self, status: int = 503) -> Iterator[None]:
        """Fail every request to the REST API, without acting on it. The gateway still works."""
        self._outage_status = status
        try:
            yield
        finally:
            self._outage_status = None

    @property
    def user_install(self) -> bool:
        """Whether the portal has User Install on. A bot reads that as it starts."""
        return USER_INSTALL in self._install_types

    @user_install.setter
    def user_install(self, is_on: bool) -> None:
        settings = self.application["integration_types_config"]
        settings.pop(str(USER_INSTALL), None)
        if is_on:
            settings[str(USER_INSTALL)] = payloads.user_install()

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

    async def join_servers(
        self, count: int, *, system_channel: bool = True, bot_lacks: Sequence[str] = ()
    ) -> list[Place]:
        """Have new servers add a connected bot, and return the one channel of each.

        ``bot_lacks`` names permissions that it is denied there, such as ``send_messages``.
        """
        places = self.add_servers(count)
        for place in places:
            self.access.deny(place, *bot_lacks, user_id=BOT_ID)
            if not system_channel:
                self.gateway.without_system_channel.add(place.guild_id)
            await self.gateway.send_join(place, self.now())
        return places

    async def create_channel(self, place: Place) -> None:
        """Tell a connected bot of a new channel or thread. Commands work there even without."""
        self.gateway.places.append(place)
        self._places[place.channel_id] = place
        event = "THREAD_CREATE" if place.parent_id else "CHANNEL_CREATE"
        await self.gateway.send(payloads.channel(place, self.access.overwrites(place)), event)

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

    def messages_in(self, place: Place) -> list[Json]:
        """Return a channel's messages as they stand, private ones included, oldest first."""
        return [one for one in self.messages.values() if one["channel_id"] == str(place.channel_id)]

    def offers(self, user_id: int, name: str, place: Place) -> bool:
        """Whether Discord lists a command for a user there, by how it is registered globally."""
        contexts = self._registered(name).get("contexts") or [place.context]
        return place.context in contexts and bool(self._command_owners(user_id, name, place))

    def command_event(
        self, user_id: int, name: str, place: Place = HOME, /, **options: Option
    ) -> Json:
        """Return the interaction for a slash command, even one that Discord does not offer."""
        self._places[place.channel_id] = place
        data = payloads.command(name, options, place)
        owners = self._command_owners(user_id, name, place) or self.access.owners(user_id, place)
        return self._interaction(payloads.COMMAND, user_id, place, data, owners)

    def press_event(self, user_id: int, message: Json, label: str) -> Json:
        """Return the interaction for a press of the button whose label starts so."""
        place = self._places[int(message["channel_id"])]
        data = {"component_type": 2, "custom_id": custom_id(message, label)}
        # Where the bot is no member, a button works by the install that its message came from.
        owners = self._owners.get(message["id"]) or self._owners_here(user_id, place)
        event = self._interaction(payloads.PRESS, user_id, place, data, owners)
        return event | {"message": message}

    async def command(
        self, user_id: int, name: str, place: Place = HOME, /, **options: Option
    ) -> Json:
        """Run a slash command and return its answer. `ValueError` if it is not on offer."""
        if not self.offers(user_id, name, place):
            raise ValueError(f"Discord does not offer /{name} to {user_id} in {place.kind.name}.")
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
        if self._outage_status:
            return web.Response(status=self._outage_status, text="upstream connect error")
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
            case ["applications", *_, "commands"] if method == "PUT" and self._lists_more(body):
                return reply({"code": 50035, "message": "Invalid Form Body"}, 400)
            case path:
                return reply(self._set_up(request, path, body))

    async def _add_date(self, _request: web.Request, response: web.StreamResponse) -> None:
        response.headers["Date"] = formatdate(self.now(), usegmt=True)

    async def _note_refusal(self, request: web.Request, response: web.StreamResponse) -> None:
        if 400 <= response.status < 500 and isinstance(response, web.Response):
            is_json = response.content_type == "application/json"
            code = json.loads(response.text or "{}").get("code") if is_json else None
            call = RefusedCall(request.method, request.path, response.status, code)
            self.refused_calls.append(call)

    @property
    def _install_types(self) -> set[int]:
        return set(map(int, self.application["integration_types_config"]))

    def _lists_more(self, commands: list[Json]) -> bool:
        """Whether any command lists a type of install that the portal has off."""
        listed = {kind for one in commands for kind in one.get("integration_types") or ()}
        return not listed <= self._install_types

    def _registered(self, name: str) -> Json:
        """Return a command's global registration. Without one, the portal's defaults apply."""
        commands = self.commands.get(None, ())
        return next((one for one in commands if one["name"] == name.split()[0]), {})

    def _owners_here(self, user_id: int, place: Place) -> dict[str, str]:
        owners = self.access.owners(user_id, place)
        return {kind: owners[kind] for kind in owners if int(kind) in self._install_types}

    def _command_owners(self, user_id: int, name: str, place: Place) -> dict[str, str]:
        kinds = self._registered(name).get("integration_types") or self._install_types
        owners = self._owners_here(user_id, place)
        return {kind: owners[kind] for kind in owners if int(kind) in kinds}

    def _interaction(
        self, kind: int, user_id: int, place: Place, data: Json, owners: dict[str, str]
    ) -> Json:
        event = payloads.interaction(self.new_id(), kind, place, data)
        event["authorizing_integration_owners"] = owners
        return event | self.access.caller(user_id, place)

    @property
    def _gateway_url(self) -> str:
        return self.url.replace("http", "ws")

    def _set_up(self, request: web.Request, path: list[str], body: Any) -> object:  # noqa: ANN401
        """Answer what a bot asks as it starts."""
        match request.method, *path:
            case "GET", "applications", _, "commands":
                return self.commands[None]
            case "PUT", "applications", _, *place, "commands":
                owner = {"application_id": str(BOT_ID)}
                commands = [one | owner | {"id": self.new_id()} for one in body]
                self.commands[place[-1] if place else None] = commands
                return commands
            case "GET", "applications", _, "emojis":
                return {"items": self.emoji}
            case "POST", "applications", _, "emojis":
                self.emoji.append({"id": self.new_id(), "name": body["name"]})
                return self.emoji[-1]
            case "GET", "users", "@me":
                return payloads.user(BOT_ID)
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
        if event is None and token in self._tokens:
            return reply({"code": 40060, "message": "Already acknowledged"}, 400)
        if event is None:
            return reply({"code": 10062, "message": "Unknown interaction"}, 404)
        message_id = event["message"]["id"] if kind in _UPDATES else self.new_id()
        channel_id = event["channel_id"]
        if error := self._missing(channel_id, message_id):
            return error
        user_id = int(event.get("member", event)["user"]["id"])
        forces_private = self.access.forces_private(user_id, self._places[int(channel_id)])
        owners = event["authorizing_integration_owners"]
        held = self._tokens[token] = _Token(channel_id, [message_id], owners, forces_private)
        message = self._write_by_token(Route.ANSWER, held, message_id, body.get("data") or {})
        if kind not in _DEFERRALS:
            self._settle(token, message)
        if not with_response:
            return web.Response(status=204)
        summary = {
            "id": token, "type": event["type"], "response_message_id": message_id,
            "response_message_ephemeral": bool(message["flags"] & EPHEMERAL),
        }  # fmt: skip
        return reply({"interaction": summary, "resource": {"type": kind, "message": message}})

    def _webhook(self, method: str, token: str, message_id: str, body: Json) -> web.Response:
        held = self._tokens.get(token)
        if held is None:
            return reply({"code": 10015, "message": "Unknown webhook"}, 404)
        if self.now() - snowflake_time(int(token)).timestamp() > _TOKEN_SECONDS:
            return reply({"code": 50027, "message": "Invalid Webhook Token"}, 401)
        message_id = held.message_ids[0] if message_id == "@original" else message_id
        if error := self._missing(held.channel_id, message_id):
            return error
        if method == "POST":
            if held.owners.keys() == {str(USER_INSTALL)} and len(held.message_ids) > _FOLLOW_UPS:
                return reply({"code": 40094, "message": "Too many follow-up messages"}, 400)
            held.message_ids.append(message_id)
        if message_id not in held.message_ids:
            return reply(_UNKNOWN_MESSAGE, 404)
        if method in ("GET", "DELETE"):
            return self._get_or_delete(method, message_id)
        message = self._write_by_token(Route.TOKEN, held, message_id, body)
        self._settle(token, message)
        return reply(message)

    def _write_by_token(self, route: Route, token: _Token, message_id: str, fields: Json) -> Json:
        if token.forces_private:
            fields = fields | {"flags": (fields.get("flags") or 0) | EPHEMERAL}
        if not self._places[int(token.channel_id)].has_bot:
            self._owners.setdefault(message_id, token.owners)
        return self._write(route, token.channel_id, message_id, fields)

    def _in_channel(
        self, method: str, channel_id: str, message_id: str, body: Json
    ) -> web.Response:
        if error := self._missing(channel_id, message_id):
            return error
        if int(channel_id) in self.refusals:
            status, code = self.refusals[int(channel_id)]
            return reply({"code": code, "message": "Refused"}, status)
        place = self._places.get(int(channel_id), Place(int(channel_id)))
        allowed = self.access.permissions(BOT_ID, place)
        if not (place.has_bot and allowed.view_channel):
            return reply({"code": 50001, "message": "Missing Access"}, 403)
        if method == "POST" and not may_send(allowed, place):
            return reply({"code": 50013, "message": "Missing Permissions"}, 403)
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
        if message_id not in self.messages:  # No edit makes a message private, or public.
            changes["flags"] = fields.get("flags") or 0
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
