"""The board of a Pig table. It never reads `State.rolling`, which is secret."""

from collections.abc import Iterable

from discord import ButtonStyle

from dicecore import table
from dicecore.pig import ROLL

from ..model.game import Ending
from ..model.table import Table
from . import actions, kit, pig
from .languages import translatable
from .look import Look
from .message import BLANK, BLUE, GOLD, GREY, RED, Button, Message
from .reviews.table import review

_NAMES_IN_A_LINE = 2
_LINES_OF_NEWS = 3


def board(game: Table, look: Look) -> Message:
    """Draw a table as it stands."""
    if game.started_at is None:
        return _unstarted(game, look)
    return _finished(game, look) if game.ending else _live(game, look)


def rules(look: Look) -> list[str]:
    """Explain the game."""
    return [
        look.say("Everyone shares one die. Each throw of 2 to 6 adds to the running score."),
        look.say("Before each throw, everyone who is still in chooses in secret."),
        look.say("**Hold** banks the running score, and you sit out the rest of the round."),
        look.say("**Roll** keeps you in. But a **1** ends the round with nothing for you."),
        look.say("After a round in which someone has banked the goal, the highest score wins."),
        look.say(
            "You have {seconds} seconds to choose, or else you hold. If that happens in two rounds "
            "running, nobody waits for you until you press Roll or Hold.",
            seconds=Table.seconds_to_move,
        ),
    ]


def cost_of_leaving(_game: Table, look: Look) -> str:
    """Ask whether to leave."""
    cost = look.say("Your score will no longer count, and you cannot come back to this game.")
    return f"**{look.say('Leave this table?')}**\n{cost}"


def choice_made(move: str, look: Look) -> Message:
    """Confirm, for the player alone, a choice that was made by command."""
    if move == ROLL:
        return Message(look.say("You chose to roll. The table's board shows what happens."))
    return Message(look.say("You chose to hold. The table's board shows what happens."))


def seated(link: str, look: Look) -> Message:
    """Tell a player that Play again has seated them at a table that was already open."""
    return Message(f"{look.say('You are seated at the next table.')} {link}")


def _lesson(game: Table, look: Look) -> str:
    return look.say(
        "One die for all, and the goal is {goal}. Hold to bank the running score, or roll for "
        "more and risk a 1.",
        goal=game.goal,
    )


def _unstarted(game: Table, look: Look) -> Message:
    if game.ending:
        if game.ending is Ending.STOPPED:
            sentence = kit.stopped(look)
        else:
            sentence = look.say("This table closed before it started.")
        again = look.say("Start another with {command}.", command=f"`/{KIT.start_command}`")
        return Message(sentence, KIT.frame(game, look, GREY, [f"**{sentence}**", again]))
    sentence = look.count(
        "{n} player is at a Pig table, which {name} starts when all have joined.",
        "{n} players are at a Pig table, which {name} starts when all have joined.",
        len(game.players),
        name=look.name(game.player(1)),
    )
    seats = look.say(
        "Players: {seated} of {most}", seated=len(game.players), most=table.MAX_PLAYERS
    )
    lines = [
        _lesson(game, look),
        BLANK,
        f"**{seats}**",
        *(f"🪑 {look.name(player)}" for player in game.players),
        f"⏳ {look.say('Closes {when}', when=look.countdown(game.timer.deadline))}",
    ]
    # A second tap on Start then lands on Roll, the usual first choice.
    start = Button(look.say("Start"), actions.StartTable(game.id), "▶️", ButtonStyle.primary)
    join = Button(look.say("Join"), actions.JoinTable(game.id), "🪑", ButtonStyle.success)
    rows = [[start, join], kit.last_row(game, look, look.say("Leave"))]
    return Message(sentence, KIT.frame(game, look, BLUE, lines), rows)


def _live(game: Table, look: Look) -> Message:
    state, throw = game.state, _last_throw(game.state)
    legend = look.say("⏳ choosing · ✅ has chosen · 💰 banked · 💤 away")
    news = (_news(game, look) + [BLANK] * _LINES_OF_NEWS)[:_LINES_OF_NEWS]
    # What a player chooses by stands last, so that it is on the screen with the buttons.
    lines = [
        *_scores(game, look),
        BLANK,
        *(news if throw else [_lesson(game, look)]),
        f"**{look.say('ROUND {round}', round=len(state.rounds))}**",
        f"## {pig.dice_row(look, state.rounds[-1].dice)}",
        f"**{pig.running_score(look, state.running_score)}**",
        kit.time_left(game, look),
    ]
    rows = [pig.roll_and_hold(game, look), kit.last_row(game, look, look.say("Leave"))]
    colour = RED if throw and throw.die == 1 else BLUE
    embed = KIT.frame(game, look, colour, lines, legend)
    return Message(_sentence(state, look), embed, rows)


def _finished(game: Table, look: Look) -> Message:
    winners = [game.player(seat) for seat in game.state.winners]
    names = look.names(winners, most=table.MAX_PLAYERS)
    if len(winners) > 1:
        sentence = look.say("{names} share the win", names=names)
    elif winners:
        sentence = look.say("{name} wins", name=names)
    elif game.ending is Ending.STOPPED:
        sentence = kit.stopped(look)
    else:
        sentence = look.say("Everyone is away, so this game ends with no result.")
    lines = [
        f"## 🏆 {sentence}" if winners else f"**{sentence}**",
        f"**{look.say('Final scores')}**",
        *_scores(game, look),
        *([BLANK, *_news(game, look)] if winners and _last_throw(game.state) else []),
    ]
    again = Button(look.say("Play again"), actions.NextTable(game.id), "🔁", ButtonStyle.primary)
    embed = KIT.frame(game, look, GOLD if winners else GREY, lines)
    return Message(sentence, embed, kit.after_game(game, look, again))


def _last_throw(state: table.State) -> table.Throw | None:
    throws = [throw for played in state.rounds[-2:] for throw in played.throws]
    return throws[-1] if throws else None


def _sentence(state: table.State, look: Look) -> str:
    throw, this_round = _last_throw(state), state.rounds[-1]
    values = {"round": len(state.rounds), "die": this_round.dice[-1]}
    if this_round.throws:
        return look.count(
            "The die shows {die}, and {n} player chooses whether to risk {points}.",
            "The die shows {die}, and {n} players choose whether to risk {points}.",
            len(this_round.throws[-1].rolled),
            points=state.running_score,
            **values,
        )
    if throw and throw.die == 1:
        return look.say(
            "After a 1, round {round} opens with {die}, and everyone chooses.", **values
        )
    return look.say("Round {round} opens with {die}, and everyone chooses.", **values)


def _news(game: Table, look: Look) -> list[str]:
    """Tell what the last throw did to whom."""
    state, throw = game.state, _last_throw(game.state)
    if throw is None:
        return []

    def names(seats: Iterable[int]) -> str:
        return look.names([game.player(seat) for seat in seats], most=_NAMES_IN_A_LINE)

    points, lines = throw.running_score, []
    if throw.held:
        banked = look.say("Banked {points}: {names}", points=points, names=names(throw.held))
        lines.append(f"💰 {banked}")
    if throw.die == 1:
        lost = look.say("Lost {points} to a 1: {names}", points=points, names=names(throw.rolled))
        lines.append(f"{look.die(1, 'bust')} **{lost}**")
    elif throw.die:
        dared = look.say(
            "Dared, and got a {die}: {names}", die=throw.die, names=names(throw.rolled)
        )
        lines.append(f"{look.die(throw.die)} {dared}")
    before = [score - points * (seat in throw.held) for seat, score in enumerate(state.scores, 1)]
    leaders = _leaders(state, state.scores)
    if len(leaders) == 1 and leaders != _leaders(state, before) and not game.ending:
        lines.append(f"👑 {look.say('{name} takes the lead!', name=names(leaders))}")
    return lines


def _leaders(state: table.State, scores: Iterable[int]) -> list[int]:
    counted = {seat: score for seat, score in enumerate(scores, 1) if seat not in state.left}
    best = max(counted.values())
    return [seat for seat, score in counted.items() if score == best]


def _scores(game: Table, look: Look) -> list[str]:
    """List everyone, best first, with what the last throw did to them."""
    state, throw = game.state, _last_throw(game.state)
    lines = []
    for seat in sorted(
        range(1, len(game.players) + 1), key=lambda at: (at in state.left, -state.scores[at - 1])
    ):
        name = look.name(game.player(seat))
        if seat in state.left:
            lines.append(f"🚪 {look.say('{name} left', name=name)}")
            continue
        change = _change(throw, seat) if throw and not game.ending else ""
        lines.append(f"{_mark(game, seat)} **{state.scores[seat - 1]}**{change} · {name}")
    return lines


def _change(throw: table.Throw, seat: int) -> str:
    if seat in throw.held:
        return f" (+{throw.running_score}{' ⏱️' * (seat in throw.timed_out)})"
    return " 💥" if throw.die == 1 and seat in throw.rolled else ""


def _mark(game: Table, seat: int) -> str:
    state = game.state
    if game.ending:
        return "🏆" if seat in state.winners else "▫️"
    if seat in state.away:
        return "💤"
    if seat not in state.still_in:
        return "💰"
    return "✅" if seat in state.chosen else "⏳"


KIT: kit.Kit[Table] = kit.Kit(
    emoji="🎪",
    name=translatable("Pig table"),
    pitch=translatable("One die for up to 20 players."),
    start_command="pig table",
    show_command="pig show",
    board=board,
    rules=rules,
    cost_of_leaving=cost_of_leaving,
    review=review,
)
