"""Whether boards stay true when Discord is slow and holds the bot to its rate limits."""

import asyncio
import itertools
import tempfile
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from pathlib import Path

from .boards import Audit
from .figure import Figure
from .limited import Limited
from .loopback import Change, Route
from .payloads import CHANNEL_ID, ELSEWHERE, FIRST_USER_ID, Place
from .players import Duellists, Players, TablePlayers, Typist, play_all, start_all
from .process import Process, fresh, running

_RIGHT_WITHIN_SECONDS = 15
_CHOICE_SECONDS = 20
_UNFELT_SECONDS = 3
_DOWNTIME_SECONDS = 10  # Enough to move every deadline, so that each duel's board needs an edit.
_ARCHIVED = (400, 50083)


class Members:
    """Hands out user ids, so that nobody is in two games."""

    def __init__(self) -> None:
        self._ids = itertools.count(FIRST_USER_ID)

    def one(self) -> int:
        """Return a new member."""
        return next(self._ids)

    def some(self, count: int) -> list[int]:
        """Return ``count`` new members."""
        return [self.one() for _ in range(count)]


class Bystanders:
    """Members of another server, each game in a channel of its own, who should notice nothing.

    The typists start before a restart and move once after it. The bot then has no token for their
    old boards, and must edit them by id. At the tables, the first choice runs out of time.
    """

    def __init__(self, discord: Limited, members: Members, typists: int, tables: int) -> None:
        self._discord = discord
        places = (Place(ELSEWHERE.channel_id - at, ELSEWHERE.guild_id) for at in itertools.count())
        self.typists = [Typist(discord, members.one(), next(places)) for _ in range(typists)]
        self.tables = [
            TablePlayers(discord, members.some(2), next(places), dawdling=1) for _ in range(tables)
        ]

    @property
    def history(self) -> list[Change]:
        """The changes to their boards."""
        channels = {players.board["channel_id"] for players in (*self.typists, *self.tables)}
        return [one for one in self._discord.history if one.message["channel_id"] in channels]

    async def before_restart(self) -> None:
        """Give each typist a board."""
        await start_all(self.typists)

    async def after_restart(self, gap: float = 1) -> None:
        """Have one typist move every ``gap`` seconds, and one table start every four gaps.

        Tables that time out one right after another can keep a place in a queue for each other,
        which would hide a delay.
        """

        async def type_once(number: int, typist: Typist) -> None:
            await asyncio.sleep(number * gap)
            await typist.move()

        async def time_out_once(number: int, table: TablePlayers) -> None:
            await asyncio.sleep(number * 4 * gap)
            await table.start()
            await table.move()

        await asyncio.gather(
            *itertools.starmap(type_once, enumerate(self.typists)),
            *itertools.starmap(time_out_once, enumerate(self.tables)),
        )


async def busy_channel(discord: Limited) -> AsyncIterator[Figure]:
    """Ten typists, three tables and four duels in one channel, for a minute."""
    members = Members()
    typists = [Typist(discord, member) for member in members.some(10)]
    lobby = asyncio.Lock()
    tables = [TablePlayers(discord, members.some(4), dawdling=0.3, lobby=lobby) for _ in range(3)]
    duels = [Duellists(discord, members.some(2)) for _ in range(4)]
    everyone = [*typists, *tables, *duels]
    async with fresh(discord):
        await start_all(everyone)
        await play_all(everyone, seconds=60)
        audit = await _audit_once_right(discord)
    yield Figure("old boards", len(audit.edits_once_old), at_least=1)
    yield Figure("  most edits of one", max(audit.edits_once_old.values()), at_most=1)
    for figure in (*_waits(audit), *time_outs(tables), *_requests(discord)):
        yield figure


async def restart(discord: Limited) -> AsyncIterator[Figure]:
    """14 duels in one channel, which play on after a restart."""
    members = Members()
    duels = [Duellists(discord, members.some(2)) for _ in range(14)]
    with tempfile.TemporaryDirectory() as folder:
        async with running(discord, Path(folder)) as bot:
            await start_all(duels)
            await play_all(duels, seconds=3)
            await _take_down(bot)
        async with running(discord, Path(folder)):
            # They come back one by one, so that some boards are waiting for an edit by then.
            await asyncio.gather(*(_play_later(duel, at, 20) for at, duel in enumerate(duels)))
            audit = await _audit_once_right(discord)
    yield Figure("times that a board went backwards", len(audit.steps_back), at_most=0)
    yield Figure("  by at most", max((one.moves for one in audit.steps_back), default=0), "moves")
    for figure in (*_waits(audit), *_requests(discord)):
        yield figure


async def six_tables(discord: Limited) -> AsyncIterator[Figure]:
    """Six tables of six in one channel, for a minute."""
    members = Members()
    lobby = asyncio.Lock()
    tables = [TablePlayers(discord, members.some(6), lobby=lobby) for _ in range(6)]
    async with fresh(discord):
        await start_all(tables)
        await play_all(tables, seconds=60)
        audit = await _audit_once_right(discord)
    crossed = sum(step.route is Route.ANSWER for step in audit.steps_back)
    yield Figure("boards put back by answers that crossed", crossed)
    yield Figure("boards put back by any other edit", len(audit.steps_back) - crossed, at_most=0)
    for figure in (*_waits(audit), *_requests(discord)):
        yield figure


async def backlog(discord: Limited) -> AsyncIterator[Figure]:
    """Another server, while 200 duels in one channel need an edit after a restart."""
    # At 5 edits in 5 seconds, the backlog outlasts the other server's first time-outs.
    async for figure in _felt_elsewhere(discord, [Place()] * 200, refusal=None):
        yield figure


async def refusals(discord: Limited) -> AsyncIterator[Figure]:
    """Another server, while duels in 300 archived threads need an edit after a restart."""
    threads = [Place(CHANNEL_ID + at, parent_id=CHANNEL_ID) for at in range(1, 301)]
    async for figure in _felt_elsewhere(discord, threads, refusal=_ARCHIVED):
        yield figure


async def _felt_elsewhere(
    discord: Limited, places: list[Place], refusal: tuple[int, int] | None
) -> AsyncIterator[Figure]:
    """Leave a duel in each of ``places``, restart, and see how late the bystanders' boards are."""
    members = Members()
    bystanders = Bystanders(discord, members, typists=20, tables=6)
    with tempfile.TemporaryDirectory() as folder:
        async with running(discord, Path(folder)) as bot:
            await start_all(Duellists(discord, members.some(2), place) for place in places)
            await bystanders.before_restart()
            await _take_down(bot)
        if refusal:
            discord.refusals = {place.channel_id: refusal for place in places}
        async with running(discord, Path(folder)) as bot:
            await bystanders.after_restart()
            await _audit_once_right(discord)
    slowest = max(Audit(bystanders.history).waits)
    yield Figure("their old boards shrink within", slowest, "s", at_most=_UNFELT_SECONDS)
    for figure in (*time_outs(bystanders.tables), *_requests(discord)):
        yield figure
    if refusal:
        yield Figure("edits refused", discord.statuses[refusal[0]], at_least=1)
        yield Figure("warnings in the log", bot.log.count("WARNING"), at_most=5)


async def _take_down(bot: Process) -> None:
    await bot.stop()
    await asyncio.sleep(_DOWNTIME_SECONDS)


async def _play_later(players: Players, pause: float, until: float) -> None:
    await asyncio.sleep(pause)
    await players.play(until - pause)


async def _audit_once_right(discord: Limited) -> Audit:
    """Wait until no board is wrong, or one is past its time, and return the audit."""
    give_up_at = time.monotonic() + _RIGHT_WITHIN_SECONDS + 1
    while True:
        await asyncio.sleep(1)  # Also for an edit that is still on its way.
        audit = Audit(discord.history)
        if not audit.wrong_since or time.monotonic() > give_up_at:
            return audit


def _waits(audit: Audit) -> Iterator[Figure]:
    waits, limit = audit.waits, _RIGHT_WITHIN_SECONDS
    yield Figure("every board right within", max(waits, default=0), "s", at_most=limit)
    yield Figure(f"  boards wrong for over {limit} s", sum(wait > limit for wait in waits))


def time_outs(tables: Sequence[TablePlayers]) -> Iterator[Figure]:
    """Yield how close to their 20 seconds the choices at ``tables`` ran out."""
    late = [seconds - _CHOICE_SECONDS for table in tables for seconds in table.time_outs]
    yield Figure("time-outs at tables", len(late), at_least=1)
    yield Figure("  earliest shown, after the 20 s", min(late, default=0), "s", at_least=0)
    yield Figure("  latest shown", max(late, default=0), "s", at_most=_UNFELT_SECONDS)


def _requests(discord: Limited) -> Iterator[Figure]:
    routes = [change.route for change in discord.history]
    yield Figure("posts and edits by id", routes.count(Route.BY_ID))
    yield Figure("posts and edits by an interaction's token", routes.count(Route.TOKEN))
    yield Figure("429s", discord.statuses[429], at_most=0)
