"""Writes a PDF's blocks as Markdown."""

import re
from collections.abc import Sequence

from coreclue.documents import markup
from coreclue.documents.pdf.page import Figure, Line, Span, Style, Table, body_style
from coreclue.documents.pdf.paragraphs import Block, Paragraph, Quote, joined_spans
from coreclue.documents.prose import LABEL, NUMBER, Vocabulary, ends_sentence, is_header


class Writer:
    def __init__(self, words: Vocabulary, body: Style) -> None:
        self._words, self._body = words, body

    def write(self, blocks: Sequence[Block], boxed: bool = False) -> str:
        """Outside a box, each page is marked before the first block that starts on it."""
        parts: list[str] = []
        page = 0
        last: Block | None = None
        # The indent of each list that is open, and the width of its marker.
        lists: list[tuple[float, int]] = []
        for block in blocks:
            if not boxed and block.page > page:
                page = block.page
                parts += ["\n\n", f"<!-- page {page} -->"]
                last, lists = None, []
            if isinstance(block, Paragraph) and block.marker and not block.level:
                parts += ["\n" if lists else "\n\n", self._item(block, lists)]
            elif written := self._block(block, boxed and last is None and len(blocks) > 1):
                parts += ["  \n" if _are_one_entry(last, block) else "\n\n", written]
                lists = []
            last = block
        return "".join(parts[1:])

    def plain(self, lines: Sequence[Line]) -> str:
        return " ".join("".join(span.text for span in joined_spans(lines, self._words)).split())

    def title(self, paragraph: Paragraph) -> str:
        text = self.plain(paragraph.lines)
        return self._words.title_case(text.upper() if paragraph.style.small_caps and text.islower() else text)

    def _block(self, block: Block, opens_box: bool) -> str:
        if isinstance(block, Figure):
            return (
                markup.picture(self.plain(block.caption), block.name)
                if block.name
                else markup.escape(self.plain(block.caption))
            )
        if isinstance(block, Table):
            return self._table(block)
        if isinstance(block, Quote):
            return markup.quoted(self.write(block.blocks, boxed=True))
        if block.level:
            return f"{'#' * block.level} {markup.escape(self.title(block))}"
        if opens_box and _is_box_title(block):
            return f"**{markup.escape(self.title(block))}**"
        return markup.escape_opening(self._inline(joined_spans(block.lines, self._words)))

    def _inline(self, spans: Sequence[Span]) -> str:
        parts: list[tuple[str, str]] = []
        for at, (text, style) in enumerate(spans):
            # Punctuation and initials between two words in small capitals belong with them.
            beside = [other.style.small_caps for other in spans[max(0, at - 1) : at + 2]]
            caps = style.small_caps or (
                sum(beside) == 2
                and re.fullmatch(r"[A-Z.,:’' ]{1,8}", text) is not None
                and text.strip() != ","
            )
            bold = caps or (style.bold and not (self._body.bold and style.like(self._body)))
            mark = "**" * bold + "*" * style.italic
            parts.append((text, parts[-1][1] if parts and text.isspace() else mark))
        return markup.emphasised(parts)

    def _item(self, item: Paragraph, lists: list[tuple[float, int]]) -> str:
        spans, indent = joined_spans(item.lines, self._words), item.lines[0].indent
        number = NUMBER.match(item.lines[0].text)
        marker = f"{number[1]}. " if number else "- "
        skip = item.marker.end() if item.marker else 0
        for at, (text, style) in enumerate(spans):
            spans[at], skip = Span(text[skip:], style), max(0, skip - len(text))
        while lists and lists[-1][0] > indent - 0.7 * item.style.size:
            lists.pop()
        depth = sum(width for _, width in lists)
        lists.append((indent, len(marker)))
        return (
            " " * depth + marker + markup.escape_opening(self._inline([span for span in spans if span.text]))
        )

    def _table(self, table: Table) -> str:
        rows = [[self._inline(joined_spans(cell, self._words)) for cell in row] for row in table.rows]
        first, *rest = ([line for cell in row for line in cell] for row in table.rows)
        later = [line for row in rest for line in row]
        style = body_style(first)
        distinct = bool(later) and (
            all(line.bold or line.text.isupper() for line in first) or style != body_style(later)
        )
        if len(rows[0]) == 2 and all(re.search(r":\**$", row[0]) for row in rows):
            # Labels with their values lined up.
            return "  \n".join(" ".join(row) for row in rows)
        keyed = all(line.bold for row in table.rows for line in row[0]) and not all(
            line.bold for line in first
        )
        names = is_header(rows)
        return markup.table(
            rows, not keyed and (distinct or names) and not any(line.text.endswith(".") for line in first)
        )


def _are_one_entry(last: Block | None, block: Block) -> bool:
    """Whether the two are lines of one list of labels, or a labelled question and its answer."""
    if (
        isinstance(last, Paragraph)
        and isinstance(block, Paragraph)
        and LABEL.match(last.text)
        and last.text.endswith("?")
    ):
        return not block.level and bool(LABEL.match(block.text))
    return _is_field(last) and _is_field(block)


def _is_field(block: Block | None) -> bool:
    return isinstance(block, Paragraph) and not block.level and not block.marker and block.is_field


def _is_box_title(paragraph: Paragraph) -> bool:
    text = paragraph.text
    if len(text) > 80 or len(paragraph.lines) > 2:
        return False
    if all(line.bold for line in paragraph.lines):
        return True
    uniform = len({span.style for line in paragraph.lines for span in line.spans}) == 1
    return uniform and not ends_sentence(text) and not text.endswith(",") and text.count(",") < 2
