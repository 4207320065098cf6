"""Which game a `/pig` command means: the one here that the caller last acted in."""

from tests.known import COUNTING_SEED, TRANSCRIPT_SEED
from tests.room import is_link_to, labels, private, text


async def test_commands_follow_the_game_last_acted_in(room):
    solo = await room.show(room.one, "pig start", COUNTING_SEED)
    duel = await room.duel(TRANSCRIPT_SEED)
    board = await room.show(room.one, "pig roll")
    assert is_link_to(duel, board)
    await room.press(room.one, solo, "Roll")
    assert "Turn over. No score." in text(await room.show(room.one, "pig roll"))
    assert "🐷 Solo Pig · Goal: 20" in private(await room.run(room.one, "pig quit"))
    await room.press(room.two, board, "Roll", "Hold")  # That is no act of One's.
    assert "Game Score" in text(await room.show(room.one, "pig show"))
    await room.press(room.one, board, "Roll")
    assert "Pig duel" in private(await room.run(room.one, "pig quit"))
    await room.run(room.one, "pig start")
    assert "Game Score" in text(await room.show(room.one, "pig roll"))


async def test_quit_withdraws_a_new_challenge_and_leaves_the_solo_game(room):
    solo = await room.show(room.one, "pig start")
    await room.press(room.one, solo, "Roll")
    challenge = await room.show(room.one, "pig challenge", opponent=room.two)
    assert "One withdrew" in text(await room.show(room.one, "pig quit"))
    assert not labels(challenge)
    assert labels(solo)[0] == ["Roll", "Hold"]


async def test_roll_looks_only_at_games_under_way(room):
    await room.run(room.one, "pig table")
    assert "not started" in private(await room.run(room.one, "pig roll"))
    await room.run(room.one, "pig start", COUNTING_SEED)
    await room.run(room.one, "pig challenge")
    await room.run(room.one, "pig table")
    assert "Die: 4" in text(await room.show(room.one, "pig roll"))


async def test_a_challenge_to_the_caller_comes_last_and_show_links_to_it(room):
    await room.run(room.two, "pig start")
    challenge = await room.show(room.one, "pig challenge", opponent=room.two)
    shown = await room.run(room.two, "pig show")
    assert "Game Score" in text(shown.response)
    assert private(shown).endswith(f"Pig duel · One · your move · {link(room, challenge)}")


async def test_show_with_no_game_here_leads_to_those_elsewhere(room):
    there = room.guild.create_text_channel("there")
    poker = await room.poker(where=there)
    await room.run(room.two, "pig start", where=there, private=True)
    await room.elsewhere().duel()
    channel = f"https://discord.com/channels/{room.guild.id}/{there.id}"
    for command in ("pig show", "poker show"):
        _, _, *games = private(await room.run(room.two, command)).splitlines()
        assert games == [
            f"🐷 Solo Pig · your move · {channel}",
            f"🎲 Dice poker · One · their move · {channel}/{poker.id}",
        ]


def link(room, message):
    return f"https://discord.com/channels/{room.guild.id}/{room.channel.id}/{message.id}"
