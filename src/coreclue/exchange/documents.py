"""The text of an imported document, and whether a text is a whole mystery."""

import re
import tempfile
from pathlib import Path

from coreclue.documents.formats import HTML_SUFFIXES, convert
from coreclue.documents.zips import Zip, is_zip
from coreclue.model.errors import BadInput
from coreclue.model.mystery import SourceFile
from coreclue.model.ruleset import Ruleset
from coreclue.mystery.load import parse_mystery

# A mystery shows itself well before this many letters.
_ENOUGH_TO_TELL = 200_000
_PAGE = re.compile(
    r"\s*(?:<\?xml[^<>]*>\s*)?<(?:!doctype html|html|head|body|meta|table|div|section|p)\b", re.I
)


def document_suffix(name: str, content: bytes) -> str | None:
    """The usual ending of a PDF, Word or OpenDocument text, or None for any other file."""
    if content.startswith(b"%PDF"):
        return ".pdf"
    if not is_zip(content):
        return None
    packed = Zip(content, name)
    if "word/document.xml" in packed.names:
        return ".docx"
    return (
        ".odt"
        if b"application/vnd.oasis.opendocument.text" in content[:200] or name.lower().endswith(".odt")
        else None
    )


def is_web_page(name: str, text: str) -> bool:
    return name.lower().endswith(HTML_SUFFIXES) or bool(_PAGE.match(text))


def as_markdown(name: str, content: bytes, suffix: str) -> str:
    """The converters take a path, since a PDF is read in a process of its own."""
    with tempfile.TemporaryDirectory(prefix="coreclue-") as folder:
        path = Path(folder, f"imported{suffix}")
        try:
            path.write_bytes(content)
            return convert(path).markdown
        except OSError as error:
            raise BadInput(f"Cannot read {name}: {error.strerror}.") from None
        except BadInput as problem:
            raise BadInput(str(problem).replace(str(path), name).replace(path.name, name)) from None


def is_mystery(text: str, ruleset: Ruleset) -> bool:
    """Whether the text has scenes and clues, which a roster or a bestiary does not."""
    try:
        mystery = parse_mystery([SourceFile("notes.md", text[:_ENOUGH_TO_TELL])], ruleset)
    except BadInput:
        return False
    typed = sum(bool(scene.types) for scene in mystery.scenes)
    core = sum(clue.core for clue in mystery.clues)
    scenes = len({clue.scene for clue in mystery.clues})
    return typed + core >= 2 or (
        len(mystery.clues) >= 6 and len(mystery.clues) > 2 * len(mystery.foes) and scenes > 1
    )
