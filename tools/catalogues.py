"""``python -m tools.catalogues``: bring each language's catalogue in step with the code.

New texts are added untranslated, changed ones are marked as fuzzy, and unused ones go.
"""

import ast
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, pofile

from cogs.core.ui.languages import ENGLISH, FOLDER, LANGUAGES

# The calls whose first argument, or first two for a plural, are English sentences.
_CALLS = ("say", "count", "translatable", "Text", "RefusedError")
_HEADER = "# Pig & Poker: {language}. Model-translated; corrections are welcome."


def template() -> Catalog:
    """Return every text in `cogs`. Babel's own search misses those inside f-strings."""
    found = Catalog()
    for path in sorted(FOLDER.parent.rglob("*.py")):
        for texts in _texts_in(path):
            place = (path.relative_to(FOLDER.parent).as_posix(), 0)
            found.add(texts if len(texts) > 1 else texts[0], locations=[place])
    for message in found:
        message.flags.discard("python-format")  # Babel takes a percent sign for one.
    return found


def _texts_in(path: Path) -> Iterator[tuple[str, ...]]:
    tree = ast.parse(path.read_text(encoding="utf-8"))
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda node: node.lineno):
        literals = [one.value for one in call.args[:2] if isinstance(one, ast.Constant)]
        texts = tuple(one for one in literals if isinstance(one, str))
        name = ast.unparse(call.func).rpartition(".")[2]
        if texts and name in _CALLS and (name, len(texts)) != ("count", 1):  # That is str.count.
            yield texts


def _update(language: str, texts: Catalog) -> None:
    path = FOLDER / f"{language}.po"
    catalogue = Catalog(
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
    if path.exists():
        with path.open("rb") as file:
            catalogue = pofile.read_po(file)
    catalogue.update(texts, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")
    with path.open("wb") as file:
        pofile.write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    for one in sorted(LANGUAGES.keys() - {ENGLISH}):
        _update(one, template())
