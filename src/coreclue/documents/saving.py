"""Writes a converted document where the GM can edit it."""

import os
from contextlib import suppress
from pathlib import Path

from coreclue.content.writing import write_file
from coreclue.documents.converted import Converted
from coreclue.model.errors import BadInput


def save(converted: Converted, path: Path, source: Path | None = None, *, replace: bool = True) -> None:
    """Writes the Markdown with its pictures beside it, whole or not at all, and never over `source`.

    A picture is named after its content, so one that is already there is left alone.
    """
    added: list[Path] = []
    try:
        for name, content in converted.pictures.items():
            if not os.path.lexists(picture := path.parent / name):
                write_file(picture, content)
                added.append(picture)
        text = _origin(path, source) + converted.markdown
        write_file(path, text.encode(errors="replace"), made_from=[source] if source else [], replace=replace)
    except BadInput:
        for picture in added:
            with suppress(OSError):
                picture.unlink()
        raise


def _origin(path: Path, source: Path | None) -> str:
    """The line that names the PDF, if it lies in the Markdown's folder or below."""
    if not source or source.suffix.lower() != ".pdf":
        return ""
    name = source.parent.resolve() / source.name
    if not name.is_relative_to(folder := path.parent.resolve()):
        return ""
    written = name.relative_to(folder).as_posix()
    return f"<!-- from {written} -->\n" if written.isprintable() and "-->" not in written else ""
