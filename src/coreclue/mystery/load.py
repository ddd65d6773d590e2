"""Reads a GM's notes, from a file or a folder, into a Mystery."""

import re
from collections.abc import Hashable, Sequence
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.content.text import MAX_TEXT, decode, read_bytes
from coreclue.model.errors import BadInput
from coreclue.model.mystery import Mystery, SourceFile
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import Value
from coreclue.mystery.docx import read_docx
from coreclue.mystery.folder import NOTES, files_in, pictures_beside
from coreclue.mystery.images import MAX_PICTURES, SUFFIXES, Gallery
from coreclue.mystery.parse.assemble import Pictures, assemble
from coreclue.mystery.parse.outline import MAX_SCENES, too_many_scenes

_FOREIGN = (".pdf", ".doc", ".odt", ".rtf", ".pages")
_PICTURE = re.compile(
    r"!\[\[([^\[\]|\n]{1,500})|!\[[^\[\]\n]{0,500}\]\((?:<([^<>\n]{1,500})>|([^()\s]{1,500}))"
)
_RULES = re.compile(
    r"^[ \t>*_-]{0,8}(?:rules|rule ?set|game|system)[*_ ]{0,3}:[*_ \"']{0,5}(\w[^\n(,;]{0,40})", re.I | re.M
)
# A game is named near the top of a file, and in one of a folder's first files.
_TOP, _FIRST_FILES = 20_000, 200

_Stamp = tuple[str, int, int]


class Loaded(Value):
    mystery: Mystery
    # By digest, which is what `Handout.image` holds.
    images: dict[str, bytes]


def load_mystery(path: Path, ruleset: Ruleset) -> Loaded:
    try:
        folder, paths, gallery = _open(path)
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from None
    files: list[SourceFile] = []
    size = 0
    for each in paths:
        # A name that is not valid Unicode could not be stored.
        name = each.relative_to(folder).as_posix().encode(errors="replace").decode()
        text = _text_of(each, gallery)
        files.append(SourceFile(name, text))
        if (size := size + len(text)) > MAX_TEXT:
            raise _too_much_text()
    # An editor that saves by emptying the file first must not wipe the mystery on the table.
    if not any(file.text.strip() for file in files):
        raise BadInput(f"{path} is empty. Write some notes in it, or start from `coreclue new`.")
    title = folder.resolve().name.encode(errors="replace").decode()
    return Loaded(parse_mystery(files, ruleset, title=title, pictures=gallery.find), gallery.images)


def rules_for(path: Path | None, chosen: str | None) -> Ruleset:
    """The ruleset that she chose, or else the one that the notes name."""
    return load_ruleset(chosen or (path and declared_ruleset(path)) or "standard")


def declared_ruleset(path: Path) -> str | None:
    """The bundled ruleset in a line such as "Rules: QuickShock". Bad notes are for `load_mystery` to report."""
    names = {_bare(name): name for name in bundled_rulesets()}
    try:
        _, paths, gallery = _open(path)
        paths.sort(key=lambda each: each.stem.lower() not in ("index", "readme"))
        for each in paths[:_FIRST_FILES]:
            for written in _RULES.findall(_text_of(each, gallery)[:_TOP]):
                if name := names.get(_bare(written)):
                    return name
    except (OSError, ValueError, BadInput):
        pass
    return None


def _bare(name: str) -> str:
    return re.sub(r"gumshoe|rules|[\W_]", "", name.lower()).replace("onetoone", "one2one")


def _text_of(file: Path, gallery: Gallery) -> str:
    if file.suffix.lower() == ".docx":
        return read_docx(read_bytes(file, MAX_PICTURES), str(file), gallery.embedded)
    return decode(read_bytes(file, MAX_TEXT), str(file))


def _open(path: Path) -> tuple[Path, list[Path], Gallery]:
    if path.is_dir():
        everything = files_in(path, NOTES + SUFFIXES)
        notes = [each for each in everything if each.suffix.lower() in NOTES]
        if not notes:
            raise BadInput(f"{path} has no notes in it. Coreclue reads .md, .txt and .docx files.")
        by_name = {each.name.casefold(): [each] for each in reversed(everything)}
        return path, notes, Gallery(path, lambda written: by_name.get(written.casefold(), []))
    if not path.is_file():
        raise BadInput(f"There is no file or folder called {path}.")
    if path.suffix.lower() in _FOREIGN:
        raise BadInput(f"Coreclue cannot read {path}. Save it as .docx, or paste its text into a .txt file.")
    return path.parent, [path], Gallery(path.parent, lambda written: pictures_beside(path, written))


def parse_mystery(
    files: Sequence[SourceFile], ruleset: Ruleset, *, title: str = "", pictures: Pictures | None = None
) -> Mystery:
    """Touches no file. `title` is for notes that give none; without `pictures`, none becomes a handout."""
    if sum(len(file.text) for file in files) > MAX_TEXT:
        raise _too_much_text()
    # Reading takes seconds at this size, so the plain cases are refused before it.
    types = sum(len(re.findall(r"(?im)^\W{0,4}scene[ _]type", file.text)) for file in files)
    if max(types, len(files) // 2, *(_top_headings(file.text) // 2 for file in files)) > MAX_SCENES:
        raise too_many_scenes()
    return assemble(files, ruleset, title or "Untitled mystery", pictures)


def _top_headings(text: str) -> int:
    return len(re.findall(r"(?m)^##? ", text))


def _too_much_text() -> BadInput:
    return BadInput(f"These notes are larger than the limit of {MAX_TEXT // 1_000_000} MB of text.")


def files_of(path: Path) -> list[Path]:
    """A mystery's notes, and every place where one of its pictures may be."""
    if path.is_dir():
        return files_in(path, NOTES + SUFFIXES)
    return [path, *(_pictures_of(path, _stamp(path)) if path.is_file() else ())]


def fingerprint(path: Path) -> Hashable:
    """Changes when the notes or their pictures do. Cheap enough to poll, and it never raises."""
    try:
        return tuple(map(_stamp, files_of(path)))
    except (OSError, ValueError, BadInput) as error:
        return str(error)


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return str(path), -1, -1
    return str(path), status.st_size, status.st_mtime_ns


@lru_cache(maxsize=16)
def _pictures_of(file: Path, version: _Stamp) -> tuple[Path, ...]:
    """The file is read once for each version of it."""
    try:
        text = "" if file.suffix.lower() == ".docx" else decode(read_bytes(file, MAX_TEXT), str(file))
    except BadInput:
        return ()
    names = dict.fromkeys(unquote("".join(groups)).strip() for groups in _PICTURE.findall(text))
    return tuple(place for name in list(names)[:500] for place in pictures_beside(file, name))
