"""The one way that bytes become text, so that files as people save them read like clean ones."""

import codecs
from pathlib import Path

from coreclue.model.errors import BadInput

MAX_TEXT = 5_000_000

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def encoding_of(content: bytes) -> tuple[bytes, str]:
    """The file's byte-order mark, if it has one, and its encoding."""
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return mark, encoding
    sample = content[:4096]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) // 8:
        return b"", "utf-16-be" if even > odd else "utf-16-le"
    try:
        content.decode("utf-8")
    except UnicodeDecodeError:
        return b"", "cp1252"
    return b"", "utf-8"


def decode(content: bytes, name: str) -> str:
    mark, encoding = encoding_of(content)
    try:
        text = content[len(mark) :].decode(encoding)
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise BadInput(f"{name} is not text that Coreclue can read. Save it as UTF-8 text and try again.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except FileNotFoundError:
        raise BadInput(f"There is no file called {path}.") from None
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from None
    if len(content) > limit:
        raise BadInput(f"{path} is larger than the limit of {limit // 1_000_000} MB.")
    return content


def read_text(path: Path) -> str:
    return decode(read_bytes(path, MAX_TEXT), str(path))
