"""Reading a `.env` file as people really save it."""

import codecs
import io
import os
import re
from pathlib import Path

from dotenv.parser import parse_stream

from ..core.errors import SetupError

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_ANSI = "mbcs" if os.name == "nt" else "cp1252"

_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u202a-\u202e\u2060\x1a]")
_SHELL_PREFIX = re.compile(r"^\s*(?:set\s+|\$env:)(?=\w+\s*=)", re.IGNORECASE)
_DOUBLE, _SINGLE = '"\u201c\u201d\u201e\xab\xbb', "'\u2018\u2019\u201a"
_QUOTED = [
    re.compile(rf"([^=#]+=\s*)[{quotes}](.*?)[{quotes}](\s*(?:#.*)?)")
    for quotes in (_DOUBLE, _SINGLE)
]


def read(path: Path) -> dict[str, str]:
    """Return the non-empty values in ``path``, by upper-case name. Raises `SetupError`."""
    try:
        text = _INVISIBLE.sub("", _decode(path.read_bytes()))
    except OSError as error:
        raise SetupError(f"Cannot read {path} ({error.strerror}). Check its permissions.") from None
    except UnicodeError:
        raise SetupError(f"Cannot make out the text of {path}. Save it again as UTF-8.") from None
    values = {}
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), start=1):
        for name, value, _, failed in parse_stream(io.StringIO(_normalised(line))):
            if failed or (name is not None and (value is None or not name.isidentifier())):
                # The line itself is not quoted back: it may hold the token.
                raise SetupError(
                    f"Line {number} of {path} cannot be read. Write it as NAME=value, such as "
                    "DISCORD_TOKEN=abc, with any quotes closed and around the value only."
                )
            if name and value and value.strip():
                values[name.upper()] = value.strip()
    return values


def _decode(data: bytes) -> str:
    for bom, encoding in _BOMS.items():
        if data.startswith(bom):
            return data.decode(encoding)
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    # PowerShell's `>>` appends UTF-16 to a file of any encoding.
    if (first_null := data.find(b"\0")) > 0:
        return _decode(data[: first_null - 1]) + data[first_null - 1 :].decode("utf-16-le")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode(_ANSI)


def _normalised(line: str) -> str:
    """Straighten a value's quotes, and keep its backslashes: in a path they escape nothing."""
    line = _SHELL_PREFIX.sub("", line)
    for pattern in _QUOTED:
        if match := pattern.fullmatch(line):
            escaped = match[2].replace("\\", "\\\\").replace('"', '\\"')
            return f'{match[1]}"{escaped}"{match[3]}'
    return line
