"""What every kind of game shares: being opened, found, pressed, brought back and left.

Each function here, and in a feature's `play`, loads a game, applies a rule and saves it. None of
them knows Discord.
"""

from collections.abc import Callable
from dataclasses import replace

from ..core.db import members, servers
from ..core.db.games import GameStore, count_occupied
from ..core.db.sql import Connection
from ..core.errors import GameGoneError, RefusedError
from ..core.model.game import Ending, G, Game
from ..core.model.player import Player
from ..core.model.request import Request
from ..core.text import Text, translatable
from .actions import BringBack

MOST_LIVE_GAMES = 50
"""For one member in one server, so that erasing them is quick."""


async def press(
    games: GameStore, request: Request, game_class: type[G], game_id: int, rule: Callable[[G], G]
) -> G:
    """Load a game, save what ``rule`` makes of it, and return that, all in one transaction.

    The pressed message becomes the live board. Raises `RefusedError` for an onlooker.
    """

    def pressed(stored: Game) -> G:
        game = _check_reachable(stored, game_class, request)
        return on_pressed_board(rule(with_todays_name(game, request)), request)

    return await games.change(game_id, pressed)


def stale_press(game: G, request: Request) -> G:
    """Return ``game`` as it is, for a press on a board from before the latest move, and say so."""
    is_double_click = request.is_repeat and request.message_id == game.display.board
    if not is_double_click:
        request.note = Text(
            "That board was out of date, so no move was made. It is up to date now."
        )
    return game


def on_pressed_board(game: G, request: Request) -> G:
    """Return ``game`` with the pressed message as its live board, if its readers are the same."""
    if request.message_id is None or request.is_on_ephemeral != game.private:
        return on_new_board(game)
    if request.message_id == game.display.board:
        return game
    return replace(game, display=game.display.moved_to(request.message_id))


def on_new_board(game: G) -> G:
    """Return ``game`` with a new message due as its live board."""
    return replace(game, display=game.display.moved_to(None))


def with_todays_name(game: G, request: Request) -> G:
    """Return ``game`` with the member's name of today. Raises `RefusedError` for an onlooker."""
    member = game.player(game.seat_for(request))
    if member.name == request.name:
        return game
    renamed = member._replace(name=request.name)
    return replace(game, players=tuple(renamed if one is member else one for one in game.players))


async def load(
    games: GameStore, conn: Connection, request: Request, game_class: type[G], game_id: int
) -> G:
    """Return the game that a button names. Raises `GameGoneError`."""
    return _check_reachable(await games.get(conn, game_id), game_class, request)


async def read(games: GameStore, request: Request, game_class: type[G], game_id: int) -> G:
    """Like `load`, in a transaction of its own."""
    async with games.db.transaction() as conn:
        return await load(games, conn, request, game_class, game_id)


async def read_ended(games: GameStore, request: Request, game_id: int) -> Game:
    """Return a game whose seed may be shown. Raises `RefusedError` for any other."""
    game = await read(games, request, Game, game_id)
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


def already_playing(game: Game) -> RefusedError:
    """Return the refusal for a member whom ``game`` keeps from starting another like it."""
    return RefusedError(
        "You already have a game like that in this channel. Finish or leave it first: {link}",
        link=game.link,
    ).offering(translatable("Bring it back"), BringBack(game.id))


async def save_new(games: GameStore, conn: Connection, request: Request, game: G) -> G:
    """Store a game that the member has opened, and where it is played."""
    await check_room_for_a_game(conn, game.player(game.seat_for(request)))
    await servers.note_channels(conn, request.guild_id, [request.channel])
    return await games.save(conn, None, game)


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
    games: GameStore, conn: Connection, request: Request, game: G, goal: int | None = None
) -> G:
    """Put the member's live game on a new message, when they asked to start one to ``goal``."""
    if goal not in (None, game.goal):
        request.note = Text(
            "You already have a game here, so I brought it back. Its goal is {goal}, not the one "
            "that you asked for. Finish or leave it to start another.",
            goal=game.goal,
        )
    after = with_todays_name(game, request).record_activity(game.seat_for(request), request.now)
    return await games.save(conn, game, on_new_board(after))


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
        after = on_new_board(with_todays_name(game, request))
        return await games.save(conn, game, after), [one for one in own if one is not game]


async def leave_if_free(games: GameStore, request: Request, game_id: int) -> Game:
    """Quit, resign or leave, unless that would cost something. Then the game stays as it is."""

    def rule(game: Game) -> Game:
        if game.ending:
            return stale_press(game, request)
        return game if game.leaving_costs(game.seat_for(request)) else left(game, request)

    return await press(games, request, Game, game_id, rule)


async def leave(games: GameStore, request: Request, game_id: int) -> Game:
    """Quit, resign or leave, whatever it costs. Raises `RefusedError` if the game has ended."""
    async with games.db.transaction() as conn:
        before = await load(games, conn, request, Game, game_id)
        seat = before.playing_seat_of(request.user_id)
        if before.ending or seat is None:
            raise RefusedError("That game is already over for you, so nothing has changed.")
        game = left(before, request)
        if game.private:  # Its board may be past editing, so the question becomes the board.
            game = on_pressed_board(game, request)
        return await games.save(conn, before, game)


def left(game: G, request: Request) -> G:
    """Return ``game`` once the member has left it. That is acting, so they get no ping for it."""
    seat = game.seat_for(request)
    return game.record_activity(seat, request.now).left_by(seat, request.now)


def _check_reachable(game: Game, game_class: type[G], request: Request) -> G:
    """Return the game that a button names. Raises `GameGoneError` if it is not for this server."""
    is_here = game.guild_id == request.guild_id and game.ending is not Ending.ERASED
    if not (is_here and isinstance(game, game_class)):
        raise GameGoneError
    return game
