"""Reads files and decodes their text, so that files as people save them read like clean ones."""

import re
from pathlib import Path

import chardet

from coreclue.model.errors import BadInput

MAX_TEXT = 5_000_000

_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252",
)  # fmt: skip

# Strings and comments come first, so that only what is outside them is changed.
_SYNTAX = re.compile(
    r'"""(?:\\.|[^\\])*?(?:"""|\\?\Z)|"(?:\\.|[^"\\\n])*+"?|#[^\n]*'
    r"|'''.*?(?:'''|\Z)|'[^'\n]*'?"
    r"|[“„](?P<quoted>[^“”„\"\n]*+)[”“\"]|(?P<minus>[−–—‑](?=\d))|(?P<space>[\xa0\u2009\u202f\u200b\ufeff])"
    r"|(?P<fence>^```\w*$)",
    re.S | re.M,
)


def encoding_of(content: bytes) -> str | None:
    """The name of the codec that the content was saved in, or None if it is not text."""
    return chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=MAX_TEXT)["encoding"]


def decode(content: bytes, name: str) -> str:
    """The content as text, with "\\n" for every kind of line ending."""
    encoding = encoding_of(content)
    if encoding is None:
        raise _not_text(name)
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        raise _not_text(name, error.object[: error.start].decode(encoding, "replace")) from None
    if "\0" in text:
        raise _not_text(name, text.partition("\0")[0])
    # A mark may have been added twice, and DOS ends a file with Ctrl-Z.
    return text.lstrip("\ufeff").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _not_text(name: str, before_fault: str | None = None) -> BadInput:
    line = "" if before_fault is None else " (see line {})".format(before_fault.count("\n") + 1)
    return BadInput(f"{name} is not text that Coreclue can read{line}. Save it as UTF-8 and try again.")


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
    """The text of a ruleset, a script or another file of TOML or JSON, with plain punctuation."""
    return plain_syntax(decode(read_bytes(path, MAX_TEXT), str(path)))
