"""`/dicemod` and `/forgetme`."""

import logging
from collections.abc import Collection
from functools import partial

import discord
from discord import Interaction, app_commands

from ..core.bot import Cog, PigPoker
from ..core.db.erasure import finish_purge, scrub
from ..core.errors import DatabaseUnavailableError, RefusedError
from ..core.network import DELIVERY_ERRORS
from ..core.permissions import can_view, require_manage_messages, require_manage_server
from ..core.request import Request
from ..core.text import translatable
from ..core.ui.languages import LANGUAGES
from ..core.ui.message import Draw
from . import actions, erasure
from . import messages as boards
from . import stopping as moderation

log = logging.getLogger(__name__)

_AUTO = "auto"
_LANGUAGE_CHOICES = [
    app_commands.Choice(name=_AUTO, value=_AUTO),
    *(app_commands.Choice(name=f"{code} · {name}", value=code) for code, name in LANGUAGES.items()),
]


class Moderation(Cog):
    """Stopping games, choosing the language and erasing records."""

    group = app_commands.Group(
        name="dicemod",
        description=translatable("Moderate dice games"),
        default_permissions=discord.Permissions(manage_messages=True),
    )

    async def cog_load(self) -> None:
        """Wire the buttons."""
        on_press = self.bot.router.on_press
        on_press(actions.ForgetMe, self._forget_me_confirmed)
        on_press(actions.ForgetMember, self._forget_confirmed)
        on_press(actions.Reset, self._reset_confirmed)
        on_press(actions.Cancel, self._cancelled)

    @group.command(
        description=translatable("End a member's live games in this channel, with no result")
    )
    @app_commands.describe(member=translatable("Whose games to end"))
    async def end(self, interaction: Interaction, member: discord.User) -> None:
        require_manage_messages(interaction)
        request = self.bot.request_from(interaction)
        if member.bot:
            raise RefusedError("Name the member who is playing, not a bot.")
        game_ids, spared, elsewhere = await moderation.stop_games(
            self.bot.games, request, member.id
        )
        if game_ids:
            await self.bot.boards.catch_up_all()
            log.info(
                "Moderator %d ended games %s of member %d in server %d",
                request.user_id, game_ids, member.id, request.guild_id,
            )  # fmt: skip
        visible = [channel_id for channel_id in elsewhere if can_view(interaction, channel_id)]
        done = partial(boards.games_stopped, member.display_name, len(game_ids), spared, visible)
        await self.bot.replies.send_ephemeral(interaction, done)

    @group.command(description=translatable("Set the language of public messages in this server"))
    @app_commands.describe(
        language=translatable("A language, or auto to follow the server's Discord language")
    )
    @app_commands.choices(language=_LANGUAGE_CHOICES)
    async def language(self, interaction: Interaction, language: str) -> None:
        chosen = None if language == _AUTO else language
        await self.bot.servers.set_language(self._managers_request(interaction).guild_id, chosen)
        await self.bot.replies.send_ephemeral(interaction, partial(boards.language_set, chosen))

    @group.command(description=translatable("Erase a member from this server's records"))
    @app_commands.describe(
        member=translatable("Whom to erase (an id works for someone who has left)")
    )
    async def forget(self, interaction: Interaction, member: discord.User) -> None:
        request = self._managers_request(interaction)
        name, games = await erasure.on_record(self.bot.db, request, member.id)
        confirm = actions.ForgetMember(
            await erasure.ask(self.bot.db, request), request.user_id, member.id
        )
        await self.bot.replies.send_ephemeral(
            interaction, partial(boards.forget_question, confirm, name, games)
        )

    @group.command(description=translatable("Erase all of this server's games and records"))
    async def reset(self, interaction: Interaction) -> None:
        request = self._managers_request(interaction)
        confirm = actions.Reset(await erasure.ask(self.bot.db, request), request.user_id)
        await self.bot.replies.send_ephemeral(interaction, partial(boards.reset_question, confirm))

    @app_commands.command(
        description=translatable("Erase your id and name from this bot's records, in every server")
    )
    async def forgetme(self, interaction: Interaction) -> None:
        request = self.bot.request_from(interaction)
        confirm = actions.ForgetMe(await erasure.ask(self.bot.db, request), request.user_id)
        await self.bot.replies.send_ephemeral(
            interaction, partial(boards.forget_me_question, confirm)
        )

    async def _forget_me_confirmed(
        self, interaction: Interaction, button: actions.ForgetMe
    ) -> None:
        request = _from_asker(self.bot.request_from(interaction), button)
        await interaction.response.defer()
        guild_ids = await erasure.forget_me(self.bot.games, request, button.token)
        log.info("A member erased themselves")
        await self._finish(interaction, guild_ids, boards.forgot_me)

    async def _forget_confirmed(
        self, interaction: Interaction, button: actions.ForgetMember
    ) -> None:
        request = _from_asker(self._managers_request(interaction), button)
        await interaction.response.defer()
        name, games = await erasure.forget(self.bot.games, request, button.token, button.user)
        log.info("Moderator %d erased a member from server %d", request.user_id, request.guild_id)
        await self._finish(interaction, [request.guild_id], partial(boards.forgot, name, games))

    async def _reset_confirmed(self, interaction: Interaction, button: actions.Reset) -> None:
        request = _from_asker(self._managers_request(interaction), button)
        await interaction.response.defer()
        await erasure.reset(self.bot.db, request, button.token)
        log.info("Moderator %d reset server %d", request.user_id, request.guild_id)
        await self._finish(interaction, [request.guild_id], boards.was_reset)

    async def _cancelled(self, interaction: Interaction, button: actions.Cancel) -> None:
        await erasure.cancel(
            self.bot.db, _from_asker(self.bot.request_from(interaction), button), button.token
        )
        await self.bot.replies.edit_message(interaction, boards.cancelled)

    def _managers_request(self, interaction: Interaction) -> Request:
        require_manage_server(interaction)
        return self.bot.request_from(interaction)

    async def _finish(
        self, interaction: Interaction, guild_ids: Collection[int], done: Draw
    ) -> None:
        """Say ``done`` only once it is true. The erasure is saved, so no failure may deny it."""
        try:
            await self.bot.boards.catch_up_all()
            for guild_id in guild_ids:
                await finish_purge(self.bot.db, guild_id)
            await self.bot.reports.until_sent(guild_ids)
            is_clean = await scrub(self.bot.db)
        except DatabaseUnavailableError:  # The sweep takes it up again.
            is_clean = False
        answer = done if is_clean else boards.erasure_unfinished
        for send in (
            partial(self.bot.replies.edit_response, ephemeral=True),
            self.bot.replies.send_ephemeral,
        ):
            try:
                await send(interaction, answer)
                return
            except DELIVERY_ERRORS as error:
                log.warning("Could not say that an erasure is done: %r", error)


def _from_asker(request: Request, button: actions.OnQuestion) -> Request:
    if request.user_id != button.asker:
        raise RefusedError("That question is for someone else. Run the command yourself.")
    return request


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Moderation(bot))
