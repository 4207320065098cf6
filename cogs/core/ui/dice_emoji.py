"""The drawn dice, as application emoji."""

import logging
from collections.abc import Mapping
from pathlib import Path

import discord

from ...model.act import HOUR, MINUTE
from ..network import DELIVERY_ERRORS, is_refusal

log = logging.getLogger(__name__)

PICTURES = Path(__file__).parents[2] / "art" / "dice"


class Faces:
    """The emoji that Discord has. Until it has all six plain ones, dice are digits."""

    def __init__(self) -> None:
        self.emoji: Mapping[str, str] = {}
        self.upload_at: float | None = 0
        """When `upload` should next be called, on the steady clock."""

    async def upload(self, client: discord.Client, now: float) -> None:
        """Find the application's dice, and upload those that it lacks."""
        self.upload_at = None
        pictures = sorted(PICTURES.glob("*.png"), key=lambda path: path.stem.count("_"))
        found: dict[str, str] = {}
        try:
            found = {one.name: str(one) for one in await client.fetch_application_emojis()}
            for path in pictures:
                if path.stem not in found:
                    image = path.read_bytes()
                    made = await client.create_application_emoji(name=path.stem, image=image)
                    found[path.stem] = str(made)
        except DELIVERY_ERRORS as error:
            log.warning("Could not upload the drawn dice, and will try again later: %s", error)
            self.upload_at = now + (HOUR if is_refusal(error) else MINUTE)
        if all(path.stem in found for path in pictures if path.stem.count("_") == 1):
            self.emoji = found

    def refused(self, now: float) -> None:
        """Use digits for a while, because Discord took a message only without the emoji."""
        if self.emoji:
            log.warning("Discord refused a drawn die in a message. Dice are digits for an hour.")
            self.emoji, self.upload_at = {}, now + HOUR
