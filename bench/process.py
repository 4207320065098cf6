"""A bot as a real process, talking to a `Loopback`."""

import asyncio
import contextlib
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

from cogs.host.settings import NAMES

from .loopback import Loopback

ROOT = Path(__file__).parent.parent
BOT = ROOT / "bot.py"
FLOOR = ROOT / "bench" / "floor.py"
TOKEN = "loopback.token.only"

_START_SECONDS = 300  # A large database may need an upgrade first.
_IDLE_SHARE = 0.02


def megabytes(pid: int, *, peak: bool = False) -> float:
    """Return a process's resident memory now, or at its peak."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.findall(rf"Vm{'HWM' if peak else 'RSS'}:\s+(\d+)", status)[0]) * 1024 / 1e6


class Process:
    """A running bot and its output so far. The measurements need Linux."""

    def __init__(self, child: asyncio.subprocess.Process) -> None:
        self.child = child
        self.log = ""
        self._reader = asyncio.create_task(self._read())

    async def ended(self) -> int:
        """Wait for the process to end, and return its exit status."""
        await asyncio.shield(self._reader)
        return await self.child.wait()

    async def stop(self) -> int:
        """Send SIGTERM, and return the exit status."""
        self.child.terminate()
        return await self.ended()

    def megabytes(self, *, peak: bool = False) -> float:
        """Return the memory in use now, or at its peak."""
        return megabytes(self.child.pid, peak=peak)

    async def busy(self, seconds: float) -> float:
        """Return the share of one processor that it uses in the next ``seconds``."""
        before = self._processor_seconds()
        await asyncio.sleep(seconds)
        return (self._processor_seconds() - before) / seconds

    async def until_idle(self) -> None:
        """Wait for it to finish the work in hand."""
        while await self.busy(seconds=1) > _IDLE_SHARE:
            pass

    def _processor_seconds(self) -> float:
        threads = Path(f"/proc/{self.child.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    async def _read(self) -> None:
        assert self.child.stdout is not None
        async for line in self.child.stdout:
            self.log += line.decode(errors="replace")


def environment(**settings: str) -> dict[str, str]:
    """Return the environment for a bot: ours, with ``settings`` in place of any real ones."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if name not in NAMES and not name.upper().endswith("_PROXY")
    }
    return inherited | {"PYTHONPATH": str(ROOT), "DISCORD_TOKEN": TOKEN} | settings


async def spawn(
    command: Sequence[str | Path], folder: Path, env: dict[str, str]
) -> asyncio.subprocess.Process:
    """Start a program in ``folder``, with all of its output in one pipe."""
    return await asyncio.create_subprocess_exec(
        *command, cwd=folder, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )


@contextlib.asynccontextmanager
async def watched(child: asyncio.subprocess.Process) -> AsyncIterator[Process]:
    """Collect the output of ``child``, and kill it at the end."""
    process = Process(child)
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError):
            child.kill()
        await process.ended()


@contextlib.asynccontextmanager
async def launched(
    url: str, folder: Path, command: Sequence[str | Path] = (BOT,), **settings: str
) -> AsyncIterator[Process]:
    """Start ``command`` in ``folder``, with Discord at ``url``. Kills it at the end."""
    launcher = [sys.executable, str(ROOT / "bench" / "launch.py"), url]
    async with watched(await spawn([*launcher, *command], folder, environment(**settings))) as bot:
        yield bot


@contextlib.asynccontextmanager
async def connected(
    discord: Loopback, launch: contextlib.AbstractAsyncContextManager[Process]
) -> AsyncIterator[Process]:
    """Enter ``launch``, and wait until its bot has a session on every shard."""
    welcomed = discord.gateway.connected
    welcomed.clear()
    discord.gateway.sockets.clear()  # They were an earlier bot's.
    async with launch as bot:
        waits = [asyncio.ensure_future(wait) for wait in (welcomed.wait(), bot.ended())]
        await asyncio.wait(waits, timeout=_START_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        if not welcomed.is_set():
            raise RuntimeError(f"The bot did not connect:\n{bot.log}")
        yield bot


def running(
    discord: Loopback, folder: Path, script: Path = BOT, **settings: str
) -> contextlib.AbstractAsyncContextManager[Process]:
    """Like `launched`, and waits until the bot is connected."""
    return connected(discord, launched(discord.url, folder, [script], **settings))


@contextlib.asynccontextmanager
async def fresh(discord: Loopback, script: Path = BOT) -> AsyncIterator[Process]:
    """Like `running`, in an empty folder."""
    with tempfile.TemporaryDirectory() as folder:
        async with running(discord, Path(folder), script) as bot:
            yield bot
