"""The one loop that does whatever is due: timers, boards, pings and tidying up."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection

from .app.servers import Shard
from .core.bot import Cog, PigPoker
from .core.errors import DatabaseUnavailableError
from .model.act import MINUTE
from .play import erasure, timers
from .store import displays, notes
from .store.timers import EVERYWHERE, Outage

log = logging.getLogger(__name__)

_STALL_SECONDS = MINUTE  # A pass this much later than planned means that the machine was away.
_BLIP_SECONDS = 3  # What the gateway misses in a shorter outage still arrives in time.
_HEARTBEAT_SECONDS = 10


class Sweep(Cog):
    """Makes a pass every second. A pass reads only the games for which something is due."""

    pause_seconds: float = 1

    def __init__(self, bot: PigPoker) -> None:
        super().__init__(bot)
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._was_interrupted = True
        self._failures_seen = 0
        self._more_to_resume = False
        self._down: set[int | Shard] = set()
        self._paused: set[int | Shard] = set()
        self._pass_began_at = self._next_pass_at = self._heartbeat_at = 0.0

    async def cog_load(self) -> None:
        """Start the loop."""
        await self.bot.db.run(displays.retry_now)
        self._tasks["sweep"] = asyncio.create_task(self._loop())

    async def cog_unload(self) -> None:
        """Stop. The next run takes everything up where it stopped."""
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)
        await self.bot.painter.stop()
        await _logging_failures("saving", self.bot.servers.save)
        await _logging_failures("saving", self.bot.painter.save)

    async def _loop(self) -> None:
        bot = self.bot
        while True:
            if bot.servers.shards_seen:  # A start that fails must leave the file as it was.
                for work in (bot.servers.save, self._run_timers, bot.painter.sweep):
                    await _logging_failures("sweep", work)
            self._next_pass_at = self._pass_began_at + self.pause_seconds
            try:
                await bot.wait_for("sweep_wanted", timeout=self.pause_seconds)
            except TimeoutError:
                bot.sweep_soon()  # discord.py keeps each wait that timed out until its event comes.

    async def _run_timers(self) -> None:
        bot, db = self.bot, self.bot.db
        now = bot.clock.now()
        self._was_interrupted |= now.steady - self._next_pass_at > _STALL_SECONDS
        self._pass_began_at = now.steady
        await self._follow_outages(now.steady)
        await timers.ring(db, now, self._outage(self._down))
        if now.steady - self._heartbeat_at >= _HEARTBEAT_SECONDS:
            await db.run(lambda conn: notes.write(conn, notes.Note.SWEPT_AT, int(now.steady)))
            self._heartbeat_at = now.steady
            self._start("checkpoint", db.checkpoint)
            self._start("tidying", self._tidy_up)
        faces = bot.looks.faces
        if faces.upload_at is not None and faces.upload_at <= now.steady:
            self._start("upload", lambda: faces.upload(bot, now.steady))

    async def _follow_outages(self, now: float) -> None:
        """Stop the timers of those who cannot reach the bot, and restart those of who can again."""
        bot, db = self.bot, self.bot.db
        failures = db.failures
        everyone_was_out = self._was_interrupted or failures != self._failures_seen
        if everyone_was_out:
            since = await db.run(lambda conn: notes.read(conn, notes.Note.SWEPT_AT))
            await timers.pause(db, EVERYWHERE, since or 0)
        shards = {Shard(number) for number in range(bot.shard_count or 1)}
        down = bot.servers.down_since | dict.fromkeys(shards - bot.servers.shards_seen, now)
        lasting = {place for place, since in down.items() if now - since >= _BLIP_SECONDS}
        if fresh := lasting - self._paused:
            await timers.pause(db, self._outage(fresh), min(down[place] for place in fresh))
        if everyone_was_out or self._more_to_resume or self._down - down.keys():
            self._more_to_resume = await timers.resume(db, bot.clock.now, self._outage(down))
        self._down, self._paused = set(down), lasting
        self._was_interrupted, self._failures_seen = False, failures

    def _outage(self, places: Collection[int | Shard]) -> Outage:
        servers = [one for one in places if not isinstance(one, Shard)]
        shards = [one.number for one in places if isinstance(one, Shard)]
        return Outage(servers, shards, self.bot.shard_count or 1)

    async def _tidy_up(self) -> None:
        bot = self.bot
        # Until Discord has listed the servers, one that seems gone may have the bot back.
        for guild_id in bot.servers.to_erase(bot.clock.steady()) if bot.is_ready() else ():
            await erasure.remove_server(bot.db, guild_id)
            bot.servers.note_erased(guild_id)
            log.info("Erasing server %d, which removed the bot.", guild_id)
        await erasure.tidy_up(bot.db, bot.clock.now())

    def _start(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        """Run slow work beside the loop, unless it is still running from last time."""
        if name not in self._tasks or self._tasks[name].done():
            self._tasks[name] = asyncio.create_task(_logging_failures(name, work))


async def _logging_failures(name: str, work: Callable[[], Awaitable[None]]) -> None:
    try:
        await work()
    except DatabaseUnavailableError:
        pass  # The database has logged it.
    except Exception:
        log.exception("The %s failed, and will be tried again", name)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Sweep(bot))
