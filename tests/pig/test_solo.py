import pytest
import simcord

from tests.known import COUNTING_SEED, TRANSCRIPT_SEED, seed_for
from tests.room import DAY, HOUR, button, is_link_to, labels, pinged, private, text

SIXES = seed_for(6, 6, 6, 6)
ONE_TURN = ["Roll"] * 4 + ["Hold"]


async def test_a_whole_game_shows_each_phrase_in_turn(room):
    board = await room.show(room.one, "pig start", TRANSCRIPT_SEED)
    assert not board.ephemeral
    assert not pinged(board)
    assert labels(board) == [["Roll", "Hold"], ["Rules", "Quit"]]
    for presses, *phrases in [
        ([], "Goal: 20", "TURN 1", "Game Score: 0"),
        (["Roll"], "TURN 2", "Die: 1", "Turn over. No score."),
        (["Roll", "Roll"], "TURN 2", "2 4\n", "Die: 4", "Running score this turn: 6"),
        (["Hold"], "TURN 3", "Game Score: 6", "Score Banked This Turn: 6"),
        (["Roll"] * 4, "TURN 4", "Game Score: 6", "Running score this turn: 9"),
        (["Hold", "Roll"], "TURN 5", "Game Score: 15", "Die: 4"),
        (["Roll", "Hold"], "final score of 24 in 5 turns", "does not beat par", "2.66"),
    ]:
        for label in presses:
            await room.press(room.one, board, label)
        for phrase in [*phrases, "One", "Seal: 020f8c9df04e7d7eea04956e898dfec2"]:
            assert phrase in text(board)
    assert labels(board) == [["Review"], ["Play again", "Play to 50"]]


async def test_the_line_about_the_last_turn_goes_with_the_next_move(room):
    board = await room.show(room.one, "pig start", TRANSCRIPT_SEED)
    await room.press(room.one, board, "Roll", "Roll")
    assert "Turn over" not in text(board)


async def test_hold_is_offered_only_with_a_running_score(room):
    board = await room.show(room.one, "pig start", SIXES)
    disabled = [button(board, "Hold")["disabled"]]
    for label in ("Roll", "Hold"):
        await room.press(room.one, board, label)
        disabled.append(button(board, "Hold")["disabled"])
    assert disabled == [True, False, True]


async def test_the_board_says_when_a_hold_would_finish(room):
    board = await room.show(room.one, "pig start", SIXES, goal=24)
    await room.press(room.one, board, "Roll", "Roll", "Roll")
    assert "finish" not in text(board)
    await room.press(room.one, board, "Roll")
    assert "Hold now to finish" in text(board)
    await room.press(room.one, board, "Hold")
    assert "final score of 24 in 1 turn." in text(board)


@pytest.mark.parametrize("presses", [["Roll"], ONE_TURN, ["Quit"]])
async def test_a_move_is_exactly_one_call_to_discord(room, presses):
    board = await room.show(room.one, "pig start", SIXES)
    before = len(room.env.http_requests)
    await room.press(room.one, board, *presses)
    await room.wait(30)
    assert [call.json["type"] for call in room.env.http_requests[before:]] == [7] * len(presses)


@pytest.mark.parametrize("goal", [19, 101])
async def test_discord_is_told_the_range_of_goals(room, goal):
    with pytest.raises(simcord.SetupError, match="goal"):
        await room.run(room.one, "pig start", goal=goal)


async def test_commands_post_a_new_board_and_the_old_one_shrinks_to_a_link(room):
    board = await room.show(room.one, "pig start", SIXES)
    for command, phrase in [
        ("pig roll", "Die: 6"),
        ("pig hold", "Score Banked This Turn: 6"),
        ("pig show", "Game Score: 6"),
    ]:
        old, board = board, await room.show(room.one, command)
        assert phrase in text(board)
        assert labels(board)
        assert is_link_to(old, board)


@pytest.mark.parametrize("command", ["pig roll", "pig hold", "pig quit", "pig show"])
async def test_a_command_needs_a_game_in_this_channel(room, command):
    await room.run(room.one, "pig start", where=room.guild.create_text_channel("other"))
    assert "/pig start" in private(await room.run(room.one, command))


async def test_holding_nothing_is_refused(room):
    board = await room.show(room.one, "pig start")
    assert "Roll first" in private(await room.run(room.one, "pig hold"))
    assert room.sql("SELECT moves FROM games") == [("",)]
    assert labels(board)


async def test_starting_again_brings_back_the_live_game_and_says_if_its_goal_differs(room):
    first = await room.show(room.one, "pig start", SIXES, goal=30)
    await room.press(room.one, first, "Roll")
    before = text(first)
    for options in ({}, {"goal": 30}):
        again = await room.run(room.one, "pig start", **options)
        assert (text(again.response), again.followups) == (before, [])
    assert "Its goal is 30" in private(await room.run(room.one, "pig start", goal=50))


async def test_the_opening_board_teaches_and_every_live_board_has_as_many_lines(room):
    board = await room.show(room.one, "pig start", TRANSCRIPT_SEED)
    assert "fewest turns" in text(board)
    assert "A 1 loses" in text(board)
    heights = {text(board).count("\n")}
    for move in "rrrhrrrrhrr":
        await room.press(room.one, board, {"r": "Roll", "h": "Hold"}[move])
        heights.add(text(board).count("\n"))
    assert len(heights) == 1
    assert "A 1 loses" not in text(board)


async def test_the_track_has_squares_for_banked_points_and_diamonds_for_those_at_risk(room):
    board = await room.show(room.one, "pig start", SIXES)
    await room.press(room.one, board, "Roll", "Hold", "Roll", "Roll")
    assert "🟩" * 3 + "🔶" * 6 + "▫️" in text(board)
    assert "🟩 is banked and 🔶 is still at risk" in private(
        await room.press(room.two, board, "Rules")
    )


@pytest.mark.parametrize(("goal", "is_offered"), [(29, True), (30, False)])
async def test_play_to_50_is_offered_after_a_goal_without_real_choices(room, goal, is_offered):
    board = await room.show(room.one, "pig start", seed_for(6, 6, 6, 6, 6), goal=goal)
    await room.press(room.one, board, *["Roll"] * 5, "Hold")
    assert "beats par!" in text(board)
    assert any("Play to 50" in row for row in labels(board)) == is_offered


@pytest.mark.parametrize("is_private", [False, True])
async def test_play_to_50_starts_such_a_game_in_a_new_message(room, is_private):
    board = await room.show(room.one, "pig start", SIXES, private=is_private)
    await room.press(room.one, board, *ONE_TURN)
    new = (await room.press(room.one, board, "Play to 50")).response
    assert "Goal: 50" in text(new)
    assert new.ephemeral == is_private
    assert "final score of 24" in text(board)


async def test_a_double_click_on_the_last_hold_shows_the_result(room):
    board = await room.show(room.one, "pig start", SIXES)
    await room.press(room.one, board, *ONE_TURN[:-1])
    hold = button(board, "Hold")["custom_id"]
    for _ in range(2):
        result = await room.send(room.one, board, hold)
        assert not result.ephemeral
        assert not result.followups
        assert "final score of 24 in 1 turn" in text(board)
    assert room.sql("SELECT count(*) FROM results") == [(1,)]


async def test_quit_asks_first_and_says_what_it_costs(room):
    board = await room.show(room.one, "pig start", SIXES)
    await room.press(room.one, board, "Roll")
    asked = await room.press(room.one, board, "Quit")
    assert "It counts as 4 turns: 1 so far, plus 3 for leaving" in private(asked)
    confirm = button(asked.response, "Confirm")["custom_id"]
    await room.press(room.one, asked.response, "Cancel")
    assert labels(board)[0] == ["Roll", "Hold"]
    await room.give_up(room.one, board)
    assert "One quit this game" in text(board)
    assert labels(board) == [["Review"], ["Play again", "Play to 50"]]
    assert "already over" in private(await room.send(room.one, asked.response, confirm))


async def test_a_private_game_stays_private_through_every_command_and_play_again(room):
    board = await room.show(room.one, "pig start", SIXES, private=True)
    for command in ("pig roll", "pig start", "pig show", "pig hold"):
        old, board = board, await room.show(room.one, command)
        assert not labels(old)
    board = (await room.press(room.one, await room.show(room.one, "pig quit"), "Confirm")).response
    board = (await room.press(room.one, board, "Play again")).response
    await room.press(room.one, board, "Roll")
    await room.wait(HOUR)  # No earlier token is left to edit the board with.
    ended = (await room.give_up(room.one, board)).response
    assert labels(ended) == [["Review"], ["Play again", "Play to 50"]]
    assert not labels(board)
    await room.press(room.one, ended, "Play again")
    await room.wait(2 * DAY)
    assert room.channel.history(viewer=room.two) == []
    assert room.requests("PATCH", "^/channels") + room.requests("POST", "^/channels") == []


async def test_a_public_game_stays_public_and_says_so(room):
    await room.run(room.one, "pig start")
    result = await room.run(room.one, "pig start", private=True)
    assert labels(result.response)
    assert "everyone can see" in private(result)


async def test_a_long_turn_shows_all_its_dice(room):
    board = await room.show(room.one, "pig start", COUNTING_SEED, goal=100)
    await room.press(room.one, board, *["Roll"] * 12)
    assert "## 2 6 5 2 2 6 2 4 2 6\n" in text(board)


async def test_quitting_before_a_roll_counts_for_nothing(room):
    board = await room.show(room.one, "pig start")
    await room.press(room.one, board, "Quit")
    assert labels(board) == [["Play again", "Play to 50"]]
    assert "no results here yet" in text(await room.show(room.one, "profile"))


async def test_play_again_is_for_whoever_presses_it(room):
    board = await room.show(room.one, "pig start", goal=35)
    await room.press(room.one, board, "Roll")
    await room.give_up(room.one, board)
    new = (await room.press(room.two, board, "Play again")).response
    assert new.id != board.id
    assert "Goal: 35" in text(new)
    assert "Two" in text(new)
    assert is_link_to(new, (await room.press(room.two, board, "Play again")).response)


@pytest.mark.parametrize("label", ["Roll", "Hold", "Quit"])
async def test_someone_elses_press_gets_a_private_reply(room, label):
    board = await room.show(room.one, "pig start", SIXES)
    await room.press(room.one, board, "Roll")
    assert "/pig start" in private(await room.press(room.two, board, label))
    assert room.sql("SELECT moves, ending FROM games") == [("r", None)]


async def test_several_people_play_in_one_channel(room):
    players = (room.one, room.two, room.three)
    boards = [await room.show(who, "pig start", SIXES) for who in players]
    await room.poker()
    for rolls, (who, board) in enumerate(zip(players, boards, strict=True), start=1):
        await room.press(who, board, *["Roll"] * rolls)
    for board, score in zip(boards, (6, 12, 18), strict=True):
        assert f"Running score this turn: {score}" in text(board)


async def test_threads_forum_posts_and_voice_chats_are_channels_of_their_own(room):
    forum = room.guild.create_forum_channel("forum")
    await room.env.settle()
    await room.env.bot.get_channel(forum.id).create_thread(name="post", content="post")
    room.env.backend.create_thread(room.channel.id, "thread", room.one.id)
    voice = room.guild.create_voice_channel("voice")
    for place in (room.channel, *room.channel.threads, *forum.threads, voice):
        board = await room.show(room.one, "pig start", SIXES, where=place)
        await room.press(room.one, board, "Roll")
        assert "Running score this turn: 6" in text(board)
    assert room.sql("SELECT count(DISTINCT channel_id) FROM games") == [(4,)]


async def test_a_deleted_board_comes_back_as_it_stood(room):
    board = await room.show(room.one, "pig start", SIXES)
    await room.press(room.one, board, "Roll", "Roll")
    embeds = board.embeds
    await room.mod.delete(board)
    assert (await room.show(room.one, "pig start")).embeds == embeds
    assert "Running score this turn: 18" in text(await room.show(room.one, "pig roll"))


async def test_a_restart_loses_nothing(room):
    board = await room.show(room.one, "pig start", SIXES)
    await room.press(room.one, board, "Roll", "Roll")
    await room.restart()
    await room.press(room.one, board, "Roll", "Roll", "Hold")
    await room.restart()
    assert "Accuracy: 100%" in private(await room.press(room.one, board, "Review"))


@pytest.mark.parametrize(("goal", "costs_accuracy"), [(49, False), (50, True)])
async def test_quitting_names_the_whole_cost_and_then_what_it_did_cost(room, goal, costs_accuracy):
    board = await room.show(room.one, "pig start", TRANSCRIPT_SEED, goal=goal)
    await room.press(room.one, board, "Roll")
    asked = await room.run(room.one, "pig quit")
    assert f"Pig · Goal: {goal}\nIt counts as 9 turns: 2 so far, plus 7" in private(asked)
    assert ("0% accuracy" in private(asked)) == costs_accuracy
    await room.press(room.one, board, "Roll", "Hold")
    await room.press(room.one, asked.response, "Confirm")
    assert "It counts as 10 turns: 3 so far, plus 7" in text(asked.response)
    assert ("0% accuracy" in text(asked.response)) == costs_accuracy
    assert room.sql("SELECT turns, skill FROM results") == [(3, 0)]


async def test_a_hold_that_would_finish_is_played_when_time_runs_out(room):
    board = await room.show(room.one, "pig start", SIXES)
    await room.press(room.one, board, *ONE_TURN[:-1])
    await room.wait(DAY + 1)
    assert "final score of 24 in 1 turn" in text(board)


async def test_a_game_is_abandoned_at_2000_moves(room):
    await room.run(room.one, "pig start", COUNTING_SEED, goal=100)
    room.sql("UPDATE games SET moves = ?", "r" * 1998)
    assert labels(await room.show(room.one, "pig roll"))[0] == ["Roll", "Hold"]
    assert "2,000 moves is the most" in text(await room.show(room.one, "pig roll"))
    assert room.sql("SELECT status FROM results") == [("abandoned",)]


async def test_a_member_has_at_most_50_live_games_in_a_server(room):
    lobby = await room.show(room.two, "pig table")
    challenge = await room.show(room.two, "poker challenge")
    for number in range(50):
        place = room.guild.create_text_channel(str(number))
        assert labels(await room.show(room.one, "pig start", where=place))
    for refused in (
        await room.run(room.one, "pig start"),
        await room.run(room.one, "pig challenge", opponent=room.computer),
        await room.press(room.one, lobby, "Join"),
        await room.press(room.one, challenge, "Accept"),
    ):
        assert "50 live games" in private(refused)
    assert labels(await room.show(room.one, "pig start", where=place)), "one can be brought back"
    listed = private(await room.run(room.one, "pig show"))
    assert listed.endswith("And 38 more games.")
    assert len(listed) <= 2000


async def test_quit_says_when_hold_would_win(room):
    board = await room.show(room.one, "pig start", SIXES)
    await room.press(room.one, board, *["Roll"] * 3)
    assert "would win" not in private(await room.press(room.one, board, "Quit"))
    await room.press(room.one, board, "Roll")
    assert "Hold would win now" in private(await room.press(room.one, board, "Quit"))
