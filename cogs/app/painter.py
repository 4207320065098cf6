"""The one place that makes Discord agree with a game that has been saved.

The answer to an interaction is the quick way. Whatever that leaves undone, `catch_up` does.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import discord

from ..boards import games as boards
from ..core.db.database import Database
from ..core.errors import DatabaseUnavailableError
from ..core.network import DELIVERY_ERRORS, UNKNOWN_INTERACTION, is_refusal
from ..model.game import Ending, Game
from ..model.refusal import RefusedError
from ..play import displays
from ..play.displays import Attempt
from ..store import displays as stored_displays
from .clock import Clock
from .courier import Courier, Outcome
from .looks import Looks
from .quick_update import update_message
from .writes import Writes

T = TypeVar("T")

log = logging.getLogger(__name__)

_STOP_RETRYING_SECONDS = 5  # discord.py would go on long after Discord has stopped listening.
_TRIES_TO_FIND = 3
# How many queues may be at work before another starts. A live game never waits for ended ones.
_ROOM_FOR_LIVE, _ROOM_FOR_ENDED = 120, 40
_GAMES_IN_A_TURN = 5


class Painter:
    """Draws boards, shrinks old ones and sends pings."""

    def __init__(self, client: discord.Client, db: Database, looks: Looks, clock: Clock) -> None:
        self._db = db
        self._looks = looks
        self._clock = clock
        self._courier = Courier(client, looks, clock)
        self._writes = Writes()
        self._catching_up: set[int] = set()
        self._queues: dict[int, asyncio.Task[None]] = {}

    async def update(self, interaction: discord.Interaction, game: Game) -> bool:
        """Answer a press by redrawing its message. Returns whether Discord took the answer."""
        look = self._looks.of_answer(interaction, private=game.private)
        with self._writes.showing(game) as write:
            try:
                async with asyncio.timeout(_STOP_RETRYING_SECONDS):
                    edit = partial(update_message, interaction)
                    await self._looks.deliver(edit, partial(boards.board, game), look)
            except DELIVERY_ERRORS as error:
                log.warning("Discord did not take the answer to %d: %r", interaction.id, error)
                return False
            write.landed = True
        if game.ending:
            self._courier.drop_token(game.display.board)
        elif game.display.board:
            self._courier.keep_token(game.display.board, interaction, look)
        return True

    async def post(self, interaction: discord.Interaction, game: Game) -> Game | None:
        """Answer with a new board. Returns the game with that board, or None if it was lost."""
        look = self._looks.of_answer(interaction, private=game.private)
        send = partial(interaction.response.send_message, ephemeral=game.private)
        with self._writes.showing(game):
            try:
                async with asyncio.timeout(_STOP_RETRYING_SECONDS):
                    sent = await self._looks.send(send, partial(boards.board, game), look)
                message_id = sent.message_id
            except DELIVERY_ERRORS as error:
                log.warning("Discord did not take the answer to %d: %r", interaction.id, error)
                surely_lost = getattr(error, "code", 0) == UNKNOWN_INTERACTION
                message_id = None if surely_lost else await _find_answer(interaction)
            if message_id is None:
                return None
            self._courier.keep_token(message_id, interaction, look)
            return await self._note_post(game, message_id)

    async def catch_up(self, game_id: int) -> None:
        """Do whatever is due for a game. What fails, or is skipped, is left for the sweep."""
        if game_id in self._catching_up:
            return
        self._catching_up.add(game_id)
        try:
            attempt = Attempt(await displays.load(self._db, game_id))
            if not self._writes.under_way(game_id):
                await self._try(attempt)
                shown = self._writes.shown.get(game_id, 0)
                await self._until_saved(partial(displays.note_attempt, self._db, attempt, shown))
        except (RefusedError, DatabaseUnavailableError):
            pass
        finally:
            self._catching_up.remove(game_id)

    async def sweep(self) -> None:
        """Start catching up on all that is due. A slow channel holds up only itself."""
        await self.save()
        now, busy = self._clock.steady(), list(self._queues)
        waiting: defaultdict[int, list[int]] = defaultdict(list)
        for due in await self._db.run(lambda conn: stored_displays.behind(conn, now, busy)):
            room = _ROOM_FOR_LIVE if due.is_live else _ROOM_FOR_ENDED
            is_in_hand = self._writes.under_way(due.game_id) or due.game_id in self._writes.shown
            if not is_in_hand and (due.queue in waiting or len(busy) + len(waiting) < room):
                waiting[due.queue].append(due.game_id)
        for queue, game_ids in waiting.items():
            work = self._catch_up_in_turn(queue, game_ids[:_GAMES_IN_A_TURN])
            self._queues[queue] = asyncio.create_task(work)

    async def save(self) -> None:
        """Store which boards are known to be up to date, all in one statement."""
        shown = dict(self._writes.shown)
        if shown:
            await self._db.run(lambda conn: stored_displays.note_shown(conn, shown))
        for game_id, version in shown.items():
            if self._writes.shown.get(game_id) == version:
                del self._writes.shown[game_id]

    async def stop(self) -> None:
        """Stop catching up. The next run takes it up again."""
        tasks = list(self._queues.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _catch_up_in_turn(self, queue: int, game_ids: list[int]) -> None:
        try:
            for game_id in game_ids:
                await self.catch_up(game_id)
        finally:
            del self._queues[queue]

    async def _try(self, attempt: Attempt) -> None:
        game = attempt.game
        try:
            if game.display.board is None and game.display.is_behind:
                await self._post_lost_board(attempt)
                return
            await self._edit_boards(attempt)
            if game.display.ping:
                nonce = f"{game.id}:{game.move_number}:{game.display.ping[0]}"
                outcome = await self._courier.notify(game, partial(boards.ping, game), nonce)
                attempt.ping_was_sent = outcome is Outcome.DONE
                attempt.ping_is_settled = _is_settled(attempt, outcome)
        except Exception:
            log.exception("Could not show game %d", game.id)
            attempt.failed = True

    async def _post_lost_board(self, attempt: Attempt) -> None:
        game, outcome = attempt.game, Outcome.REFUSED
        if not game.private and game.ending is not Ending.ERASED:
            nonce = f"{game.id}:{game.display.shown}"
            draw = partial(boards.board, game)
            outcome, attempt.new_board = await self._courier.post(game, draw, nonce)
        attempt.cannot_post = _is_settled(attempt, outcome) and attempt.new_board is None

    async def _edit_boards(self, attempt: Attempt) -> None:
        game, display = attempt.game, attempt.game.display
        is_behind = display.is_behind and self._writes.shown.get(game.id) != display.version
        with self._writes.showing(game) as write:
            if display.board and is_behind:
                outcome = await self._courier.edit(game, display.board, partial(boards.board, game))
                write.landed |= _is_settled(attempt, outcome)
            for old in display.old_boards:
                outcome = await self._courier.edit(game, old, partial(boards.old_board, game))
                if _is_settled(attempt, outcome):
                    attempt.shrunk.append(old)

    async def _note_post(self, game: Game, message_id: int) -> Game | None:
        try:
            return await self._until_saved(partial(displays.note_post, self._db, game, message_id))
        except RefusedError:  # It was erased meanwhile.
            await self._courier.edit(game, message_id, boards.gone)
            return None

    async def _until_saved(self, save: Callable[[float], Awaitable[T]]) -> T:
        """Keep trying, since what is sent but not on record would be sent a second time."""
        while True:
            try:
                return await save(self._clock.steady())
            except DatabaseUnavailableError:
                await asyncio.sleep(1)


def _is_settled(attempt: Attempt, outcome: Outcome) -> bool:
    """Whether there is no point in asking again. If there is, ``attempt`` has failed."""
    attempt.failed |= outcome is Outcome.FAILED
    return outcome is not Outcome.FAILED


async def _find_answer(interaction: discord.Interaction) -> int | None:
    """Return the id of an answer that arrived although its request failed, if it did."""
    for _ in range(_TRIES_TO_FIND):
        try:
            message = await interaction.original_response()
        except DELIVERY_ERRORS as error:
            if is_refusal(error):
                break
            await asyncio.sleep(1)
        else:
            return message.id if message.content else None
    return None
