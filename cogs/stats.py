"""`/stats`, and its export."""

import asyncio
import io
import logging
import tempfile
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from .app.context import channel_of, moderates_whole_server, moderator_act, refresh_names
from .app.replies import Interaction, fill_in, think, whisper
from .boards import actions, chart, commands
from .boards import statistics as boards
from .boards.look import Look
from .boards.message import Message
from .core.bot import Cog, PigPoker
from .core.network import LARGEST_REQUEST
from .model.act import DAY, Act, Channel
from .model.refusal import RefusedError, Why
from .model.statistics import Selection
from .reports import export, statistics

log = logging.getLogger(__name__)

_DAYS = {"day": 1, "week": 7, "month": 30}
_UPLOAD_SHARE = 0.95  # The limit is on the whole request, of which the file is most.
_EVERY_ENDING = 2**62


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

    @app_commands.command(description=commands.STATS)
    @app_commands.default_permissions(manage_messages=True)
    @app_commands.describe(
        period=commands.STATS_PERIOD, channel=commands.STATS_CHANNEL, member=commands.STATS_MEMBER
    )
    async def stats(
        self,
        interaction: Interaction,
        period: Literal["day", "week", "month", "all"] = "month",
        channel: app_commands.Transform[Channel, _AnyChat] | None = None,
        member: discord.User | None = None,
    ) -> None:
        act, desk = moderator_act(interaction), self.bot.desk
        channel_id = _allowed_channel(interaction, act, channel)
        since = act.now.date - _DAYS[period] * DAY if period in _DAYS else 0
        selection = self._selection(
            act, since, act.now.date, channel_id, member.id if member else 0
        )
        await think(interaction, private=True)
        # Games from format 1 do not say which channel their thread is in.
        threads = [one for one in _known_channels(interaction) if one.parent_id == channel_id]
        await refresh_names(interaction, member, *threads, *([channel] if channel else []))
        async with desk.report(act):
            async with desk.reading(act.guild_id) as conn:
                found = await statistics.gather(conn, selection)
            look = self.bot.looks.private(interaction)
            png = await asyncio.to_thread(chart.draw, found.timeline, look)
            words = chart.describe(found.timeline, look)
            picture = discord.File(io.BytesIO(png), chart.FILE_NAME, description=words)

            def draw(look: Look) -> Message:
                picture.reset()  # If Discord refuses the drawn dice, this is sent a second time.
                return boards.report(found, member.display_name if member else None, look)

            await fill_in(interaction, draw, private=True, attachments=[picture])

    async def _export_all(self, interaction: Interaction, button: actions.ExportAll) -> None:
        now = self.bot.clock.now().date
        whole = actions.Export(button.since, button.channel, button.user, now, _EVERY_ENDING)
        await self._export(interaction, whole)

    async def _export(self, interaction: Interaction, button: actions.Export) -> None:
        act, desk = moderator_act(interaction), self.bot.desk
        selection = self._selection(act, button.since, button.until, button.channel, button.user)
        await think(interaction, private=True)
        async with desk.report(act):
            async with desk.reading(act.guild_id) as conn:
                channel = await statistics.channel_of(conn, selection)
                name = await statistics.name_of(conn, selection)
            if _allowed_channel(interaction, act, channel) != selection.channel_id:
                raise RefusedError(Why.THIS_CHANNEL_ONLY)
            if selection.is_computer and self.bot.user:
                name = self.bot.user.name
            log.info("Moderator %d is exporting games of server %d", act.user_id, act.guild_id)
            names = {one.id: one.name for one in _known_channels(interaction) if one.name}
            games = export.Export(desk, selection, button.last_ending, self.bot.user_id, names)
            await _send_parts(interaction, games, name)

    def _selection(
        self, act: Act, since: int, until: int, channel_id: int, user_id: int
    ) -> Selection:
        is_computer = user_id == self.bot.user_id
        return Selection(act.guild_id, since, until, channel_id, user_id, is_computer)


async def _send_parts(interaction: Interaction, games: export.Export, name: str | None) -> None:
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
                await whisper(interaction, draw, file=upload)
            elif rows:
                await fill_in(interaction, draw, private=True, attachments=[upload])
            else:
                await fill_in(interaction, boards.nothing_to_export, private=True)


def _allowed_channel(interaction: Interaction, act: Act, asked: Channel | None) -> int:
    """Return the id of the channel to report on, or 0 for all. Raises `RefusedError`."""
    if moderates_whole_server(interaction):
        return asked.id if asked else 0
    own = act.channel.parent_id or act.channel.id  # A thread has its parent's permissions.
    if asked is None:
        return own
    if own in (asked.id, asked.parent_id) or asked.id == act.channel.id:
        return asked.id
    raise RefusedError(Why.THIS_CHANNEL_ONLY)


def _known_channels(interaction: Interaction) -> list[Channel]:
    guild = interaction.guild
    return [channel_of(one) for one in (*guild.channels, *guild.threads)] if guild else []


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Stats(bot))
