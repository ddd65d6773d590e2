"""`coreclue list`: what a ruleset holds."""

from enum import StrEnum
from typing import Annotated, Any

import msgspec
import typer
from msgspec.structs import asdict

from coreclue.cli.output import say, say_json
from coreclue.content.rulesets import bundled_rulesets, load_ruleset
from coreclue.model.character import Sheet
from coreclue.model.deck import Foe
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import new_game
from coreclue.model.value import Document


class Kind(StrEnum):
    rulesets = "rulesets"
    abilities = "abilities"
    cards = "cards"
    foes = "foes"
    hazards = "hazards"


_LINES = {
    Kind.rulesets: "{name}",
    Kind.abilities: "{name} ({kind}, {category}): {description}",
    Kind.cards: "{name} ({deck}): {text}",
    Kind.foes: "{name}: {text}",
    Kind.hazards: "{name}: {text}",
}


def list_(
    kind: Annotated[Kind, typer.Argument(help="What to list.")],
    ruleset: Annotated[str, typer.Option(help="A bundled ruleset, or a TOML file.")] = "standard",
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON array.")] = False,
) -> None:
    """List the bundled rulesets, or the abilities, cards, foes or hazards of one."""
    found = _found(kind, ruleset)
    if as_json:
        say_json(msgspec.to_builtins(found))
        return
    for each in found:
        say(_LINES[kind].format(**each).replace(", )", ")").removesuffix(": "))
    if not found:
        say(f"The {ruleset} ruleset has no {kind}. Try --ruleset quickshock.", error=True)


def _found(kind: Kind, name: str) -> list[dict[str, Any]]:
    from coreclue.rules.effects.text import hazard_text
    from coreclue.table.views.deck import deck_view

    if kind is Kind.rulesets:
        return [{"name": each} for each in bundled_rulesets()]
    ruleset = load_ruleset(name)
    if kind is Kind.cards:
        cards = deck_view(new_game(Document(ruleset))).cards
        return [
            {"name": card.name, "deck": card.deck, "text": card.text, "continuity": card.continuity}
            for card in cards
        ]
    if kind is Kind.abilities:
        return [asdict(ruleset.ability(each)) for each in ruleset.abilities]
    if kind is Kind.hazards:
        return [asdict(each) | {"text": hazard_text(each)} for each in ruleset.deck.hazards.values()]
    quick = [asdict(foe) | {"text": _quick_foe(foe)} for foe in ruleset.deck.foes.values()]
    return quick + [
        asdict(each) | {"text": _stat_block(ruleset, each)} for each in ruleset.stat_blocks.values()
    ]


def _quick_foe(foe: Foe) -> str:
    return (
        f"Escape {foe.escape}, Other {foe.other}, Kill {foe.kill}, Toll {foe.toll}; {foe.minor} / {foe.major}"
    )


def _stat_block(ruleset: Ruleset, sheet: Sheet) -> str:
    from coreclue.rules.fights.arms import hit_threshold

    modifiers = {"Alertness": sheet.alertness, "Stealth": sheet.stealth}
    parts = [
        ", ".join(f"{ability} {rating}" for ability, rating in sheet.ratings.items()),
        f"Hit Threshold {hit_threshold(ruleset, sheet)}",
        ", ".join(f"{weapon} {damage:+}" for weapon, damage in sheet.weapons.items()),
        f"Armor {sheet.armor}" if sheet.armor else "",
        ", ".join(f"{name} {amount:+}" for name, amount in modifiers.items() if amount),
        ", ".join(sheet.starting_cards),
    ]
    return "; ".join(filter(None, parts))
