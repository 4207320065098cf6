"""The languages that the bot speaks, from the gettext catalogues in `locales`."""

import asyncio
import functools
import gettext
import io
from pathlib import Path

import discord
from babel.messages import mofile, pofile
from discord import app_commands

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

FOLDER = Path(__file__).parents[2] / "locales"

_SHARED_CATALOGUES = {"es-419": "es-ES"}
_DESCRIPTIONS = (
    app_commands.TranslationContextLocation.command_description,
    app_commands.TranslationContextLocation.group_description,
    app_commands.TranslationContextLocation.parameter_description,
)


def supported(locale: str) -> str:
    """Return a Discord locale if the bot speaks its language, or else English."""
    return locale if locale in LANGUAGES or locale in _SHARED_CATALOGUES else ENGLISH


@functools.cache
def catalogue(locale: str) -> gettext.NullTranslations:
    """Return a supported locale's texts. An entry that is missing or fuzzy stays English."""
    if locale == ENGLISH:
        return gettext.NullTranslations()
    if locale in _SHARED_CATALOGUES:
        return catalogue(_SHARED_CATALOGUES[locale])
    compiled = io.BytesIO()
    with (FOLDER / f"{locale}.po").open("rb") as file:
        entries = pofile.read_po(file)
    for entry in entries:
        # Babel would fill an empty form with English, but choose it by this language's plural rule.
        if entry.pluralizable and not all(entry.string or [""]):
            entry.flags.add("fuzzy")
    mofile.write_mo(compiled, entries)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


class Translator(app_commands.Translator):
    """Translates the descriptions of commands and options, when they are registered."""

    async def load(self) -> None:
        """Read every catalogue now, so that no answer waits for one."""
        for language in LANGUAGES:
            await asyncio.to_thread(catalogue, language)

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        """Return a description in ``locale``. None leaves it English, as names always are."""
        if context.location not in _DESCRIPTIONS or supported(locale.value) == ENGLISH:
            return None
        return catalogue(locale.value).gettext(string.message)
