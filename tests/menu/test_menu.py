import re

import pytest

from bench.payloads import FIRST_USER_ID, HOME
from tests.loopback import running, until
from tests.room import DAY, labels, private, text


def starters(room):
    return ["Daily puzzles", *(one.game_class.title for one in room.env.bot.registry.values())]


def all_labels(message):
    return [label for row in labels(message) for label in row]


async def test_anyone_starts_anything_from_the_menu_which_never_changes(room):
    menu = await room.show(room.one, "play")
    assert (menu.ephemeral, all_labels(menu)) == (False, [*starters(room), "Help"])
    before = text(menu), menu.components
    await room.restart(downtime=400 * DAY)
    for label, phrase, is_private in (
        ("Daily puzzles", "Puzzle 1 of 5", True),
        ("Solo Pig", "Goal: 20", False),
        ("Pig duel", "Two challenges anyone", False),
        ("Dice poker", "Two challenges anyone", False),
        ("Pig table", "Players: 1 of 20", False),
        ("Help", "Lost your board?", True),
    ):
        answer = (await room.press(room.two, menu, label)).response
        assert (phrase in text(answer), answer.ephemeral) == (True, is_private), label
    for label, phrase in (("Dice poker", "Two, your turn"), ("Pig table", "Players: 2 of 20")):
        assert phrase in text((await room.press(room.three, menu, label)).response)
    assert (text(menu), menu.components) == before


@pytest.mark.parametrize("permission", ["send_messages", "use_application_commands"])
async def test_whoever_may_not_write_there_gets_a_private_game_or_the_way_to_play(room, permission):
    menu, ended = await room.show(room.one, "play"), await room.show(room.one, "pig start")
    await room.press(room.one, ended, "Quit")
    room.deny(room.two, permission)
    for message, label in ((ended, "Play again"), *((menu, label) for label in starters(room)[2:])):
        assert "/play" in private(await room.press(room.two, message, label))
    board = (await room.press(room.two, menu, "Solo Pig")).response
    assert board.ephemeral
    await room.press(room.two, board, "Roll")
    assert room.sql("SELECT private, moves FROM games") == [(0, ""), (1, "r")]


async def test_rules_lead_to_the_menu_in_private_and_that_to_a_public_game(room):
    rules = (await room.press(room.two, await room.show(room.one, "pig start"), "Rules")).response
    menu = (await room.press(room.two, rules, "More games")).response
    assert (menu.ephemeral, all_labels(menu)) == (True, [*starters(room), "Help"])
    assert not (await room.press(room.two, menu, "Solo Pig")).response.ephemeral


async def test_a_new_server_is_welcomed_once_and_can_have_the_daily_post(discord, tmp_path):
    async with running(discord, tmp_path) as bot:
        await until(lambda: "Ready in" in bot.log)
        no_channel = await discord.join_servers(1, system_channel=False)
        no_permission = await discord.join_servers(1, bot_lacks=["send_messages"])
        (place,) = await discord.join_servers(1)
        await until(lambda: discord.messages_in(place))
        (welcome,) = discord.messages_in(place)

        discord.access.not_moderators.add(FIRST_USER_ID + 1)
        refused = await discord.press(FIRST_USER_ID + 1, welcome, "Post the daily here")
        assert "Manage Server" in refused["content"]
        answer = await discord.press(FIRST_USER_ID, welcome, "Post the daily here")
        assert "09:00" in answer["content"]
    assert "WARNING" not in bot.log
    posted = len(discord.messages)
    async with running(discord, tmp_path) as bot:
        await until(lambda: "Ready in" in bot.log)
        await discord.command(FIRST_USER_ID, "help", place)
    assert len(discord.messages) == posted + 1
    assert not any(map(discord.messages_in, [HOME, *no_channel, *no_permission]))
    assert discord.refused_calls == []


async def test_a_hundred_servers_that_join_at_once_are_welcomed_within_the_limits(
    discord, tmp_path
):
    async with running(discord, tmp_path) as bot:
        await until(lambda: "Ready in" in bot.log)
        places = await discord.join_servers(100)
        await until(lambda: len(discord.messages) == 100)
    assert [len(discord.messages_in(place)) for place in places] == [1] * 100
    sent_at = discord.times_of("/channels/")
    assert sent_at[-1] - sent_at[0] > 100 / 50


@pytest.mark.parametrize(
    ("who", "tools"),
    [("one", set()), ("mod", {"stats"}), ("admin", {"stats", "dicemod daily", "dicemod timezone"})],
)
async def test_help_is_short_and_links_only_commands_that_the_reader_may_use(room, who, tools):
    guide = await room.show(getattr(room, who), "help")
    assert all_labels(guide) == [*starters(room), "Privacy"]
    assert len(text(guide).splitlines()) < 10
    links = dict(re.findall(r"</([a-z ]+):(\d+)>", text(guide)))
    assert {name for name in links if name.startswith(("stats", "dicemod"))} == tools
    assert {"play", "pig show"} <= links.keys()
    ids = {command.name: str(command.id) for command in await room.env.bot.tree.fetch_commands()}
    assert all(ids[name.split()[0]] == number for name, number in links.items())


async def test_help_names_the_commands_before_discord_has_given_them_ids(room):
    room.env.bot.command_ids = {}
    assert "`/play`" in private(await room.run(room.one, "help"))


async def test_privacy_says_what_is_stored_how_to_erase_it_and_whom_to_ask(room):
    app = room.env.bot.application
    app.privacy_policy_url = "https://example.com/privacy"
    page = private(await room.press(room.one, await room.show(room.one, "help"), "Privacy"))
    for phrase in (
        "display name", "daily puzzles", "time zone", "daily post", "private games", "/forgetme",
        "7 days", "365 days", app.owner.name, app.privacy_policy_url,
    ):  # fmt: skip
        assert phrase in page
