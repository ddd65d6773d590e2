"""The way in: any document that Coreclue reads, as Markdown."""

import os
from pathlib import Path
from threading import Event

from coreclue.content.text import MAX_TEXT, decode, read_bytes
from coreclue.documents.converted import Contents, Converted, Progress
from coreclue.documents.pasted import from_pasted
from coreclue.documents.pdf.process import Job, run
from coreclue.model.errors import BadInput

MAX_DOCUMENT = 300_000_000
SUFFIXES = (".pdf", ".txt")


def convert(
    path: Path, pages: str | None = None, progress: Progress | None = None, cancel: Event | None = None
) -> Converted:
    """`pages` is text such as "12-40". Setting `cancel`, from any thread, raises `Cancelled` here."""
    _check(path)
    if path.suffix.lower() == ".pdf":
        return run(Job("convert", os.fsencode(path), pages), Converted, progress, cancel)
    return Converted(from_pasted(decode(read_bytes(path, MAX_TEXT), path.name)))


def contents(path: Path, progress: Progress | None = None, cancel: Event | None = None) -> Contents:
    """A PDF's page count and chapters."""
    _check(path)
    return run(Job("contents", os.fsencode(path)), Contents, progress, cancel)


def page_picture(path: Path, page: int) -> bytes:
    """A PDF's page as printed, as a JPEG. Pages count from 1."""
    _check(path)
    return run(Job("picture", os.fsencode(path), str(page)), bytes)


def _check(path: Path) -> None:
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for a name that is too long
        raise BadInput(f"There is no file called {path}.")
    if path.stat().st_size > MAX_DOCUMENT:
        raise BadInput(f"{path.name} is larger than the limit of {MAX_DOCUMENT // 1_000_000} MB.")
