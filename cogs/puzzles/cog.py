"""`/daily`, `/practice`, and the buttons of their puzzles."""

import random

import discord
from cachetools import LRUCache
from discord import app_commands

from dicecore import pig
from dicecore.poker import HAND_SIZE
from dicecore.puzzles import DuelPuzzle, PokerPuzzle, Puzzle

from ..core.bot import PigPoker
from ..core.cog import Cog, repeat
from ..core.dates import MINUTE
from ..core.delivery.in_flight import EditsInFlight
from ..core.errors import RefusedError, UnknownButtonError
from ..core.network import DELIVERY_ERRORS, find_original_response
from ..core.text import Text, translatable
from ..core.ui.context import Context, with_context
from ..core.ui.message import Message
from ..core.ui.router import on_press
from ..pig.duel.game import Duel
from ..poker.game import Poker, positions
from . import actions, board, messages, practice
from .daily import DailyPuzzles, FinishedSet, close_sets
from .question import Move, Question
from .screens import Screen
from .worker import Worker

_DICE = [1 << at for at in range(HAND_SIZE)]


class Puzzles(Cog):
    """Five puzzles a day, and endless practice. Only Share is public."""

    def __init__(self, bot: PigPoker) -> None:
        super().__init__(bot)
        self._screens: LRUCache[int, Screen] = LRUCache(2000)
        self._edits = EditsInFlight()
        self._worker = Worker()

    @app_commands.command(name="daily", description=translatable("Play today's five puzzles"))
    @with_context
    async def daily_command(self, ctx: Context) -> None:
        await self._start_daily(ctx)

    @app_commands.command(
        name="practice", description=translatable("Practice with puzzles, some from your own games")
    )
    @with_context
    async def practice_command(self, ctx: Context) -> None:
        await self._start_practice(ctx)

    @on_press(actions.PlayDaily)
    async def play_pressed(self, ctx: Context, _button: actions.PlayDaily) -> None:
        await self._start_daily(ctx)

    @on_press(actions.Practice)
    async def practice_pressed(self, ctx: Context, _button: actions.Practice) -> None:
        await self._start_practice(ctx)

    @on_press(actions.MarkDie, actions.UnmarkDie)
    async def die_pressed(self, ctx: Context, button: actions.MarkDie) -> None:
        question = Question.from_code(button.question)
        if not isinstance(question.puzzle, PokerPuzzle) or button.die not in _DICE:
            raise UnknownButtonError
        # Nothing is awaited until the mark is noted, so a Re-roll right behind it includes it.
        screen = self._screen_at(ctx, question)
        if screen.move is not None:
            await self._show(ctx, self._verdict(ctx, question, screen.move))
            return
        if isinstance(button, actions.UnmarkDie):
            screen.marks &= ~button.die
        else:
            screen.marks |= button.die
        await self._show(ctx, self._ask(ctx, question, screen.marks))

    @on_press(actions.Answer)
    async def answer_pressed(self, ctx: Context, button: actions.Answer) -> None:
        question = Question.from_code(button.question)
        screen = self._screen_at(ctx, question)
        move = _move(question.puzzle, button.choice, screen.marks)
        if question.day:
            first = await self._daily(ctx).answer(question.day, question, move)
        else:
            first = move if screen.move is None else screen.move
        if first is None:
            await self._show(ctx, messages.closed(ctx.writer))
            return
        if screen.question == question:  # A press of Next may have come in meanwhile.
            screen.move = first
        await self._show(ctx, self._verdict(ctx, question, first, is_second_try=move != first))

    @on_press(actions.NextDaily)
    async def next_daily_pressed(self, ctx: Context, button: actions.NextDaily) -> None:
        step = await self._daily(ctx).next_in(button.day)
        await self._show_next(ctx, self._draw(ctx, step))

    @on_press(actions.NextPractice)
    async def next_practice_pressed(self, ctx: Context, button: actions.NextPractice) -> None:
        question = await self._for_practice(ctx, own=bool(button.own))
        await self._show_next(ctx, self._ask(ctx, question))

    @on_press(actions.PuzzleRules)
    async def rules_pressed(self, ctx: Context, button: actions.PuzzleRules) -> None:
        if button.kind not in (Duel.kind, Poker.kind):
            raise UnknownButtonError
        await ctx.send_private(board.rules(button.kind, ctx.writer))

    @on_press(actions.ShowAnswers)
    async def answers_pressed(self, ctx: Context, button: actions.ShowAnswers) -> None:
        puzzles = await self._daily(ctx).look_back(button.day)
        await ctx.send_private(messages.answers(puzzles, button.day, ctx.writer))

    @on_press(actions.Share)
    async def share_pressed(self, ctx: Context, button: actions.Share) -> None:
        if not ctx.may_post:
            raise RefusedError(
                "You cannot write or use commands in this channel. To share your result, use "
                "`/play` or `/daily` in a channel where you can."
            )
        daily = self._daily(ctx)
        result = await daily.share(button.day)
        try:
            is_public = await ctx.send_public(messages.shared(result, ctx.public_writer))
        except DELIVERY_ERRORS:
            if not (found := await find_original_response(ctx.interaction)):
                await daily.undo_share(result)
                raise RefusedError("I could not post your result. Try again.") from None
            is_public = not found.flags.ephemeral
        if not is_public:
            await daily.undo_share(result)
            await ctx.edit_response(
                Text("Discord shows my replies here only to you, so your result is not shared.")
            )

    def _daily(self, ctx: Context) -> DailyPuzzles:
        return DailyPuzzles(self.bot.db, self.bot.servers.get(ctx.guild_id).calendar, ctx)

    async def _start_daily(self, ctx: Context) -> None:
        step = await self._daily(ctx).resume(self._worker)
        await ctx.send_private(self._draw(ctx, step))

    async def _start_practice(self, ctx: Context) -> None:
        question = await self._for_practice(ctx, own=random.random() < 0.5)
        await ctx.send_private(self._ask(ctx, question))

    async def _for_practice(self, ctx: Context, *, own: bool) -> Question:
        """Choose a puzzle, but none of the daily's, whose answer it would give away."""
        in_daily = await self._daily(ctx).open_puzzles()
        question = await practice.choose(self.bot.games, self._worker, ctx, own=own)
        while question.puzzle in in_daily:
            question = await practice.choose(self.bot.games, self._worker, ctx, own=False)
        return question

    def _draw(self, ctx: Context, step: Question | FinishedSet | None) -> Message:
        if step is None:
            return messages.closed(ctx.writer)
        return (
            self._ask(ctx, step) if isinstance(step, Question) else messages.end(step, ctx.writer)
        )

    def _ask(self, ctx: Context, question: Question, marks: int = 0) -> Message:
        return self._dated(ctx, question, board.ask(question, marks, ctx.writer))

    def _verdict(
        self, ctx: Context, question: Question, move: Move, *, is_second_try: bool = False
    ) -> Message:
        verdict = board.verdict(question, move, ctx.writer, is_second_try=is_second_try)
        return self._dated(ctx, question, verdict)

    def _dated(self, ctx: Context, question: Question, message: Message) -> Message:
        """Say on a puzzle of an earlier day that it is not today's."""
        if question.day and question.day != self._daily(ctx).today:
            return messages.with_date(message, question.day, ctx.writer)
        return message

    def _screen(self, ctx: Context) -> Screen:
        return self._screens.setdefault(ctx.message_id or 0, Screen())

    def _screen_at(self, ctx: Context, question: Question) -> Screen:
        """Like `_screen`. If ``question`` is new to it, the marks are read from the message."""
        screen = self._screen(ctx)
        if screen.question != question:
            shown = _custom_ids(ctx)
            marked = (
                die for die in _DICE if actions.UnmarkDie(question.code, die).custom_id in shown
            )
            screen.question, screen.marks, screen.move = question, sum(marked), None
        return screen

    async def _show_next(self, ctx: Context, message: Message) -> None:
        """Like `_show`, and forget the last puzzle, which may come again in practice."""
        self._screen(ctx).question = None
        await self._show(ctx, message)

    async def _show(self, ctx: Context, message: Message) -> None:
        """Answer a press by replacing its message.

        The answers to quick taps can overtake each other, so the last to arrive shows the newest.
        """
        screen, message_id = self._screen(ctx), ctx.message_id or 0
        screen.latest, screen.version = message, screen.version + 1
        with self._edits.sending(message_id, screen.version, is_response=True) as edit:
            await ctx.edit(message)
        while edit.is_overtaken and message_id not in self._edits:
            with self._edits.sending(message_id, screen.version, is_response=False) as edit:
                await ctx.edit_response(screen.latest)

    @repeat(seconds=MINUTE)
    async def _close_sets(self) -> None:
        await close_sets(self.bot.db, self.bot.clock.now())


def _move(puzzle: Puzzle, choice: str, marks: int) -> Move:
    """Return the move that an answer's button makes. Raises `RefusedError` if it makes none."""
    match puzzle, choice:
        case DuelPuzzle(), pig.ROLL | pig.HOLD:
            return choice
        case PokerPuzzle(dice), actions.KEEP_ALL:
            return dice
        case PokerPuzzle(dice), actions.REROLL:
            if not marks:
                raise RefusedError("No die is marked. Tap the dice that you want to re-roll.")
            return tuple(face for at, face in enumerate(dice) if at not in positions(marks))
    raise UnknownButtonError


def _custom_ids(ctx: Context) -> set[str | None]:
    """Return the ids of the buttons on the pressed message."""
    rows = ctx.interaction.message.components if ctx.interaction.message else []
    return {
        button.custom_id
        for row in rows
        if isinstance(row, discord.ActionRow)
        for button in row.children
    }


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Puzzles(bot))
