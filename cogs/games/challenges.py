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
from ..core.model.game import Ending
from ..core.model.match import Match, Pace, other_seat
from ..core.model.player import COMPUTER, Player
from ..core.model.request import Request
from ..core.text import translatable
from . import play
from .actions import BringBack, ChallengeComputer

_MOST_UNPLAYED = 5


class Terms(NamedTuple):
    """The game that a member asks for. What they leave out is None, and matches any."""

    game_class: type[Match]
    goal: int | None = None
    pace: Pace | None = None
    challenger_seat: int = 1

    def are_met_by(self, game: Match) -> bool:
        """Whether accepting ``game`` would give the member what they asked for."""
        return self.goal in (None, game.goal) and self.pace in (None, game.pace)


async def challenge_anyone(games: GameStore, request: Request, terms: Terms) -> Match:
    """Start a game with whoever is already waiting for one, or else post an open challenge."""
    async with games.db.transaction() as conn:
        me = await play.enrol(conn, request)
        for theirs in await games.waiting(conn, terms.game_class, request.channel.id):
            is_open = theirs.opponent is None and theirs.is_fresh(request.now)
            if is_open and theirs.challenger != me and terms.are_met_by(theirs):
                between_us = await _between(games, conn, theirs, me, theirs.challenger)
                if not (between_us and between_us.under_way):
                    return await _accept_on_new_board(games, conn, request, theirs)
        return await _challenge(games, conn, request, terms, None)


async def challenge_computer(games: GameStore, request: Request, terms: Terms) -> Match:
    """Start a game against the computer."""
    async with games.db.transaction() as conn:
        return await start_against_computer(games, conn, request, terms)


async def start_against_computer(
    games: GameStore, conn: Connection, request: Request, terms: Terms
) -> Match:
    """Like `challenge_computer`, within the caller's transaction."""
    return await _challenge(games, conn, request, terms, COMPUTER)


async def challenge_member(
    games: GameStore, request: Request, terms: Terms, user_id: int, name: str
) -> Match:
    """Post a challenge to one member, or start the game if they have asked for the same."""
    if user_id == request.user_id:
        refusal = RefusedError("You cannot challenge yourself. Name someone else, or play me.")
        raise offering_computer(refusal, terms)
    async with games.db.transaction() as conn:
        opponent = await members.enrol(conn, request.guild_id, user_id, name)
        return await _challenge(games, conn, request, terms, opponent)


async def rematch(games: GameStore, request: Request, game_id: int) -> Match:
    """Challenge the other player of an ended game, with the seats of their latest game swapped."""
    async with games.db.transaction() as conn:
        earlier = await play.load(games, conn, request, Match, game_id)
        seat = earlier.seat_for(request)
        if earlier.started_at is None:
            raise RefusedError("That game has not started yet. Wait for the other players.")
        opponent = earlier.player(other_seat(seat))
        if opponent.user_id is None and opponent != COMPUTER:
            raise RefusedError(
                "Your opponent is no longer on record. Start a new game with `/{start}`.",
                start=earlier.start_command,
            ).offering(earlier.title, earlier.start_button)
        swapped_since = await results.latest_seat(conn, earlier) == 2
        new_seat = seat if swapped_since else other_seat(seat)
        terms = Terms(type(earlier), earlier.goal, earlier.pace, new_seat)
        return await _challenge(games, conn, request, terms, opponent)


async def accept(games: GameStore, request: Request, game_id: int) -> Match:
    """Start the game of a pending challenge."""
    async with games.db.transaction() as conn:
        game = before = await play.load(games, conn, request, Match, game_id)
        if before.opponent and not before.seat_of(request.user_id):
            raise RefusedError(
                "This challenge is someone else's to play. Make your own with the button below or "
                "`/{start}`.",
                start=before.start_command,
            ).offering(before.title, before.start_button)
        if not before.pending:
            play.stale_press(before, request)
        elif before.challenger.user_id == request.user_id:
            refusal = RefusedError("This is your own challenge. Wait for someone to accept it.")
            raise offering_computer(refusal, Terms(type(before), before.goal))
        else:
            game = await _accepted(games, conn, request, before)
        return await games.save(conn, before, play.on_pressed_board(game, request))


async def play_the_computer(games: GameStore, request: Request, game_id: int) -> Match:
    """Start the member's open challenge against the computer."""
    async with games.db.transaction() as conn:
        game = before = await play.load(games, conn, request, Match, game_id)
        if not before.seat_of(request.user_id):
            refusal = RefusedError(
                "That button is for whoever made this challenge. To play the computer yourself, "
                "press the one below, or name me in `/{start}`.",
                start=before.start_command,
            )
            raise offering_computer(refusal, Terms(type(before), before.goal))
        if not before.pending or before.opponent is not None:
            play.stale_press(before, request)
        else:
            game = before.record_activity(1, request.now).against(COMPUTER)
            await _withdraw_rivals(games, conn, request, game)
            game = game.started(request.now)
        return await games.save(conn, before, play.on_pressed_board(game, request))


async def allow(games: GameStore, request: Request, *, allowed: bool) -> None:
    """Set whether members of this server may challenge the member by name."""
    async with games.db.transaction() as conn:
        player = await play.enrol(conn, request)
        await challenges.allow(conn, player.key, allowed=allowed)
        await members.erase_unused(conn, [player.key])


def offering_computer(refusal: RefusedError, terms: Terms) -> RefusedError:
    """Return ``refusal`` with a button that starts such a game against the computer."""
    action = ChallengeComputer(terms.game_class.kind, terms.goal or terms.game_class.default_goal)
    # Translators: a button: start a game against the computer.
    return refusal.offering(translatable("Play the computer"), action)


async def _challenge(
    games: GameStore, conn: Connection, request: Request, terms: Terms, opponent: Player | None
) -> Match:
    """Store a new challenge, in place of the member's last one to the same ``opponent``."""
    me, game_class = await play.enrol(conn, request), terms.game_class
    game = game_class.opened(
        request, me, goal=terms.goal or game_class.default_goal, pace=terms.pace or Pace.LIVE
    )
    if opponent is not None:
        game = game.against(opponent, terms.challenger_seat)
    if opponent == COMPUTER:
        await _withdraw_rivals(games, conn, request, game)
        return await play.save_new(games, conn, request, game.started(request.now))

    earlier = await _between(games, conn, game, me, opponent)
    if earlier and earlier.under_way:
        raise play.already_playing(earlier)
    if earlier and earlier.challenger != me:
        if not terms.are_met_by(earlier):
            raise RefusedError(
                "They have already challenged you, to another goal or pace. Accept or decline "
                "that first: {link}",
                link=earlier.link,
                # Translators: a button that posts a game's board again.
            ).offering(translatable("Bring it back"), BringBack(earlier.id))
        return await _accept_on_new_board(games, conn, request, earlier)
    await _check_allowed(conn, request, terms, game)
    if earlier:
        await games.save(conn, earlier, earlier.ended(Ending.WITHDRAWN, request.now))
    if opponent and await challenges.claim_ping(conn, me.key, opponent.key, request.now):
        pinged = (other_seat(terms.challenger_seat),)
        game = replace(game, display=game.display.with_ping(Ping.CHALLENGE, pinged))
    return await play.save_new(games, conn, request, game)


async def _check_allowed(conn: Connection, request: Request, terms: Terms, game: Match) -> None:
    """Raise `RefusedError` if a challenge to people may not be posted."""
    if game.opponent and not await challenges.is_allowed(conn, game.opponent.key):
        raise RefusedError(
            "That member has turned off challenges. You can still challenge someone else."
        ).offering(game.title, game.start_button)
    made_at = await challenges.unplayed(conn, request.guild_id, game.challenger.key, request.now)
    if len(made_at) >= _MOST_UNPLAYED:
        wait = made_at[_MOST_UNPLAYED - 1] + challenges.UNPLAYED_SECONDS - request.now
        refusal = RefusedError(
            "Too many of your challenges led to no game. Try again in {n} minute, or play the "
            "computer now.",
            "Too many of your challenges led to no game. Try again in {n} minutes, or play the "
            "computer now.",
            n=math.ceil(wait / MINUTE),
        )
        raise offering_computer(refusal, terms)


async def _accept_on_new_board(
    games: GameStore, conn: Connection, request: Request, challenge: Match
) -> Match:
    game = await _accepted(games, conn, request, challenge)
    return await games.save(conn, challenge, play.on_new_board(game))


async def _accepted(games: GameStore, conn: Connection, request: Request, game: Match) -> Match:
    """Return a challenge under way against the member."""
    me = await play.enrol(conn, request)
    await _withdraw_rivals(games, conn, request, game.against(me))
    await play.check_room_for_a_game(conn, me)
    await challenges.forget_pings_between(conn, me.key, game.challenger.key)
    return game.accepted_by(me, request.now)


async def _withdraw_rivals(
    games: GameStore, conn: Connection, request: Request, game: Match
) -> None:
    """Withdraw its two players' open challenges, and any between them, as ``game`` is to start.

    Raises `RefusedError` if the two are already playing.
    """
    one, two = game.players
    for player, opponent in ((one, two), (two, one), (one, None), (two, None)):
        other = await games.occupying(conn, type(game), game.channel_id, player, opponent)
        if other and other.under_way:
            raise play.already_playing(other)
        if other and other.id != game.id:
            await games.save(conn, other, other.ended(Ending.WITHDRAWN, request.now))


async def _between(
    games: GameStore, conn: Connection, like: Match, one: Player, other: Player | None
) -> Match | None:
    """Return the game or challenge, of that kind and channel, that two players have together.

    With no ``other``, it is the open challenge of ``one``.
    """
    kind, channel_id = type(like), like.channel_id
    own = await games.occupying(conn, kind, channel_id, one, other)
    return own or (other and await games.occupying(conn, kind, channel_id, other, one)) or None
