"""Opens a PDF, and does each job on it as a whole."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import islice
from pathlib import Path

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from coreclue.documents.converted import Chapter, Contents, Converted, Progress
from coreclue.documents.page_ranges import name_pages, parse_pages
from coreclue.documents.pdf import art
from coreclue.documents.pdf.frame import Frame, upright_turns
from coreclue.documents.pdf.glyphs import Glyphs
from coreclue.documents.pdf.layout import Layout
from coreclue.documents.pdf.lines import join_pieces
from coreclue.documents.pdf.page import Page
from coreclue.documents.pdf.paragraphs import Paragraph
from coreclue.documents.pdf.tags import written_order
from coreclue.documents.pictures import Pictures
from coreclue.model.errors import BadInput

MAX_PAGES = 600
# Pages on each side of a choice that are also read, to learn what repeats from page to page.
_NEIGHBOURS = 3
# PDFium keeps all that it has read until the file is closed.
_PAGES_PER_OPENING = 20


class Book:
    def __init__(self, path: Path) -> None:
        self._path, self._opened = path, 0
        self.pdf = self._open()
        self.count = len(self.pdf)

    def _open(self) -> pdfium.PdfDocument:
        try:
            return pdfium.PdfDocument(self._path)
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise self.refusal(
                    "is locked with a password. Open it in a PDF viewer and save a copy without one."
                ) from None
            raise self.refusal("is damaged, cut short or not a PDF. Download it again.") from None

    def refusal(self, words: str) -> BadInput:
        return BadInput(f"{self._path.name} {words}")

    @contextmanager
    def page(self, number: int) -> Iterator[pdfium.PdfPage]:
        self._opened += 1
        if self._opened % _PAGES_PER_OPENING == 0:
            self.pdf.close()
            self.pdf = self._open()
        with closing(self.pdf[number - 1]) as page:
            yield page

    def read(self, numbers: Sequence[int], progress: Progress) -> list[Page]:
        """The pages that can be read. Reading counts as the first nine tenths of the work."""
        pages = []
        for done, number in enumerate(numbers):
            progress(done * 9 // 10, len(numbers))
            with suppress(pdfium.PdfiumError), self.page(number) as page:
                text = page.get_textpage()
                frame = Frame(page, upright_turns(page, text))
                shapes = art.read_shapes(page, frame)
                lines, stray = Glyphs(text, frame, number, written_order(page) if shapes else {}).read()
                pages.append(Page(number, frame.page, frame.turns, lines, shapes, stray))
                join_pieces(pages[-1])
        return pages


def convert(path: Path, choice: str | None, progress: Progress) -> Converted:
    book = Book(path)
    numbers = parse_pages(choice if choice and choice.strip() else "1-", book.count)
    if len(numbers) > MAX_PAGES:
        raise book.refusal(
            f"has {book.count:,} pages, and the limit is {MAX_PAGES} at a time. Pick a chapter or pages."
        )
    near = {number + step for number in numbers for step in range(-_NEIGHBOURS, _NEIGHBOURS + 1)}
    wanted = sorted(number for number in near if 1 <= number <= book.count)
    pages = book.read(wanted, lambda done, total: progress(done * len(numbers) // total, len(numbers)))
    damaged = set(numbers) - {page.number for page in pages}
    if len(damaged) == len(numbers):
        raise book.refusal("is damaged: its pages cannot be read. Download it again.")
    layout = Layout(pages, set(numbers))
    _check_text(book, layout, f" on {name_pages(numbers)}" if choice else "")
    pictures, lost = Pictures(), set()
    turns = {page.number: page.turns for page in pages}
    drawn = len(numbers) * 9 // 10
    for done, figure in enumerate(layout.figures):
        progress(drawn + (len(numbers) - drawn) * done // len(layout.figures), len(numbers))
        with suppress(pdfium.PdfiumError, ValueError), book.page(figure.page) as page:
            figure.name = (
                None if pictures.full else pictures.keep(art.draw_figure(page, turns[figure.page], figure))
            )
        if not figure.name:
            lost.add(figure.page)
    left_out = {
        "Coreclue left out {}, which could not be read.": damaged,
        "There is no text to read on {}, only a picture or a scan.": layout.textless,
        "Some letters on {} could not be read. Compare the text with the page as printed.": layout.garbled,
        "Sideways or faint text on {} was left out.": {
            page.number for page in layout.pages if len(page.stray) > 40
        },
        "Backgrounds or small ornaments on {} were left out.": layout.decorated,
        "Pictures on {} were left out: they are damaged, or too many to keep. Pick fewer pages.": lost,
    }
    markdown = layout.writer.write(layout.blocks) + "\n"
    progress(len(numbers), len(numbers))
    return Converted(
        markdown,
        pictures.files,
        tuple(words.format(name_pages(where)) for words, where in left_out.items() if where),
    )


def _check_text(book: Book, layout: Layout, where: str) -> None:
    if not any(page.lines for page in layout.pages):
        raise book.refusal(
            f"has no text{where}: it may be a scan, which is only pictures of pages. Run it through a program"
            " that recognises text (OCR), or ask its publisher for a copy with text."
        )
    if len(layout.garbled) > 0.8 * len(layout.pages) and layout.unreadable > 0.3:
        raise book.refusal(
            "has fonts that do not say which letters they show. Run it through a program that recognises text (OCR)."
        )


def contents(path: Path, progress: Progress) -> Contents:
    book = Book(path)
    marks = [
        (" ".join(mark.get_title().split()), index + 1, mark.level + 1)
        for mark in book.pdf.get_toc(max_depth=3)
        if (index := _destination(book, mark)) is not None and 0 <= index < book.count
    ]
    if len(marks) < 2 and book.count <= MAX_PAGES:
        layout = Layout(book.read(range(1, book.count + 1), progress), set(range(1, book.count + 1)))
        marks = [
            (layout.writer.title(block), block.page, block.level)
            for block in layout.blocks
            if isinstance(block, Paragraph) and block.level
        ]
    return Contents(book.count, _chapters(marks, book.count))


def _destination(book: Book, mark: pdfium.PdfBookmark) -> int | None:
    """The index of the page that a bookmark leads to, by itself or by its action."""
    target = raw.FPDFBookmark_GetDest(book.pdf, mark)
    return raw.FPDFDest_GetDestPageIndex(book.pdf, target) if target else None


def _chapters(marks: Sequence[tuple[str, int, int]], count: int) -> tuple[Chapter, ...]:
    """From each heading's title, page and level. A level with one heading is the book's title."""
    levels = sorted({level for _, _, level in marks})
    while len(levels) > 1 and sum(level == levels[0] for _, _, level in marks) == 1:
        levels.pop(0)
    kept = sorted((mark for mark in marks if mark[2] in levels[:2] and mark[0]), key=lambda mark: mark[1])
    chapters = []
    for at, (title, first, level) in enumerate(kept):
        following = next((page for _, page, other in islice(kept, at + 1, None) if other <= level), count + 1)
        chapters.append(Chapter(title, first, max(first, following - 1), levels.index(level) + 1))
    return tuple(chapters)


def page_picture(path: Path, number: str) -> bytes:
    book = Book(path)
    try:
        with book.page(parse_pages(number, book.count)[0]) as page:
            return art.draw_page(page)
    except (pdfium.PdfiumError, ValueError):
        raise book.refusal(f"is damaged at page {number}. Download it again.") from None
