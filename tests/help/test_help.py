import re

import pytest

from tests.room import private, text


@pytest.mark.parametrize("who", ["one", "admin"])
async def test_help_links_every_command_that_the_reader_may_use(room, who):
    who = getattr(room, who)
    guide = private(await room.run(who, "help"))
    links = dict(re.findall(r"</([a-z ]+):(\d+)>", guide))
    assert {*links, "help"} == set(who.available_commands(room.channel))
    ids = {command.name: str(command.id) for command in await room.env.bot.tree.fetch_commands()}
    assert all(ids[name.split()[0]] == number for name, number in links.items())


async def test_help_is_short_and_leads_to_each_games_rules(room):
    guide = await room.show(room.one, "help")
    for phrase in ("Par is", "seal", "turn on embeds"):
        assert phrase in text(guide)
    assert not guide.embeds
    assert len(text(guide).splitlines()) < 16
    for at, phrase in enumerate(("as few turns", "Take turns", "shares one die", "five dice")):
        assert phrase in private(await room.press(room.one, guide, at))


async def test_help_names_the_commands_before_discord_has_given_them_ids(room):
    room.env.bot.command_ids = {}
    assert "`/pig start`" in private(await room.run(room.one, "help"))


async def test_privacy_says_what_is_stored_how_to_erase_it_and_whom_to_ask(room):
    app = room.env.bot.application
    app.privacy_policy_url = "https://example.com/privacy"
    page = private(await room.press(room.one, await room.show(room.one, "help"), "Privacy"))
    for phrase in ("display name", "/forgetme", "7 days", app.owner.name, app.privacy_policy_url):
        assert phrase in page
