"""Turns a selection of her text into stretches that a pair of brackets can safely enclose."""

import re
from collections.abc import Iterator
from itertools import pairwise

from coreclue.mystery.edit.changes import line_starts

_PREFIX = re.compile(
    r"[ \t]*(?:>[ \t]?)*[ \t]*(?:(?:[-*+•]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\][ \t])?|\[\^[^\]\s]+\]:[ \t]*|\[![\w -]+\][+-]?[ \t]?)?"
)
_NO_PROSE = re.compile(r"[ \t>]*(?:$|#{1,6}\s|```|~~~|<!--|[-=*_|: ]{3,}$)")
# Markup that a bracket must not cut in two.
_PAIRED = re.compile(
    r"!?\[\[[^\[\]]*\]\]|!?\[[^\[\]]*\](?:\([^()]*\))?|\([^()\n]{0,80}\)|\{[^{}]*\}|`[^`]+`|<(\w+)[^<>]*>[^<>]*</\1>|&\w+;|\\."
)
_EMPHASIS = re.compile(r"(\*{1,3}|(?<!\w)_{1,3}|==|~~)(?=\S)(.+?)(?<=\S)\1", re.S)
_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*")


def enclosable(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """One stretch for each paragraph, bullet or table row that the selection touches, grown to whole words and markup."""
    for first, last in _paragraphs(text, start, end):
        if text[first:last].lstrip().startswith("|") or text[first:last].count(" | ") > 1:
            cells = [found.span() for found in re.compile(r"[^|]+").finditer(text, first, last)]
            first, last = max(cells, key=lambda cell: min(cell[1], end) - max(cell[0], start))
        words = [
            word for word in _WORD.finditer(text, first, last) if word.start() < end and start < word.end()
        ]
        if words:
            one, other = min(words[0].start(), max(first, start)), max(words[-1].end(), min(last, end))
            yield _balanced(text, first, last, *_trimmed(text, one, other))


def _paragraphs(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The paragraphs that the selection touches, without the marks of a quotation or bullet before them."""
    starts = line_starts(text)
    paragraphs: list[tuple[int, int]] = []
    runs_on = False
    for first, following in pairwise(starts):
        line = text[first : following - 1]
        prefix = _PREFIX.match(line)
        own = first + (prefix.end() if prefix else 0)
        alone = bool(text[first:own].strip(" \t>")) or line.lstrip().startswith(("|", "**"))
        if _NO_PROSE.match(line):
            runs_on = False
        elif runs_on and not alone:
            paragraphs[-1] = (paragraphs[-1][0], following - 1)
        else:
            paragraphs.append((own, following - 1))
            runs_on = not line.lstrip().startswith("|")
    return ((first, last) for first, last in paragraphs if first < end and start < last)


def _trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    words = text[start:end]
    return start + len(words) - len(words.lstrip(" \t\n>.,;:")), start + len(words.rstrip(" \t\n>\\"))


def _balanced(text: str, first: int, last: int, start: int, end: int) -> tuple[int, int]:
    """The stretch, grown until it cuts no link, bracket or emphasis of the paragraph."""
    paired = [found.span() for found in _PAIRED.finditer(text, first, last)]
    stressed = [(found.span(), found.span(2)) for found in _EMPHASIS.finditer(text, first, last)]
    while True:
        before = start, end
        for one, other in paired:
            if one < start < other or one < end < other:
                start, end = min(start, one), max(end, other)
        for (one, other), (inner_start, inner_end) in stressed:
            # Brackets may stand inside emphasis, but not against its marks.
            within = inner_start < start and end < inner_end
            if not within and (one < start < other or one < end < other):
                start, end = min(start, one), max(end, other)
        if (start, end) == before:
            return start, end
