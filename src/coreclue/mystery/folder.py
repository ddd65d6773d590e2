"""Which files are part of a mystery, and in what order."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from coreclue.model.errors import BadInput
from coreclue.mystery.images import inside

NOTES = (".md", ".markdown", ".txt", ".docx", ".odt")
# Among notes, one of these is more likely a rule book or a copy than a scene. It is read only if it stands alone.
OTHER_DOCUMENTS = (".pdf", ".html", ".htm", ".doc", ".rtf", ".pages")
# Beyond this, the folder is surely not one mystery.
MAX_ENTRIES = 50_000
_ATTACHMENTS = ("", "attachments", "Attachments", "assets", "images", "img", "handouts", "Handouts")

Stamp = tuple[str, int, int]


def stamp_of(path: Path) -> Stamp:
    """Changes when the file does."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return str(path), -1, -1
    return str(path), status.st_size, status.st_mtime_ns


def is_locked(path: Path) -> bool:
    """Whether the file is there but cannot be read just now, as on Windows while another program has it."""
    try:
        with path.open("rb") as file:
            file.read(1)
    except (FileNotFoundError, ValueError):
        return False
    except OSError:
        return os.path.isfile(path)  # noqa: PTH113 - Path.is_file raises for a name that is too long
    return False


def files_in(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """In reading order: an index first, and scene-2 before scene-10."""
    found: list[str] = []
    waiting, seen = [str(folder)], 0
    while waiting:
        for entry in _entries(waiting.pop()):
            if (seen := seen + 1) > MAX_ENTRIES:
                raise BadInput(
                    f"{folder} holds more than {MAX_ENTRIES:,} files. Choose the mystery's own folder."
                )
            # "~$" marks Word's lock files.
            if entry.name.startswith((".", "~$")) or entry.name in ("__MACOSX", "node_modules"):
                continue
            if entry.is_dir(follow_symlinks=False):
                waiting.append(entry.path)
            elif entry.name.lower().endswith(suffixes) and _is_own_file(folder, entry):
                found.append(entry.path)
    return [Path(path) for path in sorted(found, key=_order)]


def _is_own_file(folder: Path, entry: os.DirEntry[str]) -> bool:
    return (not entry.is_symlink() or inside(folder, Path(entry.path))) and entry.is_file()


def _entries(folder: str) -> Iterator[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            yield from entries
    except OSError:
        return


def _order(path: str) -> tuple[list[tuple[bool, str]], str]:
    padded = re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.casefold())
    return [(not part.startswith(("index.", "readme.")), part) for part in padded.split(os.sep)], path  # noqa: PTH206


def pictures_beside(file: Path, written: str) -> list[Path]:
    """Where a picture of a single file may be. Its folder may be huge, so it is never searched."""
    written = written.replace("\\", "/")
    places = _ATTACHMENTS if "/" not in written else ("",)
    return [file.parent / place / written for place in places]
