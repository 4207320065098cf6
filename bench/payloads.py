"""What Discord sends, in as much detail as discord.py reads."""

from typing import Any, NamedTuple

Json = dict[str, Any]

BOT_ID = 900_000_000_000_000_001
GUILD_ID = 900_000_000_000_000_002
CHANNEL_ID = 900_000_000_000_000_003
OTHER_GUILD_ID = GUILD_ID + 2**22  # With two shards, it is on the other one.
FIRST_USER_ID = 910_000_000_000_000_000

COMMAND, PRESS = 2, 3
EPHEMERAL = 64

_TIME = "2026-01-01T00:00:00+00:00"
_MODERATOR_ROLE_ID = 900_000_000_000_000_000
_MAY_MODERATE = 0x2000 | 0x20  # Manage Messages and Manage Server.
_MAY_PLAY = 274877926400  # See a channel, and send messages and embeds there and in its threads.


class Place(NamedTuple):
    """A channel, or a thread in the channel ``parent_id``. Any number will do for its id."""

    channel_id: int = CHANNEL_ID
    guild_id: int = GUILD_ID
    parent_id: int | None = None


class User(NamedTuple):
    """The value of a command's option that names someone."""

    user_id: int
    is_member: bool = True


Option = str | int | bool | User
_OPTION_TYPES = {str: 3, int: 4, bool: 5, User: 6}

HOME = Place()
ELSEWHERE = Place(CHANNEL_ID - 1000, OTHER_GUILD_ID)


def user(user_id: int) -> Json:
    """Return a user, or the bot itself."""
    return {
        "id": str(user_id),
        "username": f"player{user_id - FIRST_USER_ID}",
        "discriminator": "0",
        "avatar": None,
        "bot": user_id == BOT_ID,
    }


def application() -> Json:
    """Return the bot's application, set up as the manual says."""
    install = {"scopes": ["applications.commands", "bot"], "permissions": str(_MAY_PLAY)}
    return {
        "id": str(BOT_ID), "name": "bench", "description": "", "icon": None, "flags": 0,
        "bot_public": True, "bot_require_code_grant": False, "verify_key": "",
        "owner": user(FIRST_USER_ID), "privacy_policy_url": "https://example.com/privacy",
        "integration_types_config": {"0": {"oauth2_install_params": install}},
    }  # fmt: skip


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


def guild(guild_id: int, places: list[Place]) -> Json:
    """Return a server with these channels and threads."""
    roles = [
        {"id": str(guild_id), "name": "@everyone", "permissions": str(_MAY_PLAY)},
        {"id": str(_MODERATOR_ROLE_ID), "name": "moderator", "permissions": str(_MAY_MODERATE)},
    ]
    return {
        "id": str(guild_id), "name": "bench", "unavailable": False, "roles": roles,
        "channels": [channel(place) for place in places if not place.parent_id],
        "threads": [channel(place) for place in places if place.parent_id],
        "members": [_member(BOT_ID)],
    }  # fmt: skip


def channel(place: Place) -> Json:
    """Return a text channel or a public thread."""
    common = {"id": str(place.channel_id), "guild_id": str(place.guild_id), "name": "dice"}
    if not place.parent_id:
        return common | {"type": 0, "position": 0}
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


def interaction(interaction_id: str, kind: int, user_id: int, place: Place, data: Json) -> Json:
    """Return a command or a press, by a moderator."""
    return {
        "id": interaction_id, "token": interaction_id, "type": kind, "data": data,
        "application_id": str(BOT_ID), "version": 1, "context": 0, "member": _member(user_id),
        "guild_id": str(place.guild_id), "channel_id": str(place.channel_id),
        "channel": channel(place), "locale": "en-US", "guild_locale": "en-US",
        "app_permissions": str(_MAY_PLAY), "attachment_size_limit": 10 * 2**20,
        "authorizing_integration_owners": {"0": str(place.guild_id)},
    }  # fmt: skip


def command(name: str, options: dict[str, Option]) -> Json:
    """Return the data of a slash command such as ``pig start``."""
    root, *branch = name.split()
    given = [_option(key, value) for key, value in options.items()]
    if branch:
        given = [{"name": branch[0], "type": 1, "options": given}]
    data = {"id": "1", "name": root, "type": 1, "options": given}
    named = [value for value in options.values() if isinstance(value, User)]
    if not named:
        return data
    resolved = {
        "users": {str(one.user_id): user(one.user_id) for one in named},
        "members": {str(one.user_id): _member(one.user_id) for one in named if one.is_member},
    }
    return data | {"resolved": resolved}


def _option(name: str, value: Option) -> Json:
    sent = str(value.user_id) if isinstance(value, User) else value
    return {"name": name, "type": _OPTION_TYPES[type(value)], "value": sent}


def _member(user_id: int) -> Json:
    return {
        "user": user(user_id), "roles": [str(_MODERATOR_ROLE_ID)], "joined_at": _TIME, "flags": 0,
        "permissions": str(_MAY_PLAY | _MAY_MODERATE),
    }  # fmt: skip
