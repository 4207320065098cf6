"""A year of posts in three zones, against the rule as a moderator would put it."""

import random
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from simcord.backend.serializers import guild_create_payload

from cogs.core.dates import Calendar
from cogs.daily_post.schedule import DailyPost, ServerDay, due_time
from demo import simulation
from tests.daily_post.posts import finish, posts, set_daily
from tests.room import DAY, HOUR

NEW_YEAR = datetime(2026, 1, 1, tzinfo=UTC)  # Where SimCord's clock starts.
# At 20:00 UTC each of these is past its hour. Summer time skips or repeats the first two.
SERVERS = [("America/New_York", 2), ("Australia/Adelaide", 2), ("Europe/Berlin", 19)]
# The days of the year are counted from 0.
CHANGES_OF_ZONE = {96: "Pacific/Kiritimati", 98: "Pacific/Pago_Pago", 101: "Europe/Berlin"}
DOWNTIMES = {3: 0, 66: 3 * HOUR, 275: DAY + HOUR}
# The real bot's days hold every change of the clocks. It hops over the rest, as if frozen.
STRETCHES = [(0, 12), (64, 69), (86, 89), (92, 104), (274, 279), (296, 306), (363, 366)]


class Expected:
    """Works out, from the clock on a server's wall, which days should have had a post."""

    def __init__(self, zone, hour, now):
        self.zone, self.hour, self.earliest = ZoneInfo(zone), hour, date.min
        self.old_zones = []
        self.played, self.away = set(), set()
        self.asked_on = self.today(now)
        self.days, self.said_quiet_since = [self.asked_on], None

    def today(self, now):
        """A day on which the zone changes lasts until it is over in each zone that it has had."""
        if any(now.astimezone(zone).date() <= self.earliest for zone in self.old_zones):
            return self.earliest
        return max(now.astimezone(self.zone).date(), self.earliest)

    def move_to(self, zone, now):
        today = self.today(now)
        self.old_zones = [self.zone, *(self.old_zones if today == self.earliest else [])]
        self.earliest, self.zone = today, ZoneInfo(zone)

    def bot_is_up(self, now):
        wall, today = now.astimezone(self.zone), self.today(now)
        if today == self.days[-1] or (wall.date(), wall.hour) < (today, self.hour):
            return
        active = max(day for day in self.played | {self.asked_on} if day < today)
        if self.said_quiet_since != active:
            self.days.append(today)
            since = {active + timedelta(days) for days in range(1, (today - active).days)}
            if len(since - self.away) >= 7:
                self.said_quiet_since = active

    def bot_was_away(self, since, until):
        first, last = (moment.astimezone(self.zone).date() for moment in (since, until))
        self.away |= {first + timedelta(days) for days in range((last - first).days + 1)}


@pytest.mark.parametrize(("zone", "hour"), SERVERS)
def test_the_rule_in_every_half_hour_of_a_year(zone, hour):
    chance, expected = random.Random(zone), Expected(zone, hour, NEW_YEAR)
    calendar, first = Calendar(ZoneInfo(zone)), expected.asked_on
    post, sent, down_until = DailyPost(1, 2, hour, active_day=first, sent_day=first), [first], 0
    for step in range(365 * 48):
        now = NEW_YEAR + timedelta(minutes=30 * step)
        moment = int(now.timestamp())
        if chance.random() < 0.002:
            down_until = moment + chance.randrange(2 * DAY)
        if moment < down_until:
            continue
        if chance.random() < 0.002:
            new_zone = chance.choice([zone, zone, zone, *CHANGES_OF_ZONE.values()])
            expected.move_to(new_zone, now)
            today = calendar.day_at(moment)
            calendar = Calendar(ZoneInfo(new_zone), today, calendar.end_of(today))
        today = calendar.day_at(moment)
        if chance.random() < 0.005:
            expected.played.add(today)
        post = post._replace(active_day=max({first} | {d for d in expected.played if d < today}))
        if due_time(post, ServerDay(calendar, today), moment) <= moment:
            post = post._replace(sent_day=today)
            sent.append(today)
        expected.bot_is_up(now)
        assert sent[-1] == expected.days[-1], now
    assert sent == expected.days == sorted(set(sent))
    assert 200 < len(sent) < 330, "most days had a post, and some were quiet"


class Server:
    def __init__(self, room, zone, hour):
        self.room, self.is_up = room, True
        self.expected = Expected(zone, hour, room.env.now())

    async def move_to(self, zone):
        self.expected.move_to(zone, self.room.env.now())
        await self.room.run(self.room.admin, "dicemod timezone", zone=zone)

    def play(self):
        today = self.expected.today(self.room.env.now())
        if today not in self.expected.played:
            self.expected.played.add(today)
            finish(self.room.sql, self.room.guild.id, today)

    async def set_up(self, is_up):
        backend, guild_id = self.room.env.backend, self.room.guild.id
        if is_up == self.is_up:
            return
        if is_up:
            backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.guilds[guild_id]))
        else:
            backend.emit("GUILD_DELETE", {"id": str(guild_id), "unavailable": True})
        self.is_up = is_up
        await self.room.env.settle()

    def check(self):
        if self.is_up:
            self.expected.bot_is_up(self.room.env.now())
        assert len(posts(self.room)) == len(self.expected.days), self.room.env.now()


async def hop_to(moment, env, servers):
    if (seconds := (moment - env.now()).total_seconds()) > 0:
        await simulation.sweep(env, seconds)
        for server in servers:
            server.check()


async def live_through(day, room, servers, chance):
    midnight = NEW_YEAR + timedelta(day, seconds=30)
    if day in DOWNTIMES:
        since = room.env.now()
        await room.restart(DOWNTIMES[day])
        for server in servers:
            if DOWNTIMES[day] > DAY:
                server.expected.bot_was_away(since, room.env.now())
            server.is_up = True
            server.check()
    if day in CHANGES_OF_ZONE:
        await servers[2].move_to(CHANGES_OF_ZONE[day])
    if chance.random() < 0.3:  # Some are due by then, and some are not.
        await hop_to(midnight + timedelta(minutes=30 * chance.randrange(40)), room.env, servers)
    await hop_to(midnight + timedelta(hours=20), room.env, servers)
    for server in servers:
        await server.set_up(chance.random() > 0.05)


async def test_the_real_bot_in_hops_through_a_year(room):
    assert room.env.now().date() == NEW_YEAR.date()
    chance, servers = random.Random(17), []
    for zone, hour in SERVERS:
        other = room.elsewhere()
        await room.env.settle()
        servers.append(Server(other, "UTC", hour))
        await servers[-1].move_to(zone)
        await set_daily(other, hour=hour)
    for first, last in STRETCHES:
        for day in range(first, last):
            await live_through(day, room, servers, chance)
            for server in servers:
                if day == first or chance.random() < 0.1:
                    server.play()
    assert all(30 < len(server.expected.days) < 48 for server in servers)
