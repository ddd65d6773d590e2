"""Takes page numbers, running heads, watermarks and a table of contents out of pasted lines."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from coreclue.documents.prose import (
    CONTENTS,
    LABEL,
    PAGE_NUMBER,
    POINTER,
    WATERMARK,
    bare,
    ends_sentence,
    is_figures,
)

# No page has fewer lines than this, apart from a cover or a chapter's end.
_PAGE = 12
_NUMBERED_TITLE = re.compile(r"(\d{1,3}) (\D{3,60})|([^\d:]{3,60}) (\d{1,3})")
_LEADER = re.compile(r"(?:[.·…] ?){4}[-–— ]{0,2}\d{0,3}[-–— ]{0,2}$")


def without_furniture(lines: Sequence[str]) -> list[str]:
    """A line that held a form feed starts with one."""
    full = [at for at, line in enumerate(lines) if line.strip()]
    texts = [lines[at].strip() for at in full]
    turns = {
        place
        for place, at in enumerate(full)
        if any("\f" in line for line in lines[full[place - 1] + 1 if place else 0 : at + 1])
    }
    dropped = (
        _page_numbers(texts)
        | _contents(texts)
        | {at for at, text in enumerate(texts) if len(text) < 150 and WATERMARK.search(text)}
    )
    dropped |= _numbered_titles(texts, dropped)
    dropped |= _running_heads(texts, dropped, turns)
    gone = {full[place] for place in dropped}
    # The blank lines round a page's edge say nothing about paragraphs.
    for place in dropped | turns:
        gone.update(range(full[place - 1] + 1 if place else 0, full[place]))
        if place in dropped and place + 1 < len(full):
            gone.update(range(full[place] + 1, full[place + 1]))
    return [line.replace("\f", "") for at, line in enumerate(lines) if at not in gone]


def _number_in(text: str) -> int | None:
    found = re.search(r"^\W{0,3}(\d{1,4})\b|\b(\d{1,4})(?: ?(?:of|/) ?\d+)?\W{0,3}$", text)
    return int(found[1] or found[2]) if found else None


def _page_numbers(texts: Sequence[str]) -> set[int]:
    """Numbers alone on their lines that count up a page apart, or stand in the middle of a sentence."""
    numbers = [
        (at, _number_in(text))
        for at, text in enumerate(texts)
        if PAGE_NUMBER.fullmatch(text)
        and not ends_sentence(text)
        and text[0] != "+"
        and not _among_figures(texts, at)
    ]
    found = {at for at, _ in numbers if _interrupts(texts, at) or re.search(r"(?i)page|^[-–—] ", texts[at])}
    for place, (at, number) in enumerate(numbers):
        for later, other in numbers[place + 1 : place + 12]:
            if number is not None and other is not None and 0 < other - number < 3 and later - at >= _PAGE:
                found |= {at, later}
                break
    return found


def _numbered_titles(texts: Sequence[str], known: set[int]) -> set[int]:
    """Heads such as "12 The Mill", which name a heading and count up through the text."""
    titles = {bare(text) for text in texts if len(text) < 60 and " " in text and not re.search(r"\d", text)}
    heads = [
        (at, int(found[1] or found[4]))
        for at, text in enumerate(texts)
        if at not in known
        and (found := _NUMBERED_TITLE.fullmatch(text))
        and bare(found[2] or found[3]) in titles
    ]
    rising = sum(0 < n - m < 5 and b - a >= _PAGE for (a, m), (b, n) in pairwise(heads))
    return {at for at, _ in heads} if rising and rising >= 0.6 * (len(heads) - 1) else set()


def _among_figures(texts: Sequence[str], at: int) -> bool:
    """Whether the number is a table's cell: a zero, or beside another number."""
    before, after = texts[at - 1], texts[at + 1] if at + 1 < len(texts) else ""
    return texts[at].isdigit() and (
        any(re.fullmatch(r"[-+−]?\d+", text) for text in (before, after) if at) or texts[at] == "0"
    )


def _interrupts(texts: Sequence[str], at: int) -> bool:
    """Whether a sentence runs on past this line and, at most, two more."""
    if not 0 < at < len(texts) - 1 or texts[at][0].islower():
        return False
    before = next((text for text in texts[max(0, at - 3) : at][::-1] if not PAGE_NUMBER.fullmatch(text)), ".")
    after = next((text for text in texts[at + 1 : at + 4] if not PAGE_NUMBER.fullmatch(text)), ".")
    return len(before) > 25 and not ends_sentence(before) and after[0].islower()


def _running_heads(texts: Sequence[str], known: set[int], turns: set[int]) -> set[int]:
    places: dict[str, list[int]] = defaultdict(list)
    for at, text in enumerate(texts):
        in_the_text = POINTER.match(text) or (text[0].islower() and ends_sentence(text))
        if len(text) < 120 and at not in known and not in_the_text:
            places[bare(re.sub(r"\d", "", text))].append(at)
    repeated = [group for key, group in places.items() if len(key) > 2 and len(group) > 1]
    edges = known | turns | {at - 1 for at in turns} | {-1, len(texts)}
    found: set[int] = set()
    # A head of two lines is found one line at a time.
    for _ in range(3):
        for group in repeated:
            by_edge = [at for at in group if {at - 1, at, at + 1} & edges]
            text = texts[group[0]]
            if _is_numbered([(at, _number_in(texts[at])) for at in group], texts, edges):
                found.update(group)
            elif LABEL.match(text) or is_figures(text) or ends_sentence(text):
                found.update(by_edge if len(by_edge) == len(group) > 2 else ())
            elif len(by_edge) > 1 and len(by_edge) * 2 >= len(group) - 1:
                found.update(by_edge)
                found.update(at for at in group if _interrupts(texts, at))
            elif (
                len(group) > 2
                and any(_interrupts(texts, at) for at in group)
                and all(b - a >= _PAGE for a, b in pairwise(group[1:]))
            ):
                found.update(group)
        edges |= found
    # The title at the very top stays though the running heads repeat it, unless it is a running head over the title.
    if len(texts) > 1 and (texts[0].isupper() or not texts[1][0].islower()):
        below = [
            bare(text)
            for at, text in enumerate(texts[1:4], 1)
            if at not in known and len(text) > 5 and _number_in(text) is None
        ]
        over_title = any(text and text in bare(texts[0]) for text in below)
        if over_title and (0 in found or below[0] == bare(texts[0])):
            found = (found | {0}) - {
                at for at in (1, 2) if at < len(texts) and at not in known and bare(texts[at]) == below[0]
            }
        elif _number_in(texts[0]) is None and 1 not in found:
            found.discard(0)
    return found


def _is_numbered(group: Sequence[tuple[int, int | None]], texts: Sequence[str], edges: set[int]) -> bool:
    """Whether the lines are one head with the page's number in it, and not "Scene 1", "Scene 2"."""
    steps = [(b - a, n - m) for (a, m), (b, n) in pairwise(group) if m is not None and n is not None]
    counts_up = (
        len(steps) == len(group) - 1
        and all(0 < step < 3 for _, step in steps)
        and max(lines for lines, _ in steps) >= _PAGE
    )
    text = texts[group[0][0]]
    # Only the page's number changes in a head, where in lines of figures the others do too.
    figures = zip(*(re.findall(r"\d+", texts[at]) for at, _ in group), strict=False)
    if sum(len(set(values)) > 1 for values in figures) > 1 or (
        is_figures(text) and len(re.findall(r"\d+", text)) > 2
    ):
        return False
    return (
        counts_up
        and not LABEL.match(text)
        and ((len(text.split()) > 2 and "," not in text) or any(_interrupts(texts, at) for at, _ in group))
    )


def _contents(texts: Sequence[str]) -> set[int]:
    """The lines of a table of contents, with page numbers or without."""
    dotted = {at for at, text in enumerate(texts) if _LEADER.search(text[-20:])}
    titles = Counter(bare(text) for at, text in enumerate(texts) if len(text) < 80 and at not in dotted)
    del titles[""]
    entries = {
        at
        for at, text in enumerate(texts)
        if (text[-1].isdigit() or at in dotted) and bare(text.rstrip("0123456789-–— ")) in titles
    }
    found = set(dotted) if len(dotted & entries) > 2 else set()
    for start in (at for at, text in enumerate(texts) if CONTENTS.fullmatch(text)):
        at, listed = start + 1, {bare(texts[start])}
        while at < len(texts):
            # A list with no page numbers ends where a title is not repeated, or comes for the second time.
            key = bare(texts[at])
            repeated = (
                titles[key] > 1 and key not in listed and at - 1 not in entries and at - 1 not in dotted
            )
            if not (
                repeated or at in entries or at in dotted or (at + 1 in entries and texts[at][-1].isdigit())
            ):
                break
            listed |= {key, key.rstrip("0123456789")}
            at += 1
        found.update(range(start, at) if at > start + 2 else ())
    return found
