"""Abilities, weapons and cards, whether in a pack or on an actor."""

import re
from typing import NamedTuple

from rapidfuzz import fuzz, process

from coreclue.exchange.foundry.documents import Node
from coreclue.exchange.foundry.rich_text import read_notes
from coreclue.exchange.import_result import ImportResult
from coreclue.model.deck import SECTIONS
from coreclue.model.effect import Card, DeckName
from coreclue.model.names import fold, shortened
from coreclue.model.ruleset import Ability, Ruleset
from coreclue.rules.fights.arms import harm_of

ABILITY_TYPES = ("investigativeability", "generalability")
_RANGES = {"Close": "close", "Near": "near", "Long": "long"}
_POINT_BLANK_BONUS = 2
# How alike two names are, out of 100, when one is probably a slip for the other.
_SLIP = 85
_OTHER_DECK: DeckName = "affliction"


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
    decks = [deck for deck in SECTIONS.values() if re.search(rf"\b{deck[:5]}", hints)]
    if known := result.ruleset.deck.card(item.name, decks[0] if decks else None):
        return f"{known.deck}: {known.title}"
    if not decks:
        decks = [_OTHER_DECK]
        what = (
            f'no deck here is called "{shortened(hints.strip(), 40)}"'
            if hints.strip()
            else "it has no category"
        )
        fix = " If the world’s settings name its category, import them with it." * (not settings.fields)
        result.warn(item.place, f"{what}, so it comes in as an Affliction.{fix}")
    key, combo = f"{decks[0]}: {item.name}", {"injury", "shock"} <= set(decks)
    result.cards[key] = Card(
        item.name, decks[0], continuity=data.flag("continuity"), combo=combo, story=card_text(item)[0]
    )
    result.warn(item.place, "this card’s effects are only words in Foundry, so you will apply them yourself.")
    return key
