"""Translating the descriptions of commands, for Discord to show in each member's language."""

import asyncio
import functools

import discord
from discord import app_commands

from ..boards import commands
from ..boards.languages import ENGLISH, LANGUAGES, language_for, read_catalogue

_PLACE = app_commands.TranslationContextLocation
_DESCRIPTIONS = (_PLACE.command_description, _PLACE.group_description, _PLACE.parameter_description)


class Translator(app_commands.Translator):
    """Keeps only the descriptions, so that a language costs no memory until it is used."""

    async def load(self) -> None:
        """Read them."""
        self._texts = await asyncio.to_thread(_read_descriptions)

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        """Return a description in ``locale``. None leaves it English, as names always are."""
        if context.location not in _DESCRIPTIONS:
            return None
        return self._texts.get((language_for(locale.value), string.message))


@functools.cache
def _read_descriptions() -> dict[tuple[str, str], str]:
    descriptions = [text for name, text in vars(commands).items() if name.isupper()]
    texts: dict[tuple[str, str], str] = {}
    for language in LANGUAGES.keys() - {ENGLISH}:
        catalogue = read_catalogue(language)
        texts |= {(language, english): catalogue.gettext(english) for english in descriptions}
    return texts
