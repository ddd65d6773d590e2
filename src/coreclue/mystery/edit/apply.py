"""Makes a suggested change in the GM's own file, and keeps the version before it."""

import re
from itertools import count
from pathlib import Path

from coreclue.content.text import MAX_TEXT, decode, encoding_of, read_bytes
from coreclue.content.writing import write_file
from coreclue.model.errors import BadInput
from coreclue.model.mystery import Edit
from coreclue.mystery.folder import NOTES
from coreclue.mystery.images import inside


def apply_edit(path: Path, edit: Edit, backups: Path) -> Path:
    """`path` is the mystery's file or folder. Gives the copy of the old version."""
    try:
        file = _target(path, edit.file)
        before = read_bytes(file, MAX_TEXT)
        after = _edited(before, edit)
        copy = _keep(before, file, backups)
        write_file(file, after)
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot change {edit.file}: {getattr(error, 'strerror', None) or error}.") from None
    return copy


def _target(path: Path, name: str) -> Path:
    if name.lower().endswith(".docx"):
        raise BadInput(f"Coreclue cannot change a Word document. Make this change in {name} yourself.")
    file = path / name if path.is_dir() else path
    belongs = inside(path, file) and name.lower().endswith(NOTES) if path.is_dir() else name == path.name
    if not belongs or not file.is_file():
        raise BadInput(f"{name} is not one of this mystery's files.")
    return file.resolve()


def _edited(content: bytes, edit: Edit) -> bytes:
    lines, new = decode(content, edit.file).split("\n"), edit.new.split("\n")
    at = edit.line - 1
    # An edit that adds a line leaves the old one there, so a second tap must be noticed too.
    if not 0 <= at < len(lines) or lines[at] != edit.old or lines[at : at + len(new)] == new:
        raise BadInput(f"Line {edit.line} of {edit.file} has changed since this suggestion was made.")
    encoding = encoding_of(content)
    assert encoding, "it has just been decoded"
    # Lines and their own endings, in turn.
    parts = re.split(r"(\r\n|\r|\n)", content.decode(encoding))
    ending = (parts[2 * at + 1 :] or parts[1:] or ["\n"])[0]
    parts[2 * at] = ending.join(new)
    try:
        return "".join(parts).encode(encoding)
    except UnicodeEncodeError:
        raise BadInput(
            f"The encoding of {edit.file} cannot hold this change. Save it as UTF-8 first."
        ) from None


def _keep(content: bytes, file: Path, backups: Path) -> Path:
    # Not ending in .md, a copy is never read as notes, wherever it is kept.
    copy = next(c for n in count(1) if not (c := backups / f"{file.name}.{n}.bak").exists())
    write_file(copy, content, replace=False)
    return copy
