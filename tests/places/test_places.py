"""DMs, group DMs and servers without the bot, where it has only interactions' tokens."""

import json

import pytest

from bench.loopback import Route, custom_id
from bench.payloads import (
    BOT_DM,
    DM,
    EPHEMERAL,
    FIRST_USER_ID,
    GROUP_DM,
    HOME,
    SERVER_WITHOUT_BOT,
    User,
)
from cogs.core.ui.writer import Writer
from tests.known import SIXES_SEED
from tests.loopback import each_place_without_bot, running, settled, until

ANN, BOB = FIRST_USER_ID, FIRST_USER_ID + 1
MINUTE, DAY = 60, 24 * 60 * 60


@pytest.fixture
async def discord(discord):
    """Ann has added the app to her account, and Bob has not. No call may be refused."""
    discord.user_install = True
    discord.access.not_installed.add(BOB)
    yield discord
    assert discord.refused_calls == []
    assert "Something went wrong" not in json.dumps([one.message for one in discord.history])


def words(message):
    return json.dumps([message["content"], message["embeds"]], ensure_ascii=False)


def is_private(message):
    return bool(message["flags"] & EPHEMERAL)


async def press(discord, who, message, *labels):
    for label in labels:
        message = await discord.press(who, message, label)
    return message


async def follow_up(discord, place, phrase):
    """Wait for a message with ``phrase``, and return it."""

    def found():
        return [one for one in discord.messages_in(place) if phrase in words(one)]

    await until(found)
    return found()[-1]


async def give_up(discord, who, place, board, label):
    await press(discord, who, board, label)
    await press(discord, who, await follow_up(discord, place, "Give up this game?"), "Confirm")


@each_place_without_bot
async def test_whole_games_of_each_kind_across_a_restart(discord, tmp_path, sql, place):
    """In the bot's DM, Ann plays the computer. Elsewhere Bob joins her, by buttons alone."""
    has_friend = place != BOT_DM
    async with running(discord, tmp_path):
        menu = await discord.command(ANN, "play", place)
        solo = await press(discord, ANN, menu, "Solo Pig")
        poker = await press(discord, ANN, menu, "Dice poker")
        duel = await discord.command(ANN, "pig challenge", place, goal=20, opponent=User(BOB))
        table = await discord.command(ANN, "pig table", place, goal=20)
        if has_friend:
            poker = await press(discord, BOB, menu, "Dice poker")
            duel = await press(discord, BOB, duel, "Accept")
            table = await press(discord, BOB, table, "Join")
        else:
            assert is_private(table)
            assert custom_id(table, "Play the computer")
        await settled(sql)
    sql("UPDATE games SET seed = ?", SIXES_SEED)
    discord.clock_ahead += 20 * MINUTE

    async with running(discord, tmp_path) as bot:
        for board in (solo, duel):
            ended = await press(discord, ANN, board, *["Roll"] * 4, "Hold")
            assert "Seed" in words(await press(discord, ANN, ended, "Review", "Check the dice"))
        poker = await press(discord, ANN, poker, "Keep all")
        if has_friend:
            await press(discord, BOB, poker, "Keep all")
            await press(discord, ANN, table, "Start")
            await follow_up(discord, place, "has started")
            await settled(sql)
            table = await follow_up(discord, place, "ROUND 1")
            for label in ("Roll", "Roll", "Roll", "Hold"):
                await press(discord, ANN, table, label)
                table = await press(discord, BOB, table, label)
            assert "Standings" in words(await press(discord, BOB, table, "Standings"))

        puzzle = await press(discord, ANN, menu, "Daily puzzles")
        for _ in range(5):
            answer = "Keep all" if custom_id(puzzle, "Keep all") else "Hold"
            puzzle = await press(discord, ANN, puzzle, answer, "Next")
        assert not is_private(await press(discord, ANN, puzzle, "Share"))
        assert is_private(await discord.command(ANN, "practice", place))
        for game in ("pig", "duel", "poker", "table", "daily"):
            assert (await discord.command(ANN, "leaderboard", place, game=game))["embeds"]
        assert "Solo Pig" in words(await discord.command(ANN, "profile", place))
        assert (await discord.command(ANN, "profile", place, member=User(BOB)))["content"]
    assert sql("SELECT DISTINCT ending FROM games") == [("finished",)]
    assert sql("SELECT count(*) FROM games") == [(3 + has_friend,)]
    assert Route.BY_ID not in {change.route for change in discord.history}
    assert "ERROR" not in bot.log


async def test_a_friend_resigns_asks_for_a_rematch_and_erases_himself_by_buttons(
    discord, tmp_path, sql
):
    async with running(discord, tmp_path):
        board = await press(
            discord, BOB, await discord.command(ANN, "poker challenge", DM), "Accept"
        )
        await give_up(discord, BOB, DM, board, "Resign")
        rematch = await press(discord, BOB, await follow_up(discord, DM, "resigned"), "Rematch")
        assert f"<@{ANN}>" in rematch["content"]
        way = ("Rules", "More games", "Help", "Privacy", "Forget me", "Confirm")
        assert "Done" in words(await press(discord, BOB, rematch, *way))
    assert sql("SELECT user_id FROM members WHERE user_id NOTNULL") == [(ANN,)]


async def test_pings_are_follow_ups_and_a_slow_game_that_runs_out_has_no_result(
    discord, tmp_path, sql
):
    async with running(discord, tmp_path):
        board = await discord.command(ANN, "poker challenge", GROUP_DM)
        discord.clock_ahead += 20 * MINUTE
        board = await press(discord, BOB, board, "Accept")
        ping = await follow_up(discord, GROUP_DM, "accepted")
        assert ping["content"].endswith(f"/channels/@me/{GROUP_DM.channel_id}/{board['id']}")
        assert (f"<@{ANN}>" in ping["content"], is_private(ping)) == (True, False)
        board = await press(discord, ANN, board, "Keep all")
        await settled(sql)

        discord.clock_ahead += 16 * MINUTE
        await discord.command(ANN, "help", GROUP_DM)  # The bot learns the time from this.
        await until(
            lambda: sql("SELECT deadline > ? FROM games", discord.now() + DAY - 60) == [(1,)]
        )
        sql("UPDATE games SET seed = ?, remind_at = 1, deadline = 2", SIXES_SEED)
        await until(lambda: sql("SELECT ending, forfeit FROM games") == [("expired", None)])
        await settled(sql)
        assert custom_id(discord.messages[board["id"]], "Keep all"), "it waits for the next press"
        assert custom_id(await press(discord, BOB, board, "Keep all"), "Rematch")
    assert not [one for one in discord.messages_in(GROUP_DM) if "move soon" in words(one)]


async def test_a_reply_that_is_forced_private_never_becomes_a_public_board(discord, tmp_path, sql):
    place = SERVER_WITHOUT_BOT
    async with running(discord, tmp_path):
        duel = await press(
            discord, BOB, await discord.command(ANN, "pig challenge", place), "Accept"
        )
        discord.access.forced_private.add(place.channel_id)
        for command in ("pig show", "poker challenge", "pig table"):
            reply = await discord.command(ANN, command, place)
            await until(lambda reply=reply: "only to you" in words(discord.messages[reply["id"]]))
            assert not discord.messages[reply["id"]]["components"]
        solo = await discord.command(ANN, "pig start", place)
        await follow_up(discord, place, "goes on as a private one")
        await press(discord, ANN, solo, "Roll")
        await settled(sql)
    assert sql("SELECT kind, ending, private, board, moves FROM games") == [
        ("duel", None, 0, int(duel["id"]), ""),
        ("poker", "withdrawn", 0, None, ""),
        ("table", "withdrawn", 0, None, ""),
        ("pig", None, 1, int(solo["id"]), "r"),
    ]
    assert custom_id(discord.messages[duel["id"]], "Roll")


async def test_each_place_has_its_own_records_and_a_dm_its_first_users_language(discord, tmp_path):
    roll, quit_game = map(Writer("de").say, ("Roll", "Quit"))
    async with running(discord, tmp_path):
        event = discord.command_event(ANN, "pig start", DM)
        board = await discord.deliver(event | {"locale": "de"})
        await give_up(discord, ANN, DM, await press(discord, ANN, board, roll), quit_game)
        board = discord.messages[board["id"]]
    async with running(discord, tmp_path):
        assert custom_id(await discord.command(ANN, "pig start", DM), roll)
        for place in (GROUP_DM, HOME, SERVER_WITHOUT_BOT):
            assert "Solo Pig" not in words(await discord.command(ANN, "profile", place))
            assert "/channels/" not in words(await discord.command(ANN, "pig show", place))
        moved = board | {"channel_id": str(GROUP_DM.channel_id)}
        review = board["components"][0]["components"][-1]["label"]
        assert "no longer exists" in words(await press(discord, ANN, moved, review))


async def test_no_moderators_command_or_button_works_outside_a_server_with_the_app(
    discord, tmp_path, sql
):
    async with running(discord, tmp_path):
        await press(discord, ANN, await discord.command(ANN, "pig start"), "Quit")
        buttons = [
            (await discord.command(ANN, "stats"), "Export CSV"),
            (await discord.command(ANN, "dicemod reset"), "Confirm"),
        ]
        for place in (BOT_DM, DM, SERVER_WITHOUT_BOT):
            assert "Moderators" not in words(await discord.command(ANN, "help", place))
            for command in ("stats", "dicemod reset"):
                assert not discord.offers(ANN, command, place)
                forced = await discord.deliver(discord.command_event(ANN, command, place))
                assert "for moderators" in words(forced)
            for message, label in buttons:
                moved = message | {"channel_id": str(place.channel_id)}
                assert "for moderators" in words(await press(discord, ANN, moved, label))
    assert sql("SELECT ending FROM games") == [("quit",)]


@pytest.mark.parametrize("is_on", [True, False])
async def test_with_user_install_off_servers_and_the_bots_dm_still_work(discord, tmp_path, is_on):
    discord.user_install = is_on
    async with running(discord, tmp_path):
        offered = [
            discord.offers(ANN, "play", one) for one in (HOME, BOT_DM, DM, SERVER_WITHOUT_BOT)
        ]
        assert offered == [True, True, is_on, is_on]
        guide = await discord.command(ANN, "help", BOT_DM)
    assert ("integration_type=1" in guide["content"]) == is_on
