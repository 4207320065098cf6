import functools
import re
import string

import pytest
from babel.messages import pofile

from cogs.core.ui import languages
from cogs.core.ui.languages import ENGLISH, FOLDER, LANGUAGES
from cogs.core.ui.writer import Writer

each_language = pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {ENGLISH}))


@functools.cache
def entries(language):
    with (FOLDER / f"{language}.po").open("rb") as file:
        return [message for message in pofile.read_po(file, abort_invalid=True) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name is not None}


@each_language
def test_placeholders_commands_and_emphasis_are_kept(language):
    for entry in entries(language):
        english = forms(entry.id)[-1]
        for at, text in enumerate(forms(entry.string)):
            may_spell_out_one = entry.pluralizable and at == 0 and language in ("de", "es-ES")
            assert placeholders(text) | ({"n"} if may_spell_out_one else set()) == placeholders(
                english
            )
            assert sorted(re.findall("`.*?`", text)) == sorted(re.findall("`.*?`", english))
            assert text.count("**") == english.count("**"), english


def test_plurals_and_numbers_follow_the_language():
    games = [Writer("ru").count("{n} game", "{n} games", n) for n in (1, 3, 5, 21, 1012)]
    assert games == ["1 игра", "3 игры", "5 игр", "21 игра", "1\xa0012 игр"]
    assert [Writer(one).number(2.66, 2) for one in ("es-ES", "es-419")] == ["2,66", "2.66"]
    assert Writer("de").number(1234.5, 2) == "1.234,50"


def test_a_missing_entry_falls_back_to_english(tmp_path, monkeypatch):
    written = ['msgid "Roll"', 'msgstr "Los"', 'msgid "Hold"', 'msgstr ""']
    written += ["#, fuzzy", 'msgid "Quit"', 'msgstr "Raus"']
    (tmp_path / "de.po").write_text("\n".join(written))
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    translate = languages.catalogue.__wrapped__("de").gettext
    assert [translate(one) for one in ("Roll", "Hold", "Quit", "Rules")] == [
        "Los", "Hold", "Quit", "Rules"
    ]  # fmt: skip
