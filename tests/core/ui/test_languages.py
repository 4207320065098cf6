import json
import re

import pytest
from simcord import interactions

from cogs.core.ui.context import RenderContext
from cogs.core.ui.languages import ENGLISH, LANGUAGES
from tests.room import MINUTE, labels, private, text
from tests.tour import Tour
from tools.catalogues import template

LIMITS = {"content": 2000, "label": 80, "title": 256, "description": 4096, "name": 256}
LIMITS |= {"value": 1024, "text": 2048}
NOT_WORDS = re.compile(
    r"```.*?```|`.*?`|<[^ <>]*(?: \w+:\d+)?>|https://\S+|[0-9a-f]{32,}", re.DOTALL
)
LOAN_WORDS = {"Discord", "Python", "CSV", "UTC", "ID", "id", "OK", "Bot", "CPU"}


@pytest.fixture
def locales(monkeypatch):
    """What Discord says the member's and the server's languages are."""
    chosen, real = {}, interactions.base_payload

    def base_payload(backend, **arguments):
        record, payload = real(backend, **arguments)
        return record, payload | chosen

    monkeypatch.setattr(interactions, "base_payload", base_payload)
    return chosen


def texts_in(value):
    """Yield every text for members in a request, with the name of its field."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(item, dict | list) and key != "emoji":
            yield from texts_in(item)
        elif key in LIMITS and item:
            yield key, item


@pytest.mark.parametrize("language", LANGUAGES)
async def test_every_screen_fits_keeps_names_as_text_and_has_no_english_left(
    room, locales, language
):
    locales.update(locale=language, guild_locale=language)
    room.one, room.two, room.three = (room.member(char * 32) for char in "*@🎲")
    room.mod = room.admin = room.member("_", manage_messages=True, manage_guild=True)
    room.env.bot.application.owner.name = "_"
    start = len(room.env.http_requests)
    await Tour(room).everything()

    sent = [list(texts_in(request.json or {})) for request in room.env.http_requests[start:]]
    for texts in sent:
        sizes = [(key, len(words.encode("utf-16-le")) // 2) for key, words in texts]
        assert all(size <= LIMITS[key] for key, size in sizes)
        assert sum(size for key, size in sizes if key not in ("content", "label")) <= 6000
    everything = "\n".join(words for texts in sent for _, words in texts)
    assert "\\*" * 32 in everything
    assert "@@" not in everything
    words = NOT_WORDS.sub(" ", everything)
    if language in ("ru", "ja", "ko", "zh-CN"):
        assert set(re.findall("[A-Za-z]{2,}", words)) <= LOAN_WORDS
    elif language != ENGLISH:
        phrases = re.findall(
            r"[A-Za-z]+(?: [a-z]+){2,}", json.dumps([one.id for one in template()])
        )
        assert [phrase for phrase in phrases if phrase in words] == []


async def test_private_messages_follow_the_member_and_public_ones_the_server(room, locales):
    def roll(language):
        return RenderContext(language).say("Roll")

    locales.update(locale="ja", guild_locale="es-419")
    board = await room.show(room.one, "pig start")
    assert labels(board)[0][0] == roll("es-ES") != "Roll"
    assert labels(await room.show(room.two, "pig start", private=True))[0][0] == roll("ja")
    assert roll("ja") in private(await room.press(room.one, board, 2))
    for chosen, expected in (("de", "de"), ("auto", "es-ES"), (ENGLISH, ENGLISH)):
        await room.run(room.admin, "dicemod language", language=chosen)
        await room.press(room.one, board, 0)
        assert labels(board)[0][0] == roll(expected)
    locales.update(locale="pl")
    assert "Manage Server" in private(await room.run(room.mod, "dicemod language", language="fr"))


async def test_the_chosen_language_lasts_and_reaches_what_no_press_carries(room):
    board = await room.poker()
    await room.run(room.admin, "dicemod language", language="de")
    await room.restart()
    await room.wait(11 * MINUTE)
    assert RenderContext("de").say("{name} ran out of time.", name="One") in text(board)
    assert "move soon" not in room.pings()[0][1]
    assert labels(await room.elsewhere().poker())[-1] == ["Rules", "Resign"]


async def test_descriptions_are_translated_and_names_are_not(room):
    def parts(commands):
        for one in commands:
            yield one
            yield from parts(one.get("options", []))

    (sync,) = room.requests("PUT", "/commands$")
    for part in parts(sync.json):
        assert set(part["description_localizations"]) == {*LANGUAGES, "es-419"} - {ENGLISH}
        assert (
            max(map(len, [part["description"], *part["description_localizations"].values()])) <= 100
        )
        assert not part.get("name_localizations")
