"""Notes that arrive as files in a request, laid out in a folder so that they can be read."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath

from coreclue.content.mysteries import bundled_mysteries
from coreclue.model.errors import BadInput
from coreclue.table import limits

Upload = Mapping[str, bytes]


def bundled(name: str) -> Upload:
    if (path := bundled_mysteries().get(name)) is None:
        raise BadInput(f'No bundled mystery is called "{name[:200]}".')
    return {path.name: path.read_bytes()}


def unpack(files: Upload, folder: Path) -> Path:
    """Gives the file or folder that they make."""
    if not files:
        raise BadInput("No file was chosen.")
    if len(files) > limits.UPLOAD_FILES:
        raise BadInput(f"That is more than {limits.UPLOAD_FILES:,} files. Choose the mystery’s own folder.")
    names = [PurePosixPath(name) for name in files]
    for name in names:
        outside = name.is_absolute() or ".." in name.parts or set(str(name)) & set("\\:\0")
        if outside or not 0 < len(name.parts) <= limits.NESTING:
            raise BadInput(f'"{str(name)[:200]}" cannot be used as the name of a file.')
    try:
        for name, content in zip(names, files.values(), strict=True):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot save the notes in {folder}: {getattr(error, 'strerror', error)}.") from None
    tops = {name.parts[0] for name in names}
    return folder / tops.pop() if len(tops) == 1 else folder


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder that lasts for the block, and that no message names."""
    with ExitStack() as stack:
        try:
            root = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="coreclue-"))).resolve()
        except OSError as error:
            raise BadInput(f"The host has no room to read the notes: {error.strerror}.") from None
        # Notes with no title of their own take their folder's name.
        folder = root / "Uploaded notes"
        try:
            yield folder
        except BadInput as problem:
            said = str(problem).replace(str(folder / "x")[:-1], "").replace(str(folder), "the upload")
            raise BadInput(said) from None
