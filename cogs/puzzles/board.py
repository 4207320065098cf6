"""The one screen of a puzzle, daily or practice: its question, its verdict and its rules."""

from typing import Any

from discord import ButtonStyle

from dicecore import pig, poker
from dicecore.puzzles import DuelPuzzle, PokerPuzzle, Puzzle, PuzzleVerdict

from ..core.actions import Action
from ..core.ui.message import BLANK, BLUE, GREEN, RED, Button, Message, card, small
from ..core.ui.writer import Writer, digits
from ..games.board import title
from ..pig import board as pig_board
from ..pig.duel.game import Duel
from ..poker import board as poker_board
from ..poker import hands
from ..poker.game import Poker
from . import actions, reasons
from .question import SET_SIZE, Move, Question, judge

_MOST_DECIMALS = 6


def ask(question: Question, marks: int, writer: Writer) -> Message:
    """Draw a puzzle that awaits its answer, with the dice in ``marks`` marked."""
    puzzle = question.puzzle
    rows = [_answer_buttons(question, marks, writer), [_rules_button(puzzle, writer)]]
    if isinstance(puzzle, DuelPuzzle):
        sentence = writer.count(
            "Hold to bank your {n} point, or roll for more? A 1 loses it.",
            "Hold to bank your {n} points, or roll for more? A 1 loses them.",
            puzzle.running_score,
        )
    else:
        sentence = writer.say(
            "You rolled {dice}. Tap the dice to re-roll for your best chance of winning.",
            dice=digits(puzzle.dice),
        )

        def tap(die: int) -> Action:
            return (actions.UnmarkDie if marks & die else actions.MarkDie)(question.code, die)

        rows.insert(0, poker_board.dice_buttons(puzzle.dice, marks, tap, writer))
    embed = card(_position(puzzle, marks, writer), BLUE, _title(question, writer))
    return Message(sentence, embed, rows)


def verdict(
    question: Question, move: Move, writer: Writer, *, is_second_try: bool = False
) -> Message:
    """Draw how ``move`` did. ``is_second_try`` says that the member has just tried another.

    A second tap must not skip this unread. So the answers keep their row, disabled, and Next
    takes a place that is empty under a question.
    """
    puzzle = question.puzzle
    found = judge(puzzle, move)
    if found.right:
        # Translators: the answer is correct.
        sentences = [f"✅ **{writer.say('Right!')}**"]
    else:
        # Translators: the verdict on an answer: another move was better.
        sentences = [f"❌ **{writer.say('Not the best')}**"]
    sentences.append(advice_line(puzzle, found, writer))
    if is_second_try:
        sentences.append(small(writer.say("Your first answer stands.")))

    lines = verdict_lines(puzzle, found, writer)
    embed = card(lines, GREEN if found.right else RED, _title(question, writer))
    if isinstance(puzzle, PokerPuzzle):
        embed.set_footer(text=reasons.how_rolls_are_counted(writer))

    answers = _answer_buttons(question, _marks_for(puzzle, move), writer)
    for button in answers:
        button.disabled, button.style = True, ButtonStyle.secondary
    last_row = [_rules_button(puzzle, writer), _next_button(question, writer)]
    return Message("\n".join(sentences), embed, [answers, last_row])


def advice_line(puzzle: Puzzle, found: PuzzleVerdict[Any, Any], writer: Writer) -> str:
    """Say what to do in this position: in a duel, the rule to remember."""
    if isinstance(puzzle, DuelPuzzle):
        return reasons.rule_to_remember(found.reason, writer, right=found.right)
    kept = found.best_move
    if len(kept) == poker.HAND_SIZE:
        return writer.say("It is best to keep all five dice.")
    if not kept:
        return writer.say("It is best to re-roll all five dice.")
    if len(kept) == 1:
        # Translators: {die} is the face of one die. It must not read as a number of dice.
        return writer.say("It is best to keep the {die}, and re-roll the rest.", die=kept[0])
    return writer.say("It is best to keep {dice}, and re-roll the rest.", dice=digits(kept))


def verdict_lines(puzzle: Puzzle, found: PuzzleVerdict[Any, Any], writer: Writer) -> list[str]:
    """Show the position with its best move, then both moves' chances and where each leads."""
    position = _position(puzzle, _marks_for(puzzle, found.best_move), writer)
    return [*position, BLANK, *_comparison(puzzle, found, writer)]


def rules(kind: str, writer: Writer) -> Message:
    """Explain a kind of puzzle. The game's own rules speak of timers and seals, which it lacks."""
    if kind == Duel.kind:
        lines = [
            f"### {title(Duel, writer)}",
            writer.say("Take turns. The first to bank the goal wins."),
            *pig_board.turn_rules(writer),
        ]
    else:
        lines = [
            f"### {title(Poker, writer)}",
            *poker_board.how_to_play(writer),
            writer.say("A draw counts as half a win."),
        ]
    aim = writer.say("A puzzle throws no dice. Find the move with the best chance of winning.")
    return Message("\n".join([aim, *lines]))


def _title(question: Question, writer: Writer) -> str:
    if question.day:
        name = writer.say("Puzzle {number} of {total}", number=question.number, total=SET_SIZE)
    else:
        # Translators: a puzzle's heading: a position that the reader once played, or a made one.
        name = writer.say("From your game") if question.is_own else writer.say("Practice")
    return f"🧩 {name}"


def _position(puzzle: Puzzle, marks: int, writer: Writer) -> list[str]:
    if isinstance(puzzle, DuelPuzzle):
        return [
            writer.say("Goal: {goal}", goal=puzzle.goal),
            f"**{writer.say('You: {score}', score=puzzle.score)}**",
            pig_board.track(puzzle.goal, puzzle.score, puzzle.running_score),
            f"**{writer.say('Opponent: {score}', score=puzzle.opponent_score)}**",
            pig_board.track(puzzle.goal, puzzle.opponent_score),
            pig_board.running_score(writer, puzzle.running_score),
        ]
    if puzzle.against:
        other = [
            f"**{writer.say('To beat: {dice}', dice=digits(puzzle.against))}**",
            hands.hand_name(writer, puzzle.against),
        ]
    else:
        other = [writer.say("Your opponent rolls after you.")]
    own = poker_board.dice_heading(puzzle.dice, marks, writer)
    # Translators: the name of the reader's poker hand.
    return [*other, own, writer.say("Yours: {hand}", hand=hands.hand_name(writer, puzzle.dice))]


def _comparison(puzzle: Puzzle, found: PuzzleVerdict[Any, Any], writer: Writer) -> list[str]:
    """Compare the best move with the member's, or with the next best if they are the same."""
    decimals = _decimals_for(found.best_chance, found.other_chance)

    def option(move: Move, chance: float) -> str:
        return f"{_move_name(puzzle, move, writer)} · {writer.percent(100 * chance, decimals)}"

    best = writer.say("Best: {option}", option=option(found.best_move, found.best_chance))
    if found.right:
        other = writer.say(
            # Translators: the second best move.
            "Next best: {option}",
            option=option(found.other_move, found.other_chance),
        )
    else:
        other = writer.say("Played: {option}", option=option(found.other_move, found.other_chance))
    after_best, after_other = reasons.where_the_moves_lead(puzzle, found, writer)
    heading = writer.say("Chance of winning:")
    return [heading, f"**{best}**", *after_best, BLANK, f"**{other}**", *after_other]


def _decimals_for(best: float, other: float) -> int:
    """Return the fewest decimals that tell two chances apart, and from a certainty they are not."""
    different = {0, other, best, 1}
    for decimals in range(1, _MOST_DECIMALS):
        if len({round(100 * chance, decimals) for chance in different}) == len(different):
            return decimals
    return _MOST_DECIMALS


def _move_name(puzzle: Puzzle, move: Move, writer: Writer) -> str:
    if isinstance(puzzle, DuelPuzzle):
        return writer.say("Roll") if move == pig.ROLL else writer.say("Hold")
    if len(move) == poker.HAND_SIZE:
        return writer.say("Keep all")
    if len(move) == 1:
        # Translators: {die} is the face of one die. It must not read as a number of dice.
        return writer.say("Keep the {die}", die=move[0])
    return (
        # Translators: a poker move: leave these dice, and re-roll the others.
        writer.say("Keep {dice}", dice=digits(map(int, move))) if move else writer.say("Keep none")
    )


def _marks_for(puzzle: Puzzle, move: Move) -> int:
    """Return the marks of the dice that ``move`` throws again."""
    if isinstance(puzzle, DuelPuzzle) or isinstance(move, str):
        return 0
    return sum(1 << at for at in poker.positions_to_reroll(puzzle.dice, move))


def _answer_buttons(question: Question, marks: int, writer: Writer) -> list[Button]:
    def answer(choice: str) -> Action:
        return actions.Answer(question.code, choice)

    if isinstance(question.puzzle, PokerPuzzle):
        reroll, keep_all = answer(actions.REROLL), answer(actions.KEEP_ALL)
        return poker_board.choice_buttons(marks, reroll, keep_all, writer)
    # Both have one colour, or the brighter would look like a hint.
    return [
        Button(writer.say("Roll"), answer(pig.ROLL), "🎲", ButtonStyle.primary),
        Button(writer.say("Hold"), answer(pig.HOLD), "💰", ButtonStyle.primary),
    ]


def _rules_button(puzzle: Puzzle, writer: Writer) -> Button:
    kind = Duel.kind if isinstance(puzzle, DuelPuzzle) else Poker.kind
    return Button(writer.say("Rules"), actions.PuzzleRules(kind), "📖")


def _next_button(question: Question, writer: Writer) -> Button:
    action: Action = actions.NextPractice(own=int(not question.is_own))
    if question.day:
        action = actions.NextDaily(question.day.isoformat())
    # Translators: a button that leads to the next puzzle.
    return Button(writer.say("Next"), action, style=ButtonStyle.primary)
