"""The moderators' statistics in words, and the messages that carry their export."""

from dicecore import ranking
from dicecore.audit import MIN_DICE, fair_chance
from dicecore.dice import FACES
from dicecore.pig_solver import par

from ..core.model.result import Status
from ..core.text import Text
from ..core.ui.message import Button, Message, Rows, card
from ..core.ui.renderer import Registry
from ..core.ui.writer import Writer, plain
from ..games import board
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
    warning: Text | None,
    writer: Writer,
) -> Message:
    """Show who played first, then each game, then the details. Empty parts are left out.

    ``name`` is the chosen member's, and ``warning`` says what is wrong with the daily post.
    """
    selection = statistics.selection
    overview = _overview(statistics, name, writer)
    embed = card([*overview, f"⚠️ {writer.translate(warning)}"] if warning else overview)
    for title, lines in _parts(registry, statistics, writer).items():
        if lines:
            embed.add_field(name=title, value="\n".join(lines), inline=False)
    if statistics.games:
        embed.set_image(url=f"attachment://{chart.FILE_NAME}")
    heading = [f"**📊 {_period(selection, writer)}**", *_filters(selection, name, writer)]
    return Message("\n".join(heading), embed, _export_buttons(statistics, writer))


def export_part(
    selection: Selection, name: str | None, part: int | None, writer: Writer
) -> Message:
    """Say what an exported file holds. ``part`` is its number, if there are several."""
    since, until = f"<t:{selection.since}:f>", f"<t:{selection.until}:f>"
    lines = [writer.say("This file has a row for each player in each ended game.")]
    if selection.since:
        lines.append(writer.say("Games started from {since} to {until}", since=since, until=until))
    else:
        lines.append(writer.say("Games started up to {until}", until=until))
    lines += _filters(selection, name, writer)
    if part:
        lines.append(
            writer.say("The export is split into several files. This is part {part}.", part=part)
        )
    return Message("\n".join(lines))


def _export_buttons(statistics: Statistics, writer: Writer) -> Rows:
    """Return the buttons, or none if the report has no ended game to export."""
    if all(status is Status.LIVE for _, status in statistics.games):
        return []
    _, since, until, channel_id, user_id, _ = statistics.selection
    games = (since, channel_id, user_id, until, statistics.last_ending)
    as_csv = Button(writer.say("Export CSV"), actions.ExportCsv(*games), "📄")
    as_excel = Button(writer.say("Export Excel"), actions.ExportExcel(*games), "📗")
    return [[as_csv, as_excel]]


def _period(selection: Selection, writer: Writer) -> str:
    if not selection.since:
        return writer.say("All time")
    if selection.days == 1:
        return writer.say("The last 24 hours")
    return writer.count("The last {n} day", "The last {n} days", selection.days)


def _filters(selection: Selection, name: str | None, writer: Writer) -> list[str]:
    lines = []
    if selection.channel_id:
        # A mention, since Discord shows its name only to those who can view the channel.
        channel = f"<#{selection.channel_id}>"
        lines.append(writer.say("Channel: {channel}, with its threads", channel=channel))
    if name is not None:
        lines.append(writer.say("Member: {name}", name=f"**{plain(name)}**"))
    return lines


def _overview(statistics: Statistics, name: str | None, writer: Writer) -> list[str]:
    """Return how much was played, and whether people are joining and coming back."""
    activity, games = statistics.activity, statistics.games.total()
    totals = []
    if activity.players and name is None:
        totals.append(writer.count("{n} player", "{n} players", activity.players))
    if games:
        totals.append(figures.games(writer, games))
    if activity.daily_sets:
        totals.append(
            writer.count("{n} daily set finished", "{n} daily sets finished", activity.daily_sets)
        )
    lines = [f"**{total}**" for total in totals] or [_why_empty(statistics, writer)]

    if statistics.selection.since and name is None:
        lines[1:1] = _new_and_returned(statistics, writer)
    return lines


def _new_and_returned(statistics: Statistics, writer: Writer) -> list[str]:
    activity, days = statistics.activity, statistics.selection.days
    # Translators: players who had never played before.
    lines = [writer.count("{n} new", "{n} new", activity.new)] if activity.players else []
    if not activity.players_before:
        return lines
    if days == 1:
        earlier = writer.say("from the 24 hours before")
    else:
        # Translators: ends the sentence "9 of 15 returned ...".
        earlier = writer.count("from the {n} day before", "from the {n} days before", days)
    returned = writer.count(
        # Translators: players who came back.
        "{n} of {before} returned {from_the_days_before}",
        "{n} of {before} returned {from_the_days_before}",
        activity.returned,
        before=writer.number(activity.players_before),
        from_the_days_before=earlier,
    )
    return [*lines, returned]


def _why_empty(statistics: Statistics, writer: Writer) -> str:
    if last := statistics.activity.last_played_before:
        return writer.say(
            "Nothing was played in this period. The last time was {when}.", when=f"<t:{last}:R>"
        )
    if statistics.selection.user_id:
        return writer.say("No games of theirs are on record here.")
    if statistics.selection.channel_id:
        return writer.say("No games are on record in that channel.")
    return writer.say("No games yet. `/play` starts one.")


def _parts(registry: Registry, statistics: Statistics, writer: Writer) -> dict[str, list[str]]:
    """Return the lines of each part of the report, by its title."""
    parts = {
        board.title(renderer.game_class, writer): _games(statistics, kind, writer)
        for kind, renderer in registry.items()
    }
    parts[writer.say("Busiest channels")] = [
        f"{figures.games(writer, games)} · <#{channel_id}>"
        for channel_id, games in statistics.busiest_channels
    ]
    if not statistics.selection.user_id:
        parts[writer.say("Busiest players")] = [
            f"{figures.games(writer, games)} · {writer.name(player)}"
            for player, games in statistics.activity.busiest
        ]
    parts[writer.say("Solo turns against par")] = _solo_turns(statistics, writer)
    parts[writer.say("Poker hands")] = [
        writer.labelled(hands.category_name(writer, category), writer.number(count))
        for category, count in sorted(statistics.hands.items(), reverse=True)
    ]
    # Translators: a heading over a test of whether the dice are fair.
    parts[writer.say("Dice audit")] = _audit(statistics.faces, writer)
    return parts


def _games(statistics: Statistics, kind: str, writer: Writer) -> list[str]:
    counts = {status: statistics.games[kind, status] for status in Status}
    if not any(counts.values()):
        return []
    words = {
        # Translators: games.
        Status.FINISHED: writer.count("{n} finished", "{n} finished", counts[Status.FINISHED]),
        Status.ABANDONED: writer.count("{n} abandoned", "{n} abandoned", counts[Status.ABANDONED]),
        # Translators: games that are being played now.
        Status.LIVE: writer.count("{n} live", "{n} live", counts[Status.LIVE]),
        Status.VOID: writer.count("{n} with no result", "{n} with no result", counts[Status.VOID]),
    }
    # Translators: games.
    started = writer.count("{n} started", "{n} started", sum(counts.values()))
    seats = [
        writer.labelled(writer.say("Player {seat}", seat=seat), figures.record(writer, record))
        for (of_kind, seat), record in sorted(statistics.seats.items())
        if of_kind == kind
    ]
    return [
        writer.listed([f"**{started}**", *(words[one] for one in words if counts[one])]),
        *seats,
    ]


def _solo_turns(statistics: Statistics, writer: Writer) -> list[str]:
    lines = [
        writer.say(
            # Translators: both figures are numbers of turns.
            "Goal {goal}: {average} (par {par})",
            goal=goal,
            average=writer.number(ranking.pig_average(goal, games, turns, abandoned), 2),
            par=writer.number(par(goal), 2),
        )
        for goal, games, turns, abandoned in statistics.solo_turns[:_GOALS_SHOWN]
    ]
    if (others := len(statistics.solo_turns) - _GOALS_SHOWN) > 0:
        lines.append(
            writer.count("The export has {n} more goal.", "The export has {n} more goals.", others)
        )
    return lines


def _audit(faces: tuple[int, ...], writer: Writer) -> list[str]:
    if not any(faces):
        return []
    chance = fair_chance(faces)
    if chance is None:
        verdict = writer.say("Too few to tell. The test needs {dice}.", dice=MIN_DICE)
    elif chance >= _UNCOMMON:
        verdict = f"✅ {writer.say('These counts look like those of a fair die.')}"
    elif chance >= _SUSPICIOUS:
        verdict = writer.say(
            "A little uneven, but no cause for alarm: a fair die does this in about 1 of {checks} "
            "checks. Look again after more games.",
            checks=writer.number(round(1 / chance)),
        )
    else:
        verdict = "⚠️ " + writer.say(
            "Unusual: a fair die does this in fewer than 1 of {checks} checks. See whether it "
            "lasts, and use Check the dice under some games' reviews.",
            checks=writer.number(1 / _SUSPICIOUS),
        )
    cells = [f"{writer.die(face)} {writer.number(n)}" for face, n in zip(FACES, faces, strict=True)]
    return [" · ".join(cells[:3]), " · ".join(cells[3:]), verdict]
