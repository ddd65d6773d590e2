"""Finds the cards that her words name, and asks about a title that is in no deck."""

import re
from collections.abc import Iterator

from coreclue.model.character import Sheet
from coreclue.model.deck import Deck
from coreclue.model.effect import DeckName, show_blanks
from coreclue.model.names import did_you_mean
from coreclue.mystery.parse.doubts import Doubts
from coreclue.mystery.parse.text import BOLD, Text

_QUOTED = re.compile(r"[\"“]([^\"“”]{1,100})[\"”]")
_BOLD = re.compile(b"[%s]+" % re.escape(bytes(style for style in range(8) if style & BOLD)))
_KIND = r"\b(Edge|Problem)s?(?: card)?(?: #?\d{1,3})?[\s,:(]*"
_ANNOUNCED = re.compile(rf"{_KIND}$", re.I)
_UNQUOTED = re.compile(rf"\b(?i:gain|take)s? (?:the )?{_KIND}([A-Z][^.;\"“”()]{{1,80}})")
_NOT_GAINED = re.compile(
    r"\b(?:(spend|discard|counter|lose|remove|scene|(?:if|unless) \w+ (?:\w+ )?(?:ha(?:ve|s)|holds?))|gain|take|get)s?\b",
    re.I,
)
_NUMBER = re.compile(r"^(?:edge|problem)(?: #?\d{1,3}\b[\s,:]*|:\s*|\s(?=[\"“]))", re.I)
_STARTING = re.compile(r"(?:starting )?(?:(problem)|(edge)|card)s?:\s*(.+)", re.I)
# Suggestions are slow, and after this many she has chosen the wrong ruleset.
_GUESSES = 100


class CardNames:
    def __init__(self, deck: Deck, doubts: Doubts) -> None:
        self.deck, self.doubts = deck, doubts
        self._keys = {id(card): key for key, card in deck.cards.items()}
        self._asked = 0

    def known(self, title: str, prefer: DeckName | None = None) -> str:
        """The deck's own name for it, or nothing."""
        card = self.deck.card(title.strip(' ,;"“”'), prefer)
        if not card:
            return ""
        key = self._keys[id(card)]
        name = key.partition(": ")[2]
        return show_blanks(name if self.deck.card(name) is card else key)

    def ask(self, title: str, file: str, line: int) -> None:
        title, self._asked = title.strip(' .,;"“”')[:100], self._asked + 1
        guess = did_you_mean(title, self.deck.titles()) if self._asked <= _GUESSES else ""
        fix = guess or f' Correct the title, or write the card under a heading such as "Problem: {title}".'
        self.doubts.add("unknown-card", "warning", file, line, f'No card is called "{title}".{fix}')

    def listed(self, words: str, prefer: DeckName | None, file: str, line: int) -> tuple[str, ...]:
        """Titles in quotation marks, or with commas between, though a title may have one too."""
        parts = _QUOTED.findall(words) or re.split(r"[,;]\s*", _NUMBER.sub("", words))[:50]
        names = []
        while parts:
            tries = ((n, self.known(_NUMBER.sub("", ", ".join(parts[:n])), prefer)) for n in (3, 2, 1))
            count, name = next((pair for pair in tries if pair[1]), (1, ""))
            if name:
                names.append(name)
            elif parts[0].strip(" .–—-").lower() not in ("", "none", "n/a"):
                self.ask(parts[0], file, line)
            del parts[:count]
        return tuple(names)

    def gained(self, text: Text, file: str, line: int) -> tuple[str, ...]:
        """The cards that an outcome deals: not one that it spends, nor a scene that shares a title."""
        names, plain = [], text.live
        for start, title in sorted(dict(_titles(text)).items()):
            before = re.split(r"[.!?][\"”]?\s", plain[max(0, start - 200) : start])[-1]
            verbs = list(_NOT_GAINED.finditer(before))
            if verbs and verbs[-1][1]:
                continue
            kind = _ANNOUNCED.search(before)
            prefer: DeckName | None = ("edge" if kind[1].lower() == "edge" else "problem") if kind else None
            if name := self.known(title, prefer):
                names.append(name)
            elif kind or re.search(r"(?i)\bgains? $", before):
                self.ask(title, file, line)
        return tuple(dict.fromkeys(names))

    def dealt(self, sheet: Sheet, file: str, line: int) -> Sheet:
        """Moves a "Problems:" or "Cards:" line from the sheet's words into its starting cards."""
        cards: list[str] = []
        unread: list[str] = []

        def without_cards(words: str) -> str:
            kept = []
            for part in words.split("\n"):
                if not (found := _STARTING.fullmatch(part)):
                    kept.append(part)
                    continue
                asked = self._asked
                cards.extend(self.listed(found[3], "edge" if found[2] else "problem", file, line))
                unread.extend([part] if self._asked > asked else [])
            return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip()

        description, notes = without_cards(sheet.description), without_cards(sheet.notes)
        notes = "\n\n".join(filter(None, (notes, *unread)))
        return sheet.but(description=description, notes=notes, starting_cards=tuple(cards))


def _titles(text: Text) -> Iterator[tuple[int, str]]:
    plain = text.live
    for found in _UNQUOTED.finditer(plain):
        if not text.bold(found.start(2), found.start(2) + 1) or text.bold(found.start(1), found.end(1)):
            yield found.start(2), found[2]
    for run in _BOLD.finditer(text.styles):
        words = plain[run.start() : run.end()]
        if not re.search(rf"[\"“]|{_KIND}", words):
            yield run.start(), words
    for found in _QUOTED.finditer(plain):
        yield found.start(), found[1]
