"""`/help`, and its Privacy button."""

from functools import partial

from discord import Interaction, app_commands

from ..core.bot import Cog, PigPoker
from ..core.text import translatable
from ..core.ui.permissions import has_manage_messages, has_manage_server
from ..core.ui.router import on_press
from . import actions, pages

_WITH_MANAGE_MESSAGES = ("stats", "dicemod end")
_WITH_MANAGE_SERVER = (
    "dicemod daily",
    "dicemod timezone",
    "dicemod language",
    "dicemod forget",
    "dicemod reset",
)


class Help(Cog):
    """The way in for a newcomer."""

    @app_commands.command(description=translatable("Learn the games and the commands"))
    async def help(self, interaction: Interaction) -> None:
        tools: list[str] = []
        if has_manage_messages(interaction):  # Without it, Discord hides all of /dicemod.
            tools += _WITH_MANAGE_MESSAGES
            if has_manage_server(interaction):
                tools += _WITH_MANAGE_SERVER
        page = partial(pages.guide, self.bot.registry, self.bot.command_ids, tools)
        await self.bot.replies.send_ephemeral(interaction, page)

    @on_press(actions.Privacy)
    async def _privacy(self, interaction: Interaction, _button: actions.Privacy) -> None:
        app = self.bot.application
        assert app is not None, "known from login on"
        host = app.team.owner if app.team else app.owner
        page = partial(pages.privacy, host.name if host else None, app.privacy_policy_url)
        await self.bot.replies.send_ephemeral(interaction, page)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Help(bot))
