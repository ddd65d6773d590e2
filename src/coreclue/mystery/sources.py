"""Gives the Markdown of one file of notes, whatever its format."""

import base64
import binascii
import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from coreclue.content.text import MAX_TEXT, decode, read_bytes
from coreclue.documents import formats
from coreclue.documents.pasted import from_pasted
from coreclue.model.errors import BadInput
from coreclue.model.value import digest_of
from coreclue.mystery.folder import Stamp, stamp_of
from coreclue.mystery.images import MAX_PICTURES

UNREADABLE = (".doc", ".rtf", ".pages")
_INLINE_PICTURE = re.compile(r"data:image/(\w{3,4});base64,([A-Za-z0-9+/=]+)")


class Source(NamedTuple):
    text: str
    # The pictures inside it, by the names that its text gives them.
    pictures: dict[str, bytes]
    warnings: tuple[str, ...] = ()
    # Its lines are not those of her file.
    converted: bool = False


def is_document(file: Path) -> bool:
    """Whether it has to be converted, as against being text already."""
    return file.suffix.lower() in formats.SUFFIXES and file.suffix.lower() not in (".txt", ".md", ".markdown")


def source_of(file: Path, pages: str | None = None) -> Source:
    if file.suffix.lower() in UNREADABLE:
        raise BadInput(
            f"Coreclue cannot read {file}. Save it as .docx or PDF, or paste its text into a .txt file."
        )
    if pages and file.suffix.lower() != ".pdf":
        raise BadInput(f"Only a PDF has pages to choose from, and {file.name} is not one.")
    if is_document(file):
        return _converted(file, pages, stamp_of(file))
    # Pictures written into the text do not count towards its size.
    return source_from(read_bytes(file, MAX_PICTURES), file)


def source_from(content: bytes, file: Path) -> Source:
    """What a Markdown or text file gives when it holds this content."""
    text, pictures = _without_pictures(decode(content, str(file)))
    if file.suffix.lower() == ".txt" and len(text) <= MAX_TEXT:
        pasted = from_pasted(text)
        return (
            Source(pasted, pictures, converted=True)
            if pasted.split() != text.split()
            else Source(text, pictures)
        )
    return Source(text, pictures)


@lru_cache(maxsize=1)
def _converted(file: Path, pages: str | None, version: Stamp) -> Source:
    """Remembered, because a document is read once to learn its game and again to be played."""
    converted = formats.convert(file, pages)
    return Source(converted.markdown, dict(converted.pictures), converted.warnings, converted=True)


def _without_pictures(text: str) -> tuple[str, dict[str, bytes]]:
    pictures: dict[str, bytes] = {}

    def named(found: re.Match[str]) -> str:
        try:
            content = base64.b64decode(found[2])
        except binascii.Error:
            content = b""
        name = f"picture-{digest_of(content)[:8]}.{found[1]}"
        pictures[name] = content
        return name

    return _INLINE_PICTURE.sub(named, text), pictures
