"""Takes pages through each step from lines to blocks."""

import re
from collections.abc import Sequence
from itertools import pairwise

from coreclue.documents.pdf import furniture
from coreclue.documents.pdf.lines import join_drop_capitals
from coreclue.documents.pdf.page import Figure, Item, Page, Style, body_style, unboxed
from coreclue.documents.pdf.paragraphs import Paragraphs
from coreclue.documents.pdf.regions import Regions
from coreclue.documents.pdf.structure import structured
from coreclue.documents.pdf.writing import Writer
from coreclue.documents.prose import Vocabulary

_NO_LETTER = re.compile("[\ufffd\ue000-\uf8ff]")


class Layout:
    """The `chosen` pages as blocks. The other pages only show what repeats."""

    def __init__(self, pages: Sequence[Page], chosen: set[int]) -> None:
        self.pages = [page for page in pages if page.number in chosen]
        body = _body(pages)
        furniture.drop_running_text(pages, body)
        furniture.drop_page_art(pages)
        texts = [line.text for page in pages for line in sorted(page.lines, key=lambda each: each.order)]
        words = Vocabulary(texts)
        words.learn_hyphens(pairwise(texts))
        scans = {page.number for page in self.pages if not page.lines and page.number > 1}
        furniture.drop_contents(pages, body)
        body = _body(self.pages)
        # The pages with a background or ornament that was left out, and those with letters that have no meaning.
        self.decorated: set[int] = set()
        self.garbled: set[int] = set()
        items: list[Item] = []
        unknown = total = 0
        for page in self.pages:
            text = "".join(line.text[1:] for line in page.lines)
            count = len(_NO_LETTER.findall(text))
            unknown, total = unknown + count, total + len(text)
            if count > 5:
                self.garbled.add(page.number)
            join_drop_capitals(page, words)
            regions = Regions(page, body)
            items += regions.items()
            if regions.left_out:
                self.decorated.add(page.number)
        self.unreadable = unknown / max(1, total)
        self.figures = [item for item in unboxed(items) if isinstance(item, Figure)]
        self.textless = scans & {figure.page for figure in self.figures if not figure.labels}
        self.blocks = structured(Paragraphs(items, body).blocks(items), body)
        self.writer = Writer(words, body)


def _body(pages: Sequence[Page]) -> Style:
    lines = [line for page in pages for line in page.lines]
    return body_style(lines) if lines else Style("", 10)
