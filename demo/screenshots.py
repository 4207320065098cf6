"""``python -m demo.screenshots FOLDER``: picture the demo's messages at a phone's width.

It uses the `chromium` on the PATH, or else Playwright's own.
"""

import argparse
import asyncio
import functools
import shutil
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any
from unittest import mock

from playwright.async_api import BrowserType

from .stage import Stage, stage

_PIG_SEED = bytes(range(32))  # 4 1 2 6 5 2 2
_POKER_SEED = (30369).to_bytes(32)  # 5 5 3 1 6, 2 5 2, 2 3 4 5 3
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


async def _scenes(demo: Stage) -> AsyncIterator[tuple[str, Any]]:
    """Play as the first member, and yield each message that is worth a picture."""

    async def run(command: str, seed: bytes = b"", **options: object) -> Any:  # noqa: ANN401
        with mock.patch("cogs.model.game.new_seed", return_value=seed):
            return (await demo.one.slash(demo.channel, command, **options)).response

    async def press(board: Any, *labels: str) -> Any:  # noqa: ANN401
        for label in labels:
            buttons = (button for row in board.components for button in row["components"])
            custom_id = next(one["custom_id"] for one in buttons if label in one["label"])
            result = await demo.one.click(board, custom_id=custom_id)
        return result.response

    board = await run("pig start", _PIG_SEED)
    await press(board, "Roll", "Hold", "Roll", "Roll", "Roll", "Roll")
    yield "pig", board
    await press(board, "Roll", "Roll", "Hold")
    yield "pig-review", await press(board, "Review")

    board = await run("poker challenge", _POKER_SEED, opponent=demo.computer)
    await press(board, "1", "3", "6")
    yield "poker", board
    await press(board, "Re-roll")
    yield "poker-result", board

    yield "leaderboard", await run("leaderboard", game="poker")
    yield "stats", (await demo.moderator.slash(demo.channel, "stats")).response


async def _capture(folder: Path) -> None:
    async with stage() as demo:
        viewers = [demo.one, demo.moderator]
        async with demo.env.preview(demo.channel, viewers=viewers, width=400, height=1600) as page:
            async for name, message in _scenes(demo):
                viewer = demo.moderator if name == "stats" else demo.one
                path = folder / f"{name}.png"
                await page.screenshot(path, viewer=viewer, target=message, allow_incomplete=True)
                print(path)


def _main() -> None:
    parser = argparse.ArgumentParser(prog="python -m demo.screenshots", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    # SimCord has no setting for the browser.
    launch = functools.partialmethod(
        BrowserType.launch, executable_path=shutil.which("chromium"), args=_OFFLINE
    )
    with mock.patch.object(BrowserType, "launch", launch):
        asyncio.run(_capture(folder))


if __name__ == "__main__":
    _main()
