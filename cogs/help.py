"""`/help`, and its Privacy button."""

from functools import partial

from discord import app_commands

from .app.replies import Interaction, whisper
from .app.servers import REMOVAL_DAYS
from .boards import actions, commands
from .boards.help import guide, privacy
from .core.bot import Cog, PigPoker


class Help(Cog):
    """The way in for a newcomer."""

    async def cog_load(self) -> None:
        """Wire the button."""
        self.bot.router.on_press(actions.Privacy, self._privacy)

    @app_commands.command(description=commands.HELP)
    async def help(self, interaction: Interaction) -> None:
        moderator = interaction.permissions.manage_messages
        await whisper(interaction, partial(guide, self.bot.command_ids, moderator))

    async def _privacy(self, interaction: Interaction, _button: actions.Privacy) -> None:
        app = self.bot.application
        assert app is not None, "known from login on"
        host = app.team.owner if app.team else app.owner
        page = partial(privacy, host.name if host else None, app.privacy_policy_url, REMOVAL_DAYS)
        await whisper(interaction, page)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Help(bot))
