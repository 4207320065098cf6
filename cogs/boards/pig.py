"""The Pig board."""

import discord
from discord import ButtonStyle

from dicecore import pig
from dicecore.dice import seal
from dicecore.pig_solver import par
from dicecore.ranking import abandon_penalty

from ..store.game import Ending, Game
from . import text
from .message import BLUE, GOLD, GREEN, GREY, RED, Action, Button, Message

_TRACK_CELLS = 10
_DICE_SHOWN = 24

_ENDINGS = {
    Ending.QUIT: "🏳️ **Quit.** This game is over.",
    Ending.EXPIRED: "⌛ **Expired** after 24 hours without a move.",
    Ending.STOPPED: "🛑 **Ended by a moderator,** with no result.",
}


def board(game: Game, bot_id: int) -> Message:
    """Draw a Pig game as it stands."""
    state = game.pig
    player = text.mention(game.player(1), bot_id)
    if game.ending is None:
        colour, lines = _live(state, player)
    elif game.ending is Ending.FINISHED:
        colour, lines = GOLD, _won(state, player)
    else:
        colour, lines = GREY, [*_standing(state, player), text.BLANK, _ENDINGS[game.ending]]
        if game.has_dice:
            lines.append(_unfinished_par(game))
    embed = discord.Embed(
        title=f"🐷 Pig · Goal: {game.goal}", description="\n".join(lines), colour=colour
    )
    embed.set_footer(text=f"Seal: {seal(game.seed)}")
    return Message(embed, _buttons(game))


def _standing(state: pig.State, player: str) -> list[str]:
    return [f"{player} · **TURN {state.turn}**", _track(state), f"**Game Score: {state.score}**"]


def _live(state: pig.State, player: str) -> tuple[int, list[str]]:
    """Return the same number of lines in every position, so the buttons stay under the thumb."""
    colour = BLUE
    if state.bust:
        colour = RED
        dice, news = f"{_dice(state)} 💥", "Die: 1 · **Turn over. No score.**"
    elif state.banked is not None:
        dice, news = f"{_dice(state)} 💰", f"**Score Banked This Turn: {state.banked}**"
    elif _can_finish(state):
        colour = GREEN
        dice, news = f"{_dice(state)} 🏁", f"Die: {state.dice[-1]} · **Hold now to finish!**"
    elif state.dice:
        dice, news = _dice(state), f"Die: {state.dice[-1]}"
    else:
        dice, news = "🎲", "Roll to begin. A 1 ends the turn."
    running = f"Running score this turn: {state.running_score}"
    return colour, [
        *_standing(state, player),
        f"## {dice}",
        news,
        f"**{running}**" if state.dice else running,
    ]


def _won(state: pig.State, player: str) -> list[str]:
    cheer = "In a single turn!" if state.turn == 1 else "Goal reached!"
    return [
        f"## 🏆 {cheer}",
        f"{player} finished with a "
        f"**final score of {state.score} in {text.count(state.turn, 'turn')}**",
        f"That is {text.against_par(state.turn, state.goal)}.",
        text.BLANK,
        _track(state),
        f"Game Score: {state.score}",
        _dice(state),
        f"Score Banked This Turn: {state.banked}",
    ]


def _unfinished_par(game: Game) -> str:
    if not game.abandoned:
        return f"A full game's par is {par(game.goal):.2f} turns."
    charged = game.pig.turn + abandon_penalty(game.goal)
    return f"It counts as {charged} turns: {text.against_par(charged, game.goal)}."


def _can_finish(state: pig.State) -> bool:
    return state.score + state.running_score >= state.goal


def _dice(state: pig.State) -> str:
    dice = state.ended_turn or state.dice
    return ("… " if len(dice) > _DICE_SHOWN else "") + text.dice(dice[-_DICE_SHOWN:])


def _track(state: pig.State) -> str:
    """Draw progress: squares are banked and diamonds at risk, so shape tells them apart."""

    def cells(points: int) -> int:
        return min(max(points * _TRACK_CELLS // state.goal, points > 0), _TRACK_CELLS)

    banked, reached = cells(state.score), cells(state.score + state.running_score)
    return "🟩" * banked + "🔶" * (reached - banked) + "▫️" * (_TRACK_CELLS - reached) + " 🏁"


def _buttons(game: Game) -> tuple[tuple[Button, ...], ...]:
    if game.ending is not None:
        again = Button("Play again", Action.PIG_AGAIN, (game.id,), ButtonStyle.primary, "🐷")
        review = Button("Review", Action.PIG_REVIEW, (game.id,), emoji="🔍")
        return ((again, review) if game.has_dice else (again,),)
    at = (game.id, game.move_number)
    done = _can_finish(game.pig)
    roll_style = ButtonStyle.secondary if done else ButtonStyle.primary
    hold_style = ButtonStyle.success if done else ButtonStyle.secondary
    return (
        (
            Button("Roll", Action.PIG_ROLL, at, roll_style, "🎲"),
            Button(
                "Hold", Action.PIG_HOLD, at, hold_style, "🏁" if done else "💰", not game.pig.dice
            ),
        ),
        (Button("Quit", Action.PIG_QUIT, (game.id,)),),
    )
