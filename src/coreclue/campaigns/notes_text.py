"""The notes at a path as the text that she edits, and what goes with that text into a copy."""

import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import unquote

from coreclue.campaigns.uploads import MARKDOWN
from coreclue.campaigns.versions import Texts
from coreclue.content.rewriting import rewritten
from coreclue.content.text import MAX_TEXT, decode, read_bytes
from coreclue.documents.formats import MAX_DOCUMENT
from coreclue.model.errors import BadInput
from coreclue.model.mystery import SourceFile
from coreclue.model.state import State
from coreclue.mystery.images import SUFFIXES as PICTURES
from coreclue.mystery.images import inside
from coreclue.mystery.load import files_of, notes_at, parse_mystery
from coreclue.mystery.parse.pages import Pages
from coreclue.mystery.sources import Source, is_document, source_from, source_of


class NotesFile(NamedTuple):
    # A Markdown name, which stays the same when the file is copied to be edited.
    name: str
    # Its own name within the mystery.
    own_name: str
    path: Path
    source: Source

    def holding(self, text: str) -> tuple[bytes, bytes] | None:
        """Its bytes now, and with that text in them. None if it would not read back as exactly that."""
        if self.source.converted or self.source.pictures or is_document(self.path):
            return None
        before = read_bytes(self.path, 4 * MAX_TEXT)
        try:
            after = rewritten(before, text)
            exact = after is not None and source_from(after, self.path).text == text
        except BadInput:
            return None
        return (before, after or b"") if exact else None


def folder_of(path: Path) -> Path:
    return path if path.is_dir() else path.parent


def markdown_names(names: Sequence[str]) -> list[str]:
    """Each name as a Markdown file's, and all different."""
    chosen, taken = [], set(names)
    for name in names:
        if not name.lower().endswith(MARKDOWN):
            short = PurePosixPath(name).with_suffix(".md").as_posix()
            taken.add(name := f"{name}.md" if short in taken else short)
        chosen.append(name)
    return chosen


def read_notes(path: Path) -> list[NotesFile]:
    """Unlike `load_mystery`, it takes notes that are empty or cannot be played."""
    folder, paths = notes_at(path)
    own = [each.relative_to(folder).as_posix().encode(errors="replace").decode() for each in paths]
    return [
        NotesFile(name, own_name, each, source_of(each))
        for name, own_name, each in zip(markdown_names(own), own, paths, strict=True)
    ]


def texts_in(files: Iterable[NotesFile]) -> dict[str, str]:
    return {file.name: file.source.text for file in files}


def check_text(texts: Texts) -> None:
    if sum(map(len, texts.values())) > MAX_TEXT:
        raise BadInput(f"These notes are larger than the limit of {MAX_TEXT // 1_000_000} MB of text.")
    for name, text in texts.items():
        decode(text.encode(), name)


def title_in(texts: Texts) -> str:
    heading = re.search(r"(?m)^# +(\S.{0,199})", next(iter(texts.values()), ""))
    return heading[1].strip() if heading else ""


def pictures_in(path: Path, files: Sequence[NotesFile], texts: Texts) -> dict[str, bytes]:
    """The pictures that `texts` name, by their paths from the notes' folder."""
    folder, written = folder_of(path), unquote("".join(texts.values())).casefold()
    beside = [] if path.is_dir() else folder.glob("*")
    found = {
        each.resolve().relative_to(folder.resolve()).as_posix(): each
        for each in (*files_of(path), *beside)
        if each.suffix.lower() in PICTURES and each.name.casefold() in written and inside(folder, each)
    }
    embedded = {name: content for file in files for name, content in file.source.pictures.items()}
    return embedded | {name: read_bytes(each, MAX_DOCUMENT) for name, each in found.items() if each.is_file()}


def printed_name(files: Sequence[NotesFile]) -> str:
    """The PDF that the notes were made from, by its path from their folder."""
    named = Pages([SourceFile(file.name, file.source.text) for file in files]).printed
    return named or next((file.own_name for file in files if file.own_name.lower().endswith(".pdf")), "")


def attachments_in(path: Path, files: Sequence[NotesFile], texts: Texts) -> dict[str, bytes]:
    folder, printed = folder_of(path), printed_name(files)
    has_pdf = printed and inside(folder, folder / printed) and (folder / printed).is_file()
    pdf = {printed: read_bytes(folder / printed, MAX_DOCUMENT)} if has_pdf else {}
    return pictures_in(path, files, texts) | pdf


def files_in_play(state: State, image: Callable[[str], bytes | None]) -> dict[str, bytes]:
    """The case's notes and pictures as the game's own log holds them, for when there are no others."""
    mystery = state.mystery
    names = markdown_names([file.name for file in mystery.files])
    files = {name: file.text.encode() for name, file in zip(names, mystery.files, strict=True)}
    # The log has pictures by hash. Reading the text again, with names in place of hashes, pairs the two.
    named = parse_mystery(mystery.files, state.ruleset, pictures=lambda _, written: (written, "")).handouts
    for place in {(each.file, each.line) for each in mystery.handouts if each.image}:
        written, stored = (
            [each.image for each in handouts if each.image and (each.file, each.line) == place]
            for handouts in (named, mystery.handouts)
        )
        for name, digest in zip(written, stored, strict=False):
            path = PurePosixPath(name.replace("\\", "/"))
            plain = not path.is_absolute() and ".." not in path.parts and ":" not in name
            if plain and path.suffix.lower() in PICTURES and (content := image(digest)):
                files[path.as_posix()] = content
    return files or {"notes.md": f"# {mystery.title}\n".encode()}
