"""Runs Typst. Users' text reaches a template only as JSON, so it can never be markup."""

import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from coreclue.model.errors import BadInput

Data = dict[str, object]

_TEMPLATES = Path(__file__).parent / "templates"


def require_typst() -> None:
    try:
        import typst  # noqa: F401
    except ImportError:
        raise BadInput(
            'PDFs need the "pdf" extra. In a clone of Coreclue, run: pip install ".[pdf]"'
            " (scripts/play includes it). On Windows on ARM, only the Coreclue app can make them."
        ) from None


def unprintable(data: Data) -> list[str]:
    """The letters in it that no font has. An archival PDF refuses them, where an ordinary one draws boxes."""
    import typst

    letters = sorted(c for c in set(msgspec.json.encode(data).decode()) if c > "\u017f" and c.isprintable())
    proof = b'#set text(font: "Libertinus Serif")\n#sys.inputs.letters.codepoints().map(box).join(" ")'
    try:
        typst.compile(proof, sys_inputs={"letters": "".join(letters)}, format="pdf", pdf_standards=["a-2b"])
    except typst.TypstError as error:
        refused = set("".join(re.findall(r"the text `(.*?)` could not be displayed", error.diagnostic)))
        return [letter for letter in letters if letter in refused]
    return []


def to_pdf(template: str, data: Data, files: Mapping[str, bytes]) -> bytes:
    import typst

    # A template can read nothing outside this folder.
    with TemporaryDirectory(prefix="coreclue-") as name:
        root = Path(name)
        for source in _TEMPLATES.glob("*.typ"):
            shutil.copyfile(source, root / source.name)
        for file, content in files.items():
            (root / file).write_bytes(content)
        inputs = {"data": msgspec.json.encode(data).decode()}
        try:
            return typst.compile(str(root / f"{template}.typ"), root=name, sys_inputs=inputs, format="pdf")
        except typst.TypstError as error:
            raise BadInput(f"The PDF could not be made: {error.message}") from error
