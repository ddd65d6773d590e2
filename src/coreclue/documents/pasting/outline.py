"""Gives pasted headings their levels, and tells a box's title from a section's."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from coreclue.documents.pasting.blocks import Block
from coreclue.documents.pasting.lines import GROUP, NUMBERED, SERIES, length
from coreclue.documents.prose import LABEL, ends_sentence, is_figures

_ASIDE = re.compile(
    r"(?i)(?:\w+ )?(?:handout|prop|sidebar|table|figure|map|card|document|exhibit|letter|clue|note|tip)\b"
)
_SECTION = re.compile(
    r"(?i)(?:scene|location|encounter|appendix|prologue|epilogue|interlude|finale|introduction|conclusion)\b"
)

# A habit of naming sections shows in so many of them. Past the most, the text is a book and is not searched.
_FEWEST, _MOST = 5, 300


def _label(block: Block) -> str:
    found = LABEL.match(block.lines[0]) if block.kind == "text" else None
    return found[0] if found else ""


def _has_figures(block: Block) -> bool:
    if block.kind == "table":
        return all(len(cell) < 6 for cell in block.rows[-1][1:])
    return is_figures(" ".join(block.lines)) or any(map(is_figures, block.lines[:1]))


def heading_levels(blocks: Sequence[Block], usual: float) -> dict[int, int]:
    """By each heading's place. What turns out to be no heading of a section is changed in `blocks`."""
    counts = Counter(block.lines[0] for block in blocks if len(block.lines) == 1)
    for block in blocks:
        if block.kind == "heading" and counts[block.lines[0]] > 2:
            block.kind = "label"
    places = [at for at, block in enumerate(blocks[:-1]) if block.kind == "heading" and not block.boxed]
    sections, groups = _sections(blocks, places), set[int]()
    # Numbered headings that stand straight above others are the parts of the book.
    only_parts = 2 * sum(blocks[at + 1].kind == "heading" for at in sections) >= len(sections)
    if only_parts and (named := _named_sections(blocks, places)):
        sections, groups = named, set(sections) - set(named)
    title = _title(blocks, places, sections)
    levels: dict[int, int] = {}
    grouped = False
    for at in places:
        block, after = blocks[at], blocks[at + 1]
        text = " ".join(block.lines)
        if block.boxed:
            continue
        if at == title:
            levels[at] = 1
        elif (
            title is not None
            and at < title + 3
            and (at < title or after.kind == "heading")
            and at not in {*sections, *groups}
            and not GROUP.match(text)
        ):
            # A series name, a subtitle or an author.
            block.kind = "text"
        elif at in groups or (GROUP.match(text) and at not in sections):
            levels[at], grouped = 2, True
        elif at in sections:
            levels[at] = 2 + grouped
        elif (at - 1 in levels and levels[at - 1] > 2 + grouped) or (
            at - 1 in sections and len(text.split()) < 4
        ):
            block.kind = "text"
        elif _is_part(blocks, at, sections):
            levels[at] = 3 + grouped
            if not _close_labelled_box(blocks, at) and after.kind == "text" and not after.is_field:
                _close_box(blocks, at, usual)
        else:
            levels[at] = 2 + grouped
    return levels


def _sections(blocks: Sequence[Block], places: Sequence[int]) -> list[int]:
    """The headings of the main series: those that open with the same label, or else those that are numbered."""
    labels = {
        at: _label(blocks[at + 1])
        for at in places
        if blocks[at + 1].is_field and not _has_figures(blocks[at + 1])
    }
    counts = Counter(label for label in labels.values() if label and not re.search(r"\d", label))
    commonest = [label for label, count in counts.most_common(1) if count > 2]
    labelled = [at for at, label in labels.items() if label in commonest]
    series: dict[str, list[int]] = defaultdict(list)
    for at in places:
        text = blocks[at].lines[0]
        if NUMBERED.match(text):
            series[""].append(at)
        elif SERIES.match(text) and not _ASIDE.match(text) and not GROUP.match(text):
            series[text.split()[0].lower()].append(at)
    numbered = max(series.values(), key=len, default=[])
    return sorted({*labelled, *(numbered if len(numbered) > max(2, len(labelled) / 2) else ())})


def _named_sections(blocks: Sequence[Block], places: Sequence[int]) -> list[int]:
    """The headings that the text refers to by title, if it does so to most of them."""
    if len(places) > _MOST:
        return []
    prose = " ".join(" ".join(block.lines) for block in blocks if block.kind != "heading")
    # Without spaces or hyphens, so that a title is found though it is split between lines.
    letters = re.sub(r"[\W_]+", "", prose)
    plain = [at for at in places if not _has_figures(blocks[at + 1]) and blocks[at + 1].kind != "heading"]
    titles = {at: re.sub(r"[\W_]+", "", " ".join(blocks[at].lines)) for at in plain}
    named = [at for at, title in titles.items() if not title.islower() and title in letters]
    among = [at for at in plain if named and named[0] <= at <= named[-1]]
    return named if len(named) >= _FEWEST and len(named) >= 0.65 * len(among) else []


def _title(blocks: Sequence[Block], places: Sequence[int], sections: Sequence[int]) -> int | None:
    """The first heading, if little comes before it and it does not itself open a section."""
    if len(places) < 3 or places[0] > 2 or places[0] in sections or GROUP.match(blocks[places[0]].lines[0]):
        return None
    if any(len(block.lines) > 2 for block in blocks[: places[0]]):
        return None
    after = blocks[places[0] + 1]
    return (
        places[0]
        if after.kind == "heading" or (len(after.lines) < 4 and len(" ".join(after.lines)) < 250)
        else None
    )


def _is_part(blocks: Sequence[Block], at: int, sections: Sequence[int]) -> bool:
    """Whether the heading belongs inside the section before it."""
    text, after = blocks[at].lines[0], blocks[at + 1]
    if at + 1 in sections or _SECTION.match(text):
        return False
    following = blocks[at + 2] if after.kind == "heading" and at + 2 < len(blocks) else after
    if _has_figures(after) or (sections and _label(following) and at > sections[0]):
        return True
    if LABEL.match(text) or (SERIES.match(text) and _ASIDE.match(text)):
        return True
    return bool(sections) and sections[0] < at < sections[-1]


def _close_labelled_box(blocks: Sequence[Block], at: int) -> bool:
    """Makes a box of the heading and the labelled sentences under it, so that the prose after them is not theirs."""
    first = (
        at
        + 1
        + (at + 2 < len(blocks) and not _label(blocks[at + 1]) and len(" ".join(blocks[at + 1].lines)) < 30)
    )
    end = first
    while end < len(blocks) and _label(blocks[end]):
        end += 1
    if sum(ends_sentence(block.lines[-1]) for block in blocks[first:end]) < 2:
        return False
    for each in blocks[at:end]:
        each.boxed = True
        each.kind = each.kind if each is blocks[at] else "text"
    return True


def _close_box(blocks: Sequence[Block], at: int, usual: float) -> None:
    """Makes a box of the heading and its text, if that is set to another width or the heading names an aside."""

    def width(block: Block) -> float:
        return max(map(length, block.lines[:-1]), default=0)

    own, named = width(blocks[at + 1]), _ASIDE.match(blocks[at].lines[0])
    distinct = own > 0 and not 0.97 * usual < own < 1.12 * usual
    end = at + 2
    while end < len(blocks) and blocks[end].kind not in ("heading", "table"):
        found = width(blocks[end])
        if (
            distinct
            and found
            and abs(found - 1.03 * usual) < abs(found - own)
            and ends_sentence(blocks[end - 1].lines[-1])
        ):
            break
        end += 1
    # With nothing to show where an aside of several paragraphs ends, a box would take in the text after it.
    if (distinct and end - at < 6) or (named and end - at == 2):
        for each in blocks[at:end]:
            each.boxed = True
