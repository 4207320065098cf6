"""A warm interpreter, which forks a bot for each test that wants one.

A cold start spends seconds on imports, the solvers' tables and the catalogues. The warm interpreter
does that once. Each fork is still a process of its own, which ends as any Python program does:
`multiprocessing` would skip that ending, and with it the warnings about what was left open.
"""

import asyncio
import atexit
import functools
import gc
import importlib
import json
import os
import pkgutil
import signal
import socket
import subprocess
import sys

import cogs
from bench.process import ROOT, environment
from cogs.core.ui.languages import LANGUAGES, catalogue
from dicecore import duel_solver, pig_solver, poker_solver
from tests.launch import launch


class Fork:
    """A forked bot, with as much of `asyncio.subprocess.Process` as the tests use."""

    def __init__(self, pid, stdout, exit_status):
        self.pid = pid
        self.stdout = stdout
        self.returncode = None
        self._ending = asyncio.create_task(self._await_ending(exit_status))

    async def _await_ending(self, exit_status):
        self.returncode = int(await exit_status.read())

    async def wait(self):
        await asyncio.shield(self._ending)
        return self.returncode

    def send_signal(self, number):
        if self.returncode is not None:
            raise ProcessLookupError
        os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


async def fork(arguments, folder, env):
    """Do what ``python tests/launch.py *arguments`` would in ``folder``, and return the `Fork`."""
    order = json.dumps([[str(one) for one in arguments], str(folder), env])
    (output, far_output), (news, far_news) = os.pipe(), os.pipe()
    socket.send_fds(_warm_interpreter(), [order.encode()], [far_output, far_news])
    os.close(far_output)
    os.close(far_news)
    output, news = await _reader(output), await _reader(news)
    return Fork(int(await news.readline()), output, news)


async def _reader(descriptor):
    reader = asyncio.StreamReader()
    await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(reader), os.fdopen(descriptor, "rb")
    )
    return reader


@functools.cache
def _warm_interpreter():
    """Start it, and return the socket on which it takes orders. It ends when that closes."""
    ours, theirs = socket.socketpair()
    with theirs:
        # Python notes at its start that its output is a pipe, as every fork's will be.
        child = subprocess.Popen(
            [sys.executable, "-m", "tests.warm"], cwd=ROOT, env=environment(),
            stdin=theirs, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
        )  # fmt: skip
    assert ours.recv(1), child.stdout.read()
    atexit.register(child.communicate)
    atexit.register(ours.close)
    return ours


def _warm_up():
    for module in pkgutil.walk_packages(cogs.__path__, "cogs."):
        importlib.import_module(module.name)
    for language in LANGUAGES:
        catalogue(language)
    pig_solver.par(1)
    duel_solver.win_chance(1, 0, 0)
    poker_solver.chance_before_deal()
    gc.freeze()  # Otherwise a fork's first collection would copy all of this memory.


def _serve(orders):
    """Fork for each order. This returns only in a new bot, with the arguments for `launch`."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The system then reaps our children.
    orders.send(b"!")
    while True:
        order, descriptors, _, _ = socket.recv_fds(orders, 2**20, 2)
        if not order:
            sys.exit()
        if os.fork() == 0:
            return _become_a_bot(*json.loads(order), *descriptors)
        for descriptor in descriptors:
            os.close(descriptor)


def _become_a_bot(arguments, folder, env, output, news):
    """Fork again: only a parent learns an exit status, so one stays to write it to ``news``."""
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if pid := os.fork():
        try:
            os.write(news, b"%d\n" % pid)
            os.write(news, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        finally:
            os._exit(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    os.dup2(output, sys.stdout.fileno())
    os.dup2(output, sys.stderr.fileno())
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    return arguments


if __name__ == "__main__":
    _warm_up()
    with socket.socket(fileno=os.dup(sys.stdin.fileno())) as connection:
        launch_arguments = _serve(connection)
    launch(*launch_arguments)
