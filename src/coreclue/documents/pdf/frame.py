"""Turns a PDF's own coordinates into those of the page as it is read."""

import math
from collections import Counter

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from coreclue.documents.pdf.page import Rect

_DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def upright_turns(page: pdfium.PdfPage, text: pdfium.PdfTextPage) -> int:
    """The quarter turns that make most of the text upright, whatever rotation the page asks for."""
    matrix, count = raw.FS_MATRIX(), text.count_chars()
    votes: Counter[int] = Counter({page.get_rotation() // 90: 3})
    for index in range(0, count, count // 60 + 1):
        if raw.FPDFText_GetUnicode(text, index) > 32 and raw.FPDFText_GetMatrix(text, index, matrix):
            turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
            if math.isfinite(turns) and abs(turns - round(turns)) < 0.1:
                votes[round(turns) % 4] += 1
    return votes.most_common(1)[0][0]


class Frame:
    def __init__(self, page: pdfium.PdfPage, turns: int) -> None:
        self.turns = turns
        self.cos, self.sin = _DIRECTIONS[self.turns]
        self.left = self.top = 0.0
        self.left, self.top, right, bottom = self.rect(*page.get_bbox())
        self.page = Rect(0, 0, right - self.left, bottom - self.top)

    def point(self, x: float, y: float) -> tuple[float, float]:
        return x * self.cos + y * self.sin - self.left, x * self.sin - y * self.cos - self.top

    def rect(self, left: float, bottom: float, right: float, top: float) -> Rect:
        (x0, y0), (x1, y1) = self.point(left, bottom), self.point(right, top)
        return Rect(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
