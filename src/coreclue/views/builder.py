"""Making a character: what the game offers, and how a draft stands. Anyone with the join link may see these."""

from typing import Annotated, Any

from msgspec import Meta

from coreclue.model.character import Sheet
from coreclue.model.commands.base import Name, Points, Text
from coreclue.model.errors import Refusal
from coreclue.model.ruleset import Cherry, Ruleset, Template
from coreclue.model.state import State
from coreclue.model.value import Value
from coreclue.rules import building
from coreclue.rules.conditions import gone, living
from coreclue.rules.effects import text
from coreclue.views.base import View

USUAL_GROUP = 4


class Draft(Value):
    name: Annotated[str, Meta(max_length=200)] = ""
    description: Text = ""
    drive: Text = ""
    # Points bought, without those that come free.
    bought: Annotated[dict[Name, Points], Meta(max_length=500)] = {}
    templates: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()
    specialities: Annotated[dict[Name, tuple[Name, ...]], Meta(max_length=500)] = {}
    problem: str = ""
    replaces: str = ""
    players: Annotated[int, Meta(ge=1, le=100)] = USUAL_GROUP


class OfferedAbility(View):
    name: str
    kind: str
    category: str
    description: str
    exotic: bool
    # Without a rating to buy, one either has it or not.
    rated: bool


class BuilderView(View):
    abilities: list[OfferedAbility]
    templates: dict[str, Template]
    cherries: dict[str, Cherry]
    # Title to text.
    problems: dict[str, str]
    # Those whose earnings a newcomer could be built on.
    fallen: list[str]
    players: int
    # The GM has said how large the group is, or the game leaves no choice.
    players_fixed: bool


class DraftView(View):
    ratings: dict[str, int]
    build: building.Build
    half_price: list[str]
    cherries: list[str]
    # How many languages, vehicles or the like each ability holds at its rating.
    specialities: dict[str, int]
    # For each investigative ability, who in the party has it already.
    holders: dict[str, list[str]]


def builder_view(state: State) -> BuilderView:
    ruleset, solo = state.ruleset, state.ruleset.system.solo
    return BuilderView(
        abilities=[
            OfferedAbility(
                each.name,
                each.kind,
                each.category,
                each.description,
                each.exotic,
                not each.investigative or ruleset.system.investigative_ratings,
            )
            for each in sorted(map(ruleset.ability, ruleset.abilities), key=lambda each: each.name)
        ],
        templates=ruleset.templates,
        cherries=ruleset.cherries,
        problems=_starting_problems(ruleset),
        fallen=list(_inheritances(state)),
        players=1 if solo else ruleset.switches.regular_players or max(len(living(state)) + 1, USUAL_GROUP),
        players_fixed=solo or bool(ruleset.switches.regular_players),
    )


def _starting_problems(ruleset: Ruleset) -> dict[str, str]:
    """The ruleset's alone: those in her notes are secrets."""
    return {
        card.title: text.card_text(card) for card in ruleset.deck.cards.values() if "starting" in card.tags
    }


def _inheritances(state: State) -> dict[str, int]:
    fallen = (each for each in state.party if gone(state.ruleset, each))
    return {
        each.name: budget for each in fallen if (budget := building.replacement_budget(state.ruleset, each))
    }


def draft_view(state: State, draft: Draft) -> DraftView:
    ruleset = state.ruleset
    sheet = building.with_free_points(
        ruleset, Sheet("", draft.bought, templates=draft.templates, specialities=draft.specialities)
    )
    abilities, party = [ruleset.ability(name) for name in ruleset.abilities], living(state)
    return DraftView(
        ratings=sheet.ratings,
        build=building.tally(ruleset, sheet, draft.players, _inheritances(state).get(draft.replaces)),
        half_price=[each.name for each in abilities if building.half_price(ruleset, sheet, each.name)],
        cherries=list(building.cherries(ruleset, sheet)),
        specialities={
            each.name: building.specialities_held(each, rating)
            for each in abilities
            if each.specialities and (rating := sheet.rating(ruleset, each.name))
        },
        holders={
            each.name: [ally.name for ally in party if ally.rating(ruleset, each.name)]
            for each in abilities
            if each.investigative
        },
    )


def as_command(state: State, draft: Draft) -> dict[str, Any]:
    if draft.problem and draft.problem not in _starting_problems(state.ruleset):
        raise Refusal("unknown_card", "That is not one of the starting Problems.")
    return {
        "do": "add_character",
        "built": True,
        "replaces": draft.replaces if draft.replaces in _inheritances(state) else None,
        "group": draft.players,
        "name": draft.name,
        "description": draft.description,
        "drive": draft.drive,
        "abilities": draft.bought,
        "templates": draft.templates,
        "specialities": {ability: named for ability, named in draft.specialities.items() if named},
        "cards": [draft.problem] if draft.problem else [],
    }
