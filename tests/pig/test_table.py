import json
import re

import pytest

from cogs.core.ui.languages import ENGLISH, LANGUAGES, catalogue
from cogs.core.ui.width import width
from dicecore import table
from dicecore.dice import seal, stream
from tests.known import COUNTING_SEED, SIXES_SEED
from tests.room import MINUTE, button, is_link_to, labels, private, text


async def choose(room, board, choices):
    """Have One, Two and Three each roll, hold, or do nothing, after a moment's thought."""
    await room.env.advance_time(1.01)
    for who, choice in zip((room.one, room.two, room.three), choices, strict=False):
        if choice != "-":
            await room.press(who, board, {"r": "Roll", "h": "Hold"}[choice])


def seated(board):
    return re.findall("🪑 (.+)", text(board))


async def test_joining_leaving_and_starting(room):
    board = await room.show(room.one, "pig table")
    assert labels(board) == [["Start", "Join"], ["Play the computer"], ["Rules", "Leave"]]
    assert "needs two players" in private(await room.press(room.one, board, "Start"))
    assert "already at this table" in private(await room.press(room.one, board, "Join"))
    assert "Press Join" in private(await room.press(room.two, board, "Start"))
    for who in (room.two, room.three):
        await room.press(who, board, "Join")
    assert "first player" in private(await room.press(room.two, board, "Start"))
    await room.press(room.one, board, "Leave")
    assert "One\n" not in text(board)
    join = button(board, "Join")["custom_id"]
    await room.press(room.two, board, "Start")
    assert "ROUND 1" in text(board)
    assert "press Play again" in private(await room.send(room.one, board, join))


async def test_a_table_takes_twenty_and_the_next_member_opens_another(room):
    board = await room.show(room.one, "pig table")
    for number in range(19):
        await room.press(room.member(f"Player{number}"), board, "Join")
    join = button(board, "Join")
    assert join["disabled"]
    refused = await room.send(room.two, board, join["custom_id"])
    assert "no seat" in private(refused)
    other = (await room.press(room.two, refused.response, "Pig table")).response
    assert seated(other) == ["Two"]
    assert is_link_to(other, await room.show(room.two, "pig table"))


async def test_the_command_joins_the_fullest_table_to_that_goal_and_brings_it_back(room):
    small = await room.show(room.one, "pig table", goal=20)
    large = await room.show(room.two, "pig table", goal=30)
    await room.press(room.three, large, "Join")
    board = await room.show(room.mod, "pig table")
    assert seated(board) == ["Two", "Three", "Mod"]
    assert is_link_to(large, board)
    board = await room.show(room.admin, "pig table", goal=20)
    assert seated(board) == ["One", "Admin"]
    assert is_link_to(small, board)


async def test_join_gets_a_member_up_from_a_table_that_has_not_started(room):
    board = await room.show(room.one, "pig table", goal=20)
    other = await room.show(room.two, "pig table", goal=30)
    await room.press(room.three, other, "Join")
    await room.press(room.two, board, "Join")
    await room.wait(2)
    assert (seated(board), seated(other)) == (["One", "Two"], ["Three"])
    await room.press(room.three, board, "Join")
    await room.wait(2)
    assert seated(board) == ["One", "Two", "Three"]
    assert "closed" in other.content


async def test_join_is_refused_to_a_member_who_is_playing_at_another_table(room):
    await room.table(SIXES_SEED, room.one, room.two)
    lobby = await room.show(room.three, "pig table")
    assert "already have a game" in private(await room.press(room.two, lobby, "Join"))
    assert seated(lobby) == ["Three"]


async def test_someone_alone_can_play_the_computer_to_the_tables_goal(room):
    lobby = await room.show(room.one, "pig table", goal=30)
    assert "alone" in private(await room.press(room.two, lobby, "Play the computer"))
    duel = (await room.press(room.one, lobby, "Play the computer")).response
    for phrase in ("Pig duel · Goal: 30", "0 · One", "0 · Computer"):
        assert phrase in text(duel)
    assert "closed" in lobby.content
    assert not labels(lobby)


async def test_play_the_computer_goes_once_someone_has_joined(room):
    lobby = await room.show(room.one, "pig table")
    computer = button(lobby, "Play the computer")["custom_id"]
    await room.press(room.two, lobby, "Join")
    assert labels(lobby) == [["Start", "Join"], ["Rules", "Leave"]]
    assert "alone" in private(await room.send(room.one, lobby, computer))
    assert room.sql("SELECT kind, ending FROM games") == [("table", None)]


@pytest.mark.parametrize("how", ["time", "leaving"])
async def test_an_unstarted_table_closes(room, how):
    board = await room.show(room.one, "pig table")
    await room.wait(9 * MINUTE)
    await (room.wait(MINUTE + 1) if how == "time" else room.press(room.one, board, "Leave"))
    assert "closed before it started" in text(board)
    assert not labels(board)


async def test_start_pings_in_one_message_those_who_have_been_waiting(room):
    board = await room.show(room.one, "pig table")
    for who in (room.two, room.three):
        await room.press(who, board, "Join")
    await room.wait(61)
    await room.press(room.mod, board, "Join")
    await room.press(room.one, board, "Start")
    ((whom, words),) = room.pings()
    assert whom == [room.two.id, room.three.id]
    *_, ping, moved = room.channel.history()
    assert (ping.content, is_link_to(board, moved)) == (words, True)
    assert "below" in words
    assert "https" not in words, "a link would lead to the board that has shrunk"
    assert [one.label for one in moved.components[0].children] == ["Roll", "Hold"]
    await room.wait(21)
    assert "ROUND 2" in room.channel.history()[-1].embeds[0].description


async def test_a_whole_game(room):
    board = await room.table(COUNTING_SEED, goal=20)
    for choices, *phrases in [
        ("", "ROUND 1", "Running score this turn: 4", "⏳ 0 · One", "Waiting for 3"),
        ("rh", "✅ 0 · One", "✅ 0 · Two", "⏳ 0 · Three", "⏳ Three\n"),
        ("--r", "ROUND 2", "Banked 4: Two", "Lost 4: 2 players", "0 💥 · One", "Lead: 4 · Two"),
        ("rrr", "## 2 6\n", "Running score this turn: 8", "Rolled on: 3 players"),
        ("rhr", "💰 12 (+8) · Two", "Running score this turn: 13"),
        ("r-r", "Running score this turn: 15"),
        ("r-r", "Running score this turn: 17"),
        ("r-h", "Lead: 17 · Three", "Running score this turn: 23"),
    ]:
        await choose(room, board, choices)
        for phrase in [*phrases, f"Seal: {seal(COUNTING_SEED)}"]:
            assert phrase in text(board)
    await choose(room, board, "h")
    assert board.content == "One wins"
    assert re.findall(r"(\d+) · (\w+)$", text(board), re.MULTILINE) == [
        ("23", "One"), ("17", "Three"), ("12", "Two")
    ]  # fmt: skip
    review = private(await room.press(room.three, board, "Review"))
    assert review.startswith("One wins\nFinal scores\n🏆 23 · One")
    assert "ROUND 1 · 4 1\n💰 Banked 4: Two\n💥 Lost 4: Three and One\nROUND 2" in review


async def test_equal_scores_share_the_win(room):
    board = await room.table(SIXES_SEED, goal=20)
    for choices in ("rrh", "rr", "rr", "hh"):
        await choose(room, board, choices)
    assert board.content == "One and Two share the win"


async def test_nothing_sent_depends_on_a_choice_until_all_have_chosen(room):
    sent = []
    for choice in ("Roll", "Hold"):
        board = await room.table(SIXES_SEED)
        height = text(board).count("\n")
        await room.press(room.one, board, choice)
        sent.append(re.sub(r"\d{10,}", "", json.dumps(room.env.http_requests[-1].json)))
        assert text(board).count("\n") == height
        await room.run(room.mod, "dicemod end", member=room.one)
    assert sent[0] == sent[1]


async def test_a_first_answer_stands_and_who_has_banked_is_out(room):
    board = await room.table(SIXES_SEED)
    assert not (await room.press(room.one, board, "Hold", "Hold")).followups, "a double click"
    assert "first answer stands" in private(await room.press(room.one, board, "Roll"))
    await choose(room, board, "-rr")
    assert "💰 6 (+6) · One" in text(board)
    assert "banked in this round" in private(await room.press(room.one, board, "Roll"))


async def test_a_command_chooses_in_private_and_the_board_follows(room):
    board = await room.table(SIXES_SEED)
    assert "You chose to hold" in private(await room.run(room.one, "pig hold"))
    assert "✅ 0 · One" in text(board)
    assert "first answer stands" in private(await room.run(room.one, "pig roll"))
    assert len(room.channel.history(viewer=room.two)) == 1


async def test_quit_leaves_an_unstarted_table_in_private(room):
    board = await room.show(room.one, "pig table")
    await room.press(room.two, board, "Join")
    assert "You have left" in private(await room.run(room.two, "pig quit"))
    assert "Two" not in text(board)


async def test_a_choice_starts_afresh_after_the_machine_stood_still(room):
    board = await room.table(SIXES_SEED)
    room.env.backend.advance_clock(40)
    await room.wait(15)
    assert "ROUND 1" in text(board)
    await room.wait(7)
    assert "ROUND 2" in text(board)


async def test_twenty_seconds_run_from_the_throw_and_then_the_silent_hold(room):
    board = await room.table(SIXES_SEED)
    await room.wait(15)
    await choose(room, board, "rr")
    await room.wait(3)
    assert "Running score this turn: 6" in text(board)
    await room.wait(2.5)
    assert "💰 6 (+6 ⏱️) · Three" in text(board)
    assert "No answer: Three" in text(board)
    assert "Banked" not in text(board), "they did not choose that"
    assert "Running score this turn: 12" in text(board)
    await room.run(room.mod, "dicemod end", member=room.one)
    assert "No answer, so banked 6: Three" in private(await room.press(room.one, board, "Review"))


async def test_a_player_is_away_after_two_rounds_until_even_a_stale_press(room):
    board = await room.table(SIXES_SEED, goal=100)
    stale = button(board, "Roll")["custom_id"]
    for _ in range(2):
        await choose(room, board, "hh")
        await room.wait(21)
    assert "💤 12 (+6 ⏱️) · Three" in text(board)
    await choose(room, board, "hh")
    assert "ROUND 4" in text(board)
    assert "You are back" in private(await room.send(room.three, board, stale))
    await choose(room, board, "hh")
    assert "⏳ 18 (+6 ⏱️) · Three" in text(board)


async def test_an_away_player_whose_choice_counts_is_told_that_they_are_back(room):
    board = await room.table(SIXES_SEED, goal=100)
    for _ in range(2):
        await choose(room, board, "hh")
        await room.wait(21)
    (note,) = (await room.press(room.three, board, "Roll")).followups
    assert text(note) == "You are back, and your choice counts."
    assert "✅ 12 (+6 ⏱️) · Three" in text(board)


async def test_join_on_a_closed_table_does_not_say_that_its_opener_is_at_it(room):
    board = await room.show(room.one, "pig table")
    join = button(board, "Join")["custom_id"]
    await room.wait(601)
    assert not (await room.send(room.one, board, join)).followups
    assert "closed" in text(board)


async def test_when_everyone_is_away_there_is_no_result(room):
    board = await room.table(SIXES_SEED)
    await room.wait(45)
    assert "no result" in board.content
    assert room.sql("SELECT DISTINCT status, verdict FROM results") == [("void", None)]


async def test_leaving_asks_first_and_the_last_player_left_wins(room):
    board = await room.table(SIXES_SEED)
    await choose(room, board, "hr")
    assert "counts as a loss" in private(await room.press(room.three, board, "Leave"))
    await room.give_up(room.three, board)
    assert "Three left" in text(board)
    assert "Running score this turn: 12" in text(board), "nobody waits for them"
    assert "press Play again" in private(await room.press(room.three, board, "Roll"))
    assert labels(await room.show(room.three, "pig table"))[0] == ["Start", "Join"]
    await room.press(room.one, await room.show(room.one, "pig quit"), "Confirm")
    assert board.content == "Two wins"
    assert "Everyone else left" in text(board)
    assert "Banked" not in text(board), "an old throw is no news"
    review = private(await room.press(room.one, board, "Review"))
    assert "💰 Banked 6: One\n🚪 Three left\n🚪 One left" in review


async def test_play_again_seats_everyone_at_one_table_to_the_same_goal(room):
    ended = await room.table(SIXES_SEED, room.one, room.two, goal=30)
    await room.give_up(room.one, ended)
    await room.run(room.admin, "pig table", goal=40)
    board = await room.show(room.two, "pig table", goal=30)
    for who in (room.one, room.one, room.three):
        old, board = board, (await room.press(who, ended, "Play again")).response
        assert is_link_to(old, board)
    assert "Goal: 30" in text(board)
    assert seated(board) == ["Two", "One", "Three"]
    await room.press(room.two, board, "Start")
    assert seated((await room.press(room.mod, ended, "Play again")).response) == ["Mod"]


async def test_a_choice_starts_afresh_after_a_restart_and_those_made_stand(room):
    board = await room.table(SIXES_SEED)
    await choose(room, board, "rh")
    await room.wait(14)
    await room.restart(downtime=MINUTE)
    await room.wait(15)
    assert "⏳ 0 · Three" in text(board)
    await room.wait(7)
    assert "Banked 6: Two\n⏱️ No answer: Three" in text(board)


async def test_a_table_plays_on_where_the_bot_may_not_edit_by_id(room):
    room.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    board = await room.table(SIXES_SEED)
    await choose(room, board, "r")
    await room.wait(21)
    assert "No answer: 2 players" in text(board)
    await room.wait(21)
    assert "ROUND 2" in text(board)
    assert room.requests("PATCH", "^/channels") == []


async def test_anyone_seated_can_start_after_a_minute_and_each_join_renews_the_lobby(room):
    board = await room.show(room.one, "pig table")
    await room.press(room.two, board, "Join")
    await room.wait(59)
    assert "You can in 1 second." in private(await room.press(room.two, board, "Start"))
    await room.wait(8 * MINUTE)
    await room.press(room.three, board, "Join")
    await room.wait(9 * MINUTE)
    await room.press(room.two, board, "Start")
    assert room.sql("SELECT count(started_at), count(ending) FROM games") == [(1, 0)]


@pytest.mark.parametrize("name", ["One", "Three"])
async def test_a_second_tap_that_lands_in_the_next_round_chooses_nothing(room, name):
    who, board = getattr(room, name.lower()), await room.table(SIXES_SEED)
    await choose(room, board, "hhh")
    await room.env.advance_time(0.35)
    assert not (await room.press(who, board, "Hold")).followups
    assert f"⏳ 6 (+6) · {name}" in text(board)
    await room.env.advance_time(0.7)
    await room.press(who, board, "Hold")
    assert f"✅ 6 (+6) · {name}" in text(board)


async def test_a_quick_first_tap_in_a_round_counts(room):
    board = await room.table(SIXES_SEED)
    await choose(room, board, "h")
    await choose(room, board, "-hh")
    await room.press(room.one, board, "Hold")
    assert "✅ 6 (+6) · One" in text(board)


async def test_the_last_round_names_the_score_to_beat(room):
    board = await room.table(SIXES_SEED, goal=20)
    for choices in ("rrr", "rrr", "rrr"):
        await choose(room, board, choices)
    assert "Last round" not in text(board)
    await choose(room, board, "hrr")
    assert "Last round" in text(board)
    assert "To beat: 24 · One" in text(board)


async def test_the_sentence_counts_only_those_who_have_not_left(room):
    board = await room.table(SIXES_SEED)
    await choose(room, board, "rrr")
    await room.give_up(room.three, board)
    assert "2 players choose" in board.content


async def test_long_names_are_cut_and_those_that_then_match_are_told_apart(room):
    names = ["Alex", "alex", "A very long name indeed, the 1st", "A very long name indeed, the 2nd"]
    board = await room.table(SIXES_SEED, *map(room.member, [*names, "W" * 32]))
    listed = re.findall(r"⏳ 0 · (.+)", text(board))
    assert listed[:2] == ["Alex #1", "alex #2"]
    assert [name[-4:] for name in listed[2:4]] == ["… #3", "… #4"]
    assert len(listed[4]) < len(listed[2]) < 24


async def test_a_name_is_cut_to_the_room_in_its_line_and_keeps_its_number(room):
    players = [room.member(f"Alexandra the {which}") for which in ("Great", "Small")]
    board = await room.table(SIXES_SEED, *players)
    await room.press(players[0], board, "Hold")
    await room.press(players[1], board, "Roll")
    assert "⏳ Alexandra the Small #2\n" in text(board)
    assert "Banked 6: Alexandra… #1\n" in text(board)


async def test_a_table_whose_board_is_deleted_waits_for_show(room):
    board = await room.table(SIXES_SEED)
    await choose(room, board, "r")
    await room.run(room.one, "pig start")
    await room.mod.delete(board)
    await room.wait(9 * MINUTE)
    assert room.sql("SELECT moves FROM games WHERE kind = 'table'") == [("1r t",)]
    board = await room.show(room.one, "pig show")
    await room.wait(19)
    assert "Running score this turn: 12" in text(board)
    await room.wait(2)
    assert "ROUND 2" in text(board)


async def test_a_table_that_cannot_be_shown_ends_ten_minutes_after_the_first_unseen_throw(room):
    await room.mod.delete(await room.table(SIXES_SEED, goal=100))
    await room.wait(5 * MINUTE)
    for who in (room.one, room.two, room.three):
        await room.run(who, "pig roll")
    await room.wait(5 * MINUTE + 15)
    assert room.sql("SELECT moves, ending FROM games") == [("t 1r 2r 3r", None)]
    await room.wait(10)
    assert room.sql("SELECT DISTINCT status FROM results") == [("void",)]


async def test_a_table_stands_still_while_discord_fails(room):
    board = await room.table(SIXES_SEED)
    room.env.inject_error("*", "/*", status=503, times=None)
    await room.wait(80)
    room.env.backend.faults.clear()
    await room.wait(15)
    assert "ROUND 2" in text(board)
    assert room.sql("SELECT moves FROM games") == [("t",)]


async def test_a_table_has_no_result_after_100_rounds(room):
    board = await room.table(COUNTING_SEED, room.one, room.two)
    dice, moves = stream(COUNTING_SEED), []
    state = table.start(2, dice)
    while len(state.rounds) < 100:
        moves.append(f"{min(state.waiting)}r")
        state = table.play(state, moves[-1], dice)
    room.sql("UPDATE games SET moves = ?", " ".join(moves))
    await room.run(room.one, "pig hold")
    assert "ROUND 100" in text(board)
    await room.run(room.two, "pig hold")
    assert "100 rounds is the most" in board.content
    assert "earlier round" in private(await room.press(room.one, board, "Review"))


async def test_the_1_that_ends_a_round_is_drawn(room):
    board = await room.table(COUNTING_SEED)
    await choose(room, board, "rrr")
    assert board.content == "A 1 ended the round.\nFirst die: 2. All choose."
    assert "The round ended on a <:die_one_bust:" in board.embeds[0].description


async def test_leaving_when_all_the_others_are_away_claims_no_loss(room):
    board = await room.table(SIXES_SEED, goal=100)
    for _ in range(2):
        await choose(room, board, "h")
        await room.wait(21)
    asked = await room.press(room.one, board, "Leave")
    assert "no result, so nobody wins or loses" in private(asked)
    await room.press(room.one, asked.response, "Confirm")
    assert "no result, so nobody wins or loses" in text(asked.response)
    assert room.sql("SELECT DISTINCT status, verdict FROM results") == [("void", None)]


async def test_play_again_is_not_where_roll_was(room):
    board = await room.table(SIXES_SEED, room.one, room.two)
    await room.give_up(room.one, board)
    assert labels(board) == [["Review", "Standings"], ["Play again"]]


@pytest.mark.parametrize("banked", ["Banked {points}:", "{points} Punkte gesichert:"])
async def test_a_board_keeps_its_lines_and_its_names_beside_a_long_translation(
    room, monkeypatch, banked
):
    translation = {"Banked {points}:": banked}
    monkeypatch.setattr(catalogue(ENGLISH), "gettext", lambda text: translation.get(text, text))
    players = [room.member(f"Member {which}") for which in ("One", "Two", "Six")]
    board = await room.show(players[0], "pig table", COUNTING_SEED)
    for who in players[1:]:
        await room.press(who, board, 1)
    await room.press(players[0], board, 0)
    heights = {text(board).count("\n")}
    for choices in ("rh-", "rrr", "rhr", "h-r"):
        await room.env.advance_time(1.01)
        for who, choice in zip(players, choices, strict=True):
            if choice != "-":
                await room.press(who, board, "rh".index(choice))
        await room.wait(21 if choices == "rh-" else 0)
        heights.add(text(board).count("\n"))
        assert re.findall("Mem(?!ber [OTS])", text(board)) == []
    assert len(heights) == 1
    assert re.search(banked.format(points=r"\d+") + r"\sMember One\n", text(board))


@pytest.mark.parametrize("language", LANGUAGES)
async def test_the_goal_leaves_a_title_that_would_wrap(room, language):
    await room.run(room.admin, "dicemod language", language=language)
    (embed,) = (await room.show(room.one, "pig table", goal=100)).embeds
    assert width(embed.title) < 12
    assert "100" in embed.title + embed.description.splitlines()[0]
