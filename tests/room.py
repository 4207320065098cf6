"""A simulated server with the real bot in it, and shorthand for playing there."""

import re

import discord
import simcord
from simcord.actors import _component_interaction

from cogs.app.client import PigPoker
from cogs.app.settings import Settings
from tests.disk import run_sql


def text(message):
    """Return all the words of a message, without emphasis."""
    parts = [message.content]
    for embed in message.embeds:
        fields = (part for field in embed.fields for part in (field.name, field.value))
        parts += [embed.title, embed.description, *fields, embed.footer.text]
    return "\n".join(filter(None, parts)).replace("**", "").replace("\ufe0f\u20e3", "")


def field(message, name):
    """Return the lines of the embed's field whose name ends so."""
    (value,) = (one.value for one in message.embeds[0].fields if one.name.endswith(name))
    return value.replace("**", "").replace("\ufe0f\u20e3", "").splitlines()


def labels(message):
    return [[one["label"] for one in row["components"]] for row in message.components]


def button(message, label):
    """Return the button whose label starts so, or the die at a position."""
    buttons = [one for row in message.components for one in row["components"]]
    if isinstance(label, int):
        return buttons[label]
    return next(one for one in buttons if one["label"].startswith(label))


def private(result):
    """Return the words of an answer, which must be one that nobody else sees."""
    (answer,) = result.followups or [result.response]
    assert answer.ephemeral
    return text(answer)


async def file_of(result):
    """Return the bytes of the one file in a private answer."""
    assert private(result)
    (attachment,) = result.response.attachments
    return await attachment.read()


def pinged(message):
    return message._message.mention_user_ids


class Room:
    """Two members, an onlooker, a moderator and an admin, in one channel."""

    def __init__(self, env, path, seeds):
        self.env, self.path, self.seeds = env, path, seeds
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("dice")
        self.one, self.two, self.three = map(self.member, ("One", "Two", "Three"))
        self.mod = self.member("Mod", manage_messages=True)
        self.admin = self.member("Admin", manage_messages=True, manage_guild=True)
        self.computer = simcord.UserHandle(env, env.backend.bot_user)

    def member(self, name, **powers):
        role = self.guild.create_role(name[:1], permissions=discord.Permissions(**powers))
        return self.guild.add_member(self.env.create_user("user"), roles=[role], nick=name)

    def elsewhere(self):
        """Return another server, in which the members are the same people."""
        other = Room(self.env, self.path, self.seeds)
        other.one, other.two = (other.guild.add_member(who.user) for who in (self.one, self.two))
        return other

    async def run(self, who, command, seed=None, /, *, where=None, **options):
        self.seeds[:] = [seed] if seed else []
        return await who.slash(where or self.channel, command, **options)

    async def show(self, who, command, seed=None, /, **options):
        return (await self.run(who, command, seed, **options)).response

    async def press(self, who, message, *names):
        for name in names:
            result = await who.click(message, custom_id=button(message, name)["custom_id"])
        return result

    async def send(self, who, message, custom_id):
        """Press a button that the message no longer has, as a slow client can."""
        data = {"custom_id": custom_id, "component_type": 2}
        return await _component_interaction(who, message._message, data)

    async def poker(self, seed=None, one=None, two=None, where=None):
        """Return the board of a game that has just been accepted."""
        one, two = one or self.one, two or self.two
        board = await self.show(one, "poker challenge", seed, opponent=two, where=where)
        await self.press(two, board, "Accept")
        return board

    async def wait(self, seconds):
        """Let time pass with the bot up. One sweep at the end stands for all those between."""
        sweep = self.env.bot.get_cog("Expiry").sweep
        await self.env.settle()
        with self.env._bot_scope():
            sweep.change_interval(seconds=seconds)
        await self.env.advance_time(seconds)
        await self.env.advance_time(0.5)  # Repainting pauses between boards.

    async def restart(self, downtime=0, **settings):
        with self.env._bot_scope():
            await self.env.bot.close()
        self.env.backend.advance_clock(downtime)
        await self.env.restart_bot(PigPoker(Settings("", self.path, **settings)))

    def sql(self, statement, *parameters):
        return run_sql(self.path, statement, *parameters)

    def requests(self, method, path):
        everything = self.env.http_requests
        return [one for one in everything if one.method == method and re.search(path, one.path)]
