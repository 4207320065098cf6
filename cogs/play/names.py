"""Keeping stored names up to date, for the reports that show them."""

import contextlib
from collections.abc import Mapping, Sequence

from ..core.db.database import Database
from ..core.db.sql import Connection
from ..core.errors import DatabaseUnavailableError
from ..model.act import Channel
from ..store import members, servers


async def refresh(
    db: Database, guild_id: int, names: Mapping[int, str], channels: Sequence[Channel] = ()
) -> None:
    """Store the ``names`` of users who are on record, by id, and what is known of ``channels``."""

    async def job(conn: Connection) -> None:
        for user_id, name in names.items():
            if player := await members.find(conn, guild_id, user_id):
                await members.rename(conn, player._replace(name=name))
        await servers.note_channels(conn, guild_id, channels)

    with contextlib.suppress(DatabaseUnavailableError):  # A report only needs to read.
        await db.run(job)
