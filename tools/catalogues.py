"""``python -m tools.catalogues``: bring each language's catalogue in step with the code.

New texts are added untranslated, changed ones are marked as fuzzy, and unused ones go.
With ``--untranslated`` it changes nothing, but lists the texts that are still shown in English,
and exits with 1 if there are any.
"""

import argparse
import ast
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, Message, pofile

from cogs.core.ui.languages import ENGLISH, FOLDER, LANGUAGES

# The calls whose first argument, or first two for a plural, are English sentences.
_CALLS = ("say", "count", "translatable", "Text", "RefusedError")
_COMMENT = "# Translators:"
_HEADER = "# Pig & Poker: {language}. Model-translated; corrections are welcome."


def template(source: Path = FOLDER.parent) -> Catalog:
    """Return every text in the code, with its comments for translators.

    Babel's own search misses texts inside f-strings, and comments inside a call's brackets.
    """
    found = Catalog()
    for path in sorted(source.rglob("*.py")):
        place = (path.relative_to(source).as_posix(), 0)
        for texts, comments in _texts_in(path):
            english = texts if len(texts) > 1 else texts[0]
            found.add(english, locations=[place], auto_comments=comments)
    return found


def update(language: str, texts: Catalog, folder: Path = FOLDER) -> None:
    """Make a language's file hold exactly these texts, keeping the translations that it has."""
    catalogue = _read(language, folder)
    catalogue.update(texts, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")  # Babel takes a percent sign for one.
    with (folder / f"{language}.po").open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


def untranslated(language: str, texts: Catalog, folder: Path = FOLDER) -> list[Message]:
    """Return the texts whose entry in a language's file is absent, empty or fuzzy."""
    done = {entry.id for entry in _read(language, folder) if is_translated(entry)}
    return [text for text in texts if text.id and text.id not in done]


def is_translated(entry: Message) -> bool:
    """Whether an entry has all of its forms, and is not marked as fuzzy."""
    forms = entry.string if isinstance(entry.string, tuple | list) else [entry.string]
    return all(forms) and not entry.fuzzy


def _texts_in(path: Path) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    """Yield each text's English forms, and the comments that stand above it or above its call."""
    code = path.read_text(encoding="utf-8")
    comments = _comments_in(code)
    unused = set(comments)
    calls = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda node: node.lineno):
        literals = [one.value for one in call.args[:2] if isinstance(one, ast.Constant)]
        texts = tuple(one for one in literals if isinstance(one, str))
        name = ast.unparse(call.func).rpartition(".")[2]
        if texts and name in _CALLS and (name, len(texts)) != ("count", 1):  # That is str.count.
            lines = {call.lineno, call.args[0].lineno} & comments.keys()
            unused -= lines
            yield texts, [comments[line] for line in sorted(lines)]
    if unused:
        raise SystemExit(f"{path}:{min(unused)}: no text starts under the comment for translators.")


def _comments_in(code: str) -> dict[int, str]:
    """Return each comment for translators, by the number of the line of code under it."""
    found = {}
    parts: list[str] = []
    for number, line in enumerate(map(str.strip, code.split("\n")), start=1):
        if line.startswith(_COMMENT) or (parts and line.startswith("#")):
            parts.append(line.removeprefix(_COMMENT).removeprefix("#").strip())
        elif parts:
            found[number], parts = " ".join(parts), []
    return found


def _read(language: str, folder: Path) -> Catalog:
    """Return a language's catalogue, or an empty one for a new language."""
    path = folder / f"{language}.po"
    if path.exists():
        with path.open("rb") as file:
            return pofile.read_po(file)
    return Catalog(
        language.replace("-", "_"),
        header_comment=_HEADER.format(language=LANGUAGES[language]),
        project="pigpoker",
        version="",
        msgid_bugs_address="",
        last_translator="model-translated",
        language_team="none",
        revision_date=datetime.now(UTC),
        fuzzy=False,
    )


def main(arguments: list[str], source: Path = FOLDER.parent, folder: Path = FOLDER) -> int:
    """Run the command for the code in ``source``, and return its exit status."""
    parser = argparse.ArgumentParser(prog="python -m tools.catalogues", description=__doc__)
    parser.add_argument("--untranslated", action="store_true", help="only list what is missing")
    only_list = parser.parse_args(arguments).untranslated
    texts, languages = template(source), sorted(LANGUAGES.keys() - {ENGLISH})
    if not only_list:
        for language in languages:
            update(language, texts, folder)
        return 0
    missing = [(one, text) for one in languages for text in untranslated(one, texts, folder)]
    for language, text in missing:
        print(f"{language}: {text.locations[0][0]}: {text.id!r}")
    print(f"Untranslated: {len(missing)}")
    return 1 if missing else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
