import re

import pytest

from tests.room import private


@pytest.mark.parametrize("who", ["one", "admin"])
async def test_help_links_every_command_that_the_reader_may_use(room, who):
    who = getattr(room, who)
    guide = private(await room.run(who, "help"))
    links = dict(re.findall(r"</([a-z ]+):(\d+)>", guide))
    assert {*links, "help"} == set(who.available_commands(room.channel))
    ids = {command.name: str(command.id) for command in await room.env.bot.tree.fetch_commands()}
    assert all(ids[name.split()[0]] == number for name, number in links.items())
    assert re.search("Five of.*Four of.*Full.*Straight.*Three.*Two.*One.*Nothing", guide, re.DOTALL)
