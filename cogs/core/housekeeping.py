"""The chores that belong to no feature."""

import contextlib
import logging

from .bot import PigPoker
from .cog import Cog, repeat
from .dates import MINUTE
from .db import erasure, erasure_log
from .db.erasure_log import Erasure, Extent
from .network import DELIVERY_ERRORS

log = logging.getLogger(__name__)


class Housekeeping(Cog):
    """Looks after the database's file, old records, the drawn dice, and an API that is down."""

    @repeat(seconds=10)
    async def checkpoint(self) -> None:
        """Let the database's file alone hold every game."""
        await self.bot.db.checkpoint()

    @repeat(seconds=10)
    async def erase_what_has_lapsed(self) -> None:
        """Erase challenges that came to nothing, and finish any erasure that was cut short."""
        await erasure.tidy_up(self.bot.db, self.bot.clock.now())

    @repeat(seconds=10)
    async def erase_places_that_have_gone(self) -> None:
        """Erase the servers that removed the bot, and the places without it that nobody uses."""
        bot = self.bot
        # Until Discord has listed the servers, one that seems gone may have the bot back.
        await bot.wait_until_ready()
        if not bot.outages.is_connected():
            return
        now = bot.clock.now()
        due = await bot.servers.due_for_erasure(now)
        for guild_id in due:
            async with bot.db.transaction() as conn:
                await erasure.remove_place(conn, guild_id)
                await erasure_log.note(conn, Erasure(Extent.PLACE, guild_id), now)
            bot.servers.note_erased(guild_id)
            bot.outages.note_up(guild_id)
            log.info("Erasing server or DM %d, which no longer uses the bot.", abs(guild_id))
        if due:
            await bot.erasure_log.save()
            await erasure.tidy_up(bot.db, now)

    @repeat(seconds=10)
    async def save_erasure_log(self) -> None:
        """Write down any erasure that could not be written down when it was made."""
        await self.bot.erasure_log.save()

    @repeat(seconds=MINUTE)
    async def check_dice_emoji(self) -> None:
        """Upload any drawn dice that are missing."""
        await self.bot.dice_emoji.check()

    @repeat(seconds=0)
    async def probe_the_api(self) -> None:
        """Ask the API something while it is down or in doubt, since an idle bot would not know."""
        api = self.bot.api
        if api.down_since or api.is_in_doubt:
            with contextlib.suppress(*DELIVERY_ERRORS):
                await self.bot.application_info()
                api.note_outcome(worked=True)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Housekeeping(bot))
