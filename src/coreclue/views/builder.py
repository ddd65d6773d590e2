"""Making a character: what the game offers, and how a draft stands. Anyone with the join link may see these."""

from collections.abc import Collection
from typing import Annotated, Any

from msgspec import Meta

from coreclue.content.concepts import load_concepts
from coreclue.model.character import Character, Sheet
from coreclue.model.commands.base import Name, Points, Text
from coreclue.model.errors import Refusal
from coreclue.model.names import look_up
from coreclue.model.ruleset import Cherry, Ruleset, Template
from coreclue.model.state import State
from coreclue.model.value import Value, digest_of
from coreclue.rules import building, concepts, group, rebuilding, suggesting
from coreclue.rules.conditions import gone
from coreclue.rules.effects import text
from coreclue.views.base import View
from coreclue.views.group import UNNAMED

Short = Annotated[str, Meta(max_length=200)]


class Draft(Value):
    # The phone's own secret, which tells its draft from the others; and its count of changes.
    ticket: Short = ""
    revision: Annotated[int, Meta(ge=0, le=2**53)] = 0
    concept: Short = ""
    name: Short = ""
    description: Text = ""
    drive: Text = ""
    # Points bought, without those that come free.
    bought: Annotated[dict[Name, Points], Meta(max_length=500)] = {}
    templates: Annotated[tuple[Name, ...], Meta(max_length=20)] = ()
    specialities: Annotated[dict[Name, tuple[Name, ...]], Meta(max_length=500)] = {}
    problem: str = ""
    replaces: str = ""

    @property
    def id(self) -> str:
        return f"draft-{digest_of(self.ticket.encode())[:32]}"


class OfferedAbility(View):
    name: str
    kind: str
    category: str
    description: str
    exotic: bool
    # Without a rating to buy, one either has it or not.
    rated: bool


class OfferedConcept(View):
    name: str
    description: str
    abilities: list[str]


class BuilderView(View):
    concepts: list[OfferedConcept]
    abilities: list[OfferedAbility]
    templates: dict[str, Template]
    cherries: dict[str, Cherry]
    # Title to text.
    problems: dict[str, str]
    # Those whose earnings a newcomer could be built on.
    fallen: list[str]
    # For a seated player, their investigator as a draft.
    own: Draft | None


class DraftView(View):
    ratings: dict[str, int]
    build: building.Build
    # Improvement points that have gone into the ratings, on top of the budgets.
    earned: int
    half_price: list[str]
    cherries: list[str]
    # How many languages, vehicles or the like each ability holds at its rating.
    specialities: dict[str, int]
    # Who else in the group, or being made for it, has each investigative ability and each template.
    holders: dict[str, list[str]]
    template_holders: dict[str, list[str]]
    # With this draft counted in.
    gaps: list[str]
    players: int
    to_come: int


def builder_view(state: State, me: Character | None = None) -> BuilderView:
    ruleset = state.ruleset
    own = _own_draft(ruleset, me) if me else None
    names = {ruleset.ability(name).name for name in (*ruleset.abilities, *(own.bought if own else ()))}
    return BuilderView(
        concepts=[
            OfferedConcept(name, each.description, list(each.abilities[:3]))
            for name, each in concepts.offered(ruleset, load_concepts()).items()
        ],
        abilities=[
            OfferedAbility(
                each.name,
                each.kind,
                each.category,
                each.description,
                each.exotic,
                not each.investigative or ruleset.system.investigative_ratings,
            )
            for each in map(ruleset.ability, sorted(names))
        ],
        templates=ruleset.templates,
        cherries=ruleset.cherries,
        problems={title: text.card_text(card) for title, card in building.starting_problems(ruleset).items()},
        fallen=[] if me else list(_inheritances(state)),
        own=own,
    )


def _own_draft(ruleset: Ruleset, me: Character) -> Draft:
    return Draft(
        name=me.name,
        description=me.description,
        drive=me.drive,
        bought=rebuilding.as_bought(ruleset, me),
        templates=building.template_names(ruleset, me),
        specialities={ruleset.ability(name).name: named for name, named in me.specialities.items()},
        problem=rebuilding.starting_problem(ruleset, me),
    )


def _inheritances(state: State) -> dict[str, int]:
    fallen = (each for each in state.party if gone(state.ruleset, each))
    return {
        each.name: budget for each in fallen if (budget := building.replacement_budget(state.ruleset, each))
    }


def _others(
    state: State, seated: Collection[str], now: int, draft: Draft, me: Character | None
) -> list[Sheet]:
    members = (each for each in group.members(state, seated) if not me or each.id != me.id)
    return [*members, *group.drafts(state, now, but=draft.id)]


def _general_budget(state: State, draft: Draft, me: Character | None) -> int | None:
    return me.marks.get("budget") if me else _inheritances(state).get(draft.replaces)


def draft_view(
    state: State, seated: Collection[str], now: int, draft: Draft, me: Character | None = None
) -> DraftView:
    """`seated` are the ids of those whose seats are taken. With `me`, the draft is a change to their build."""
    ruleset, others = state.ruleset, _others(state, seated, now, draft, me)
    sheet = building.with_free_points(
        ruleset, Sheet("", draft.bought, templates=draft.templates, specialities=draft.specialities)
    )
    abilities, marks = [ruleset.ability(name) for name in ruleset.abilities], me.marks if me else {}
    players, earned = group.head_count(ruleset), marks.get("improved", 0)
    return DraftView(
        ratings=sheet.ratings,
        build=building.tally(
            ruleset, sheet, marks.get("group", players), _general_budget(state, draft, me), earned
        ),
        earned=earned,
        half_price=[each.name for each in abilities if building.half_price(ruleset, sheet, each.name)],
        cherries=list(building.cherries(ruleset, sheet)),
        specialities={
            each.name: building.specialities_held(each, rating)
            for each in abilities
            if each.specialities and (rating := sheet.rating(ruleset, each.name))
        },
        holders={
            each.name: [ally.name or UNNAMED for ally in others if ally.rating(ruleset, each.name)]
            for each in abilities
            if each.investigative
        },
        template_holders={
            name: [ally.name or UNNAMED for ally in others if name in ally.templates]
            for name in ruleset.templates
        },
        gaps=group.gaps(ruleset, [*others, sheet]),
        players=players,
        to_come=max(players - len(others) - 1, 0),
    )


def suggested(
    state: State, seated: Collection[str], now: int, draft: Draft, me: Character | None = None
) -> Draft:
    """The draft with its points spent for its concept, and a Drive and a Problem if it has none. What was typed stays."""
    ruleset, known, others = state.ruleset, load_concepts(), _others(state, seated, now, draft, me)
    offered = concepts.offered(ruleset, known)
    concept = look_up(draft.concept, offered, "concept")
    kept = draft.templates
    if not draft.drive and all(
        each.kind != "drive" for each in building.templates(ruleset, Sheet("", templates=kept))
    ):
        drives = [name for name, each in ruleset.templates.items() if each.kind == "drive"]
        unused = [name for name in drives if all(name not in ally.templates for ally in others)]
        kept += tuple(_one_of(unused or drives, draft.concept))
    sheet = suggesting.suggest(ruleset, known, concept, others, kept, _general_budget(state, draft, me))
    problems = [] if me else _one_of(list(building.starting_problems(ruleset)), draft.concept)
    typed = draft.description and draft.description not in offered
    return draft.but(
        bought=sheet.ratings,
        templates=sheet.templates,
        specialities={
            name: named[: building.specialities_held(ruleset.ability(name), sheet.rating(ruleset, name))]
            for name, named in draft.specialities.items()
        },
        # A template is on the sheet already.
        description=draft.description
        if typed
        else ""
        if concept.template in sheet.templates
        else draft.concept,
        problem=draft.problem or "".join(problems),
    )


def _one_of(choices: list[str], concept: str) -> list[str]:
    """One of them, if there are any: the same each time, but not the same for every concept."""
    return [choices[sum(map(ord, concept)) % len(choices)]] if choices else []


def as_command(state: State, draft: Draft) -> dict[str, Any]:
    if draft.problem and draft.problem not in building.starting_problems(state.ruleset):
        raise Refusal("unknown_card", "That is not one of the starting Problems.")
    return {
        "do": "add_character",
        "built": True,
        "replaces": draft.replaces if draft.replaces in _inheritances(state) else None,
        "group": group.head_count(state.ruleset),
        "name": draft.name,
        "description": draft.description,
        "drive": draft.drive,
        "abilities": draft.bought,
        "templates": draft.templates,
        "specialities": {ability: named for ability, named in draft.specialities.items() if named},
        "cards": [draft.problem] if draft.problem else [],
    }
