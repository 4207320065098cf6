"""Catching up: doing, in the background, whatever the `planner` finds due for a game."""

import asyncio
import contextlib
import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from .. import network
from ..clock import Clock
from ..db import displays
from ..db.database import until_available
from ..db.games import GameStore
from ..db.servers import find_channel
from ..errors import GAME_GONE, DatabaseUnavailableError, GameGoneError
from ..model.display import NO_MESSAGES, Ping
from ..model.game import Ending, Game
from ..model.match import Match, Pace
from ..servers import Servers
from ..sweep import cancel
from ..ui.message import Message
from ..ui.renderer import Registry
from ..ui.writer import Writer
from ..ui.writers import Writers
from . import messages, planner
from .in_flight import EditsInFlight
from .planner import Job, JobKind, Outcome
from .queue import Bucket
from .sender import Attempt, Sender

log = logging.getLogger(__name__)

_FAILURES_BEFORE_FOLLOW_UP = 3
_TRIES_FOR_A_BOARDS_ID = 3


class BoardSync:
    """Makes Discord agree with the games that are saved: their boards, old boards and pings."""

    def __init__(
        self,
        games: GameStore,
        registry: Registry,
        servers: Servers,
        writers: Writers,
        sender: Sender,
        clock: Clock,
    ) -> None:
        self._games = games
        self._registry = registry
        self._servers = servers
        self._writers = writers
        self._sender = sender
        self._clock = clock
        self._in_flight = EditsInFlight()
        self._posting: Counter[int] = Counter()
        """The games for which a response with a new board is on its way."""
        self._responded_versions: dict[int, int] = {}
        """What responses have shown, until the sweep saves it. So a move needs no second write."""
        self._planned: dict[tuple[int, Job], int] = {}
        """Each job that waits or is under way, with its game's version when it was planned."""
        self._tasks: set[asyncio.Task[None]] = set()
        self._deleted_channels: set[tuple[int, int]] = set()
        self._reported_channels: set[int] = set()

    async def start(self) -> None:
        """Make due whatever an earlier run left undone."""
        async with self._games.db.transaction() as conn:
            await displays.retry_all_now(conn)

    async def stop(self) -> None:
        """Stop catching up, and save what has been shown."""
        await cancel(*self._tasks)
        await self._save_responded_versions()

    def has_only_tokens(self, game: Game) -> bool:
        """Whether only interactions' tokens can reach a game's messages, and not the bot's own.

        That holds for a private game, and in a DM or a server where the bot is no member.
        """
        return game.private or not self._servers.get(game.guild_id).has_bot

    def catch_up(self, game: Game) -> None:
        """Start the jobs that are due for a game. Each loads it afresh when its turn comes."""
        queue = self._sender.queue
        for job in self._jobs_to_start(game):
            key = (game.id, job)
            if key in self._planned and not queue.discard(key):
                continue  # It is under way, and will look again when it is done.
            self._planned[key] = game.display.version
            token = self._sender.token_of(job.message_id)
            if self.has_only_tokens(game) or (token and token.rests_until <= self._clock.now()):
                task = asyncio.create_task(self._do(game.id, job, as_bot=False))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
            else:
                bucket = Bucket(game.guild_id, game.channel_id, is_edit=bool(job.message_id))
                send = partial(self._do, game.id, job, as_bot=True)
                queue.put(key, bucket, send, urgency=planner.urgency(game, job))

    async def catch_up_all(self) -> None:
        """Like `catch_up`, for every game with anything due. The sweep calls it every second."""
        await self._save_responded_versions()
        for guild_id, channel_id in list(self._deleted_channels):
            await self.channel_deleted(guild_id, channel_id)
        in_hand = {(game_id, version) for (game_id, _), version in self._planned.items()}
        async with self._games.db.transaction() as conn:
            now, responding = self._clock.now(), self._in_flight.message_ids
            due = await displays.due(conn, self._games, now, in_hand, responding)
        for game in due:
            self.catch_up(game)

    async def channel_deleted(self, guild_id: int, channel_id: int) -> None:
        """End the games in a channel and its threads with no result. The sweep retries this."""
        self._deleted_channels.add((guild_id, channel_id))
        with contextlib.suppress(DatabaseUnavailableError):
            async with self._games.db.transaction() as conn:
                for game in await displays.in_channel(conn, self._games, guild_id, channel_id):
                    ended = game.ended(Ending.CHANNEL_DELETED, self._clock.now())
                    await self._games.save(conn, game, replace(ended, display=NO_MESSAGES))
            self._deleted_channels.discard((guild_id, channel_id))

    def _jobs_to_start(self, game: Game) -> list[Job]:
        """Return the jobs that are due, but for those that a response on its way may do."""
        if game.display.sync_at is None or game.display.sync_at > self._clock.now():
            return []
        if game.id in self._posting:
            return []
        display = game.display.shown(self._responded_versions.get(game.id, 0))
        return [job for job in planner.jobs_due(display) if job.message_id not in self._in_flight]

    async def _do(self, game_id: int, job: Job, *, as_bot: bool) -> None:
        """Do one job, unless it is no longer due, and then start whatever follows from it."""
        try:
            async with self._games.db.transaction() as conn:
                game: Game | None = await self._games.get(conn, game_id)
            if game and job in self._jobs_to_start(game):
                game = await self._send_and_record(game, job, as_bot=as_bot)
        except (GameGoneError, DatabaseUnavailableError):
            return
        finally:
            del self._planned[game_id, job]
        if game:
            self.catch_up(game)

    async def _send_and_record(self, drawn: Game, job: Job, *, as_bot: bool) -> Game | None:
        try:
            token = self._sender.token_of(job.message_id)
            public_writer = self._writers.for_server(drawn.guild_id)
            writer = token.ctx.writer if token and drawn.private else public_writer
            message = self._draw(drawn, job.kind, writer)
            if job.message_id:
                sent = await self._edit(drawn, job.message_id, message, as_bot=as_bot)
            else:
                sent = await self._send(drawn, job.kind, message, as_bot=as_bot)
        except Exception:
            log.exception("Could not show game %d", drawn.id)
            sent = Attempt(Outcome.FAILED)
        return await self._record(
            drawn.id,
            lambda game, now: planner.after_job(
                game, drawn, job, sent.outcome, now, sent.message_id
            ),
        )

    async def _edit(self, game: Game, board: int, message: Message, *, as_bot: bool) -> Attempt:
        with self._in_flight.sending(board, game.display.version, is_response=False) as edit:
            if as_bot:
                sent = await self._sender.edit_as_bot(
                    game.channel_id, board, message, lambda: edit.is_overtaken
                )
            else:
                sent = await self._sender.edit_with_token(board, message, lambda: edit.is_overtaken)
        if as_bot:
            await self._note_error(game, sent)
        is_settled = sent.outcome in (Outcome.DONE, Outcome.MESSAGE_GONE)
        can_try_as_bot = not as_bot and not self.has_only_tokens(game)
        if edit.is_overtaken or (can_try_as_bot and not is_settled):
            return Attempt(Outcome.TRY_AGAIN)
        if sent.outcome is Outcome.REFUSED and self._sender.token_of(board):
            return Attempt(Outcome.FAILED)  # The token may work next time.
        if sent.outcome is Outcome.DONE:
            self._drop_token_if_done(game, board)
        return sent

    async def _send(self, game: Game, kind: JobKind, message: Message, *, as_bot: bool) -> Attempt:
        display, is_ping = game.display, kind is JobKind.SEND_PING
        if game.private or game.ending is Ending.ERASED or (is_ping and not message.pings):
            return Attempt(Outcome.REFUSED)
        if not as_bot:
            # Nearly a day after a move, a token is a matter of chance, and no loss should be.
            is_slow = isinstance(game, Match) and game.pace is Pace.DAY
            if is_slow and display.ping is Ping.LAST_CALL:
                return Attempt(Outcome.REFUSED)
            return await self._sender.follow_up(display.latest_board, message)
        # A board that arrived unanswered could never be edited. The same nonce fetches its id.
        for _ in range(_TRIES_FOR_A_BOARDS_ID):
            sent = await self._sender.send_as_bot(game.channel_id, message, _nonce(game, kind))
            if is_ping or not sent.is_unanswered:
                break
        await self._note_error(game, sent)
        # A ping that failed may have arrived, so it is tried again before a follow-up doubles it.
        try_again = sent.outcome is Outcome.FAILED and display.failures < _FAILURES_BEFORE_FOLLOW_UP
        ping_is_stuck = is_ping and sent.outcome is not Outcome.DONE and not try_again
        if ping_is_stuck or sent.outcome is Outcome.REFUSED:
            second = await self._sender.follow_up(display.latest_board, message)
            return sent if second.outcome is Outcome.REFUSED else second
        return sent

    def _draw(self, game: Game, kind: JobKind, writer: Writer) -> Message:
        if game.ending is Ending.ERASED:
            return Message(writer.translate(GAME_GONE))
        if kind is JobKind.SHRINK_OLD_BOARD:
            return messages.old_board(game, writer)
        if kind is JobKind.SEND_PING:
            return messages.ping(game, writer, self._clock.now())
        return self._registry[game.kind].board(game, writer)

    def _drop_token_if_done(self, game: Game, message_id: int) -> None:
        """Free the token of a message that has just been edited for the last time."""
        is_old = message_id != game.display.board
        if is_old or (game.ending and not game.display.ping):
            self._sender.drop_token(message_id)

    async def _note_error(self, game: Game, sent: Attempt) -> None:
        """Act on Discord's reason for refusing the bot, and tell the host once for a channel."""
        if sent.error is None or sent.outcome is Outcome.MESSAGE_GONE:
            return
        if sent.error.code == network.UNKNOWN_CHANNEL:
            await self.channel_deleted(game.guild_id, game.channel_id)
            return
        async with self._games.db.reading() as conn:
            channel = await find_channel(conn, game.guild_id, game.channel_id)
        channel_id = channel.parent_id or channel.id
        if channel_id not in self._reported_channels:
            self._reported_channels.add(channel_id)
            log.warning(
                "Boards in channel %d of server %d cannot be kept up to date: %s. The bot may "
                "need View Channel, Send Messages and Embed Links there.",
                channel_id, game.guild_id, sent.error,
            )  # fmt: skip

    async def _record(self, game_id: int, after: Callable[[Game, float], Game]) -> Game | None:
        """Save ``after(game, now)``, and return it, or None if the game has been deleted.

        It waits out a locked database, since what is sent but not on record would be sent again.
        """
        try:
            return await until_available(
                lambda: self._games.change(game_id, lambda game: after(game, self._clock.now()))
            )
        except GameGoneError:
            return None

    async def _save_responded_versions(self) -> None:
        if versions := dict(self._responded_versions):
            async with self._games.db.transaction() as conn:
                await displays.note_shown(conn, versions)
            for game_id, version in versions.items():
                if self._responded_versions.get(game_id) == version:
                    del self._responded_versions[game_id]


def _nonce(game: Game, kind: JobKind) -> str:
    """Return what tells one new message of a game from another, in Discord's 25 characters."""
    ping = game.display.ping
    if kind is JobKind.POST_BOARD or ping is None:
        return f"{game.id:x}:{game.display.shown_version}"
    # After an outage, one move can have a second last call, which has a new deadline.
    call = int(game.timer.deadline or 0) % 10_000 if ping is Ping.LAST_CALL else ""
    return f"{game.id:x}:{game.move_number}:{ping[0]}{call}"
