"""One try at sending a day's post, made so that no day gets two."""

import asyncio
import contextlib
from datetime import date

from ..core.bot import PigPoker
from ..core.delivery.planner import Outcome
from ..core.delivery.queue import Bucket
from ..core.delivery.sender import Attempt
from . import queries, recap
from .schedule import DailyPost, ServerDay

_PREPARED_AT_ONCE = 8  # With the queue's own pace, this many at once stay within Discord's limit.


class PostSender:
    """Prepares and sends posts. Call it with the server's lock held.

    Thousands of servers may be due in the same second. Only a few posts are prepared at a time,
    as fast as the queue takes them, so that no move waits behind their queries.
    """

    def __init__(self, bot: PigPoker) -> None:
        self._bot = bot
        self._preparing = asyncio.Semaphore(_PREPARED_AT_ONCE)
        self._reading = asyncio.Lock()  # Several reads at once would crowd out moves.
        self.is_stopping = False
        """Once this is set, no further request is made."""

    def can_post_to(self, guild_id: int) -> bool:
        """Whether a server has the bot, and can be reached now."""
        has_bot = self._bot.servers.get(guild_id).has_bot
        return has_bot and self._bot.outages.is_reachable(guild_id) and not self.is_stopping

    async def send(
        self, post: DailyPost, server: ServerDay, channel_id: int, *, in_background: bool
    ) -> tuple[DailyPost, Attempt]:
        """Try to send today's post to a channel. Returns ``post`` as it must then be saved."""
        bot, guild_id, today = self._bot, post.guild_id, server.today
        bucket = Bucket(guild_id, channel_id, is_edit=False)

        def is_too_late() -> bool:
            now = bot.clock.now()
            is_another_day = bot.servers.get(guild_id).calendar.day_at(now) != today
            return is_another_day or post.is_settled(today, now)

        # The turn lasts until Discord answers. A place among those being prepared does not, so a
        # slow channel delays no other.
        async with contextlib.AsyncExitStack() as until_sent:
            async with self._preparing if in_background else contextlib.nullcontext():
                until_sent.enter_context(bot.reports.unsent(guild_id))
                async with self._reading:
                    facts = await recap.read(bot, post, server)
                turn = bot.queue.turn(bucket, in_background=in_background)
                await until_sent.enter_async_context(turn)
                if is_too_late() or not self.can_post_to(guild_id):
                    return post, Attempt(Outcome.FAILED)
                trying = post.trying(today, bot.clock.now())
                async with bot.db.transaction() as conn:
                    await queries.save(conn, trying, bot.clock.now())
            message = recap.message(facts, bot.writers.for_server(guild_id))
            nonce = f"{guild_id:x}:{today.toordinal()}"  # In hex, to fit 25 characters.
            sent = await bot.sender.send_as_bot(channel_id, message, nonce, is_too_late)

        if sent.outcome is Outcome.DONE:
            return trying._replace(sent_day=today, refused_day=date.min), sent
        return (trying if sent.is_unanswered else post), sent
