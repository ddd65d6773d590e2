"""Pasted lines, with what can be told of each from its length and its neighbours."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from coreclue.documents.prose import (
    BULLET,
    LABEL,
    POINTER,
    SMALL_WORDS,
    Vocabulary,
    bare,
    ends_midway,
    ends_sentence,
    is_figures,
    is_title_case,
)
from coreclue.model.number_words import IN_WORDS

# A heading that is one of a series, such as "Scene 2: The Mill" or "Handout A".
SERIES = re.compile(
    rf"(?:[A-Z][A-Za-z]+ ){{1,2}}#?(?:\d{{1,2}}[a-z]?|[A-Z]|[IVX]{{2,4}}|(?i:{IN_WORDS}))(?:[:.]| [-–—]|$)"
)
# A heading over several sections.
GROUP = re.compile(r"(?i)(?:act|part|chapter|book|episode|day|night) \w+(?:[:.]| [-–—]|$)")
NUMBERED = re.compile(
    rf"(?:\d{{1,2}}(?:\.\d{{1,2}})*[.):]|\d{{1,2}}(?:\.\d{{1,2}})+|[IVX]{{1,4}}\.|(?=[A-Z])(?i:{IN_WORDS}):) "
)
_TITLE_LABEL = re.compile(r"(?i)(?:scene|chapter|location|(?:player )?handout):")
# One of a series in capitals, with a remark: "HANDOUT B (print it on grey paper)".
_REMARKED = re.compile(r"[A-Z]{4,} (?:[A-Z]|\d{1,2}) \([a-z][^()]{1,70}\)")
_NUMBERED_SECTION = re.compile(r"(?i)(?:scene|chapter|node) \d{1,2}: ")
_NARROW, _WIDE = re.compile(r"[ fijlrtI.,;:!’'()-]"), re.compile(r"[mwA-HJ-Z—]")


def length(text: str) -> float:
    """Roughly how long the text is in print, in average letters."""
    return len(text) - 0.42 * len(_NARROW.findall(text)) + 0.45 * len(_WIDE.findall(text))


def is_title(line: str) -> bool:
    closed = line.endswith((".", ",", ";", ":", ".”", '."', "]"))
    return (
        2 < len(line) < 90
        and is_title_case(line)
        and not closed
        and line[0] not in "(["
        and line.count(",") < 2
    )


def _numbers_a_title(series: str, rest: str) -> bool:
    """Whether the figure in "Scene 3: Room 101" is part of a title, as that in "Guard 3: Health 6" is not."""
    return bool(_TITLE_LABEL.fullmatch(f"{series.split()[0]}:")) and len(re.findall(r"\d+", rest)) == 1


def whole_lines(lines: Sequence[str], words: Vocabulary) -> tuple[list[str], set[int]]:
    """The lines with their drop capitals and bullets joined on, and those that a blank line or an indent comes before."""
    texts: list[str] = []
    parted: set[int] = set()
    for before, line in pairwise(["", *_with_capitals_returned(_without_loose_letters(lines))]):
        text, last = re.sub(" +", " ", line.strip()), texts[-1] if texts else ""
        if not text or (text in "-–" and not ends_sentence(last) and len(last) > 30):
            continue
        if re.fullmatch(r"[“‘]?[A-Z]", last) and text[0].islower():
            texts[-1] += " " * words.is_word_before(last[-1], text) + text
            parted.add(len(texts) - 1)
        elif len(last) == 1 and BULLET.match(last + " ") and last not in "-–+":
            texts[-1] += f" {text}"
        else:
            if not before.strip() or (
                line[0].isspace() and not before[0].isspace() and ends_sentence(before)
            ):
                parted.add(len(texts))
            texts.append(text)
    # Some programs put a blank line after every line.
    return texts, parted if len(parted) < 0.8 * len(texts) else set()


def _without_loose_letters(lines: Sequence[str]) -> Sequence[str]:
    """A diagonal watermark is copied a letter to a line."""
    loose = [bool(re.fullmatch("[A-Z]{1,2}", line)) for line in lines]
    if not any(all(loose[at : at + 4]) for at in range(len(lines) - 3)):
        return lines
    return [line for line, is_loose in zip(lines, loose, strict=True) if not is_loose]


def _with_capitals_returned(lines: Sequence[str]) -> list[str]:
    """Moves each drop capital that was copied early down to the line that lacks one."""
    moved = list(lines)
    waiting: list[int] = []
    for at, (line, after) in enumerate(pairwise(lines)):
        waiting = [each for each in waiting if at - each < 100]
        if re.fullmatch("[A-Z]", line):
            following = next(filter(None, lines[at + 1 : at + 4]), "")
            waiting += [at] * (not following[:1].islower())
        elif (
            waiting
            and after[:1].islower()
            and (is_title(line) or LABEL.match(line))
            and len(line) < 0.7 * len(after)
        ):
            first = waiting.pop(0)
            moved[at], moved[first] = f"{line}\n{lines[first]}", "\0"
    return [part for line in moved if line != "\0" for part in line.split("\n")]


def usual_width(texts: Sequence[str]) -> float:
    """How long most full lines are."""
    full = sorted(length(line) for line, after in pairwise(texts) if after[:1].islower() and len(line) > 15)
    return full[len(full) * 3 // 5] if full else max(map(length, texts), default=0)


class Lines:
    def __init__(self, texts: Sequence[str], parted: set[int], wrapped: bool) -> None:
        # Empty lines at the end save looking past it.
        self.texts, self.parted, self.wrapped = [*texts, *[""] * 5], parted, wrapped
        self.count, self.usual = len(texts), usual_width(texts)
        self.labels = Counter(label[0] for line in texts if (label := LABEL.match(line)))
        self._full = [
            length(line) if after[:1].islower() and not ends_sentence(line) else 0
            for line, after in pairwise(self.texts)
        ]
        # What a label's value or an arrow names is likely to be a heading.
        values = [
            line[found.end() :] for line in texts if (found := LABEL.match(line) or POINTER.match(line))
        ]
        self._named = {
            bare(part) for value in values for marks in ("[;|]", "[,;|:]") for part in re.split(marks, value)
        }
        # The label that stands first under most headings, so that a title above it is one.
        firsts = Counter(
            label[0]
            for line, after in pairwise(texts)
            if is_title(line) and not LABEL.match(line) and (label := LABEL.match(after))
        )
        self._first_label = next((label for label, count in firsts.most_common(1) if count > 3), None)
        # Whether the writer types headings with no capitals.
        self._lower_case = (
            sum(self._is_lower_case_title(at) and ends_sentence(texts[at - 1]) for at in range(1, len(texts)))
            > 2
        )
        # Titles that a label's value may name, which show where a wrapped value ends.
        self.titles: set[str] = set()
        for at, line in enumerate(texts):
            before, after = self.texts[at - 1], self.texts[at + 1]
            if (
                is_title(line)
                and not LABEL.match(line)
                and (ends_sentence(before) or at in parted or length(before) < 0.7 * self.usual)
            ):
                self.titles.add(
                    bare(
                        f"{line} {after}"
                        if is_title(after) and not LABEL.match(after) and self.room(at + 1) < 0.3
                        else line
                    )
                )

    def width(self, at: int) -> float:
        """How long a full line is in the text that leads up to this one."""
        for back, on in ((4, 0), (4, 4), (12, 12)):
            if len(near := sorted(filter(None, self._full[max(0, at - back) : at + on]))) > 1:
                return near[len(near) // 2]
        return self.usual or 1

    def room(self, at: int) -> float:
        """The share of the line before that would still be empty had this line's first word gone on it."""
        return 1 - length(f"{self.texts[at - 1]} {self.texts[at].split(' ')[0]}") / self.width(at)

    def is_short(self, at: int) -> bool:
        return not self.wrapped or length(self.texts[at]) < 0.78 * max(self.width(at), self.usual)

    def opens_section(self, at: int) -> bool:
        """Whether it is a title that numbers its section, or has the label under it that others open with."""
        line, after = self.texts[at : at + 2]
        if (numbered := _NUMBERED_SECTION.match(line)) and is_title(line[numbered.end() :]):
            return after[:1].isupper() and not LABEL.match(self.texts[at - 1])
        opened = self._first_label and after.startswith(self._first_label)
        return bool(opened and is_title(line) and not LABEL.match(line) and not is_figures(line))

    def is_heading(self, at: int) -> bool:
        """Whether the line looks like a heading, supposing that it starts a block."""
        line, after = self.texts[at : at + 2]
        if line[:1].islower():
            return self._lower_case and self._is_lower_case_title(at)
        if at < 2 and line.isupper() and is_title(line) and not ends_midway(line):
            return True
        split = line.endswith("-") and _TITLE_LABEL.match(line) and is_title(line[:-1] + after)
        if (split or _REMARKED.fullmatch(line)) and ends_sentence(self.texts[at - 1]):
            return True
        if (
            not after
            or after[0].islower()
            or len(line) > 80
            or not (line[0].isupper() or line[0] in '0123456789“‘"')
        ):
            return False
        if ends_midway(line):
            titled = SERIES.match(line) or _TITLE_LABEL.match(line)
            return (
                is_title(f"{line} {after}")
                and self.is_short(at + 1)
                and bool(titled or not LABEL.match(line))
            )
        # Three words with no mark after the number are a plain title, if any: "Ten Past Three".
        series = SERIES.match(line)
        if series and not line.endswith(".") and (series.end() < len(line) or len(line.split()) == 2):
            rest = line[series.end() :]
            if (
                not rest
                or is_title(re.sub(r" \(.*\)$", "", rest))
                or self._is_plain_title(at, rest.strip().capitalize())
            ) and (not is_figures(rest) or _numbers_a_title(series[0], rest)):
                return bool(rest) or not (is_figures(self.texts[at - 1]) or is_figures(after))
        apart = at == 0 or at in self.parted or ends_sentence(self.texts[at - 1]) or self.room(at) > 0.3
        if (
            apart
            and bare(line) in self._named
            and is_title_case(line)
            and not LABEL.match(line)
            and not is_figures(after)
        ):
            return True
        if is_figures(line):
            # "Platform 9" may head prose or labels, where "Speed 9" stands among other figures.
            return (
                apart
                and is_title(line)
                and len(re.findall(r"\d+", line)) == 1
                and ":" not in line
                and not is_figures(after)
                and not is_figures(self.texts[at - 1])
                and not is_title(self.texts[at - 1])
            )
        if label := LABEL.match(line):
            return self._is_labelled_title(at, label[0])
        if is_title(line):
            return (
                self.is_short(at)
                or at == 0
                or bool(LABEL.match(after) or NUMBERED.match(line))
                or is_title(after)
                or at in self.parted
                # In capitals or a narrow column, a heading may be nearly as long as a full line.
                or (ends_sentence(self.texts[at - 1]) and (line.isupper() or self._stands_alone(at)))
            )
        before = self.texts[at - 1]
        return self._is_plain_title(at, line) and (
            apart or before.endswith((")", "]")) or bool(LABEL.match(before))
        )

    def _stands_alone(self, at: int) -> bool:
        """Whether the next line is no wrapped part of this one: its first word would fit, or opens a sentence."""
        return self.room(at + 1) > 0.05 or self.texts[at + 1].split(" ")[0].lower() in SMALL_WORDS

    def _is_lower_case_title(self, at: int) -> bool:
        before, line, after = self.texts[at - 1], self.texts[at], self.texts[at + 1]
        if (
            not line[0].islower()
            or len(line.split()) > 6
            or line[-1] in ".,;:!?"
            or ends_midway(line)
            or is_figures(line)
        ):
            return False
        closed = ends_sentence(before) or not before.rpartition(" ")[2].islower() or self.room(at) > 0.18
        opens = after[:1].isupper() and len(after) > 1.5 * len(line)
        return closed and opens and not ends_midway(before) and length(line) < 0.6 * self.usual

    def _is_plain_title(self, at: int, text: str) -> bool:
        """A few words in sentence case, with no stop, before a longer line."""
        after = self.texts[at + 1]
        few = (
            len(text.split()) < 9
            and re.fullmatch(r"(?:\d+[.)] )?[A-Z][^.;:!]*[\w?)]", text)
            and not text.endswith("?")
            and text.count(",") < 2
        )
        return bool(few and self.is_short(at) and (len(after) > len(text) or LABEL.match(after)))

    def _is_labelled_title(self, at: int, label: str) -> bool:
        """Tells "Sidebar: Rats" from "Type: Core", which has other labels beside it or names a heading."""
        before, line, after = self.texts[at - 1], self.texts[at], self.texts[at + 1]
        value = line[len(label) :].strip()
        if not value or not (is_title(value) or self._is_plain_title(at, value.capitalize())) or ";" in value:
            return False
        if _TITLE_LABEL.fullmatch(label) and ends_sentence(before) and is_title(value):
            return True
        named = (
            any(bare(part) in self.titles for part in re.split(r",| or | and ", value))
            or bare(value) in self.titles
        )
        # After another label, only one that is not used again can be a title.
        starts = ends_sentence(before) or (self.labels[label] == 1 and not is_title(before))
        opens_text = (
            not LABEL.match(after)
            and (after[:12].isupper() or not is_figures(after))
            and len(after) > 25
            and not is_title(after)
        )
        return (
            starts
            and opens_text
            and not named
            and self.labels[label] < 4
            and (is_title(value) or len(value.split()) < 5)
        )

    def is_caption(self, at: int) -> bool:
        """Whether the line stands in the middle of a sentence, and is too short to be part of it."""
        before, line, after = self.texts[at - 1], self.texts[at], self.texts[at + 1]
        short = len(line) + len(after.split(" ")[0]) < 0.7 * min(len(before), len(after))
        return (
            short
            and line[0].isupper()
            and after[:1].islower()
            and not ends_sentence(before)
            and not LABEL.match(before)
        )
