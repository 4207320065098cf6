"""The moments that the docs show, played with dice that are known in advance."""

from collections.abc import AsyncIterator
from typing import NamedTuple
from unittest import mock

from simcord import InteractionResult, MemberActor, ResponseMessage

from cogs.core.actions import Action
from cogs.games.actions import Accept, Review
from cogs.pig import actions
from cogs.poker.actions import Mark, Reroll
from cogs.puzzles import actions as puzzle_actions
from cogs.puzzles.question import Question
from dicecore import table
from dicecore.pig import HOLD, ROLL
from dicecore.poker import positions_to_reroll
from dicecore.puzzles import DuelPuzzle

from . import clock
from .stage import Stage

_PIG_SEED = bytes(range(32))  # 4 1 2 6 5 2 2
_DUEL_SEED = (23).to_bytes(32)  # 3 5 3 6 3 1 3 1 5 2 5 2
_TABLE_SEED = (28).to_bytes(32)  # 5 4 6 4 4 1 2 2 1 5 4 2
_POKER_SEED = (30369).to_bytes(32)  # 5 5 3 1 6, 2 5 2, 2 3 4 5 3
_TABLE_NERVES = (22, 9, 15, 27, 16, 19)  # The running score at which each seat holds.
_TABLE_CHOICES = 50

_BUTTONS = {ROLL: actions.Roll, HOLD: actions.Hold}


class Scene(NamedTuple):
    """A message that is worth a picture now, and someone who can see it."""

    name: str
    message: ResponseMessage
    viewer: MemberActor


async def scenes(demo: Stage) -> AsyncIterator[Scene]:
    """Play, and stop at each scene."""
    one, two = demo.one, demo.two

    yield Scene("welcome", demo.welcome, one)
    yield Scene("menu", _reply(await one.slash(demo.channel, "play")), one)
    yield Scene("help", _reply(await one.slash(demo.channel, "help")), one)

    board = await _start(demo, "pig start", _PIG_SEED)
    await _play_pig(one, board, "rhrrrr")
    yield Scene("pig", board, one)
    await _play_pig(one, board, "rrh")
    yield Scene("pig-review", _reply(await _press(one, board, Review)), one)

    board = await _start(demo, "pig challenge", _DUEL_SEED, opponent=two)
    await _press(two, board, Accept)
    for who, moves in ((one, "rrrh"), (two, "rrh"), (one, "r"), (two, "rr"), (one, "rrrr")):
        await _play_pig(who, board, moves)
    yield Scene("duel", board, one)

    yield Scene("table", await _table_in_play(demo), one)

    board = await _start(demo, "poker challenge", _POKER_SEED, opponent=demo.computer)
    for unmarked in (0, 0, 2):  # The 1, the 3 and the 6.
        await _press(one, board, Mark, unmarked)
    yield Scene("poker", board, one)
    await _press(one, board, Reroll)
    yield Scene("poker-result", board, one)

    ranks = await one.slash(demo.channel, "leaderboard", game="poker")
    yield Scene("leaderboard", _reply(ranks), one)
    yield Scene("stats", _reply(await demo.moderator.slash(demo.channel, "stats")), demo.moderator)

    async for scene in _daily(demo):
        yield scene
    yield Scene("profile", _reply(await one.slash(demo.channel, "profile")), one)
    await clock.skip_to_tomorrow(demo)
    yield Scene("daily-post", demo.latest_embed(), one)


async def _daily(demo: Stage) -> AsyncIterator[Scene]:
    """Play today's set, whatever it holds, with one mistake: in its first duel."""
    one, has_erred = demo.one, False
    screen = _reply(await one.slash(demo.channel, "daily"))
    while answers := _ids(screen, puzzle_actions.Answer):
        puzzle = Question.from_code(answers[0].split(":")[2]).puzzle
        if not isinstance(puzzle, DuelPuzzle):
            marks = positions_to_reroll(puzzle.dice, puzzle.judge(()).best_move)
            for at in sorted(marks, reverse=True):
                await _press(one, screen, puzzle_actions.MarkDie, at)
            await one.click(screen, custom_id=answers[0 if marks else 1])
        elif has_erred:
            await one.click(screen, custom_id=answers[0 if puzzle.judge(ROLL).right else 1])
        else:
            yield Scene("puzzle", screen, one)
            await one.click(screen, custom_id=answers[1 if puzzle.judge(ROLL).right else 0])
            yield Scene("puzzle-verdict", screen, one)
            has_erred = True
        await _press(one, screen, puzzle_actions.NextDaily)
    yield Scene("daily-result", screen, one)


async def _table_in_play(demo: Stage) -> ResponseMessage:
    players = [demo.one, demo.two, *demo.regulars][: len(_TABLE_NERVES)]
    board = await _start(demo, "pig table", _TABLE_SEED)
    for who in players[1:]:
        await _press(who, board, actions.JoinTable)
    await _press(demo.one, board, actions.StartTable)
    moves: list[str] = []
    while len(moves) < _TABLE_CHOICES:
        state = table.replay(_TABLE_SEED, len(players), moves, table.DEFAULT_GOAL)
        seat = max(state.waiting)
        move = HOLD if state.running_score >= _TABLE_NERVES[seat - 1] else ROLL
        await _play_pig(players[seat - 1], board, move)
        await demo.env.advance_time(1)  # Or the next press could be taken for a double tap.
        moves.append(f"{seat}{move}")
    return board


async def _start(demo: Stage, command: str, seed: bytes, **options: object) -> ResponseMessage:
    with mock.patch("cogs.core.model.game.new_seed", return_value=seed):
        return _reply(await demo.one.slash(demo.channel, command, **options))


async def _play_pig(who: MemberActor, board: ResponseMessage, moves: str) -> None:
    for move in moves:
        await _press(who, board, _BUTTONS[move])


async def _press(
    who: MemberActor, board: ResponseMessage, action: type[Action], index: int = 0
) -> InteractionResult:
    """Press a button by what it does, since its label depends on the language."""
    return await who.click(board, custom_id=_ids(board, action)[index])


def _ids(message: ResponseMessage, action: type[Action]) -> list[str]:
    ids = (button["custom_id"] for row in message.components for button in row["components"])
    return [one for one in ids if one.startswith(action.name)]


def _reply(result: InteractionResult) -> ResponseMessage:
    assert result.response is not None, "the bot answers every interaction"
    return result.response
