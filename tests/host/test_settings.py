import logging
from pathlib import Path

import pytest

from cogs.core.errors import SetupError
from cogs.host import settings
from cogs.host.settings import Proxy, Settings
from tests.known import ROOT
from tests.loopback import outcome, refusal, running

TOKEN = "MTIz.Gab-c_d.s3cret"
PLAIN = f"# Réglages\nDISCORD_TOKEN={TOKEN}\nDATABASE_PATH=données.db\nDEV_GUILD_ID=\nLOG_LEVEL=\n"


def load(folder, content=None, **environ):
    if content is not None:
        (folder / ".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    return settings.load(settings.gather(environ, folder)[0], folder)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_and_line_ending(tmp_path, encoding, newline):
    content = PLAIN.replace("\n", newline).encode(encoding)
    assert load(tmp_path, content) == Settings(TOKEN, tmp_path / "données.db", tmp_path / "backups")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", ["€.db", "база.db", "データ.db"])
def test_one_foreign_name_in_the_example_file(tmp_path, encoding, name):
    text = (ROOT / ".env.example").read_text().replace("DATABASE_PATH=", f"DATABASE_PATH={name}")
    assert load(tmp_path, text.encode(encoding), DISCORD_TOKEN=TOKEN).database_path.name == name


def test_a_line_appended_by_powershell(tmp_path):
    content = PLAIN.encode() + "LOG_LEVEL=error\r\n".encode("utf-16-le")
    assert load(tmp_path, content).log_level == logging.ERROR


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="{}"', "DISCORD_TOKEN='{}'", "DISCORD_TOKEN=“{}”",
        "DISCORD_TOKEN=\u2018{}\u2019", "export DISCORD_TOKEN={}", "set DISCORD_TOKEN={}",
        '$env:DISCORD_TOKEN = "{}"', "  DISCORD_TOKEN = {}  ", "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN="bot {}"', "DISCORD_TOKEN={} # mine", "discord_token={}",
        "DISCORD_TOKEN=<{}>", "DISCORD_TOKEN={}\u200b", "DISCORD_TOKEN=old\nDISCORD_TOKEN={}",
    ],
)  # fmt: skip
def test_ways_of_writing_the_token(tmp_path, line):
    loaded = load(tmp_path, line.format(TOKEN))
    assert loaded == Settings(TOKEN, tmp_path / "pigpoker.db", tmp_path / "backups")


@pytest.mark.parametrize("quotes", ["{}", '"{}"', "'{}'", "“{}”"])
@pytest.mark.parametrize("value", [r"C:\new\bot.db", r"\\host\a b\${X}.db"])
def test_windows_paths_keep_their_backslashes(tmp_path, quotes, value):
    loaded = load(tmp_path, f"DATABASE_PATH={quotes.format(value)}", DISCORD_TOKEN=TOKEN)
    assert loaded.database_path == tmp_path / value


@pytest.mark.parametrize("quotes", ["{}", '"{}"', "“{}”"])
@pytest.mark.parametrize("value", ["Bob's.db", "Bob\u2019s.db", "a#1.db", "a=b.db"])
def test_punctuation_in_a_value_is_kept(tmp_path, quotes, value):
    loaded = load(tmp_path, f"DATABASE_PATH={quotes.format(value)} # mine", DISCORD_TOKEN=TOKEN)
    assert loaded.database_path == tmp_path / value


def test_the_environment_wins_unless_it_is_empty(tmp_path):
    loaded = load(tmp_path, PLAIN, DISCORD_TOKEN="", DATABASE_PATH="~/a.db", LOG_LEVEL="dEbUg")
    assert loaded == Settings(
        TOKEN, Path.home() / "a.db", Path.home() / "backups", log_level=logging.DEBUG
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "DISCORD_TOKEN is not set.*developers.*\n.*make demo"),
        ((ROOT / ".env.example").read_bytes(), "placeholder"),
        (f"DISCORD_TOKEN={TOKEN} x", "malformed"),
        (f"DISCORD_TOKEN={TOKEN}…", "malformed"),
        (f"DISCORD_TOKEN={TOKEN}\nDATABASE_PATH=база".encode("utf-16-le"), "Line 2"),
        (TOKEN, "Line 1"),
        (f'\nDISCORD_TOKEN="{TOKEN}', "Line 2"),
        (f'# One\n\n\nDISCORD_TOKEN="{TOKEN}\nLOG_LEVEL=INFO"', "Line 4"),
        (f"{TOKEN}=", "Line 1"),
        (f"DISCORD_TOKEN: {TOKEN}", "NAME=value"),
        (f'"DISCORD_TOKEN={TOKEN}"', "NAME=value"),
        (f"{PLAIN}DEV_GUILD_ID=My Server", "DEV_GUILD_ID.*number"),
        (f"{PLAIN}DEV_GUILD_ID=1.2E+18", "DEV_GUILD_ID.*number"),
        (f"{PLAIN}HTTPS_PROXY=socks5://me:{TOKEN}@host:1080", "SOCKS"),
        (f"{PLAIN}HTTPS_PROXY=http://me:{TOKEN}", "HTTPS_PROXY is malformed"),
        (f"{PLAIN}HTTPS_PROXY=http://host:99999", "HTTPS_PROXY is malformed"),
        (f"{PLAIN}HTTPS_PROXY=http://a..b:80", "HTTPS_PROXY is malformed"),
        (f"{PLAIN}HTTPS_PROXY=http://me:1/{TOKEN}", "HTTPS_PROXY is malformed"),
        (f"{PLAIN}LOG_LEVEL=loud", "LOG_LEVEL.*INFO"),
    ],
)
def test_what_cannot_work_is_named_without_repeating_the_token(tmp_path, content, cause):
    with pytest.raises(SetupError, match=cause) as caught:
        load(tmp_path, content)
    assert TOKEN not in str(caught.value)


@pytest.mark.parametrize(
    ("value", "proxy"),
    [
        ("host:3128", Proxy("http://host:3128")),
        ("HTTPS://[::1]:3128/", Proxy("https://[::1]:3128")),
        ("http://me%40work:s%2Fcret@a.b", Proxy("http://a.b", "me@work", "s/cret")),
        ("http://me@work:s#/:@cret@a.b:80", Proxy("http://a.b:80", "me@work", "s#/:@cret")),
    ],
)
def test_ways_of_writing_the_proxy(tmp_path, value, proxy):
    loaded = load(tmp_path, f"{PLAIN}HTTPS_PROXY={value}")
    assert loaded.proxy == proxy
    assert "cret" not in repr(loaded)


def test_env_txt_is_noticed(tmp_path):
    (tmp_path / ".env.txt").write_text(PLAIN, encoding="utf-8")
    with pytest.raises(SetupError, match=r"\.env\.txt.*Rename"):
        load(tmp_path)


SECRET = "Zk3vQ9xLm2_b7TnWc4RdYp8HsJf6GaE1"
MISTYPED = f"DATABASE_URL=\n\nbackups_dir=hunter2\n{SECRET}=\nlog_level=\n"
WARNINGS = [
    "DATABASE_URL on line 1 is not a setting, and is ignored. Did you mean DATABASE_PATH?",
    "backups_dir on line 3 is not a setting, and is ignored. Did you mean BACKUP_DIR?",
    "The name on line 4 is not a setting",
]


async def test_the_start_and_check_name_unknown_settings_and_no_secret(discord, tmp_path):
    (tmp_path / ".env").write_text(MISTYPED, encoding="utf-8")
    code, checked = await outcome(discord.url, tmp_path, "check")
    assert code == 0
    async with running(discord, tmp_path) as bot:
        assert await bot.stop() == 0
    for log in (checked, bot.log):
        assert log.count("warning .env: ") == len(WARNINGS)
        assert [warning for warning in WARNINGS if warning not in log] == []
        assert SECRET not in log
        assert "hunter2" not in log


@pytest.mark.parametrize("command", [[], ["check"]])
async def test_a_token_under_another_name_is_pointed_out(discord, tmp_path, command):
    (tmp_path / ".env").write_text(f"TOKEN={TOKEN}", encoding="utf-8")
    log = await refusal(discord.url, tmp_path, *command, DISCORD_TOKEN="")
    assert "TOKEN on line 1 is not a setting, and is ignored. Did you mean DISCORD_TOKEN?" in log
    assert TOKEN not in log
