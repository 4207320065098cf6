import re

import pytest

from tests.room import private, text

MANAGERS_ONLY = {f"dicemod {one}" for one in ("daily", "timezone", "language", "forget", "reset")}


@pytest.mark.parametrize(
    ("who", "refused"), [("one", set()), ("mod", MANAGERS_ONLY), ("admin", set())]
)
async def test_help_links_just_the_commands_that_the_reader_may_use(room, who, refused):
    who = getattr(room, who)
    guide = private(await room.run(who, "help"))
    links = dict(re.findall(r"</([a-z ]+):(\d+)>", guide))
    assert list(links)[:2] == ["daily", "practice"]
    assert {*links, "help"} == set(who.available_commands(room.channel)) - refused
    ids = {command.name: str(command.id) for command in await room.env.bot.tree.fetch_commands()}
    assert all(ids[name.split()[0]] == number for name, number in links.items())


async def test_help_is_short_and_leads_to_each_games_rules(room):
    guide = await room.show(room.one, "help")
    for phrase in ("Par is", "seal", "Turn on embeds", "`goal`", "`private`", "`pace`"):
        assert phrase in text(guide)
    assert not guide.embeds
    assert len(text(guide).splitlines()) < 20
    for at, phrase in enumerate(("as few turns", "Take turns", "shares one die", "five dice")):
        assert phrase in private(await room.press(room.one, guide, at))


async def test_help_names_the_commands_before_discord_has_given_them_ids(room):
    room.env.bot.command_ids = {}
    assert "`/pig start`" in private(await room.run(room.one, "help"))


async def test_privacy_says_what_is_stored_how_to_erase_it_and_whom_to_ask(room):
    app = room.env.bot.application
    app.privacy_policy_url = "https://example.com/privacy"
    page = private(await room.press(room.one, await room.show(room.one, "help"), "Privacy"))
    for phrase in (
        "display name", "daily puzzles", "time zone", "daily post", "Private games", "/forgetme",
        "7 days", "24 hours", app.owner.name, app.privacy_policy_url,
    ):  # fmt: skip
        assert phrase in page
