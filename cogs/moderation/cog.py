"""`/dicemod` and `/forgetme`."""

import asyncio
import logging
from collections.abc import Collection
from functools import partial

import discord
from discord import Interaction, app_commands

from ..core.bot import Cog, PigPoker
from ..core.db.erasure import finish_purge, scrub
from ..core.errors import DatabaseUnavailableError, RefusedError
from ..core.model.request import Request
from ..core.network import DELIVERY_ERRORS
from ..core.text import Text, translatable
from ..core.ui.languages import LANGUAGES
from ..core.ui.message import Draw
from ..core.ui.permissions import can_view, require_manage_messages, require_manage_server
from ..core.ui.router import on_press
from ..daily_post.commands import set_daily, zone_changed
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
        description=translatable("Moderate dice games"),
        default_permissions=discord.Permissions(manage_messages=True),
    )

    @dicemod.command(
        description=translatable("End a member's live games in this channel, with no result")
    )
    @app_commands.describe(member=translatable("Whose games to end"))
    async def end(self, interaction: Interaction, member: discord.User) -> None:
        require_manage_messages(interaction)
        request = self.bot.request_from(interaction)
        if member.bot:
            raise RefusedError("Name the member who is playing, not a bot.")
        stopped = await stop_games(self.bot.games, request, member.id)
        for game in stopped.games:
            self.bot.boards.catch_up(game)
        if game_ids := [game.id for game in stopped.games]:
            log.info(
                "Moderator %d ended games %s of member %d in server %d",
                request.user_id, game_ids, member.id, request.guild_id,
            )  # fmt: skip
        visible = [one.id for one in stopped.other_channels if can_view(interaction, one)]
        answer = partial(messages.games_stopped, member.display_name, stopped, visible)
        await self.bot.replies.send_ephemeral(interaction, answer)

    # A server's settings.

    @dicemod.command(description=translatable("Set the language of public messages in this server"))
    @app_commands.describe(
        language=translatable("A language, or auto to follow the server's Discord language")
    )
    @app_commands.choices(language=_LANGUAGE_CHOICES)
    async def language(self, interaction: Interaction, language: str) -> None:
        require_manage_server(interaction)
        chosen = None if language == _AUTO else language
        await self.bot.servers.set_language(self.bot.request_from(interaction).guild_id, chosen)
        await self.bot.replies.send_ephemeral(interaction, partial(messages.language_set, chosen))

    @dicemod.command(description=translatable("Set when this server's days turn"))
    @app_commands.describe(zone=translatable("A time zone or its city, such as New York"))
    async def timezone(self, interaction: Interaction, zone: str) -> None:
        require_manage_server(interaction)
        request = self.bot.request_from(interaction)
        guild_id, now = request.guild_id, request.now.date
        # Suggestions do not stop a member from sending any other text.
        found = await asyncio.to_thread(timezones.find, zone, now)
        await self.bot.servers.set_timezone(guild_id, found, now)
        zone_changed(self.bot, guild_id)
        answer = partial(messages.timezone_set, self.bot.servers.get(guild_id).calendar, now)
        await self.bot.replies.send_ephemeral(interaction, answer)

    @timezone.autocomplete("zone")
    async def _suggest_zones(
        self, _interaction: Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        names = await asyncio.to_thread(timezones.suggest, typed)
        return [app_commands.Choice(name=name, value=name) for name in names]

    @dicemod.command(description=translatable("Post the daily puzzles in this channel each day"))
    @app_commands.describe(
        post=translatable("True to post here each day, or False to stop"),
        hour=translatable("The hour of this server's day, from 0 to 23 (default: 9)"),
    )
    async def daily(
        self, interaction: Interaction, post: bool, hour: app_commands.Range[int, 0, 23] = 9
    ) -> None:
        require_manage_server(interaction)
        await set_daily(self.bot, interaction, post, hour)

    # Erasures. Each command asks, and its Confirm button does the work.

    @app_commands.command(
        description=translatable("Erase your id and name from this bot's records, in every server")
    )
    async def forgetme(self, interaction: Interaction) -> None:
        request = self.bot.request_from(interaction)
        reach = await erasure.preview_forget_me(self.bot.db, request)
        confirm = actions.ForgetMe(await erasure.new_token(self.bot.db, request), request.user_id)
        question = partial(messages.forget_me_question, confirm, reach)
        await self.bot.replies.send_ephemeral(interaction, question)

    @on_press(actions.ForgetMe)
    async def _forget_me_confirmed(
        self, interaction: Interaction, button: actions.ForgetMe
    ) -> None:
        request = self._request_from_asker(interaction, button)
        await interaction.response.defer()
        guild_ids, reach = await erasure.forget_me(self.bot.games, request, button.token)
        log.info("A member erased themselves")
        done = partial(messages.forgot_me, bool(guild_ids), reach)
        await self._finish_erasure(interaction, guild_ids, done)

    @dicemod.command(description=translatable("Erase a member from this server's records"))
    @app_commands.describe(
        member=translatable("Whom to erase (an id works for someone who has left)")
    )
    async def forget(self, interaction: Interaction, member: discord.User) -> None:
        require_manage_server(interaction)
        request = self.bot.request_from(interaction)
        record = await erasure.preview_forget(self.bot.db, request, member.id)
        token = await erasure.new_token(self.bot.db, request)
        confirm = actions.ForgetMember(token, request.user_id, member.id)
        question = partial(messages.forget_question, confirm, record)
        await self.bot.replies.send_ephemeral(interaction, question)

    @on_press(actions.ForgetMember)
    async def _forget_confirmed(
        self, interaction: Interaction, button: actions.ForgetMember
    ) -> None:
        require_manage_server(interaction)
        request = self._request_from_asker(interaction, button)
        await interaction.response.defer()
        record = await erasure.forget(self.bot.games, request, button.token, button.user_id)
        log.info("Moderator %d erased a member from server %d", request.user_id, request.guild_id)
        done = partial(messages.forgot, record)
        await self._finish_erasure(interaction, [request.guild_id], done)

    @dicemod.command(description=translatable("Erase all of this server's games and records"))
    async def reset(self, interaction: Interaction) -> None:
        require_manage_server(interaction)
        request = self.bot.request_from(interaction)
        reach = await erasure.preview_reset(self.bot.db, request)
        confirm = actions.Reset(await erasure.new_token(self.bot.db, request), request.user_id)
        question = partial(messages.reset_question, confirm, reach)
        await self.bot.replies.send_ephemeral(interaction, question)

    @on_press(actions.Reset)
    async def _reset_confirmed(self, interaction: Interaction, button: actions.Reset) -> None:
        require_manage_server(interaction)
        request = self._request_from_asker(interaction, button)
        await interaction.response.defer()
        reach = await erasure.reset(self.bot.db, request, button.token)
        log.info("Moderator %d reset server %d", request.user_id, request.guild_id)
        done = partial(messages.was_reset, reach)
        await self._finish_erasure(interaction, [request.guild_id], done)

    @on_press(actions.Cancel)
    async def _cancelled(self, interaction: Interaction, button: actions.Cancel) -> None:
        request = self._request_from_asker(interaction, button)
        await erasure.cancel(self.bot.db, request, button.token)
        await self.bot.replies.edit_message(interaction, _CANCELLED)

    def _request_from_asker(self, interaction: Interaction, button: actions.OnQuestion) -> Request:
        """Return a press as a request. Raises `RefusedError` if the question was someone else's."""
        if interaction.user.id != button.asker:
            raise RefusedError("That question is for someone else. Run the command yourself.")
        return self.bot.request_from(interaction)

    async def _finish_erasure(
        self, interaction: Interaction, guild_ids: Collection[int], done: Draw
    ) -> None:
        """Clear the last traces of an erasure that is saved, and only then say ``done``.

        No expected failure may escape, because the usual error reply says that nothing changed.
        """
        try:
            await self.bot.boards.catch_up_all()
            for guild_id in guild_ids:
                await finish_purge(self.bot.db, guild_id)
            await self.bot.reports.until_sent(guild_ids)
            is_clean = await scrub(self.bot.db)
        except DatabaseUnavailableError:  # The sweep takes it up again.
            is_clean = False
        answer = done if is_clean else _ERASURE_UNFINISHED
        replace_question = partial(self.bot.replies.edit_response, ephemeral=True)
        for send in (replace_question, self.bot.replies.send_ephemeral):
            try:
                await send(interaction, answer)
                return
            except DELIVERY_ERRORS as error:
                log.warning("Could not say that an erasure is done: %r", error)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Moderation(bot))
