"""Reads a GM's notes, from a file or a folder, into a Mystery."""

import re
from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from urllib.parse import unquote

from coreclue.content.rulesets import load_ruleset
from coreclue.content.text import MAX_TEXT
from coreclue.model.errors import BadInput
from coreclue.model.mystery import Finding, Mystery, SourceFile
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import Value
from coreclue.mystery.folder import (
    NOTES,
    OTHER_DOCUMENTS,
    Stamp,
    files_in,
    is_locked,
    pictures_beside,
    stamp_of,
)
from coreclue.mystery.game_named import declared_in, own_declared_in, suggested_by
from coreclue.mystery.images import SUFFIXES, Gallery
from coreclue.mystery.parse.assemble import Pictures, assemble
from coreclue.mystery.parse.outline import MAX_SCENES, too_many_scenes
from coreclue.mystery.sources import is_document, source_of

_PICTURE = re.compile(
    r"!\[\[([^\[\]|\n]{1,500})|!\[[^\[\]\n]{0,500}\]\((?:<([^<>\n]{1,500})>|([^()\s]{1,500}))"
)
# A game is named in one of a folder's first files.
_FIRST_FILES = 200


class Loaded(Value):
    mystery: Mystery
    # By digest, which is what `Handout.image` holds.
    images: dict[str, bytes]


def load_mystery(path: Path, ruleset: Ruleset, pages: str | None = None) -> Loaded:
    """`pages`, such as "12-40", picks part of a PDF."""
    try:
        folder, paths, unread, gallery = _open(path)
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from None

    def name_of(file: Path) -> str:
        # A name that is not valid Unicode could not be stored.
        return file.relative_to(folder).as_posix().encode(errors="replace").decode()

    files: list[SourceFile] = []
    left_out: list[Finding] = []
    size = 0
    for each in paths:
        source = source_of(each, pages)
        files.append(SourceFile(name_of(each), source.text, source.converted))
        gallery.embedded |= {(files[-1].name, name): content for name, content in source.pictures.items()}
        left_out += [Finding("left-out", "warning", files[-1].name, 1, said) for said in source.warnings]
        if (size := size + len(source.text)) > MAX_TEXT:
            raise _too_much_text()
    # An editor that saves by emptying the file first must not wipe the mystery on the table.
    if not any(file.text.strip() for file in files):
        raise BadInput(f"{path} is empty. Write some notes in it first.")
    title = folder.resolve().name.encode(errors="replace").decode()
    mystery = parse_mystery(files, ruleset, title=title, pictures=gallery.find)
    printed = mystery.printed or next((file.name for file in files if file.name.lower().endswith(".pdf")), "")
    for name in (name for name in map(name_of, unread) if name != printed):
        message = f'"{name}" was not read. If it is part of the mystery, save it as .docx or Markdown.'
        left_out.append(Finding("left-out", "advice", name, 1, message))
    return Loaded(mystery.but(doubts=(*left_out, *mystery.doubts), printed=printed), gallery.images)


def rules_for(path: Path | None, chosen: str | None, pages: str | None = None) -> Ruleset:
    """The ruleset that she chose, or else the one that the notes name. A PDF cannot be told to name one."""
    if path and not chosen and path.suffix.lower() == ".pdf":
        return load_ruleset(likely_ruleset(path, pages))
    return load_ruleset(chosen or (path and declared_ruleset(path)) or "standard")


def declared_ruleset(path: Path) -> str | None:
    """The bundled ruleset in a line such as "Rules: QuickShock"."""
    return declared_in(_first_texts(path))


def own_declared_ruleset(path: Path, own: Collection[str]) -> str | None:
    return own_declared_in(_first_texts(path), own) if own else None


def likely_ruleset(path: Path, pages: str | None = None) -> str:
    """The bundled ruleset that the notes name, or else the one that their abilities and words suggest."""
    texts = list(_first_texts(path, pages))
    return declared_in(texts) or suggested_by("\n".join(texts)[:MAX_TEXT]) or "standard"


def _first_texts(path: Path, pages: str | None = None) -> Iterator[str]:
    """Notes that cannot be read give nothing here, and are for `load_mystery` to report."""
    try:
        paths = sorted(_open(path)[1], key=lambda each: each.stem.lower() not in ("index", "readme"))
        yield from (source_of(each, pages).text for each in paths[:_FIRST_FILES])
    except (OSError, ValueError, BadInput):
        return


def notes_at(path: Path) -> tuple[Path, list[Path]]:
    """The mystery's folder, and its files of notes in reading order."""
    return _open(path)[:2]


def picture_at(path: Path, file: str, written: str) -> bytes | None:
    """The picture that one of the mystery's files names."""
    _, paths, _, gallery = _open(path)
    if len(paths) == 1:
        gallery.embedded |= {(file, name): content for name, content in source_of(paths[0]).pictures.items()}
    return gallery.images.get(gallery.find(file, written)[0] or "")


def _open(path: Path) -> tuple[Path, list[Path], list[Path], Gallery]:
    """The mystery's folder, its notes, the documents beside them that are not read, and its pictures."""
    if path.is_dir():
        everything = files_in(path, NOTES + OTHER_DOCUMENTS + SUFFIXES)
        notes, others = (
            [f for f in everything if f.suffix.lower() in kinds] for kinds in (NOTES, OTHER_DOCUMENTS)
        )
        if not notes and not others:
            raise BadInput(
                f"{path} has no notes in it. Coreclue reads Markdown, text, PDF, Word, OpenDocument and HTML."
            )
        by_name = {each.name.casefold(): [each] for each in reversed(everything)}
        gallery = Gallery(path, lambda written: by_name.get(written.casefold(), []))
        return path, notes or others, others if notes else [], gallery
    if not path.is_file():
        raise BadInput(f"There is no file or folder called {path}.")
    return path.parent, [path], [], Gallery(path.parent, lambda written: pictures_beside(path, written))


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
        return files_in(path, NOTES + OTHER_DOCUMENTS + SUFFIXES)
    return [path, *(_pictures_of(path, stamp_of(path)) if path.is_file() else ())]


def fingerprint(path: Path) -> Hashable:
    """Changes when the notes or their pictures do. Cheap enough to poll, and it never raises."""
    try:
        return tuple(map(stamp_of, files_of(path)))
    except (OSError, ValueError, BadInput) as error:
        return str(error)


def locked_files(path: Path) -> set[Path]:
    """Those of a mystery's notes and pictures that cannot be read just now. It never raises."""
    try:
        return set(filter(is_locked, files_of(path)))
    except (OSError, ValueError, BadInput):
        return {path} if is_locked(path) else set()


@lru_cache(maxsize=16)
def _pictures_of(file: Path, version: Stamp) -> tuple[Path, ...]:
    """The file is read once for each version of it."""
    try:
        text = "" if is_document(file) else source_of(file).text
    except BadInput:
        # Raising keeps it from being remembered as having no pictures.
        if is_locked(file):
            raise
        return ()
    names = dict.fromkeys(unquote("".join(groups)).strip() for groups in _PICTURE.findall(text))
    return tuple(place for name in list(names)[:500] for place in pictures_beside(file, name))
