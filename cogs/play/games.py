"""What every kind of game shares: being opened, found, pressed, brought back and left."""

from collections.abc import Callable, Sequence

from dicecore.pig import MAX_GOAL, MIN_GOAL

from ..core.db.database import Database
from ..core.db.sql import Connection
from ..model.act import Act
from ..model.game import Ending, G, Game, Step
from ..model.refusal import RefusedError, Why
from ..store import games, members, servers


def check_goal(goal: int | None) -> None:
    """Raise `RefusedError` for a goal that Pig does not allow. None asks for the usual one."""
    if goal is not None and not MIN_GOAL <= goal <= MAX_GOAL:
        raise RefusedError(Why.BAD_GOAL)


def as_named(game: Game, kind: type[G], act: Act) -> G:
    """Return the game that a button names. Raises `RefusedError` unless the actor can reach it."""
    if not isinstance(game, kind) or game.guild_id != act.guild_id or game.ending is Ending.ERASED:
        raise RefusedError(Why.GAME_GONE)
    return game


def seat_or_refuse(game: Game, act: Act) -> int:
    """Return the actor's seat. Raises `RefusedError` for an onlooker."""
    seat = game.seat_of(act.user_id)
    if seat is None:
        raise RefusedError(Why.NOT_YOUR_GAME, game.kind)
    return seat


async def load(conn: Connection, act: Act, kind: type[G], game_id: int) -> G:
    """Return the game that a button names. Raises `RefusedError` if it is gone."""
    return as_named(await games.get(conn, game_id), kind, act)


async def finished(db: Database, act: Act, game_id: int) -> Game:
    """Return a game whose seed may be shown. Raises `RefusedError` for any other."""
    game = await db.run(lambda conn: load(conn, act, Game, game_id))
    if game.ending is None or not game.has_dice:
        raise RefusedError(Why.NOT_ENDED)
    return game


async def insert(conn: Connection, act: Act, game: G) -> G:
    """Store a new game, and where it is played."""
    await servers.note_channels(conn, act.guild_id, [act.channel])
    return await games.insert(conn, game)


async def press(
    db: Database,
    act: Act,
    kind: type[G],
    game_id: int,
    rule: Callable[[G, int], Step[G]],
) -> Step[G]:
    """Apply ``rule(game, seat)`` for a player, and make the pressed copy the live board."""

    def change(stored: Game) -> Step[G]:
        game = as_named(stored, kind, act)
        seat = seat_or_refuse(game, act)
        step = rule(game if game.ending else game.touched_by(act, seat), seat)
        return Step(step.game.shown_on(act.message_id), step.note)

    return await db.change(game_id, change)


def no_move(game: G, act: Act) -> Step[G]:
    """Return the step for a press on a board from before the latest move."""
    is_double_click = act.repeated and act.message_id == game.display.board
    return Step(game, None if is_double_click else RefusedError(Why.BOARD_WAS_BEHIND))


async def own_games(conn: Connection, act: Act, kinds: Sequence[type[G]]) -> list[G]:
    """Return the actor's games and challenges in this channel, in the order of ``kinds``."""
    player = await members.find(conn, act.guild_id, act.user_id)
    found = await games.involving(conn, act.guild_id, player.key) if player else []
    here = [one for one in found if one.channel_id == act.channel.id and one.seat_of(act.user_id)]
    here.sort(key=lambda game: player not in game.occupants)
    return [game for kind in kinds for game in here if isinstance(game, kind)]


async def bring_back(conn: Connection, act: Act, game: G, goal: int | None = None) -> Step[G]:
    """Have the actor's live game shown on a new message. It says if they asked for another goal."""
    after = game.touched_by(act, seat_or_refuse(game, act)).shown_on(None)
    note = None if goal in (None, game.goal) else RefusedError(Why.OTHER_GOAL, number=game.goal)
    return Step(await games.save(conn, game, after), note)


async def show(db: Database, act: Act, kinds: Sequence[type[Game]]) -> Step[Game]:
    """Bring back the actor's game or challenge of the first of ``kinds`` in which they have one."""

    async def job(conn: Connection) -> Step[Game]:
        for game in await own_games(conn, act, kinds):
            return await bring_back(conn, act, game)
        raise RefusedError(Why.NO_GAME, kinds[-1].kind)

    return await db.run(job)


async def leave_if_free(db: Database, act: Act, game_id: int) -> Step[Game]:
    """Quit, resign or leave, unless that would cost something. Then nothing changes."""

    def rule(game: Game, seat: int) -> Step[Game]:
        if game.ending:
            return no_move(game, act)
        return Step(game if game.leaving_costs else game.left_by(seat, act.now))

    return await press(db, act, Game, game_id, rule)


async def leave(db: Database, act: Act, game_id: int) -> Step[Game]:
    """Quit, resign or leave, whatever it costs. Raises `RefusedError` if the game has ended."""

    def change(stored: Game) -> Step[Game]:
        game = as_named(stored, Game, act)
        if game.ending or game.seat_of(act.user_id) is None:
            raise RefusedError(Why.ALREADY_OVER)
        game = game.left_by(seat_or_refuse(game, act), act.now)
        # Discord may not let a private board be edited, so the question becomes the board.
        return Step(game.shown_on(act.message_id) if game.private else game)

    return await db.change(game_id, change)
