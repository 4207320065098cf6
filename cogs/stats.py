"""`/stats`, and its export."""

import asyncio
import contextlib
import io
import logging
import tempfile
from pathlib import Path
from typing import Literal

import discord
from discord import app_commands

from .app.client import Cog, Interaction, PigPoker
from .app.context import moderator_act, note_names
from .app.replies import fields
from .boards import chart, export
from .boards.message import Action
from .boards.stats import CHART_FILE, report
from .play.activity import DAY, Activity, activity
from .store import stats
from .store.sql import Connection

log = logging.getLogger(__name__)

_PERIODS = {
    "day": (DAY, "in the last 24 hours"),
    "week": (7 * DAY, "in the last 7 days"),
    "month": (30 * DAY, "in the last 30 days"),
    "all": (None, "at any time"),
}
_UPLOAD_SHARE = 0.95  # The limit is on the whole request, of which the file is most.


class _AnyChat(app_commands.Transformer[PigPoker]):
    """A channel's id. Unlike the built-in option, it needs no cache, so archived threads work."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kind = discord.ChannelType
        threads = [kind.public_thread, kind.private_thread, kind.news_thread]
        return [kind.text, kind.news, kind.voice, kind.stage_voice, *threads]

    async def transform(self, interaction: Interaction, value: discord.abc.Snowflake, /) -> int:
        return value.id


class Stats(Cog):
    """Is the bot used, by whom, and is it fair?"""

    async def cog_load(self) -> None:
        """Wire the button."""
        self.bot.buttons[Action.EXPORT] = self._export_pressed

    @app_commands.command()
    @app_commands.default_permissions(manage_messages=True)
    @app_commands.describe(
        period="How far back (default: month)",
        channel="Only this channel or thread",
        member="Only this member's games",
    )
    async def stats(
        self,
        interaction: Interaction,
        period: Literal["day", "week", "month", "all"] = "month",
        channel: app_commands.Transform[int, _AnyChat] | None = None,
        member: discord.User | None = None,
    ) -> None:
        """See who plays here, and whether the dice are fair."""
        act = moderator_act(interaction)
        await interaction.response.defer(ephemeral=True, thinking=True)
        await note_names(self.bot.db, act, member)
        length, period_words = _PERIODS[period]
        since = act.now - length if length else 0
        selection = stats.Selection(act.guild_id, since, channel or 0, member.id if member else 0)
        async with self.bot.db.report() as conn:
            (played, picture), figures = await asyncio.gather(
                _charted(conn, selection, act.now), stats.figures(conn, selection)
            )
        name = member.display_name if member else None
        message = report(played, figures, selection, period_words, name)
        await interaction.edit_original_response(**fields(message), attachments=[picture])

    async def _export_pressed(
        self, interaction: Interaction, since: int, channel_id: int, user_id: int
    ) -> None:
        act = moderator_act(interaction)
        await interaction.response.defer(ephemeral=True, thinking=True)
        selection = stats.Selection(act.guild_id, since, channel_id, user_id)
        limit = int(interaction.filesize_limit * _UPLOAD_SHARE)
        with tempfile.TemporaryDirectory() as folder:
            async with (
                self.bot.db.report() as conn,
                contextlib.aclosing(stats.export_rows(conn, selection)) as rows,
            ):
                parts = await export.write_parts(rows, Path(folder), limit, self.bot.user_id)
            log.info("Moderator %d exported games of server %d", act.user_id, act.guild_id)
            for number, part in enumerate(parts, start=1):
                which = f" Part {number} of {len(parts)}." if len(parts) > 1 else ""
                await interaction.followup.send(
                    f"One row for each player of each ended game.{which}",
                    file=discord.File(part, part.name if which else "games.csv"),
                    ephemeral=True,
                )


async def _charted(
    conn: Connection, selection: stats.Selection, now: int
) -> tuple[Activity, discord.File]:
    played, _ = await asyncio.gather(
        activity(conn, selection, now), asyncio.to_thread(chart.prepare)
    )
    png = await asyncio.to_thread(chart.draw, played.timeline)
    words = chart.describe(played.timeline)
    return played, discord.File(io.BytesIO(png), CHART_FILE, description=words)


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Stats(bot))
