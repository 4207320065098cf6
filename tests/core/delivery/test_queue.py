"""The order and the pace of the requests that go with the bot's token."""

import asyncio
import types

import pytest

from cogs.core.delivery import queue
from cogs.core.delivery.queue import Bucket, ChannelQueue


class Rig:
    """A queue whose pauses take no time, but are added up as its clock."""

    def __init__(self, monkeypatch):
        self.queue, self.now, self.started = ChannelQueue(), 0.0, {}
        self._sleep = asyncio.sleep
        monkeypatch.setattr(asyncio, "sleep", self._pause)
        monkeypatch.setattr(queue, "time", types.SimpleNamespace(perf_counter=lambda: self.now))
        self.early = 0

    async def _pause(self, seconds):
        await self._sleep(0)
        self.now += max(seconds - self.early, min(seconds, 0.004), 1e-9)

    def put(self, name, guild_id=1, channel_id=None, then=None, **options):
        async def send():
            self.started[name] = self.now
            if then:
                await then()

        self.queue.put(name, Bucket(guild_id, channel_id or hash(name), True), send, **options)

    async def run(self):
        for _ in range(1000):
            await self._sleep(0)
        return list(self.started)


@pytest.fixture
async def rig(monkeypatch):
    rig = Rig(monkeypatch)
    yield rig
    await rig.queue.stop()


@pytest.mark.parametrize("early", [0, 0.0156], ids=["on time", "woken early, as on Windows"])
async def test_requests_are_paced_under_50_a_second(rig, early):
    rig.early = early
    for number in range(100):
        rig.put(number + 1)
    assert len(await rig.run()) == 100
    assert 99 / 50 < rig.started[100] < 99 / 30


async def test_refusals_stay_under_10_000_in_10_minutes(rig):
    async def refuse():
        rig.queue.note_refusal()

    for number in range(100):
        rig.put(number + 1, then=refuse)
    await rig.run()
    assert 100 / rig.started[100] < 10_000 / 600


async def test_servers_take_turns_the_urgent_go_first_and_the_background_last(rig):
    rig.put("post", guild_id=3, in_background=True)
    for name, urgency in (("old", 3), ("ended", 2), ("live", 1)):
        rig.put(name, urgency=urgency)
    rig.put("another server's", guild_id=2, urgency=3)
    assert await rig.run() == ["live", "another server's", "ended", "old", "post"]


async def test_a_channel_that_waits_out_its_rate_limit_holds_up_only_itself(rig):
    limit_is_over = asyncio.Event()
    rig.put("first", channel_id=1, then=limit_is_over.wait)
    rig.put("second", channel_id=1)
    rig.put("elsewhere", channel_id=2)
    assert await rig.run() == ["first", "elsewhere"]
    limit_is_over.set()
    assert await rig.run() == ["first", "elsewhere", "second"]
