"""`/dicemod` and `/forgetme`."""

import contextlib
import logging

import discord
from discord import app_commands

from .app import delivery
from .app.client import Cog, Interaction, PigPoker
from .app.context import act_of, manager_act, moderator_act
from .app.replies import fields, whisper
from .boards import confirm, text
from .boards.message import Action, Message
from .errors import DatabaseUnavailableError, RefusedError
from .play import moderation
from .play.act import Act

log = logging.getLogger(__name__)


class Moderation(Cog):
    """Stopping games and erasing records."""

    group = app_commands.Group(
        name="dicemod",
        description="Moderate dice games",
        default_permissions=discord.Permissions(manage_messages=True),
    )

    async def cog_load(self) -> None:
        """Wire the buttons."""
        self.bot.buttons |= {
            Action.FORGET_ME: self._forget_me_confirmed,
            Action.FORGET_MEMBER: self._forget_confirmed,
            Action.RESET: self._reset_confirmed,
            Action.CANCEL: self._cancelled,
        }

    @group.command()
    @app_commands.describe(member="Whose games to end")
    async def end(self, interaction: Interaction, member: discord.User) -> None:
        """End a member's live games in this channel, with no result for anyone."""
        act = moderator_act(interaction)
        stopped = await moderation.stop_games(self.bot.db, act, member.id)
        if not stopped:
            raise RefusedError(
                f"{member.mention} has no live game in this channel. Run this where the game is."
            )
        log.info(
            "Moderator %d ended games %s of member %d in server %d",
            act.user_id, stopped, member.id, act.guild_id,
        )  # fmt: skip
        done = f"Ended {text.count(len(stopped), 'game')} of {member.mention}, with no result."
        await whisper(interaction, Message(content=done))
        await delivery.repaint(self.bot, stopped)

    @group.command()
    @app_commands.describe(member="Whom to erase (an id works for someone who has left)")
    async def forget(self, interaction: Interaction, member: discord.User) -> None:
        """Erase a member from this server's records."""
        act = manager_act(interaction)
        token = await moderation.ask(self.bot.db, act)
        await whisper(interaction, confirm.forget_member(token, act.user_id, member.id))

    @group.command()
    async def reset(self, interaction: Interaction) -> None:
        """Erase all of this server's games and records."""
        act = manager_act(interaction)
        token = await moderation.ask(self.bot.db, act)
        await whisper(interaction, confirm.reset(token, act.user_id))

    @app_commands.command()
    async def forgetme(self, interaction: Interaction) -> None:
        """Erase your id and name from this bot's records, in every server."""
        act = act_of(interaction)
        token = await moderation.ask(self.bot.db, act)
        await whisper(interaction, confirm.forget_me(token, act.user_id))

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Erase a server that has removed the bot. An outage is a different event."""
        await moderation.leave_server(self.bot.db, guild.id)
        log.info("Removed from server %d: erasing its records", guild.id)
        await moderation.finish_erasing(self.bot.db)

    async def _forget_me_confirmed(self, interaction: Interaction, token: int, asker: int) -> None:
        act = _from_asker(act_of(interaction), asker)
        await interaction.response.defer()
        ended = await moderation.forget(self.bot.db, act, token, asker, everywhere=True)
        log.info("A member erased themselves")
        await self._finish(interaction, "Done. Your id and name are erased everywhere.", ended)

    async def _forget_confirmed(
        self, interaction: Interaction, token: int, asker: int, user_id: int
    ) -> None:
        act = _from_asker(manager_act(interaction), asker)
        await interaction.response.defer()
        ended = await moderation.forget(self.bot.db, act, token, user_id, everywhere=False)
        log.info("Moderator %d erased member %d from server %d", asker, user_id, act.guild_id)
        await self._finish(interaction, "Done. They are erased from this server's records.", ended)

    async def _reset_confirmed(self, interaction: Interaction, token: int, asker: int) -> None:
        act = _from_asker(manager_act(interaction), asker)
        await interaction.response.defer()
        await moderation.reset(self.bot.db, act, token)
        log.info("Moderator %d reset server %d", asker, act.guild_id)
        await self._finish(interaction, "Done. This server's records are erased.", [])

    async def _cancelled(self, interaction: Interaction, token: int, asker: int) -> None:
        await moderation.cancel(self.bot.db, _from_asker(act_of(interaction), asker), token)
        cancelled = Message(content="Cancelled. Nothing was erased.")
        await interaction.response.edit_message(**fields(cancelled))

    async def _finish(self, interaction: Interaction, done: str, ended: list[int]) -> None:
        with contextlib.suppress(DatabaseUnavailableError):  # The sweep takes it up again.
            await moderation.finish_erasing(self.bot.db)
        await interaction.edit_original_response(**fields(Message(content=done)))
        await delivery.repaint(self.bot, ended)


def _from_asker(act: Act, asker: int) -> Act:
    if act.user_id != asker:
        raise RefusedError("That question is for someone else. Run the command yourself.")
    return act


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Moderation(bot))
