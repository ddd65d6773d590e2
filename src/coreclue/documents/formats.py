"""The way in: any document that Coreclue reads, as Markdown."""

import os
import re
from functools import partial
from pathlib import Path
from threading import Event
from urllib.parse import unquote

from coreclue.content.text import MAX_TEXT, decode, read_bytes
from coreclue.documents.converted import Cancelled, Contents, Converted, Progress
from coreclue.documents.pasted import from_pasted
from coreclue.documents.pdf.process import Job, run
from coreclue.model.errors import BadInput

MAX_DOCUMENT = 300_000_000
# A web page or a journal may hold its pictures as text.
_MAX_MARKUP = 50_000_000
_MAX_PICTURE_FILE = 50_000_000
HTML_SUFFIXES = (".html", ".htm", ".xhtml")
# Files with these endings may also hold characters or settings: `foundry_journal.is_journal` tells.
JOURNAL_SUFFIXES = (".json", ".yml", ".yaml", ".db")
SUFFIXES = (".pdf", ".docx", ".odt", *HTML_SUFFIXES, *JOURNAL_SUFFIXES, ".txt")


def convert(
    path: Path, pages: str | None = None, progress: Progress | None = None, cancel: Event | None = None
) -> Converted:
    """`pages` is text such as "12-40". Setting `cancel`, from any thread, raises `Cancelled` here."""
    _check(path)
    if path.suffix.lower() == ".pdf":
        return run(Job("convert", os.fsencode(path), pages), Converted, progress, cancel)
    if pages:
        raise BadInput(f"Pages can be picked only from a PDF, and {path.name} is not one.")
    converted = _convert_here(path)
    if cancel and cancel.is_set():
        raise Cancelled(f"Reading {path.name} was cancelled.")
    if not converted.markdown.strip():
        raise BadInput(f"{path.name} is empty: it has no text to read.")
    if len(converted.markdown) > MAX_TEXT:
        raise BadInput(f"{path.name} has more than the limit of {MAX_TEXT // 1_000_000} MB of text.")
    return converted


def _convert_here(path: Path) -> Converted:
    # Each reader is imported when it is needed, since its libraries would slow every command's start.
    suffix, name = path.suffix.lower(), path.name.encode(errors="replace").decode()
    if suffix == ".docx":
        from coreclue.documents.word import from_word

        return from_word(read_bytes(path, MAX_DOCUMENT), name)
    if suffix == ".odt":
        from coreclue.documents.open_document import from_open_document

        return from_open_document(read_bytes(path, MAX_DOCUMENT), name)
    if suffix in HTML_SUFFIXES:
        from coreclue.documents.html_markdown import from_html

        html = decode(read_bytes(path, _MAX_MARKUP), name)
        return from_html(html, name, partial(_picture_beside, path), titled=True)
    if suffix in JOURNAL_SUFFIXES:
        from coreclue.documents.foundry_journal import from_journal

        return from_journal(decode(read_bytes(path, _MAX_MARKUP), name), name, partial(_picture_beside, path))
    if suffix in (".txt", ".text", ".md", ".markdown"):
        text = decode(read_bytes(path, MAX_TEXT), name)
        return Converted(from_pasted(text) if suffix.startswith(".t") else text)
    raise BadInput(f"Coreclue cannot read {name}. Save it as PDF, .docx, .odt or HTML, or paste its text.")


def _picture_beside(document: Path, address: str) -> bytes | None:
    """A file in the document's folder or below. Web addresses and other places are never followed."""
    parts = unquote(re.split(r"[?#]", address)[0]).replace("\\", "/").removeprefix("./").split("/")
    # Checked before the disk is asked, since on Windows even looking at //host/share reaches the network.
    if not all(part and not part.startswith(".") and ":" not in part for part in parts):
        return None
    try:
        folder = document.parent.resolve()
        path = folder.joinpath(*parts).resolve()
        return read_bytes(path, _MAX_PICTURE_FILE) if path.is_relative_to(folder) and path.is_file() else None
    except (OSError, ValueError, RuntimeError, BadInput):
        return None


def contents(path: Path, progress: Progress | None = None, cancel: Event | None = None) -> Contents:
    """A PDF's page count and chapters."""
    _check(path)
    return run(Job("contents", os.fsencode(path)), Contents, progress, cancel)


def page_count(path: Path) -> int:
    """How many pages a PDF has. Unlike `contents`, it reads none of them."""
    _check(path)
    return run(Job("count", os.fsencode(path)), int)


def page_picture(path: Path, page: int) -> bytes:
    """A PDF's page as printed, as a JPEG. Pages count from 1."""
    _check(path)
    return run(Job("picture", os.fsencode(path), str(page)), bytes)


def _check(path: Path) -> None:
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises for a name that is too long
        raise BadInput(f"There is no file called {path}.")
    if path.stat().st_size > MAX_DOCUMENT:
        raise BadInput(f"{path.name} is larger than the limit of {MAX_DOCUMENT // 1_000_000} MB.")
