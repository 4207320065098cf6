"""Picture the bot's messages at a phone's width, with `chromium` or else Playwright's own."""

import argparse
import asyncio
import functools
import shutil
from pathlib import Path
from unittest import mock

from playwright.async_api import BrowserType

from cogs.core.ui.languages import ENGLISH, LANGUAGES

from .scenes import scenes
from .stage import stage

_TALL_ENOUGH = 2400
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


async def _capture(folder: Path, width: int, language: str) -> None:
    async with (
        stage(language=language) as demo,
        demo.env.preview(
            demo.channel,
            viewers=[demo.one, demo.moderator],
            width=width,
            height=_TALL_ENOUGH,
            locale=language,
            assets=demo.dice_pictures(),
        ) as page,
    ):
        async for name, message, viewer in scenes(demo):
            path = folder / f"{name}.png"
            await page.screenshot(path, viewer=viewer, target=message, allow_incomplete=True)
            print(path)


def _main() -> None:
    parser = argparse.ArgumentParser(prog="python -m demo.screenshots", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--width", type=int, default=430, help="in pixels (default: 430)")
    parser.add_argument("--language", choices=LANGUAGES, default=ENGLISH)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    # SimCord has no setting for the browser.
    launch = functools.partialmethod(
        BrowserType.launch, executable_path=shutil.which("chromium"), args=_OFFLINE
    )
    with mock.patch.object(BrowserType, "launch", launch):
        asyncio.run(_capture(options.folder, options.width, options.language))


if __name__ == "__main__":
    _main()
