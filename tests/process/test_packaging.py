import shutil
import subprocess
import sys

import pytest

from bench.loopback import custom_id
from bench.payloads import FIRST_USER_ID
from bench.process import running
from tests.known import ROOT


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The project, built and installed with no network into a folder of its own."""
    source, target = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("site")
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "build", "*.egg-info", "*.db*")
    shutil.copytree(ROOT, source, ignore=unwanted, dirs_exist_ok=True)
    flags = ["--no-deps", "--no-index", "--no-build-isolation", "--target", target]
    subprocess.run([sys.executable, "-m", "pip", "install", *flags, source], check=True)
    return target


def test_only_our_own_names_are_installed(installed):
    names = {entry.name for entry in installed.iterdir() if entry.suffix != ".dist-info"}
    assert names == {"bin", "dicecore", "pigpoker"}


async def test_the_installed_command_migrates_and_plays(installed, discord, tmp_path):
    script = installed / "bin" / "pigpoker"
    async with running(discord, tmp_path, script, PYTHONPATH=str(installed)) as bot:
        assert custom_id(await discord.command(FIRST_USER_ID, "pig start"), "Roll")
        assert (await discord.command(FIRST_USER_ID, "stats"))["embeds"]
    assert "pigpoker.app.client" in bot.log
