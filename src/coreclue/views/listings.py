"""What a ruleset holds, each with a line of words, for `coreclue list`."""

from typing import Any

from msgspec.structs import asdict

from coreclue.model.character import Sheet
from coreclue.model.deck import Foe
from coreclue.model.ruleset import Ruleset
from coreclue.rules.effects.text import card_text, hazard_text
from coreclue.rules.fights import arms
from coreclue.rules.fights.arms import hit_threshold

Listed = list[dict[str, Any]]


def abilities(ruleset: Ruleset) -> Listed:
    return [asdict(ruleset.ability(name)) for name in ruleset.abilities]


def cards(ruleset: Ruleset) -> Listed:
    return [
        {"name": card.title, "deck": card.kind, "text": card_text(card), "continuity": card.continuity}
        for card in ruleset.deck.cards.values()
    ]


def hazards(ruleset: Ruleset) -> Listed:
    return [asdict(each) | {"text": hazard_text(each)} for each in ruleset.deck.hazards.values()]


def foes(ruleset: Ruleset) -> Listed:
    quick = [asdict(foe) | {"text": quick_foe_text(foe)} for foe in ruleset.deck.foes.values()]
    return quick + [
        asdict(each) | {"text": stat_block_text(ruleset, each)} for each in ruleset.stat_blocks.values()
    ]


def quick_foe_text(foe: Foe) -> str:
    return (
        f"Escape {foe.escape}, Other {foe.other}, Kill {foe.kill}, Toll {foe.toll}; {foe.minor} / {foe.major}"
    )


def stat_block_text(ruleset: Ruleset, sheet: Sheet) -> str:
    modifiers = {"Alertness": sheet.alertness, "Stealth": sheet.stealth}
    parts = [
        ", ".join(f"{ability} {rating}" for ability, rating in sheet.ratings.items()),
        f"Hit Threshold {hit_threshold(ruleset, sheet)}",
        ", ".join(f"{weapon} {damage:+}" for weapon, damage in sheet.weapons.items()),
        f"Armor {armor}" if (armor := arms.armor_text(sheet)) else "",
        ", ".join(f"{name} {amount:+}" for name, amount in modifiers.items() if amount),
        ", ".join(sheet.starting_cards),
    ]
    return "; ".join(filter(None, parts))
