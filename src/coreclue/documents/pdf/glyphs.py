"""Reads a page's characters from PDFium, as pieces of lines with their styles."""

import ctypes
import math
from collections.abc import Callable
from itertools import groupby, pairwise, repeat
from statistics import median
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from coreclue.documents.pdf.fonts import Font, read_font
from coreclue.documents.pdf.frame import Frame
from coreclue.documents.pdf.page import Line, Span, Style
from coreclue.documents.prose import plain_letters

# A gap of this many ems may part two columns or cells. `lines` closes those that do not.
WIDE_GAP = 0.7
_RISING, _FALLING = "bdfhikl", "gpqy"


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
    def __init__(self, text: pdfium.PdfTextPage, frame: Frame, number: int) -> None:
        self._text, self._frame, self._number = text.raw, frame, number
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
        self._small: dict[tuple[Style, str, int], bool] = {}
        self._matrix, self._x, self._y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
        self._colour = [ctypes.c_uint() for _ in range(4)]

    def read(self) -> tuple[list[Line], str]:
        """The pieces of lines in the order drawn, and the stray text."""
        letters, lefts, rights = self._letters, self._lefts, self._rights
        pieces: list[tuple[float, list[tuple[int, Style]]]] = []
        piece: list[tuple[int, Style]] = []
        stray: list[str] = []
        current, setting, edge, size, moved = None, _Setting(None), 0.0, 0.0, False
        for index, (letter, owner) in enumerate(zip(letters, self._objects, strict=True)):
            if letter.isspace() or not owner:
                if not setting.style:
                    stray.append(" ")
                continue
            if owner != current:
                current, setting = owner, self._setting(index, owner)
                if setting.style:
                    size = setting.style.size
                    moved = not pieces or abs(setting.base - pieces[-1][0]) > 0.55 * min(
                        size, piece[-1][1].size
                    )
            if not (style := setting.style):
                stray.append(letter)
                continue
            if setting.symbols:
                letters[index] = "•"
            gap = lefts[index] - edge
            if moved or gap > WIDE_GAP * size or gap < -2.5 * size:
                piece, moved = [], False
                pieces.append((setting.base, piece))
            piece.append((index, style))
            edge = rights[index]
        lines = (self._line(base, each) for base, each in pieces)
        return [line for line in lines if line], " ".join(_whole("".join(stray)).split())

    def _setting(self, index: int, owner: int) -> _Setting:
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
        handle = raw.FPDFTextObj_GetFont(target)
        if not (font := self._fonts.get(bytes(handle))):
            font = self._fonts[bytes(handle)] = read_font(handle)
        stroked = raw.FPDFTextObj_GetTextRenderMode(target) == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
        slanted = abs(a * c + b * d) > 0.12 * spread
        colour = (red >> 6) << 4 | (green >> 6) << 2 | blue >> 6
        style = Style(
            font.family, round(size, 1), font.bold or stroked, font.italic or slanted, font.small_caps, colour
        )
        return _Setting(self._styles.setdefault(style, style), base, font.symbols)

    def _line(self, base: float, piece: list[tuple[int, Style]]) -> Line | None:
        spans: list[Span] = []
        previous = piece[0][0]
        spaces = self._spaces(piece)
        for style, run in groupby(piece, lambda glyph: glyph[1]):
            words: list[list[int]] = [[]]
            for index, _ in run:
                if index in spaces:
                    words.append([])
                words[-1].append(index)
            written = ["".join([self._letters[index] for index in word]) for word in words]
            small = [self._is_small_caps(word, style) for word in words]
            if True not in small:
                spans.append(Span(_whole(" ".join(written)), style))
                continue
            for at, word in enumerate(written):
                # A word with no telling letter goes with a neighbour, if it could be part of a name.
                near = small[max(0, at - 1) : at + 2]
                caps = small[at] or (
                    small[at] is None and True in near and (word[:1].isupper() or False not in near)
                )
                spans.append(Span(" " * bool(at) + _whole(word), style._replace(small_caps=bool(caps))))
        if not any(span.text.strip() for span in spans):
            return None
        left, right = self._lefts[previous], self._rights[piece[-1][0]]
        if not -1e5 < left <= right < 1e5:
            left = right = 0
        return Line([span for span in spans if span.text], left, right, base, previous, self._number)

    def _spaces(self, piece: list[tuple[int, Style]]) -> set[int]:
        """The characters that a space comes before."""
        lefts, rights, size = self._lefts, self._rights, piece[0][1].size
        spaced = {
            index
            for (before, _), (index, _) in pairwise(piece)
            if index - before > 1
            and (self._letters[index - 1] != "\n" or lefts[index] - rights[before] > size / 8)
        }
        if len(piece) < 4 or len(spaced) < 0.45 * len(piece):
            return spaced
        # PDFium takes the gaps in a letter-spaced heading for spaces.
        gaps = {index: lefts[index] - rights[before] for (before, _), (index, _) in pairwise(piece)}
        usual = median(gaps.values())
        if sum(self._letters[index].isalpha() for index, _ in piece) < 0.6 * len(piece):
            return spaced
        return {index for index in spaced if gaps[index] > usual + 0.14 * size}

    def _is_small_caps(self, word: list[int], style: Style) -> bool | None:
        """Whether letters that should rise or fall do not. None if the word has no such letter.

        A font's own small capitals are reported as ordinary lower case, so only their shape tells.
        """
        verdict = None
        for index in word:
            letter = self._letters[index]
            if letter in _RISING or letter in _FALLING:
                key = style, letter, round(20 * (self._rights[index] - self._lefts[index]))
                if (verdict := self._small.get(key)) is None:
                    verdict = self._small[key] = self._is_short(index, style.size)
                if not verdict:
                    return False
        return verdict

    def _is_short(self, index: int, size: float) -> bool:
        left, right, bottom, top = edges = [ctypes.c_double() for _ in range(4)]
        raw.FPDFText_GetCharBox(self._text, index, *edges)
        raw.FPDFText_GetCharOrigin(self._text, index, self._x, self._y)
        ink = self._frame.rect(left.value, bottom.value, right.value, top.value)
        _, base = self._frame.point(self._x.value, self._y.value)
        tallest = 0.65 if self._letters[index] in _FALLING else 0.58
        return 0.3 * size < base - ink.top < tallest * size and ink.bottom - base < 0.06 * size


def _whole(text: str) -> str:
    """Without control characters or ligatures, and with surrogate pairs put together."""
    if text.isascii() and text.isprintable():
        return text
    return plain_letters(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
