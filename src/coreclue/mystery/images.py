"""Pictures for handouts: only real ones, only from inside the mystery's folder."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path

from coreclue.content.text import read_bytes
from coreclue.documents import photos
from coreclue.model.errors import BadInput
from coreclue.model.value import digest_of

MAX_PICTURE = photos.MAX_BYTES
MAX_PICTURES = 100_000_000
SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp")

_MAGIC = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
}


def image_type(content: bytes) -> str | None:
    return next((kind for kind, magic in _MAGIC.items() if re.match(magic, content, re.S)), None)


def inside(folder: Path, path: Path) -> bool:
    """Whether the path, with its links followed, is in the folder and not in a hidden part of it."""
    try:
        parts = path.resolve().relative_to(folder.resolve()).parts
    except (OSError, ValueError, RuntimeError):
        return False
    return not any(part.startswith(".") for part in parts)


@lru_cache(maxsize=64)
def _cleaned(path: Path, version: tuple[int, int], what: str) -> bytes:
    """Remembered for each version of the file, since the notes are read again at every save."""
    if version[1] > MAX_PICTURE:
        raise photos.too_large(what)
    return photos.cleaned_if_need_be(read_bytes(path, MAX_PICTURE), what)


class Gallery:
    """Finds the pictures that the notes name, and holds them by digest."""

    def __init__(self, folder: Path, elsewhere: Callable[[str], Iterable[Path]]) -> None:
        """`elsewhere` says where to look for a picture that is named without its folder, as in Obsidian."""
        self.folder, self._elsewhere = folder, elsewhere
        self.images: dict[str, bytes] = {}
        # The pictures inside a document, by its name and the name that its text gives them.
        self.embedded: dict[tuple[str, str], bytes] = {}
        self._known: dict[Path, tuple[str | None, str]] = {}
        self._total = 0

    def find(self, file: str, written: str) -> tuple[str | None, str]:
        """The picture's digest, or else a sentence about why it cannot be used."""
        if (file, written) in self.embedded:
            what = "A picture in this document"
            try:
                return self._keep(photos.cleaned_if_need_be(self.embedded[file, written], what), what)
            except BadInput as problem:
                return None, str(problem)
        what = f'The picture "{written[-80:]}"'
        if "://" in written:
            return None, f"{what} is on the web. Save it in the mystery's folder to share it."
        path = self._locate(file, written.replace("\\", "/"))
        if path is None:
            return None, f"{what} is not in the mystery's folder. Copy it there to share it."
        if path not in self._known:
            try:
                stat = path.stat()
                self._known[path] = self._keep(_cleaned(path, (stat.st_mtime_ns, stat.st_size), what), what)
            except BadInput as problem:
                return None, str(problem)
            except OSError:
                return None, f"{what} cannot be read."
        return self._known[path]

    def _locate(self, file: str, written: str) -> Path | None:
        places = ((self.folder / file).parent / written, self.folder / written, *self._elsewhere(written))
        return next(filter(self._usable, places), None)

    def _usable(self, path: Path) -> bool:
        try:
            return inside(self.folder, path) and path.is_file()
        except OSError:
            return False

    def _keep(self, content: bytes, what: str) -> tuple[str | None, str]:
        if not image_type(content):
            return None, f"{what} is not a PNG, JPEG, GIF or WebP. Save it as one of those."
        digest = digest_of(content)
        if digest not in self.images:
            if len(content) > MAX_PICTURE or self._total + len(content) > MAX_PICTURES:
                return None, (
                    f"{what} is over the limit of {MAX_PICTURE // 1_000_000} MB each and"
                    f" {MAX_PICTURES // 1_000_000} MB in all. Save smaller ones."
                )
            self._total += len(content)
            self.images[digest] = content
        return digest, ""
