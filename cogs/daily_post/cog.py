"""Sending each server's post once a day, and changing its setting between those sends."""

import asyncio
import contextlib
import logging
from collections import Counter
from datetime import date
from functools import partial
from weakref import WeakValueDictionary

import discord

from ..core.bot import PigPoker
from ..core.cog import Cog, repeat
from ..core.db.database import until_available
from ..core.delivery.planner import Outcome
from ..core.delivery.sender import Attempt
from ..core.errors import DatabaseUnavailableError
from ..core.network import UNKNOWN_CHANNEL
from ..core.retry import retry_delay
from ..core.sweep import cancel
from . import queries
from .schedule import DailyPost, ServerDay, due_time
from .sending import PostSender

log = logging.getLogger(__name__)

_LONGEST_RETRY_SECONDS = 30
_FINISH_SECONDS = 1
_STARTED_IN_A_SECOND = 100  # More than Discord takes. Thousands at once would hold up moves.
_CHECKED_AT_ONCE = 4  # So that moves get their turn at the database.


class Poster(Cog):
    """Sends the posts that are due. Whatever changes a server's row holds that server's lock."""

    def __init__(self, bot: PigPoker) -> None:
        super().__init__(bot)
        self._sender = PostSender(bot)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._using_database = asyncio.Semaphore(_CHECKED_AT_ONCE)
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._failures: Counter[int] = Counter()
        self._retry_at: dict[int, float] = {}

    async def cog_unload(self) -> None:
        """Give the requests under way a moment, since one that is cut off can cost its day."""
        await super().cog_unload()
        self._sender.is_stopping = True
        if tasks := list(self._tasks.values()):
            await asyncio.wait(tasks, timeout=_FINISH_SECONDS)
            await cancel(*tasks)

    # Each day's post.

    @repeat(seconds=1)
    async def _send_due(self) -> None:
        """Start a task for each server that is due, so that a slow channel delays no other."""
        now = self.bot.clock.now()
        async with self.bot.db.transaction() as conn:
            due = await queries.due(conn, now)
        ready = [
            guild_id
            for guild_id in due - self._tasks.keys()
            if self._sender.can_post_to(guild_id) and self._retry_at.get(guild_id, 0) <= now
        ]
        for guild_id in ready[:_STARTED_IN_A_SECOND]:
            self._tasks[guild_id] = asyncio.create_task(self._run_post(guild_id))

    async def _run_post(self, guild_id: int) -> None:
        """Post if it is due. Whatever goes wrong, the row stays due and is tried again."""
        is_done = False
        try:
            async with self._lock(guild_id):
                is_done = await self._post_if_due(guild_id)
        except DatabaseUnavailableError:
            pass  # The database has logged it.
        except Exception:
            if not self._failures[guild_id]:
                log.exception("The daily post of server %d failed, and will be retried", guild_id)
        del self._tasks[guild_id]
        if is_done:
            del self._failures[guild_id]
            self._retry_at.pop(guild_id, None)
        else:
            self._failures[guild_id] += 1
            delay = retry_delay(self._failures[guild_id], _LONGEST_RETRY_SECONDS)
            self._retry_at[guild_id] = self.bot.clock.now() + delay

    async def _post_if_due(self, guild_id: int) -> bool:
        """Return False if the post is still due afterwards."""
        post, server = await self._load(guild_id)
        now, channel_id = self.bot.clock.now(), post.channel_id
        if channel_id is None or due_time(post, server, now) > now:
            await self._save(post)
            return True
        if self._lacks_permission(guild_id, channel_id):
            await self._save(_refused(post, server.today, "the bot may not post embeds there"))
            return True
        post, sent = await self._sender.send(post, server, channel_id, in_background=True)
        if sent.error and sent.error.code == UNKNOWN_CHANNEL:
            post = post.turned_off(channel_deleted=True)
        elif sent.outcome is Outcome.REFUSED:
            post = _refused(post, server.today, str(sent.error))
        await self._save_after_try(post)
        return sent.outcome in (Outcome.DONE, Outcome.REFUSED)

    def _lacks_permission(self, guild_id: int, channel_id: int) -> bool:
        """Whether the bot knows so. Without Embed Links, Discord would just leave out the card."""
        guild = self.bot.get_guild(guild_id)
        channel = guild.get_channel_or_thread(channel_id) if guild else None
        if isinstance(channel, discord.Thread) and channel.parent is None:
            return False
        if channel is None or channel.guild.me is None:
            return False
        return not channel.permissions_for(channel.guild.me).embed_links

    # The setting.

    async def turn_on(
        self, guild_id: int, channel_id: int, hour: int | None
    ) -> tuple[DailyPost, ServerDay, Attempt | None]:
        """Send today's post to a channel, and if that works, have every day's come there.

        The `Attempt` is None if today's was sent before, or waits for yesterday's set to close.
        """
        async with self._lock(guild_id):
            post, server = await self._load(guild_id)
            now, today = self.bot.clock.now(), server.today
            if post.is_settled(today, now) or server.last_set_closes_at > now:
                post = post.turned_on(channel_id, hour, today)
                await self._save(post)
                return post, server, None
            active = post._replace(active_day=today)
            tried, sent = await self._sender.send(active, server, channel_id, in_background=False)
            if sent.outcome is Outcome.DONE:
                post = tried.turned_on(channel_id, hour, today)
            else:
                post = tried._replace(active_day=post.active_day)
            await self._save_after_try(post)
            return post, server, sent

    async def turn_off(self, guild_id: int) -> None:
        """Stop a server's post. One that is already on its way arrives before this returns."""
        async with self._lock(guild_id):
            post, _ = await self._load(guild_id)
            await self._save(post.turned_off())

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """The post stops if this was its channel."""
        await self._channel_deleted(channel.guild.id, channel.id)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        """The post stops if this was its thread."""
        await self._channel_deleted(event.guild_id, event.thread_id)

    async def _channel_deleted(self, guild_id: int, channel_id: int) -> None:
        with contextlib.suppress(DatabaseUnavailableError):  # The next post will find it out.
            async with self._lock(guild_id):
                post, _ = await self._load(guild_id)
                if post.channel_id == channel_id:
                    await self._save(post.turned_off(channel_deleted=True))

    # A server's row.

    async def _load(self, guild_id: int) -> tuple[DailyPost, ServerDay]:
        async with self._using_database, self.bot.db.transaction() as conn:
            return await queries.load(conn, guild_id, self.bot.clock.now())

    async def _save(self, post: DailyPost) -> None:
        async with self._using_database, self.bot.db.transaction() as conn:
            await queries.save(conn, post, self.bot.clock.now())

    async def _save_after_try(self, post: DailyPost) -> None:
        """Like `_save`, but wait out a locked database: a try cannot be taken back."""
        await until_available(partial(self._save, post))

    def _lock(self, guild_id: int) -> asyncio.Lock:
        return self._locks.setdefault(guild_id, asyncio.Lock())


def _refused(post: DailyPost, today: date, reason: str) -> DailyPost:
    """Return ``post`` as refused for today, and log the first refusal in a row."""
    if post.refused_day == date.min:
        log.warning(
            "Channel %d of server %d refused the daily post: %s",
            post.channel_id, post.guild_id, reason,
        )  # fmt: skip
    return post._replace(refused_day=today)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Poster(bot))
