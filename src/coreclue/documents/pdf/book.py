"""Opens a PDF, and does each job on it as a whole."""

import io
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from coreclue.documents.converted import Chapter, Contents, Converted, Progress
from coreclue.documents.page_ranges import parse_pages
from coreclue.documents.pasted import from_pasted
from coreclue.model.errors import BadInput

MAX_PAGES = 600
# The longer side of a page as shown, in pixels.
_SHOWN = 2000


def _open(path: Path) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(path)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise BadInput(
                f"{path.name} is locked with a password. Open it in a PDF viewer and save a copy without one."
            ) from None
        raise BadInput(f"{path.name} is damaged, cut short or not a PDF. Download it again.") from None


def convert(path: Path, pages: str | None, progress: Progress) -> Converted:
    pdf = _open(path)
    numbers = parse_pages(pages or "1-", len(pdf))
    texts = []
    for done, number in enumerate(numbers, 1):
        texts.append(
            f"<!-- page {number} -->\n\n" + from_pasted(pdf[number - 1].get_textpage().get_text_range())
        )
        progress(done, len(numbers))
    return Converted("\n".join(texts))


def contents(path: Path, progress: Progress) -> Contents:
    pdf = _open(path)
    marks = [
        (mark.get_title(), mark.get_dest().get_index() + 1) for mark in pdf.get_toc(1) if mark.get_dest()
    ]
    ends = [first - 1 for _, first in marks[1:]] + [len(pdf)]
    return Contents(len(pdf), tuple(Chapter(t, f, max(f, e)) for (t, f), e in zip(marks, ends, strict=False)))


def page_picture(path: Path, number: str) -> bytes:
    pdf = _open(path)
    page = pdf[parse_pages(number, len(pdf))[0] - 1]
    out = io.BytesIO()
    page.render(scale=_SHOWN / max(page.get_size())).to_pil().convert("RGB").save(out, "JPEG", quality=85)
    return out.getvalue()
