"""`/dicemod` and `/forgetme`."""

import asyncio
import logging
from collections.abc import Collection

import discord
from discord import Interaction, app_commands

from ..core.bot import PigPoker
from ..core.cog import Cog
from ..core.db.erasure import finish_purge, scrub
from ..core.errors import DatabaseUnavailableError, RefusedError
from ..core.network import DELIVERY_ERRORS
from ..core.text import Text, translatable
from ..core.ui.context import Context, with_context
from ..core.ui.languages import LANGUAGES, supported
from ..core.ui.message import Message
from ..core.ui.permissions import can_view
from ..core.ui.router import on_press
from ..daily_post.actions import PostHere
from ..daily_post.commands import set_daily
from . import actions, erasure, messages, timezones
from .stopping import stop_games

log = logging.getLogger(__name__)

_AUTO = "auto"
_LANGUAGE_CHOICES = [
    app_commands.Choice(name=_AUTO, value=_AUTO),
    *(app_commands.Choice(name=f"{code} · {name}", value=code) for code, name in LANGUAGES.items()),
]
_CANCELLED = Text("Cancelled. Nothing was erased.")
_ERASURE_UNFINISHED = Text(
    "The erasure has begun and cannot be undone. My files are busy, so I will clear the "
    "last traces as soon as they are free. You need do nothing more."
)


class Moderation(Cog):
    """Stopping games, a server's settings, and erasing records."""

    # Discord only uses these permissions to hide the commands, and a server can change that.
    # So every command and button checks for itself.
    dicemod = app_commands.Group(
        name="dicemod",
        # Translators: describes the moderators' commands. A verb.
        description=translatable("Moderate dice games"),
        default_permissions=discord.Permissions(manage_messages=True),
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    )

    @dicemod.command(
        description=translatable("End a member's live games in this channel, with no result")
    )
    @app_commands.describe(member=translatable("Whose games to end"))
    @with_context
    async def end(self, ctx: Context, member: discord.User) -> None:
        ctx.require_manage_messages()
        if member.bot:
            raise RefusedError("Name the member who is playing, not a bot.")
        stopped = await stop_games(self.bot.games, ctx, member.id)
        for game in stopped.games:
            self.bot.boards.catch_up(game)
        if game_ids := [game.id for game in stopped.games]:
            log.info(
                "Moderator %d ended games %s of member %d in server %d",
                ctx.user_id, game_ids, member.id, ctx.guild_id,
            )  # fmt: skip
        visible = [one.id for one in stopped.other_channels if can_view(ctx.interaction, one)]
        answer = messages.games_stopped(member.display_name, stopped, visible, ctx.writer)
        await ctx.send_private(answer)

    # A server's settings.

    @dicemod.command(description=translatable("Set the language of public messages in this server"))
    @app_commands.describe(
        language=translatable("A language, or auto to follow the server's Discord language")
    )
    @app_commands.choices(language=_LANGUAGE_CHOICES)
    @with_context
    async def language(self, ctx: Context, language: str) -> None:
        ctx.require_manage_server()
        chosen = None if language == _AUTO else language
        await self.bot.servers.set_language(ctx.guild_id, chosen)
        await ctx.send_private(messages.language_set(chosen, ctx.writer))

    @dicemod.command(description=translatable("Set when this server's days turn"))
    @app_commands.describe(
        zone=translatable("Your country, city or time zone, such as India, New York or UTC+2")
    )
    @with_context
    async def timezone(self, ctx: Context, zone: str) -> None:
        ctx.require_manage_server()
        guild_id, now = ctx.guild_id, int(ctx.now)
        # Suggestions do not stop a member from sending any other text.
        found = await asyncio.to_thread(timezones.find, zone, now, ctx.writer.locale)
        await self.bot.servers.set_timezone(guild_id, found, now)
        answer = messages.timezone_set(self.bot.servers.get(guild_id).calendar, now, ctx.writer)
        await ctx.send_private(answer)

    @timezone.autocomplete("zone")
    async def _suggest_zones(
        self, interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        now, locale = interaction.created_at.timestamp(), supported(interaction.locale.value)
        zones = await asyncio.to_thread(timezones.suggest, typed, now, locale)
        return [app_commands.Choice(name=zone.label, value=zone.name) for zone in zones]

    @dicemod.command(description=translatable("Post the daily puzzles in this channel each day"))
    @app_commands.describe(
        post=translatable("True to post here each day, or False to stop"),
        hour=translatable("The hour of this server's day, from 0 to 23 (default: as before, or 9)"),
    )
    @with_context
    async def daily(
        self, ctx: Context, post: bool, hour: app_commands.Range[int, 0, 23] | None = None
    ) -> None:
        ctx.require_manage_server()
        await set_daily(self.bot, ctx, post, hour)

    @on_press(PostHere)
    async def _post_here_pressed(self, ctx: Context, _button: PostHere) -> None:
        ctx.require_manage_server()
        await set_daily(self.bot, ctx, post=True, hour=None)

    # Erasures. Each command asks, and its Confirm button does the work.

    @app_commands.command(
        description=translatable("Erase your id and name from this bot's records, everywhere")
    )
    @with_context
    async def forgetme(self, ctx: Context) -> None:
        await self._ask_to_forget_me(ctx)

    @on_press(actions.AskToForgetMe)
    async def _forget_me_pressed(self, ctx: Context, _button: actions.AskToForgetMe) -> None:
        await self._ask_to_forget_me(ctx)

    async def _ask_to_forget_me(self, ctx: Context) -> None:
        summary = await erasure.preview_forget_me(self.bot.db, ctx)
        confirm = actions.ForgetMe(await erasure.new_token(self.bot.db, ctx), ctx.user_id)
        question = messages.forget_me_question(confirm, summary, ctx.writer)
        await ctx.send_private(question)

    @on_press(actions.ForgetMe)
    async def _forget_me_confirmed(self, ctx: Context, button: actions.ForgetMe) -> None:
        _require_asker(ctx, button)
        await ctx.interaction.response.defer()
        guild_ids, summary = await erasure.forget_me(self.bot.games, ctx, button.token)
        log.info("A member erased themselves")
        done = messages.forgot_me(bool(guild_ids), summary, ctx.writer)
        await self._finish_erasure(ctx, guild_ids, done)

    @dicemod.command(description=translatable("Erase a member from this server's records"))
    @app_commands.describe(
        member=translatable("Whom to erase (an id works for someone who has left)")
    )
    @with_context
    async def forget(self, ctx: Context, member: discord.User) -> None:
        ctx.require_manage_server()
        record = await erasure.preview_forget(self.bot.games, ctx, member.id)
        token = await erasure.new_token(self.bot.db, ctx)
        confirm = actions.ForgetMember(token, ctx.user_id, member.id)
        question = messages.forget_question(confirm, record, ctx.writer)
        await ctx.send_private(question)

    @on_press(actions.ForgetMember)
    async def _forget_confirmed(self, ctx: Context, button: actions.ForgetMember) -> None:
        ctx.require_manage_server()
        _require_asker(ctx, button)
        await ctx.interaction.response.defer()
        record = await erasure.forget(self.bot.games, ctx, button.token, button.user_id)
        log.info("Moderator %d erased a member from server %d", ctx.user_id, ctx.guild_id)
        done = messages.forgot(record, ctx.writer)
        await self._finish_erasure(ctx, [ctx.guild_id], done)

    @dicemod.command(description=translatable("Erase all of this server's games and records"))
    @with_context
    async def reset(self, ctx: Context) -> None:
        ctx.require_manage_server()
        summary = await erasure.preview_reset(self.bot.db, ctx)
        confirm = actions.Reset(await erasure.new_token(self.bot.db, ctx), ctx.user_id)
        question = messages.reset_question(confirm, summary, ctx.writer)
        await ctx.send_private(question)

    @on_press(actions.Reset)
    async def _reset_confirmed(self, ctx: Context, button: actions.Reset) -> None:
        ctx.require_manage_server()
        _require_asker(ctx, button)
        await ctx.interaction.response.defer()
        summary = await erasure.reset(self.bot.db, ctx, button.token)
        log.info("Moderator %d reset server %d", ctx.user_id, ctx.guild_id)
        done = messages.was_reset(summary, ctx.writer)
        await self._finish_erasure(ctx, [ctx.guild_id], done)

    @on_press(actions.Cancel)
    async def _cancelled(self, ctx: Context, button: actions.Cancel) -> None:
        _require_asker(ctx, button)
        await erasure.cancel(self.bot.db, ctx, button.token)
        await ctx.edit(_CANCELLED)

    async def _finish_erasure(
        self, ctx: Context, guild_ids: Collection[int], done: Message
    ) -> None:
        """Clear the last traces of an erasure that is saved, and only then say ``done``.

        No expected failure may escape, because the usual error reply says that nothing changed.
        """
        try:
            await self.bot.erasure_log.save()
            await self.bot.boards.catch_up_all()
            for guild_id in guild_ids:
                await finish_purge(self.bot.db, guild_id)
            await self.bot.reports.until_sent(guild_ids)
            is_clean = await scrub(self.bot.db)
        except DatabaseUnavailableError:  # The sweep takes it up again.
            is_clean = False
        answer = done if is_clean else _ERASURE_UNFINISHED
        for send in (ctx.edit_response, ctx.send_private):
            try:
                await send(answer)
                return
            except DELIVERY_ERRORS as error:
                log.warning("Could not say that an erasure is done: %r", error)


def _require_asker(ctx: Context, button: actions.OnQuestion) -> None:
    """Raise `RefusedError` if the question was someone else's."""
    if ctx.user_id != button.asker:
        raise RefusedError("That question is for someone else, so this press changed nothing.")


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Moderation(bot))
