"""What every kind of game shares: being opened, found, pressed, brought back and left.

Each function here, and in a feature's `play`, loads a game, applies a rule and saves it. None of
them knows Discord.
"""

from collections.abc import Callable

from ..core.db import members, servers
from ..core.db.games import GameStore, count_occupied
from ..core.db.sql import Connection
from ..core.errors import GameGoneError, RefusedError
from ..core.model.game import Ending, G, Game, MoveResult
from ..core.model.player import Player
from ..core.model.request import Request
from ..core.text import Text

MOST_LIVE_GAMES = 50
"""For one member in one server, so that erasing them is quick."""


def check_reachable(game: Game, game_class: type[G], request: Request) -> G:
    """Return the game that a button names. Raises `GameGoneError` if it is not for this server."""
    is_here = game.guild_id == request.guild_id and game.ending is not Ending.ERASED
    if not (is_here and isinstance(game, game_class)):
        raise GameGoneError
    return game


def seat_or_refuse(game: Game, request: Request) -> int:
    """Return the member's seat. Raises `RefusedError` for an onlooker."""
    seat = game.playing_seat_of(request.user_id)
    if seat is None:
        raise game.refusal_for_onlooker()
    return seat


async def load(
    games: GameStore, conn: Connection, request: Request, game_class: type[G], game_id: int
) -> G:
    """Return the game that a button names. Raises `GameGoneError`."""
    return check_reachable(await games.get(conn, game_id), game_class, request)


async def load_ended(games: GameStore, request: Request, game_id: int) -> Game:
    """Return a game whose seed may be shown. Raises `RefusedError` for any other."""
    async with games.db.transaction() as conn:
        game = await load(games, conn, request, Game, game_id)
    if game.ending is None or not game.has_dice:
        raise RefusedError("A game can be reviewed once it has ended. Try again then.")
    return game


async def enrol(conn: Connection, request: Request) -> Player:
    """Return the member as a player, and put them on record if they are new."""
    return await members.enrol(conn, request.guild_id, request.user_id, request.name)


async def check_room_for_a_game(conn: Connection, player: Player) -> None:
    """Raise `RefusedError` if ``player`` may not have one more live game."""
    if await count_occupied(conn, player) >= MOST_LIVE_GAMES:
        raise RefusedError(
            "You have {most} live games in this server, which is the most. Finish one first: "
            "`/pig show` in a channel where you have none lists them.",
            most=MOST_LIVE_GAMES,
        )


async def save_new(games: GameStore, conn: Connection, request: Request, game: G) -> G:
    """Store a game that the member has opened, and where it is played."""
    await check_room_for_a_game(conn, game.player(seat_or_refuse(game, request)))
    await servers.note_channels(conn, request.guild_id, [request.channel])
    return await games.save(conn, None, game)


async def press(
    games: GameStore,
    request: Request,
    game_class: type[G],
    game_id: int,
    rule: Callable[[G, int], MoveResult[G]],
) -> MoveResult[G]:
    """Load a game, check that the member is a player, and save ``rule(game, seat)``.

    All that is one transaction. The pressed message becomes the live board.
    """

    def pressed(stored: Game) -> MoveResult[G]:
        game = check_reachable(stored, game_class, request)
        seat = seat_or_refuse(game, request)
        game, note = rule(game.with_name(seat, request.name), seat)
        return MoveResult(game.shown_on(request.message_id), note)

    return await games.change(game_id, pressed)


async def own_games(games: GameStore, conn: Connection, request: Request) -> list[Game]:
    """Return the member's games and challenges in this server, the one last acted in first.

    A challenge to the member, in which they have yet to act, comes last.
    """
    player = await members.find(conn, request.guild_id, request.user_id)
    if player is None:
        return []
    named_in = await games.involving(conn, request.guild_id, player)
    own = [game for game in named_in if game.playing_seat_of(request.user_id)]
    return sorted(
        own,
        key=lambda game: (player in game.occupants, game.acted_at.get(player.key, 0)),
        reverse=True,
    )


async def bring_back(
    games: GameStore, conn: Connection, request: Request, game: G, goal: int | None
) -> MoveResult[G]:
    """Show the member's live game on a new message, when they asked to start one to ``goal``."""
    seat = seat_or_refuse(game, request)
    after = game.with_name(seat, request.name).acted_in_by(seat, request.now).shown_on(None)
    note = None
    if goal not in (None, game.goal):
        note = Text(
            "You already have a game here, so I brought it back. Its goal is {goal}, not the one "
            "that you asked for. Finish or leave it to start another.",
            goal=game.goal,
        )
    return MoveResult(await games.save(conn, game, after), note)


async def show(
    games: GameStore, request: Request, game_class: type[Game]
) -> tuple[Game | None, list[Game]]:
    """Put one of the member's games here on a new message. Returns it, and all their others.

    It is one that waits to be shown, or else the one that they last acted in.
    """
    async with games.db.transaction() as conn:
        own = await own_games(games, conn, request)
        here = [g for g in own if g.channel_id == request.channel.id and isinstance(g, game_class)]
        if not here:
            return None, own
        game = next((one for one in here if one.timer.waits_for_board), here[0])
        after = game.with_name(seat_or_refuse(game, request), request.name).shown_on(None)
        return await games.save(conn, game, after), [one for one in own if one is not game]


async def leave_if_free(games: GameStore, request: Request, game_id: int) -> MoveResult[Game]:
    """Quit, resign or leave, unless that would cost something. Then the game stays as it is."""

    def rule(game: Game, seat: int) -> MoveResult[Game]:
        if game.ending:
            return game.stale_press(request)
        return MoveResult(game if game.leaving_costs else game.left_by(seat, request.now))

    return await press(games, request, Game, game_id, rule)


async def leave(games: GameStore, request: Request, game_id: int) -> Game:
    """Quit, resign or leave, whatever it costs. Raises `RefusedError` if the game has ended."""
    async with games.db.transaction() as conn:
        before = await load(games, conn, request, Game, game_id)
        seat = before.playing_seat_of(request.user_id)
        if before.ending or seat is None:
            raise RefusedError("That game is already over for you, so nothing has changed.")
        game = before.left_by(seat, request.now)
        if game.private:  # Its board may be past editing, so the question becomes the board.
            game = game.shown_on(request.message_id)
        return await games.save(conn, before, game)
