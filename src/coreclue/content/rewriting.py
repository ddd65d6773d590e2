"""Puts changed text back into the bytes of a user's file, leaving every untouched line as it was."""

import codecs
import re

from rapidfuzz.distance import Levenshtein

from coreclue.content.text import encoding_of

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}


def rewritten(content: bytes, text: str) -> bytes | None:
    """`text` in the encoding, marks and line endings of `content`.

    None if that encoding cannot hold the text, or would not give `content` back byte for byte.
    """
    marked = (codec for mark, codec in _MARKS.items() if content.startswith(mark))
    encoding = next(marked, None) or encoding_of(content) or "utf-8"
    if content.isascii() and b"\0" not in content:
        encoding = "utf-8"
    try:
        whole = content.decode(encoding)
        body = whole.lstrip("\ufeff")
        head, tail = whole[: len(whole) - len(body)], "\x1a" * body.endswith("\x1a")
        result = (head + _with_endings(body.removesuffix(tail), text) + tail).encode(encoding)
        return result if whole.encode(encoding) == content else None
    except UnicodeError:
        return None


def _with_endings(old: str, new: str) -> str:
    """Lines that remain keep their own endings, and new ones take the ending of the line before."""
    parts = re.split(r"(\r\n|\r|\n)", old)
    lines, endings = new.split("\n"), parts[1::2]
    kept = {
        edit.dest_start + step: edit.src_start + step
        for edit in Levenshtein.opcodes(parts[::2], lines)
        if edit.tag in ("equal", "replace")
        for step in range(edit.dest_end - edit.dest_start)
    }
    ending, out = next(iter(endings), "\n"), []
    for number, line in enumerate(lines[:-1]):
        if (was := kept.get(number, len(endings))) < len(endings):
            ending = endings[was]
        out.append(line + ending)
    return "".join(out) + lines[-1]
