import asyncio
import base64
import contextlib
import socket
import ssl
import sys
import types

import aiohttp
import pytest
import yarl

from bench.payloads import FIRST_USER_ID
from cogs.host.failures import explain
from cogs.host.settings import Proxy
from tests.loopback import launched, refusal, running, until

CREDENTIALS = base64.b64encode(b"me:s3#cret")


async def pipe(reader, writer):
    with contextlib.closing(writer), contextlib.suppress(ConnectionError):
        while data := await reader.read(2**16):
            writer.write(data)


@pytest.fixture
async def proxy(discord):
    """The address of a proxy that wants a password, and leads only to the loopback Discord."""
    port = yarl.URL(discord.url).port

    async def serve(reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        if CREDENTIALS not in head:
            writer.write(b"HTTP/1.1 407 Who are you\r\nContent-Length: 0\r\n\r\n")
            writer.close()
            return
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
        far_writer.write(head)
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    with contextlib.closing(await asyncio.start_server(serve, "127.0.0.1", 0)) as server:
        yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}"


async def test_everything_goes_through_the_proxy(discord, tmp_path, proxy, nowhere):
    discord.url = nowhere
    settings = {"HTTPS_PROXY": f"http://me:s3%23cret@{proxy}", "LOG_LEVEL": "DEBUG"}
    async with running(discord, tmp_path, **settings) as bot:
        board = await discord.command(FIRST_USER_ID, "pig start")
        assert await discord.press(FIRST_USER_ID, board, "Roll")
    assert proxy in bot.log
    assert "cret" not in bot.log


async def test_a_wrong_password_is_named_and_not_shown(tmp_path, proxy, nowhere):
    url = nowhere.replace("http", "https")
    log = await refusal(url, tmp_path, HTTPS_PROXY=f"http://me:hunter2@{proxy}")
    assert "did not accept the name and password" in log
    assert "hunter2" not in log


async def test_a_proxy_that_is_down(discord, tmp_path, nowhere):
    async with launched(discord.url, tmp_path, HTTPS_PROXY=nowhere) as bot:
        await until(lambda: f"through the proxy {nowhere} (Connection refused)" in bot.log)
    assert not discord.seen


def test_dns_and_certificates_are_named():
    place = types.SimpleNamespace(host="discord.com", port=443, ssl=True)
    unknown = aiohttp.ClientConnectorDNSError(place, socket.gaierror(-2, "Name not known"))
    assert "DNS could not find discord.com" in explain(unknown, None)
    assert "HTTPS_PROXY" in explain(unknown, Proxy("http://proxy"))
    forged = aiohttp.ClientConnectorCertificateError(place, ssl.SSLCertVerificationError())
    assert "certificate of discord.com" in explain(forged, None)
    for cure in ("on Windows, open https://discord.com", "on macOS, run", "on Linux, install"):
        assert cure in explain(forged, None)


def test_a_socket_error_on_windows_is_given_in_its_own_words(monkeypatch):
    place = types.SimpleNamespace(host="discord.com", port=443, ssl=True)
    refused = aiohttp.ClientConnectorError(place, OSError(10061, "The target refused it"))
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        words = explain(refused, None)
    assert "Could not reach Discord (The target refused it)" in words


async def test_hung_requests_are_given_up_and_the_gateway_is_not(discord, tmp_path):
    async with running(discord, tmp_path):
        gateway = discord.gateway.sockets[0]
        hung = discord.hang("callback")
        lost = [asyncio.create_task(discord.command(FIRST_USER_ID, "help")) for _ in range(256)]
        await until(lambda: len(hung) >= 255)  # The gateway has the other connection.
        discord.answer("callback", None)
        await until(lambda: all(transport.is_closing() for transport in hung))
        assert (await discord.command(FIRST_USER_ID, "pig start"))["components"]
        assert discord.gateway.sockets[0] is gateway
        for task in lost:
            task.cancel()
