"""Who has installed the app, and what members and the bot may do in each channel."""

from collections import defaultdict

from discord import Permissions

from . import payloads
from .payloads import BOT_ID, SERVER_INSTALL, USER_INSTALL, Json, Place, PlaceKind

_ROLE, _MEMBER = 0, 1  # The types of permission overwrite.
_APP_PERMISSIONS = {PlaceKind.BOT_DM: 442368, PlaceKind.DM: 180224, PlaceKind.GROUP_DM: 180224}


class Access:
    """At first everyone is a moderator in every server, and has the app if it can be had."""

    def __init__(self) -> None:
        self.not_installed: set[int] = set()
        """Users who have not added the app to their account."""
        self.in_no_server: set[int] = set()
        """Users who share no server with the bot, which shows in its own DM."""
        self.not_moderators: set[int] = set()
        """Members who have neither Manage Messages nor Manage Server."""
        self.forced_private: set[int] = set()
        """The ids of channels where Discord makes every reply private, as slowmode can."""
        # By channel id, and then by user id, or None for every member but the bot.
        self._denied: defaultdict[int, dict[int | None, int]] = defaultdict(dict)

    def deny(self, place: Place, *names: str, user_id: int | None = None) -> None:
        """Take permissions away in a channel and its threads, from one user or all but the bot.

        The names are discord.py's, such as ``send_messages``. They replace those of an earlier
        call, so a call with none gives everything back. Interactions show the change at once, and
        the channel's overwrites when the bot is next told of its server.
        """
        self._denied[place.channel_id][user_id] = Permissions(**dict.fromkeys(names, True)).value

    def permissions(self, user_id: int, place: Place) -> Permissions:
        """Return what a member, or the bot, may do in a server's channel."""
        denied = self._denied[place.parent_id or place.channel_id]
        granted = payloads.EVERYONE_MAY
        if user_id != BOT_ID:
            granted |= 0 if user_id in self.not_moderators else payloads.MODERATORS_MAY
            granted &= ~denied.get(None, 0)
        return Permissions(granted & ~denied.get(user_id, 0))

    def overwrites(self, place: Place) -> list[Json]:
        """Return the permission overwrites that amount to what `deny` has been told."""
        denied = self._denied[place.channel_id]
        to_all, to_bot = denied.get(None, 0), denied.get(BOT_ID, 0)
        rows = [(place.guild_id, _ROLE, 0, to_all), (BOT_ID, _MEMBER, to_all & ~to_bot, to_bot)]
        rows += [(one, _MEMBER, 0, deny) for one, deny in denied.items() if one and one != BOT_ID]
        return [
            {"id": str(target), "type": kind, "allow": str(allow), "deny": str(deny)}
            for target, kind, allow, deny in rows
            if allow or deny
        ]

    def caller(self, user_id: int, place: Place) -> Json:
        """Return the fields of an interaction that say who made it, and what the app may do."""
        if not place.guild_id:
            allowed = _APP_PERMISSIONS[place.kind]
            return {"user": payloads.user(user_id), "app_permissions": str(allowed)}
        member = payloads.member(user_id, is_moderator=user_id not in self.not_moderators)
        member["permissions"] = str(self.permissions(user_id, place).value)
        allowed = self.permissions(BOT_ID if place.has_bot else user_id, place).value
        return {"member": member, "app_permissions": str(allowed)}

    def owners(self, user_id: int, place: Place) -> dict[str, str]:
        """Return who owns each install that could bring a user's command here, by its type."""
        owners = {}
        if place.has_bot or (place.kind is PlaceKind.BOT_DM and user_id not in self.in_no_server):
            owners[str(SERVER_INSTALL)] = str(place.guild_id)
        if user_id not in self.not_installed:
            owners[str(USER_INSTALL)] = str(user_id)
        return owners

    def forces_private(self, user_id: int, place: Place) -> bool:
        """Whether Discord makes the replies to a user's interaction private, unasked."""
        if place.channel_id in self.forced_private:
            return True
        if place.kind is not PlaceKind.SERVER_WITHOUT_BOT:
            return False
        allowed = self.permissions(user_id, place)
        return not (allowed.use_external_apps and may_send(allowed, place))


def may_send(allowed: Permissions, place: Place) -> bool:
    """Whether these permissions are enough to write in a channel or a thread."""
    return allowed.send_messages_in_threads if place.parent_id else allowed.send_messages
