"""Getting two players to the poker table."""

from dataclasses import replace

from ..errors import RefusedError
from ..store import games, members
from ..store.database import Database
from ..store.game import COMPUTER, Ending, Game, Kind, Player, other_seat
from ..store.sql import Connection
from . import lifecycle
from .act import Act
from .poker import Step, absent_player, with_computer_move

PING_QUIET_SECONDS = 5 * 60

_ALREADY_PLAYING = (
    "You already have a poker game in this channel. Finish it or resign first: "
    "`/poker show` brings it back."
)


async def challenge_anyone(db: Database, act: Act) -> Step:
    """Post a challenge that anyone may accept."""
    return await db.run(lambda conn: _challenge(conn, act, None))


async def challenge_computer(db: Database, act: Act) -> Step:
    """Start a game with the actor as player 1 and the computer as player 2."""
    return await db.run(lambda conn: _challenge(conn, act, COMPUTER))


async def challenge_member(db: Database, act: Act, user_id: int, name: str) -> Step:
    """Post a challenge to one member."""
    if user_id == act.user_id:
        raise RefusedError(
            "You cannot challenge yourself. Name someone else, or name me to play the computer."
        )

    async def job(conn: Connection) -> Step:
        return await _challenge(conn, act, await members.enrol(conn, act.guild_id, user_id, name))

    return await db.run(job)


async def rematch(db: Database, act: Act, game_id: int) -> Step:
    """Challenge the other player of an ended game, with the seats swapped."""

    async def job(conn: Connection) -> Step:
        earlier = await lifecycle.load(conn, act, game_id)
        their_seat = other_seat(lifecycle.seat_or_refuse(earlier, act))
        opponent = earlier.player(their_seat)
        if opponent.user_id is None and opponent != COMPUTER:
            raise RefusedError(
                "Your opponent is no longer on record. Start a new game with `/poker challenge`."
            )
        return await _challenge(conn, act, opponent, host=their_seat)

    return await db.run(job)


async def accept(db: Database, act: Act, game_id: int) -> Step:
    """Start the game of a pending challenge. On an outdated board, only return the game."""

    async def job(conn: Connection) -> Step:
        challenge = await lifecycle.load(conn, act, game_id)
        is_open = len(challenge.players) == 1
        if not is_open:
            lifecycle.seat_or_refuse(challenge, act)
        if not challenge.pending:
            return Step(challenge)
        if challenge.seat_of(act.user_id) == challenge.host:
            raise RefusedError(
                "This is your own challenge. Wait for an answer, or press Decline to withdraw it."
            )
        withdrawn = await _vacate(conn, act)
        accepter = await members.enrol(conn, act.guild_id, act.user_id, act.name)
        game = replace(
            challenge, players=_seated(challenge.player(challenge.host), accepter, challenge.host)
        )
        game = lifecycle.noticing(lifecycle.started(game, act.now), act, other_seat(game.host))
        return Step(
            await games.save(conn, challenge, game), absent_player(game, act.now), withdrawn
        )

    return await db.run(job)


async def decline(db: Database, act: Act, game_id: int) -> Game:
    """Decline or withdraw a pending challenge. On an outdated board, only return the game."""

    def rule(game: Game, seat: int) -> Game:
        return lifecycle.left(game, seat, act.now, lifecycle.ended) if game.pending else game

    return await lifecycle.press(db, act, game_id, rule)


async def _challenge(conn: Connection, act: Act, opponent: Player | None, host: int = 1) -> Step:
    if busy := await games.occupying(conn, act.channel_id, Kind.POKER, act.user_id):
        raise RefusedError(
            "You already have a challenge waiting in this channel. To withdraw it, press Decline "
            "on it: `/poker show` brings it back."
            if busy.pending
            else _ALREADY_PLAYING
        )
    me = await members.enrol(conn, act.guild_id, act.user_id, act.name)
    players = _seated(me, opponent, host) if opponent else (me,)
    game = lifecycle.draft(act, Kind.POKER, players, host)
    ping = None
    if opponent == COMPUTER:
        game = with_computer_move(lifecycle.started(game, act.now), act.now)
    elif opponent and await members.claim_ping(
        conn, me.key, opponent.key, act.now, PING_QUIET_SECONDS
    ):
        ping = opponent.user_id
    return Step(await games.insert(conn, game), ping)


async def _vacate(conn: Connection, act: Act) -> int | None:
    """Withdraw the actor's own challenge and return its id. A live game refuses instead."""
    own = await games.occupying(conn, act.channel_id, Kind.POKER, act.user_id)
    if own is None:
        return None
    if not own.pending:
        raise RefusedError(_ALREADY_PLAYING)
    await games.save(conn, own, lifecycle.ended_unseen(own, Ending.WITHDRAWN, act.now))
    return own.id


def _seated(challenger: Player, opponent: Player, host: int) -> tuple[Player, Player]:
    return (challenger, opponent) if host == 1 else (opponent, challenger)
