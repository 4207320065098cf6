import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from bench.loopback import custom_id
from bench.payloads import FIRST_USER_ID
from tests.known import ROOT
from tests.loopback import running, until


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The project, built and installed with no network into a folder of its own."""
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "build", "*.egg-info", "*.db*")
    shutil.copytree(ROOT, source, ignore=unwanted, dirs_exist_ok=True)
    flags = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--target", target]
    subprocess.run([sys.executable, "-m", "pip", "install", *flags, source], check=True)
    return target


def test_only_our_own_names_are_installed(installed):
    names = {entry.name for entry in installed.iterdir() if entry.suffix != ".dist-info"}
    assert names == {"bin", "dicecore", "pigpoker"}


@pytest.mark.parametrize("files", ["locales/*.po", "art/dice/*.png", "art/*.ttf", "art/*.txt"])
def test_the_files_that_are_not_code_are_installed(installed, files):
    ours = {file.name for file in (ROOT / "cogs").glob(files)}
    assert ours
    assert {file.name for file in (installed / "pigpoker").glob(files)} == ours


def test_the_manuals_upgrade_replaces_the_code_of_the_same_version(tmp_path):
    """pip decides by name and version alone, so a project of one file stands in for this one."""
    manual = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8").partition("## Upgrade")[2]
    (flags,) = re.findall(r"\| `pip install ([^`]*) git\+URL`", manual)
    source, site = tmp_path / "source", tmp_path / "site"
    source.mkdir()
    (source / "pyproject.toml").write_text('[project]\nname = "stand-in"\nversion = "1"\n')
    git = ["git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-build-isolation"]
    packages = sysconfig.get_path("purelib", vars={"base": site})
    for code, options in (("old", []), ("new", flags.split())):
        (source / "stand_in.py").write_text(code)
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", code]):
            subprocess.run([*git, *step], check=True)
        command = [*pip, "--prefix", site, *options, f"git+{source.as_uri()}"]
        subprocess.run(command, check=True, env=os.environ | {"PYTHONPATH": packages})
        assert Path(packages, "stand_in.py").read_text() == code


async def test_the_installed_command_plays_draws_and_speaks_german(installed, discord, tmp_path):
    script = installed / "bin" / "pigpoker"
    async with running(discord, tmp_path, script, PYTHONPATH=str(installed)) as bot:
        assert custom_id(await discord.command(FIRST_USER_ID, "pig start"), "Roll")
        (chart,) = (await discord.command(FIRST_USER_ID, "stats"))["attachments"]
        assert chart["filename"].endswith(".png")
        await until(lambda: "die_six" in [emoji["name"] for emoji in discord.emoji])
        event = discord.command_event(FIRST_USER_ID + 1, "pig start")
        board = await discord.deliver(event | {"locale": "de", "guild_locale": "de"})
        assert custom_id(board, "Würfeln")
    assert "pigpoker.host.runner" in bot.log
