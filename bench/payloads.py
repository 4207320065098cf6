"""What Discord sends, in as much detail as discord.py reads."""

import enum
from collections.abc import Sequence
from typing import Any, NamedTuple

Json = dict[str, Any]

BOT_ID = 900_000_000_000_000_001
GUILD_ID = 900_000_000_000_000_002
CHANNEL_ID = 900_000_000_000_000_003
OTHER_GUILD_ID = GUILD_ID + 2**22  # With two shards, it is on the other one.
FIRST_USER_ID = 910_000_000_000_000_000

COMMAND, PRESS = 2, 3
EPHEMERAL = 64
SERVER_INSTALL, USER_INSTALL = 0, 1

_MAY_PLAY = 274877926400  # See a channel, and send messages and embeds there and in its threads.
EVERYONE_MAY = _MAY_PLAY | 1 << 31 | 1 << 50  # Use Application Commands, and Use External Apps.
MODERATORS_MAY = 0x2000 | 0x20  # Manage Messages and Manage Server.

_TIME = "2026-01-01T00:00:00+00:00"
_MODERATOR_ROLE_ID = 900_000_000_000_000_000


class PlaceKind(enum.Enum):
    """Where a channel is. Only in the first is the bot a member."""

    SERVER = enum.auto()
    SERVER_WITHOUT_BOT = enum.auto()
    BOT_DM = enum.auto()
    DM = enum.auto()
    GROUP_DM = enum.auto()


class Place(NamedTuple):
    """A channel, or a thread in the channel ``parent_id``. Any number will do for its id."""

    channel_id: int = CHANNEL_ID
    guild_id: int = GUILD_ID
    """0 for any kind of DM."""
    parent_id: int | None = None
    kind: PlaceKind = PlaceKind.SERVER

    @property
    def has_bot(self) -> bool:
        """Whether the bot is a member here, and so can use its own token."""
        return self.kind is PlaceKind.SERVER

    @property
    def context(self) -> int:
        """What Discord calls the interaction context: a server, the bot's DM, or another DM."""
        if self.guild_id:
            return 0
        return 1 if self.kind is PlaceKind.BOT_DM else 2


class User(NamedTuple):
    """The value of a command's option that names someone."""

    user_id: int
    is_member: bool = True


Option = str | int | bool | User
_OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6}

HOME = Place()
ELSEWHERE = Place(CHANNEL_ID - 1000, OTHER_GUILD_ID)
# With two shards, these ids would be on the second, but a DM's events go to the first.
BOT_DM = Place(CHANNEL_ID - 2000, 0, kind=PlaceKind.BOT_DM)
DM = Place(CHANNEL_ID - 3000, 0, kind=PlaceKind.DM)
GROUP_DM = Place(CHANNEL_ID - 4000, 0, kind=PlaceKind.GROUP_DM)
SERVER_WITHOUT_BOT = Place(CHANNEL_ID - 5000, GUILD_ID - 5000, kind=PlaceKind.SERVER_WITHOUT_BOT)
WITHOUT_BOT = (BOT_DM, DM, GROUP_DM, SERVER_WITHOUT_BOT)


def user(user_id: int) -> Json:
    """Return a user, or the bot itself."""
    return {
        "id": str(user_id),
        "username": f"player{user_id - FIRST_USER_ID}",
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def member(user_id: int, *, is_moderator: bool = True) -> Json:
    """Return a user as a member of a server."""
    roles = [str(_MODERATOR_ROLE_ID)] if is_moderator else []
    return {"user": user(user_id), "roles": roles, "joined_at": _TIME, "flags": 0}


def application() -> Json:
    """Return the bot's application, with User Install off."""
    install = {"scopes": ["applications.commands", "bot"], "permissions": str(_MAY_PLAY)}
    return {
        "id": str(BOT_ID), "name": "bench", "description": "", "icon": None, "flags": 0,
        "bot_public": True, "bot_require_code_grant": False, "verify_key": "",
        "owner": user(FIRST_USER_ID), "privacy_policy_url": "https://example.com/privacy",
        "integration_types_config": {"0": {"oauth2_install_params": install}},
    }  # fmt: skip


def user_install() -> Json:
    """Return the settings of User Install, for an application that has it on."""
    return {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}


def session_limit(remaining: int) -> Json:
    """Return how many more sessions may be opened in the next five hours."""
    return {"total": 1000, "remaining": remaining, "reset_after": 18_000_000, "max_concurrency": 1}


def ready(gateway: str, shard: list[int], guild_ids: list[int]) -> Json:
    """Return the event that opens a session."""
    guilds = [{"id": str(one), "unavailable": True} for one in guild_ids]
    return {
        "user": user(BOT_ID), "guilds": guilds,
        "session_id": str(shard[0]), "resume_gateway_url": gateway, "shard": shard,
        "application": {"id": str(BOT_ID), "flags": 0},
    }  # fmt: skip


def guild(
    guild_id: int, channels: list[Json], system_channel_id: str | None, joined_at: str = _TIME
) -> Json:
    """Return a server with these channels and threads."""
    roles = [
        {"id": str(guild_id), "name": "@everyone", "permissions": str(EVERYONE_MAY)},
        {"id": str(_MODERATOR_ROLE_ID), "name": "moderator", "permissions": str(MODERATORS_MAY)},
    ]
    return {
        "id": str(guild_id), "name": "bench", "roles": roles, "joined_at": joined_at,
        "channels": [one for one in channels if "parent_id" not in one],
        "threads": [one for one in channels if "parent_id" in one],
        "members": [member(BOT_ID, is_moderator=False) | {"joined_at": joined_at}],
        "system_channel_id": system_channel_id, "system_channel_flags": 0,
        "preferred_locale": "en-US",
    }  # fmt: skip


def channel(place: Place, overwrites: Sequence[Json] = ()) -> Json:
    """Return a text channel, a public thread, or a DM, which comes without its recipients."""
    if not place.guild_id:
        return {"id": str(place.channel_id), "type": 3 if place.kind is PlaceKind.GROUP_DM else 1}
    common = {"id": str(place.channel_id), "guild_id": str(place.guild_id), "name": "dice"}
    if not place.parent_id:
        return common | {"type": 0, "position": 0, "permission_overwrites": overwrites}
    return common | {
        "type": 11, "parent_id": str(place.parent_id), "owner_id": str(FIRST_USER_ID),
        "member_count": 1, "message_count": 1,
        "thread_metadata": {
            "archived": False, "locked": False, "auto_archive_duration": 60,
            "archive_timestamp": _TIME,
        },
    }  # fmt: skip


def membership(guild_id: int = GUILD_ID) -> Json:
    """Return a server as the bot's own list of servers has it."""
    return {"id": str(guild_id), "name": "bench", "permissions": str(_MAY_PLAY)}


def message(message_id: str, channel_id: str) -> Json:
    """Return an empty message of the bot's."""
    return {
        "id": message_id, "channel_id": channel_id, "author": user(BOT_ID), "type": 0,
        "content": "", "embeds": [], "components": [], "flags": 0,
        "timestamp": _TIME, "edited_timestamp": None, "tts": False, "pinned": False,
        "mention_everyone": False, "mentions": [], "mention_roles": [], "attachments": [],
    }  # fmt: skip


def attachment(filename: str) -> Json:
    """Return a file on a message."""
    return {"id": "1", "filename": filename, "size": 0, "url": "", "proxy_url": ""}


def interaction(interaction_id: str, kind: int, place: Place, data: Json) -> Json:
    """Return a command or a press, without the fields that depend on who made it."""
    event = {
        "id": interaction_id, "token": interaction_id, "type": kind, "data": data,
        "application_id": str(BOT_ID), "version": 1, "context": place.context,
        "channel_id": str(place.channel_id), "channel": channel(place), "locale": "en-US",
        "attachment_size_limit": 10 * 2**20,
    }  # fmt: skip
    if not place.guild_id:
        return event
    server = {"id": str(place.guild_id), "locale": "en-US", "features": []}
    return event | {"guild_id": server["id"], "guild": server, "guild_locale": server["locale"]}


def command(name: str, options: dict[str, Option], place: Place) -> Json:
    """Return the data of a slash command such as ``pig start``."""
    root, *branch = name.split()
    given = [_option(key, value) for key, value in options.items()]
    if branch:
        given = [{"name": branch[0], "type": 1, "options": given}]
    data = {"id": "1", "name": root, "type": 1, "options": given}
    named = [value for value in options.values() if isinstance(value, User)]
    if not named:
        return data
    resolved = {"users": {str(one.user_id): user(one.user_id) for one in named}}
    if place.guild_id:
        resolved["members"] = {
            str(one.user_id): member(one.user_id) for one in named if one.is_member
        }
    return data | {"resolved": resolved}


def _option(name: str, value: Option) -> Json:
    sent = str(value.user_id) if isinstance(value, User) else value
    return {"name": name, "type": _OPTION_TYPES[type(value)], "value": sent}
