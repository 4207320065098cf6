"""`/help`."""

from discord import app_commands

from .app.client import Cog, Interaction, PigPoker
from .app.replies import whisper
from .boards.help import guide


class Help(Cog):
    """The way in for a newcomer."""

    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """Learn the rules of Pig and dice poker, and the commands."""
        moderator = interaction.permissions.manage_messages
        await whisper(interaction, guide(self.bot.command_ids, moderator=moderator))


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Help(bot))
