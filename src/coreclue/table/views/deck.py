"""Every card, foe and hazard, for the GM to search."""

from coreclue.model.character import Sheet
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
    # What each hazard does that deals no card.
    harms: dict[str, str]
    stat_blocks: list[Sheet]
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
        {hazard.name: text.sentence(text.actions_text(hazard.do)) for hazard in hazards if hazard.do},
        [sheet.but(name=name) for name, sheet in rules.stat_blocks.items()],
        dict(rules.quickshock.objectives),
        list(rules.quickshock.weapon_cards),
        {name: list(bands) for name, bands in rules.one_two_one.difficulties.items()},
    )
