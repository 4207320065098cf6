"""Starting and stopping the `Poster` with the bot."""

from ..core.bot import Cog, PigPoker
from .poster import Poster

_CHECK_SECONDS = 5


class DailyPosts(Cog):
    """Has the sweep send the posts that are due. `/dicemod` reaches it through `commands`."""

    def __init__(self, bot: PigPoker) -> None:
        super().__init__(bot)
        self.poster = Poster(bot)

    async def cog_load(self) -> None:
        await self.poster.start()
        self.bot.sweep.repeat(self.poster.send_due, seconds=_CHECK_SECONDS)
        self.bot.before_closing(self.poster.stop)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(DailyPosts(bot))
