"""The figures behind `/stats`."""

from collections import Counter

from ..core.dates import DAY, HOUR
from ..core.db import members, metadata, servers
from ..core.db.sql import Connection
from ..core.games.renderer import Registry
from ..core.games.result import Status
from ..core.request import Channel
from .model import Selection, Statistics, Timeline
from .queries import Selected

_BUSIEST = 5
_MOST_BARS = 36  # Few enough to read on a phone.
_STEPS = (HOUR, DAY, 7 * DAY, 28 * DAY, 91 * DAY, 364 * DAY)


async def gather(conn: Connection, registry: Registry, selection: Selection) -> Statistics:
    """Add up the selected games."""
    selected = await Selected.of(conn, selection)
    end = selection.until
    start = selection.since or min(await selected.first_start() or end, end - 6 * DAY)
    timeline = _empty_timeline(registry, start, end)
    games: Counter[tuple[str, Status]] = Counter()
    channels: Counter[int] = Counter()
    for starts in await selected.starts(timeline.origin, timeline.step):
        bars = timeline.games[starts.kind]
        bars[min(starts.bar, len(bars) - 1)] += starts.games  # One may have started just now.
        games[starts.kind, Status(starts.status)] += starts.games
        channels[starts.channel_id] += starts.games
    players, busiest_players = await selected.players(_BUSIEST)
    seats, hands = await selected.seats_and_hands()
    return Statistics(
        selection=selection,
        last_ending=await metadata.read(conn, metadata.Key.ENDINGS) or 0,
        timeline=timeline,
        games=games,
        players=players,
        busiest_channels=channels.most_common(_BUSIEST),
        busiest_players=busiest_players,
        turns=await selected.turns(),
        seats=seats,
        hands=hands,
        faces=await selected.faces(
            [kind for kind, one in registry.items() if one.game_class.shares_dice]
        ),
    )


async def channel_of(conn: Connection, selection: Selection) -> Channel | None:
    """Return the selection's channel as it is on record, if it has one."""
    if not selection.channel_id:
        return None
    return await servers.find_channel(conn, selection.guild_id, selection.channel_id)


async def name_of(conn: Connection, selection: Selection) -> str | None:
    """Return the stored name of the selection's member, if it has one who is on record."""
    player = await members.find(conn, selection.guild_id, selection.user_id)
    return player.name if player else None


def _empty_timeline(registry: Registry, start: int, end: int) -> Timeline:
    step = next((step for step in _STEPS if (end - start) / step < _MOST_BARS), _STEPS[-1])
    origin = start - start % min(step, DAY)
    return Timeline(origin, step, {kind: [0] * ((end - origin) // step + 1) for kind in registry})
