"""The moderators' statistics, and the messages that carry their export."""

from dicecore.audit import MIN_DICE, fair_chance
from dicecore.dice import FACES
from dicecore.poker import Category

from ..model.result import Status
from ..model.statistics import Selection, Statistics
from . import actions, chart, figures, hands
from .games import KITS
from .look import Look, plain
from .message import Button, Message, card

_GOALS_SHOWN = 6
# A moderator may look daily, in many channels: at the usual 1 in 20, fair dice would keep failing.
_SUSPICIOUS = 1 / 1000
_UNCOMMON = 1 / 20


def report(found: Statistics, name: str | None, look: Look) -> Message:
    """Show a selection's figures. ``name`` is the chosen member's, if there is one."""
    selection = found.selection
    lines = _scope(selection, name, look)
    if name is not None:
        lines.append(look.say("Results, hands and dice are theirs alone."))
    if found.games:
        lines.append(f"**{look.say('Players: {players}', players=look.number(found.players))}**")
    else:
        lines.append(look.say("No games yet."))
    embed = card(lines).set_image(url=f"attachment://{chart.FILE_NAME}")
    fields = {kit.title(look): _games(found, kind, look) for kind, kit in KITS.items()} | {
        look.say("Busiest channels"): [
            f"{figures.games(look, games)} · <#{channel_id}>"
            for channel_id, games in found.busiest_channels
        ],
        look.say("Busiest players"): [
            f"{figures.games(look, games)} · {look.name(player)}"
            for player, games in found.busiest_players
        ],
        look.say("Solo turns against par"): _turns(found, look),
        look.say("Poker hands"): [
            f"{hands.category_name(look, category)}: {look.number(found.hands[category])}"
            for category in reversed(Category)
            if found.hands
        ],
        look.say("Dice audit"): _audit(found.faces, look),
    }
    for title, lines in fields.items():
        if lines:
            embed.add_field(name=title, value="\n".join(lines), inline=False)
    export = actions.Export(
        selection.since, selection.channel_id, selection.user_id, selection.until, found.last_ending
    )
    button = Button(look.say("Export CSV"), export, "📄")
    return Message(f"**📊 {look.say('Dice statistics')}**", embed, [[button]])


def export_part(selection: Selection, name: str | None, part: int | None, look: Look) -> Message:
    """Say what an exported file holds. ``part`` is its number, if there are several."""
    lines = [
        look.say("This file has a row for each player in each ended game."),
        *_scope(selection, name, look),
    ]
    if part:
        lines.append(
            look.say("The export is split into several files. This is part {part}.", part=part)
        )
    return Message("\n".join(lines))


def nothing_to_export(look: Look) -> Message:
    """Stand in for an empty file."""
    return Message(look.say("That report counted no ended games, so there is nothing to export."))


def _scope(selection: Selection, name: str | None, look: Look) -> list[str]:
    since, until = f"<t:{selection.since}:f>", f"<t:{selection.until}:f>"
    if selection.since:
        lines = [look.say("Games started from {since} to {until}", since=since, until=until)]
    else:
        lines = [look.say("Games started up to {until}", until=until)]
    if selection.channel_id:
        channel = f"<#{selection.channel_id}>"
        lines.append(look.say("Channel: {channel}, with its threads", channel=channel))
    if name is not None:
        lines.append(look.say("Member: {name}", name=f"**{plain(name)}**"))
    return lines


def _games(found: Statistics, kind: str, look: Look) -> list[str]:
    games = {status: found.games[kind, status] for status in Status}
    lines = [f"**{look.count('{n} started', '{n} started', sum(games.values()))}**"]
    if any(games.values()):
        parts = [
            look.count("{n} finished", "{n} finished", games[Status.FINISHED]),
            look.count("{n} abandoned", "{n} abandoned", games[Status.ABANDONED]),
            look.count("{n} live", "{n} live", games[Status.LIVE]),
        ]
        if games[Status.VOID]:
            parts.append(look.count("{n} with no result", "{n} with no result", games[Status.VOID]))
        lines.append(look.listed(parts))
    return lines + [
        f"{look.say('Player {seat}', seat=seat)}: {figures.record(look, results)}"
        for (of_kind, seat), results in sorted(found.seats.items())
        if of_kind == kind
    ]


def _turns(found: Statistics, look: Look) -> list[str]:
    lines = [
        f"{look.say('Goal: {goal}', goal=turns.goal)} · {figures.average(look, turns)} · "
        f"{figures.against_par(look, turns)}"
        for turns in found.turns[:_GOALS_SHOWN]
    ]
    if (others := len(found.turns) - _GOALS_SHOWN) > 0:
        lines.append(
            look.count("The export has {n} more goal.", "The export has {n} more goals.", others)
        )
    return lines


def _audit(faces: tuple[int, ...], look: Look) -> list[str]:
    cells = [f"{look.die(face)} {look.number(n)}" for face, n in zip(FACES, faces, strict=True)]
    total = look.count("{n} die from ended games.", "{n} dice from ended games.", sum(faces))
    chance = fair_chance(faces)
    if chance is None:
        verdict = look.say("Too few to tell. The test needs {dice}.", dice=MIN_DICE)
    elif chance >= _UNCOMMON:
        verdict = f"✅ {look.say('These counts look like those of a fair die.')}"
    elif chance >= _SUSPICIOUS:
        verdict = look.say(
            "A little uneven, but no cause for alarm: a fair die does this in about 1 of {checks} "
            "checks. Look again after more games.",
            checks=look.number(round(1 / chance)),
        )
    else:
        verdict = "⚠️ " + look.say(
            "Unusual: a fair die does this in fewer than 1 of {checks} checks. See whether it "
            "lasts, and use Check the dice under some games' reviews.",
            checks=look.number(1 / _SUSPICIOUS),
        )
    return [" · ".join(cells[:3]), " · ".join(cells[3:]), total, verdict]
