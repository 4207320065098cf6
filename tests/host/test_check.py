import shutil
import types
from datetime import UTC, datetime, timedelta

import pytest

from bench import payloads
from tests.loopback import outcome, refusal


def marks(log):
    """Return each line's verdict, by its subject."""
    return {line[8:].partition(": ")[0]: line[:8].strip() for line in log.splitlines()}


async def test_all_is_well_and_nothing_is_changed(discord, tmp_path, old):
    before = old.read_bytes()
    code, log = await outcome(discord.url, tmp_path, "check", BACKUP_DIR="copies")
    assert (code, set(marks(log).values())) == (0, {"ok"})
    assert list(tmp_path.iterdir()) == [old]
    assert old.read_bytes() == before
    assert not discord.gateway.sockets
    assert not discord.commands


async def test_what_does_not_stop_play_is_a_warning(discord, tmp_path, old):
    install = discord.application["integration_types_config"]["0"]["oauth2_install_params"]
    install["scopes"] = ["applications.commands"]
    del discord.application["privacy_policy_url"]
    discord.memberships = [payloads.membership() | {"id": str(at)} for at in range(1, 201)] + [
        {"id": "201", "name": "admin", "permissions": "8"},
        {"id": "202", "name": "mute", "permissions": "1024"},
    ]
    settings = {"DEV_GUILD_ID": "999", "BACKUP_DIR": str(old)}
    code, log = await outcome(discord.url, tmp_path, "check", **settings)
    assert code == 0
    assert [subject for subject, mark in marks(log).items() if mark == "warning"] == [
        "Install settings", "Privacy policy", "Server 'mute'", "DEV_GUILD_ID", "BACKUP_DIR",
    ]  # fmt: skip
    assert "lacks Send Messages, Embed Links" in log


async def test_a_private_bot_is_not_asked_for_an_install_link(discord, host):
    discord.application |= {"bot_public": False, "integration_types_config": {"0": {}}}
    _, lines = await host.check()
    assert lines["Install settings"].startswith("ok: Public Bot is off, so only its owner can add")
    assert "scope=bot" in lines["Install settings"]

    discord.application["bot_public"] = True
    _, lines = await host.check()
    assert lines["Install settings"].startswith("warning: The app's install link does not add")


async def test_backups_that_are_off_are_a_warning(host):
    passed, lines = await host.check(BACKUP_DIR="off")
    assert passed
    assert lines["BACKUP_DIR"].startswith("warning: It is off")


@pytest.mark.parametrize(
    ("days", "free", "mark", "words"),
    [
        (0, 10**9, "ok", "is from today."),
        (1, 10**9, "ok", "is from yesterday."),
        (2, 10**9, "warning", "is 2 days old. If the bot has run since"),
        (0, 1000, "warning", "is from today. Its disk is too full"),
        (30, 1000, "warning", "is 30 days old. Its disk is too full"),
    ],
)
async def test_the_age_of_the_newest_copy(host, old, monkeypatch, days, free, mark, words):
    for age in (days, days + 5):
        old.with_name(f"pigpoker-{datetime.now(UTC).date() - timedelta(days=age)}.db").touch()
    monkeypatch.setattr(shutil, "disk_usage", lambda _place: types.SimpleNamespace(free=free))
    passed, lines = await host.check(BACKUP_DIR=".")
    assert passed
    assert lines["BACKUP_DIR"].startswith(mark)
    assert words in lines["BACKUP_DIR"]


async def test_an_endpoint_url_fails_it(discord, tmp_path):
    discord.application["interactions_endpoint_url"] = "https://example.com/interactions"
    found = marks(await refusal(discord.url, tmp_path, "check"))
    assert (found["Interactions Endpoint URL"], found["Database"]) == ("FAILED", "ok")
    assert list(tmp_path.iterdir()) == []


async def test_a_bad_token_does_not_hide_a_bad_database(discord, tmp_path, path):
    discord.fail("users/@me", 401)
    path.write_text("not a database" * 100)
    log = await refusal(discord.url, tmp_path, "check")
    assert marks(log) == {"Discord": "FAILED", "Database": "FAILED", "BACKUP_DIR": "ok"}
    assert "rejected the token" in log
