"""`/daily`, `/practice`, and the buttons of their puzzles."""

import random
from functools import partial

import discord
from discord import Interaction, app_commands

from dicecore import pig
from dicecore.poker import HAND_SIZE
from dicecore.puzzles import DuelPuzzle, PokerPuzzle, Puzzle

from ..core.bot import Cog, PigPoker
from ..core.dates import MINUTE
from ..core.errors import RefusedError, UnknownButtonError
from ..core.network import DELIVERY_ERRORS, find_original_response
from ..core.text import translatable
from ..core.ui.message import Draw, deliver
from ..core.ui.router import on_press
from ..pig.duel.game import Duel
from ..poker.game import Poker, positions
from . import actions, board, messages, practice
from .daily import Daily, Result, delete_closed_sets
from .question import Move, Question
from .screens import Screen, Screens
from .worker import Worker

_DICE = [1 << at for at in range(HAND_SIZE)]


class Puzzles(Cog):
    """Five puzzles a day, and endless practice. Only Share is public."""

    async def cog_load(self) -> None:
        """Have the sweep delete sets that can no longer be finished."""
        self._screens = Screens()
        self._worker = Worker()
        self.bot.sweep.repeat(self._delete_closed_sets, seconds=MINUTE)

    @app_commands.command(name="daily", description=translatable("Play today's five puzzles"))
    async def daily_command(self, interaction: Interaction) -> None:
        await self._start_daily(interaction)

    @app_commands.command(
        name="practice", description=translatable("Practice with puzzles, some from your own games")
    )
    async def practice_command(self, interaction: Interaction) -> None:
        await self._start_practice(interaction)

    @on_press(actions.PlayDaily)
    async def play_pressed(self, interaction: Interaction, _button: actions.PlayDaily) -> None:
        await self._start_daily(interaction)

    @on_press(actions.Practice)
    async def practice_pressed(self, interaction: Interaction, _button: actions.Practice) -> None:
        await self._start_practice(interaction)

    @on_press(actions.Mark, actions.Unmark)
    async def die_pressed(self, interaction: Interaction, button: actions.Mark) -> None:
        question = Question.from_code(button.question)
        if not isinstance(question.puzzle, PokerPuzzle) or button.die not in _DICE:
            raise UnknownButtonError
        # Nothing is awaited until the mark is noted, so a Re-roll right behind it includes it.
        screen = self._screen_at(interaction, question)
        if screen.move is not None:
            await self._show(interaction, partial(board.verdict, question, screen.move))
            return
        if isinstance(button, actions.Unmark):
            screen.marks &= ~button.die
        else:
            screen.marks |= button.die
        await self._show(interaction, partial(board.ask, question, screen.marks))

    @on_press(actions.Answer)
    async def answer_pressed(self, interaction: Interaction, button: actions.Answer) -> None:
        question = Question.from_code(button.question)
        screen = self._screen_at(interaction, question)
        move = _move(question.puzzle, button.choice, screen.marks)
        if question.day:
            first = await self._daily(interaction).answer(question.day, question, move)
        else:
            first = move if screen.move is None else screen.move
        if first is None:
            await self._show(interaction, messages.closed)
            return
        if screen.question == question:  # A press of Next may have come in meanwhile.
            screen.move = first
        verdict = partial(board.verdict, question, first, is_second_try=move != first)
        await self._show(interaction, verdict)

    @on_press(actions.NextDaily)
    async def next_daily_pressed(self, interaction: Interaction, button: actions.NextDaily) -> None:
        step = await self._daily(interaction).next_in(button.day)
        await self._show_next(interaction, _draw(step) if step else messages.closed)

    @on_press(actions.NextPractice)
    async def next_practice_pressed(
        self, interaction: Interaction, button: actions.NextPractice
    ) -> None:
        question = await self._for_practice(interaction, own=bool(button.own))
        await self._show_next(interaction, _draw(question))

    @on_press(actions.Rules)
    async def rules_pressed(self, interaction: Interaction, button: actions.Rules) -> None:
        if button.kind not in (Duel.kind, Poker.kind):
            raise UnknownButtonError
        await self.bot.replies.send_ephemeral(interaction, partial(board.rules, button.kind))

    @on_press(actions.Share)
    async def share_pressed(self, interaction: Interaction, button: actions.Share) -> None:
        daily = self._daily(interaction)
        result = await daily.share(button.day)
        context = self.bot.replies.writer_for(interaction, ephemeral=False)
        try:
            await deliver(
                interaction.response.send_message, partial(messages.shared, result), context
            )
        except DELIVERY_ERRORS:
            if not await find_original_response(interaction):
                await daily.undo_share(result)
                raise RefusedError("I could not post your result. Try again.") from None

    def _daily(self, interaction: Interaction) -> Daily:
        request = self.bot.request_from(interaction)
        return Daily(self.bot.db, self.bot.servers.get(request.guild_id).calendar, request)

    async def _start_daily(self, interaction: Interaction) -> None:
        step = await self._daily(interaction).resume(self._worker)
        await self.bot.replies.send_ephemeral(interaction, _draw(step))

    async def _start_practice(self, interaction: Interaction) -> None:
        question = await self._for_practice(interaction, own=random.random() < 0.5)
        await self.bot.replies.send_ephemeral(interaction, _draw(question))

    async def _for_practice(self, interaction: Interaction, *, own: bool) -> Question:
        request = self.bot.request_from(interaction)
        return await practice.choose(self.bot.games, self._worker, request, own=own)

    def _screen(self, interaction: Interaction) -> Screen:
        assert interaction.message is not None, "every press is on a message"
        return self._screens.of(interaction.message.id)

    def _screen_at(self, interaction: Interaction, question: Question) -> Screen:
        """Like `_screen`. If ``question`` is new to it, the marks are read from the message."""
        screen = self._screen(interaction)
        if screen.question != question:
            shown = _custom_ids(interaction)
            marked = (die for die in _DICE if actions.Unmark(question.code, die).custom_id in shown)
            screen.question, screen.marks, screen.move = question, sum(marked), None
        return screen

    async def _show_next(self, interaction: Interaction, draw: Draw) -> None:
        """Like `_show`, and forget the last puzzle, which may come again in practice."""
        self._screen(interaction).question = None
        await self._show(interaction, draw)

    async def _show(self, interaction: Interaction, draw: Draw) -> None:
        """Answer a press by replacing its message.

        The answers to quick taps can overtake each other. One that arrives after a newer one has
        covered that up, so it shows the newer one again.
        """
        screen = self._screen(interaction)
        screen.latest, screen.latest_arrived = draw, False
        await self.bot.replies.edit_message(interaction, draw)
        while draw is not screen.latest and screen.latest_arrived:
            draw = screen.latest
            await self.bot.replies.edit_response(interaction, draw, ephemeral=True)
        if draw is screen.latest:
            screen.latest_arrived = True

    async def _delete_closed_sets(self) -> None:
        await delete_closed_sets(self.bot.db, self.bot.servers, self.bot.clock.now().date)


def _draw(step: Question | Result) -> Draw:
    return (
        partial(board.ask, step, 0) if isinstance(step, Question) else partial(messages.end, step)
    )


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


def _custom_ids(interaction: Interaction) -> set[str | None]:
    """Return the ids of the buttons on the pressed message."""
    rows = interaction.message.components if interaction.message else []
    return {
        button.custom_id
        for row in rows
        if isinstance(row, discord.ActionRow)
        for button in row.children
    }


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Puzzles(bot))
