"""The real process, over real sockets, against a Discord on loopback that can misbehave."""

import asyncio
import re
import time
from functools import partial

import pytest

from bench.loopback import Loopback, reply
from tests.disk import run_sql


class Unreliable(Loopback):
    def __init__(self):
        super().__init__()
        self.seen = []
        self._faults = []

    def fail(self, pattern, status, code=0, *, times=1, after_acting=False):
        """Answer with an error, at once or only after doing what was asked."""
        self._faults += [(pattern, status, code, after_acting)] * times

    async def handle(self, request):
        self.seen.append((request.path, time.monotonic()))
        fault = next((one for one in self._faults if re.search(one[0], request.path)), None)
        if fault is None:
            return await super().handle(request)
        self._faults.remove(fault)
        _, status, code, after_acting = fault
        if after_acting:
            await super().handle(request)
        body = {"code": code, "message": "fault", "retry_after": 0.05}
        return reply(body, status, {"Via": "1.1 loopback"})

    def times_of(self, pattern):
        return [at for path, at in self.seen if re.search(pattern, path)]


@pytest.fixture
async def discord():
    server = Unreliable()
    async with server.serving():
        yield server


@pytest.fixture
def sql(path):
    return partial(run_sql, path)


async def until(condition):
    """Wait for something to come true. The limit only keeps a failure from hanging."""
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)
