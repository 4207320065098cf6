"""Cogs unload and reload, as a discord.py author expects."""

from dataclasses import replace

import pytest

from cogs.core.actions import Action
from cogs.core.bot import EXTENSIONS
from cogs.core.cog import Cog
from cogs.poker.game import Poker
from tests.room import MINUTE, private, text


async def as_the_bot(room, method, extension):
    with room.env._bot_scope():
        await method(f"cogs.{extension}")


def parts(bot):
    chores = sorted(work.__qualname__ for work in bot.sweep._chores)
    listeners = sorted(
        method.__qualname__
        for methods in bot.extra_events.values()
        for method in methods
        if method.__module__.startswith("cogs.")
    )
    commands = sorted(command.qualified_name for command in bot.tree.walk_commands())
    return sorted(bot.router._routes), chores, listeners, commands, list(bot.registry)


@pytest.mark.parametrize("extension", EXTENSIONS)
async def test_a_reload_doubles_nothing_and_games_go_on(room, extension):
    bot, board = room.env.bot, await room.poker()
    before = parts(bot)
    await as_the_bot(room, bot.reload_extension, extension)
    assert parts(bot) == before
    await room.press(room.one, board, "Keep all")
    assert "Puzzle 1 of 5" in private(await room.run(room.one, "daily"))
    await room.wait(11 * MINUTE)
    assert "wins" in text(board)


async def test_unloading_every_cog_leaves_no_button_chore_listener_or_command(room):
    bot, board = room.env.bot, await room.poker()
    for extension in EXTENSIONS:
        await as_the_bot(room, bot.unload_extension, extension)
    buttons, chores, listeners, commands, _ = parts(bot)
    assert (buttons, chores, listeners, commands) == ([], [], [], [])
    assert "do not know that button" in private(await room.press(room.one, board, "Keep all"))


async def test_a_second_game_of_a_kind_and_a_misnamed_action_are_refused_as_they_load(room):
    class Copy(Poker):
        pass

    class Copied(Cog):
        games = (replace(room.env.bot.registry["poker"], game_class=Copy),)

    class ThreeWords(Action):
        name = "high:die:keep"

    with pytest.raises(ValueError, match="kind poker"):
        await room.env.bot.add_cog(Copied(room.env.bot))
    with pytest.raises(ValueError, match="two words"):
        room.env.bot.router.add(ThreeWords, print)
