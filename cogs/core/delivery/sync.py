"""The one place that makes Discord agree with a game that has been saved."""

import asyncio
import contextlib
import logging
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import discord

from .. import network
from ..clock import Clock
from ..db import displays, servers
from ..db.database import until_available
from ..db.games import GameStore
from ..errors import GAME_GONE, DatabaseUnavailableError, GameGoneError
from ..model.game import Ending, Game, MoveResult
from ..ui.message import Draw, deliver
from ..ui.renderer import Registry
from ..ui.replies import Replies
from . import messages, planner
from .in_flight import EditsInFlight
from .planner import Job, Outcome, Verb
from .queue import Bucket, ChannelQueue
from .sender import Sender, Sent

log = logging.getLogger(__name__)

_RESPONSE_SECONDS = 5  # discord.py would go on retrying long after Discord has stopped listening.
_FAILURES_BEFORE_FOLLOW_UP = 3


class BoardSync:
    """Shows games, as ``bot.boards``. A handler saves a change, and then responds through this.

    The response to the interaction is the quick way. Whatever that leaves undone, such as a lost
    response, an old board or a ping, the `planner` finds and `catch_up` does.
    """

    def __init__(
        self,
        client: discord.Client,
        games: GameStore,
        registry: Registry,
        replies: Replies,
        queue: ChannelQueue,
        clock: Clock,
    ) -> None:
        self._games = games
        self._registry = registry
        self._replies = replies
        self._queue = queue
        self._clock = clock
        self._sender = Sender(client, replies, clock)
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
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._save_responded_versions()

    # Responding to an interaction.

    async def edit_message(
        self, interaction: discord.Interaction, result: MoveResult[Game]
    ) -> None:
        """Respond to a press by redrawing the board that it was on."""
        game, board = result.game, result.game.display.board
        assert board is not None, "a press makes its message the live board"
        with self._in_flight.sending(board, game.display.version, is_response=True) as edit:
            await self._in_flight.let_repair_land(board)
            try:
                await self._respond(interaction, interaction.response.edit_message, game)
            except network.DELIVERY_ERRORS as error:
                log.warning("Discord did not take the response to %d: %r", interaction.id, error)
        if interaction.response.is_done():
            self._sender.keep_token(board, interaction)
            if not edit.is_overtaken:
                self._note_shown(game, board)
            if game.timer.waits_for_board:
                game = await self._record(game.id, partial(planner.after_seen, drawn=game)) or game
        await self._after_response(interaction, MoveResult(game, result.note))

    async def send_message(
        self, interaction: discord.Interaction, result: MoveResult[Game]
    ) -> None:
        """Respond with a new board."""
        drawn = game = result.game
        self._posting[game.id] += 1
        try:
            if message_id := await self._send_new_board(interaction, drawn):
                self._sender.keep_token(message_id, interaction)
                posted = partial(planner.after_post, drawn=drawn, message_id=message_id)
                if not (saved := await self._record(game.id, posted)):
                    await self._sender.edit_with_token(drawn, message_id, GAME_GONE)
                    return
                game = saved
        finally:
            self._posting -= Counter([game.id])
        await self._after_response(interaction, MoveResult(game, result.note))

    async def send_ephemeral(
        self, interaction: discord.Interaction, game: Game, draw: Draw
    ) -> None:
        """Respond with an ephemeral message, and bring the board of ``game`` up to date."""
        self.catch_up(game)
        await self._replies.send_ephemeral(interaction, draw)

    async def _respond(
        self, interaction: discord.Interaction, send: Callable[..., Any], game: Game
    ) -> Any:  # noqa: ANN401
        context = self._replies.writer_for(interaction, ephemeral=game.private)
        async with asyncio.timeout(_RESPONSE_SECONDS):
            return await deliver(send, self._draw(game, Verb.EDIT_BOARD), context)

    async def _send_new_board(self, interaction: discord.Interaction, game: Game) -> int | None:
        """Return the id of the new board, or None if Discord does not have it."""
        send = partial(interaction.response.send_message, ephemeral=game.private)
        try:
            return int((await self._respond(interaction, send, game)).message_id)
        except network.DELIVERY_ERRORS as error:
            log.warning("Discord did not take the response to %d: %r", interaction.id, error)
            if getattr(error, "code", None) == network.UNKNOWN_INTERACTION:
                return None
        found = await network.find_original_response(interaction)
        return found.id if found else None

    async def _after_response(
        self, interaction: discord.Interaction, result: MoveResult[Game]
    ) -> None:
        self.catch_up(result.game)
        if result.note and interaction.response.is_done():
            with contextlib.suppress(*network.DELIVERY_ERRORS):
                await self._replies.send_ephemeral(interaction, result.note)

    def _note_shown(self, game: Game, board: int) -> None:
        self._responded_versions[game.id] = game.display.version
        if game.ending:
            self._sender.drop_token(board)

    # Catching up.

    def catch_up(self, game: Game) -> None:
        """Start the jobs that are due for a game. Each loads it afresh when its turn comes."""
        for job in self._jobs_to_start(game):
            key = (game.id, job)
            if key in self._planned and not self._queue.discard(key):
                continue  # It is under way, and will look again when it is done.
            self._planned[key] = game.display.version
            if game.private or (job.message_id and self._sender.prefers_token(job.message_id)):
                task = asyncio.create_task(self._do(game.id, job, as_bot=False))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
            else:
                bucket = Bucket(game.guild_id, game.channel_id, is_edit=bool(job.message_id))
                send = partial(self._do, game.id, job, as_bot=True)
                self._queue.put(key, bucket, send, urgency=planner.urgency(game, job))

    async def catch_up_all(self) -> None:
        """Like `catch_up`, for every game with anything due. The sweep calls it every second."""
        await self._save_responded_versions()
        for guild_id, channel_id in list(self._deleted_channels):
            await self.channel_deleted(guild_id, channel_id)
        in_hand = {(game_id, version) for (game_id, _), version in self._planned.items()}
        async with self._games.db.transaction() as conn:
            now, responding = self._clock.steady(), self._in_flight.message_ids
            due = await displays.due(conn, self._games, now, in_hand, responding)
        for game in due:
            self.catch_up(game)

    async def channel_deleted(self, guild_id: int, channel_id: int) -> None:
        """End the games in a channel and its threads with no result. The sweep retries this."""
        self._deleted_channels.add((guild_id, channel_id))
        with contextlib.suppress(DatabaseUnavailableError):
            async with self._games.db.transaction() as conn:
                for game in await displays.in_channel(conn, self._games, guild_id, channel_id):
                    await self._games.save(conn, game, game.without_channel(self._clock.now()))
            self._deleted_channels.discard((guild_id, channel_id))

    def _jobs_to_start(self, game: Game) -> list[Job]:
        """Return the jobs that are due, but for those that a response on its way may do."""
        if game.display.sync_at is None or game.display.sync_at > self._clock.steady():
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
            if job.message_id:
                sent = await self._edit(drawn, job.verb, job.message_id, as_bot=as_bot)
            else:
                sent = await self._send(drawn, job.verb)
        except Exception:
            log.exception("Could not show game %d", drawn.id)
            sent = Sent(Outcome.FAILED)
        after_job = partial(
            planner.after_job,
            drawn=drawn,
            job=job,
            outcome=sent.outcome,
            message_id=sent.message_id,
        )
        return await self._record(drawn.id, after_job)

    async def _edit(self, game: Game, verb: Verb, message_id: int, *, as_bot: bool) -> Sent:
        draw = self._draw(game, verb)
        with (
            self._in_flight.sending(message_id, game.display.version, is_response=False) as edit,
            network.dropped_if(lambda: edit.is_overtaken),
        ):
            if as_bot:
                sent = await self._sender.edit_as_bot(game, message_id, draw)
            else:
                sent = await self._sender.edit_with_token(game, message_id, draw)
        if as_bot:
            await self._note_error(game, sent)
        if edit.is_overtaken or (not as_bot and not game.private and sent.outcome != Outcome.DONE):
            return Sent(Outcome.TRY_AGAIN)
        if sent.outcome is Outcome.REFUSED and self._sender.has_token(message_id):
            return Sent(Outcome.FAILED)  # The token may work next time.
        if sent.outcome is Outcome.DONE and (game.ending or verb is Verb.SHRINK_OLD_BOARD):
            self._sender.drop_token(message_id)
        return sent

    async def _send(self, game: Game, verb: Verb) -> Sent:
        if game.private or game.ending is Ending.ERASED:
            return Sent(Outcome.REFUSED)
        draw, display = self._draw(game, verb), game.display
        which = f"{game.move_number}:{display.ping}" if verb is Verb.SEND_PING else ""
        nonce = f"{game.id}:{which or display.shown_version}"[:25]  # Discord's longest.
        sent = await self._sender.send_as_bot(game, draw, nonce)
        await self._note_error(game, sent)
        # A ping that failed may have arrived, so it is tried again before a follow-up doubles it.
        may_pass = sent.outcome is Outcome.FAILED and display.failures < _FAILURES_BEFORE_FOLLOW_UP
        if verb is Verb.SEND_PING and sent.outcome is not Outcome.DONE and not may_pass:
            second = await self._sender.follow_up(game, draw)
            return sent if second.outcome is Outcome.REFUSED else second
        return sent

    def _draw(self, game: Game, verb: Verb) -> Draw:
        if game.ending is Ending.ERASED:
            return GAME_GONE
        if verb is Verb.SHRINK_OLD_BOARD:
            return partial(messages.old_board, game)
        if verb is Verb.SEND_PING:
            return partial(messages.ping, game)
        return partial(self._registry[game.kind].board, game)

    async def _note_error(self, game: Game, sent: Sent) -> None:
        """Act on Discord's reason for refusing the bot, and tell the host once for a channel."""
        if sent.error is None:
            return
        self._queue.note_refusal()
        if sent.error.code == network.UNKNOWN_CHANNEL:
            await self.channel_deleted(game.guild_id, game.channel_id)
        elif sent.error.code != network.UNKNOWN_MESSAGE:
            async with self._games.db.reading() as conn:
                channel = await servers.find_channel(conn, game.guild_id, game.channel_id)
            channel_id = channel.parent_id or channel.id
            if channel_id not in self._reported_channels:
                self._reported_channels.add(channel_id)
                log.warning(
                    "Boards in channel %d of server %d cannot be kept up to date: %s. The bot must "
                    "be a member there, and may need View Channel, Send Messages and Embed Links.",
                    channel_id, game.guild_id, sent.error,
                )  # fmt: skip

    async def _record(self, game_id: int, after: Callable[..., Game]) -> Game | None:
        """Save ``after(game, now=...)``, and return it, or None if the game has been deleted.

        It waits out a locked database, since what is sent but not on record would be sent again.
        """

        def rule(game: Game) -> MoveResult[Game]:
            return MoveResult(after(game, now=self._clock.now()))

        try:
            return (await until_available(partial(self._games.change, game_id, rule))).game
        except GameGoneError:
            return None

    async def _save_responded_versions(self) -> None:
        if versions := dict(self._responded_versions):
            async with self._games.db.transaction() as conn:
                await displays.note_shown(conn, versions)
            for game_id, version in versions.items():
                if self._responded_versions.get(game_id) == version:
                    del self._responded_versions[game_id]
