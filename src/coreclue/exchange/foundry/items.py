"""Abilities, weapons and cards, whether in a pack or on an actor."""

import re
from typing import NamedTuple

from rapidfuzz import fuzz, process

from coreclue.exchange.foundry.documents import Node
from coreclue.exchange.foundry.rich_text import read_notes
from coreclue.exchange.import_result import ImportResult
from coreclue.model.deck import SECTIONS
from coreclue.model.effect import Card
from coreclue.model.names import fold, shortened
from coreclue.model.ruleset import Ability, Ruleset
from coreclue.rules.effects.text import rule_text
from coreclue.rules.fights.arms import harm_of
from coreclue.rules.made_up import blank_card, with_words

ABILITY_TYPES = ("investigativeability", "generalability")
_RANGES = {"Close": "close", "Near": "near", "Long": "long"}
_POINT_BLANK_BONUS = 2
# How alike two names are, out of 100, when one is probably a slip for the other.
_SLIP = 85


def learn_ability(item: Node, result: ImportResult) -> None:
    """Adds an ability that the rules lack, with the kind and category that Foundry gave it."""
    if not result.ruleset.known(item.name):
        category = item.payload.text("categoryId") or item.payload.text("category")
        investigative = item.type == "investigativeability"
        ability = Ability(item.name, "investigative" if investigative else "general", category)
        result.abilities.setdefault(fold(item.name), ability)


def question_spelling(item: Node, result: ImportResult) -> None:
    """Warns of a pack's new ability that is nearly one of the game's. Most new ones are meant, so it must be close."""
    rules = result.ruleset
    near = process.extractOne(
        item.name, rules.spellings(), scorer=fuzz.ratio, processor=fold, score_cutoff=_SLIP
    )
    if near and not rules.known(item.name):
        result.warn(item.place, f'this comes in as a new ability. Did you mean "{near[0]}"?')


class FoundryWeapon(NamedTuple):
    damage: int
    gun: bool
    # Its damage at any range where that differs from what the rules will give.
    by_range: str


def read_weapon(item: Node, ruleset: Ruleset) -> FoundryWeapon:
    """A weapon's usual damage. The rules add a gun's +2 at point blank, so the same +2 in the data is left out."""
    data = item.payload
    base, nearest = data.number("damage") or 0, data.number("pointBlankDamage") or 0
    extras = {
        name: data.number(f"{name}RangeDamage") or 0
        for flag, name in _RANGES.items()
        if data.flag(f"is{flag}Range")
    }
    shot = ruleset.same(data.text("ability"), ruleset.roles.shooting)
    gun = shot or harm_of(ruleset, item.name) == "bullet" or (bool(extras) and nearest == _POINT_BLANK_BONUS)
    usual = next(iter(extras.values()), max(0, nearest - _POINT_BLANK_BONUS) if gun else nearest)
    odd = [f"{base + extra:+} at {name} range" for name, extra in extras.items() if extra != usual]
    if data.flag("isPointBlank", bool(nearest)) and nearest != usual + _POINT_BLANK_BONUS * gun:
        odd.insert(0, f"{base + nearest:+} at point blank")
    return FoundryWeapon(base + usual, gun, ", ".join(odd))


def card_text(item: Node) -> tuple[str, str]:
    """A card's text for its holder, and its text for the GM alone."""
    parts = [read_notes(item.payload.get(key), item.place) for key in ("description", "effects")]
    return " ".join(filter(None, (p.open for p in parts))), " ".join(filter(None, (p.secret for p in parts)))


def learn_card(item: Node, settings: Node, result: ImportResult) -> str:
    """Adds a card that the deck lacks, and gives its key there."""
    data = item.payload
    ids = [each.text("categoryId") for each in data.children("cardCategoryMemberships")]
    names = {each.text("id"): each.text("singleName") for each in settings.children("cardCategories")}
    hints = " ".join([*(names.get(id, id) for id in ids), data.text("type"), data.text("supertitle")]).lower()
    decks = [deck for deck in SECTIONS.values() if deck != "other" and re.search(rf"\b{deck[:5]}", hints)]
    if known := result.ruleset.deck.card(item.name, decks[0] if decks else None):
        return f"{known.deck}: {known.title}"
    card = Card(item.name, decks[0]) if decks else _in_own_deck(item, ids, names, result)
    card = card.but(continuity=data.flag("continuity"), combo={"injury", "shock"} <= set(decks), made_up=True)
    result.cards[card.key] = card = with_words(card, card_text(item)[0], result.ruleset)
    read = " ".join(map(rule_text, card.rules))
    rest = " You will apply the rest yourself." * bool(card.story)
    result.warn(
        item.place,
        f"this card’s effects are read as: {read}{rest}"
        if read
        else "this card’s effects are only words in Foundry, so you will apply them yourself.",
    )
    return card.key


def _in_own_deck(item: Node, ids: list[str], names: dict[str, str], result: ImportResult) -> Card:
    """A card of a category that is none of ours, in a deck of that name."""
    given = (*(names.get(id) or id for id in ids), item.payload.text("type"), item.payload.text("supertitle"))
    card = blank_card(item.name, shortened(next(filter(None, given), "other"), 40))
    fix = " If the world’s settings give that category a better name, import them with it." * (not names)
    result.warn(item.place, f"it comes into the deck {card.kind.title()}.{fix}")
    return card
