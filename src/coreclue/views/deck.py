"""Every card, foe and hazard, for the GM to search."""

from coreclue.model.character import Sheet
from coreclue.model.deck import Foe
from coreclue.model.effect import DeckName
from coreclue.model.names import fold
from coreclue.model.ruleset import Trauma
from coreclue.model.state import State
from coreclue.rules.effects import hand, text
from coreclue.rules.offered import left_out
from coreclue.rules.quickshock import opposition
from coreclue.views.base import View


class ListedCard(View):
    key: str
    name: str
    deck: DeckName
    text: str
    continuity: bool
    tags: tuple[str, ...]
    blanks: list[str]
    # False for one of another game's, which only its whole title finds.
    offered: bool


class ListedHazard(View):
    name: str
    ability: str
    difficulty: int
    minor: str
    major: str
    # What it does, if it deals no Minor or Major card.
    harm: str
    notes: str
    offered: bool


class DeckView(View):
    cards: list[ListedCard]
    foes: list[Foe]
    hazards: list[ListedHazard]
    stat_blocks: list[Sheet]
    # Each objective, to the figure of a foe's that it uses.
    objectives: dict[str, str]
    weapons: list[str]
    stakes: dict[str, list[int]]
    # One-2-One's Stability table, and the ability that resists spells.
    incidents: dict[str, Trauma]
    resists_spells: str
    # The ability that plans a QuickShock fight, and the one that is Pushed for a defence.
    planner: str
    planner_push: str


def deck_view(state: State) -> DeckView:
    rules, foreign = state.ruleset, left_out(state.ruleset)
    cards = [
        ListedCard(
            key,
            c.title,
            c.deck,
            text.card_text(c),
            c.continuity,
            c.tags,
            list(dict.fromkeys(hand.BLANK.findall(c.title + c.story))),
            fold(c.title) not in foreign,
        )
        for key, c in state.deck.cards.items()
    ]
    hazards = [
        ListedHazard(
            h.name,
            h.ability,
            h.difficulty,
            h.minor,
            h.major,
            text.sentence(text.actions_text(h.do)) if h.do else "",
            h.notes,
            fold(h.name) not in foreign,
        )
        for h in state.deck.hazards.values()
    ]
    return DeckView(
        cards,
        list(opposition.foes(state).values()),
        hazards,
        [sheet.but(name=name) for name, sheet in rules.stat_blocks.items()],
        dict(rules.quickshock.objectives),
        list(rules.quickshock.weapon_cards),
        {name: list(bands) for name, bands in rules.one_two_one.difficulties.items()},
        dict(rules.one_two_one.incidents),
        rules.one_two_one.resists_spells,
        rules.quickshock.planner,
        rules.quickshock.planner_push,
    )
