"""`/stats`, and its export."""

import asyncio
import io
import logging
import tempfile
from functools import partial
from typing import Literal

import discord
from discord import Interaction, app_commands

from ..core.bot import Cog, PigPoker
from ..core.dates import DAY
from ..core.errors import RefusedError
from ..core.network import LARGEST_REQUEST
from ..core.permissions import channel_of, moderates_whole_server, require_manage_messages
from ..core.request import Channel, Request
from ..core.text import translatable
from ..core.ui.context import RenderContext
from ..core.ui.message import Message
from . import actions, chart, export
from . import report as boards
from . import totals as statistics
from .model import Selection

log = logging.getLogger(__name__)

_DAYS = {"day": 1, "week": 7, "month": 30}
_UPLOAD_SHARE = 0.95  # The limit is on the whole request, of which the file is most.
_EVERY_ENDING = 2**62
_THIS_CHANNEL_ONLY = translatable(
    "You have **Manage Messages** in this channel, but not in the whole server, so you can "
    "see this channel only. Run `/stats` again without a channel."
)


class _AnyChat(app_commands.Transformer[PigPoker]):
    """A channel. Unlike the built-in option, it needs no cache, so archived threads work."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kind = discord.ChannelType
        threads = [kind.public_thread, kind.private_thread, kind.news_thread]
        return [kind.text, kind.news, kind.voice, kind.stage_voice, kind.forum, *threads]

    async def transform(self, interaction: Interaction, value: discord.abc.Snowflake, /) -> Channel:
        return channel_of(value)


class Stats(Cog):
    """Is the bot used, by whom, and is it fair?"""

    async def cog_load(self) -> None:
        """Wire the buttons."""
        self.bot.router.on_press(actions.Export, self._export)
        self.bot.router.on_press(actions.ExportAll, self._export_all)

    @app_commands.command(
        description=translatable("See who plays here, and whether the dice are fair")
    )
    @app_commands.default_permissions(manage_messages=True)
    @app_commands.describe(
        period=translatable("How far back (default: month)"),
        channel=translatable("Only this channel or forum, with its threads"),
        member=translatable("Only this member's games, or the computer's if you name this bot"),
    )
    async def stats(
        self,
        interaction: Interaction,
        period: Literal["day", "week", "month", "all"] = "month",
        channel: app_commands.Transform[Channel, _AnyChat] | None = None,
        member: discord.User | None = None,
    ) -> None:
        require_manage_messages(interaction)
        request, reports = self.bot.request_from(interaction), self.bot.reports
        channel_id = _allowed_channel(interaction, request, channel)
        since = request.now.date - _DAYS[period] * DAY if period in _DAYS else 0
        selection = self._selection(
            request, since, request.now.date, channel_id, member.id if member else 0
        )
        await interaction.response.defer(thinking=True, ephemeral=True)
        # Games from format 1 do not say which channel their thread is in.
        threads = [one for one in _known_channels(interaction) if one.parent_id == channel_id]
        await reports.refresh_names(
            request.guild_id,
            [interaction.user, member],
            [*threads, *([channel] if channel else [])],
        )
        async with reports.turn(request):
            async with reports.reading(request.guild_id) as conn:
                found = await statistics.gather(conn, self.bot.registry, selection)
            context = self.bot.replies.context_for(interaction, ephemeral=True)
            png = await asyncio.to_thread(chart.draw, self.bot.registry, found.timeline, context)
            words = chart.describe(self.bot.registry, found.timeline, context)
            picture = discord.File(io.BytesIO(png), chart.FILE_NAME, description=words)

            def draw(context: RenderContext) -> Message:
                picture.reset()  # If Discord refuses the drawn dice, this is sent a second time.
                return boards.report(
                    self.bot.registry, found, member.display_name if member else None, context
                )

            await self.bot.replies.edit_response(
                interaction, draw, ephemeral=True, attachments=[picture]
            )

    async def _export_all(self, interaction: Interaction, button: actions.ExportAll) -> None:
        now = self.bot.clock.now().date
        whole = actions.Export(button.since, button.channel, button.user, now, _EVERY_ENDING)
        await self._export(interaction, whole)

    async def _export(self, interaction: Interaction, button: actions.Export) -> None:
        require_manage_messages(interaction)
        request, reports = self.bot.request_from(interaction), self.bot.reports
        selection = self._selection(
            request, button.since, button.until, button.channel, button.user
        )
        await interaction.response.defer(thinking=True, ephemeral=True)
        async with reports.turn(request):
            async with reports.reading(request.guild_id) as conn:
                channel = await statistics.channel_of(conn, selection)
                name = await statistics.name_of(conn, selection)
            if _allowed_channel(interaction, request, channel) != selection.channel_id:
                raise RefusedError(_THIS_CHANNEL_ONLY)
            if selection.is_computer and self.bot.user:
                name = self.bot.user.name
            log.info(
                "Moderator %d is exporting games of server %d", request.user_id, request.guild_id
            )
            names = {one.id: one.name for one in _known_channels(interaction) if one.name}
            games = export.Export(reports, selection, button.last_ending, self.bot.user_id, names)
            await _send_parts(self.bot, interaction, games, name)

    def _selection(
        self, request: Request, since: int, until: int, channel_id: int, user_id: int
    ) -> Selection:
        is_computer = user_id == self.bot.user_id
        return Selection(request.guild_id, since, until, channel_id, user_id, is_computer)


async def _send_parts(
    bot: PigPoker, interaction: Interaction, games: export.Export, name: str | None
) -> None:
    """Send an export, in as many files as it takes. ``name`` is its member's, if it has one."""
    limit = int(min(interaction.filesize_limit, LARGEST_REQUEST) * _UPLOAD_SHARE)
    number = 0
    while games.has_more:
        number += 1
        # The file has no name in any folder, so it goes even if the process is killed.
        with tempfile.TemporaryFile() as file:
            rows = await games.write_part(file, limit)
            file.seek(0)
            part = number if number > 1 or games.has_more else None
            file_name = export.file_name(games.selection, part)
            upload = discord.File(getattr(file, "file", file), file_name)  # Windows wraps it.
            draw = partial(boards.export_part, games.selection, name, part)
            if number > 1:
                await bot.replies.send_ephemeral(interaction, draw, file=upload)
            elif rows:
                await bot.replies.edit_response(
                    interaction, draw, ephemeral=True, attachments=[upload]
                )
            else:
                await bot.replies.edit_response(
                    interaction, boards.nothing_to_export, ephemeral=True
                )


def _allowed_channel(interaction: Interaction, request: Request, asked: Channel | None) -> int:
    """Return the id of the channel to report on, or 0 for all. Raises `RefusedError`."""
    if moderates_whole_server(interaction):
        return asked.id if asked else 0
    own = request.channel.parent_id or request.channel.id  # A thread has its parent's permissions.
    if asked is None:
        return own
    if own in (asked.id, asked.parent_id) or asked.id == request.channel.id:
        return asked.id
    raise RefusedError(_THIS_CHANNEL_ONLY)


def _known_channels(interaction: Interaction) -> list[Channel]:
    guild = interaction.guild
    return [channel_of(one) for one in (*guild.channels, *guild.threads)] if guild else []


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Stats(bot))
