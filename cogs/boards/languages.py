"""The languages that the bot speaks, from the gettext catalogues in `locales`."""

import functools
import gettext
import io
from pathlib import Path

ENGLISH = "en-US"
LANGUAGES = {
    ENGLISH: "English",
    "es-ES": "Español",
    "pt-BR": "Português do Brasil",
    "fr": "Français",
    "de": "Deutsch",
    "ru": "Русский",
    "ja": "日本語",
    "ko": "한국어",
    "zh-CN": "简体中文",
}
"""Each language's own name, by its Discord locale."""

FOLDER = Path(__file__).parent.parent / "locales"

_SHARED = {"es-419": "es-ES"}


def language_for(locale: str) -> str:
    """Return the language in which to answer a Discord locale."""
    language = _SHARED.get(locale, locale)
    return language if language in LANGUAGES else ENGLISH


def translatable(english: str) -> str:
    """Mark a text for the catalogues where it is written. `Look.say` translates it later."""
    return english


def read_catalogue(language: str) -> gettext.NullTranslations:
    """Read a language's texts. An entry that is missing or marked as fuzzy stays English."""
    if language == ENGLISH:
        return gettext.NullTranslations()
    # Imported here, so that a bot that speaks only English never pays for it.
    from babel.messages import mofile, pofile

    with (FOLDER / f"{language}.po").open("rb") as file:
        catalogue = pofile.read_po(file)
    compiled = io.BytesIO()
    mofile.write_mo(compiled, catalogue)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


catalogue = functools.cache(read_catalogue)
"""Like `read_catalogue`, and keeps the language in memory from then on."""
