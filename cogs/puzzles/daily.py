"""The rules of the daily set: who may answer what, and until when."""

import random
from datetime import date, timedelta
from typing import NamedTuple

from dicecore.puzzles import Puzzle, make_set

from ..core.dates import HOUR, Calendar
from ..core.db import members
from ..core.db.database import Database
from ..core.db.sql import Connection
from ..core.errors import RefusedError
from ..core.model.player import Player
from ..core.model.request import Request
from ..core.servers import Servers
from . import queries
from .question import SET_SIZE, Move, Question, judge
from .worker import Worker

_ONE_DAY = timedelta(days=1)
_GRACE_SECONDS = HOUR


class Result(NamedTuple):
    """A member's finished set, with all that its end shows."""

    player: Player
    day: date
    rights: list[bool]
    streak: int
    server_players: int
    server_average: float
    next_set_at: int | None
    """When the next set comes, as a Unix time, or None if it is here already."""


class Daily:
    """The daily sets, as one member meets them in one command or press."""

    def __init__(self, db: Database, calendar: Calendar, request: Request) -> None:
        self._db = db
        self._calendar = calendar
        self._request = request
        self._guild_id = request.guild_id
        self._today = calendar.day_at(int(request.now))

    async def resume(self, worker: Worker) -> Question | Result:
        """Return where the member stands: in yesterday's set while they can finish it, or today's.

        The first member to ask for a day's set has it made by ``worker``.
        """
        while True:
            async with self._db.transaction() as conn:
                late = await self._step(conn, self._today - _ONE_DAY)
                step = late if isinstance(late, Question) else await self._step(conn, self._today)
            if step:
                return step
            await self._make_todays_set(worker)

    async def next_in(self, day: date) -> Question | Result | None:
        """Return the member's next puzzle of a day, or their result, or None if it has closed."""
        async with self._db.transaction() as conn:
            return await self._step(conn, day)

    async def answer(self, day: date, question: Question, move: Move) -> Move | None:
        """Save ``move`` unless the member has answered before, and return the move that stands.

        Returns None, and saves nothing, if the question is not open to them.
        """
        request, at = self._request, question.number - 1
        async with self._db.transaction() as conn:
            _, given = await self._progress(conn, day)
            puzzles = await self._open_puzzles(conn, day, has_begun=bool(given))
            # The position differs if the button is from another server, or from before a reset.
            if not puzzles or puzzles[at] != question.puzzle or at > len(given):
                return None
            if at == len(given):
                given.append(queries.Answer(move, judge(question.puzzle, move).right))
                key = (await members.enrol(conn, self._guild_id, request.user_id, request.name)).key
                await queries.save_answers(conn, self._guild_id, day, key, given, int(request.now))
        return given[at].move

    async def share(self, day: date) -> Result:
        """Note that a result is being posted, and return it. Raises `RefusedError`."""
        async with self._db.transaction() as conn:
            result = await self._step(conn, day)
            if not isinstance(result, Result):
                raise RefusedError("That result is not on record. Use `/daily` to play.")
            key = result.player.key
            if not await queries.set_shared(conn, self._guild_id, day, key, shared=True):
                raise RefusedError("You have already shared this result.")
        return result

    async def undo_share(self, result: Result) -> None:
        """Let the member share ``result`` again, since it never reached the channel."""
        async with self._db.transaction() as conn:
            key = result.player.key
            await queries.set_shared(conn, self._guild_id, result.day, key, shared=False)

    async def _step(self, conn: Connection, day: date) -> Question | Result | None:
        player, given = await self._progress(conn, day)
        if player and len(given) == SET_SIZE:
            return Result(
                player,
                day,
                [answer.right for answer in given],
                await queries.streak(conn, self._guild_id, self._today, player.key),
                *await queries.server_figures(conn, self._guild_id, day),
                self._calendar.start_of(day + _ONE_DAY) if day >= self._today else None,
            )
        puzzles = await self._open_puzzles(conn, day, has_begun=bool(given))
        return Question(puzzles[len(given)], day, len(given) + 1) if puzzles else None

    async def _progress(
        self, conn: Connection, day: date
    ) -> tuple[Player | None, list[queries.Answer]]:
        """Return the member and their answers so far, and store their name if it has changed."""
        known = await members.find(conn, self._guild_id, self._request.user_id)
        if known is None:
            return None, []
        player = known._replace(name=self._request.name)
        if player != known:
            await members.rename(conn, player)
        return player, await queries.answers(conn, self._guild_id, day, player.key)

    async def _open_puzzles(
        self, conn: Connection, day: date, *, has_begun: bool
    ) -> tuple[Puzzle, ...]:
        """Return a day's puzzles if the member may answer them now, and otherwise none."""
        if day != self._today and not has_begun:
            return ()
        stored = await queries.find_set(conn, self._guild_id, day)
        if stored is None or _has_closed(
            self._calendar, day, stored.ends_at, int(self._request.now)
        ):
            return ()
        return stored.puzzles

    async def _make_todays_set(self, worker: Worker) -> None:
        puzzles = await worker.run(lambda: make_set(random.SystemRandom()))
        new = queries.StoredSet(puzzles, self._calendar.start_of(self._today + _ONE_DAY))
        async with self._db.transaction() as conn:
            await queries.add_set(conn, self._guild_id, self._today, new)


async def delete_closed_sets(db: Database, servers: Servers, now: int) -> None:
    """Delete the sets that nobody can finish any more, with their unfinished results.

    An unfinished result never outlasts its set, so there is no need to search the results.
    """
    async with db.transaction() as conn:
        stored = await queries.all_sets(conn)
    for guild_id, day, ends_at in stored:
        if _has_closed(servers.get(guild_id).calendar, day, ends_at, now):
            async with db.transaction() as conn:
                await queries.delete_set(conn, guild_id, day)


def _has_closed(calendar: Calendar, day: date, ends_at: int, now: int) -> bool:
    """Whether the hour of grace after ``day`` is over. ``ends_at`` is as stored with its set.

    A new zone moves the end of the day on which it is chosen, but not of one that was over by then.
    """
    if day >= calendar.earliest_day:
        ends_at = calendar.start_of(day + _ONE_DAY)
    return day < calendar.day_at(now) and now >= ends_at + _GRACE_SECONDS
