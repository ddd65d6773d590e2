"""The cards that a case could put on the table."""

from collections.abc import Iterable, Iterator

from coreclue.exchange.paper.prose import named_in, spans_of
from coreclue.exchange.paper.typeset import Data
from coreclue.model.deck import SECTIONS, Deck
from coreclue.model.effect import Card, DeckName
from coreclue.model.errors import BadInput
from coreclue.model.names import alphabetical, fold
from coreclue.model.state import State
from coreclue.rules.effects.text import card_text
from coreclue.rules.one2one.challenges import kept_challenges

# With no card in play, these decks print whole. Perks, powers, gear and afflictions print once somebody has them.
_DEALT = ("injury", "shock", "problem", "edge")


def cards(state: State) -> Data:
    chosen = state.deck.with_trades(_in_play(state)) or [
        card for card in state.deck.cards.values() if card.deck in _DEALT
    ]
    if not chosen:
        raise BadInput("There are no cards to print: nobody holds one, and this case deals none.")
    decks = list(SECTIONS.values())
    chosen.sort(key=lambda card: (decks.index(card.deck), alphabetical(fold(card.title).lstrip('"[.'))))
    return {"cards": [face(card) for card in chosen]}


def face(card: Card) -> Data:
    return {
        "title": card.shown_title,
        "deck": card.deck,
        "kind": "Injury and Shock" if card.combo else card.kind.title(),
        "tags": ["Continuity"] * card.continuity + [tag.title() for tag in card.tags],
        "text": card_text(card),
    }


def titled(deck: Deck, titles: Iterable[str], prefer: DeckName | None = None) -> list[Card]:
    return [card for title in titles if (card := deck.card(title, prefer))]


def _in_play(state: State) -> Iterator[Card]:
    mystery, deck = state.mystery, state.deck
    own = mystery.deck.plus(deck.made_up())
    yield from own.cards.values()
    foes, hazards = named_in(deck, spans_of(mystery))
    for foe in (*foes, *own.foes.values()):
        yield from titled(deck, (foe.minor, foe.major), "injury")
    for hazard in (*hazards, *own.hazards.values()):
        physical = state.ruleset.among(hazard.ability, ("Physical",))
        yield from titled(deck, (hazard.minor, hazard.major), "injury" if physical else "shock")
    for challenge in (*mystery.challenges, *kept_challenges(state.ruleset)):
        for outcome, titles in challenge.gains.items():
            yield from titled(deck, titles, "edge" if outcome == "advance" else "problem")
        yield from titled(deck, [challenge.extra_problem], "problem")
        yield from titled(deck, challenge.edges, "edge")
    for block in mystery.investigators:
        yield from titled(deck, block.sheet.starting_cards)
    for character in state.party:
        yield from (card for _, card in character.hand)
