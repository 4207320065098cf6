"""`/help`, and its Privacy button."""

from functools import partial

from discord import Interaction, app_commands

from ..core.bot import Cog, PigPoker
from ..core.servers import REMOVAL_DAYS
from ..core.text import translatable
from . import actions
from .pages import guide, privacy


class Help(Cog):
    """The way in for a newcomer."""

    async def cog_load(self) -> None:
        """Wire the button."""
        self.bot.router.on_press(actions.Privacy, self._privacy)

    @app_commands.command(description=translatable("Learn the games and the commands"))
    async def help(self, interaction: Interaction) -> None:
        moderator = interaction.permissions.manage_messages
        await self.bot.replies.send_ephemeral(
            interaction, partial(guide, self.bot.registry, self.bot.command_ids, moderator)
        )

    async def _privacy(self, interaction: Interaction, _button: actions.Privacy) -> None:
        app = self.bot.application
        assert app is not None, "known from login on"
        host = app.team.owner if app.team else app.owner
        page = partial(privacy, host.name if host else None, app.privacy_policy_url, REMOVAL_DAYS)
        await self.bot.replies.send_ephemeral(interaction, page)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Help(bot))
