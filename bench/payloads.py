"""What Discord sends, in as much detail as discord.py reads."""

from typing import Any

Json = dict[str, Any]

BOT_ID = 900_000_000_000_000_001
GUILD_ID = 900_000_000_000_000_002
CHANNEL_ID = 900_000_000_000_000_003
FIRST_USER_ID = 910_000_000_000_000_000

COMMAND, PRESS = 2, 3
EPHEMERAL = 64

_TIME = "2026-01-01T00:00:00+00:00"
_MODERATOR = str(0x2000 | 0x20)  # Manage Messages and Manage Server.
_INVITED_WITH = "274877926400"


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
    install = {"scopes": ["applications.commands", "bot"], "permissions": _INVITED_WITH}
    return {
        "id": str(BOT_ID), "name": "bench", "description": "", "icon": None, "flags": 0,
        "bot_public": True, "bot_require_code_grant": False, "verify_key": "",
        "owner": user(FIRST_USER_ID), "privacy_policy_url": "https://example.com/privacy",
        "integration_types_config": {"0": {"oauth2_install_params": install}},
    }  # fmt: skip


def session_limit(remaining: int) -> Json:
    """Return how many more sessions may be opened in the next five hours."""
    return {"total": 1000, "remaining": remaining, "reset_after": 18_000_000, "max_concurrency": 1}


def ready(gateway: str, shard: list[int]) -> Json:
    """Return the event that opens a session."""
    return {
        "user": user(BOT_ID), "guilds": [{"id": str(GUILD_ID), "unavailable": True}],
        "session_id": "session", "resume_gateway_url": gateway, "shard": shard,
        "application": {"id": str(BOT_ID), "flags": 0},
    }  # fmt: skip


def guild() -> Json:
    """Return the one server."""
    return {"id": str(GUILD_ID), "name": "bench", "unavailable": False, "channels": [_channel()]}


def membership() -> Json:
    """Return the one server as the bot's own list of servers has it."""
    return {"id": str(GUILD_ID), "name": "bench", "permissions": _INVITED_WITH}


def message(message_id: int | str, fields: Json) -> Json:
    """Return a message of the bot's that holds ``fields``."""
    return {
        "id": str(message_id), "channel_id": str(CHANNEL_ID), "author": user(BOT_ID), "type": 0,
        "content": fields.get("content") or "", "embeds": fields.get("embeds") or [],
        "components": fields.get("components") or [], "flags": fields.get("flags", 0),
        "timestamp": _TIME, "edited_timestamp": None, "tts": False, "pinned": False,
        "mention_everyone": False, "mentions": [], "mention_roles": [], "attachments": [],
    }  # fmt: skip


def interaction(interaction_id: int, kind: int, user_id: int, data: Json) -> Json:
    """Return a command or a press, by a member who may do everything."""
    member = {
        "user": user(user_id), "roles": [], "joined_at": _TIME, "flags": 0,
        "permissions": _MODERATOR,
    }  # fmt: skip
    return {
        "id": str(interaction_id), "token": str(interaction_id), "type": kind, "data": data,
        "application_id": str(BOT_ID), "version": 1, "guild_id": str(GUILD_ID), "member": member,
        "channel": _channel(), "channel_id": str(CHANNEL_ID), "context": 0, "locale": "en-US",
        "attachment_size_limit": 10 * 2**20,
    }  # fmt: skip


def command(name: str, options: dict[str, str | int]) -> Json:
    """Return the data of a slash command such as ``pig start``."""
    root, *branch = name.split()
    given: list[Json] = [
        {"name": key, "type": 4 if isinstance(value, int) else 3, "value": value}
        for key, value in options.items()
    ]
    if branch:
        given = [{"name": branch[0], "type": 1, "options": given}]
    return {"id": "1", "name": root, "type": 1, "options": given}


def _channel() -> Json:
    return {"id": str(CHANNEL_ID), "type": 0, "name": "dice", "position": 0}
