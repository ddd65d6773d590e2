"""Decides which paragraphs are headings, and of what level, and which are inset passages."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from coreclue.documents.pdf.page import Figure, Span, Style
from coreclue.documents.pdf.paragraphs import Block, Paragraph, Quote
from coreclue.documents.pdf.pull_quotes import without_pull_quotes
from coreclue.documents.prose import (
    BULLET,
    LABEL,
    bare,
    ends_midway,
    ends_sentence,
    is_figures,
    is_title_case,
)

_NUMBERING = re.compile(
    r"(?i)(?:(?:chapter|scene|part|act|episode|appendix) [\w-]{1,12}|\d{1,2}|[IVX]{1,4})[.:]?"
)


class _Look(NamedTuple):
    """What headings of one level share. A greater look is a higher level."""

    size: float
    capitals: bool
    bold: bool
    upright: bool


def structured(blocks: Sequence[Block], body: Style) -> list[Block]:
    blocks = _quoted_insets(_opened_boxes(without_pull_quotes(blocks, body), body), body)
    blocks = _with_numbers_joined(blocks, body)
    headings = [
        block
        for block, after in pairwise([*blocks, None])
        if isinstance(block, Paragraph) and _is_heading(block, after, body)
    ]
    # In ordinary size, what comes again and again is a label within a section.
    labels = Counter(_label(block) for block in blocks if isinstance(block, Paragraph))
    headings = [each for each in headings if each.style.size > 1.12 * body.size or labels[_label(each)] < 3]
    headings = _with_those_alike(blocks, headings)
    title = _title(blocks, headings, body)
    if title:
        title.level = 1
        repeats = [
            each
            for each in headings
            if each is not title
            and each.page <= title.page + 3
            and bare(each.text) == bare(title.text)
            and each.style.size >= max(other.style.size for other in headings if other is not title)
        ]
        repeats = (
            repeats
            if len({_look(each) for each in headings if each not in repeats} & set(map(_look, repeats))) == 0
            else []
        )
        front = _front_matter(blocks, headings, title)
        blocks = [block for block in blocks if block not in repeats]
        headings = [
            each for each in headings if each is not title and each not in repeats and each not in front
        ]
    looks = sorted({_look(each) for each in headings}, reverse=True)
    above: list[_Look] = []
    for heading in headings:
        look = _look(heading)
        # A level is skipped only by going back up: one odd heading must not push all the rest down.
        above = [*(each for each in above if each > look), look]
        heading.level = min(6, 1 + len(above))
    _level_alike(headings, looks)
    return _fields_first(blocks)


def _with_those_alike(blocks: Sequence[Block], headings: Sequence[Paragraph]) -> list[Paragraph]:
    """Adds the titles that are set as several headings are, but read like figures or a sentence: "Five A.M."."""
    styles, known = Counter(heading.style for heading in headings), set(headings)
    return [
        block
        for block, after in pairwise([*blocks, None])
        if isinstance(block, Paragraph)
        and (
            block in known
            or (
                styles[block.style] > 2
                and all(span.style == block.style for line in block.lines for span in line.spans)
                and len(block.text) < 50
                and is_title_case(block.text)
                and not re.search(r":|[a-z]\.$|\d,.*\d", block.text)
                and isinstance(after, Paragraph | Quote)
                and not (isinstance(after, Paragraph) and is_figures(after.text))
            )
        )
    ]


def _label(paragraph: Paragraph) -> str:
    return found[0] if (found := LABEL.match(paragraph.text)) else paragraph.text


def _level_alike(headings: Sequence[Paragraph], looks: Sequence[_Look]) -> None:
    """Gives headings that look alike the level that most of them have."""
    votes: dict[_Look, Counter[int]] = {look: Counter() for look in looks}
    for heading in headings:
        votes[_look(heading)][heading.level] += 1
    for heading in headings:
        heading.level = votes[_look(heading)].most_common(1)[0][0]


def _look(heading: Paragraph) -> _Look:
    style = heading.style
    return _Look(
        round(style.size * 2) / 2,
        heading.text.isupper() and len(bare(heading.text)) > 4,
        style.bold,
        not style.italic,
    )


def _is_heading(paragraph: Paragraph, after: Block | None, body: Style) -> bool:
    text, style, lines = paragraph.text, paragraph.style, paragraph.lines
    if len(text) > 110 or len(lines) > 4 or not re.search(r"[^\W\d_]", text):
        return False
    sentence = text.rstrip("”’\"'").endswith(".") and not is_title_case(text) and not text.isupper()
    if style.size > 1.12 * body.size:
        field = LABEL.match(text) and lines[0].spans[0].style.bold and not lines[0].bold
        return not field and (not sentence or (style.size > 1.3 * body.size and len(text) < 40))
    if len(lines) > 2 or len(text) > 70 or sentence or BULLET.match(text) or style.size < 0.8 * body.size:
        return False
    if (
        text.endswith((":", ".", "?"))
        or text.startswith("(")
        or ends_midway(text)
        or after is None
        or (is_figures(text) and "," in text)
    ):
        return False
    if all(line.bold for line in lines):
        # A bold label with a figure after it has no other letters.
        return not (LABEL.match(text) and not re.search(r":.*[^\W\d_]", text))
    if LABEL.match(text) or is_figures(text) or ends_sentence(text) or text[0].islower():
        return False
    # Small capitals are told by the letters that would descend, so only some words of a title may seem stressed.
    styles = {span.style for line in lines for span in line.spans}
    uniform = len(styles) == 1 or all(
        each.like(style) and each.colour == style.colour != body.colour for each in styles
    )
    distinct = style.colour != body.colour or style.size > 1.04 * body.size or style.italic
    return uniform and (text.isupper() or (distinct and is_title_case(text)))


def _title(blocks: Sequence[Block], headings: Sequence[Paragraph], body: Style) -> Paragraph | None:
    """The largest heading on the first page that has any, unless others look the same."""
    if not headings:
        return None
    title = max((each for each in headings if each.page == headings[0].page), key=_look)
    others = (each for each in headings if bare(each.text) != bare(title.text) or each.page > title.page + 3)
    rivals = {_look(each) for each in others if _look(each) >= _look(title)}
    before = sum(len(block.text) for block in blocks[: blocks.index(title)] if isinstance(block, Paragraph))
    cover = title.page == 1 and not any(_is_prose(block) for block in blocks if block.page == 1)
    return (
        title
        if before < 300
        and (not rivals or (cover and _look(title) not in rivals))
        and title.style.size > 1.12 * body.size
        else None
    )


def _is_prose(block: Block | None) -> bool:
    return isinstance(block, Paragraph) and len(block.lines) > 1 and len(block.text) > 200


def _front_matter(
    blocks: Sequence[Block], headings: Sequence[Paragraph], title: Paragraph
) -> list[Paragraph]:
    """Large lines beside the title that head nothing: a subtitle, the author, the publisher."""
    looks = Counter(map(_look, headings))
    page = [block for block in blocks if block.page == title.page]
    cover = title.page == 1 and blocks[-1].page > 1 and not any(map(_is_prose, page))
    front = []
    for block, after in pairwise([*page, None]):
        if _is_prose(block):
            break
        if isinstance(block, Paragraph) and block in headings:
            heads = (
                isinstance(after, Paragraph)
                and after not in headings
                and (_is_prose(after) or after.is_field)
            )
            if (
                (cover or looks[_look(block)] == 1)
                and not heads
                and (looks[_look(block)] == 1 or after is None or after in headings)
            ):
                front.append(block)
    return front


def _with_numbers_joined(blocks: Sequence[Block], body: Style) -> list[Block]:
    """Makes one heading of "Scene 3" and the title set under it."""
    joined: list[Block] = []
    for block in blocks:
        last = joined[-1] if joined else None
        if (
            isinstance(last, Paragraph)
            and isinstance(block, Paragraph)
            and _NUMBERING.fullmatch(last.text)
            and last.page == block.page
        ):
            larger = block.style.size >= last.style.size or last.text.isdigit()
            if larger and block.style.size > 1.12 * body.size and _is_heading(block, block, body):
                number = last.text.rstrip(".:")
                number = f"{number.title()}: " if " " in number else f"{number}. "
                first = block.lines[0]
                first.respan(
                    [Span(number.upper() if block.text.isupper() else number, first.style), *first.spans]
                )
                joined.pop()
        joined.append(block)
    return joined


def _fields(blocks: Sequence[Block]) -> int:
    return sum(isinstance(block, Paragraph) and block.is_field for block in blocks)


def _opened_boxes(blocks: Sequence[Block], body: Style) -> list[Block]:
    """Takes the frame off what is not an aside: a heading with its labels, or figures between two rules."""
    opened: list[Block] = []
    for block in blocks:
        if isinstance(block, Quote) and isinstance(first := block.blocks[0], Paragraph):
            fields, last = _fields(block.blocks), opened[-1] if opened else None
            headed = first.style.size > 1.25 * body.size and fields >= max(1, len(block.blocks) - 1)
            under = (
                isinstance(last, Paragraph) and _is_heading(last, block, body) and fields == len(block.blocks)
            )
            banner = block.page == blocks[0].page and first.style.size > 1.9 * body.size
            if headed or under or banner or (block.open_sided and fields > 1):
                opened += block.blocks
                continue
        opened.append(block)
    return opened


def _is_inset(paragraph: Paragraph, body: Style, rare: set[str]) -> bool:
    lines, style = paragraph.lines, paragraph.style
    if (
        paragraph.marker
        or paragraph.is_field
        or len(re.findall(r"\w: [-+−]?\d", paragraph.text)) > 1
        or (style.size > 1.12 * body.size and len(paragraph.text) < 110)
    ):
        return False
    indents = [line.indent for line in lines]
    if len(lines) == 1:
        centred = abs(indents[0] - (lines[0].margins[1] - lines[0].right)) < 4
        return (
            indents[0] > 0.6 * body.size
            and not centred
            and (style.italic or not style.like(body))
            and ends_sentence(paragraph.text)
        )
    flush = max(indents[1:]) - min(indents[1:]) < 2 and (
        len(lines) > 2 or abs(indents[0] - indents[1]) < 2 * body.size
    )
    return (min(indents) > 0.6 * body.size and flush) or (
        style.family in rare
        and all(line.style.like(style) for line in lines)
        and ends_sentence(paragraph.text)
    )


def _quoted_insets(blocks: Sequence[Block], body: Style) -> list[Block]:
    """Makes a quotation of each run of paragraphs that is indented, or set in a type of its own."""
    amounts: Counter[str] = Counter()
    for block in blocks:
        if isinstance(block, Paragraph):
            amounts[block.style.family] += len(block.text)
    rare = {
        family for family, amount in amounts.items() if family != body.family and amount * 5 < amounts.total()
    }
    out: list[Block] = []
    current: Quote | None = None
    for block in blocks:
        last = out[-1] if out else None
        if not isinstance(block, Paragraph):
            out.append(block)
            continue
        indent = block.lines[-1].indent
        inside = current.blocks[-1] if current and last is current else None
        goes_on = (
            isinstance(inside, Paragraph)
            and inside.style.like(block.style)
            and abs(inside.lines[-1].indent - indent) < 2
        )
        apart = indent > 0.6 * body.size or block.style.family in rare
        in_list = (
            isinstance(last, Paragraph)
            and last.marker
            and len(last.lines) > 1
            and abs(last.lines[-1].indent - indent) < 1
            and block.style == last.style
        )
        if (
            current
            and goes_on
            and apart
            and not block.lines[0].bold
            and (block.style != body or len(block.lines) > 1)
        ):
            current.blocks.append(block)
        elif _is_inset(block, body, rare) and not in_list:
            current = Quote([block], block.page)
            if isinstance(last, Paragraph) and _is_inset_title(last, block, body):
                current = Quote([out.pop(), block], last.page)
            out.append(current)
        else:
            out.append(block)
    return out


def _is_inset_title(title: Paragraph, inset: Paragraph, body: Style) -> bool:
    first = title.lines[0]
    with_it = first.indent > 0.6 * body.size or first.style.family == inset.style.family != body.family
    return with_it and first.bold and len(title.text) < 80 and first.style.size < 1.2 * body.size


def _fields_first(blocks: Sequence[Block]) -> list[Block]:
    """Moves a box or picture that parts a heading from its labels, or one label from the next, to after them."""
    out: list[Block] = []
    for block in blocks:
        at = len(out)
        if isinstance(block, Paragraph) and not block.level and block.is_field:
            while at and isinstance(out[at - 1], Quote | Figure):
                at -= 1
            before = out[at - 1] if at else None
            if not (isinstance(before, Paragraph) and (before.level or before.is_field)):
                at = len(out)
        out.insert(at, block)
    return out
