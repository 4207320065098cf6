"""Getting two players into a duel or a game of poker."""

import math
from dataclasses import replace

from ..core.db.database import Database
from ..core.db.sql import Connection
from ..model.act import MINUTE, Act
from ..model.display import Ping
from ..model.game import Ending, Step
from ..model.match import Match, other_seat
from ..model.player import COMPUTER, Player
from ..model.refusal import RefusedError, Why
from ..store import challenges, members, results
from ..store import games as stored_games
from . import games

PING_QUIET_SECONDS = 5 * MINUTE
UNPLAYED_SECONDS = 10 * MINUTE
_MOST_UNPLAYED = 5


async def challenge_anyone(db: Database, act: Act, kind: type[Match], goal: int = 0) -> Step[Match]:
    """Post a challenge that anyone may accept."""
    return await db.run(lambda conn: _challenge(conn, act, kind, goal, None))


async def challenge_computer(
    db: Database, act: Act, kind: type[Match], goal: int = 0
) -> Step[Match]:
    """Start a game with the actor as player 1 and the computer as player 2."""
    return await db.run(lambda conn: _challenge(conn, act, kind, goal, COMPUTER))


async def challenge_member(
    db: Database, act: Act, kind: type[Match], user_id: int, name: str, goal: int = 0
) -> Step[Match]:
    """Post a challenge to one member, or start the game if they have challenged the actor."""
    if user_id == act.user_id:
        raise RefusedError(Why.CHALLENGED_SELF)

    async def job(conn: Connection) -> Step[Match]:
        opponent = await members.enrol(conn, act.guild_id, user_id, name)
        return await _challenge(conn, act, kind, goal, opponent)

    return await db.run(job)


async def rematch(db: Database, act: Act, game_id: int) -> Step[Match]:
    """Challenge the other player of an ended game, with the seats of their latest game swapped."""

    async def job(conn: Connection) -> Step[Match]:
        earlier = await games.load(conn, act, Match, game_id)
        seat = games.seat_or_refuse(earlier, act)
        if earlier.started_at is None:
            raise RefusedError(Why.NOT_STARTED)
        opponent = earlier.player(other_seat(seat))
        if opponent.user_id is None and opponent != COMPUTER:
            raise RefusedError(Why.OPPONENT_ERASED, earlier.kind)
        swapped_since = await results.latest_seat(conn, earlier) == 2
        challenger_seat = seat if swapped_since else other_seat(seat)
        return await _challenge(conn, act, type(earlier), earlier.goal, opponent, challenger_seat)

    return await db.run(job)


async def accept(db: Database, act: Act, game_id: int) -> Step[Match]:
    """Start the game of a pending challenge."""

    async def job(conn: Connection) -> Step[Match]:
        before = await games.load(conn, act, Match, game_id)
        if before.opponent is not None:
            games.seat_or_refuse(before, act)
        if not before.pending:
            step = games.no_move(before, act)
        elif before.challenger.user_id == act.user_id:
            raise RefusedError(Why.OWN_CHALLENGE)
        else:
            step = Step(await _accepted(conn, act, before))
        game = await stored_games.save(conn, before, step.game.shown_on(act.message_id))
        return Step(game, step.note)

    return await db.run(job)


async def decline(db: Database, act: Act, game_id: int) -> Step[Match]:
    """Decline or withdraw a pending challenge."""

    def rule(game: Match, seat: int) -> Step[Match]:
        return Step(game.left_by(seat, act.now)) if game.pending else games.no_move(game, act)

    return await games.press(db, act, Match, game_id, rule)


async def play_the_computer(db: Database, act: Act, game_id: int) -> Step[Match]:
    """Start the actor's open challenge against the computer."""

    def rule(game: Match, _seat: int) -> Step[Match]:
        if not game.pending or game.opponent is not None:
            return games.no_move(game, act)
        return Step(game.against(COMPUTER).started(act.now))

    return await games.press(db, act, Match, game_id, rule)


async def allow(db: Database, act: Act, *, allowed: bool) -> None:
    """Set whether members of this server may challenge the actor by name."""

    async def job(conn: Connection) -> None:
        player = await members.enrol(conn, act.guild_id, act.user_id, act.name)
        await challenges.allow(conn, player.key, allowed=allowed)
        await members.erase_unused(conn, [player.key])

    await db.run(job)


async def _challenge(
    conn: Connection,
    act: Act,
    kind: type[Match],
    goal: int,
    opponent: Player | None,
    challenger_seat: int = 1,
) -> Step[Match]:
    me = await members.enrol(conn, act.guild_id, act.user_id, act.name)
    theirs = opponent and await stored_games.occupying(conn, kind, act.channel.id, opponent.key)
    if theirs and theirs.pending and theirs.opponent == me:
        game = (await _accepted(conn, act, theirs)).shown_on(None)
        return Step(await stored_games.save(conn, theirs, game))
    if own := await stored_games.occupying(conn, kind, act.channel.id, me.key):
        raise RefusedError(
            Why.ALREADY_CHALLENGING if own.pending else Why.ALREADY_PLAYING, own.kind
        )

    game = kind.opened(act, (me,), goal)
    if opponent is not None:
        game = game.against(opponent, challenger_seat=challenger_seat)
    if opponent == COMPUTER:
        return Step(await games.insert(conn, act, game.started(act.now)))
    if opponent is not None and not await challenges.is_allowed(conn, opponent.key):
        raise RefusedError(Why.CHALLENGES_TURNED_OFF)
    await _check_unplayed(conn, act, me)
    await challenges.forget_pings_before(conn, act.now.steady - PING_QUIET_SECONDS)
    if opponent is not None and await challenges.claim_ping(
        conn, me.key, opponent.key, act.now.steady
    ):
        game = replace(
            game, display=game.display.pinging(Ping.CHALLENGE, (other_seat(challenger_seat),))
        )
    return Step(await games.insert(conn, act, game))


async def _check_unplayed(conn: Connection, act: Act, challenger: Player) -> None:
    since = act.now.date - UNPLAYED_SECONDS
    made_at = await challenges.unplayed(conn, act.guild_id, challenger.key, since, act.now.date)
    if len(made_at) >= _MOST_UNPLAYED:
        minutes = math.ceil((made_at[_MOST_UNPLAYED - 1] - since) / MINUTE)
        raise RefusedError(Why.TOO_MANY_CHALLENGES, number=minutes)


async def _accepted(conn: Connection, act: Act, challenge: Match) -> Match:
    """Return ``challenge`` under way against the actor, whose own challenge is withdrawn."""
    me = await members.enrol(conn, act.guild_id, act.user_id, act.name)
    if own := await stored_games.occupying(conn, type(challenge), act.channel.id, me.key):
        if not own.pending:
            raise RefusedError(Why.ALREADY_PLAYING, own.kind)
        await stored_games.save(conn, own, own.ended(Ending.WITHDRAWN, act.now))
    await challenges.forget_pings_between(conn, me.key, challenge.challenger.key)
    return (
        challenge.against(me)
        .touched_by(act, other_seat(challenge.challenger_seat))
        .started(act.now)
    )
