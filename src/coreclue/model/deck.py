"""Cards, QuickShock foes and hazards, as a ruleset or a mystery supplies them."""

import re
from collections import deque
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from coreclue.model.effect import Action, Card, DeckName, Outcome, show_blanks
from coreclue.model.names import find, fold
from coreclue.model.value import Value

WORD = re.compile(r"[^\W_]+")

SECTIONS: dict[str, DeckName] = {
    "injuries": "injury",
    "shocks": "shock",
    "problems": "problem",
    "edges": "edge",
    "perks": "perk",
    "powers": "power",
    "gear": "gear",
    "afflictions": "affliction",
    "cards": "other",
}

Counted = Literal[
    "each fighter after the first", "one fighter", "two fighters", "all but one fight", "all fight",
    "each shock held", "holds an injury", "has the healing ability",
]  # fmt: skip


class Adjustment(Value):
    """A change to the Difficulty. The GM says whether it applies, unless the table can tell from `counted`."""

    when: str
    by: int
    counted: Counted | None = None
    # It can apply several times over.
    each: bool = False
    # It applies to the characters she names, not to the whole fight; with `roll`, to their rolls.
    personal: bool = False
    roll: bool = False
    objectives: tuple[str, ...] = ()


class Foe(Value):
    name: str
    escape: int
    other: int
    kill: int
    toll: int
    minor: str
    major: str
    numbers: str = ""
    rank: str = ""
    adjustments: tuple[Adjustment, ...] = ()
    absentees_matter: bool = True
    notes: str = ""
    made_up: bool = False


class Hazard(Value):
    """A danger that a test avoids. Failing deals a Minor or Major card, or else runs the actions in `do`."""

    name: str
    ability: str
    difficulty: int = 4
    minor: str = ""
    major: str = ""
    notes: str = ""
    do: tuple[Action, ...] = ()
    # A phrase with all of these words, in this order, also names it.
    keywords: tuple[str, ...] = ()
    made_up: bool = False

    def answers_to(self, phrase: str) -> bool:
        """Whether the phrase has its key words."""
        words = iter(WORD.findall(phrase.casefold()))
        return bool(self.keywords) and all(keyword.casefold() in words for keyword in self.keywords)


class KeptChallenge(Value):
    """A One-2-One Challenge that belongs to the game, and not to one mystery."""

    ability: str
    advance: int
    hold: int | None = None
    outcomes: dict[Outcome, str] = {}
    gains: dict[Outcome, str] = {}
    extra_problem: str = ""


class Deck(Value, dict=True, gc=True):
    # Keyed "injury: Grazed", since a title can be in two decks.
    cards: dict[str, Card] = {}
    foes: dict[str, Foe] = {}
    hazards: dict[str, Hazard] = {}

    @cached_property
    def _folded(self) -> dict[str, Card]:
        own = {f"{card.category}: {card.title}": card for card in self.cards.values() if card.category}
        return {_plain(key): card for key, card in (own | self.cards).items()}

    def card(self, name: str, prefer: DeckName | None = None) -> Card | None:
        """The card with this title, which may name its deck: "shock: Susceptible"."""
        keys = [name, *(f"{deck}: {name}" for deck in (prefer, *SECTIONS.values()) if deck)]
        return next((card for key in keys if (card := self._folded.get(_plain(key)))), None)

    def hazard(self, name: str) -> Hazard | None:
        """By its name, or else by its key words."""
        if found := find(name, self.hazards):
            return self.hazards[found]
        return next((hazard for hazard in self.hazards.values() if hazard.answers_to(name)), None)

    def titles(self) -> list[str]:
        return [show_blanks(key.partition(": ")[2]) for key in self.cards]

    def with_trades(self, first: Iterable[Card]) -> list[Card]:
        """These cards, and all that they can lead to."""
        found: dict[str, Card] = {}
        waiting = deque(first)
        while waiting:
            card = waiting.popleft()
            if card.key not in found:
                found[card.key] = card
                waiting += filter(None, (self.card(title, card.deck) for title in card.leads_to()))
        return list(found.values())

    def made_up(self) -> "Deck":
        """What was written at the table."""
        return Deck(
            {key: card for key, card in self.cards.items() if card.made_up},
            {name: foe for name, foe in self.foes.items() if foe.made_up},
            {name: hazard for name, hazard in self.hazards.items() if hazard.made_up},
        )

    def plus(self, other: "Deck") -> "Deck":
        if not (other.cards or other.foes or other.hazards):
            return self
        return Deck(self.cards | other.cards, self.foes | other.foes, self.hazards | other.hazards)


def _plain(title: str) -> str:
    """The title without quotation marks, full stops or the brackets round a blank, which nobody types."""
    return fold(title).translate(dict.fromkeys(map(ord, '"[]‹›.')))
