"""`/stats` and its exports: who may see what, and sending it."""

import asyncio
import contextlib
import io
import logging
from typing import Literal

import discord
from discord import Interaction, app_commands

from ..core.bot import PigPoker
from ..core.cog import Cog
from ..core.dates import DAY
from ..core.db import members, servers
from ..core.db.sql import Connection
from ..core.errors import RefusedError
from ..core.model.request import Channel, Request
from ..core.network import LARGEST_REQUEST
from ..core.text import Text, translatable
from ..core.ui.context import Context, with_context
from ..core.ui.permissions import (
    can_view,
    channel_of,
    moderates_whole_server,
)
from ..core.ui.router import on_press
from ..daily_post import queries as daily_posts
from . import actions, chart, csv_file, excel_file, queries, report
from .export import ExportedGames
from .model import Selection, Statistics

log = logging.getLogger(__name__)

_DAYS = {"day": 1, "week": 7, "month": 30}
_UPLOAD_SHARE = 0.95  # The limit is on the whole request, of which the file is most.
_NOTHING_TO_EXPORT = Text("There is nothing to export: that report's games have since been erased.")
_TOO_LARGE_FOR_EXCEL = Text(
    "That Excel file would be too large to send here. Choose less with `/stats`, such as a shorter "
    "period, or press **Export CSV**, which comes in several files."
)


class _ChannelOption(app_commands.Transformer[PigPoker]):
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
    """Tells moderators who plays, whether they come back, and whether the dice are fair."""

    async def cog_load(self) -> None:
        await super().cog_load()
        await asyncio.to_thread(excel_file.delete_leftovers, self.bot.database_path)

    @app_commands.command(
        description=translatable("See who plays here, and whether the dice are fair")
    )
    @app_commands.default_permissions(manage_messages=True)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.allowed_installs(guilds=True, users=False)
    @app_commands.describe(
        period=translatable("How far back (default: month)"),
        channel=translatable("Only this channel or forum, with its threads"),
        member=translatable("Only this member's games, or the computer's if you name this bot"),
    )
    @with_context
    async def stats(
        self,
        ctx: Context,
        period: Literal["day", "week", "month", "all"] = "month",
        channel: app_commands.Transform[Channel, _ChannelOption] | None = None,
        member: discord.User | None = None,
    ) -> None:
        ctx.require_manage_messages()
        interaction, reports = ctx.interaction, self.bot.reports
        if channel:
            _require_moderator_of(interaction, ctx, channel)
            channel_id = channel.id
        else:
            channel_id = 0 if moderates_whole_server(interaction) else _own_channel_id(ctx)
        user_id = member.id if member else 0
        selection = Selection(
            guild_id=ctx.guild_id,
            since=int(ctx.now) - _DAYS[period] * DAY if period in _DAYS else 0,
            until=int(ctx.now),
            channel_id=channel_id,
            user_id=user_id,
            is_computer=user_id == self.bot.user_id,
        )
        await ctx.interaction.response.defer(thinking=True, ephemeral=True)

        # Games from format 1 do not say which channel their thread is in, so record that now.
        threads = [one for one in _cached_channels(interaction) if one.parent_id == channel_id]
        await reports.refresh_names(
            ctx.guild_id,
            [interaction.user, member],
            [*threads, channel] if channel else threads,
        )
        calendar = self.bot.servers.get(ctx.guild_id).calendar
        sharing = [kind for kind, one in self.bot.registry.items() if one.shares_dice]
        async with reports.turn(ctx):
            async with reports.reading(ctx.guild_id) as conn:
                statistics = await queries.add_up(conn, selection, calendar, sharing)
                warning = await _daily_post_warning(conn, selection)
            name = member.display_name if member else None
            await self._send_report(ctx, statistics, name, warning)

    async def _send_report(
        self,
        ctx: Context,
        statistics: Statistics,
        name: str | None,
        warning: Text | None,
    ) -> None:
        registry, writer = self.bot.registry, ctx.writer
        files = []
        if statistics.games:
            png = await asyncio.to_thread(chart.draw, registry, statistics, writer)
            alt_text = chart.describe(registry, statistics, writer)
            files.append(discord.File(io.BytesIO(png), chart.FILE_NAME, description=alt_text))
        message = report.report(registry, statistics, name, warning, writer)
        await ctx.edit_response(message, attachments=files)

    @on_press(actions.ExportCsv, actions.ExportExcel)
    async def _export(self, ctx: Context, button: actions.ExportCsv) -> None:
        ctx.require_manage_messages()
        interaction, reports = ctx.interaction, self.bot.reports
        guild_id = ctx.guild_id
        selection = Selection(
            guild_id=guild_id,
            since=button.since,
            until=button.until,
            channel_id=button.channel_id,
            user_id=button.user_id,
            is_computer=button.user_id == self.bot.user_id,
        )
        await ctx.interaction.response.defer(thinking=True, ephemeral=True)
        async with reports.turn(ctx):
            async with reports.reading(guild_id) as conn:
                channel = await servers.find_channel(conn, guild_id, selection.channel_id)
                on_record = await queries.channels_on_record(conn, guild_id)
                player = await members.find(conn, guild_id, selection.user_id)
            _require_moderator_of(interaction, ctx, channel)
            log.info("Moderator %d is exporting games of server %d", ctx.user_id, guild_id)
            name = player.name if player else None
            if selection.is_computer and self.bot.user:
                name = self.bot.user.name
            names = _names_to_export(interaction, on_record)
            games = ExportedGames(
                reports, self.bot.registry, selection, button.last_ending, self.bot.user_id, names
            )
            rows = await games.count_rows()
            if not rows:
                await ctx.edit_response(_NOTHING_TO_EXPORT)
            elif isinstance(button, actions.ExportExcel):
                await self._send_excel(ctx, games, rows, name)
            else:
                await self._send_csv(ctx, games, name)

    async def _send_csv(self, ctx: Context, games: ExportedGames, name: str | None) -> None:
        """Send as many files as it takes. ``name`` is the chosen member's."""
        async with contextlib.aclosing(csv_file.write(games, _upload_limit(ctx))) as files:
            async for file, part in files:
                upload = discord.File(file, games.file_name("csv", part))
                message = report.export_part(games.selection, name, part, ctx.writer)
                if part in (None, 1):
                    await ctx.edit_response(message, attachments=[upload])
                else:
                    await ctx.send_private(message, file=upload)

    async def _send_excel(
        self, ctx: Context, games: ExportedGames, rows: int, name: str | None
    ) -> None:
        limit = _upload_limit(ctx)
        async with excel_file.written(games, rows, limit, self.bot.database_path) as file:
            if file is None:
                await ctx.edit_response(_TOO_LARGE_FOR_EXCEL)
                return
            upload = discord.File(file, games.file_name("xlsx"))
            message = report.export_part(games.selection, name, None, ctx.writer)
            await ctx.edit_response(message, attachments=[upload])


async def _daily_post_warning(conn: Connection, selection: Selection) -> Text | None:
    """Return why the daily post does not come, unless the report is about another channel."""
    post = await daily_posts.find(conn, selection.guild_id)
    refused = post.refused_channel
    if refused and selection.channel_id in (0, refused):
        return Text(
            "{channel} refused the latest daily post. Let me send messages there, or run "
            "`/dicemod daily` in another channel.",
            channel=f"<#{refused}>",
        )
    if not selection.channel_id and post.channel_deleted:
        return Text(
            "The daily post's channel is gone, so the post has stopped. Run `/dicemod daily` in "
            "another channel."
        )
    return None


def _upload_limit(ctx: Context) -> int:
    """Return the most bytes that one file may have here."""
    return int(min(ctx.interaction.filesize_limit, LARGEST_REQUEST) * _UPLOAD_SHARE)


def _own_channel_id(request: Request) -> int:
    """Return the channel whose permissions apply here, which for a thread is its parent."""
    return request.channel.parent_id or request.channel.id


def _require_moderator_of(interaction: Interaction, request: Request, channel: Channel) -> None:
    """Raise `RefusedError` unless the moderator may see a channel's figures. An id of 0 is all."""
    is_here = channel.id == request.channel.id
    is_own = _own_channel_id(request) in (channel.id, channel.parent_id)
    if not (is_here or is_own or moderates_whole_server(interaction)):
        raise RefusedError(
            "You have **Manage Messages** in this channel, but not in the whole server, so you can "
            "see this channel only. Run `/stats` again without a channel."
        )


def _cached_channels(interaction: Interaction) -> list[Channel]:
    """Return the channels that discord.py knows now, which leaves out archived threads."""
    guild = interaction.guild
    return [channel_of(one) for one in (*guild.channels, *guild.threads)] if guild else []


def _names_to_export(interaction: Interaction, on_record: list[Channel]) -> dict[int, str]:
    """Return the latest name of each channel that the bot knows the member can view."""
    return {
        channel.id: channel.name
        for channel in (*on_record, *_cached_channels(interaction))  # The later name wins.
        if channel.name and can_view(interaction, channel)
    }


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Stats(bot))
