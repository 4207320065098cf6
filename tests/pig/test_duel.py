from dicecore import duel, duel_solver
from dicecore.dice import seal
from tests.known import COUNTING_SEED, seed_for
from tests.room import MINUTE, button, labels, private, text


async def test_a_whole_game(room):
    board = await room.duel(COUNTING_SEED, goal=20)
    assert labels(board) == [["Roll", "Hold"], ["Rules", "Resign"]]
    assert button(board, "Hold")["disabled"]
    heights = set()
    for who, presses, sentence, *phrases in [
        ("one", "Roll", "One rolled a 4.\nOne to move.", "Die: 4", "score this turn: 4"),
        ("one", "Roll", "One rolled a 1.\nTwo to move.", "Turn over. No score.", "Two, your"),
        (
            "two",
            "Roll Roll Hold",
            "Two banked 8.\nOne to move.",
            "0 · One",
            "8 · Two\n🟩🟩🟩🟩▫",
        ),
        ("one", "Roll " * 6, "One rolled a 4.\nOne to move.", "Hold now to finish"),
    ]:
        await room.press(getattr(room, who), board, *presses.split())
        assert board.content == sentence
        for phrase in [*phrases, f"Seal: {seal(COUNTING_SEED)}"]:
            assert phrase in text(board)
        heights.add(text(board).count("\n"))
    assert len(heights) == 1
    await room.press(room.one, board, "Hold")
    for phrase in ("One wins", "21 to 8", "21 · One", "8 · Two", "One 1–0 Two"):
        assert phrase in text(board)
    assert "Goal: 20" in text((await room.press(room.two, board, "Rematch")).response)


async def test_the_goal_is_50_unless_chosen_and_records_span_goals_but_not_games(room):
    await room.give_up(room.two, await room.duel(goal=20))
    await room.give_up(room.two, await room.poker())
    board = await room.duel()
    await room.give_up(room.one, board)
    assert "Goal: 50" in text(board)
    assert "One 1–1 Two" in text(board)
    assert labels(board) == [["Rematch"]], "there is nothing to review before a roll"


async def test_only_the_player_to_move_may_move(room):
    board = await room.duel()
    assert "not your turn" in private(await room.press(room.two, board, "Roll"))
    assert "not your turn" in private(await room.run(room.two, "pig roll"))
    assert "Roll first" in private(await room.run(room.one, "pig hold"))
    assert "/pig challenge" in private(await room.press(room.three, board, "Roll"))
    assert room.sql("SELECT moves FROM games") == [("",)]


async def test_the_computer_plays_its_whole_turn_perfectly_in_the_same_reply(room):
    board = await room.show(room.one, "pig challenge", COUNTING_SEED, opponent=room.computer)
    before = len(room.env.http_requests)
    await room.press(room.one, board, "Roll", "Roll")
    assert len(room.env.http_requests) == before + 2
    assert board.content == "One rolled a 1.\nComputer banked 23.\nOne to move."
    assert "Your previous turn · Die: 1\n## 4 1\nTurn over. No score." in text(board)
    assert "Banked 23: 2 6 5 2 2 6" in text(board)
    ((moves,),) = room.sql("SELECT moves FROM games")
    for state, move in zip(duel.history(COUNTING_SEED, moves), moves, strict=False):
        if state.seat == 2:
            assert move == duel_solver.best_move(50, *state.scores[::-1], state.running_score)


async def test_the_computer_can_win_in_its_first_turn(room):
    seed = seed_for(1, 6, 6, 6, 6)
    board = await room.show(room.one, "pig challenge", seed, opponent=room.computer, goal=20)
    await room.press(room.one, board, "Roll")
    assert "computer wins" in text(board)
    assert "24 · Computer" in text(board)
    assert "Die: 1\n## 1\nTurn over. No score." in text(board), "their own roll shows too"


async def test_a_rematch_that_the_computer_wins_at_once_is_recorded(room):
    board = await room.show(room.one, "pig challenge", opponent=room.computer, goal=20)
    await room.give_up(room.one, board)
    room.seeds.append(seed_for(6, 6, 6, 6))
    board = (await room.press(room.one, board, "Rematch")).response
    assert "Computer 2–0 One" in text(board)
    assert room.sql("SELECT count(*) FROM results") == [(4,)]
    board = (await room.press(room.one, board, "Rematch")).response
    assert board.content == "The duel has begun.\nThe computer waits.\nOne to move.", (
        "the seats go on swapping"
    )


async def test_a_hold_that_would_win_is_played_when_time_runs_out_warned_or_not(room):
    board = await room.duel(seed_for(6, 6, 6, 6), goal=20)
    await room.press(room.one, board, *["Roll"] * 4)
    room.env.inject_error("POST", "/*", status=403, code=50013, times=None)
    await room.wait(11 * MINUTE)
    assert board.content == "One wins · Reached the goal first, 24 to 0."


async def test_a_duel_has_no_result_at_2000_moves(room):
    await room.duel(COUNTING_SEED)
    room.sql("UPDATE games SET moves = ?", "r" * 1999)
    who = (room.one, room.two)[duel.replay(COUNTING_SEED, "r" * 1999).seat - 1]
    assert "went on too long" in text(await room.show(who, "pig roll"))
    assert room.sql("SELECT DISTINCT status FROM results") == [("void",)]


async def test_resigning_says_that_hold_would_win_only_to_the_player_who_can(room):
    board = await room.duel(seed_for(6, 6, 6, 6), goal=20)
    await room.press(room.one, board, *["Roll"] * 4)
    assert "Hold would win" in private(await room.press(room.one, board, "Resign"))
    assert "would win" not in private(await room.press(room.two, board, "Resign"))


async def test_a_game_that_is_stopped_gives_its_reason_without_a_second_no_result(room):
    board = await room.duel()
    await room.run(room.mod, "dicemod end", member=room.one)
    assert board.content == "A moderator ended this game, with no result."
    assert text(board).lower().count("no result") == 2


async def test_a_live_challenge_says_what_a_late_accept_does(room):
    live, day = [
        text(await room.show(room.one, "pig challenge", pace=pace)) for pace in ("live", "day")
    ]
    assert "10 minutes a move\nIf it takes over 5 minutes to be accepted, you get 24 hours" in live
    assert "24 hours a move" in day
    assert "5 minutes" not in day
