"""The one way that bytes become text, so that files as people save them read like clean ones."""

import codecs
import re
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

# Strings and comments come first, so that only what is outside them is changed.
_SYNTAX = re.compile(
    r'"""(?:\\.|[^\\])*?(?:"""|\\?\Z)|"(?:\\.|[^"\\\n])*+"?|#[^\n]*'
    r"|'''.*?(?:'''|\Z)|'[^'\n]*'?"
    r"|[“„](?P<quoted>[^“”„\"\n]*+)[”“\"]|(?P<minus>[−–—‑](?=\d))|(?P<space>[\xa0\u2009\u202f\u200b\ufeff])"
    r"|(?P<fence>^```\w*$)",
    re.S | re.M,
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
    # UTF-8 with a stray byte must be refused: as Windows-1252, its every accent would be garbled.
    text = content.decode("utf-8", "ignore")
    stray, accents = len(content) - len(text.encode()), len(text) - len(text.encode("ascii", "ignore"))
    return b"", "cp1252" if stray and stray >= accents else "utf-8"


def decode(content: bytes, name: str) -> str:
    mark, encoding = encoding_of(content)
    try:
        text = content[len(mark) :].decode(encoding)
        before, fault, _ = text.partition("\0")
    except UnicodeDecodeError as error:
        before, fault = error.object[: error.start].decode(encoding, "replace"), "undecodable"
    if fault:
        line = before.count("\n") + 1
        raise BadInput(
            f"{name} is not text that Coreclue can read (see line {line}). Save it as UTF-8 and try again."
        )
    # A mark may have been added twice, and DOS ends a file with Ctrl-Z.
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def plain_syntax(text: str) -> str:
    """JSON or TOML without the punctuation that a word processor or a chat puts in. Lines keep their numbers."""

    def plain(found: re.Match[str]) -> str:
        if found.lastgroup == "quoted":
            return f'"{found["quoted"]}"'
        return {"minus": "-", "space": " ", "fence": ""}.get(found.lastgroup or "", found[0])

    return text if text.isascii() and "```" not in text else _SYNTAX.sub(plain, text)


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
    """For a ruleset, a script or another file of TOML or JSON."""
    return plain_syntax(decode(read_bytes(path, MAX_TEXT), str(path)))
