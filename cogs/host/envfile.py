"""Reading a `.env` file as people really save it, from any editor and with any kind of quotes."""

import io
import json
import locale
import os
import re
from pathlib import Path
from typing import NamedTuple

import charset_normalizer
from dotenv.parser import parse_stream

from ..core.errors import SetupError

_ENCODINGS = ["utf_8", "utf_16", "utf_32", locale.getencoding() if os.name == "nt" else "cp1252"]
_INVISIBLE = re.compile("[\0\ufeff\u200b-\u200f\u202a-\u202e\u2060\x1a]")
_CONTROL = re.compile("[\x01-\x1f]")
_SHELL_PREFIX = re.compile(r"(?im)^[ \t]*(?:set +|\$env:)(?=\w+ *=)")
_QUOTE = "[\"'\u201c\u201d\u201e\xab\xbb\u2018\u2019\u201a]"
_QUOTED = re.compile(rf"(?m)^([^=#\n]+=[ \t]*){_QUOTE}(.*?){_QUOTE}(?=[ \t]*(?:#.*)?$)")


class Entry(NamedTuple):
    """One ``NAME=value`` of the file."""

    line: int
    name: str
    value: str


def read(path: Path) -> list[Entry]:
    """Return the entries in ``path``. Raises `SetupError` for a line that is not one.

    Were such a line skipped, a mistyped DATABASE_PATH would start an empty database.
    """
    entries = []
    for name, value, original, failed in parse_stream(io.StringIO(_plain(_text_of(path)))):
        blank_lines = original.string.removesuffix(original.string.lstrip()).count("\n")
        line = original.line + blank_lines
        if name and name.isidentifier() and value is not None and not _CONTROL.search(value):
            entries.append(Entry(line, name, value.strip()))
        elif name or failed:
            # The line itself is not quoted back: it may hold the token.
            raise SetupError(
                f"Line {line} of {path} cannot be read. Write it as NAME=value, such as "
                "DISCORD_TOKEN=abc, with any quotes closed and around the value only."
            )
    return entries


def _text_of(path: Path) -> str:
    try:
        # A token looks like garbled text, so the library must not judge a reading by its looks.
        text = charset_normalizer.from_path(
            path, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=10
        ).best()
    except OSError as error:
        raise SetupError(f"Cannot read {path} ({error.strerror}). Check its permissions.") from None
    if text is None:
        raise SetupError(f"Cannot make out the text of {path}. Save it again as UTF-8.")
    return str(text)


def _plain(text: str) -> str:
    """Drop what comes with pasted text, straighten quotes, and keep the backslashes of paths."""
    text = _SHELL_PREFIX.sub("", "\n".join(_INVISIBLE.sub("", text).splitlines()))
    return _QUOTED.sub(lambda match: match[1] + json.dumps(match[2], ensure_ascii=False), text)
