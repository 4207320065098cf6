"""The board of solo Pig."""

from discord import ButtonStyle

from dicecore.pig_solver import par
from dicecore.ranking import MIN_SKILL_GOAL, abandon_penalty

from ..model.act import HOUR
from ..model.game import Ending
from ..model.solo import Solo
from . import actions, kit, pig
from .languages import translatable
from .look import Look
from .message import BLANK, GOLD, GREY, Button, Message
from .reviews.solo import review

_CHOICES_FROM_GOAL = 30  # Below it, best play never holds before the goal.


def board(game: Solo, look: Look) -> Message:
    """Draw a game as it stands."""
    if game.ending is None:
        return _live(game, look)
    sentence, colour, lines = (_won if game.ending is Ending.FINISHED else _given_up)(game, look)
    again = Button(look.say("Play again"), actions.PlayAgain(game.id), "🐷", ButtonStyle.primary)
    return Message(
        sentence, KIT.frame(game, look, colour, lines), kit.after_game(game, look, again)
    )


def rules(look: Look) -> list[str]:
    """Explain the game."""
    return [
        look.say("Bank the goal in as few turns as you can."),
        *pig.turn_rules(look),
        look.say("**Par** is how many turns perfect play takes on average."),
        look.say(
            "A game that you quit, or leave for {hours} hours, counts as its turns so far "
            "plus par, rounded up.",
            hours=Solo.seconds_to_move // HOUR,
        ),
    ]


def cost_of_leaving(game: Solo, look: Look) -> str:
    """Ask whether to quit."""
    return f"**{look.say('Quit this game?')}**\n{_charge(game, look)}"


def _live(game: Solo, look: Look) -> Message:
    state, name = game.state, look.name(game.player(1))
    if state.bust:
        sentence = look.say("{name} rolled 1 and starts a new turn.", name=name)
    elif state.banked:
        sentence = look.say(
            "{name} banked {points} and starts a new turn.", name=name, points=state.banked
        )
    elif state.dice:
        sentence = pig.rolled(look, name, state.dice[-1])
    else:
        sentence = look.say("{name} has a new game of Pig and may roll.", name=name)
    dice, missing = state.ended_turn or state.dice, state.goal - state.score
    can_finish = state.running_score >= missing
    lesson = look.say(
        "Reach {goal} in as few turns as you can. A 1 loses the running score, so hold to bank it.",
        goal=game.goal,
    )
    lines = [
        *_standing(game, look),
        BLANK,
        *pig.turn_lines(look, dice, is_over=not state.dice, missing=missing),
    ]
    rows = [
        pig.roll_and_hold(game, look, can_hold=bool(state.dice), can_finish=can_finish),
        kit.last_row(game, look, look.say("Quit")),
    ]
    colour = pig.turn_colour(dice, can_finish=can_finish)
    return Message(sentence, KIT.frame(game, look, colour, lines, lesson), rows)


def _standing(game: Solo, look: Look) -> list[str]:
    state = game.state
    return [
        f"**{look.name(game.player(1))}** · {look.say('TURN {turn}', turn=state.turn)}",
        pig.track(state.goal, state.score, 0 if game.ending else state.running_score),
        f"**{look.say('Game Score: {points}', points=state.score)}**",
    ]


def _won(game: Solo, look: Look) -> tuple[str, int, list[str]]:
    state, dice = game.state, game.throws[-1]
    sentence = look.count(
        "{name} finished with a final score of {points} in {n} turn.",
        "{name} finished with a final score of {points} in {n} turns.",
        state.turn,
        name=look.name(game.player(1)),
        points=state.score,
    )
    par_turns = look.number(par(game.goal), 2)
    if state.turn < par(game.goal):
        verdict = look.count(
            "Finishing in {n} turn beats par! Perfect play takes {par} turns on average.",
            "Finishing in {n} turns beats par! Perfect play takes {par} turns on average.",
            state.turn,
            par=par_turns,
        )
    else:
        verdict = look.count(
            "Finishing in {n} turn does not beat par: perfect play takes {par} turns on average.",
            "Finishing in {n} turns does not beat par: perfect play takes {par} turns on average.",
            state.turn,
            par=par_turns,
        )
    lines = [
        f"## 🏆 {look.say('Goal reached!')}",
        *_standing(game, look),
        f"## {pig.dice_row(look, dice)}",
        pig.turn_ending(look, dice),
        BLANK,
        verdict,
    ]
    if game.goal < _CHOICES_FROM_GOAL:
        hint = look.say(
            "At this goal, the best play is to roll until you can finish. The real choices "
            "begin at higher goals: try {command}.",
            command=f"`/pig start goal:{MIN_SKILL_GOAL}`",
        )
        lines.append(hint)
    return sentence, GOLD, lines


def _given_up(game: Solo, look: Look) -> tuple[str, int, list[str]]:
    name = look.name(game.player(1))
    if game.ending is Ending.QUIT:
        sentence = look.say("{name} quit this game.", name=name)
    elif game.ending is Ending.EXPIRED:
        sentence = look.say(
            "This game expired after {hours} hours without a move.",
            hours=game.seconds_to_move // HOUR,
        )
    else:
        sentence = kit.stopped(look)
    lines = [*_standing(game, look), BLANK, f"**{sentence}**"]
    if game.forfeit:
        lines.append(_charge(game, look))
    elif game.ending is not Ending.STOPPED:
        lines.append(look.say("No die was rolled, so it does not count."))
    return sentence, GREY, lines


def _charge(game: Solo, look: Look) -> str:
    played, penalty = game.state.turn, abandon_penalty(game.goal)
    return look.count(
        "It counts as {n} turn: {played} so far, plus {penalty} for leaving. "
        "That is par rounded up, since perfect play takes {par} turns on average.",
        "It counts as {n} turns: {played} so far, plus {penalty} for leaving. "
        "That is par rounded up, since perfect play takes {par} turns on average.",
        played + penalty,
        played=played,
        penalty=penalty,
        par=look.number(par(game.goal), 2),
    )


KIT: kit.Kit[Solo] = kit.Kit(
    emoji="🐷",
    name=translatable("Pig"),
    pitch=translatable("Push your luck alone."),
    start_command="pig start",
    show_command="pig show",
    board=board,
    rules=rules,
    cost_of_leaving=cost_of_leaving,
    review=review,
)
