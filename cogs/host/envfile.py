"""Reading a `.env` file as people really save it, from any editor and with any kind of quotes."""

import io
import locale
import logging
import os
import re
from pathlib import Path

import charset_normalizer
import dotenv

from ..core.errors import SetupError

_ANSI = locale.getencoding() if os.name == "nt" else "cp1252"
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", _ANSI]

_INVISIBLE = re.compile("[\0\ufeff\u200b-\u200f\u202a-\u202e\u2060\x1a]")
_CONTROL = re.compile("[\x01-\x08\x0e-\x1f]")
_SHELL_PREFIX = re.compile(r"^\s*(?:set\s+|\$env:)(?=\w+\s*=)", re.IGNORECASE)
_DOUBLE, _SINGLE = '"\u201c\u201d\u201e\xab\xbb', "'\u2018\u2019\u201a"
_QUOTED = [
    re.compile(rf"([^=#]+=\s*)[{quotes}](.*?)[{quotes}](\s*(?:#.*)?)")
    for quotes in (_DOUBLE, _SINGLE)
]


def read(path: Path) -> dict[str, str]:
    """Return the non-empty values in ``path``, by upper-case name.

    Raises `SetupError` for a line that is not a setting. python-dotenv alone would skip it with a
    warning, and a mistyped DATABASE_PATH would then start an empty database.
    """
    logging.getLogger("dotenv").setLevel(logging.ERROR)
    values = {}
    for number, line in enumerate(_text_of(path).splitlines(), start=1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        parsed = dotenv.dotenv_values(stream=io.StringIO(_normalised(line)), interpolate=False)
        name, value = next(iter(parsed.items()), ("", None))
        if value is None or not name.isidentifier() or _CONTROL.search(value):
            # The line itself is not quoted back: it may hold the token.
            raise SetupError(
                f"Line {number} of {path} cannot be read. Write it as NAME=value, such as "
                "DISCORD_TOKEN=abc, with any quotes closed and around the value only."
            )
        if value.strip():
            values[name.upper()] = value.strip()
    return values


def _text_of(path: Path) -> str:
    """Decode the file, and drop the invisible characters that come with pasted text."""
    try:
        # A token looks like noise to the library, so no reading is turned down for being noisy.
        readings = charset_normalizer.from_path(path, cp_isolation=_ENCODINGS, threshold=10)
    except OSError as error:
        raise SetupError(f"Cannot read {path} ({error.strerror}). Check its permissions.") from None
    # The likeliest comes first, but on so little text it can be ANSI for what is plainly UTF-8.
    text = min(readings, key=lambda one: "utf_8" not in one.could_be_from_charset, default=None)
    if text is None:
        raise SetupError(f"Cannot make out the text of {path}. Save it again as UTF-8.")
    return _INVISIBLE.sub("", str(text))


def _normalised(line: str) -> str:
    """Straighten a value's quotes, and keep its backslashes: in a path they escape nothing."""
    line = _SHELL_PREFIX.sub("", line)
    for pattern in _QUOTED:
        if match := pattern.fullmatch(line):
            escaped = match[2].replace("\\", "\\\\").replace('"', '\\"')
            return f'{match[1]}"{escaped}"{match[3]}'
    return line
