"""`/dicemod daily`: its refusals and its answers."""

from typing import cast

import discord

from ..core.bot import PigPoker
from ..core.delivery.planner import Outcome
from ..core.errors import RefusedError
from ..core.text import Text, translatable
from ..core.ui.context import Context
from ..core.ui.permissions import may_send
from ..core.ui.zones import zone_name
from .cog import Poster

_NO_PERMISSION = translatable(
    "I may not post here, so nothing has changed. I need **View Channel**, **Send Messages** "
    "(in a thread, **Send Messages in Threads**) and **Embed Links**."
)
_MISSING_ACCESS, _MISSING_PERMISSIONS = 50001, 50013  # Discord's error codes.


async def set_daily(bot: PigPoker, ctx: Context, post: bool, hour: int | None) -> None:
    """Turn the daily post on in this channel, or off, and answer. Check permissions first."""
    if hour is not None and not 0 <= hour <= 23:
        raise RefusedError("The hour must be from 0 to 23.")
    if post:
        _require_bot_may_post(ctx)
    await ctx.interaction.response.defer(thinking=True, ephemeral=True)
    poster = cast(Poster, bot.get_cog(Poster.__name__))
    if post:
        await ctx.edit_response(await _turn_on(poster, ctx, hour))
    else:
        await poster.turn_off(ctx.guild_id)
        await ctx.edit_response(Text("The daily post is off."))


def _require_bot_may_post(ctx: Context) -> None:
    if not ctx.place.has_bot:
        raise RefusedError(
            "I am not a member of this server, so I cannot post here. Ask an admin to invite me."
        )
    # Without Embed Links, Discord would take the post and leave out its card.
    allowed = ctx.interaction.app_permissions
    has_the_rest = allowed.administrator or (allowed.view_channel and allowed.embed_links)
    if not (may_send(ctx.interaction, allowed) and has_the_rest):
        raise RefusedError(_NO_PERMISSION)


async def _turn_on(poster: Poster, ctx: Context, hour: int | None) -> Text:
    """Return what to tell the moderator."""
    post, server, sent = await poster.turn_on(ctx.guild_id, ctx.channel.id, hour)
    when = {"time": f"{post.hour:02}:00", "zone": f"`{zone_name(server.calendar.zone)}`"}
    if sent is None and post.is_settled(server.today, ctx.now):
        return Text("From tomorrow, the daily post comes here at {time} ({zone}).", **when)
    if sent is None:
        return Text(
            "The daily post comes here at {time} ({zone}). Today's cannot come yet, because "
            "someone can still finish yesterday's puzzles.",
            **when,
        )
    if sent.outcome is Outcome.DONE:
        return Text("The daily post comes here at {time} ({zone}).", **when)
    if sent.error and sent.error.code in (_MISSING_ACCESS, _MISSING_PERMISSIONS):
        return Text(_NO_PERMISSION)
    if sent.error and sent.outcome is Outcome.REFUSED:
        return Text(
            "Discord refused the post here, so nothing has changed. Its reason: {reason}",
            reason=discord.utils.escape_markdown(sent.error.text[:200]),
        )
    return Text("Discord did not confirm the post, so nothing is set. Try again in a moment.")
