import functools
import re

import pytest
from simcord import interactions

from cogs.core.bot import PigPoker
from cogs.core.ui.languages import ENGLISH, LANGUAGES
from cogs.core.ui.writer import Writer
from tests.room import MINUTE, labels, private, text
from tests.tour import Tour
from tools.catalogues import template, untranslated

LIMITS = {"content": 2000, "label": 80, "title": 256, "description": 4096, "name": 256}
LIMITS |= {"value": 1024, "text": 2048}
NOT_WORDS = re.compile(
    r"```.*?```|`.*?`|<[^ <>]*(?: \w+:\d+)?>|https://\S+|[0-9a-f]{32,}", re.DOTALL
)
LOAN_WORDS = {
    "Pig",
    "Poker",
    "Excel",
    "Discord",
    "Python",
    "CSV",
    "UTC",
    "ID",
    "id",
    "OK",
    "Bot",
    "CPU",
}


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


def check_screens(messages, language):
    sent = [list(texts_in(message)) for message in messages]
    for texts in sent:
        sizes = [(key, len(words.encode("utf-16-le")) // 2) for key, words in texts]
        assert all(size <= LIMITS[key] for key, size in sizes), (language, texts)
        assert sum(size for key, size in sizes if key not in ("content", "label")) <= 6000, language
    everything = "\n".join(words for texts in sent for _, words in texts)
    assert "\\*" * 32 in everything, language
    assert "@@" not in everything, language
    check_language(everything, language)


def check_language(everything, language):
    """The only English left must be that of sentences which await their translation."""
    if language == ENGLISH:
        return
    words, waiting = NOT_WORDS.sub(" ", everything), english_of(untranslated(language, all_texts()))
    if language in ("ru", "ja", "ko", "zh-CN"):
        assert latin_words(words) <= LOAN_WORDS | latin_words(waiting), language
    else:
        phrases = re.findall(r"[A-Za-z]+(?: [a-z]+){2,}", english_of(all_texts()))
        assert [one for one in phrases if one in words and one not in waiting] == [], language


all_texts = functools.cache(template)


def english_of(texts):
    return "\n".join("\n".join(one.id) if one.pluralizable else one.id for one in texts)


def latin_words(words):
    return set(re.findall("[A-Za-z]{2,}", words))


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
    check_screens([request.json or {} for request in room.env.http_requests[start:]], language)


async def test_the_chart_and_its_alt_text_come_in_every_language(room, locales):
    await room.give_up(room.one, await room.poker())
    for language in LANGUAGES:
        locales.update(locale=language)
        await room.run(room.mod, "stats")
        (chart,) = room.requests("PATCH", "/@original$")[-1].json["attachments"]
        check_language(chart["description"], language)


async def test_private_messages_follow_the_member_and_public_ones_the_server(room, locales):
    def roll(language):
        return Writer(language).say("Roll")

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
    assert Writer("de").say("{name} ran out of time.", name="One") in text(board)
    assert "move soon" not in room.pings()[0][1]
    assert labels(await room.elsewhere().poker())[-1] == ["Rules", "Resign"]


async def test_descriptions_are_translated_and_names_are_not(room):
    def parts(commands):
        for one in commands:
            yield one
            yield from parts(one.get("options", []))

    with room.env._bot_scope():
        await room.env.bot.close()
    await room.env.restart_bot(PigPoker(room.path))
    await room.env.bot.register_commands()
    sync = room.requests("PUT", "/commands$")[-1]
    for part in parts(sync.json):
        assert set(part["description_localizations"]) == {*LANGUAGES, "es-419"} - {ENGLISH}
        assert (
            max(map(len, [part["description"], *part["description_localizations"].values()])) <= 100
        )
        assert not part.get("name_localizations")
