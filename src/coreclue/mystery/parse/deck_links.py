"""Finds the hazards and foes of a deck in her prose."""

import re
from collections.abc import Iterator

from coreclue.model.deck import WORD, Deck
from coreclue.model.mystery import Span
from coreclue.model.names import tidy
from coreclue.mystery.parse.hazards import hazard_title
from coreclue.mystery.parse.text import BOLD, Text

_QUOTED = re.compile(r"[\"“]([^\"“”]{1,160}?)[.,]?[\"”]")
_SMALL_WORD = r"(?:an?|the|and|but|or|as|at|by|for|from|in|of|on|to|with|is|are)\b"
_CAPITALIZED = r"\(?[A-Z][\w’'-]{0,30}\)?"
_TITLE_CASE = re.compile(rf"{_CAPITALIZED}(?:,?\s(?:{_SMALL_WORD}\s){{0,4}}{_CAPITALIZED}){{2,24}}")
_BOLD_RUN = re.compile(b"[%s]{1,160}" % re.escape(bytes(style for style in range(8) if style & BOLD)))
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?:][\"”’)]?\s)[\s\"“(]*$")


class DeckLinks:
    def __init__(self, deck: Deck) -> None:
        self._hazards = deck.hazards
        self._keyed = [hazard for hazard in deck.hazards.values() if hazard.keywords]
        # By its words in lower case: the words as the deck has them, and the link.
        self._names: dict[tuple[str, ...], tuple[list[str], Span]] = {}
        links = [(name, Span("", hazard=name)) for name in deck.hazards]
        links += [(name, Span("", quick_foe=name)) for name in deck.foes]
        # The deck's "Ghost, Vengeful" is also found as "Vengeful Ghost".
        turned = [(" ".join(name.split(", ")[::-1]), link) for name, link in links if link.quick_foe]
        for name, link in (*turned, *links):
            if words := WORD.findall(name):
                self._names[tuple(word.lower() for word in words)] = (words, link)
        self._lengths: dict[str, set[int]] = {}
        for key in self._names:
            self._lengths.setdefault(key[0], set()).add(len(key))

    def find(self, text: Text) -> Iterator[tuple[int, int, Span]]:
        """The start, end and link of each mention, in order."""
        phrases = self._by_keywords(text)
        if (title := hazard_title(text)) and (name := tidy(title[1])) in self._hazards:
            phrases.append((*title.span(1), Span("", hazard=name)))
        titles = [
            (start, end, link)
            for start, end, link in self._by_title(text)
            if not any(start < to and at < end for at, to, _ in phrases)
        ]
        yield from sorted((*phrases, *titles), key=lambda mention: mention[0])

    def _by_keywords(self, text: Text) -> list[tuple[int, int, Span]]:
        """The phrases in Title Case, quotation marks or bold that have a hazard's key words."""
        plain = text.live
        possible = [hazard for hazard in self._keyed if hazard.keywords[-1].casefold() in plain.casefold()]
        if not possible:
            return []
        places = [found.span() for found in _TITLE_CASE.finditer(plain)]
        places += [found.span(1) for found in _QUOTED.finditer(plain)]
        places += [found.span() for found in _BOLD_RUN.finditer(text.styles)]
        mentions: list[tuple[int, int, Span]] = []
        for start, end in places:
            hazard = next((each for each in possible if each.answers_to(plain[start:end])), None)
            if hazard and not any(start < to and at < end for at, to, _ in mentions):
                mentions.append((start, end, Span("", hazard=hazard.name)))
        return mentions

    def _by_title(self, text: Text) -> Iterator[tuple[int, int, Span]]:
        plain = text.live
        words = list(WORD.finditer(plain)) if self._names else []
        for at, first in enumerate(words):
            for length in sorted(self._lengths.get(first[0].lower(), ()), reverse=True):
                run = words[at : at + length]
                title, link = self._names.get(tuple(word[0].lower() for word in run), ([], None))
                start, end = first.start(), run[-1].end()
                if link and "(" in plain[start:end] and (close := re.match(r"\??\)", plain[end : end + 2])):
                    end += close.end()
                if link and _meant(text, start, end, title == [word[0] for word in run], len(run)):
                    yield start, end, link
                    break


def _meant(text: Text, start: int, end: int, exact: bool, length: int) -> bool:
    """Whether these words are meant as a title. Many titles are ordinary words: "Hunger drove him to it" names no hazard."""
    before, after = text.plain[max(0, start - 8) : start], text.plain[end : end + 3]
    longer = text.bold(max(0, start - 2), start) or text.bold(end, min(len(text.plain), end + 2))
    if text.bold(start, end) and not (longer and not exact):
        return True
    if before.endswith(('"', "“")) and re.match(r"[.,]?[\"”]", after):
        return exact or length > 1
    if not exact or re.match(r" [A-Z]", after):
        return False
    return length > 1 or not after.strip(":") or not _OPENS_SENTENCE.search(before)
