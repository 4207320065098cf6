"""The rules of the daily set: who may answer what, and until when."""

import random
from datetime import date
from typing import NamedTuple

from dicecore.puzzles import Puzzle, make_set

from ..core.dates import HOUR, Calendar
from ..core.db import members, servers
from ..core.db.database import Database
from ..core.db.sql import Connection
from ..core.errors import RefusedError
from ..core.model.player import Player
from ..core.model.request import Request
from ..core.text import translatable
from . import actions, queries
from .queries import GivenAnswer
from .question import SET_SIZE, Move, Question, judge
from .worker import Worker

GRACE_SECONDS = HOUR
"""How long a set that was begun can still be finished once its day is over."""


class FinishedSet(NamedTuple):
    """A member's finished set, with all that its end shows."""

    player: Player
    day: date
    rights: list[bool]
    streak: int
    """As it stood on that day."""
    server_players: int
    server_average: float
    next_set_at: int | None
    """When the next set comes, as a Unix time, or None if it is here already."""


class AnsweredPuzzle(NamedTuple):
    """One puzzle of a finished set, with the member's move and how the others did."""

    question: Question
    move: Move
    right_players: int
    players: int
    """Everyone here who has finished the set."""


class DailyPuzzles:
    """The daily sets, as one member meets them in one command or press.

    Whatever would give a second try to someone who was erased raises `RefusedError`.
    """

    def __init__(self, db: Database, calendar: Calendar, request: Request) -> None:
        self._db = db
        self._calendar = calendar
        self._request = request
        self._guild_id = request.guild_id
        self.today = calendar.day_at(request.now)

    async def resume(self, worker: Worker) -> Question | FinishedSet:
        """Return where the member stands: in yesterday's set while they can finish it, or today's.

        The first member to ask for a day's set has it made by ``worker``.
        """
        while True:
            async with self._db.transaction() as conn:
                for day in await self._earlier_open_days(conn):
                    if isinstance(step := await self._step(conn, day), Question):
                        return step
                if step := await self._step(conn, self.today):
                    return step
            await self._make_todays_set(worker)

    async def next_in(self, day: date) -> Question | FinishedSet | None:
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
            puzzles = await self._puzzles_to_answer(conn, day, has_begun=bool(given))
            # The position differs if the button is from another server, or from before a reset.
            if not puzzles or puzzles[at] != question.puzzle or at > len(given):
                return None
            if at == len(given):
                given.append(GivenAnswer(move, judge(question.puzzle, move).right))
                key = (await members.enrol(conn, self._guild_id, request.user_id, request.name)).key
                await queries.save_answers(conn, self._guild_id, day, key, given, int(request.now))
        return given[at].move

    async def look_back(self, day: date) -> list[AnsweredPuzzle]:
        """Return a set with the member's answers. Raises `RefusedError` unless they finished it."""
        async with self._db.transaction() as conn:
            _, given = await self._require_finished(conn, day)
            stored = await queries.find_set(conn, self._guild_id, day)
            if stored is None:
                raise RefusedError("Those puzzles are no longer on record.")
            players, _ = await queries.server_figures(conn, self._guild_id, day)
            right_players = await queries.right_players(conn, self._guild_id, day)
        return [
            AnsweredPuzzle(
                Question(puzzle, day, at + 1), given[at].move, right_players[at], players
            )
            for at, puzzle in enumerate(stored.puzzles)
        ]

    async def open_puzzles(self) -> set[Puzzle]:
        """Return every puzzle that someone here can still answer."""
        async with self._db.transaction() as conn:
            stored = await queries.open_sets(conn, self._guild_id)
        return {puzzle for one in stored for puzzle in one.puzzles}

    async def share(self, day: date) -> FinishedSet:
        """Note that a result is being posted, and return it. Raises `RefusedError`."""
        async with self._db.transaction() as conn:
            player, given = await self._require_finished(conn, day)
            if not await queries.set_shared(conn, self._guild_id, day, player.key, shared=True):
                raise RefusedError("You have already shared this result.")
            return await self._finished_set(conn, day, player, given)

    async def undo_share(self, result: FinishedSet) -> None:
        """Let the member share ``result`` again, since it never reached the channel."""
        async with self._db.transaction() as conn:
            key = result.player.key
            await queries.set_shared(conn, self._guild_id, result.day, key, shared=False)

    async def _step(self, conn: Connection, day: date) -> Question | FinishedSet | None:
        player, given = await self._progress(conn, day)
        if player and len(given) == SET_SIZE:
            return await self._finished_set(conn, day, player, given)
        puzzles = await self._puzzles_to_answer(conn, day, has_begun=bool(given))
        return Question(puzzles[len(given)], day, len(given) + 1) if puzzles else None

    async def _finished_set(
        self, conn: Connection, day: date, player: Player, given: list[GivenAnswer]
    ) -> FinishedSet:
        return FinishedSet(
            player,
            day,
            [answer.right for answer in given],
            await queries.streak(conn, self._guild_id, day, player.key),
            *await queries.server_figures(conn, self._guild_id, day),
            self._calendar.end_of(day) if day >= self.today else None,
        )

    async def _progress(
        self, conn: Connection, day: date
    ) -> tuple[Player | None, list[GivenAnswer]]:
        """Return the member and their answers so far, and store their name if it has changed."""
        known = await members.find(conn, self._guild_id, self._request.user_id)
        if known is None:
            return None, []
        player = known._replace(name=self._request.name)
        if player != known:
            await members.rename(conn, player)
        return player, await queries.answers(conn, self._guild_id, day, player.key)

    async def _require_finished(
        self, conn: Connection, day: date
    ) -> tuple[Player, list[GivenAnswer]]:
        player, given = await self._progress(conn, day)
        if player is None or len(given) < SET_SIZE:
            raise RefusedError(
                "That result is not on record. **Play** brings today's puzzles."
                # Translators: a button that opens today's puzzles. A verb.
            ).offering(translatable("Play"), actions.PlayDaily())
        return player, given

    async def _earlier_open_days(self, conn: Connection) -> list[date]:
        stored = await queries.open_sets(conn, self._guild_id)
        return [one.day for one in stored if one.day < self.today]

    async def _puzzles_to_answer(
        self, conn: Connection, day: date, *, has_begun: bool
    ) -> tuple[Puzzle, ...]:
        """Return a day's puzzles if the member may answer them now, and otherwise none."""
        if day != self.today and not has_begun:
            return ()
        stored = await queries.find_set(conn, self._guild_id, day)
        if stored is None or _has_closed(stored, self.today, self._request.now):
            return ()
        user_id = self._request.user_id
        if not has_begun and await members.has_used_try(conn, self._guild_id, day, user_id):
            raise RefusedError(
                "You played today's puzzles before your answers were erased, and everyone gets "
                "one try. Come back tomorrow."
            ).offering(translatable("Practice"), actions.Practice())
        return stored.puzzles

    async def _make_todays_set(self, worker: Worker) -> None:
        puzzles = await worker.run(lambda: make_set(random.SystemRandom()))
        async with self._db.transaction() as conn:
            # The zone may have changed while the set was being made.
            ends_at = (await servers.calendar_of(conn, self._guild_id)).end_of(self.today)
            new = queries.StoredSet(self._guild_id, self.today, puzzles, ends_at)
            await queries.add_set(conn, new)


async def close_sets(db: Database, now: float) -> None:
    """Close the sets that nobody can finish any more."""
    async with db.transaction() as conn:
        ended = await queries.open_sets_ended_by(conn, now - GRACE_SECONDS)
    for stored in ended:
        async with db.transaction() as conn:
            today = (await servers.calendar_of(conn, stored.guild_id)).day_at(now)
            if _has_closed(stored, today, now):
                await queries.close_set(conn, stored.guild_id, stored.day)


def _has_closed(stored: queries.StoredSet, today: date, now: float) -> bool:
    return stored.day < today and now >= stored.ends_at + GRACE_SECONDS
