"""Every card, foe and hazard, for the GM to search."""

from coreclue.model.deck import Foe, Hazard
from coreclue.model.effect import DeckName
from coreclue.model.state import State
from coreclue.rules.effects import hand, text
from coreclue.rules.quickshock import opposition
from coreclue.table.views.base import View


class ListedCard(View):
    key: str
    name: str
    deck: DeckName
    text: str
    continuity: bool
    tags: tuple[str, ...]
    blanks: list[str]


class DeckView(View):
    cards: list[ListedCard]
    foes: list[Foe]
    hazards: list[Hazard]
    # Each objective, to the figure of a foe's that it uses.
    objectives: dict[str, str]
    weapons: list[str]
    stakes: dict[str, list[int]]


def deck_view(state: State) -> DeckView:
    rules = state.ruleset
    cards = [
        ListedCard(
            key,
            c.title,
            c.deck,
            text.card_text(c),
            c.continuity,
            c.tags,
            list(dict.fromkeys(hand.BLANK.findall(c.title + c.story))),
        )
        for key, c in state.deck.cards.items()
    ]
    foes, hazards = list(opposition.foes(state).values()), list(state.deck.hazards.values())
    return DeckView(
        cards,
        foes,
        hazards,
        dict(rules.quickshock.objectives),
        list(rules.quickshock.weapon_cards),
        {name: list(bands) for name, bands in rules.one_two_one.difficulties.items()},
    )
