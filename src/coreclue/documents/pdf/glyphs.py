"""Reads a page's characters from PDFium, as pieces of lines with their styles."""

import ctypes
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise, repeat
from operator import itemgetter, sub
from statistics import median
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from coreclue.documents.pdf.fonts import Font, read_font
from coreclue.documents.pdf.frame import Frame
from coreclue.documents.pdf.ink import bold_and_italic
from coreclue.documents.pdf.page import Line, Span, Style
from coreclue.documents.pdf.small_caps import FALLING, Glyph, mark_small_caps
from coreclue.documents.prose import plain_letters

# A gap of this many ems may part two columns or cells. `lines` closes those that do not.
WIDE_GAP, NARROW_GAP = 0.7, 0.28
_STEMMED = frozenset("bdfhiklmnprtuBDEFHILPRT")


def _by_address(function: Any, returns: Any, *more: Any) -> Callable[..., Any]:
    """A PDFium function of a text page and an index, taking plain numbers: quicker, for each character."""
    address = ctypes.cast(function, ctypes.c_void_p).value or 0
    return ctypes.CFUNCTYPE(returns, ctypes.c_void_p, ctypes.c_int, *more)(address)


_unicode_at = _by_address(raw.FPDFText_GetUnicode, ctypes.c_uint)
_object_at = _by_address(raw.FPDFText_GetTextObject, ctypes.c_void_p)
_box_at = _by_address(raw.FPDFText_GetLooseCharBox, ctypes.c_int, ctypes.c_void_p)


class _Setting(NamedTuple):
    """How one text object is set. It has no style if it is stray."""

    style: Style | None
    base: float = 0
    symbols: bool = False


class Glyphs:
    def __init__(self, text: pdfium.PdfTextPage, frame: Frame, number: int, written: dict[int, int]) -> None:
        self._text, self._frame, self._number = text.raw, frame, number
        self._page, self._written = text.page, written
        handle, count = ctypes.cast(text.raw, ctypes.c_void_p).value, max(0, text.count_chars())
        self._letters = [chr(min(code, 0x10FFFF)) for code in map(_unicode_at, repeat(handle), range(count))]
        self._objects = list(map(_object_at, repeat(handle), range(count)))
        boxes = (ctypes.c_float * (4 * count))()
        start = ctypes.addressof(boxes)
        list(map(_box_at, repeat(handle), range(count), range(start, start + 16 * count, 16)))
        # A box is left, top, right, bottom.
        first, last = ((0, 2), (3, 1), (2, 0), (1, 3))[frame.turns]
        sign = frame.cos + frame.sin
        self._lefts = [sign * edge - frame.left for edge in boxes[first::4]]
        self._rights = [sign * edge - frame.left for edge in boxes[last::4]]
        self._fonts: dict[bytes, Font] = {}
        self._styles: dict[Style, Style] = {}
        self._pivots: dict[float, float] = {}
        self._stemmed: dict[bytes, list[tuple[Any, int]]] | None = None
        self._matrix, self._x, self._y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
        self._colour = [ctypes.c_uint() for _ in range(4)]

    def read(self) -> tuple[list[Line], str]:
        """The pieces of lines in the order drawn, and the stray text."""
        letters, lefts, rights = self._letters, self._lefts, self._rights
        pieces: list[tuple[float, list[Glyph]]] = []
        piece: list[Glyph] = []
        stray: list[str] = []
        current, setting, edge, size, moved = None, _Setting(None), 0.0, 0.0, False
        for index, (letter, owner) in enumerate(zip(letters, self._objects, strict=True)):
            if letter.isspace() or not owner:
                if not setting.style:
                    stray.append(" ")
                continue
            gap = lefts[index] - edge
            if owner != current:
                current, setting = owner, self._setting(index, owner, setting.style)
                if setting.style:
                    size = setting.style.size
                    moved = not pieces or abs(setting.base - pieces[-1][0]) > 0.55 * min(
                        size, piece[-1][1].size
                    )
                    # Table cells may be no further apart than words, but each starts a text object.
                    moved = moved or (
                        gap > NARROW_GAP * size
                        and len(piece) > 1
                        and piece[-1][0] - piece[-2][0] == 1
                        and raw.FPDFText_IsGenerated(self._text, index - 1) == 1
                    )
            if not (style := setting.style):
                stray.append(letter)
                continue
            if setting.symbols:
                letters[index] = "•"
            if moved or gap > WIDE_GAP * size or gap < -2.5 * size:
                piece, moved = [], False
                pieces.append((setting.base, piece))
            piece.append((index, style))
            edge = rights[index]
        mark_small_caps([each for _, each in pieces], letters, list(map(sub, rights, lefts)), self._is_short)
        lines = (self._line(base, each) for base, each in pieces)
        return [line for line in lines if line], " ".join(_whole("".join(stray)).split())

    def _setting(self, index: int, owner: int, before: Style | None) -> _Setting:
        matrix, frame, target = self._matrix, self._frame, ctypes.cast(owner, raw.FPDF_PAGEOBJECT)
        raw.FPDFText_GetMatrix(self._text, index, matrix)
        raw.FPDFText_GetCharOrigin(self._text, index, self._x, self._y)
        raw.FPDFText_GetFillColor(self._text, index, *self._colour)
        a, b, c, d = matrix.a, matrix.b, matrix.c, matrix.d
        along, across = a * frame.cos + b * frame.sin, a * frame.sin - b * frame.cos
        spread = abs(a * d - b * c)
        red, green, blue, alpha = (part.value for part in self._colour)
        if not (along > 0 and abs(across) < 0.18 * along and spread > 0):
            return _Setting(None)
        size = abs(raw.FPDFText_GetFontSize(self._text, index)) * spread / math.hypot(a, b)
        x, base = frame.point(self._x.value, self._y.value)
        faint = 0 < alpha < 100 or (size > 30 and 0 < alpha < 160)
        if faint or not (1 < size < 1000 and 0 <= base <= frame.page.bottom and -50 < x < frame.page.right):
            return _Setting(None)
        if slope := round(across / along, 3):
            # A handout set at a slight tilt is straightened about its first letter.
            base -= slope * (x - self._pivots.setdefault(slope, x))
        font = self._font(target)
        if font.unknown and before and not before.family:
            font = font._replace(bold=before.bold, italic=before.italic)
        stroked = raw.FPDFTextObj_GetTextRenderMode(target) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
        slanted = abs(a * c + b * d) > 0.12 * spread
        colour = (red >> 6) << 4 | (green >> 6) << 2 | blue >> 6
        style = Style(
            font.family, round(size, 1), font.bold or stroked, font.italic or slanted, font.small_caps, colour
        )
        return _Setting(self._styles.setdefault(style, style), base, font.symbols)

    def _font(self, target: Any) -> Font:
        handle = raw.FPDFTextObj_GetFont(target)
        if not (font := self._fonts.get(key := bytes(handle))):
            font = read_font(handle)
            if not font.family:
                look = bold_and_italic(self._page, self._samples(key))
                font = font._replace(bold=look[0], italic=look[1]) if look else font._replace(unknown=True)
            self._fonts[key] = font
        return font

    def _samples(self, font: bytes) -> Iterator[tuple[Any, float]]:
        """A few text objects in the font that hold upright stems, with their sizes."""
        if self._stemmed is None:
            self._stemmed = defaultdict(list)
            owners = {
                owner: index
                for index, owner in enumerate(self._objects)
                if owner and self._letters[index] in _STEMMED
            }
            for owner, index in owners.items():
                target = ctypes.cast(owner, raw.FPDF_PAGEOBJECT)
                self._stemmed[bytes(raw.FPDFTextObj_GetFont(target))].append((target, index))
        matrix = raw.FS_MATRIX()
        for target, index in self._stemmed[font][:8]:
            raw.FPDFPageObj_GetMatrix(target, matrix)
            size = abs(raw.FPDFText_GetFontSize(self._text, index)) * math.hypot(matrix.a, matrix.b)
            if 0.5 < size < 1000 and abs(matrix.b) < 0.05 * matrix.a:
                yield target, size

    def _line(self, base: float, piece: list[Glyph]) -> Line | None:
        letters, spaces = self._letters, self._spaces(piece)
        runs = groupby(piece, itemgetter(1))
        written = (
            (
                "".join([" " + letters[index] if index in spaces else letters[index] for index, _ in run]),
                style,
            )
            for style, run in runs
        )
        spans = [Span(whole, style) for text, style in written if (whole := _whole(text))]
        left, right = self._lefts[piece[0][0]], self._rights[piece[-1][0]]
        if not any(span.text.strip() for span in spans):
            return None
        if not -1e5 < left <= right < 1e5:
            left = right = 0
        mark = raw.FPDFPageObj_GetMarkedContentID(
            ctypes.cast(self._objects[piece[-1][0]], raw.FPDF_PAGEOBJECT)
        )
        return Line(spans, left, right, base, piece[0][0], self._number, self._written.get(mark))

    def _spaces(self, piece: list[Glyph]) -> set[int]:
        """The characters that a space comes before."""
        lefts, rights, size = self._lefts, self._rights, piece[0][1].size
        spaced = {
            index
            for (before, _), (index, _) in pairwise(piece)
            if index - before > 1
            and (self._letters[index - 1] != "\n" or lefts[index] - rights[before] > size / 8)
        }
        if (
            not spaced
            or len(spaced) < 0.45 * len(piece)
            or (len(piece) < 4 and not all(self._letters[index].isupper() for index, _ in piece))
        ):
            return spaced
        # PDFium takes the gaps in a letter-spaced heading for spaces.
        gaps = {index: lefts[index] - rights[before] for (before, _), (index, _) in pairwise(piece)}
        usual = median(gaps.values())
        if sum(self._letters[index].isalpha() for index, _ in piece) < 0.6 * len(piece):
            return spaced
        return {index for index in spaced if gaps[index] > usual + 0.14 * size}

    def _is_short(self, index: int, size: float) -> bool:
        left, right, bottom, top = edges = [ctypes.c_double() for _ in range(4)]
        raw.FPDFText_GetCharBox(self._text, index, *edges)
        raw.FPDFText_GetCharOrigin(self._text, index, self._x, self._y)
        ink = self._frame.rect(left.value, bottom.value, right.value, top.value)
        _, base = self._frame.point(self._x.value, self._y.value)
        tallest = 0.65 if self._letters[index] in FALLING else 0.58
        return 0.3 * size < base - ink.top < tallest * size and ink.bottom - base < 0.06 * size


def _whole(text: str) -> str:
    """Without control characters or ligatures, and with surrogate pairs put together."""
    if text.isascii() and text.isprintable():
        return text
    return plain_letters(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
