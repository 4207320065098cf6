"""Starting and stopping the `Poster` with the bot."""

from ..core.bot import Cog, PigPoker
from .poster import Poster


class DailyPosts(Cog):
    """Holds the `Poster`. `/dicemod` reaches it through this package's `commands`."""

    def __init__(self, bot: PigPoker) -> None:
        super().__init__(bot)
        self.poster = Poster(bot)

    async def cog_load(self) -> None:
        await self.poster.start()
        self.bot.before_closing(self.poster.stop)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(DailyPosts(bot))
