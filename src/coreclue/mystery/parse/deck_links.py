"""Finds the hazards and foes of a QuickShock deck in her prose."""

import re
from collections.abc import Iterator

from coreclue.model.deck import Deck
from coreclue.model.mystery import Span
from coreclue.mystery.parse.text import Text

_WORD = re.compile(r"[^\W_]+")
_OPENS_SENTENCE = re.compile(r"(?:^|[.!?:][\"”’)]?\s)[\s\"“(]*$")


class DeckLinks:
    def __init__(self, deck: Deck) -> None:
        # By its words in lower case: the words as the deck has them, and the link.
        self._names: dict[tuple[str, ...], tuple[list[str], Span]] = {}
        links = [(name, Span("", hazard=name)) for name in deck.hazards]
        links += [(name, Span("", quick_foe=name)) for name in deck.foes]
        # "Ghost, Vengeful" is how an index has it, and not how she will.
        turned = [(" ".join(name.split(", ")[::-1]), link) for name, link in links if link.quick_foe]
        for name, link in (*turned, *links):
            if words := _WORD.findall(name):
                self._names[tuple(word.lower() for word in words)] = (words, link)
        self._lengths: dict[str, set[int]] = {}
        for key in self._names:
            self._lengths.setdefault(key[0], set()).add(len(key))

    def find(self, text: Text) -> Iterator[tuple[int, int, Span]]:
        plain = text.live
        words = list(_WORD.finditer(plain)) if self._names else []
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
    """Many titles are ordinary words: "Hunger drove him to it" names no hazard."""
    before, after = text.plain[max(0, start - 8) : start], text.plain[end : end + 3]
    longer = text.bold(max(0, start - 2), start) or text.bold(end, min(len(text.plain), end + 2))
    if text.bold(start, end) and not (longer and not exact):
        return True
    if before.endswith(('"', "“")) and re.match(r"[.,]?[\"”]", after):
        return exact or length > 1
    if not exact or re.match(r" [A-Z]", after):
        return False
    return length > 1 or not after.strip(":") or not _OPENS_SENTENCE.search(before)
