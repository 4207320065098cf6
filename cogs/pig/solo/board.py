"""The board of solo Pig, and its rules."""

import functools

from discord import ButtonStyle

from dicecore.pig_solver import hold_at, par
from dicecore.ranking import abandon_penalty

from ...core.dates import HOUR
from ...core.model.game import Ending
from ...core.text import translatable
from ...core.ui.message import BLANK, GOLD, GREY, Button, Message
from ...core.ui.writer import Writer
from ...games import board
from .. import actions
from .. import board as pig
from ..game import MOST_MOVES
from .game import LONGER_GOAL, SECONDS_TO_MOVE, Solo


def draw(game: Solo, writer: Writer) -> Message:
    """Draw a game as it stands."""
    if game.ending is None:
        return _live(game, writer)
    if game.ending is Ending.FINISHED:
        colour, lines = GOLD, _won(game, writer)
    else:
        colour, lines = GREY, [*_standing(game, writer), BLANK, *cost_of_leaving(game, 1, writer)]
    again = [
        # Translators: a button that starts a new game.
        Button(writer.say("Play again"), actions.PlayAgain(game.id), "🐷", ButtonStyle.primary)
    ]
    if _never_holds_early(game.goal):
        # Translators: a button that starts a game with this goal. It shares a row of about 22
        # letters with "Play again".
        label = writer.say("Play to {goal}", goal=LONGER_GOAL)
        again.append(Button(label, actions.PlayLonger(game.id)))
    rows = board.after_game_rows(game, writer, again)
    return Message(outcome(game, writer), board.frame(game, writer, colour, lines), rows)


def outcome(game: Solo, writer: Writer) -> str:
    """Say how a game ended."""
    name = writer.name(game.player(1))
    match game.ending:
        case Ending.FINISHED:
            return writer.count(
                "{name} finished with a final score of {points} in {n} turn.",
                "{name} finished with a final score of {points} in {n} turns.",
                game.state.turn,
                name=name,
                points=game.state.score,
            )
        case Ending.EXPIRED:
            hours = SECONDS_TO_MOVE // HOUR
            return writer.say("This game expired after {hours} hours without a move.", hours=hours)
        case Ending.TOO_LONG:
            moves = writer.number(MOST_MOVES)
            return writer.say("This game is abandoned: {moves} moves is the most.", moves=moves)
    return board.why_cut_short(game, writer) or writer.say("{name} quit this game.", name=name)


def rules(writer: Writer) -> list[str]:
    """Explain the game."""
    return [
        writer.say("Bank the goal in as few turns as you can."),
        *pig.turn_rules(writer),
        writer.say("**Par** is how many turns perfect play takes on average."),
        writer.say(
            "A game that you quit, or leave for {hours} hours, counts as its turns so far "
            "plus par, rounded up.",
            hours=SECONDS_TO_MOVE // HOUR,
        ),
    ]


def cost_of_leaving(game: Solo, seat: int, writer: Writer) -> list[str]:
    """Say what a game that was given up counts as."""
    if not game.forfeit:
        return [] if game.has_dice else [writer.say("No die was rolled, so it does not count.")]
    played, penalty = game.state.turn, abandon_penalty(game.goal)
    turns = writer.count(
        "It counts as {n} turn: {played} so far, plus {penalty} for leaving.",
        "It counts as {n} turns: {played} so far, plus {penalty} for leaving.",
        played + penalty,
        played=played,
        penalty=penalty,
    )
    return [turns, *board.skill_cost(game, seat, writer)]


def winning_button(game: Solo, _seat: int) -> str | None:
    """Name the button that would finish the game at once."""
    return translatable("Hold") if game.can_finish else None


def _live(game: Solo, writer: Writer) -> Message:
    state = game.state
    dice = state.ended_turn or state.dice
    if state.banked:
        # Translators: the player has just held, and made these points safe.
        news = writer.say("Banked {points}.", points=state.banked)
    elif dice:
        # Translators: a line of 28 letters at most.
        news = writer.say("Rolled a {die}.", die=dice[-1])
    else:
        news = writer.say("New game.")
    if state.dice:
        turn = pig.turn_lines(writer, dice, can_finish=game.can_finish)
    elif dice:
        turn = pig.last_turn_lines(writer, dice, pig.previous_turn(writer))
    else:
        # Translators: a line of 28 letters at most.
        aim = writer.say("Bank {goal} in the fewest turns.", goal=game.goal)
        turn = pig.lesson_lines(writer, aim)
    sentence = f"{news}\n{pig.to_move(writer, writer.name(game.player(1)))}"
    rows = [
        pig.roll_and_hold(game, writer, can_hold=bool(state.dice), can_finish=game.can_finish),
        # Translators: a button that gives up a solo game.
        board.last_row(game, writer, writer.say("Quit")),
    ]
    colour = pig.turn_colour(dice, can_finish=game.can_finish)
    lines = [*_standing(game, writer), *turn]
    return Message(sentence, board.frame(game, writer, colour, lines), rows)


def _standing(game: Solo, writer: Writer) -> list[str]:
    state = game.state
    # Translators: this shares a line of 28 letters with "Game Score: {points}".
    turn = writer.say("TURN {turn}", turn=state.turn)
    return [
        f"**{writer.name(game.player(1))}**",
        pig.track(state.goal, state.score, 0 if game.ending else state.running_score),
        # Translators: all the points banked so far.
        f"{turn} · **{writer.say('Game Score: {points}', points=state.score)}**",
    ]


def _won(game: Solo, writer: Writer) -> list[str]:
    dice, par_turns = game.turns[-1], writer.number(par(game.goal), 2)
    if game.state.turn < par(game.goal):
        verdict = f"🏆 **{writer.say('That beats par!')}**"
    else:
        verdict = f"**{writer.say('That does not beat par.')}**"
    return [
        *_standing(game, writer),
        pig.dice_row(writer, dice),
        pig.turn_ending(writer, dice),
        BLANK,
        verdict,
        writer.say("Par is {par} turns: the average with perfect play.", par=par_turns),
    ]


@functools.cache
def _never_holds_early(goal: int) -> bool:
    """Whether the goal is so low that best play rolls until it can finish."""
    return hold_at(goal, 0) is None
