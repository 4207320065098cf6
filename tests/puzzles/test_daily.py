"""A day's set, from its first puzzle to Share."""

from tests.disk import bytes_on_disk
from tests.puzzles.playing import (
    BEST,
    KNOWN,
    WORSE,
    answer,
    finish,
    id_of,
    ids,
    known_daily,
    play,
    unix,
)
from tests.room import DAY, button, labels, private, raw_text, text


async def test_a_set_is_five_private_puzzles_and_an_end(room):
    screen = await known_daily(room)
    assert screen.ephemeral
    for phrase in ("Puzzle 1 of 5", "To beat: 2 2 5 5 6", "Two pair, 5s and 2s", "One pair, 3s"):
        assert phrase in text(screen)
    assert labels(screen) == [list("12335"), ["Re-roll 0 dice", "Keep all"], ["Rules"]]
    await play(room, room.one, screen, BEST[:1])
    for phrase in ("Goal: 100", "You: 23", "Opponent: 85", "Running score this turn: 24"):
        assert phrase in text(screen)
    await play(room, room.one, screen, [WORSE[1], BEST[2], BEST[3], WORSE[4]])
    await play(room, room.two, await room.show(room.two, "daily"), WORSE)

    assert "Today: 1 player, average 3.0" in text(screen)
    assert text(await room.show(room.one, "daily")).splitlines() == [
        "Result: 3 of 5",
        "🧩 Daily puzzles",
        "## 🟩⬜🟩🟩⬜",
        "🔥 Streak: 1 day",
        "Today: 2 players, average 1.5",
        f"Next puzzles <t:{unix('2026-01-02 00:00Z')}:R>",
    ]
    assert labels(screen) == [["Share", "Answers"], ["Practice", "More games"]]
    assert "Rules" in labels((await room.press(room.one, screen, "Practice")).response)[-1]
    assert all(one.flags & 64 for one in room.messages())


async def test_a_server_shares_one_set_that_no_other_server_or_day_has(room):
    other = room.elsewhere()
    assert ids(await room.show(room.one, "daily")) == ids(await room.show(room.two, "daily"))
    await other.run(other.one, "daily")
    today = room.sql("SELECT puzzles FROM puzzle_sets")
    await room.wait(DAY + 7200)
    await room.run(room.one, "daily")
    sets = [puzzles for (puzzles,) in today + room.sql("SELECT puzzles FROM puzzle_sets")]
    assert len(set(sets)) == 3
    assert all(sorted(one[0] for one in puzzles.split()) == list("ddppp") for puzzles in sets)


async def test_nobody_is_on_record_before_their_first_answer(room):
    screen = await known_daily(room)
    await room.press(room.one, screen, 0, "Rules")
    assert room.sql("SELECT * FROM members") == room.sql("SELECT * FROM puzzle_results") == []
    await room.press(room.one, screen, "Re-roll")
    assert room.sql("SELECT name FROM members") == [("One",)]


async def test_a_first_answer_stands_through_a_double_tap_another_copy_and_a_restart(room):
    phone = await known_daily(room)
    laptop, tablet = [await room.show(room.one, "daily") for _ in range(2)]
    keep_all = id_of(phone, "Keep all")
    await room.press(room.one, phone, "Keep all")
    verdict = text(phone)
    await room.send(room.one, phone, keep_all)
    assert text(phone) == verdict

    await answer(room, room.one, laptop, BEST[0])
    await room.restart()
    assert "Puzzle 2 of 5" in text(await room.show(room.one, "daily"))
    await answer(room, room.one, tablet, BEST[0])
    for copy in (laptop, tablet):
        assert text(copy).replace("-# Your first answer stands.\n", "", 1) == verdict != text(copy)
    assert room.sql("SELECT answers FROM puzzle_results") == [("[[[1, 2, 3, 3, 5], false]]",)]


async def test_a_second_tap_on_next_skips_no_puzzle(room):
    screen = await known_daily(room)
    await room.press(room.one, screen, "Keep all")
    next_id = id_of(screen, "Next")
    for _ in range(2):
        await room.send(room.one, screen, next_id)
        assert "Puzzle 2 of 5" in text(screen)


async def test_a_button_reaches_only_the_puzzle_that_it_was_drawn_under(room):
    screen, other = await known_daily(room), room.elsewhere()
    theirs = await other.show(other.one, "daily")
    other.sql("UPDATE puzzle_sets SET puzzles = 'p11111' WHERE guild_id = ?", other.guild.id)
    await other.send(other.one, theirs, id_of(screen, "Keep all"))
    await room.send(room.one, screen, "puzzle:answer:2026-01-01.2/d100-23-85-24:r")
    for refused in (theirs, screen):
        assert "no longer open" in text(refused)
    assert room.sql("SELECT * FROM puzzle_results") == []

    share = id_of(await finish(room, room.one), "Share")
    assert "not on record" in private(await other.send(other.one, theirs, share))


async def test_share_posts_once_and_its_play_works_for_anyone_on_any_day(room):
    sharer = room.member("**@everyone**")
    end = await play(room, sharer, await known_daily(room, sharer), BEST[:2] + WORSE[2:])
    post = (await room.press(sharer, end, "Share")).response
    assert not post.ephemeral
    assert raw_text(post).splitlines() == [
        "\\*\\*@\u200beveryone\\*\\* · **Result: 2 of 5**",
        "🧩 Daily puzzles",
        "## 🟩🟩⬜⬜⬜",
        "🔥 Streak: 1 day",
    ]
    assert (labels(post), ids(post)) == ([["Play", "More games"]], ["daily:play", "menu:more"])

    await room.restart()
    for copy in (end, await room.show(sharer, "daily")):
        assert "already shared" in private(await room.press(sharer, copy, "Share"))
    assert "Result: 2 of 5" in private(await room.press(sharer, post, "Play"))
    assert "Puzzle 1 of 5" in private(await room.press(room.two, post, "Play"))
    await room.wait(3 * DAY)
    assert "Puzzle 1 of 5" in private(await room.press(sharer, post, "Play"))


async def test_share_is_in_the_servers_language(room):
    await room.run(room.admin, "dicemod language", language="ja")
    end = await finish(room, room.one)
    await room.wait(DAY)
    await room.send(room.one, end, "daily:next:2026-01-01")
    assert "Jan 1, 2026" in text(end)
    assert "2026/01/01" in text((await room.press(room.one, end, "Share")).response)


async def test_the_stored_name_follows_the_member(room):
    end = await finish(room, room.one)
    room.env.backend.guilds[room.guild.id].members[room.one.id].nick = "Renamed"
    assert "Renamed" in text((await room.press(room.one, end, "Share")).response)
    assert room.sql("SELECT name FROM members WHERE key NOTNULL") == [("Renamed",)]


async def test_more_games_brings_the_menu_from_the_end_and_from_a_shared_result(room):
    end = await finish(room, room.one)
    post = (await room.press(room.one, end, "Share")).response
    for who, message in ((room.one, end), (room.two, post)):
        menu = (await room.press(who, message, "More games")).response
        assert menu.ephemeral
        assert button(menu, "Solo Pig")


async def test_an_old_result_is_shared_with_its_own_days_streak(room):
    first = await finish(room, room.one)
    await room.wait(DAY)
    second = await finish(room, room.one)
    await room.wait(5 * DAY)
    for end, streak in ((first, "Streak: 1 day"), (second, "Streak: 2 days")):
        assert text((await room.press(room.one, end, "Share")).response).endswith(streak)


async def test_a_reset_takes_the_answers_and_brings_other_puzzles(room):
    who = room.member("Zanzibar", manage_messages=True, manage_guild=True)
    screen = await play(room, who, await known_daily(room, who), BEST[:1])
    second_puzzle = await room.show(who, "daily")
    end = await play(room, who, screen, BEST[1:])

    await room.press(who, await room.show(who, "dicemod reset"), "Confirm")
    for label in ("Share", "Answers"):
        assert "not on record" in private(await room.press(who, end, label))
    await room.press(who, second_puzzle, "Roll")
    assert "no longer open" in text(second_puzzle)
    assert room.sql("SELECT * FROM puzzle_results") == []
    assert b"Zanzibar" not in bytes_on_disk(room.path)
    assert "Puzzle 1 of 5" in private(await room.press(who, second_puzzle, "Play"))
    assert room.sql("SELECT puzzles = ? FROM puzzle_sets", KNOWN) == [(0,)]


async def test_a_button_from_before_a_reset_does_not_answer_the_new_set(room):
    screen = await known_daily(room)
    await room.press(room.admin, await room.show(room.admin, "dicemod reset"), "Confirm")
    await room.run(room.two, "daily")
    await room.press(room.one, screen, "Keep all")
    assert button(screen, "Play")
    assert room.sql("SELECT * FROM puzzle_results") == []
