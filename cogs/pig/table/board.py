"""The board of a Pig table, and its rules. It never reads `State.rolling`, which is secret.

Twenty players do not fit on a phone. So all that a player needs for a choice stands last, next to
the buttons, in lines that are always as many and too short to wrap.
"""

from collections.abc import Sequence

from discord import ButtonStyle

from dicecore import table

from ...core.dates import MINUTE
from ...core.model.game import Ending
from ...core.ui.message import BLANK, BLUE, GOLD, GREY, RED, Button, Message
from ...core.ui.writer import Writer
from ...games import board
from .. import actions
from .. import board as pig
from .game import MOST_ROUNDS, OPENERS_SECONDS, SECONDS_TO_CHOOSE, SECONDS_WITHOUT_BOARD, Table
from .names import NAME, ShortNames

_MOST_NAMES_AWAITED, _MOST_WINNERS_NAMED = 2, 3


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


def cost_of_leaving(_game: Table, _seat: int, writer: Writer) -> list[str]:
    """Say what leaving costs."""
    return [writer.say("It counts as a loss, and you cannot come back to this game.")]


def outcome(game: Table, writer: Writer) -> str:
    """Say who won an ended game, or why nobody did."""
    state = game.state
    if winners := [writer.name(game.player(seat)) for seat in state.winners]:
        return _win(winners, table.MAX_PLAYERS, writer)
    if game.ending is Ending.TOO_LONG:
        return writer.say("No result: {rounds} rounds is the most.", rounds=MOST_ROUNDS)
    if state.finished:
        return writer.say("Everyone is away, so this game ends with no result.")
    return board.why_cut_short(game, writer) or writer.say(
        "I could not show the board for {minutes} minutes, so this game ends with no result.",
        minutes=SECONDS_WITHOUT_BOARD // MINUTE,
    )


def scores(game: Table, writer: Writer) -> list[str]:
    """List everyone in a line each, best first, with what the last throw did to them."""
    state, names = game.state, ShortNames(game.players, writer)
    throw = None if game.ending else _last_throw(state)
    lines = []
    for seat in sorted(game.seats, key=lambda at: (at in state.left, -state.scores[at - 1])):
        if seat in state.left:
            line = f"🚪 {writer.say('{name} left', name=NAME)}"
        else:
            line = (
                f"{_mark(game, seat)} **{state.scores[seat - 1]}**{_change(throw, seat)} · {NAME}"
            )
        lines.append(names.fill(line, seat))
    return lines


def _win(winners: list[str], most_names: int, writer: Writer) -> str:
    if len(winners) == 1:
        return writer.say("{name} wins", name=winners[0])
    return writer.say("{names} share the win", names=writer.names(winners, most_names))


def _lobby(game: Table, writer: Writer) -> Message:
    seated, names = len(game.players), ShortNames(game.players, writer)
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
        *(f"🪑 {names.of(seat)}" for seat in game.seats),
        BLANK,
        writer.say(
            "{name} starts it. After {seconds} seconds, any player can.",
            name=names.of(1),
            seconds=OPENERS_SECONDS,
        ),
        writer.say("Closes {when}", when=writer.countdown(game.timer.deadline)),
    ]
    # A second tap on Start then lands on Roll, the usual first choice.
    start = Button(writer.say("Start"), actions.StartTable(game.id), "▶️", ButtonStyle.primary)
    join = Button(
        writer.say("Join"), actions.JoinTable(game.id), "🪑", ButtonStyle.success, disabled=is_full
    )
    rows = [[start, join], board.last_row(game, writer, writer.say("Leave"))]
    if seated == 1:
        rows.insert(1, [Button(writer.say("Play the computer"), actions.DuelInstead(game.id))])
    return Message(sentence, board.frame(game, writer, BLUE, lines), rows)


def _live(game: Table, writer: Writer) -> Message:
    state, throw = game.state, _last_throw(game.state)
    names = ShortNames(game.players, writer)
    heading = f"**{writer.say('ROUND {round}', round=len(state.rounds))}**"
    if _best_score(state) >= game.goal:
        heading += f" · 🏁 **{writer.say('Last round')}**"
    lines = [
        *scores(game, writer),
        BLANK,
        *_two_lines(_news(state, names, writer) if state.step else _lesson(writer)),
        heading,
        pig.dice_row(writer, state.rounds[-1].dice),
        f"**{pig.running_score(writer, state.running_score)}**",
        _lead(game, names, writer),
        f"⏱️ {writer.say('{seconds} seconds to choose', seconds=SECONDS_TO_CHOOSE)}",
        *_two_lines(_awaited(state, names, writer)),
    ]
    rows = [pig.roll_and_hold(game, writer), board.last_row(game, writer, writer.say("Leave"))]
    colour = RED if throw and throw.die == 1 else BLUE
    return Message(_sentence(state, writer), board.frame(game, writer, colour, lines), rows)


def _finished(game: Table, writer: Writer) -> Message:
    state, names = game.state, ShortNames(game.players, writer)
    lines = [f"**{writer.say('Final scores')}**", *scores(game, writer)]
    if state.winners:
        if news := _news(state, names, writer):
            lines += [BLANK, *news]
        winners = [names.of(seat) for seat in state.winners]
        lines.append(f"### 🏆 {_win(winners, _MOST_WINNERS_NAMED, writer)}")
        if _best_score(state) < game.goal:
            lines.append(writer.say("Everyone else left."))
    again = Button(writer.say("Play again"), actions.NextTable(game.id), "🔁", ButtonStyle.primary)
    standings = Button(writer.say("Standings"), actions.TableStandings(game.id), "🏆")
    embed = board.frame(game, writer, GOLD if state.winners else GREY, lines)
    rows = [board.after_game_row(game, writer, again), [standings]]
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
        return writer.count(
            "Rolled {die}. {n} player chooses.",
            "Rolled {die}. {n} players choose.",
            len(state.still_in),
            die=die,
        )
    if throw and throw.die == 1:
        return writer.say("Rolled 1, then {die}. All choose.", die=die)
    return writer.say("Opened with {die}. All choose.", die=die)


def _lesson(writer: Writer) -> list[str]:
    return [writer.say("Hold to bank the points."), writer.say("Roll for more. A 1 loses them.")]


def _two_lines(lines: list[str]) -> list[str]:
    return [*lines, BLANK, BLANK][:2]


def _naming(line: str, seats: Sequence[int], names: ShortNames, writer: Writer) -> str:
    """Fill in a line with one player's name, or with how many there are."""
    if len(seats) == 1:
        return names.fill(line, seats[0])
    return line.replace(NAME, writer.count("{n} player", "{n} players", len(seats)))


def _news(state: table.State, names: ShortNames, writer: Writer) -> list[str]:
    """Tell in at most two lines what the last throw did to whom. The list has every name."""
    throw = _last_throw(state)
    if throw is None:
        return []
    points = throw.running_score
    held = f"💰 {writer.say('Banked {points}: {names}', points=points, names=NAME)}"
    if throw.die == 1:
        rolled = f"💥 {writer.say('Lost {points}: {names}', points=points, names=NAME)}"
    else:
        rolled = f"🎲 {writer.say('Rolled on: {names}', names=NAME)}"
    return [
        _naming(line, present, names, writer)
        for line, seats in ((held, throw.held), (rolled, throw.rolled))
        if (present := [seat for seat in seats if seat not in state.left])
    ]


def _best_score(state: table.State) -> int:
    return max(score for seat, score in enumerate(state.scores, 1) if seat not in state.left)


def _lead(game: Table, names: ShortNames, writer: Writer) -> str:
    state, best = game.state, _best_score(game.state)
    if not best:
        return f"👑 {writer.say('No leader yet')}"
    leaders = [at for at in game.seats if at not in state.left and state.scores[at - 1] == best]
    if best >= game.goal:
        lead = writer.say("To beat: {points}", points=f"**{best}**")
    else:
        lead = writer.say("Lead: {points}", points=f"**{best}**")
    return _naming(f"👑 {lead} · {NAME}", leaders, names, writer)


def _awaited(state: table.State, names: ShortNames, writer: Writer) -> list[str]:
    if len(state.waiting) <= _MOST_NAMES_AWAITED:
        return [f"⏳ {names.of(seat)}" for seat in sorted(state.waiting)]
    waiting = writer.count("Waiting for {n} player", "Waiting for {n} players", len(state.waiting))
    return [f"⏳ {waiting}"]


def _change(throw: table.Throw | None, seat: int) -> str:
    if throw and seat in throw.held:
        return f" (+{throw.running_score})"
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
