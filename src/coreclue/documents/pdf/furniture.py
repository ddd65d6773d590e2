"""Removes what is on the pages but not part of the text: running heads, watermarks, borders and contents."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence

from coreclue.documents.pdf.page import Line, Page, Shape, Style, rows_of
from coreclue.documents.prose import CONTENTS, LABEL, PAGE_NUMBER, WATERMARK, bare, ends_sentence

# The share of a page's height, at its top and at its bottom, where running heads may be.
_MARGIN = 0.16
_ORNAMENT = re.compile(r"[❦❧☙⁂❖✦✧◆♦* ]{3,12}|[❦⁂]")
_ENTRY = re.compile(r"(.{2,150}?)([ .·…_]*)[-–— ]{0,2}(\d{1,3})[-–— ]{0,2}")


def _words(line: Line, body: Style) -> str:
    """What stays the same from page to page. Headings that differ by a number are different headings."""
    return bare(line.text if line.style.size > 1.15 * body.size else re.sub(r"\d+", "", line.text))


def _margin_rows(page: Page, body: Style) -> list[list[list[Line]]]:
    """For the top and the bottom, the outermost rows that white space parts from the text, outermost first."""
    rows, sides = rows_of(page.lines), []
    for side in (rows, rows[::-1]):
        apart = 0
        for at, row in enumerate(side[:3]):
            if len(row) > 4 or _MARGIN < row[0].base / max(1, page.rect.height) < 1 - _MARGIN:
                break
            if at + 1 == len(side) or abs(side[at + 1][0].base - row[0].base) > 1.55 * body.size:
                apart = at + 1
        sides.append(side[:apart])
    return sides


class _Margins:
    """What the top and bottom rows of all the pages have in common."""

    def __init__(self, pages: Sequence[Page], body: Style) -> None:
        self._body, self._count = body, len(pages)
        self.rows = [_margin_rows(page, body) for page in pages]
        outer = {line for sides in self.rows for side in sides for row in side for line in row}
        self._places: dict[str, list[Line]] = defaultdict(list)
        for line in outer:
            self._places[_words(line, body)].append(line)
        inner = [line for page in pages for line in page.lines if line not in outer]
        unique = [lines[0] for lines in self._places.values() if len(lines) == 1 and lines[0].style == body]
        prose = [line.base for line in inner + unique if line.style.like(body) and len(line.text) > 20]
        self._top: float = min(prose, default=2) - 2
        self._bottom: float = max(prose, default=-2) + 2
        self._inner_styles, self._inner_texts = (
            {line.style for line in inner},
            {bare(line.text) for line in inner},
        )
        self._offsets = Counter(
            (_offset(line), round(line.base / 4)) for line in outer if PAGE_NUMBER.fullmatch(line.text)
        )
        self._slots = Counter(slot for slot, _ in {(_slot(line), line.page) for line in outer})
        self._repeating = set(filter(self._repeats, outer))
        self._known = {
            _slot(line) for line in self._repeating if not line.style.like(body) or self.is_outside(line)
        }

    def is_outside(self, line: Line) -> bool:
        """Whether it is above or below where ordinary text reaches on any page."""
        return not self._top < line.base < self._bottom

    def _repeats(self, line: Line) -> bool:
        if PAGE_NUMBER.fullmatch(line.text):
            unchecked = self._count < 3 or _offset(line) is None
            return self._offsets[_offset(line), round(line.base / 4)] > 1 or (
                unchecked and self.is_outside(line)
            )
        alike = self._places[_words(line, self._body)]
        pages = {
            other.page for other in alike if abs(other.base - line.base) < 3 and other.style.like(line.style)
        }
        if self.is_outside(line):
            return len(pages) > 1
        return (
            len(pages) >= max(3, self._count / 3)
            and line.style.size < 1.15 * self._body.size
            and not (LABEL.match(line.text) and line.style in self._inner_styles)
        )

    def running(self, row: Sequence[Line]) -> set[Line]:
        """Besides what repeats, a head that names the current scene, which keeps its place or has company."""
        found = self._repeating.intersection(row)
        small = [line for line in row if line.style.size < 1.15 * self._body.size]
        found.update(line for line in small if _slot(line) in self._known)
        company = bool(found)
        for line in small:
            # A heading that happens to start several pages is set like other headings, and names none.
            own = line.style not in self._inner_styles or bare(line.text) in self._inner_texts
            placed = (
                own and self._slots[_slot(line)] >= max(2, self._count / 3) and not LABEL.match(line.text)
            )
            if self.is_outside(line) and not ends_sentence(line.text) and (company or placed):
                found.add(line)
        return found


def drop_running_text(pages: Sequence[Page], body: Style) -> None:
    margins = _Margins(pages, body)
    for page, sides in zip(pages, margins.rows, strict=True):
        dropped: set[Line] = set()
        for side in sides:
            for row in side:
                found = margins.running(row)
                if len(found) == len(row) or margins.is_outside(row[0]):
                    dropped |= found
                if len(found) < len(row):
                    break
        page.lines = [
            line for line in page.lines if line not in dropped and not _ORNAMENT.fullmatch(line.text)
        ]
    _drop_stamps(pages, body)


def _offset(line: Line) -> int | None:
    """How far a printed page number is from the page's position, which is the same on page after page."""
    return int(found[0]) - line.page if (found := re.search(r"\d+", line.text)) else None


def _slot(line: Line) -> Hashable:
    return round(line.base), line.style.family, line.style.size


def _drop_stamps(pages: Sequence[Page], body: Style) -> None:
    """Drops a buyer's name or a side tab wherever it is, and stray text that repeats."""

    def key(line: Line) -> Hashable:
        return re.sub(r"^\d+$", "", line.text), round(line.left / 8), round(line.base), line.style

    counts = Counter(each for page in pages for each in set(map(key, page.lines)))
    strays = Counter(bare(re.sub(r"\d", "", page.stray)) for page in pages)
    most = max(3, 0.7 * len(pages))
    for page in pages:
        edge = 0.07 * page.rect.width

        def is_stamp(line: Line, edge: float = edge, page: Page = page) -> bool:
            count = counts[key(line)]
            outer = not _MARGIN / 2 < line.base / max(1, page.rect.height) < 1 - _MARGIN / 2
            if (count > 1 or outer) and WATERMARK.search(line.text):
                return True
            aside = line.right < edge or line.left > page.rect.width - edge
            odd = (
                line.style.colour != body.colour
                and not line.style.like(body)
                and line.base > _MARGIN * page.rect.height
            )
            return (aside and count > 1) or (count >= most and (outer or odd))

        page.lines = [line for line in page.lines if not is_stamp(line)]
        if strays[bare(re.sub(r"\d", "", page.stray))] > 1 or WATERMARK.search(page.stray):
            page.stray = ""


def drop_page_art(pages: Sequence[Page]) -> None:
    """Drops borders, backgrounds and ornaments: images that repeat, and shapes in one place on many pages."""

    def key(shape: Shape) -> Hashable:
        return (shape.pixels, shape.length) if shape.kind == "image" else tuple(map(round, shape.rect))

    counts = Counter(each for page in pages for each in set(map(key, page.shapes)))
    for page in pages:
        kept = []
        for shape in page.shapes:
            count = counts[key(shape)]
            if shape.kind != "image":
                kept += [shape] * (count < max(3, 0.4 * len(pages)))
            elif count < min(3, max(2, len(pages))):
                kept.append(shape)
            elif shape.rect.area < page.rect.area / 2 and any(
                shape.rect.holds(line.rect) for line in page.lines
            ):
                # The same parchment may lie behind every sidebar.
                kept.append(Shape("panel", shape.rect))
        page.tinted = any(
            not shape.white and shape.kind in ("image", "panel") and shape.rect.area > 0.8 * page.rect.area
            for shape in page.shapes
        )
        page.shapes = kept


def drop_contents(pages: Sequence[Page], body: Style) -> None:
    """Drops a printed table of contents, whose entries would repeat the headings."""
    titles = {
        bare(line.text)
        for page in pages
        for line in page.lines
        if line.style.size > 1.1 * body.size or line.bold
    }
    for page in pages:
        headings = [line for line in page.lines if CONTENTS.fullmatch(line.text)]
        entries = _entries(page)
        if headings and len(entries) < 3:
            listed = [
                line
                for line in page.lines
                if line.base > headings[0].base
                and bare(line.text) in titles
                and line.style.size < 1.12 * body.size
            ]
            entries = [(line.text, True, [line]) for line in listed]
        named = sum(
            bare(title) in titles and (dotted or lines[0].style.size < 1.3 * body.size)
            for title, dotted, lines in entries
        )
        dotted = sum(dotted for _, dotted, _ in entries)
        if len(entries) < 3 or not (
            headings or dotted > 12 or (named > 2 and named * 2 > len(entries) and dotted)
        ):
            continue
        if not headings:
            entries = [entry for entry in entries if entry[1]]
        elif len(entries) < len(page.lines) / 4:
            entries = [entry for entry in entries if entry[1] or bare(entry[0]) in titles]
        dropped = {line for _, _, lines in entries for line in lines} | set(headings)
        page.lines = [line for line in page.lines if line not in dropped]


def _entries(page: Page) -> list[tuple[str, bool, list[Line]]]:
    """Each title that a number follows, whether dots lead to the number, and its lines."""
    entries = []
    for row in rows_of(page.lines):
        start = 0
        for at, line in enumerate(row):
            if not line.text.rstrip("-–— ")[-1:].isdigit():
                continue
            if re.search(r"[^\W\d_]", line.text):
                start = at
            while start < at and re.search(r"[^\W\d_]", "".join(each.text for each in row[start + 1 : at])):
                start += 1
            lines, start = row[start : at + 1], at + 1
            text = re.sub(r"(?: ?[.·…_]){4,}", "....", " ".join(each.text for each in lines))
            if (found := _ENTRY.fullmatch(text)) and found[2]:
                entries.append((found[1], len(found[2]) > 3, lines))
    return entries
