"""The moderators' statistics in words, and the messages that carry their export."""

from dicecore import ranking
from dicecore.audit import MIN_DICE, fair_chance
from dicecore.dice import FACES
from dicecore.pig_solver import par

from ..core.dates import DAY
from ..core.games import board
from ..core.games.renderer import Registry
from ..core.games.result import Status
from ..core.ui.context import RenderContext, plain
from ..core.ui.message import Button, Message, card
from ..poker import hands
from ..standings import figures
from . import actions, chart
from .model import Selection, Statistics

_GOALS_SHOWN = 3
# A moderator may look daily, in many channels: at the usual 1 in 20, fair dice would keep failing.
_SUSPICIOUS = 1 / 1000
_UNCOMMON = 1 / 20


def report(
    registry: Registry,
    statistics: Statistics,
    name: str | None,
    refused_post: int | None,
    context: RenderContext,
) -> Message:
    """Show who played first, then each game, then the details. Empty parts are left out.

    ``name`` is the chosen member's, and ``refused_post`` a channel that refused the daily post.
    """
    selection = statistics.selection
    embed = card([*_overview(statistics, name, context), *_warning(refused_post, context)])
    for title, lines in _parts(registry, statistics, context).items():
        if lines:
            embed.add_field(name=title, value="\n".join(lines), inline=False)
    if statistics.games:
        embed.set_image(url=f"attachment://{chart.FILE_NAME}")
    export = actions.Export(
        selection.since,
        selection.channel_id,
        selection.user_id,
        selection.until,
        statistics.last_ending,
    )
    heading = [f"**📊 {_period(selection, context)}**", *_filters(selection, name, context)]
    return Message("\n".join(heading), embed, [[Button(context.say("Export CSV"), export, "📄")]])


def export_part(
    selection: Selection, name: str | None, part: int | None, context: RenderContext
) -> Message:
    """Say what an exported file holds. ``part`` is its number, if there are several."""
    since, until = f"<t:{selection.since}:f>", f"<t:{selection.until}:f>"
    lines = [context.say("This file has a row for each player in each ended game.")]
    if selection.since:
        lines.append(context.say("Games started from {since} to {until}", since=since, until=until))
    else:
        lines.append(context.say("Games started up to {until}", until=until))
    lines += _filters(selection, name, context)
    if part:
        lines.append(
            context.say("The export is split into several files. This is part {part}.", part=part)
        )
    return Message("\n".join(lines))


def _period(selection: Selection, context: RenderContext) -> str:
    days = (selection.until - selection.since) // DAY
    if not selection.since:
        return context.say("All time")
    if days == 1:
        return context.say("The last 24 hours")
    return context.count("The last {n} day", "The last {n} days", days)


def _filters(selection: Selection, name: str | None, context: RenderContext) -> list[str]:
    lines = []
    if selection.channel_id:
        # A mention, since Discord shows its name only to those who can view the channel.
        channel = f"<#{selection.channel_id}>"
        lines.append(context.say("Channel: {channel}, with its threads", channel=channel))
    if name is not None:
        lines.append(context.say("Member: {name}", name=f"**{plain(name)}**"))
    return lines


def _overview(statistics: Statistics, name: str | None, context: RenderContext) -> list[str]:
    """Return how much was played, and whether people are joining and coming back."""
    activity, games = statistics.activity, statistics.games.total()
    totals = []
    if activity.players and name is None:
        totals.append(context.count("{n} player", "{n} players", activity.players))
    if games:
        totals.append(figures.games(context, games))
    if activity.daily_sets:
        totals.append(
            context.count("{n} daily set finished", "{n} daily sets finished", activity.daily_sets)
        )
    lines = [f"**{total}**" for total in totals] or [_why_empty(statistics, context)]

    if statistics.selection.since and name is None:
        changes = []
        if activity.players:
            changes.append(context.count("{n} new", "{n} new", activity.new))
        if activity.players_before:
            changes.append(
                context.count(
                    "{n} of {before} returned",
                    "{n} of {before} returned",
                    activity.returned,
                    before=context.number(activity.players_before),
                )
            )
        if changes:
            lines.insert(1, " · ".join(changes))
    return lines


def _why_empty(statistics: Statistics, context: RenderContext) -> str:
    if last := statistics.activity.last_played_before:
        return context.say(
            "Nothing was played in this period. The last time was {when}.", when=f"<t:{last}:R>"
        )
    if statistics.selection.user_id:
        return context.say("No games of theirs are on record here.")
    if statistics.selection.channel_id:
        return context.say("No games are on record in that channel.")
    return context.say("No games yet. `/help` shows how to start one.")


def _warning(refused_post: int | None, context: RenderContext) -> list[str]:
    if refused_post is None:
        return []
    warning = context.say(
        "{channel} refused the latest daily post. Let me send messages there, or run "
        "`/dicemod daily` in another channel.",
        channel=f"<#{refused_post}>",
    )
    return [f"⚠️ {warning}"]


def _parts(
    registry: Registry, statistics: Statistics, context: RenderContext
) -> dict[str, list[str]]:
    """Return the lines of each part of the report, by its title."""
    parts = {
        board.title(renderer.game_class, context): _games(statistics, kind, context)
        for kind, renderer in registry.items()
    }
    parts[context.say("Busiest channels")] = [
        f"{figures.games(context, games)} · <#{channel_id}>"
        for channel_id, games in statistics.busiest_channels
    ]
    if not statistics.selection.user_id:
        parts[context.say("Busiest players")] = [
            f"{figures.games(context, games)} · {context.name(player)}"
            for player, games in statistics.activity.busiest
        ]
    parts[context.say("Solo turns against par")] = _solo_turns(statistics, context)
    parts[context.say("Poker hands")] = [
        f"{hands.category_name(context, category)}: {context.number(count)}"
        for category, count in sorted(statistics.hands.items(), reverse=True)
    ]
    parts[context.say("Dice audit")] = _audit(statistics.faces, context)
    return parts


def _games(statistics: Statistics, kind: str, context: RenderContext) -> list[str]:
    counts = {status: statistics.games[kind, status] for status in Status}
    if not any(counts.values()):
        return []
    words = {
        Status.FINISHED: context.count("{n} finished", "{n} finished", counts[Status.FINISHED]),
        Status.ABANDONED: context.count("{n} abandoned", "{n} abandoned", counts[Status.ABANDONED]),
        Status.LIVE: context.count("{n} live", "{n} live", counts[Status.LIVE]),
        Status.VOID: context.count("{n} with no result", "{n} with no result", counts[Status.VOID]),
    }
    started = context.count("{n} started", "{n} started", sum(counts.values()))
    seats = [
        f"{context.say('Player {seat}', seat=seat)}: {figures.record(context, record)}"
        for (of_kind, seat), record in sorted(statistics.seats.items())
        if of_kind == kind
    ]
    return [
        context.listed([f"**{started}**", *(words[one] for one in words if counts[one])]),
        *seats,
    ]


def _solo_turns(statistics: Statistics, context: RenderContext) -> list[str]:
    lines = [
        context.say(
            "Goal {goal}: {average} (par {par})",
            goal=goal,
            average=context.number(ranking.pig_average(goal, games, turns, abandoned), 2),
            par=context.number(par(goal), 2),
        )
        for goal, games, turns, abandoned in statistics.solo_turns[:_GOALS_SHOWN]
    ]
    if (others := len(statistics.solo_turns) - _GOALS_SHOWN) > 0:
        lines.append(
            context.count("The export has {n} more goal.", "The export has {n} more goals.", others)
        )
    return lines


def _audit(faces: tuple[int, ...], context: RenderContext) -> list[str]:
    if not any(faces):
        return []
    chance = fair_chance(faces)
    if chance is None:
        verdict = context.say("Too few to tell. The test needs {dice}.", dice=MIN_DICE)
    elif chance >= _UNCOMMON:
        verdict = f"✅ {context.say('These counts look like those of a fair die.')}"
    elif chance >= _SUSPICIOUS:
        verdict = context.say(
            "A little uneven, but no cause for alarm: a fair die does this in about 1 of {checks} "
            "checks. Look again after more games.",
            checks=context.number(round(1 / chance)),
        )
    else:
        verdict = "⚠️ " + context.say(
            "Unusual: a fair die does this in fewer than 1 of {checks} checks. See whether it "
            "lasts, and use Check the dice under some games' reviews.",
            checks=context.number(1 / _SUSPICIOUS),
        )
    cells = [
        f"{context.die(face)} {context.number(n)}" for face, n in zip(FACES, faces, strict=True)
    ]
    return [" · ".join(cells[:3]), " · ".join(cells[3:]), verdict]
