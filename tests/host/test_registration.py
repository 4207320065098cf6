import discord

from tests.room import private

COMMANDS = [
    "challenges",
    "daily",
    "dicemod",
    "forgetme",
    "help",
    "leaderboard",
    "pig",
    "play",
    "poker",
    "practice",
    "profile",
    "stats",
]


async def registered(room, guild=None):
    place = discord.Object(guild.id) if guild else None
    return sorted(command.name for command in await room.env.bot.tree.fetch_commands(guild=place))


async def test_without_user_install_commands_are_for_servers_and_the_bots_dm(room):
    (sync,) = room.requests("PUT", "/commands$")
    assert sorted(command["name"] for command in sync.json) == COMMANDS
    for command in sync.json:
        contexts = [0] if command["name"] in ("dicemod", "stats") else [0, 1]
        assert (command["contexts"], command["integration_types"]) == (contexts, [0])
    assert room.env.bot.intents == discord.Intents(guilds=True)


async def test_switching_the_development_server_leaves_no_doubles(room):
    places = [None, room.guild, room.env.create_guild()]
    for chosen in (places[2], places[1], None):
        await room.restart(dev_guild_id=chosen and chosen.id)
        for place in places:
            assert await registered(room, place) == (COMMANDS if place is chosen else [])
        if chosen is not places[2]:
            assert "</play:" in private(await room.run(room.one, "help"))
