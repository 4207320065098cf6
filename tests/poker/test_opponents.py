"""With no members intent, all that the bot knows of an opponent comes inside the interaction."""

import json

from bench import payloads
from bench.loopback import custom_id
from bench.payloads import EPHEMERAL, FIRST_USER_ID
from tests.loopback import running

CHALLENGER, OPPONENT = FIRST_USER_ID, FIRST_USER_ID + 1


def challenge(discord, *, in_server):
    event = discord.command_event(CHALLENGER, "poker challenge")
    data = event["data"]
    data["options"][0]["options"] = [{"name": "opponent", "type": 6, "value": str(OPPONENT)}]
    data["resolved"] = {"users": {OPPONENT: payloads.user(OPPONENT)}}
    if in_server:
        data["resolved"]["members"] = {OPPONENT: {"roles": [], "flags": 0, "permissions": "0"}}
    return event


async def test_a_member_never_seen_before_plays_a_challenge_across_a_kill(discord, tmp_path, sql):
    async with running(discord, tmp_path):
        board = await discord.deliver(challenge(discord, in_server=True))
    assert f"<@{OPPONENT}>" in board["content"]

    async with running(discord, tmp_path):
        board = await discord.press(OPPONENT, board, "Accept")
        for player in (CHALLENGER, OPPONENT):
            board = await discord.press(player, board, "Keep")
    assert custom_id(board, "Review")
    assert sql("SELECT ending FROM games") == [("finished",)]


async def test_a_user_from_outside_the_server_cannot_be_challenged(discord, tmp_path, sql):
    async with running(discord, tmp_path):
        answer = await discord.deliver(challenge(discord, in_server=False))
    assert answer["flags"] & EPHEMERAL
    assert "not in this server" in json.dumps(answer)
    assert sql("SELECT count(*) FROM games") == [(0,)]
