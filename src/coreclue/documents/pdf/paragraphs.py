"""Joins lines into paragraphs, across columns and pages and past whatever interrupts them."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from coreclue.documents.pdf.page import Box, Figure, Item, Line, Span, Style, Table, body_style, unboxed
from coreclue.documents.prose import (
    BULLET,
    LABEL,
    NUMBER,
    POINTER,
    Vocabulary,
    bare,
    ends_midway,
    ends_sentence,
    is_figures,
    wraps_figure,
)


@dataclass(slots=True, eq=False)
class Paragraph:
    lines: list[Line]
    # Its level as a heading, if it is one.
    level: int = 0

    @property
    def page(self) -> int:
        return self.lines[0].page

    @property
    def text(self) -> str:
        return " ".join(line.text for line in self.lines)

    @property
    def style(self) -> Style:
        return body_style(self.lines)

    @property
    def marker(self) -> re.Match[str] | None:
        """Its bullet or number, if it is an item of a list."""
        return BULLET.match(self.lines[0].text) or NUMBER.match(self.lines[0].text)

    @property
    def is_field(self) -> bool:
        """Whether it is a label with a short value, or a line of figures, and not prose."""
        text = self.text
        return is_figures(text) or (
            bool(LABEL.match(text)) and len(text) < 240 and not (ends_sentence(text) and len(text) > 60)
        )


@dataclass(slots=True, eq=False)
class Quote:
    blocks: "list[Block]"
    page: int
    open_sided: bool = False


Block = Paragraph | Quote | Table | Figure


def joined_spans(lines: Sequence[Line], words: Vocabulary) -> list[Span]:
    spans = list(lines[0].spans) if lines else []
    for line, after in pairwise(lines):
        cut, between = words.join(line.text, after.text)
        text, style = spans.pop()
        spans += [Span(text[: len(text) - cut] + between, style), *after.spans]
    return [Span(text.replace("\xad", ""), style) for text, style in spans if text]


class Paragraphs:
    def __init__(self, items: Sequence[Item], body: Style) -> None:
        self._body = body
        lines = [item for item in unboxed(items) if isinstance(item, Line)]
        # Headings that a label's value may name, which show where a wrapped value ends.
        large = [bare(line.text) for line in lines if line.style.size > 1.12 * body.size]
        self._titles = {*large, *map("".join, pairwise(large))} - {""}
        steps: dict[float, Counter[float]] = defaultdict(Counter)
        for line, after in pairwise(lines):
            step = after.base - line.base
            # Only a sentence that runs on shows the spacing inside a paragraph.
            if (
                line.style.size == after.style.size
                and 0 < step < 2.6 * line.style.size
                and after.text[0].islower()
            ):
                steps[line.style.size][round(step, 1)] += 1
        self._leading = {size: counts.most_common(1)[0][0] for size, counts in steps.items()}
        self._ratio = self._leading.get(body.size, 1.25 * body.size) / body.size
        running = [
            line for line, after in pairwise(lines) if after.text[0].islower() and line.style.like(body)
        ]
        self._justified = sum(line.margins[1] - line.right < 3 for line in running) > 0.7 * len(running)
        indents = Counter(
            round(line.indent)
            for line, after in pairwise(lines)
            if line.indent > 3 > after.indent and line.text[0].isupper() and after.text[0].islower()
        )
        # How far the first line of a paragraph is indented, if it is.
        self._indent = next((indent for indent, count in indents.most_common(1) if count > 5), None)

    def blocks(self, items: Sequence[Item]) -> list[Block]:
        blocks: list[Block] = []
        current: Paragraph | None = None
        passed = False
        for item in _whole_floats(items):
            if isinstance(item, Box):
                blocks.append(Quote(self.blocks(item.items), item.page, item.open_sided))
            elif not isinstance(item, Line):
                blocks.append(item)
            elif current and not self._breaks(current, item, passed):
                current.lines.append(item)
            elif interrupted := _interrupted(blocks, item):
                current = interrupted
                current.lines.append(item)
            else:
                blocks.append(current := Paragraph([item]))
            passed = not isinstance(item, Line)
        return blocks

    def _breaks(self, paragraph: Paragraph, line: Line, passed: bool) -> bool:
        """Whether the line starts a new paragraph. `passed` says that a box or picture came between."""
        last, size = paragraph.lines[-1], line.style.size
        ended, lower = ends_sentence(last.text), line.text[0].islower() or line.text[0] == "("
        if wraps_figure(last.text, line.text) and last.style.like(line.style):
            return False
        runs_on = ends_midway(last.text) or (lower and not ended)
        if runs_on and not ends_midway(last.text) and _is_apart(last, line):
            return True
        step = line.base - last.base
        below = (
            line.page == last.page
            and step > 0
            and line.left < last.margins[1]
            and last.left < line.margins[1]
        )
        leading = self._leading.get(size, self._ratio * size)
        if line.opens or _changes_type(last, line, runs_on):
            return True
        if BULLET.match(line.text) and (line.text[0] not in "-–+*" or ended or paragraph.marker):
            return True
        if POINTER.match(line.text) and not runs_on:
            return True
        if (
            (size > 1.12 * self._body.size or _wraps_bold_capitals(last, line))
            and not ended
            and len(paragraph.text) < 100
        ):
            return not below or step > 1.6 * size or bool(NUMBER.match(line.text))
        if (
            below
            and step > leading + max(1.0, 0.1 * size)
            and not (runs_on and (passed or step < 1.5 * leading))
        ):
            return True
        if runs_on:
            return _starts_field(line) and paragraph.is_field and not ends_midway(last.text)
        if NUMBER.match(line.text) and (ended or paragraph.marker):
            return True
        if round(line.indent) == self._indent and last.indent < 3 and not paragraph.marker:
            return True
        if _starts_field(line) and (
            paragraph.is_field or paragraph.marker or (ended and line.spans[0].style.bold) or last.bold
        ):
            return True
        return (
            self._is_short(paragraph, line)
            or _shifts(paragraph, line, below)
            or (passed and ended and not below)
        )

    def _is_short(self, paragraph: Paragraph, line: Line) -> bool:
        """Whether the paragraph's last line left room for the next line's first word."""
        last, size = paragraph.lines[-1], line.style.size
        inset = min(each.indent for each in paragraph.lines[:3]) if not paragraph.marker else 0
        room = last.margins[1] - last.right - (max(0, min(inset, line.indent)))
        word = _first_word_width(line)
        if last.bold and len(paragraph.lines) == 1 and not line.spans[0].style.bold and len(last.text) < 60:
            return room > size or not last.style.like(self._body)
        if paragraph.is_field:
            value = bare(re.split("[:,;]", paragraph.text)[-1])
            if value + bare(line.text.split(",")[0]) in self._titles:
                return False
            if value in self._titles:
                return True
            # A wrapped value is short or indented, where prose fills its line from the margin.
            prose = (
                line.margins[1] - line.right < 3 * size
                and abs(line.indent) < 1
                and sum(word.islower() for word in line.text.split()) > 4
            )
            return room > word + 0.3 * size or (
                prose and sum(word.islower() for word in last.text.split()) < 4
            )
        if not ends_sentence(last.text):
            # The paragraph may be narrower than its column.
            widest = max(each.right - each.left for each in (*paragraph.lines, line))
            return room > word + 3 * size and not (
                len(paragraph.lines) > 1 and widest - (last.right - last.left) < word + size
            )
        return room > (
            size if self._justified and last.style == self._body and inset < 1 else word + 1.5 * size
        )


def _starts_field(line: Line) -> bool:
    return bool(LABEL.match(line.text))


def _first_word_width(line: Line) -> float:
    """Roughly how wide its first word and a space are in print."""
    return (line.right - line.left) * (len(line.text.split(" ")[0]) + 1) / len(line.text)


def _wraps_bold_capitals(last: Line, line: Line) -> bool:
    """Whether both lines are set as a small heading is, and the second's first word would not fit on the first."""
    alike = last.style == line.style and all(each.bold and each.text.isupper() for each in (last, line))
    return alike and not _starts_field(line) and last.margins[1] - last.right < _first_word_width(line)


def _is_apart(last: Line, line: Line) -> bool:
    """Whether a line in lower case is not the rest of an unfinished sentence, as in notes typed with no capitals."""
    left_room = last.margins[1] - last.right > 0.45 * (last.margins[1] - last.margins[0])
    bold_alone = (
        line.bold and not last.spans[-1].style.bold and line.margins[1] - line.right > 6 * line.style.size
    )
    return (bold_alone and not ends_sentence(line.text)) or (
        left_room and line.right - line.left > 1.5 * (last.right - last.left)
    )


def _changes_type(last: Line, line: Line, runs_on: bool) -> bool:
    if not any(
        one.style.like(other.style) for one in last.spans[-2:] for other in line.spans[:2]
    ) and not last.style.like(line.style):
        return (
            not runs_on
            or abs(last.style.size - line.style.size) > 0.06 * line.style.size
            or len(line.text) > 25 < len(last.text)
        )
    if runs_on:
        return False
    # A line wholly in bold, capitals or another colour, after a sentence that is not.
    stands_out = (line.bold and not last.spans[-1].style.bold) or (
        line.text.isupper() and not last.text.isupper()
    )
    short = line.margins[1] - line.right > 2 * line.style.size
    closes = ends_sentence(line.text) or line.text[0] == "("
    return stands_out and short and ends_sentence(last.text) and not closes


def _shifts(paragraph: Paragraph, line: Line, below: bool) -> bool:
    """Whether the line is indented as a first line, or steps back out of a list or an inset."""
    last, half = paragraph.lines[-1], 0.45 * line.style.size
    shift = line.indent - last.indent
    if below and abs(line.left - last.left) < half:
        return False
    first = len(paragraph.lines) == 1
    if shift > half:
        hangs = first and (paragraph.marker or LABEL.match(last.text))
        return not hangs and (ends_sentence(last.text) or paragraph.is_field)
    if shift < -half:
        return not first or bool(paragraph.marker)
    return bool(first and paragraph.marker and BULLET.match(last.text) and ends_sentence(last.text))


def _interrupted(blocks: Sequence[Block], line: Line) -> Paragraph | None:
    """The unfinished paragraph that the line goes on with, past a footnote or other text in another type."""
    if not line.text[0].islower() or line.bold:
        return None
    for block in blocks[:-8:-1]:
        if (
            isinstance(block, Paragraph)
            and block.style.like(line.style)
            and block.style.italic == line.style.italic
        ):
            return (
                None
                if block is blocks[-1] or ends_sentence(block.lines[-1].text) or block.is_field
                else block
            )
    return None


def _whole_floats(items: Sequence[Item]) -> list[Item]:
    """Rejoins a box or table that runs on into the next column or page."""
    whole: list[Item] = []
    for item in items:
        last = whole[-1] if whole else None
        if not last or isinstance(item, Line) or type(last) is not type(item):
            whole.append(item)
            continue
        moved = item.page > last.page or item.rect.left > last.rect.right
        if (
            moved
            and isinstance(last, Table)
            and isinstance(item, Table)
            and len(last.rows[0]) == len(item.rows[0])
        ):
            header, again = (
                [[line.text for line in cell] for cell in table.rows[0]] for table in (last, item)
            )
            last.rows += item.rows[header == again :]
        elif moved and isinstance(last, Box) and isinstance(item, Box) and _runs_on(last, item):
            last.items += item.items
        else:
            whole.append(item)
    return whole


def _runs_on(box: Box, more: Box) -> bool:
    last, first = box.items[-1], more.items[0]
    if not isinstance(last, Line) or not isinstance(first, Line):
        return False
    if len(box.items) == 1 and last.bold:
        return True
    titled = first.bold or first.text.isupper()
    return last.style.like(first.style) and last.style.italic == first.style.italic and not titled
