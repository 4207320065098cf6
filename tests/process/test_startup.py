import os
import shutil
import socket
import sys

import pytest

from bench.process import BOT, TOKEN, launched
from cogs import __version__
from tests.known import DATA
from tests.process.conftest import until


async def refusal(url, folder, *args, **options):
    """Return the message of a run that must fail cleanly."""
    async with launched(url, folder, [BOT, *args], **options) as bot:
        assert await bot.ended() == 1
    assert "Traceback" not in bot.log
    assert "Unclosed" not in bot.log
    assert TOKEN not in bot.log
    return bot.log


@pytest.fixture
def old(path):
    return shutil.copy(DATA / "format-1.sqlite", path)


async def test_no_token(discord, tmp_path):
    message = await refusal(discord.url, tmp_path, DISCORD_TOKEN="")
    assert "discord.com/developers" in message
    assert "make demo" in message
    assert list(tmp_path.iterdir()) == []


async def test_a_rejected_token_from_the_working_directorys_env(discord, tmp_path, path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN=Bot {TOKEN}\r\n", encoding="utf-16")
    discord.fail("users/@me", 401)
    assert "rejected the token" in await refusal(discord.url, tmp_path, DISCORD_TOKEN="")
    assert not path.exists()


async def test_an_unreachable_discord(tmp_path, old):
    before = old.read_bytes()
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        message = await refusal(f"http://127.0.0.1:{deaf.getsockname()[1]}", tmp_path)
    assert "Could not reach Discord" in message
    assert old.read_bytes() == before


async def test_a_development_server_that_the_bot_is_not_in(discord, tmp_path):
    discord.fail("guilds/123/commands", 403, 50001)
    assert "not in that server" in await refusal(discord.url, tmp_path, DEV_GUILD_ID="123")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"not a database" * 100, "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:12288] + b"\xff" * 4096 + data[16384:], "damaged"),
        (lambda data: data[:60] + (99).to_bytes(4) + data[64:], "newer version"),
        (lambda data: data[:68] + bytes(4) + data[72:], "another program's"),
    ],
    ids=["junk", "cut short", "a bad page", "newer", "foreign"],
)
async def test_an_unusable_database_is_named_and_untouched(discord, tmp_path, old, spoil, cause):
    spoilt = spoil(old.read_bytes())
    old.write_bytes(spoilt)
    assert cause in await refusal(discord.url, tmp_path)
    assert old.read_bytes() == spoilt


@pytest.mark.parametrize("place", [".", "pigpoker.db/below.db"])
async def test_a_path_that_cannot_be_a_file(discord, tmp_path, old, place):
    assert "Cannot write" in await refusal(discord.url, tmp_path, DATABASE_PATH=place)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, file names ignore the locale")
async def test_a_path_that_the_locale_cannot_spell(discord, tmp_path):
    (tmp_path / ".env").write_text("DATABASE_PATH=café.db", encoding="utf-8")
    log = await refusal(discord.url, tmp_path, LC_ALL="C", PYTHONUTF8="0")
    assert "DATABASE_PATH holds a character" in log


async def test_a_read_only_database(discord, tmp_path, old):
    old.chmod(0o444)
    python = [sys.executable]
    if os.geteuid() == 0:  # Root may write any file, unless it gives that up.
        python = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override", *python]
    assert "Cannot write" in await refusal(discord.url, tmp_path, python=python)


async def test_the_database_is_created_with_its_folders(discord, tmp_path):
    async with launched(discord.url, tmp_path, DATABASE_PATH="a b/c?#%/é.db"):
        await until(discord.connected.is_set)
    assert (tmp_path / "a b/c?#%/é.db").stat().st_size


async def test_a_signal_during_login_exits_0(discord, tmp_path):
    discord.fail("users/@me", 502, times=5)
    async with launched(discord.url, tmp_path) as bot:
        await until(lambda: discord.seen)
        bot.child.terminate()
        assert await bot.ended() == 0
    assert "Traceback" not in bot.log


async def test_a_backup_needs_a_database_and_overwrites_nothing(discord, tmp_path, path):
    assert "no database" in await refusal(discord.url, tmp_path, "backup", "copy.db")
    shutil.copy(DATA / "format-1.sqlite", path)
    assert "already exists" in await refusal(discord.url, tmp_path, "backup", path)


@pytest.mark.parametrize(
    ("flag", "phrase"), [("--version", f"pigpoker {__version__}"), ("--help", "DISCORD_TOKEN")]
)
async def test_flags_need_no_token(discord, tmp_path, flag, phrase):
    async with launched(discord.url, tmp_path, [BOT, flag], DISCORD_TOKEN="") as bot:
        assert await bot.ended() == 0
    assert phrase in bot.log
