"""Standings in DMs, and in servers that have not added the bot."""

from bench.payloads import FIRST_USER_ID, HOME, WITHOUT_BOT, User
from tests.loopback import running

ANN, BOB = FIRST_USER_ID, FIRST_USER_ID + 1


async def test_each_place_has_standings_of_its_own(discord, tmp_path):
    discord.user_install = True
    async with running(discord, tmp_path):
        for place in WITHOUT_BOT:
            board = await discord.command(ANN, "pig start", place)
            await discord.press(ANN, board, "Roll")
            await discord.press(ANN, await discord.command(ANN, "pig quit", place), "Confirm")

            profile = await discord.command(BOB, "profile", place, member=User(ANN))
            assert "has played 1 game here" in profile["content"]
            leaderboard = await discord.command(ANN, "leaderboard", place, game="pig")
            leaderboard = await discord.press(ANN, leaderboard, "This week")
            assert "on average in 1 game" in leaderboard["embeds"][0]["description"]
        assert "no results here" in (await discord.command(ANN, "profile", HOME))["content"]
    assert discord.refused_calls == []
