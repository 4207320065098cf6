"""The page in the visitor's browser: SimCord's preview, fitted to a world that moves on.

SimCord has no settings for these changes, hence the private names.
"""

import asyncio
from collections.abc import Mapping
from typing import Any

import simcord


def queue_presses(preview: simcord.Preview, turn: asyncio.Lock) -> None:
    """Make whatever the visitor does wait for its ``turn``, and then count.

    SimCord drops a press that arrives during a tick, or from a page drawn before the latest one.
    """
    perform = preview._action

    async def queued(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with turn:
            latest = preview._get_page(context_id).revision
            return await perform(context_id, {**body, "published_revision": latest})

    preview._action = queued  # type: ignore[method-assign]


def serve_dice_at_once(preview: simcord.Preview) -> None:
    """Keep the pictures of the dice, and hand them out as they are.

    SimCord checks each picture in a new process, which takes longer than a die stays on a board.
    It also drops one as soon as no message shows it, though the browser may yet ask for it.
    """
    prepare, drop_unused = preview._prepare_asset, preview._reconcile_assets

    def dice_of(page: Any) -> set[str]:  # noqa: ANN401
        return {name for name, asset in page.assets.items() if asset.key.startswith("emoji:")}

    async def unchecked(context_id: str | None, asset_id: str, **options: Any) -> Any:  # noqa: ANN401
        if asset_id in dice_of(preview._get_page(context_id)):
            options["download"] = True
        return await prepare(context_id, asset_id, **options)

    def keeping_dice(page: Any) -> None:  # noqa: ANN401
        page.referenced_assets |= dice_of(page)
        drop_unused(page)

    preview._prepare_asset = unchecked  # type: ignore[method-assign]
    preview._reconcile_assets = keeping_dice  # type: ignore[method-assign]
