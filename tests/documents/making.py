"""Makes small documents for the tests to read."""

import io
import re
import zipfile
from pathlib import Path

import typst
from PIL import Image

from coreclue.documents.pdf import book

FIXTURES = Path(__file__).parent.parent / "fixtures"
HARBOUR = FIXTURES / "notes" / "harbour.pdf"
_SENTENCES = (
    "The keeper of the lock has not been seen since the water rose on Monday night.",
    "His lantern still hangs from the gate, and somebody has been filling it with oil.",
    "Nobody in the village will say who, although everybody seems to know.",
    "A barge lies in the basin with its hatches nailed down from the inside.",
    "The dog refuses to cross the footbridge, and howls whenever the sluice is opened.",
)


def prose(number, sentences=5):
    """A paragraph that differs from those with other numbers."""
    told = [_SENTENCES[(number + at) % 5] for at in range(sentences)]
    return (
        f"Witness {'ABCDEFGHJKLMNPQRSTUVWXYZ'[number % 24]}{'o' * (1 + number // 24)}l tells it so. "
        + " ".join(told)
    )


def png(colour="teal", size=(120, 80)):
    out = io.BytesIO()
    Image.new("RGB", size, colour).save(out, "PNG")
    return out.getvalue()


def typeset(folder, source):
    (folder / "plate.png").write_bytes(png())
    (folder / "paper.png").write_bytes(png("wheat"))
    (folder / "book.typ").write_text(source, encoding="utf-8")
    typst.compile(str(folder / "book.typ"), output=str(folder / "book.pdf"), ignore_system_fonts=True)
    return folder / "book.pdf"


def drawn(folder, *pages, extra=b""):
    """A PDF from each page's drawing operators, with the fonts /R, /B and /M (typewriter)."""
    fonts = b"".join(
        b"/%s<</Type/Font/Subtype/Type1/BaseFont/%s>>" % pair
        for pair in ((b"R", b"Times-Roman"), (b"B", b"Times-Bold"), (b"M", b"Courier"))
    )
    kids = b" ".join(b"%d 0 R" % (3 + 2 * at) for at in range(len(pages)))
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(pages), kids)]
    for page in pages:
        objects.append(
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<<%s>>>>/Contents %d 0 R>>"
            % (fonts, len(objects) + 2)
        )
        objects.append(b"<</Length %d>>stream\n%s\nendstream" % (len(page), page.encode()))
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    (folder / "drawn.pdf").write_bytes(b"%%PDF-1.4\n%strailer<</Root 1 0 R%s>>\n%%%%EOF" % (body, extra))
    return folder / "drawn.pdf"


def shown(x, y, text, font="R", size=10):
    return f"BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET\n"


def read_pdf(path, pages=None):
    """In this process, which is quicker than starting the worker."""
    return book.convert(path, pages, lambda done, total: None)


def blocks(markdown):
    """Without page marks, and with one name for every picture."""
    text = re.sub(r"picture-\w+\.\w+", "picture", re.sub(r"<!-- page \d+ -->\n\n", "", markdown))
    return text.strip().split("\n\n")


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()
