"""The board of a Pig table, and its rules. It never reads `State.rolling`, which is secret.

Twenty players do not fit on a phone. So all that a player needs for a choice stands last, next to
the buttons, in lines that are always as many and too short to wrap.
"""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle

from dicecore import table

from ...core.dates import MINUTE
from ...core.model.game import Ending
from ...core.model.result import Status
from ...core.ui.message import BLANK, BLUE, GOLD, GREY, RED, Button, Message
from ...core.ui.names import NAME, Names, room_beside
from ...core.ui.writer import Writer
from ...games import board
from .. import actions
from .. import board as pig
from .game import MOST_ROUNDS, OPENERS_SECONDS, SECONDS_TO_CHOOSE, SECONDS_WITHOUT_BOARD, Table

_MOST_NAMES_AWAITED, _MOST_WINNERS_NAMED = 2, 3
_LEAST_NAME = 6.2  # No line cuts a name to less than this width.
WIDEST_NAME = 10
"""The width to which a name is cut in a sentence."""


def draw(game: Table, writer: Writer) -> Message:
    """Draw a table as it stands."""
    if game.started_at is not None:
        return _finished(game, writer) if game.ending else _live(game, writer)
    if game.ending:
        closed = writer.say("This table closed before it started.")
        return Message(f"{game.emoji} {board.why_cut_short(game, writer) or closed}")
    return _lobby(game, writer)


def rules(writer: Writer) -> list[str]:
    """Explain the game. Each rule begins with the mark that it has on the board."""
    marked = {
        "🎲": writer.say(
            "Everyone shares one die. Each throw of 2 to 6 adds to the running score."
        ),
        "⏳": writer.say(
            "Before each throw, everyone who is still in chooses in secret. ✅ is who has chosen."
        ),
        "💰": writer.say(
            "**Hold** banks the running score, and you sit out the rest of the round."
        ),
        "💥": writer.say("**Roll** keeps you in. But a **1** ends the round with nothing for you."),
        "🏁": writer.say(
            "After a round in which someone has banked the goal, the highest score wins."
        ),
        "⏱️": writer.say(
            "You have {seconds} seconds to choose, or else you hold.", seconds=SECONDS_TO_CHOOSE
        ),
        "💤": writer.say(
            "If that happens in two rounds running, you are away: nobody waits for you until you "
            "press Roll or Hold."
        ),
    }
    return [f"{mark} {rule}" for mark, rule in marked.items()]


def cost_of_leaving(game: Table, _seat: int, writer: Writer) -> list[str]:
    """Say what leaving costs."""
    if game.status is Status.VOID:
        return [writer.say("It ends the game with no result, so nobody wins or loses.")]
    if game.ending:
        return [writer.say("It counts as a loss.")]
    return [
        writer.say(
            "It counts as a loss, unless the game ends with no result. You cannot come back to it."
        )
    ]


def outcome(game: Table, writer: Writer) -> str:
    """Say who won an ended game, or why nobody did."""
    state = game.state
    if winners := list(map(Names(game.players, writer).of, state.winners)):
        return _win(winners, table.MAX_PLAYERS, writer)
    if game.ending is Ending.TOO_LONG:
        return writer.say("No result: {rounds} rounds is the most.", rounds=MOST_ROUNDS)
    if state.finished:
        return writer.say("Everyone is away, so this game ends with no result.")
    return board.why_cut_short(game, writer) or writer.say(
        "I could not show the board for {minutes} minutes, so this game ends with no result.",
        minutes=SECONDS_WITHOUT_BOARD // MINUTE,
    )


def short_names(game: Table, writer: Writer) -> Names:
    """Return the players' names, which any line may cut."""
    return Names(game.players, writer, _LEAST_NAME)


def scores(game: Table, writer: Writer) -> list[str]:
    """List everyone in a line each, best first, with what the last throw did to them."""
    state, names = game.state, short_names(game, writer)
    throw = None if game.ending else _last_throw(state)
    lines = []
    for seat in sorted(game.seats, key=lambda at: (at in state.left, -state.scores[at - 1])):
        if seat in state.left:
            # Translators: they left the game. About 12 letters fit beside the name.
            line = f"🚪 {writer.say('{name} left', name=NAME)}"
        else:
            line = (
                f"{_mark(game, seat)} **{state.scores[seat - 1]}**{_change(throw, seat)} · {NAME}"
            )
        lines.append(names.fill(line, seat))
    return lines


def chose_to_hold(throw: table.Throw) -> list[int]:
    """Return the seats that held by choice, and not for want of an answer."""
    return [seat for seat in throw.held if seat not in throw.timed_out]


def _win(winners: list[str], most_names: int, writer: Writer) -> str:
    if len(winners) == 1:
        return writer.say("{name} wins", name=winners[0])
    return writer.say("{names} share the win", names=writer.names(winners, most_names))


def _lobby(game: Table, writer: Writer) -> Message:
    seated, names = len(game.players), short_names(game, writer)
    if is_full := seated == table.MAX_PLAYERS:
        sentence = writer.say("This table is full.")
    else:
        sentence = writer.count(
            "{n} player is at this table. Join them!",
            "{n} players are at this table. Join them!",
            seated,
        )
    lines = [
        writer.say("Everyone shares one die, and chooses: bank the points, or risk a 1 for more."),
        BLANK,
        f"**{writer.say('Players: {seated} of {most}', seated=seated, most=table.MAX_PLAYERS)}**",
        *(names.fill(f"🪑 {NAME}", seat) for seat in game.seats),
        BLANK,
        writer.say(
            "{name} starts it. After {seconds} seconds, any player can.",
            name=names.of(1, WIDEST_NAME),
            seconds=OPENERS_SECONDS,
        ),
        writer.say("Closes {when}", when=writer.countdown(game.timer.deadline)),
    ]
    # A second tap on Start then lands on Roll, the usual first choice.
    start = Button(writer.say("Start"), actions.StartTable(game.id), "▶️", ButtonStyle.primary)
    join = Button(
        # Translators: a button that takes a seat at a table.
        writer.say("Join"),
        actions.JoinTable(game.id),
        "🪑",
        ButtonStyle.success,
        disabled=is_full,
    )
    # Translators: a button that gets up from a table, or gives up its game.
    rows = [[start, join], board.last_row(game, writer, writer.say("Leave"))]
    if seated == 1:
        rows.insert(1, [Button(writer.say("Play the computer"), actions.DuelInstead(game.id))])
    return Message(sentence, board.frame(game, writer, BLUE, lines), rows)


def _live(game: Table, writer: Writer) -> Message:
    state, throw = game.state, _last_throw(game.state)
    names = short_names(game, writer)
    # Translators: this shares a line of 25 letters with "Last round".
    heading = f"**{writer.say('ROUND {round}', round=len(state.rounds))}**"
    if _best_score(state) >= game.goal:
        # Translators: the game ends after this round.
        heading += f" · 🏁 **{writer.say('Last round')}**"
    news = _news(game, names, writer) if state.step else _lesson(writer)
    news_lines = 1 + 3 * _lines_to_name(game, writer)  # The most that `_news` can take.
    lines = [
        *scores(game, writer),
        *([BLANK] * news_lines + news)[-news_lines:],
        heading,
        pig.dice_row(writer, state.rounds[-1].dice),
        f"**{pig.running_score(writer, state.running_score)}**",
        *_lead(game, names, writer),
        # Translators: a line of 25 letters at most.
        f"⏱️ {writer.say('{seconds} seconds to choose', seconds=SECONDS_TO_CHOOSE)}",
        *[*_awaited(state, names, writer), BLANK][:_MOST_NAMES_AWAITED],
    ]
    rows = [pig.roll_and_hold(game, writer), board.last_row(game, writer, writer.say("Leave"))]
    colour = RED if throw and throw.die == 1 else BLUE
    return Message(_sentence(state, writer), board.frame(game, writer, colour, lines), rows)


def _finished(game: Table, writer: Writer) -> Message:
    state, names = game.state, short_names(game, writer)
    lines = [f"**{writer.say('Final scores')}**", *scores(game, writer)]
    if state.winners:
        if news := _news(game, names, writer):
            lines += [BLANK, *news]
        winners = [names.of(seat, WIDEST_NAME) for seat in state.winners]
        lines.append(f"### 🏆 {_win(winners, _MOST_WINNERS_NAMED, writer)}")
        if _best_score(state) < game.goal:
            # Translators: the other players have left the table.
            lines.append(writer.say("Everyone else left."))
    again = Button(writer.say("Play again"), actions.NextTable(game.id), "🔁", ButtonStyle.primary)
    # Translators: a button that lists who won the latest tables.
    standings = Button(writer.say("Standings"), actions.TableStandings(game.id), "🏆")
    embed = board.frame(game, writer, GOLD if state.winners else GREY, lines)
    rows = board.after_game_rows(game, writer, [again], [standings])
    return Message(outcome(game, writer), embed, rows)


def _last_throw(state: table.State) -> table.Throw | None:
    """Return the throw that led here. There is none if a round ended because someone left."""
    *earlier, this_round = state.rounds
    if this_round.throws and not state.finished:
        return this_round.throws[-1]
    ended = [this_round] if state.finished else earlier
    throw = ended[-1].throws[-1] if ended and ended[-1].throws else None
    return throw if throw and throw.die in (None, 1) else None


def _sentence(state: table.State, writer: Writer) -> str:
    throw, die = _last_throw(state), state.rounds[-1].dice[-1]
    if state.rounds[-1].throws:
        # Translators: a line of 28 letters at most.
        who = writer.count("{n} player chooses.", "{n} players choose.", len(state.still_in))
        return f"{writer.say('Rolled a {die}.', die=die)}\n{who}"
    if throw and throw.die == 1:
        # Translators: the 1 is on the die. A line of 28 letters at most.
        news = writer.say("A 1 ended the round.")
    else:
        # Translators: a line of 28 letters at most.
        news = writer.say("A new round has begun.")
    # Translators: {die} is the face that the new round starts with. 28 letters at most.
    return f"{news}\n{writer.say('First die: {die}. All choose.', die=die)}"


def _lesson(writer: Writer) -> list[str]:
    # Translators: a line of 28 letters at most.
    return [writer.say("Roll for more points."), *pig.hold_or_lose(writer)]


class _Labels(NamedTuple):
    """The words that stand before a name, on the lines that say who did what and who leads."""

    banked: str
    no_answer: str
    lost: str
    rolled_on: str
    lead: str
    to_beat: str


def _labels(points: int, writer: Writer) -> _Labels:
    return _Labels(
        # Translators: before the name of who held. At most 25 letters, and best under 12.
        f"💰 {writer.say('Banked {points}:', points=points)}",
        # Translators: before the name of who did not choose in time. Best under 12 letters.
        f"⏱️ {writer.say('No answer:')}",
        # Translators: before the name of who lost these points to a 1. Best under 12 letters.
        f"💥 {writer.say('Lost {points}:', points=points)}",
        # Translators: before the name of who chose to roll, and is still in. Best under 12 letters.
        f"🎲 {writer.say('Rolled on:')}",
        # Translators: the highest score, before the name of who has it. Best under 12 letters.
        f"👑 {writer.say('Lead: {points}', points=f'**{points}**')} ·",
        # Translators: the score that the others must pass in the last round, before the name of
        # who has it. At most 25 letters, and best under 12.
        f"👑 {writer.say('To beat: {points}', points=f'**{points}**')} ·",
    )


def _lines_to_name(game: Table, writer: Writer) -> int:
    """Return 1 if a name fits beside every label in this language, and else 2."""
    return (
        1 if min(room_beside(f"{one} ") for one in _labels(game.goal, writer)) >= _LEAST_NAME else 2
    )


def _naming(
    game: Table, label: str, seats: Sequence[int], names: Names, writer: Writer
) -> list[str]:
    """Follow a label with one player's name, or with how many there are."""
    fits = _lines_to_name(game, writer) == 1
    *above, line = [f"{label} {NAME}"] if fits else [label.removesuffix(" ·"), NAME]
    if len(seats) == 1:
        return [*above, names.fill(line, seats[0])]
    return [*above, line.replace(NAME, writer.count("{n} player", "{n} players", len(seats)))]


def _news(game: Table, names: Names, writer: Writer) -> list[str]:
    """Tell what the last throw did to whom. The list has every name."""
    state, throw = game.state, _last_throw(game.state)
    if throw is None:
        return []
    labels, lines = _labels(throw.running_score, writer), []
    if throw.die == 1:
        # Translators: {die} is a picture of a die that shows 1. A line of 26 letters at most.
        lines.append(writer.say("The round ended on a {die}", die=writer.die(1, "bust")))
    for label, seats in (
        (labels.banked, chose_to_hold(throw)),
        (labels.no_answer, throw.timed_out),
        (labels.lost if throw.die == 1 else labels.rolled_on, throw.rolled),
    ):
        if present := [seat for seat in seats if seat not in state.left]:
            lines += _naming(game, label, present, names, writer)
    return lines


def _best_score(state: table.State) -> int:
    return max(score for seat, score in enumerate(state.scores, 1) if seat not in state.left)


def _lead(game: Table, names: Names, writer: Writer) -> list[str]:
    state, best = game.state, _best_score(game.state)
    if not best:
        # Translators: a line of 25 letters at most.
        return [f"👑 {writer.say('No leader yet')}", BLANK][: _lines_to_name(game, writer)]
    leaders = [at for at in game.seats if at not in state.left and state.scores[at - 1] == best]
    labels = _labels(best, writer)
    return _naming(
        game, labels.to_beat if best >= game.goal else labels.lead, leaders, names, writer
    )


def _awaited(state: table.State, names: Names, writer: Writer) -> list[str]:
    if len(state.waiting) <= _MOST_NAMES_AWAITED:
        return [names.fill(f"⏳ {NAME}", seat) for seat in sorted(state.waiting)]
    # Translators: a line of 25 letters at most.
    waiting = writer.count("Waiting for {n} player", "Waiting for {n} players", len(state.waiting))
    return [f"⏳ {waiting}"]


def _change(throw: table.Throw | None, seat: int) -> str:
    if throw and seat in throw.held:
        return f" (+{throw.running_score}{' ⏱️' if seat in throw.timed_out else ''})"
    return " 💥" if throw and throw.die == 1 and seat in throw.rolled else ""


def _mark(game: Table, seat: int) -> str:
    state = game.state
    if game.ending:
        return "🏆" if seat in state.winners else "▫️"
    if seat in state.away:
        return "💤"
    if seat not in state.still_in:
        return "💰"
    return "✅" if seat in state.chosen else "⏳"
