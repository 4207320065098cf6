"""What `/dicemod daily` and `/dicemod timezone` do to the daily post."""

from typing import cast

import discord

from ..core.bot import PigPoker
from ..core.delivery.planner import Outcome
from ..core.delivery.sender import Attempt
from ..core.errors import RefusedError
from ..core.text import Text, translatable
from ..core.ui.context import Context
from ..core.ui.permissions import may_send
from ..core.ui.zones import zone_name
from . import queries
from .cog import Poster

_NO_PERMISSION = translatable(
    "I may not post here, so nothing has changed. I need **View Channel**, **Send Messages** "
    "(in a thread, **Send Messages in Threads**) and **Embed Links**."
)
_MISSING_ACCESS, _MISSING_PERMISSIONS = 50001, 50013  # Discord's error codes.


async def set_daily(bot: PigPoker, ctx: Context, post: bool, hour: int | None) -> None:
    """Turn the daily post on in this channel, or off, and answer. Check permissions first."""
    interaction = ctx.interaction
    if hour is not None and not 0 <= hour <= 23:
        raise RefusedError("The hour must be from 0 to 23.")
    if post and not bot.servers.get(ctx.guild_id).has_bot:
        raise RefusedError(
            "I am not a member of this server, so I cannot post here. Ask an admin to invite me."
        )
    await interaction.response.defer(thinking=True, ephemeral=True)
    if post:
        allowed = interaction.app_permissions
        may_post = may_send(interaction, allowed) and (allowed.embed_links or allowed.administrator)
        sent = await _poster(bot).turn_on(ctx.guild_id, ctx.channel.id, hour, may_post)
        async with bot.db.transaction() as conn:
            hour = (await queries.load(conn, ctx.guild_id)).hour
        zone = zone_name(bot.servers.get(ctx.guild_id).calendar.zone)
        answer = _answer(sent, may_post, time=f"{hour:02}:00", zone=f"`{zone}`")
    else:
        await _poster(bot).turn_off(ctx.guild_id)
        answer = Text("The daily post is off.")
    await ctx.edit_response(answer)


def zone_changed(bot: PigPoker, guild_id: int) -> None:
    """Move a server's next post to its hour in the zone that has just been set."""
    _poster(bot).check_again(guild_id)


def _answer(sent: Attempt | None, may_post: bool, **when: str) -> Text:
    """Return what to tell the moderator, given what `Poster.turn_on` returned."""
    if sent is None and may_post:
        return Text("From tomorrow, the daily post comes here at {time} ({zone}).", **when)
    if sent is None or (sent.error and sent.error.code in (_MISSING_ACCESS, _MISSING_PERMISSIONS)):
        return Text(_NO_PERMISSION)
    if sent.error and sent.outcome is Outcome.REFUSED:
        return Text(
            "Discord refused the post here, so nothing has changed. Its reason: {reason}",
            reason=discord.utils.escape_markdown(sent.error.text[:200]),
        )
    if sent.outcome is Outcome.DONE:
        return Text("The daily post comes here at {time} ({zone}).", **when)
    return Text("Discord did not confirm the post, so nothing is set. Try again in a moment.")


def _poster(bot: PigPoker) -> Poster:
    return cast(Poster, bot.get_cog(Poster.__name__))
