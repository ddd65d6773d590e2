"""Text pasted from a PDF viewer or elsewhere, as Markdown."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

from coreclue.documents import markup
from coreclue.documents.pasted_furniture import without_furniture
from coreclue.documents.prose import (
    BULLET,
    LABEL,
    NUMBER,
    Vocabulary,
    bare,
    ends_midway,
    ends_sentence,
    is_figures,
    is_header,
    is_title_case,
    plain_letters,
)

_MARKDOWN = re.compile(
    r"(?m)^#{1,6} +[^a-z\s]|^#{2,6} |\*\*\w[^*\n]{0,200}\*\*|^\|? ?:?-{3,}:? ?\||^```|\A---\n|^={3,}$|\[\[\w"
)
# A line longer than this was not wrapped to fit a page.
_LONGEST = 160


@dataclass(slots=True)
class _Block:
    kind: Literal["heading", "item", "row", "text"]
    lines: list[str]

    @property
    def is_field(self) -> bool:
        """Whether it is a label with a short value, or a line of figures, and not prose."""
        if self.kind != "text" or len(self.lines) > 4:
            return False
        text = " ".join(self.lines)
        wordy = sum(word.islower() for word in text.split()) > 9 or (ends_sentence(text) and len(text) > 60)
        return is_figures(text) or (bool(LABEL.match(text)) and not wordy)


def from_pasted(text: str) -> str:
    """Markdown, and short notes whose lines were ended by hand, are left as they are."""
    text = re.sub("\r\n?|[\u2028\u2029\x85]", "\n", text)
    if _MARKDOWN.search(text):
        return text
    # PDFium gives a word that was split at a line's end with one of these in it, and no line break.
    lines = [line.rstrip(" \t") for line in plain_letters(re.sub("[\ufffe\x02]\n?", "-\n", text)).split("\n")]
    filled = [line.strip() for line in lines if line.strip()]
    running = sum(
        len(line) > 20 and after[0].islower() and not ends_sentence(line) for line, after in pairwise(filled)
    )
    long = sum(len(line) for line in filled if len(line) > _LONGEST)
    wrapped = running > 0 and running * 8 >= len(filled) and long * 2 < len(text)
    if not wrapped and not long:
        return text
    lines = without_furniture(lines)
    words = Vocabulary(filled)
    words.learn_hyphens(pairwise(filled))
    return _written(_Reader(lines, wrapped, words).blocks(), words)


class _Reader:
    def __init__(self, lines: Sequence[str], wrapped: bool, words: Vocabulary) -> None:
        self._wrapped = wrapped
        self._lines: list[str] = []
        # The lines that a blank line or an indent comes before.
        self._parted: set[int] = set()
        for before, line in pairwise(["", *lines]):
            text = re.sub(" +", " ", line.strip())
            if text and self._lines and re.fullmatch(r"[“‘]?[A-Z]", self._lines[-1]) and text[0].islower():
                # A drop capital.
                self._lines[-1] += " " * words.is_word_before(self._lines[-1][-1], text) + text
            elif text and self._lines and len(self._lines[-1]) == 1 and BULLET.match(self._lines[-1] + " "):
                self._lines[-1] += f" {text}"
            elif text:
                if not before.strip() or (
                    line[0].isspace() and not before[0].isspace() and ends_sentence(before)
                ):
                    self._parted.add(len(self._lines))
                self._lines.append(text)
        self._lines.append("")
        self._labels = Counter(label[0] for line in self._lines if (label := LABEL.match(line)))
        self._full = [len(line) if after[:1].islower() else 0 for line, after in pairwise(self._lines)]
        # Titles that a label's value may name, which show where a wrapped value ends.
        self._titles = {
            bare(line)
            for before, line in pairwise([".", *self._lines])
            if ends_sentence(before) and _is_title(line)
        }

    def blocks(self) -> list[_Block]:
        blocks: list[_Block] = []
        current: _Block | None = None
        for at, line in enumerate(self._lines[:-1]):
            if current and self._wrapped and self._continues(current, at):
                current.lines.append(line)
            elif self._wrapped and (unfinished := _interrupted(blocks, line)):
                current = unfinished
                current.lines.append(line)
            else:
                blocks.append(current := _Block(self._kind(at), [line]))
        return blocks

    def _width(self, at: int) -> float:
        """How long a full line is hereabouts."""
        for reach in (4, 12, 60):
            if len(near := sorted(filter(None, self._full[max(0, at - reach) : at + reach]))) > 2:
                return near[len(near) // 2]
        return max(map(len, self._lines[max(0, at - 60) : at + 60]))

    def _kind(self, at: int) -> Literal["heading", "item", "row", "text"]:
        line = self._lines[at]
        if BULLET.match(line):
            return "item"
        if "\t" in line and any(
            other.count("\t") == line.count("\t") for other in (self._lines[at - 1], self._lines[at + 1])
        ):
            return "row"
        return "heading" if self._is_heading(at) else "item" if NUMBER.match(line) else "text"

    def _is_heading(self, at: int) -> bool:
        line, after = self._lines[at : at + 2]
        if (
            not after
            or after[0].islower()
            or len(line) > 70
            or (is_figures(line) and not re.fullmatch(r"\w+ \d+", line))
        ):
            return False
        if ends_midway(line):
            return (
                _is_title(f"{line} {after}") and len(after) < 0.7 * self._width(at) and not LABEL.match(line)
            )
        if label := LABEL.match(line):
            # "Scene 2: The Mill" is a heading. "Type: Core" is not, since its label comes again or labels follow.
            numbered = re.search(r" (?:\d+|[A-Z]|[IVX]+|One|Two|Three|Four|Five):$", label[0], re.I)
            titled = (
                _is_title(line)
                and self._labels[label[0]] < 3
                and not LABEL.match(after)
                and ends_sentence(self._lines[at - 1])
            )
            return bool(numbered and _is_title(line)) or (
                titled and len(line) > label.end() + 3 and not is_figures(after)
            )
        short = len(line) < 0.75 * self._width(at) or not self._wrapped
        plain = (
            short
            and len(line.split()) < 7
            and re.fullmatch(r"(?:\d+\. )?[A-Z][^.,;:!]*[^\W\d]", line)
            and (len(after) > len(line) or LABEL.match(after))
        )
        return (
            _is_title(line) and (short or at == 0 or bool(LABEL.match(after)) or _is_title(after))
        ) or bool(plain and (at == 0 or ends_sentence(self._lines[at - 1])))

    def _continues(self, block: _Block, at: int) -> bool:
        last, line = block.lines[-1], self._lines[at]
        ended, width = ends_sentence(last), self._width(at)
        # Letters differ in width, so a line counts as full when it nearly is.
        room = width - len(last) - 1 - len(line.split(" ")[0])
        if (
            block.kind == "row"
            or self._kind(at) == "row"
            or (BULLET.match(line) and (line[0] not in "-–+*" or ended or block.kind == "item"))
        ):
            return False
        if block.kind == "heading":
            return len(block.lines) == 1 and (
                ends_midway(last)
                or (
                    room < 0.3 * width
                    and at > 1
                    and _is_title(line)
                    and not LABEL.match(line)
                    and len(line) < len(last)
                    and at not in self._parted
                )
            )
        if line[0].islower() and not ended:
            return not (len(block.lines) == 1 and self._is_caption(at - 1))
        if self._is_caption(at):
            return False
        if at in self._parted:
            return False
        if ends_midway(last):
            return True
        if block.is_field:
            return not LABEL.match(line) and self._wraps_value(block, line, room < 0.12 * width, width)
        if not ended:
            labelled = LABEL.match(line) and (LABEL.match(block.lines[0]) or last.endswith((")", "]")))
            return (
                room < 0.25 * width
                and not labelled
                and not (last.endswith((")", "]")) and self._is_heading(at))
            )
        if LABEL.match(line) and (
            line.split(":")[0].isupper()
            or (self._labels[line.split(":")[0] + ":"] > 1 and block.kind != "item" and room > 0)
        ):
            return False
        return (
            room < 0.07 * width
            and not NUMBER.match(line)
            and not self._is_heading(at)
            and not last.endswith(":")
        )

    def _is_caption(self, at: int) -> bool:
        """Whether the line stands in the middle of a sentence, and is too short to be part of it."""
        before, line, after = self._lines[at - 1], self._lines[at], self._lines[at + 1]
        short = len(line) + len(after.split(" ")[0]) < 0.7 * min(len(before), len(after))
        return (
            short
            and line[0].isupper()
            and after[:1].islower()
            and not ends_sentence(before)
            and not LABEL.match(before)
        )

    def _wraps_value(self, block: _Block, line: str, full: bool, width: float) -> bool:
        value = bare(re.split(r"[:,;]", " ".join(block.lines))[-1])
        if value + bare(line.split(",")[0]) in self._titles:
            return True
        if value in self._titles or (ends_sentence(block.lines[-1]) and not is_figures(line)):
            return False
        prose = len(line) > 0.8 * width and sum(word.islower() for word in line.split()) > 3
        wordy = sum(word.islower() for word in block.lines[-1].split()) > 3
        return full and (wordy or not prose)


def _is_title(line: str) -> bool:
    return (
        2 < len(line) < 90
        and is_title_case(line)
        and not line.endswith((".", ",", ";", ":", ".”", '."', "]"))
        and line[0] not in "(["
        and line.count(",") < 2
    )


def _interrupted(blocks: Sequence[_Block], line: str) -> _Block | None:
    """The unfinished paragraph that the line goes on with, past a caption or a box."""
    if not line[0].islower():
        return None
    earlier = (block for block in blocks[-2:-8:-1] if block.kind in ("text", "item") and not block.is_field)
    return next(
        (
            block
            for block in earlier
            if len(block.lines[-1]) > 25 and not ends_sentence(block.lines[-1]) and len(block.lines) > 1
        ),
        None,
    )


def _levels(blocks: Sequence[_Block]) -> dict[int, int]:
    """Where many headings open with one label, those are the sections, and other headings among them are parts."""
    after = {at: blocks[at + 1] for at, block in enumerate(blocks[:-1]) if block.kind == "heading"}
    labels = {
        at: label[0]
        for at, block in after.items()
        if block.is_field and not is_figures(" ".join(block.lines)) and (label := LABEL.match(block.lines[0]))
    }
    commonest = [label for label, count in Counter(labels.values()).most_common(1) if count > 2]
    sections = [at for at, label in labels.items() if label in commonest]
    levels = {}
    for at, block in after.items():
        among = bool(sections) and sections[0] < at < sections[-1]
        part = among or (block.is_field and (bool(sections) or at not in labels))
        levels[at] = 3 if part and labels.get(at) not in commonest else 2
    if (
        0 in levels
        and 0 not in labels
        and len(levels) > 2
        and not NUMBER.match(blocks[0].lines[0])
        and (len(blocks[1].lines) < 4 or blocks[1].kind == "heading")
    ):
        levels[0] = 1
    return levels


def _written(blocks: Sequence[_Block], words: Vocabulary) -> str:
    levels = _levels(blocks)
    parts: list[str] = []
    for kind, run in groupby(enumerate(blocks), lambda each: "field" if each[1].is_field else each[1].kind):
        texts = {at: words.joined(block.lines) for at, block in run}
        if kind == "row":
            rows = [[markup.escape(cell.strip()) for cell in text.split("\t")] for text in texts.values()]
            parts.append(markup.table(rows, is_header(rows)))
        elif kind == "heading":
            parts += [
                f"{'#' * levels.get(at, 2)} {markup.escape(words.title_case(text))}"
                for at, text in texts.items()
            ]
        elif kind == "item":
            parts.append(
                "\n".join(
                    f"- {markup.escape(text[bullet.end() :])}"
                    if (bullet := BULLET.match(text))
                    else markup.escape(text)
                    for text in texts.values()
                )
            )
        else:
            parts.append(
                ("  \n" if kind == "field" else "\n\n").join(
                    markup.escape_opening(markup.escape(text)) for text in texts.values()
                )
            )
    return "\n\n".join(parts) + "\n"
