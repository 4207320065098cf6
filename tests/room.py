"""A simulated server with the real bot in it, and shorthand for playing there."""

import math
import re

import discord
import simcord
from simcord.actors import _component_interaction
from simcord.backend.models import Overwrite

from cogs.core.bot import PigPoker
from demo import simulation
from tests.disk import run_sql

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60

_FACES = ["one", "two", "three", "four", "five", "six"]


def plain(markdown):
    """Return text without emphasis, and with each die as a digit."""
    digits = re.sub(r"<:die_([a-z]+)\w*:\d+>", lambda die: str(_FACES.index(die[1]) + 1), markdown)
    return digits.replace("**", "").replace("\ufe0f\u20e3", "").replace("\u2009", " ")


def raw_text(message):
    """Return all the words of a message, as they were sent."""
    parts = [message.content]
    for embed in message.embeds:
        fields = (part for field in embed.fields for part in (field.name, field.value))
        parts += [embed.title, embed.description, *fields, embed.footer.text]
    return "\n".join(filter(None, parts))


def text(message):
    return plain(raw_text(message))


def field(message, name):
    """Return the lines of the embed's field whose name ends so."""
    (value,) = (one.value for one in message.embeds[0].fields if one.name.endswith(name))
    return plain(value).splitlines()


def labels(message):
    return [[one["label"] for one in row["components"]] for row in message.components]


def button(message, label):
    """Return the button whose label starts so, or the one at a position."""
    buttons = [one for row in message.components for one in row["components"]]
    if isinstance(label, int):
        return buttons[label]
    found = [one for one in buttons if one["label"].startswith(label)]
    assert found, f"no {label} among {labels(message)}, under: {message.content}"
    return found[0]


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
    return getattr(message, "_message", message).mention_user_ids


def is_link_to(old, board):
    """Whether a message has shrunk to one line that leads to ``board``."""
    return not old.embeds and not old.components and old.content.endswith(f"/{board.id}")


class Room:
    """Two members, an onlooker, a moderator and an admin, in one channel."""

    def __init__(self, env, path, seeds, **guild_options):
        self.env, self.path, self.seeds = env, path, seeds
        self.guild = env.create_guild(**guild_options)
        self.channel = self.guild.create_text_channel("dice")
        self.one, self.two, self.three = map(self.member, ("One", "Two", "Three"))
        self.mod = self.member("Mod", manage_messages=True)
        self.admin = self.member("Admin", manage_messages=True, manage_guild=True)
        self.computer = simcord.UserHandle(env, env.backend.bot_user)

    def member(self, name, **powers):
        role = self.guild.create_role(name[:1], permissions=discord.Permissions(**powers))
        return self.guild.add_member(self.env.create_user("user"), roles=[role], nick=name)

    def deny(self, who, permission):
        """Take a permission in the channel from one member."""
        denied = discord.Permissions(**{permission: True}).value
        channel = self.env.backend.get_channel(self.channel.id)
        channel.overwrites.append(Overwrite(target_id=who.id, type=1, allow=0, deny=denied))

    def elsewhere(self, **guild_options):
        """Return another server, in which One and Two are the same people."""
        other = Room(self.env, self.path, self.seeds, **guild_options)
        other.one, other.two = (
            other.guild.add_member(who.user, nick=name)
            for who, name in ((self.one, "One"), (self.two, "Two"))
        )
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
        return await _component_interaction(who, getattr(message, "_message", message), data)

    async def give_up(self, who, board):
        """Press Quit, Resign or Leave, and confirm."""
        asked = await self.press(who, board, -1)
        (question,) = asked.followups or [asked.response]
        return await self.press(who, question, "Confirm")

    async def poker(self, seed=None, one=None, two=None, where=None):
        """Return the board of a game that has just been accepted."""
        return await self.match("poker challenge", seed, one, two, where=where)

    async def duel(self, seed=None, one=None, two=None, **options):
        """Like `poker`."""
        return await self.match("pig challenge", seed, one, two, **options)

    async def table(self, seed=None, *players, **options):
        """Return the board of a table that has just started, by default with One to Three."""
        first, *others = players or (self.one, self.two, self.three)
        board = await self.show(first, "pig table", seed, **options)
        for who in others:
            await self.press(who, board, "Join")
        await self.press(first, board, "Start")
        return board

    async def match(self, command, seed=None, one=None, two=None, **options):
        """Like `poker`, for any command that challenges."""
        one, two = one or self.one, two or self.two
        board = await self.show(one, command, seed, opponent=two, **options)
        await self.press(two, board, "Accept")
        return board

    async def wait(self, seconds, longest_hop=math.inf, **options):
        """Let time pass with the bot up. The sweep skips the passes in which nothing is due."""
        await simulation.sweep(self.env, **options)
        while seconds > 0:
            hop = min(seconds, longest_hop, max(1, self._until_something_is_due()))
            await simulation.sweep(self.env, hop, **options)
            seconds -= hop

    def _until_something_is_due(self):
        ((alarm, retry),) = self.sql(
            """SELECT min(iif(paused_at ISNULL, coalesce(remind_at, deadline), NULL)),
                      min(sync_at) FROM games"""
        )
        moments = [one for one in (alarm, retry) if one is not None]
        with self.env._bot_scope():  # Only the bot sees SimCord's clock.
            return min(moments, default=2**40) + 0.01 - self.env.bot.clock.now()

    def dispatch(self, event, *arguments):
        """Give the bot an event that SimCord never sends."""
        with self.env._bot_scope():
            self.env.bot.dispatch(event, *arguments)

    async def restart(self, downtime=0, dev_guild_id=None):
        with self.env._bot_scope():
            await self.env.bot.close()
        self.env.backend.advance_clock(downtime)
        await self.env.restart_bot(PigPoker(self.path))
        await self.register_commands(dev_guild_id)
        await self.wait(1)

    async def register_commands(self, dev_guild_id=None):
        """Register them in English only: the translations would be a third of a short test."""
        await self.env.bot.tree.set_translator(None)
        await self.env.bot.register_commands(dev_guild_id)

    def sql(self, statement, *parameters):
        return run_sql(self.path, statement, *parameters)

    def requests(self, method, path):
        everything = self.env.http_requests
        return [one for one in everything if one.method == method and re.search(path, one.path)]

    def messages(self):
        """Return the channel's messages as SimCord stores them, private ones too, oldest first."""
        return list(self.env.backend.messages[self.channel.id].values())

    def pings(self):
        """Return each ping that is a message of its own, as whom it notified and its words."""
        found = [one for one in self.messages() if one.mention_user_ids and not one.embeds]
        return [(list(one.mention_user_ids), one.content) for one in found]
