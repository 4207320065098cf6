"""The poker board, from the challenge to the result."""

import discord
from discord import ButtonStyle

from dicecore import poker
from dicecore.dice import seal

from ..store.game import COMPUTER, Ending, Game, other_seat
from . import text
from .message import BLUE, GOLD, GREY, Action, Button, Message

_TITLE = "🎲 Dice poker"
_PIPS = " ⚀⚁⚂⚃⚄⚅"

_UNANSWERED = {
    Ending.DECLINED: "🚫 **Declined.**",
    Ending.WITHDRAWN: "↩️ **Withdrawn.**",
    Ending.EXPIRED: "⌛ **Expired:** no answer in 5 minutes.",
    Ending.STOPPED: "🛑 **Ended by a moderator.**",
}


def board(game: Game, bot_id: int, marks: int = 0) -> Message:
    """Draw a challenge or a game as it stands, with the dice in ``marks`` marked."""
    names = {seat: text.mention(one, bot_id) for seat, one in enumerate(game.players, start=1)}
    if game.started_at is None:
        return _challenge(game, names)
    sections = [_hand(game, seat, names[seat]) for seat in (1, 2)]
    if game.ending is None:
        colour, rows = BLUE, _turn_buttons(game, marks)
        sections.append(_prompt(game, names))
    else:
        colour = GOLD if game.winner else GREY
        rematch = Button("Rematch", Action.POKER_REMATCH, (game.id,), ButtonStyle.primary, "🔁")
        rows = ((rematch, Button("Review", Action.POKER_REVIEW, (game.id,), emoji="🔍")),)
        sections = [_result(game, names), *sections, _record(game, names)]
    embed = discord.Embed(title=_TITLE, description=text.paragraphs(sections), colour=colour)
    embed.set_footer(text=f"Seal: {seal(game.seed)}")
    return Message(embed, rows)


def positions(marks: int) -> tuple[int, ...]:
    """Return the positions of the marked dice."""
    return tuple(at for at in range(poker.HAND_SIZE) if marks >> at & 1)


def _challenge(game: Game, names: dict[int, str]) -> Message:
    lines = [f"{names[game.host]} challenges {names.get(other_seat(game.host), 'anyone')}!"]
    rows: tuple[tuple[Button, ...], ...] = ()
    if game.ending:
        lines += [text.BLANK, f"{_UNANSWERED[game.ending]} Start another with `/poker challenge`."]
    else:
        lines += [
            f"Five dice, one re-roll each. {names[1]} goes first.",
            text.BLANK,
            f"⏳ Open until <t:{game.deadline}:t> (<t:{game.deadline}:R>)",
        ]
        accept = Button("Accept", Action.POKER_ACCEPT, (game.id,), ButtonStyle.success)
        rows = ((accept, Button("Decline", Action.POKER_DECLINE, (game.id,))),)
    colour = GREY if game.ending else BLUE
    return Message(discord.Embed(title=_TITLE, description="\n".join(lines), colour=colour), rows)


def _hand(game: Game, seat: int, name: str) -> str:
    robot = " 🤖" if game.player(seat) == COMPUTER else ""
    lines = [f"**Player {seat}** {name}{robot}"]
    if seat > len(game.poker.turns):
        return f"{lines[0]}\n{'Did not roll.' if game.ending else 'Rolls next.'}"
    turn = game.poker.turns[seat - 1]
    if turn.got:
        kept = text.digits(turn.kept or ()) or "none"
        lines += [
            f"Rolled {text.digits(turn.dealt)} ({poker.hand_name(turn.dealt)})",
            f"Kept {kept}, got {text.digits(turn.got)}",
        ]
    elif turn.kept:
        lines.append(f"Rolled {text.digits(turn.dealt)} and kept all")
    hand = turn.final or turn.dealt
    return "\n".join([*lines, f"## {text.dice(hand)}", f"**{poker.hand_name(hand)}**"])


def _prompt(game: Game, names: dict[int, str]) -> str:
    return (
        f"👉 {names[len(game.poker.turns)]}, your turn: tap the dice to re-roll.\n"
        f"⏳ Runs out <t:{game.deadline}:R>"
    )


def _result(game: Game, names: dict[int, str]) -> str:
    if game.ending is Ending.STOPPED:
        return "🛑 **Ended by a moderator,** with no result."
    if game.winner is None:
        return "## 🤝 Draw\nThe hands are identical."
    loser = other_seat(game.winner)
    if game.ending is Ending.FINISHED:
        won, lost = (game.poker.turns[seat - 1].final or () for seat in (game.winner, loser))
        reason = _why(poker.hand_value(won), poker.hand_value(lost))
    elif game.ending is Ending.QUIT:
        reason = f"🏳️ {names[loser]} resigned."
    else:
        reason = f"⌛ Expired: {names[loser]} ran out of time."
    return f"## 🏆 {names[game.winner]} wins\n{reason}"


def _why(won: poker.HandValue, lost: poker.HandValue) -> str:
    if won.category != lost.category:
        return f"{won.category.label} beats {lost.category.label.lower()}."
    high, low = next(pair for pair in zip(won.faces, lost.faces, strict=True) if pair[0] != pair[1])
    return f"{won.category.label} each, so the dice decide: {high} beats {low}."


def _record(game: Game, names: dict[int, str]) -> str:
    first, second, tied = game.record
    ties = f", {tied:,} tied" if tied else ""
    return f"Head to head:\n{names[1]} **{first:,}–{second:,}** {names[2]}{ties}"


def _turn_buttons(game: Game, marks: int) -> tuple[tuple[Button, ...], ...]:
    at = (game.id, game.move_number)
    marked = positions(marks)
    dice = tuple(
        Button(
            f"{'🔄' if position in marked else _PIPS[face]} {face}",
            Action.POKER_MARK,
            (*at, marks ^ 1 << position),
            ButtonStyle.primary if position in marked else ButtonStyle.secondary,
        )
        for position, face in enumerate(game.poker.turns[-1].dealt)
    )
    label = f"Re-roll {text.count(len(marked), 'die', 'dice')}" if marked else "Re-roll"
    return (
        dice,
        (
            Button(label, Action.POKER_REROLL, (*at, marks), ButtonStyle.primary, "🎲", not marked),
            Button("Keep all", Action.POKER_KEEP, at, emoji="✋"),
        ),
        (Button("Resign", Action.POKER_RESIGN, (game.id,)),),
    )
