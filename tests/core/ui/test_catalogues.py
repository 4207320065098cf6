import functools
import re
import string

import pytest
from babel.messages import pofile

from cogs.core.ui import languages
from cogs.core.ui.languages import ENGLISH, FOLDER, LANGUAGES
from cogs.core.ui.writer import Writer
from tools.catalogues import is_translated, main, template, untranslated

each_language = pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {ENGLISH}))


@functools.cache
def entries(language):
    """Return the entries that readers see. The others stay English."""
    with (FOLDER / f"{language}.po").open("rb") as file:
        catalogue = pofile.read_po(file, abort_invalid=True)
    return [entry for entry in catalogue if entry.id and is_translated(entry)]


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


def test_an_untranslated_plural_follows_the_rule_of_english(tmp_path, monkeypatch):
    (tmp_path / "board.py").write_text('count("one hour", "{n} hours", 5)')
    main([], tmp_path, tmp_path)
    monkeypatch.setattr(languages, "FOLDER", tmp_path)
    for language in ("ja", "ru"):
        count = languages.catalogue.__wrapped__(language).ngettext
        assert [count("one hour", "{n} hours", n) for n in (1, 21)] == ["one hour", "{n} hours"]


COMMENTED = """
# Translators: A button.
# A verb.
ROLL = translatable("Roll")
# A comment for programmers.
HOLD = translatable("Hold")
send(
    # Translators: In an f-string.
    f"**{writer.say('Draw')}**",
    writer.count(
        # Translators: Above the sentence.
        "{n} die", "{n} dice", 2
    ),
)
# Translators: Above the call.
writer.say(
    "Roll"
)
"""


def test_comments_for_translators_reach_their_entries_and_leave_with_the_code(tmp_path):
    def comments_after_an_update(code):
        (tmp_path / "board.py").write_text(code)
        assert main([], tmp_path, tmp_path) == 0
        with (tmp_path / "de.po").open("rb") as file:
            return {entry.id: entry.auto_comments for entry in pofile.read_po(file) if entry.id}

    assert comments_after_an_update(COMMENTED) == {
        "Roll": ["A button. A verb.", "Above the call."],
        "Hold": [],
        "Draw": ["In an f-string."],
        ("{n} die", "{n} dice"): ["Above the sentence."],
    }
    assert comments_after_an_update('say("Roll")') == {"Roll": []}


def test_a_comment_that_would_reach_no_translator_is_an_error(tmp_path):
    (tmp_path / "board.py").write_text('# Translators: A verb.\nx = 1\nsay("Roll")')
    with pytest.raises(SystemExit, match=r"board\.py:2: no text"):
        template(tmp_path)


def test_absent_empty_fuzzy_and_half_done_entries_are_untranslated(tmp_path):
    code = 'say("Roll"), say("Hold"), say("Quit"), say("Rules"), count("die", "dice", 2)'
    (tmp_path / "board.py").write_text(code)
    written = ['msgid "Roll"', 'msgstr "Los"', 'msgid "Hold"', 'msgstr ""']
    written += ["#, fuzzy", 'msgid "Quit"', 'msgstr "Raus"']
    written += ['msgid "die"', 'msgid_plural "dice"', 'msgstr[0] "Wurf"', 'msgstr[1] ""']
    (tmp_path / "de.po").write_text("\n".join(written))
    missing = untranslated("de", template(tmp_path), tmp_path)
    assert [text.id for text in missing] == ["Hold", "Quit", "Rules", ("die", "dice")]


def test_the_list_of_what_is_untranslated_fails_until_it_is_empty(tmp_path, capsys):
    (tmp_path / "board.py").write_text('say("Roll")')
    for language in LANGUAGES.keys() - {ENGLISH, "ja"}:
        (tmp_path / f"{language}.po").write_text('msgid "Roll"\nmsgstr "x"')
    assert main(["--untranslated"], tmp_path, tmp_path) == 1
    assert capsys.readouterr().out == "ja: board.py: 'Roll'\nUntranslated: 1\n"
    assert not (tmp_path / "ja.po").exists()
    (tmp_path / "ja.po").write_text('msgid "Roll"\nmsgstr "x"')
    assert main(["--untranslated"], tmp_path, tmp_path) == 0
