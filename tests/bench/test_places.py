"""The loopback's DMs, servers without the bot, installs and permissions, with no bot of ours."""

import pytest
from discord import Permissions

from bench.loopback import RefusedCall
from bench.payloads import (
    BOT_DM,
    BOT_ID,
    DM,
    EPHEMERAL,
    FIRST_USER_ID,
    GROUP_DM,
    HOME,
    SERVER_WITHOUT_BOT,
    Place,
    User,
)
from tests.bench.clients import call, plain_client, session
from tests.loopback import each_place_without_bot

ANN, BOB = FIRST_USER_ID, FIRST_USER_ID + 1
OWNERS = "authorizing_integration_owners"
BUTTON = [{"type": 1, "components": [{"type": 2, "style": 1, "label": "Go", "custom_id": "go"}]}]
NEW_MESSAGE, UPDATE = 4, 7


@pytest.fixture
async def discord(discord):
    discord.user_install = True
    async with session(discord):
        yield discord


async def answer(discord, event, kind=NEW_MESSAGE, **data):
    """Return the message, whether the response calls it private, and the token's webhook."""
    await discord.send(event)
    path = f"/interactions/{event['id']}/{event['token']}/callback?with_response=1"
    _, body = await call(discord, "POST", path, type=kind, data={"components": BUTTON} | data)
    is_private = body["interaction"]["response_message_ephemeral"]
    return body["resource"]["message"], is_private, f"/webhooks/{BOT_ID}/{event['token']}"


async def register(discord, **fields):
    path = f"/applications/{BOT_ID}/commands"
    return await call(discord, "PUT", path, [{"name": "pig"} | fields])


@pytest.mark.parametrize(
    ("place", "context", "channel_type", "app_permissions", "owners"),
    [
        (BOT_DM, 1, 1, "442368", {"0": "0", "1": str(ANN)}),
        (DM, 2, 1, "180224", {"1": str(ANN)}),
        (GROUP_DM, 2, 3, "180224", {"1": str(ANN)}),
    ],
)
async def test_a_dm_has_a_user_and_nothing_of_a_server(
    discord, place, context, channel_type, app_permissions, owners
):
    event = discord.command_event(ANN, "pig challenge", place, opponent=User(BOB))
    assert (event["context"], event[OWNERS]) == (context, owners)
    assert (event["user"]["id"], event["app_permissions"]) == (str(ANN), app_permissions)
    assert event["channel"] == {"id": str(place.channel_id), "type": channel_type}
    assert not event.keys() & {"member", "guild", "guild_id", "guild_locale"}
    assert event["data"]["resolved"].keys() == {"users"}


async def test_a_server_without_the_bot_lends_the_app_its_members_permissions(discord):
    discord.access.deny(SERVER_WITHOUT_BOT, "embed_links", user_id=ANN)
    event = discord.command_event(ANN, "pig challenge", SERVER_WITHOUT_BOT, opponent=User(BOB))
    assert (event["context"], event[OWNERS]) == (0, {"1": str(ANN)})
    assert event["guild"]["id"] == event["guild_id"] == str(SERVER_WITHOUT_BOT.guild_id)
    assert event["app_permissions"] == event["member"]["permissions"]
    assert not Permissions(int(event["app_permissions"])).embed_links
    assert event["data"]["resolved"].keys() == {"users", "members"}


async def test_the_owners_are_the_installs_that_a_user_has(discord):
    discord.access.in_no_server.add(ANN)
    discord.access.not_installed.add(BOB)
    owners = [
        discord.command_event(user, "pig", place)[OWNERS]
        for place in (BOT_DM, HOME)
        for user in (ANN, BOB)
    ]
    by_ann, by_server = {"1": str(ANN)}, {"0": str(HOME.guild_id)}
    assert owners == [by_ann, {"0": "0"}, by_server | by_ann, by_server]


@each_place_without_bot
async def test_discord_py_can_answer_there(discord, place, monkeypatch):
    async with plain_client(discord, monkeypatch) as client:
        heard = client.wait_for("interaction")
        answered = await discord.send(discord.command_event(ANN, "pig", place))
        interaction = await heard
        response = await interaction.response.send_message("Hello")
        assert client.get_guild(place.guild_id) is None
    assert (interaction.user.id, interaction.channel_id) == (ANN, place.channel_id)
    assert not response.is_ephemeral()
    assert discord.messages_in(place) == [await answered]
    assert discord.refused_calls == []


@pytest.mark.parametrize("place", [DM, GROUP_DM, SERVER_WITHOUT_BOT])
async def test_a_friend_with_no_install_has_only_buttons(discord, place):
    discord.access.not_installed.add(BOB)
    with pytest.raises(ValueError, match="does not offer /pig start"):
        await discord.command(BOB, "pig start", place)
    message, _, _ = await answer(discord, discord.command_event(ANN, "pig start", place))
    for _ in range(2):  # The second press is on a message that the friend's own press made.
        press = discord.press_event(BOB, message, "Go")
        assert press[OWNERS] == {"1": str(ANN)}
        assert press.get("member", press)["user"]["id"] == str(BOB)
        message, _, _ = await answer(discord, press)


@pytest.mark.parametrize(("place", "allowed"), [(DM, 5), (SERVER_WITHOUT_BOT, 5), (HOME, 7)])
async def test_a_users_install_alone_has_five_follow_ups(discord, place, allowed):
    _, _, webhook = await answer(discord, discord.command_event(ANN, "pig", place))
    for _ in range(7):
        await call(discord, "POST", webhook, content="ping")
    assert len(discord.messages_in(place)) == 1 + allowed
    assert discord.refused_calls == [RefusedCall("POST", webhook, 400, 40094)] * (7 - allowed)


async def test_a_token_edits_its_own_messages_for_fifteen_minutes(discord):
    other, _, _ = await answer(discord, discord.command_event(ANN, "pig", DM), content="other")
    _, _, webhook = await answer(discord, discord.command_event(ANN, "pig", DM))
    _, follow_up = await call(discord, "POST", webhook)
    for seconds, content in ((14 * 60, "in time"), (15 * 60 + 1, "late")):
        discord.clock_ahead = seconds
        for message_id in (other["id"], "@original", follow_up["id"]):
            await call(discord, "PATCH", f"{webhook}/messages/{message_id}", content=content)
    await call(discord, "POST", webhook, content="late")
    assert [one["content"] for one in discord.messages_in(DM)] == ["other", "in time", "in time"]
    assert [one[2:] for one in discord.refused_calls] == [(404, 10008)] + [(401, 50027)] * 4


@each_place_without_bot
async def test_the_bots_own_token_is_refused(discord, place):
    message, _, _ = await answer(discord, discord.command_event(ANN, "pig", place))
    path = f"/channels/{place.channel_id}/messages"
    await call(discord, "POST", path, content="x")
    await call(discord, "PATCH", f"{path}/{message['id']}", content="x")
    assert [one[2:] for one in discord.refused_calls] == [(403, 50001)] * 2
    assert discord.messages_in(place) == [message]


@pytest.mark.parametrize("lacking", ["use_external_apps", "send_messages", None])
async def test_a_reply_can_be_forced_private(discord, lacking):
    place = SERVER_WITHOUT_BOT
    public, _, _ = await answer(discord, discord.command_event(ANN, "pig", place))
    if lacking:
        discord.access.deny(place, lacking)
    else:
        discord.access.forced_private.add(place.channel_id)
    _, is_private, webhook = await answer(discord, discord.command_event(ANN, "pig", place))
    assert is_private
    await call(discord, "PATCH", f"{webhook}/messages/@original", flags=0)
    _, is_private, webhook = await answer(discord, discord.press_event(ANN, public, "Go"), UPDATE)
    assert not is_private
    await call(discord, "POST", webhook, content="ping")
    assert [one["flags"] for one in discord.messages_in(place)] == [0, EPHEMERAL, EPHEMERAL]


async def test_commands_may_list_only_the_installs_that_are_on(discord):
    assert (await register(discord, integration_types=[0, 1]))[0].ok
    discord.user_install = False
    _, application = await call(discord, "GET", "/oauth2/applications/@me")
    assert application["integration_types_config"].keys() == {"0"}
    assert (await register(discord, integration_types=[0]))[0].ok
    assert (await register(discord, integration_types=[0, 1]))[1]["code"] == 50035
    assert discord.commands[None][0]["integration_types"] == [0]


@pytest.mark.parametrize(
    ("contexts", "installs", "offered"),
    [
        ([0], [0], [HOME]),
        ([0, 1], [0], [HOME, BOT_DM]),
        ([0], [0, 1], [HOME, SERVER_WITHOUT_BOT]),
        ([0, 1, 2], [0, 1], [HOME, BOT_DM, DM, SERVER_WITHOUT_BOT]),
    ],
)
async def test_a_command_is_offered_where_it_is_registered(discord, contexts, installs, offered):
    await register(discord, contexts=contexts, integration_types=installs)
    places = [HOME, BOT_DM, DM, SERVER_WITHOUT_BOT]
    assert [at for at in places if discord.offers(ANN, "pig start", at)] == offered


async def test_interactions_and_overwrites_agree_on_permissions(discord, monkeypatch):
    discord.access.deny(HOME, "send_messages", "embed_links")
    discord.access.deny(HOME, "embed_links", user_id=BOT_ID)
    discord.access.not_moderators.add(BOB)
    async with plain_client(discord, monkeypatch) as client:
        heard = client.wait_for("interaction")
        await discord.send(discord.command_event(BOB, "pig"))
        interaction = await heard
    member, bot = interaction.permissions, interaction.app_permissions
    assert member.use_application_commands
    assert not any((member.send_messages, member.manage_messages, member.manage_guild))
    assert (bot.send_messages, bot.embed_links) == (True, False)
    assert interaction.channel.permissions_for(interaction.user) == member
    assert interaction.channel.permissions_for(interaction.guild.me) == bot


async def test_the_bots_permissions_limit_its_calls(discord):
    thread = Place(HOME.channel_id + 1, parent_id=HOME.channel_id)
    await discord.create_channel(thread)
    for lacking, codes in (
        (["send_messages"], [50013, None]),
        (["send_messages_in_threads"], [None, 50013]),
        (["view_channel"], [50001, 50001]),
        ([], [None, None]),
    ):
        discord.access.deny(HOME, *lacking, user_id=BOT_ID)
        for place, code in zip((HOME, thread), codes, strict=True):
            _, body = await call(discord, "POST", f"/channels/{place.channel_id}/messages")
            assert body.get("code") == code
