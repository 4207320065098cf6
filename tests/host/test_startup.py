import os
import re
import sys

import pytest
import yarl

from bench.loopback import reply
from bench.payloads import FIRST_USER_ID
from bench.process import BOT, TOKEN
from cogs import __version__
from cogs.host import retries, watchdog
from tests.loopback import launched, outcome, refusal, running, until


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


async def test_an_unreachable_discord(host, old, nowhere, monkeypatch):
    monkeypatch.setattr(retries, "BRIEF_SECONDS", 0.1)
    host.find_discord_at(nowhere)
    before = old.read_bytes()
    assert "Could not reach Discord (Connection refused)" in await host.refusal()
    assert old.read_bytes() == before


async def test_a_cloudflare_block_is_named_and_not_knocked_at(discord, host):
    discord.show_a_page("", 429, {"Retry-After": "3600"})
    message = await host.refusal()
    assert "blocked this machine's IP address for 60 minutes. Do not keep restarting" in message
    assert len(discord.seen) == 1


@pytest.mark.parametrize("status", [200, 403])
async def test_a_firewalls_page(discord, host, status):
    discord.show_a_page("", status)
    assert "in place of Discord's answer" in await host.refusal()


async def test_a_block_at_the_gateway(discord, tmp_path):
    discord.show_a_page("^/$", 429, {"Retry-After": "600"})
    async with launched(discord.url, tmp_path) as bot:
        await until(lambda: "IP address for 10 minutes" in bot.log)


async def test_a_long_rate_limit_is_not_sat_out(discord, host):
    async def limited(_request):
        return reply({"message": "Slow down", "retry_after": 600}, 429, {"Via": "1.1 loopback"})

    discord.answer("gateway/bot", limited)
    assert "Wait 10 minutes" in await host.refusal()


async def test_a_failed_tls_handshake(discord, host):
    host.find_discord_at(discord.url.replace("http", "https"))
    assert "TLS handshake" in await host.refusal()


async def test_an_endpoint_url(discord, host, path):
    discord.application["interactions_endpoint_url"] = "https://example.com/interactions"
    assert "Empty it in the developer portal" in await host.refusal()
    assert not path.exists()


async def test_a_gateway_that_never_answers(discord, host, monkeypatch):
    monkeypatch.setattr(watchdog, "FIRST_SESSION_SECONDS", 0.1)
    discord.hang("^/$")
    assert "must allow websockets" in await host.refusal()


async def test_the_last_sessions_of_the_day_are_not_spent_on_a_start(discord, host, path):
    discord.gateway.sessions_left = 50
    assert re.search("session start limit.*again in 5 hours", await host.refusal())
    assert (discord.gateway.sessions_left, path.exists()) == (50, False)


async def test_a_passing_failure_to_ask_where_the_gateway_is(discord, host):
    async def fail_next_time(request):
        discord.answer("commands", None)
        discord.fail("gateway/bot", 503)
        return await discord.handle(request)

    discord.answer("commands", fail_next_time)
    async with host.running():
        assert "Trying again" in host.log


async def test_passing_errors_are_outlasted(discord, host):
    discord.fail("users/@me", 503)
    discord.fail("commands", 503, times=2)
    async with host.running():
        assert (await discord.command(FIRST_USER_ID, "pig start"))["components"]
        await until(lambda: "Commands are registered" in host.log)
    assert host.log.count("not registered yet") == 1


async def test_an_activitys_entry_point_is_kept(discord, host):
    discord.commands[None] = [{"id": "1", "name": "launch", "type": 4, "handler": 2}]
    discord.fail("commands", 400, 50240)
    async with host.running():
        assert "</play:" in str(await discord.command(FIRST_USER_ID, "help"))
    assert {"launch", "pig"} <= {command["name"] for command in discord.commands[None]}


async def test_the_log_names_the_version_and_the_database(discord, tmp_path, old, sql):
    ((games,),) = sql("SELECT count(*) FROM games WHERE started_at IS NOT NULL")
    discord.fail("users/@me", 401)
    log = await refusal(discord.url, tmp_path)
    assert f"Pig & Poker {__version__}" in log
    assert f"{old} holds {games} games" in log


async def test_a_pause_after_a_failure_ends_at_a_signal(discord, tmp_path):
    command = [BOT, "--pause-after-failure", "3600"]
    async with launched(discord.url, tmp_path, command, DISCORD_TOKEN="") as bot:
        await until(lambda: "make demo" in bot.log)
        bot.child.terminate()
        assert await bot.ended() == 1


async def test_a_development_server_that_the_bot_is_not_in(discord, host, old):
    before = old.read_bytes()
    discord.fail("guilds/123/commands", 403, 50001)
    message = await host.refusal(DEV_GUILD_ID="123")
    assert "not in that server" in message
    assert "oauth2/authorize" in message
    assert old.read_bytes() == before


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
async def test_an_unusable_database_is_named_and_untouched(host, old, spoil, cause):
    spoilt = spoil(old.read_bytes())
    old.write_bytes(spoilt)
    assert cause in await host.refusal()
    assert old.read_bytes() == spoilt


@pytest.mark.parametrize("place", [".", "pigpoker.db/below.db"])
async def test_a_path_that_cannot_be_a_file(host, old, place):
    assert "Cannot write" in await host.refusal(DATABASE_PATH=place)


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


async def test_the_database_is_created_with_its_folders_and_an_invite_is_logged(host, tmp_path):
    async with host.running(DATABASE_PATH="a b/c?#%/é.db"):
        assert "é.db is new" in host.log
        assert re.search(r"Invite the bot .*oauth2/authorize.*permissions=274877926400", host.log)
    assert (tmp_path / "a b/c?#%/é.db").stat().st_size


async def test_the_log_and_check_give_the_link_for_an_account(discord, tmp_path):
    discord.application["integration_types_config"]["1"] = {}
    _, checked = await outcome(discord.url, tmp_path, "check")
    async with running(discord, tmp_path) as bot:
        await until(lambda: "User Install" in bot.log)
    assert "ok      User Install: on." in checked
    for log in (checked, bot.log):
        (link,) = re.findall(r"to your account with (\S+)", log)
        assert dict(yarl.URL(link).query) == {
            "client_id": discord.application["id"],
            "integration_type": "1",
            "scope": "applications.commands",
        }


async def test_the_log_and_check_say_how_to_turn_user_install_on(discord, tmp_path):
    discord.application["integration_types_config"].pop("1", None)
    _, checked = await outcome(discord.url, tmp_path, "check")
    async with running(discord, tmp_path) as bot:
        await until(lambda: "User Install" in bot.log)
    assert "ok      User Install: off." in checked
    for log in (checked, bot.log):
        assert "tick User Install under Installation" in log
        assert "integration_type=1" not in log


async def test_a_path_that_begins_with_two_slashes_opens_again(discord, host, path):
    async with host.running(DATABASE_PATH=f"/{path}"):
        await discord.command(FIRST_USER_ID, "pig start")
    async with host.running(DATABASE_PATH=f"/{path}"):
        assert f"/{path} holds 1 game" in host.log


async def test_it_plays_with_no_standard_error(discord, tmp_path):
    python = ["sh", "-c", 'exec "$0" "$@" 2>&-', sys.executable]
    async with running(discord, tmp_path, python=python) as bot:
        assert (await discord.command(FIRST_USER_ID, "pig start"))["components"]
        assert await bot.stop() == 0
    assert bot.log == ""


async def test_a_signal_during_login_exits_0(discord, tmp_path):
    discord.fail("users/@me", 502, times=5)
    async with launched(discord.url, tmp_path) as bot:
        await until(lambda: discord.seen)
        bot.child.terminate()
        assert await bot.ended() == 0
    assert "Traceback" not in bot.log


@pytest.mark.parametrize(
    ("flag", "phrase"), [("--version", f"pigpoker {__version__}"), ("--help", "DISCORD_TOKEN")]
)
async def test_flags_need_no_token(discord, tmp_path, flag, phrase):
    async with launched(discord.url, tmp_path, [BOT, flag], DISCORD_TOKEN="") as bot:
        assert await bot.ended() == 0
    assert phrase in bot.log
