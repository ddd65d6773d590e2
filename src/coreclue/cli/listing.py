"""`coreclue list`: what a ruleset holds."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Annotated, Any

import msgspec
import typer

from coreclue.cli.output import say, say_json
from coreclue.content.rulesets import bundled_rulesets, load_ruleset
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
    Kind.abilities: "{name} ({kind}, {category})",
    Kind.cards: "{name} ({deck}): {text}",
    Kind.foes: "{name}: Escape {escape}, Other {other}, Kill {kill}, Toll {toll}; {minor} / {major}",
    Kind.hazards: "{name}: {ability} {difficulty}; {minor} / {major}",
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
        say(_LINES[kind].format(**each))
    if not found:
        say(f"The {ruleset} ruleset has no {kind}. Try --ruleset quickshock.", error=True)


def _found(kind: Kind, name: str) -> list[dict[str, Any]]:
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
    listed: dict[Kind, Iterable[msgspec.Struct]] = {
        Kind.abilities: map(ruleset.ability, ruleset.abilities),
        Kind.foes: ruleset.deck.foes.values(),
        Kind.hazards: ruleset.deck.hazards.values(),
    }
    return [msgspec.structs.asdict(each) for each in listed[kind]]
