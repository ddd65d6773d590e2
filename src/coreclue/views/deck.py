"""Every card, foe and hazard, for the GM to search."""

from collections.abc import Container, Iterator
from typing import TypeVar

from coreclue.model.amounts import die_plus
from coreclue.model.character import Sheet
from coreclue.model.commands.made_up import WriteCard, WriteChallenge, WriteFoe, WriteHazard
from coreclue.model.deck import Foe, Hazard
from coreclue.model.effect import BLANK, Card, show_blanks
from coreclue.model.mystery import WrittenChallenge
from coreclue.model.names import fold
from coreclue.model.ruleset import Ruleset, Trauma
from coreclue.model.state import State
from coreclue.rules import made_up
from coreclue.rules.effects import reading, text
from coreclue.rules.offered import left_out
from coreclue.rules.one2one.challenges import kept_challenges
from coreclue.rules.quickshock import opposition
from coreclue.views.base import View

Entry = TypeVar("Entry", Card, Foe, Hazard)
Writing = WriteCard | WriteFoe | WriteHazard | WriteChallenge
_DAMAGE: dict[object, int] = {die_plus(modifier): modifier for modifier in range(-5, 100)}


class ListedCard(View):
    key: str
    name: str
    deck: str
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


class CardPreview(View):
    """A card as it would be: its words that are only story, and each rule that would be run."""

    story: str
    rules: list[str]


class Unconfirmed(View):
    """A card in her notes whose words state effects. They are not run until she confirms them."""

    title: str
    deck: str
    text: str
    continuity: bool
    reading: CardPreview


class MakingView(View):
    """What the dialogs for making things up offer."""

    decks: list[str]
    # Categories of general abilities, and the abilities that treat harm.
    groups: list[str]
    healers: list[str]
    # Each class of foe, to its Escape, Other and Kill Difficulties and its Toll.
    classes: dict[str, list[int]]
    default_cards: tuple[str, ...]


def card_preview(state: State, command: WriteCard) -> CardPreview:
    card = made_up.card_written(state, command)
    return CardPreview(show_blanks(card.story), [text.rule_text(rule) for rule in card.rules])


def _unconfirmed(state: State) -> list[Unconfirmed]:
    bare = (
        card
        for key, card in state.mystery.deck.cards.items()
        if state.deck.cards[key] == card and not card.rules
    )
    return [
        Unconfirmed(
            card.title,
            card.kind,
            card.story,
            card.continuity,
            CardPreview(show_blanks(read.story), [text.rule_text(rule) for rule in read.rules]),
        )
        for card in bare
        if (read := made_up.with_words(card, card.story, state.ruleset)).rules
    ]


def _making(state: State) -> MakingView:
    rules = state.ruleset
    classes = rules.quickshock.challenge_tables.get(rules.switches.challenge_table, {})
    return MakingView(
        made_up.decks_of(rules),
        reading.groups(rules),
        [rules.ability(track.healer).name for track in rules.tracks.values() if track.healer],
        {name: list(figures) for name, figures in classes.items()},
        rules.quickshock.default_cards,
    )


def _made_up(rules: Ruleset) -> Iterator[Writing]:
    hers = rules.deck.made_up()
    for name, foe in hers.foes.items():
        yield WriteFoe(name, foe.escape, foe.other, foe.kill, foe.toll, foe.minor, foe.major, foe.notes)
    for name, it in hers.hazards.items():
        damage = next((_DAMAGE.get(action.damage) for action in it.do if action.damage), None)
        dealt = next((title for action in it.do for title in action.gain), None)
        yield WriteHazard(
            name, it.ability, it.difficulty, it.minor or None, it.major or None, damage, dealt, it.notes
        )
    for name, kept in rules.challenges.items():
        yield WriteChallenge(
            name, kept.ability, kept.advance, kept.hold, kept.outcomes, kept.gains, kept.extra_problem or None
        )
    for card in hers.cards.values():
        as_words = bool(reading.read_effects(card.story, rules).rules)
        effects = tuple(map(text.rule_text, card.rules))
        yield WriteCard(card.title, card.kind, card.story, effects, as_words, card.continuity)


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
    challenges: list[WrittenChallenge]
    unconfirmed: list[Unconfirmed]
    making: MakingView
    # Each thing that she has made up, as the command that would write it again.
    made_up: list[Writing]


def _hers_first(entries: dict[str, Entry], written: Container[str]) -> dict[str, Entry]:
    """This case's own, then those made up at the table, then the game's."""
    return dict(sorted(entries.items(), key=lambda pair: (pair[0] not in written, not pair[1].made_up)))


def deck_view(state: State) -> DeckView:
    rules, foreign, written = state.ruleset, left_out(state.ruleset), state.mystery.deck
    cards = [
        ListedCard(
            key,
            c.shown_title,
            c.kind,
            text.card_text(c),
            c.continuity,
            c.tags,
            list(dict.fromkeys(BLANK.findall(c.title + c.story))),
            fold(c.title) not in foreign,
        )
        for key, c in _hers_first(state.deck.cards, written.cards).items()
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
        for h in _hers_first(state.deck.hazards, written.hazards).values()
    ]
    return DeckView(
        cards,
        list(_hers_first(opposition.foes(state), written.foes).values()),
        hazards,
        [sheet.but(name=name) for name, sheet in rules.stat_blocks.items()],
        dict(rules.quickshock.objectives),
        list(rules.quickshock.weapon_cards),
        {name: list(bands) for name, bands in rules.one_two_one.difficulties.items()},
        dict(rules.one_two_one.incidents),
        rules.one_two_one.resists_spells,
        rules.quickshock.planner,
        rules.quickshock.planner_push,
        kept_challenges(rules),
        _unconfirmed(state),
        _making(state),
        list(_made_up(rules)),
    )
