"""The runner inside the test's own process, which is quicker and lets a test shorten its waits."""

import asyncio
import contextlib
import logging
import threading

import pytest
import yarl
from discord.gateway import DiscordWebSocket, KeepAliveHandler
from discord.http import Route

from bench.process import TOKEN
from cogs.core.errors import SetupError
from cogs.host import check, connection, retries, runner, settings, status, watchdog
from tests.loopback import until


class Host:
    """Runs the bot in ``folder``. Keyword arguments are settings, such as BACKUP_DIR."""

    def __init__(self, folder, monkeypatch, caplog, capsys):
        self._folder = folder
        self._monkeypatch = monkeypatch
        self._caplog = caplog
        self._capsys = capsys

    @property
    def log(self):
        return self._caplog.text

    def find_discord_at(self, url):
        self._monkeypatch.setattr(Route, "BASE", url)
        gateway = yarl.URL(url).with_scheme("ws")
        self._monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", gateway)

    def is_connected(self):
        return status.trouble(self._settings().database_path) is None

    async def refusal(self, **values):
        """Return the message of a start that must fail."""
        with pytest.raises(SetupError) as caught:
            await asyncio.wait_for(runner.serve(self._settings(**values)), 60)
        return str(caught.value)

    @contextlib.asynccontextmanager
    async def running(self, **values):
        """Yield the runner's task once the bot is connected, and stop it at the end."""
        loaded = self._settings(**values)
        task = asyncio.create_task(runner.serve(loaded))
        try:
            await until(lambda: task.done() or status.trouble(loaded.database_path) is None)
            assert not task.done(), task.exception()
            yield task
        finally:
            task.cancel()
            assert (await asyncio.wait([task], timeout=10))[0], "it did not stop"

    async def check(self, **values):
        """Return whether `check` passed, and each line's verdict and words by its subject."""
        passed = await check.check(self._settings(**values))
        rows = [(line[:8], *line[8:].split(": ", 1)) for line in self._output().splitlines()]
        return passed, {subject: f"{mark.strip()}: {words}" for mark, subject, words in rows}

    def _output(self):
        return self._capsys.readouterr().out

    def _settings(self, **values):
        return settings.load({"DISCORD_TOKEN": TOKEN} | values, self._folder)


@pytest.fixture
def host(discord, tmp_path, monkeypatch, caplog, capsys):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(status, "_UPDATE_SECONDS", 0.02)
    monkeypatch.setattr(watchdog, "WATCH_SECONDS", 0.05)
    monkeypatch.setattr(retries, "LONGEST_PAUSE_SECONDS", 0.02)
    monkeypatch.setattr(connection, "LONGEST_GAP_SECONDS", 0.01)
    host = Host(tmp_path, monkeypatch, caplog, capsys)
    host.find_discord_at(discord.url)
    yield host
    # A refused session's thread ends at its next heartbeat, by when this test's loop has closed.
    for thread in threading.enumerate():
        if isinstance(thread, KeepAliveHandler):
            thread.stop()
