"""The part of the upgrade from format 2 that needs the rules, and so cannot be in SQL."""

from ...core.db import metadata, results
from ...core.db.games import GameStore


async def record_missing_results(games: GameStore) -> None:
    """Record the duels that the computer won on its opening turn, and have their boards redrawn."""
    async with games.db.transaction() as conn:
        if not await metadata.pop(conn, metadata.Key.DUELS_TO_MEND):
            return
        for game in await games.select(
            conn,
            """kind = 'duel' AND ending = 'finished' AND NOT EXISTS (
                   SELECT 1 FROM results r WHERE r.guild_id = games.guild_id
                   AND r.started_at = games.started_at AND r.game_id = games.id
               ) ORDER BY id""",
        ):
            recorded = await results.record(conn, game)
            await games.save(conn, game, recorded)
