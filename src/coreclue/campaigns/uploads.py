"""Notes that arrive as files in a request, laid out in a folder so that they can be read."""

import re
import secrets
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from coreclue.content.mysteries import bundled_mysteries
from coreclue.model.errors import BadInput
from coreclue.model.names import shortened
from coreclue.mystery.images import SUFFIXES as PICTURES
from coreclue.table import limits

# Each file's content, by its path in the upload.
Upload = Mapping[str, bytes]

MARKDOWN = (".md", ".markdown")
# The name of an upload's folder, which notes with no title of their own take.
FOLDER = "Uploaded notes"


def bundled(name: str) -> Upload:
    if (path := bundled_mysteries().get(name)) is None:
        raise BadInput(f'No bundled mystery is called "{shortened(name)}".')
    return {path.name: path.read_bytes()}


def place_for(name: str, folder: Path, number: int) -> Path:
    """Where in `folder` an upload's file goes, with its folders made. `number` counts the files from 1."""
    if number > limits.UPLOAD_FILES:
        raise BadInput(f"That is more than {limits.UPLOAD_FILES:,} files. Choose the mystery’s own folder.")
    path = PurePosixPath(name)
    outside = path.is_absolute() or ".." in path.parts or set(name) & set("\\:\0")
    if outside or not 0 < len(path.parts) <= limits.NESTING:
        raise BadInput(f'"{shortened(name)}" cannot be used as the name of a file.')
    (folder / path).parent.mkdir(parents=True, exist_ok=True)
    return folder / path


def unpack(files: Upload, folder: Path) -> Path:
    """Writes the files into the folder, and returns the notes among them."""
    with saving(folder):
        for number, (name, content) in enumerate(files.items(), 1):
            place_for(name, folder, number).write_bytes(content)
    return notes_in(folder)


def keep(files: Upload, parent: Path, notes: str = "") -> Path:
    """Saves the files in a new folder under `parent`, and returns the notes among them, or those named `notes`."""
    stem = re.sub(r"[^\w -]", "", PurePosixPath(next(iter(files), "").partition("/")[0]).stem)[:60]
    folder = parent / f"{stem} {secrets.token_hex(4)}".strip()
    found = unpack(files, folder)
    return folder / notes if notes else found


def pack(folder: Path) -> Upload:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def is_attachment(name: str) -> bool:
    """Whether a file of this name can go with Markdown: a picture, or the PDF that it was made from."""
    return name.lower().endswith((*PICTURES, ".pdf"))


def notes_in(folder: Path) -> Path:
    """The one document or folder that an upload holds, apart from its attachments; or else all of it."""
    everything = sorted(folder.iterdir()) if folder.is_dir() else []
    if not everything:
        raise BadInput("No file was chosen.")
    notes = [path for path in everything if path.is_dir() or not is_attachment(path.name)]
    books = [path for path in everything if path.suffix.lower() == ".pdf"]
    if len(books) > 1:
        raise BadInput("That is several PDFs. Open one at a time.")
    if len(notes or books) == 1 and (len(everything) == 1 or (notes or books)[0].is_file()):
        return (notes or books)[0]
    return folder


@contextmanager
def saving(folder: Path) -> Iterator[None]:
    """Turns a failure to write into a message."""
    try:
        yield
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot save the notes in {folder}: {getattr(error, 'strerror', error)}.") from None


@contextmanager
def unnamed(folder: Path) -> Iterator[Path]:
    """Takes the folder's path out of any message, since it means nothing to whoever sent the files."""
    try:
        yield folder
    except BadInput as problem:
        said = str(problem).replace(str(folder / "x")[:-1], "").replace(str(folder), "the upload")
        raise BadInput(re.sub("^the upload", "The upload", said)) from None


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder that lasts for the block, and that no message names."""
    try:
        root = tempfile.TemporaryDirectory(prefix="coreclue-")
    except OSError as error:
        raise BadInput(f"The host has no room to read the notes: {error.strerror}.") from None
    with root, unnamed(Path(root.name).resolve() / FOLDER) as folder:
        yield folder


@contextmanager
def readable(source: Path | Upload) -> Iterator[Path]:
    if isinstance(source, Path):
        yield source
    else:
        with scratch() as folder:
            yield unpack(source, folder)
