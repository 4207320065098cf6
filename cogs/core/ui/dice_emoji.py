"""The drawn dice, as application emoji."""

import logging
from collections.abc import Mapping
from pathlib import Path

import discord

from ..clock import Clock
from ..dates import HOUR
from ..network import DELIVERY_ERRORS, is_refusal

log = logging.getLogger(__name__)

PICTURES = Path(__file__).parents[2] / "art" / "dice"


class DiceEmoji:
    """The emoji that Discord has. While it lacks any of the six plain ones, dice are digits."""

    def __init__(self, client: discord.Client, clock: Clock) -> None:
        self.by_name: Mapping[str, str] = {}
        self._client = client
        self._clock = clock
        self._check_at = 0.0

    async def check(self) -> None:
        """Once an hour, upload any that are missing, since they can be deleted in the portal.

        Call it more often than that: if Discord was only failing, the next call tries again.
        """
        now = self._clock.now()
        if now < self._check_at:
            return
        try:
            await self._upload_missing()
        except DELIVERY_ERRORS as error:
            log.warning("Could not upload the drawn dice, and will try again later: %s", error)
            if not is_refusal(error):
                return
        self._check_at = now + HOUR

    async def _upload_missing(self) -> None:
        pictures = {path.stem: path for path in PICTURES.glob("*.png")}
        plain_dice = {name for name in pictures if name.count("_") == 1}
        found = {one.name: str(one) for one in await self._client.fetch_application_emojis()}
        try:
            for name in sorted(pictures.keys() - found, key=lambda name: name not in plain_dice):
                image = pictures[name].read_bytes()
                made = await self._client.create_application_emoji(name=name, image=image)
                found[name] = str(made)
        finally:
            self.by_name = found if plain_dice <= found.keys() else {}
