"""The moderators' statistics, and the messages that carry their export."""

from dicecore.audit import MIN_DICE, fair_chance
from dicecore.dice import FACES
from dicecore.poker import Category

from ..core.games import board
from ..core.games.renderer import Registry
from ..core.games.result import Status
from ..core.ui.context import RenderContext, plain
from ..core.ui.message import Button, Message, card
from ..poker import hands
from ..standings import figures
from . import actions, chart
from .model import Selection, Statistics

_GOALS_SHOWN = 6
# A moderator may look daily, in many channels: at the usual 1 in 20, fair dice would keep failing.
_SUSPICIOUS = 1 / 1000
_UNCOMMON = 1 / 20


def report(
    registry: Registry, found: Statistics, name: str | None, context: RenderContext
) -> Message:
    """Show a selection's figures. ``name`` is the chosen member's, if there is one."""
    selection = found.selection
    lines = _scope(selection, name, context)
    if name is not None:
        lines.append(context.say("Results, hands and dice are theirs alone."))
    if found.games:
        lines.append(
            f"**{context.say('Players: {players}', players=context.number(found.players))}**"
        )
    else:
        lines.append(context.say("No games yet."))
    embed = card(lines).set_image(url=f"attachment://{chart.FILE_NAME}")
    fields = {
        board.title(one.game_class, context): _games(found, kind, context)
        for kind, one in registry.items()
    } | {
        context.say("Busiest channels"): [
            f"{figures.games(context, games)} · <#{channel_id}>"
            for channel_id, games in found.busiest_channels
        ],
        context.say("Busiest players"): [
            f"{figures.games(context, games)} · {context.name(player)}"
            for player, games in found.busiest_players
        ],
        context.say("Solo turns against par"): _turns(found, context),
        context.say("Poker hands"): [
            f"{hands.category_name(context, category)}: {context.number(found.hands[category])}"
            for category in reversed(Category)
            if found.hands
        ],
        context.say("Dice audit"): _audit(found.faces, context),
    }
    for title, lines in fields.items():
        if lines:
            embed.add_field(name=title, value="\n".join(lines), inline=False)
    export = actions.Export(
        selection.since, selection.channel_id, selection.user_id, selection.until, found.last_ending
    )
    button = Button(context.say("Export CSV"), export, "📄")
    return Message(f"**📊 {context.say('Dice statistics')}**", embed, [[button]])


def export_part(
    selection: Selection, name: str | None, part: int | None, context: RenderContext
) -> Message:
    """Say what an exported file holds. ``part`` is its number, if there are several."""
    lines = [
        context.say("This file has a row for each player in each ended game."),
        *_scope(selection, name, context),
    ]
    if part:
        lines.append(
            context.say("The export is split into several files. This is part {part}.", part=part)
        )
    return Message("\n".join(lines))


def nothing_to_export(context: RenderContext) -> Message:
    """Stand in for an empty file."""
    return Message(
        context.say("That report counted no ended games, so there is nothing to export.")
    )


def _scope(selection: Selection, name: str | None, context: RenderContext) -> list[str]:
    since, until = f"<t:{selection.since}:f>", f"<t:{selection.until}:f>"
    if selection.since:
        lines = [context.say("Games started from {since} to {until}", since=since, until=until)]
    else:
        lines = [context.say("Games started up to {until}", until=until)]
    if selection.channel_id:
        channel = f"<#{selection.channel_id}>"
        lines.append(context.say("Channel: {channel}, with its threads", channel=channel))
    if name is not None:
        lines.append(context.say("Member: {name}", name=f"**{plain(name)}**"))
    return lines


def _games(found: Statistics, kind: str, context: RenderContext) -> list[str]:
    games = {status: found.games[kind, status] for status in Status}
    lines = [f"**{context.count('{n} started', '{n} started', sum(games.values()))}**"]
    if any(games.values()):
        parts = [
            context.count("{n} finished", "{n} finished", games[Status.FINISHED]),
            context.count("{n} abandoned", "{n} abandoned", games[Status.ABANDONED]),
            context.count("{n} live", "{n} live", games[Status.LIVE]),
        ]
        if games[Status.VOID]:
            parts.append(
                context.count("{n} with no result", "{n} with no result", games[Status.VOID])
            )
        lines.append(context.listed(parts))
    return lines + [
        f"{context.say('Player {seat}', seat=seat)}: {figures.record(context, results)}"
        for (of_kind, seat), results in sorted(found.seats.items())
        if of_kind == kind
    ]


def _turns(found: Statistics, context: RenderContext) -> list[str]:
    lines = [
        f"{context.say('Goal: {goal}', goal=turns.goal)} · {figures.average(context, turns)} · "
        f"{figures.against_par(context, turns)}"
        for turns in found.turns[:_GOALS_SHOWN]
    ]
    if (others := len(found.turns) - _GOALS_SHOWN) > 0:
        lines.append(
            context.count("The export has {n} more goal.", "The export has {n} more goals.", others)
        )
    return lines


def _audit(faces: tuple[int, ...], context: RenderContext) -> list[str]:
    cells = [
        f"{context.die(face)} {context.number(n)}" for face, n in zip(FACES, faces, strict=True)
    ]
    total = context.count("{n} die from ended games.", "{n} dice from ended games.", sum(faces))
    chance = fair_chance(faces)
    if chance is None:
        verdict = context.say("Too few to tell. The test needs {dice}.", dice=MIN_DICE)
    elif chance >= _UNCOMMON:
        verdict = f"✅ {context.say('These counts look like those of a fair die.')}"
    elif chance >= _SUSPICIOUS:
        verdict = context.say(
            "A little uneven, but no cause for alarm: a fair die does this in about 1 of {checks} "
            "checks. RenderContext again after more games.",
            checks=context.number(round(1 / chance)),
        )
    else:
        verdict = "⚠️ " + context.say(
            "Unusual: a fair die does this in fewer than 1 of {checks} checks. See whether it "
            "lasts, and use Check the dice under some games' reviews.",
            checks=context.number(1 / _SUSPICIOUS),
        )
    return [" · ".join(cells[:3]), " · ".join(cells[3:]), total, verdict]
