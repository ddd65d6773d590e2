"""Writes a converted document where the GM can edit it."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from coreclue.documents.converted import Converted
from coreclue.model.errors import BadInput


def save(converted: Converted, path: Path, source: Path | None = None) -> None:
    """Writes the Markdown with its pictures beside it, whole or not at all, and never over `source`.

    A picture is named after its content, so one that is already there is left alone.
    """
    added: list[Path] = []
    try:
        if source and path.exists() and source.exists() and path.samefile(source):
            raise BadInput(f"{path} is the document itself. Give the Markdown another name.")
        with TemporaryDirectory(prefix=".", dir=path.parent) as folder:
            draft = Path(folder, "draft")
            for name, content in converted.pictures.items():
                if not (picture := path.with_name(name)).exists():
                    draft.write_bytes(content)
                    added.append(draft.replace(picture))
            draft.write_bytes((_origin(path, source) + converted.markdown).encode(errors="replace"))
            draft.replace(path)
    except (OSError, ValueError) as error:
        for picture in added:
            with suppress(OSError):
                picture.unlink()
        raise BadInput(f"Cannot write {path}: {getattr(error, 'strerror', None) or error}.") from None


def _origin(path: Path, source: Path | None) -> str:
    """The line that names the PDF, if it lies in the Markdown's folder or below."""
    if not source or source.suffix.lower() != ".pdf":
        return ""
    name = source.parent.resolve() / source.name
    if not name.is_relative_to(folder := path.parent.resolve()):
        return ""
    written = name.relative_to(folder).as_posix()
    return f"<!-- from {written} -->\n" if written.isprintable() and "-->" not in written else ""
