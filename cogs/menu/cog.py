"""`/play`, `/help`, and the welcome that a new server gets."""

import asyncio

import discord
from discord import app_commands

from ..core.actions import MoreGames
from ..core.bot import PigPoker
from ..core.cog import Cog
from ..core.delivery.planner import Outcome
from ..core.delivery.queue import Bucket
from ..core.registration import user_install_link
from ..core.retry import retry_delay
from ..core.text import translatable
from ..core.ui.context import Context, with_context
from ..core.ui.router import on_press
from . import actions, pages

_WELCOME_TRIES = 4  # They end while Discord still knows the nonce, so it is never posted twice.


class Menu(Cog):
    """The way in for a newcomer."""

    @app_commands.command(description=translatable("Post the menu of games, which anyone can use"))
    @with_context
    async def play(self, ctx: Context) -> None:
        await ctx.send_public(pages.menu(self.bot.registry, ctx.public_writer))

    @on_press(MoreGames)
    async def more_games(self, ctx: Context, _button: MoreGames) -> None:
        await ctx.send_private(pages.menu(self.bot.registry, ctx.writer))

    @Cog.listener()
    async def on_bot_added(self, guild: discord.Guild) -> None:
        """Post the menu in the server's system channel, if it has one where the bot may post."""
        channel = guild.system_channel
        if not (channel and guild.me and channel.permissions_for(guild.me).send_messages):
            return
        bucket = Bucket(guild.id, channel.id, is_edit=False)
        for failures in range(1, _WELCOME_TRIES + 1):
            async with self.bot.queue.turn(bucket, in_background=True):
                page = pages.welcome(self.bot.registry, self.bot.writers.for_server(guild.id))
                sent = await self.bot.sender.send_as_bot(channel.id, page, f"hi:{guild.id}")
            if sent.outcome is not Outcome.FAILED:
                return
            await asyncio.sleep(retry_delay(failures))

    @app_commands.command(description=translatable("Learn the games and the commands"))
    @with_context
    async def help(self, ctx: Context) -> None:
        await self._send_help(ctx)

    @on_press(actions.Help)
    async def help_pressed(self, ctx: Context, _button: actions.Help) -> None:
        await self._send_help(ctx)

    @on_press(actions.Privacy)
    async def privacy(self, ctx: Context, _button: actions.Privacy) -> None:
        app = self._application
        host = app.team.owner if app.team else app.owner
        await ctx.send_private(
            pages.privacy(host.name if host else None, app.privacy_policy_url, ctx.writer)
        )

    async def _send_help(self, ctx: Context) -> None:
        tools = []
        if ctx.has_permission(discord.Permissions(manage_messages=True)):
            tools.append("stats")
            if ctx.has_permission(discord.Permissions(manage_guild=True)):
                tools += ["dicemod daily", "dicemod timezone"]
        link = user_install_link(self._application)
        await ctx.send_private(
            pages.guide(self.bot.registry, self.bot.command_ids, tools, link, ctx.writer)
        )

    @property
    def _application(self) -> discord.AppInfo:
        assert self.bot.application is not None, "known from login on"
        return self.bot.application


async def setup(bot: PigPoker) -> None:
    """Add the cog."""
    await bot.add_cog(Menu(bot))
