"""Gathers her cards, foes and hazards into one deck. A faulty entry is reported and left out."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rapidfuzz import fuzz, process

from coreclue.content.deck_faults import deck_faults
from coreclue.content.deck_files import DECK_SECTIONS, read_deck
from coreclue.content.text import plain_syntax
from coreclue.model.deck import Deck
from coreclue.model.effect import Card, DeckName
from coreclue.model.errors import BadInput
from coreclue.model.names import did_you_mean, listed, shortened
from coreclue.model.ruleset import Ruleset
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.doubts import Doubts
from coreclue.mystery.parse.people import foe_name
from coreclue.mystery.parse.sections import Section
from coreclue.mystery.parse.written_tests import find_tests

MAX_ENTRIES = 1000
_HEADING = re.compile(
    r"""^[ \t]*\[[ \t]*[A-Za-z]+[ \t]*(?:\.[ \t]*("[^"\n]*"|'[^'\n]*'|[^.\]\n"']+))?[ \t]*\]""", re.M
)
_NAMES_CARD = re.compile("Minor|Shock|Injury")
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")


class _Entry(NamedTuple):
    file: str
    line: int
    name: str
    # A deck of this one thing.
    deck: Deck


def own_deck(sections: Iterable[Section], ruleset: Ruleset, doubts: Doubts) -> Deck:
    gatherer = _Gatherer(ruleset, doubts)
    for section in sections:
        gatherer.section(section)
    gatherer.unwritten_cards()
    return gatherer.sound()


class _Gatherer:
    def __init__(self, ruleset: Ruleset, doubts: Doubts) -> None:
        self.ruleset, self.doubts = ruleset, doubts
        self.entries: dict[tuple[str, ...], _Entry] = {}
        self.left_out: set[str] = set()
        # Where a foe or a test names a card: the file and line, what deals it, and the card as a title alone.
        self.named: list[tuple[str, int, str, Card]] = []

    def section(self, section: Section) -> None:
        file, written = section.file, section.written
        for block in written.blocks:
            for line, name, text in _chunks(block):
                self._toml(file, line, name, text)
        for line, card in written.cards:
            self._add(_Entry(file, line, card.title, Deck(cards={f"{card.deck}: {card.title}": card})))
        for line, hazard, fault in written.hazards:
            if fault:
                self._fault(file, line, hazard.name, fault)
            else:
                self._add(_Entry(file, line, hazard.name, Deck(hazards={hazard.name: hazard})))
        for line, foe, fault in written.profiles:
            name = foe.name or foe_name(section.heading.title, section.above)
            if fault:
                self._fault(file, line, name, fault)
            else:
                self._add(_Entry(file, line, name, Deck(foes={name: foe.but(name=name)})))
                self.named += [(file, line, name, Card(title, "injury")) for title in (foe.minor, foe.major)]
        for piece in (piece for piece in section.contents.body if _NAMES_CARD.search(piece.text.plain)):
            for test in (
                found.test
                for found in find_tests(piece.text.live, self.doubts.vocabulary)
                if found.test.minor
            ):
                deck: DeckName = "shock" if self.doubts.vocabulary.risks_loss(test.ability) else "injury"
                self.named += [
                    (file, piece.line, test.ability, Card(title, deck)) for title in (test.minor, test.major)
                ]

    def unwritten_cards(self) -> None:
        """Gives a title alone to each card that a foe or a test deals and no deck has, so that it can be dealt.

        A bought scenario prints such cards apart from its text. A title that is nearly a known one is a slip.
        """
        written = {key: card for entry in self.entries.values() for key, card in entry.deck.cards.items()}
        deck = self.ruleset.deck.plus(Deck(written))
        titles, made = deck.titles(), set(self.left_out)
        for file, line, dealer, card in self.named[:MAX_ENTRIES]:
            if deck.card(card.title) or card.title in made:
                continue
            if not process.extractOne(card.title, titles, scorer=fuzz.ratio, score_cutoff=85):
                made.add(card.title)
                self._add(_Entry(file, line, card.title, Deck(cards={f"{card.deck}: {card.title}": card})))
                message = (
                    f'{dealer} deals "{card.title}", which is in no deck. It has no rules until you write it.'
                )
                self.doubts.add("unknown-card", "advice", file, line, message)

    def _toml(self, file: str, line: int, name: str, text: str) -> None:
        try:
            data = tomllib.loads(plain_syntax(text))
        except (ValueError, RecursionError) as error:
            place = _PLACE.search(str(error))
            reason = (
                "it is nested too deeply" if isinstance(error, RecursionError) else _PLACE.sub("", str(error))
            )
            fault = f"this is not TOML ({shortened(reason, 100)}). Check its quotation marks, commas and brackets."
            self._fault(file, line + (int(place[1]) - 1 if place and place[1] else 0), name, fault)
            return
        for kind, entries in data.items():
            if kind not in DECK_SECTIONS:
                fix = did_you_mean(kind, DECK_SECTIONS) or f" Use {listed(DECK_SECTIONS, 'or')}."
                self._fault(file, line, name, f'there is no section called "{kind}".{fix}')
                continue
            each: dict[str, Any] = entries if isinstance(entries, dict) else {name: entries}
            for title, fields in each.items():
                try:
                    self._add(_Entry(file, line, title, read_deck({kind: {title: fields}}, "")))
                except BadInput as error:
                    self._fault(file, line, title, str(error).removeprefix(f', "{title}"').removeprefix(": "))

    def _add(self, entry: _Entry) -> None:
        deck = entry.deck
        key = (*deck.cards, "/", *deck.foes, "/", *deck.hazards)
        if first := self.entries.get(key):
            message = f'"{entry.name}" is already written on line {first.line}, and that one is used. Rename one of them.'
            self.doubts.add("duplicate-name", "warning", entry.file, entry.line, message)
        elif len(self.entries) >= MAX_ENTRIES:
            fault = (
                f"a mystery may have {MAX_ENTRIES:,} cards, foes and hazards. Move some to a ruleset file."
            )
            self._fault(entry.file, entry.line, entry.name, fault)
        else:
            self.entries[key] = entry

    def _fault(self, file: str, line: int, name: str, fault: str) -> None:
        missing = re.match(r'no card is called "(.*?)"\.', fault)
        if missing and missing[1] in self.left_out:
            fault = f'it needs "{missing[1]}", which has a mistake. Mend that one first.'
        self.left_out.add(name)
        message = f'"{name}" was left out: {fault}' if name else f"Part of this block was left out: {fault}"
        self.doubts.add("unknown-card" if missing else "faulty-entry", "error", file, line, message)

    def sound(self) -> Deck:
        """Leaving one card out may break an entry that names it, so this goes round until none is."""
        while True:
            decks = [entry.deck for entry in self.entries.values()]
            own = Deck(
                {key: card for deck in decks for key, card in deck.cards.items()},
                {key: foe for deck in decks for key, foe in deck.foes.items()},
                {key: hazard for deck in decks for key, hazard in deck.hazards.items()},
            )
            whole = self.ruleset.deck.plus(own)
            faulty = {name for name, _ in deck_faults(own, whole, self.ruleset)}
            if not faulty:
                return own
            for key, entry in list(self.entries.items()):
                if faulty.isdisjoint(_names(entry.deck)):
                    continue
                for _, fault in deck_faults(entry.deck, whole, self.ruleset):
                    self._fault(entry.file, entry.line, entry.name, fault)
                    self.entries.pop(key, None)


def _names(deck: Deck) -> list[str]:
    named = [*(foe.name for foe in deck.foes.values()), *(hazard.name for hazard in deck.hazards.values())]
    return named + [card.title for card in deck.cards.values()]


def _chunks(block: Piece) -> Iterator[tuple[int, str, str]]:
    """Each entry's line, name and text, so that a slip in one does not lose the others."""
    text, line = block.text.plain, block.line + 1
    starts = {0: ""} | {found.start(): (found[1] or "").strip("\"' ") for found in _HEADING.finditer(text)}
    for (start, name), end in zip(starts.items(), [*list(starts)[1:], len(text)], strict=True):
        yield line, name, text[start:end]
        line += text.count("\n", start, end)
