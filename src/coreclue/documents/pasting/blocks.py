"""Joins pasted lines into headings, paragraphs and items, with boxes apart from the sentences that they interrupt."""

import re
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal

from coreclue.documents.pasting.lines import GROUP, NUMBERED, SERIES, Lines, is_title, length
from coreclue.documents.pasting.tables import Rows
from coreclue.documents.prose import (
    BULLET,
    LABEL,
    NUMBER,
    POINTER,
    bare,
    ends_midway,
    ends_sentence,
    is_figures,
    wraps_figure,
)

# Stands for a table among the lines.
TABLE = "\0."
_ENDS_IN_A_FIELD = re.compile(r" \| [A-Z][\w -]{1,20}:$")
_LABEL_AT_END = re.compile(r"[.;] [A-Z][a-z]+(?: [a-z]{2,4})?:$")
# The most lines that a box, or several in a row, may put in the middle of a sentence.
_LONGEST_BOX = 60


@dataclass(slots=True)
class Block:
    # A label is a short line that comes again in section after section.
    kind: Literal["heading", "item", "label", "table", "text"]
    lines: list[str]
    rows: Rows = field(default_factory=list)
    # Whether it belongs to a box. A heading starts a new one.
    boxed: bool = False

    @property
    def is_field(self) -> bool:
        """Whether it is a label with a short value, or a line of figures, and not prose."""
        if self.kind != "text" or len(self.lines) > 8:
            return False
        text = " ".join(self.lines)
        wordy = sum(word.islower() and len(word) > 3 for word in text.split()) > 6 or (
            ends_sentence(text) and len(text) > 60
        )
        return is_figures(text) or (
            bool(LABEL.match(text.rpartition(" | ")[2]) or LABEL.match(text)) and not wordy
        )


def read_blocks(lines: Lines, tables: dict[int, Rows]) -> list[Block]:
    boxes = _interruptions(lines) if lines.wrapped else {}
    blocks: list[Block] = []
    current = waiting = None
    resumes = -1
    for at, line in enumerate(lines.texts[: lines.count]):
        if at in boxes and current and not waiting:
            current, waiting, resumes = None, current, boxes[at]
        if at == resumes and waiting:
            current, waiting = waiting, None
            current.lines.append(line)
        elif at in tables:
            blocks.append(Block("table", [], tables[at], bool(waiting)))
            current = None
        elif current and lines.wrapped and not _ends_list(blocks, line) and _continues(lines, current, at):
            current.lines.append(line)
        else:
            blocks.append(current := Block(_kind(lines, at), [line], boxed=bool(waiting)))
    _mark_lists(blocks)
    return blocks


def _is_one_sentence(block: Block) -> bool:
    text = " ".join(block.lines)
    return ends_sentence(text) and not re.search(r"[.!?] [A-Z]|:$", text)


def _ends_list(blocks: list[Block], line: str) -> bool:
    """Whether the line follows a list whose items are each one sentence."""
    items = [block for block in blocks[-3:] if block.kind == "item" and _is_one_sentence(block)]
    return line[0].isupper() and len(items) > 1 and items[-2:] == blocks[-2:]


def _mark_lists(blocks: list[Block]) -> None:
    """Makes items of the single sentences under a colon, since bullets that were drawn as shapes are not copied."""
    for at, block in enumerate(blocks):
        if block.kind == "text" and block.lines[-1].endswith(":") and not LABEL.fullmatch(block.lines[0]):
            items = list(takewhile(_may_be_item, blocks[at + 1 : at + 9]))
            for item in items if len(items) > 1 else ():
                item.kind, item.lines = "item", [f"• {item.lines[0]}", *item.lines[1:]]


def _may_be_item(block: Block) -> bool:
    plain = block.lines and block.lines[0][0].isalpha() and not LABEL.match(block.lines[0])
    return bool(block.kind == "text" and plain and len(block.lines) < 5 and _is_one_sentence(block))


def _interruptions(lines: Lines) -> dict[int, int]:
    """Where a sentence breaks off for a box or caption, and the line that takes it up again."""
    texts, found, free = lines.texts, {}, 1
    for at in range(2, lines.count):
        before = texts[at - 1]
        if not texts[at][0].islower() or (len(texts[at]) < 8 and not ends_sentence(texts[at])):
            continue
        if lines.is_heading(at) or is_figures(texts[at]):
            continue
        if lines.is_caption(at - 1):
            found[at - 1], free = at, at + 1
        elif (ends_sentence(before) and not before.endswith((":", "?”", "!”", "…"))) or (
            is_figures(before) and lines.room(at) > 0.3
        ):
            breaks = [
                start
                for start in range(max(free, at - _LONGEST_BOX), at)
                if not ends_sentence(texts[start - 1])
                and not texts[start][0].islower()
                and not lines.is_short(start - 1)
                and not Block("text", [texts[start - 1]]).is_field
                and not LABEL.match(texts[start - 2])
            ]
            titled = [
                start
                for start in breaks
                if start in lines.parted or texts[start] == TABLE or lines.is_heading(start)
            ]
            if titled or (breaks and at - breaks[-1] < 4):
                found[(titled or breaks)[-1]], free = at, at + 1
    return found


def _kind(lines: Lines, at: int) -> Literal["heading", "item", "text"]:
    line = lines.texts[at]
    if BULLET.match(line):
        return "item"
    return "heading" if lines.is_heading(at) else "item" if NUMBER.match(line) else "text"


def _continues(lines: Lines, block: Block, at: int) -> bool:
    last, line = block.lines[-1], lines.texts[at]
    ended, room = ends_sentence(last), lines.room(at)
    if BULLET.match(line) and (line[0] not in "-–+*" or ended or block.kind == "item"):
        return False
    if POINTER.match(line) and (ended or room > 0.1):
        return False
    if wraps_figure(last, line):
        return True
    if block.kind == "heading":
        return len(block.lines) == 1 and (ends_midway(last) or _wraps_heading(lines, at))
    if line[0].islower() and not ends_midway(last):
        # Notes may be typed with no capitals, so a line that stops early still ends its paragraph.
        early = room > 0.18 and length(line) > 1.15 * length(last) and not lines.is_short(at)
        return not lines.is_heading(at) and (room < 0.1 if ended else not early)
    if (ends_midway(last) or _ENDS_IN_A_FIELD.search(last)) and not (
        at in lines.parted and lines.is_heading(at)
    ):
        return True
    if lines.opens_section(at) and not LABEL.fullmatch(last):
        return False
    if at in lines.parted or (
        is_title(line) and not is_figures(line) and not LABEL.match(line) and _opens_figures(lines, at)
    ):
        return False
    if block.is_field:
        return _wraps_value(lines, block, at)
    label = LABEL.match(line)
    if not ended:
        closed = last.endswith((")", "]")) or (len(block.lines) == 1 and not re.search("[.!?] ", last))
        labelled = label and (LABEL.match(block.lines[0]) or closed or lines.labels[label[0]] > 2)
        return room < 0.25 and not labelled and not (closed and lines.is_heading(at))
    if label and (label[0].isupper() or lines.labels[label[0]] > 1 or LABEL.match(block.lines[0])):
        return False
    introduces = last.endswith(":") and not (line[0] in '“"' or _LABEL_AT_END.search(last))
    return room < 0.035 and not NUMBER.match(line) and not lines.is_heading(at) and not introduces


def _opens_figures(lines: Lines, at: int) -> bool:
    """Whether figures with no label follow the line, and it is not the wrapped end of a name."""
    after = lines.texts[at + 1]
    return is_figures(after) and not LABEL.match(after) and lines.texts[at - 1].rpartition(" ")[2].islower()


def _wraps_heading(lines: Lines, at: int) -> bool:
    """Headings are set large, so one may wrap when it is well short of a full line."""
    last, line = lines.texts[at - 1], lines.texts[at]
    if (
        at in lines.parted
        or not is_title(line)
        or LABEL.match(line)
        or NUMBERED.match(line)
        or is_figures(line)
    ):
        return False
    if last.endswith(":") or GROUP.match(last) or re.fullmatch(SERIES, last):
        return last.endswith(":") or not GROUP.match(last)
    if at == 1:
        # The title's last words, if a subtitle follows them and not a section's text.
        return len(line.split()) < 3 < len(last.split()) and (
            lines.is_short(2) or lines.is_heading(3) or lines.is_heading(4)
        )
    return (
        length(f"{last} {line.split()[0]}") > 0.65 * lines.usual
        and length(line) < length(last)
        and last.isupper() == line.isupper()
    )


def _wraps_value(lines: Lines, block: Block, at: int) -> bool:
    last, line, room = block.lines[-1], lines.texts[at], lines.room(at)
    value = bare(re.split(r"[:,;]", " ".join(block.lines))[-1])
    if " | " in " ".join(block.lines) and (last.endswith(";") or " | " in line):
        return True
    if LABEL.match(line) or line[0] == "|":
        return line[0] == "|"
    if value + bare(re.split("[,;]", line)[0]) in lines.titles:
        return True
    if value in lines.titles or value == bare(line) or (ends_sentence(last) and not is_figures(line)):
        return False
    prose = not lines.is_short(at) and sum(word.islower() for word in line.split()) > 3
    wordy = sum(word.islower() for word in last.split()) > 3
    return room < (0.05 if lines.is_heading(at) and not LABEL.match(lines.texts[at + 1]) else 0.15) and (
        wordy or not prose or line[0] == "("
    )
