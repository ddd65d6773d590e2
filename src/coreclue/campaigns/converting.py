"""Turns a GM's document into Markdown that she owns, and says what was found in it."""

import hashlib
import shutil
from pathlib import Path
from threading import Event

from coreclue.campaigns import uploads
from coreclue.campaigns.finding import is_version_of
from coreclue.campaigns.own_rulesets import OwnRulesets
from coreclue.campaigns.uploads import MARKDOWN, Upload
from coreclue.content.rulesets import load_ruleset
from coreclue.documents import formats
from coreclue.documents.converted import Progress
from coreclue.documents.page_ranges import parse_pages
from coreclue.documents.saving import save
from coreclue.model.errors import BadInput
from coreclue.model.mystery import Mystery
from coreclue.model.value import Value
from coreclue.mystery.load import declared_ruleset, likely_ruleset, load_mystery, own_declared_ruleset

# She writes in these herself. Named by their path, they are read where they are, and each save reloads them.
_HER_OWN = (*MARKDOWN, ".txt", ".docx", ".odt")
_MOST_PAGES = 100_000


class Summary(Value, omit_defaults=False):
    """What a converted document holds, for her to see before it is opened."""

    title: str
    scenes: int
    clues: int
    core_clues: int
    handouts: int
    warnings: tuple[str, ...]
    # The ruleset that the notes name, which may be her own, or else the bundled one that fits them best.
    ruleset: str
    ruleset_is_named: bool
    # It looks like another version of the notes of the case in play.
    is_the_case: bool


def is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf" and not path.is_dir()


def pdf_in(folder: Path) -> Path | None:
    return next(filter(is_pdf, folder.iterdir()), None)


def convert_upload(
    folder: Path, pages: str | None = None, progress: Progress | None = None, cancel: Event | None = None
) -> tuple[str, ...]:
    """Replaces an upload's one document with Markdown and pictures, and returns the warnings.

    A PDF stays, and `pages` reads it again in place of what was made before.
    """
    source = (pdf_in(folder) if pages is not None else None) or uploads.notes_in(folder)
    if source.is_dir() or source.suffix.lower() in MARKDOWN:
        return ()
    converted = formats.convert(source, pages or None, progress, cancel)
    notes = source.with_suffix(".md")
    with uploads.saving(folder):
        for earlier in set(folder.iterdir()) - {source} if notes.exists() else ():
            earlier.unlink()
        save(converted, notes, source)
        if not is_pdf(source):
            source.unlink()
    return converted.warnings


def as_markdown(files: Upload) -> Upload:
    with uploads.scratch() as folder:
        uploads.unpack(files, folder)
        convert_upload(folder)
        return uploads.pack(folder)


def summary_of(notes: Path, warnings: tuple[str, ...], in_play: Mystery | None, own: OwnRulesets) -> Summary:
    named = own_declared_ruleset(notes, own.names()) or declared_ruleset(notes)
    ruleset = named or likely_ruleset(notes)
    mystery = load_mystery(notes, own.load(ruleset) or load_ruleset(ruleset)).mystery
    pdf = pdf_in(notes.parent)
    if pdf and not mystery.printed and pdf.with_suffix(".md") != notes:
        warnings += (f"{pdf.name} was not read. To play it, open it by itself.",)
    return Summary(
        mystery.title,
        len(mystery.scenes),
        len(mystery.clues),
        sum(clue.core for clue in mystery.clues),
        len(mystery.handouts),
        warnings,
        ruleset,
        bool(named),
        in_play is not None
        and (in_play.title == mystery.title != uploads.FOLDER or is_version_of(in_play, notes)),
    )


def convert_once(
    path: Path, parent: Path, pages: str | None = None, progress: Progress | None = None
) -> tuple[Path, tuple[str, ...]]:
    """The notes to play for a path, and any warnings.

    A document becomes Markdown in a folder under `parent`. The same content and pages give that folder again,
    with her edits, wherever the document has moved.
    """
    if not path.is_file() or path.suffix.lower() in _HER_OWN:
        if pages and path.exists():
            raise BadInput(f"{path.name} is not a PDF, so it has no pages to pick. Leave out --pages.")
        return path, ()
    key = _key(path, pages)
    if made := sorted(parent.glob(f"* {key}/*.md")):
        return made[0], ()
    converted = formats.convert(path, pages, progress)
    folder = parent / f"{path.stem[:80]} {key}"
    with uploads.saving(folder):
        folder.mkdir(parents=True, exist_ok=True)
        copy = Path(shutil.copyfile(path, folder / path.name)) if is_pdf(path) else None
    save(converted, notes := folder / f"{path.stem}.md", copy)
    return notes, converted.warnings


def _key(path: Path, pages: str | None) -> str:
    try:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256")
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    digest.update(str(parse_pages(pages or "1-", _MOST_PAGES)).encode())
    return digest.hexdigest()[:10]
