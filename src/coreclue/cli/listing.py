"""`coreclue list`: what a ruleset holds."""

from enum import StrEnum
from typing import Annotated, Any

import msgspec
import typer

from coreclue.cli.output import say, say_json
from coreclue.content.rulesets import load_ruleset, suited_games
from coreclue.model.effect import show_blanks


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
        say(show_blanks(_LINES[kind].format(**each)).replace(", )", ")").removesuffix(": "))
    if not found:
        say(f"The {ruleset} ruleset has no {kind}. Try --ruleset quickshock.", error=True)


def _found(kind: Kind, name: str) -> list[dict[str, Any]]:
    from coreclue.views import listings

    if kind is Kind.rulesets:
        return [{"name": each, "suits": games} for each, games in suited_games().items()]
    listers = {
        Kind.abilities: listings.abilities,
        Kind.cards: listings.cards,
        Kind.foes: listings.foes,
        Kind.hazards: listings.hazards,
    }
    return listers[kind](load_ruleset(name))
