"""`/dicemod` and `/forgetme`."""

import logging
from collections.abc import Collection
from functools import partial

import discord
from discord import app_commands

from .app.context import act_of, can_see, manager_act, moderator_act
from .app.replies import Interaction, fill_in, replace_message, whisper
from .boards import actions, commands
from .boards import moderation as boards
from .boards.languages import LANGUAGES
from .boards.message import Draw
from .core.bot import Cog, PigPoker
from .core.errors import DatabaseUnavailableError
from .core.network import DELIVERY_ERRORS
from .model.act import Act
from .model.refusal import RefusedError, Why
from .play import erasure, moderation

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
        description=commands.DICEMOD,
        default_permissions=discord.Permissions(manage_messages=True),
    )

    async def cog_load(self) -> None:
        """Wire the buttons."""
        on_press = self.bot.router.on_press
        on_press(actions.ForgetMe, self._forget_me_confirmed)
        on_press(actions.ForgetMember, self._forget_confirmed)
        on_press(actions.Reset, self._reset_confirmed)
        on_press(actions.Cancel, self._cancelled)

    @group.command(description=commands.DICEMOD_END)
    @app_commands.describe(member=commands.WHOSE_GAMES)
    async def end(self, interaction: Interaction, member: discord.User) -> None:
        act = moderator_act(interaction)
        if member.bot:
            raise RefusedError(Why.BOTS_HAVE_NO_GAMES)
        game_ids, spared, elsewhere = await moderation.stop_games(self.bot.db, act, member.id)
        if game_ids:
            self.bot.sweep_soon()
            log.info(
                "Moderator %d ended games %s of member %d in server %d",
                act.user_id, game_ids, member.id, act.guild_id,
            )  # fmt: skip
        visible = [channel_id for channel_id in elsewhere if can_see(interaction, channel_id)]
        done = partial(boards.games_stopped, member.display_name, len(game_ids), spared, visible)
        await whisper(interaction, done)

    @group.command(description=commands.DICEMOD_LANGUAGE)
    @app_commands.describe(language=commands.LANGUAGE)
    @app_commands.choices(language=_LANGUAGE_CHOICES)
    async def language(self, interaction: Interaction, language: str) -> None:
        chosen = None if language == _AUTO else language
        await self.bot.servers.set_language(manager_act(interaction).guild_id, chosen)
        await whisper(interaction, partial(boards.language_set, chosen))

    @group.command(description=commands.DICEMOD_FORGET)
    @app_commands.describe(member=commands.WHOM_TO_ERASE)
    async def forget(self, interaction: Interaction, member: discord.User) -> None:
        act = manager_act(interaction)
        name, games = await erasure.on_record(self.bot.db, act, member.id)
        confirm = actions.ForgetMember(await erasure.ask(self.bot.db, act), act.user_id, member.id)
        await whisper(interaction, partial(boards.forget_question, confirm, name, games))

    @group.command(description=commands.DICEMOD_RESET)
    async def reset(self, interaction: Interaction) -> None:
        act = manager_act(interaction)
        confirm = actions.Reset(await erasure.ask(self.bot.db, act), act.user_id)
        await whisper(interaction, partial(boards.reset_question, confirm))

    @app_commands.command(description=commands.FORGET_ME)
    async def forgetme(self, interaction: Interaction) -> None:
        act = act_of(interaction)
        confirm = actions.ForgetMe(await erasure.ask(self.bot.db, act), act.user_id)
        await whisper(interaction, partial(boards.forget_me_question, confirm))

    async def _forget_me_confirmed(
        self, interaction: Interaction, button: actions.ForgetMe
    ) -> None:
        act = _from_asker(act_of(interaction), button)
        await interaction.response.defer()
        guild_ids = await erasure.forget_me(self.bot.db, act, button.token)
        log.info("A member erased themselves")
        await self._finish(interaction, guild_ids, boards.forgot_me)

    async def _forget_confirmed(
        self, interaction: Interaction, button: actions.ForgetMember
    ) -> None:
        act = _from_asker(manager_act(interaction), button)
        await interaction.response.defer()
        name, games = await erasure.forget(self.bot.db, act, button.token, button.user)
        log.info("Moderator %d erased a member from server %d", act.user_id, act.guild_id)
        await self._finish(interaction, [act.guild_id], partial(boards.forgot, name, games))

    async def _reset_confirmed(self, interaction: Interaction, button: actions.Reset) -> None:
        act = _from_asker(manager_act(interaction), button)
        await interaction.response.defer()
        await erasure.reset(self.bot.db, act, button.token)
        log.info("Moderator %d reset server %d", act.user_id, act.guild_id)
        await self._finish(interaction, [act.guild_id], boards.was_reset)

    async def _cancelled(self, interaction: Interaction, button: actions.Cancel) -> None:
        await erasure.cancel(self.bot.db, _from_asker(act_of(interaction), button), button.token)
        await replace_message(interaction, boards.cancelled)

    async def _finish(
        self, interaction: Interaction, guild_ids: Collection[int], done: Draw
    ) -> None:
        """Say ``done`` only once it is true. The erasure is saved, so no failure may deny it."""
        self.bot.sweep_soon()
        try:
            for guild_id in guild_ids:
                await erasure.finish_purge(self.bot.db, guild_id)
            await self.bot.desk.until_sent(guild_ids)
            is_clean = await erasure.scrub(self.bot.db)
        except DatabaseUnavailableError:  # The sweep takes it up again.
            is_clean = False
        answer = done if is_clean else boards.erasure_unfinished
        for send in (partial(fill_in, private=True), whisper):
            try:
                await send(interaction, answer)
                return
            except DELIVERY_ERRORS as error:
                log.warning("Could not say that an erasure is done: %r", error)


def _from_asker(act: Act, button: actions.OnQuestion) -> Act:
    if act.user_id != button.asker:
        raise RefusedError(Why.NOT_YOUR_QUESTION)
    return act


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Moderation(bot))
