"""The bench's verdicts on boards, from histories whose faults are known."""

from bench import payloads
from bench.boards import ENDED, Audit, StepBack
from bench.loopback import Change, Route
from bench.payloads import EPHEMERAL

ANSWER, TOKEN, BY_ID = Route
MOVED = "https://discord.com/channels/1/2/3"


def change(at, route, message_id, custom_id=None, **fields):
    rows = [{"components": [{"custom_id": custom_id}]}] if custom_id else []
    return Change(at, route, payloads.message(message_id, "2") | {"components": rows} | fields)


def test_an_old_board_is_wrong_until_it_loses_its_buttons():
    history = [
        change(0, ANSWER, "a", "pig:roll:7:0"),
        change(1, ANSWER, "b", "pig:roll:7:1"),
        change(2, ANSWER, "c", "pig:roll:8:0"),
        change(5, TOKEN, "a", content=MOVED),
        change(9, BY_ID, "a", content=MOVED),
    ]
    assert Audit(history[:3]).wrong_since == {"a": 1}
    audit = Audit(history)
    assert (audit.waits, audit.edits_once_old, audit.steps_back) == ([4], {"a": 2}, [])


def test_a_board_that_goes_backwards_is_wrong_until_it_catches_up():
    audit = Audit(
        [
            change(0, ANSWER, "a", "pig:roll:7:6"),
            change(1, BY_ID, "a", "pig:roll:7:1"),
            change(3, ANSWER, "a", "game:review:7"),
            change(4, TOKEN, "a", "pig:roll:7:6"),
        ]
    )
    assert audit.steps_back == [StepBack(BY_ID, 5), StepBack(TOKEN, ENDED)]
    assert (audit.waits[0], audit.wrong_since) == (2, {"a": 4})


def test_a_live_board_that_shrinks_is_wrong():
    history = [change(0, ANSWER, "a", "pig:roll:7:0"), change(1, BY_ID, "a", content=MOVED)]
    assert Audit(history).wrong_since == {"a": 1}


def test_a_pressed_copy_becomes_the_live_board_and_a_private_one_does_not():
    audit = Audit(
        [
            change(0, ANSWER, "a", "pig:roll:7:0"),
            change(1, ANSWER, "b", "pig:roll:7:0"),
            change(2, ANSWER, "a", "pig:roll:7:1"),
            change(3, ANSWER, "c", "pig:roll:7:2", flags=EPHEMERAL),
        ]
    )
    assert audit.wrong_since == {"b": 2}
