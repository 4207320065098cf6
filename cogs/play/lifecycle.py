"""What both games share: beginning, being pressed, and the one way to end."""

from collections.abc import Callable
from dataclasses import replace

from dicecore.dice import new_seed

from ..errors import RefusedError
from ..store import games
from ..store.database import Database
from ..store.game import Ending, Game, Kind, Player
from ..store.sql import Connection
from .act import Act

CHALLENGE_SECONDS = 5 * 60
TURN_SECONDS = {Kind.PIG: 24 * 60 * 60, Kind.POKER: 10 * 60}

_COPIES_TRACKED = 3
_REPAINT_TRIES = 5

_NOT_YOURS = {
    Kind.PIG: "This is someone else's game. Start your own with `/pig start`.",
    Kind.POKER: "You are not in this game. Start your own with `/poker challenge`.",
}


def draft(act: Act, kind: Kind, players: tuple[Player, ...], host: int = 1, goal: int = 0) -> Game:
    """Return a game that is not yet started or stored."""
    return Game(
        id=0,
        kind=kind,
        guild_id=act.guild_id,
        channel_id=act.channel_id,
        seed=new_seed(),
        goal=goal,
        host=host,
        created_at=act.now,
        players=players,
        moved_at=act.now,
        deadline=act.now + CHALLENGE_SECONDS,
    )


def started(game: Game, now: int) -> Game:
    """Return ``game`` under way."""
    return replace(moved(game, "", now), started_at=now)


def moved(game: Game, moves: str, now: int) -> Game:
    """Return ``game`` with ``moves`` as all its moves, and a fresh deadline."""
    return replace(game, moves=moves, moved_at=now, deadline=now + TURN_SECONDS[game.kind])


def ended(game: Game, ending: Ending, now: int, forfeit: int | None = None) -> Game:
    """Return ``game`` ended, for a caller that shows the result. An ended game stays as it is."""
    if game.ending is not None:
        return game
    return replace(game, ending=ending, ended_at=now, deadline=None, forfeit=forfeit, boards=())


def ended_unseen(game: Game, ending: Ending, now: int, forfeit: int | None = None) -> Game:
    """Like `ended`, when no reply will show the result: its boards are due a repaint."""
    if game.ending is not None:
        return game
    return _awaiting_repaint(ended(game, ending, now, forfeit), game.boards)


def check_server(game: Game, act: Act) -> None:
    """Raise `RefusedError` if ``game`` belongs to another server than ``act``."""
    if game.guild_id != act.guild_id:
        raise games.GameGoneError


def seat_or_refuse(game: Game, act: Act) -> int:
    """Return the actor's seat. Raises `RefusedError` for an onlooker."""
    check_server(game, act)
    seat = game.seat_of(act.user_id)
    if seat is None:
        raise RefusedError(_NOT_YOURS[game.kind])
    return seat


def noticing(game: Game, act: Act, seat: int) -> Game:
    """Return ``game`` with the actor's current name, and the pressed message among its boards."""
    if game.player(seat).name != act.name:
        players = list(game.players)
        players[seat - 1] = game.player(seat)._replace(name=act.name)
        game = replace(game, players=tuple(players))
    if act.board is not None and act.board not in game.boards and game.ending is None:
        game = _shown_on(game, act.board)
    return game


async def press(db: Database, act: Act, game_id: int, rule: Callable[[Game, int], Game]) -> Game:
    """Apply ``rule(game, seat)`` for a player of a live game, and return the game as it stands."""

    def change(game: Game) -> Game:
        seat = seat_or_refuse(game, act)
        return game if game.ending else rule(noticing(game, act, seat), seat)

    return await db.change(game_id, change)


async def give_up(db: Database, act: Act, game_id: int) -> Game:
    """Quit or resign, from any copy of the board."""
    return await press(db, act, game_id, lambda game, seat: left(game, seat, act.now, ended))


def left(game: Game, seat: int, now: int, end: Callable[..., Game]) -> Game:
    """Return ``game`` ended through ``end`` because ``seat`` walked out of it."""
    if game.pending:
        return end(game, Ending.WITHDRAWN if seat == game.host else Ending.DECLINED, now)
    return end(game, Ending.QUIT, now, seat)


async def load(conn: Connection, act: Act, game_id: int) -> Game:
    """Return the game that a button names. Raises `RefusedError` if it is gone."""
    game = await games.get(conn, game_id)
    check_server(game, act)
    return game


async def finished_game(db: Database, act: Act, game_id: int) -> Game:
    """Return a game whose seed may be shown. Raises `RefusedError` for any other."""
    game = await db.run(lambda conn: load(conn, act, game_id))
    if game.ending is None or not game.has_dice:
        raise RefusedError("A game can be reviewed once it has ended. Try again then.")
    return game


async def note_board(
    db: Database, game_id: int, message_id: int, retired: tuple[int, ...] = ()
) -> Game:
    """Record that a new message shows the game as live, in place of those ``retired``."""

    def change(game: Game) -> Game:
        kept = tuple(board for board in game.boards if board not in retired)
        game = _shown_on(replace(game, boards=kept), message_id)
        # The game may have ended while the message was on its way.
        return _awaiting_repaint(game, game.boards) if game.ending else game

    return await db.change(game_id, change)


async def note_repaint(db: Database, game_id: int, settled: list[int]) -> None:
    """Record one try at repainting. The boards in ``settled`` need no other."""

    def change(game: Game) -> Game:
        boards = tuple(board for board in game.boards if board not in settled)
        tries = max(game.repaints - 1, 0) if boards else 0
        return replace(game, boards=boards if tries else (), repaints=tries)

    await db.change(game_id, change)


def _shown_on(game: Game, message_id: int) -> Game:
    others = [board for board in game.boards if board != message_id]
    return replace(game, boards=(*others, message_id)[-_COPIES_TRACKED:])


def _awaiting_repaint(game: Game, boards: tuple[int, ...]) -> Game:
    return replace(game, boards=boards, repaints=_REPAINT_TRIES if boards else 0)
