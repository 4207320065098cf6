from dicecore import duel, duel_solver
from dicecore.dice import seal
from tests.known import COUNTING_SEED, TRANSCRIPT_SEED, seed_for
from tests.room import button, is_link_to, labels, private, text


async def test_a_whole_game(room):
    board = await room.duel(COUNTING_SEED, goal=20)
    assert labels(board) == [["Roll", "Hold"], ["Rules", "Resign"]]
    assert button(board, "Hold")["disabled"]
    heights = set()
    for who, presses, sentence, *phrases in [
        ("one", "Roll", "One rolled 4 and may roll or hold.", "Die: 4", "score this turn: 4"),
        ("one", "Roll", "One rolled 1. Two rolls next.", "Turn over. No score.", "Two, your turn"),
        ("two", "Roll Roll Hold", "Two banked 8. One rolls next.", "0 · One", "8 · Two\n🟩🟩🟩🟩▫"),
        ("one", "Roll " * 6, "One rolled 4 and may roll or hold.", "Hold now to finish"),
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
    assert board.content == "One rolled 1, I scored 23. Roll again."
    assert "Turn over. No score." in text(board)
    assert "🤖 2 6 5 2 2 6 +23" in text(board)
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


async def test_commands_move_in_the_duel_and_not_in_the_solo_game(room):
    solo = await room.show(room.one, "pig start")
    old = await room.duel(TRANSCRIPT_SEED)
    board = await room.show(room.one, "pig roll")
    assert "Two, your turn" in text(board)
    assert is_link_to(old, board)
    board = await room.show(room.one, "pig show")
    question = await room.run(room.one, "pig quit")
    assert "Resign this game?" in private(question)
    await room.press(room.one, question.response, "Confirm")
    assert "Two wins" in text(board)
    assert is_link_to(solo, await room.show(room.one, "pig roll"))


async def test_a_challenge_takes_no_move_from_a_solo_game(room):
    await room.run(room.one, "pig challenge")
    assert "/pig start" in private(await room.run(room.one, "pig roll"))
    await room.run(room.one, "pig start", COUNTING_SEED)
    assert "Die: 4" in text(await room.show(room.one, "pig roll"))
    assert "challenges anyone" in text(await room.show(room.one, "pig show"))
