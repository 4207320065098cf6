"""Sending each server's post once a day, and changing its setting between those sends."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial
from weakref import WeakValueDictionary

from ..core.bot import PigPoker
from ..core.cog import Cog, repeat
from ..core.dates import MINUTE, Calendar
from ..core.db.database import until_available
from ..core.delivery.planner import Outcome
from ..core.delivery.queue import Bucket
from ..core.delivery.sender import Attempt
from ..core.errors import DatabaseUnavailableError
from ..core.sweep import cancel
from . import queries, recap
from .schedule import DailyPost, due_time

log = logging.getLogger(__name__)

_CHECK_SECONDS = 5
_PREPARED_AT_ONCE = 8  # With the queue's own pace, this many at once stay within Discord's limit.
_RETRY_SECONDS = 15
_REST_AFTER_ERROR_SECONDS = 10 * MINUTE
_FINISH_SECONDS = 1


class Poster(Cog):
    """Sends the posts that are due. Whatever changes a server's row holds that server's lock.

    Thousands of servers may be due in the same second. Only a few posts are prepared at a time,
    as fast as the queue takes them, so that no move waits behind their queries.
    """

    def __init__(self, bot: PigPoker) -> None:
        super().__init__(bot)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._slots = asyncio.Semaphore(_PREPARED_AT_ONCE)
        self._reading = asyncio.Lock()  # Several reads at once would crowd out moves.
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._to_check: set[int] = set()
        """The servers whose saved due time may be wrong."""
        self._is_stopping = False

    async def cog_load(self) -> None:
        """Have every due time checked, as a run can end amid a change of zone."""
        await super().cog_load()
        async with self.bot.db.transaction() as conn:
            self._to_check = await queries.turned_on(conn)

    async def cog_unload(self) -> None:
        """Give the requests under way a moment, since one that is cut off can cost its day."""
        await super().cog_unload()
        self._is_stopping = True
        if tasks := list(self._tasks.values()):
            await asyncio.wait(tasks, timeout=_FINISH_SECONDS)
            await cancel(*tasks)

    def check_again(self, guild_id: int) -> None:
        """Have a server's due time worked out afresh."""
        self._to_check.add(guild_id)

    @repeat(seconds=_CHECK_SECONDS)
    async def _send_due(self) -> None:
        """Start a task for each server that is due, so that a slow channel delays no other."""
        async with self.bot.db.transaction() as conn:
            due = await queries.due(conn, self._now())
        for guild_id in (due | self._to_check) - self._tasks.keys():
            if self._can_post_to(guild_id):
                self._to_check.discard(guild_id)
                self._tasks[guild_id] = asyncio.create_task(self._run_post(guild_id))

    async def turn_on(
        self, guild_id: int, channel_id: int, hour: int | None, may_post: bool
    ) -> Attempt | None:
        """Send today's post to a channel, and if that works, have every day's come there.

        Returns None if today's has been sent before. Then ``may_post`` decides in its place.
        """
        async with self._lock(guild_id):
            post, today = await self._load(guild_id)
            setting = partial(
                DailyPost._replace,
                channel_id=channel_id,
                hour=post.hour if hour is None else hour,
                active_day=today,
                refused_day=date.min,
            )
            if post.is_settled(today, self._now()):
                if may_post:
                    await self._save(setting(post))
                return None
            post, sent = await self._try(post, channel_id, today)
            await self._record(setting(post) if sent.outcome is Outcome.DONE else post)
            return sent

    async def turn_off(self, guild_id: int) -> None:
        """Stop a server's post. One that is already on its way arrives before this returns."""
        async with self._lock(guild_id):
            post, _ = await self._load(guild_id)
            if post.channel_id:
                await self._save(post._replace(channel_id=None))

    async def _run_post(self, guild_id: int) -> None:
        try:
            async with contextlib.AsyncExitStack() as slot:
                await slot.enter_async_context(self._slots)
                async with self._lock(guild_id):
                    await self._post_if_due(guild_id, free_slot=slot.aclose)
        except DatabaseUnavailableError:
            self.check_again(guild_id)
        except Exception:
            log.exception("The daily post of server %d failed, and will be tried again", guild_id)
            await asyncio.sleep(_REST_AFTER_ERROR_SECONDS)
        finally:
            del self._tasks[guild_id]

    async def _post_if_due(self, guild_id: int, free_slot: Callable[[], Awaitable[None]]) -> None:
        if not self._can_post_to(guild_id):
            self.check_again(guild_id)
            return
        post, today = await self._load(guild_id)
        if post.channel_id is None:
            return
        if due_time(post, self._calendar(guild_id), self._now()) > self._now():
            await self._save(post)
            return
        after, sent = await self._try(post, post.channel_id, today, free_slot)
        if sent.outcome is Outcome.REFUSED:
            if post.refused_day == date.min:
                log.warning(
                    "Channel %d of server %d refused the daily post: %s",
                    post.channel_id, guild_id, sent.error,
                )  # fmt: skip
            after = after._replace(refused_day=today)
        await self._record(after)

    async def _try(
        self,
        post: DailyPost,
        channel_id: int,
        today: date,
        free_slot: Callable[[], Awaitable[None]] | None = None,
    ) -> tuple[DailyPost, Attempt]:
        """Try once to send today's post, and return it as it should then be saved.

        A scheduled post goes in the background, and frees its slot just before its request.
        """
        bot, guild_id = self.bot, post.guild_id
        bucket = Bucket(guild_id, channel_id, is_edit=False)

        def is_too_late() -> bool:
            now = self._now()
            return self._calendar(guild_id).day_at(now) != today or post.is_settled(today, now)

        with bot.reports.unsent(guild_id):
            async with self._reading:
                facts = await recap.read(bot, post, today)
            async with bot.queue.turn(bucket, in_background=free_slot is not None):
                if is_too_late() or not self._can_post_to(guild_id):
                    return post, Attempt(Outcome.FAILED)
                trying = post.trying(today, self._now())
                await self._save(trying)
                if free_slot:
                    await free_slot()
                message = recap.message(facts, bot.writers.for_server(guild_id))
                nonce = f"{guild_id:x}:{today.toordinal()}"  # In hex, to fit 25 characters.
                sent = await bot.sender.send_as_bot(channel_id, message, nonce, is_too_late)
        if sent.outcome is Outcome.DONE:
            return trying._replace(sent_day=today, refused_day=date.min), sent
        return (trying if sent.is_unanswered else post), sent

    async def _load(self, guild_id: int) -> tuple[DailyPost, date]:
        """Return a server's post with its `active_day` brought up to date, and the server's day."""
        async with self.bot.db.transaction() as conn:
            today = self._calendar(guild_id).day_at(self._now())
            post = await queries.load(conn, guild_id)
            if post.channel_id:
                last_played = await queries.last_played(conn, guild_id, before=today)
                post = post._replace(active_day=max(post.active_day, last_played))
        return post, today

    async def _save(self, post: DailyPost) -> None:
        async with self.bot.db.transaction() as conn:
            await queries.save(conn, post, self._next_look(post))

    async def _record(self, post: DailyPost) -> None:
        """Like `_save`, but wait out a locked database: a try cannot be taken back."""
        await until_available(partial(self._save, post))

    def _next_look(self, post: DailyPost) -> int | None:
        """Return when the post is due. If it is due already, it has just been tried."""
        if post.channel_id is None:
            return None
        now = self._now()
        due_at = due_time(post, self._calendar(post.guild_id), now)
        return min(due_at, now + queries.LONGEST_WAIT) if due_at > now else now + _RETRY_SECONDS

    def _can_post_to(self, guild_id: int) -> bool:
        has_bot = self.bot.servers.get(guild_id).has_bot
        return has_bot and self.bot.outages.is_reachable(guild_id) and not self._is_stopping

    def _calendar(self, guild_id: int) -> Calendar:
        return self.bot.servers.get(guild_id).calendar

    def _now(self) -> int:
        return int(self.bot.clock.now())

    def _lock(self, guild_id: int) -> asyncio.Lock:
        return self._locks.setdefault(guild_id, asyncio.Lock())


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Poster(bot))
