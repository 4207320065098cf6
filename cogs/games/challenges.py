"""Getting two players into a duel or a game of poker."""

import math
from dataclasses import replace
from typing import NamedTuple

from ..core.dates import MINUTE
from ..core.db import challenges, members, results
from ..core.db.games import GameStore
from ..core.db.sql import Connection
from ..core.errors import RefusedError
from ..core.model.display import Ping
from ..core.model.game import Ending, MoveResult
from ..core.model.match import Match, Pace, other_seat
from ..core.model.player import COMPUTER, Player
from ..core.model.request import Request
from . import play

_MOST_UNPLAYED = 5


class Terms(NamedTuple):
    """The game that a challenge asks for."""

    game_class: type[Match]
    goal: int = 0
    pace: Pace = Pace.LIVE
    challenger_seat: int = 1
    bot_can_ping: bool = True
    """Whether the bot can send messages of its own here, without which a day's wait fails."""


async def challenge_anyone(games: GameStore, request: Request, terms: Terms) -> Match:
    """Post a challenge that anyone may accept."""
    async with games.db.transaction() as conn:
        return await _challenge(games, conn, request, terms, None)


async def challenge_computer(games: GameStore, request: Request, terms: Terms) -> Match:
    """Start a game against the computer."""
    async with games.db.transaction() as conn:
        return await _challenge(games, conn, request, terms, COMPUTER)


async def challenge_member(
    games: GameStore, request: Request, terms: Terms, user_id: int, name: str
) -> Match:
    """Post a challenge to one member, or start the game if they have asked for the same."""
    if user_id == request.user_id:
        raise RefusedError(
            "You cannot challenge yourself. Name someone else, or name me to play the computer."
        )
    async with games.db.transaction() as conn:
        opponent = await members.enrol(conn, request.guild_id, user_id, name)
        return await _challenge(games, conn, request, terms, opponent)


async def rematch(
    games: GameStore, request: Request, game_id: int, *, bot_can_ping: bool = True
) -> Match:
    """Challenge the other player of an ended game, with the seats of their latest game swapped."""
    async with games.db.transaction() as conn:
        earlier = await play.load(games, conn, request, Match, game_id)
        seat = play.seat_or_refuse(earlier, request)
        if earlier.started_at is None:
            raise RefusedError("That game has not started yet. Wait for the other players.")
        opponent = earlier.player(other_seat(seat))
        if opponent.user_id is None and opponent != COMPUTER:
            raise RefusedError(
                "Your opponent is no longer on record. Start a new game with `/{start}`.",
                start=earlier.start_command,
            )
        swapped_since = await results.latest_seat(conn, earlier) == 2
        new_seat = seat if swapped_since else other_seat(seat)
        terms = Terms(type(earlier), earlier.goal, earlier.pace, new_seat, bot_can_ping)
        return await _challenge(games, conn, request, terms, opponent)


async def accept(games: GameStore, request: Request, game_id: int) -> MoveResult[Match]:
    """Start the game of a pending challenge."""
    async with games.db.transaction() as conn:
        before = await play.load(games, conn, request, Match, game_id)
        if before.opponent and not before.seat_of(request.user_id):
            raise RefusedError(
                "This challenge is someone else's to play. Make your own with `/{start}`.",
                start=before.start_command,
            )
        if not before.pending:
            game, note = before.stale_press(request)
        elif before.challenger.user_id == request.user_id:
            raise RefusedError("This is your own challenge. Wait for someone to accept it.")
        else:
            game, note = await _accepted(games, conn, request, before), None
        return MoveResult(await games.save(conn, before, game.shown_on(request.message_id)), note)


async def decline(games: GameStore, request: Request, game_id: int) -> MoveResult[Match]:
    """Decline or withdraw a pending challenge."""

    def rule(game: Match, seat: int) -> MoveResult[Match]:
        if not game.pending:
            return game.stale_press(request)
        return MoveResult(game.left_by(seat, request.now))

    return await play.press(games, request, Match, game_id, rule)


async def play_the_computer(games: GameStore, request: Request, game_id: int) -> MoveResult[Match]:
    """Start the member's open challenge against the computer."""

    def rule(game: Match, seat: int) -> MoveResult[Match]:
        if not game.pending or game.opponent is not None:
            return game.stale_press(request)
        return MoveResult(
            game.acted_in_by(seat, request.now).against(COMPUTER).started(request.now)
        )

    return await play.press(games, request, Match, game_id, rule)


async def allow(games: GameStore, request: Request, *, allowed: bool) -> None:
    """Set whether members of this server may challenge the member by name."""
    async with games.db.transaction() as conn:
        player = await play.enrol(conn, request)
        await challenges.allow(conn, player.key, allowed=allowed)
        await members.erase_unused(conn, [player.key])


async def _challenge(
    games: GameStore, conn: Connection, request: Request, terms: Terms, opponent: Player | None
) -> Match:
    me, channel_id = await play.enrol(conn, request), request.channel.id
    theirs = opponent and await games.occupying(conn, terms.game_class, channel_id, opponent)
    if theirs and theirs.pending and theirs.opponent == me:
        if (theirs.goal, theirs.pace) != (terms.goal, terms.pace):
            raise RefusedError(
                "They have already challenged you, to another goal or pace. Accept or decline "
                "that first: {link}",
                link=theirs.link,
            )
        game = await _accepted(games, conn, request, theirs)
        return await games.save(conn, theirs, game.shown_on(None))
    if own := await games.occupying(conn, terms.game_class, channel_id, me):
        raise _occupied_by(own)

    game = terms.game_class.opened(request, me, goal=terms.goal, pace=terms.pace)
    if opponent is not None:
        game = game.against(opponent, terms.challenger_seat)
    if opponent == COMPUTER:
        return await play.save_new(games, conn, request, game.started(request.now))
    await _check_allowed(conn, request, terms, game)
    if opponent and await challenges.claim_ping(conn, me.key, opponent.key, request.now.steady):
        pinged = (other_seat(terms.challenger_seat),)
        game = replace(game, display=game.display.with_ping(Ping.CHALLENGE, pinged))
    return await play.save_new(games, conn, request, game)


async def _check_allowed(conn: Connection, request: Request, terms: Terms, game: Match) -> None:
    """Raise `RefusedError` if a challenge to people may not be posted."""
    if terms.pace is Pace.DAY and not terms.bot_can_ping:
        raise RefusedError(
            "At the pace `day` I must ping you for each turn, and I cannot send messages here. "
            "Ask an admin to add me to the server and allow that, or play `live`."
        )
    if game.opponent and not await challenges.is_allowed(conn, game.opponent.key):
        raise RefusedError(
            "That member has turned off challenges. You can still challenge someone else."
        )
    now = request.now.date
    made_at = await challenges.unplayed(conn, request.guild_id, game.challenger.key, now)
    if len(made_at) >= _MOST_UNPLAYED:
        wait = made_at[_MOST_UNPLAYED - 1] + challenges.UNPLAYED_SECONDS - now
        raise RefusedError(
            "Too many of your challenges led to no game. Try again in {n} minute. To play the "
            "computer now, name me as the opponent in `/{start}`.",
            "Too many of your challenges led to no game. Try again in {n} minutes. To play the "
            "computer now, name me as the opponent in `/{start}`.",
            n=math.ceil(wait / MINUTE),
            start=game.start_command,
        )


async def _accepted(games: GameStore, conn: Connection, request: Request, game: Match) -> Match:
    """Return a challenge under way against the member, whose own challenge is withdrawn."""
    me = await play.enrol(conn, request)
    if own := await games.occupying(conn, type(game), request.channel.id, me):
        if not own.pending:
            raise _occupied_by(own)
        await games.save(conn, own, own.ended(Ending.WITHDRAWN, request.now))
    await play.check_room_for_a_game(conn, me)
    await challenges.forget_pings_between(conn, me.key, game.challenger.key)
    game = game.against(me).acted_in_by(other_seat(game.challenger_seat), request.now)
    return game.started(request.now)


def _occupied_by(own: Match) -> RefusedError:
    """Return the refusal for a member who has a game or challenge of this kind here already."""
    if own.pending:
        return RefusedError(
            "You already have a challenge waiting in this channel. To take it back, press Decline "
            "or Withdraw on it: {link}",
            link=own.link,
        )
    if own.pace is Pace.DAY or own.has_computer:
        return RefusedError(
            "You already have a game of this kind in this channel, and it can take days: {link}\n"
            "To play another meanwhile, use a thread or another channel.",
            link=own.link,
        )
    return RefusedError(
        "You already have a game of this kind in this channel. Finish or leave it first: {link}",
        link=own.link,
    )
