"""A character's sheet, with what they may do next, so that the browser needs no rules."""

import re
from typing import Literal

from msgspec.structs import replace

from coreclue.model.character import Character, Harm
from coreclue.model.names import alphabetical
from coreclue.model.reuse import CHARACTERS, reused
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State
from coreclue.rules import attendance, building, conditions, healing, helping, pushes
from coreclue.rules.ability_tests import retry_spend, untestable
from coreclue.rules.fights import arms, defenses
from coreclue.rules.quickshock import opposition
from coreclue.views.actions import ActionsView, actions_view
from coreclue.views.base import View
from coreclue.views.hands import HandView, hand_view
from coreclue.views.items import PossessionView, possession_views
from coreclue.views.ties import TiesView, ties_view

_STATED_THRESHOLD = re.compile(r"Hit Threshold (?:is |of )?(\d+)")


class PoolView(View):
    name: str
    pool: int
    rating: int


class AbilityView(PoolView):
    # The ruleset's name for it: Shooting, on a sheet that says Firearms.
    listed_as: str
    investigative: bool
    category: str
    track: bool
    testable: bool
    # What its number is: points to spend, dice to roll, or nothing, where Pushes do the spending.
    counts: Literal["points", "dice", "nothing"]
    # Why it cannot be used just now.
    blocked: str | None
    # If its last test failed, the least that trying again takes; otherwise 0.
    retry: int
    # It can be tested or spent for a patient.
    heals: bool


class WeaponView(View):
    name: str
    damage: int
    ability: str
    pool: int
    ranged: bool
    own: bool
    # Its ability is a guess, since its name does not say whether it is a gun.
    unclear: bool
    # For a gun, how far it reaches; otherwise 0.
    metres: int


class TreatmentView(View):
    ability: str
    patient: str
    kind: Literal["heal", "stabilize"]
    # For each number of points worth spending, what it gives back.
    gains: dict[int, int]
    track: str


class HelpView(View):
    """An ally's test that is waiting, and how many points this player could put in."""

    leader: str
    ability: str
    most: int


class SheetView(View, rename={"actions": "moves"}):
    name: str
    description: str
    tracks: list[PoolView]
    abilities: list[AbilityView]
    conditions: list[str]
    hit_threshold: int
    armor: int | str
    armor_against: dict[Harm, int]
    # Both together, in words.
    armor_text: str
    weapons: list[WeaponView]
    cannot_fight: str | None
    treatments: list[TreatmentView]
    can_help: list[HelpView]
    # The others on their side who take part: possible patients, assistants and followers.
    allies: list[str]
    # By weapon, the ability that was stated for it.
    weapon_abilities: dict[str, str]
    hand: HandView
    actions: ActionsView
    # Heading and words: an occupation, a drive, languages, cherries.
    traits: list[tuple[str, str]]
    possessions: list[PossessionView]
    # Things to suggest when adding one.
    equipment: tuple[str, ...]
    ties: TiesView
    # Thresholds and armor against other kinds of attack, by name.
    defenses: dict[str, int]
    # The game's abilities that they lack, each with the one of theirs that it falls back on.
    fallbacks: dict[str, str]


def track_views(state: State, character: Character) -> list[PoolView]:
    owned = (
        character.own(state.ruleset, track.ability)
        for role, track in state.ruleset.tracks.items()
        if role in ("health", "stability") or track.bands
    )
    return [PoolView(name, character.pools[name], character.ratings[name]) for name in owned if name]


# The GM's view and the player's each ask for it, one after the other.
@reused(128)
def sheet_view(state: State, me: Character) -> SheetView:
    ruleset = state.ruleset
    return SheetView(
        name=me.name,
        description=me.description,
        tracks=track_views(state, me),
        abilities=ability_views(state, me),
        conditions=conditions.labels(ruleset, me),
        hit_threshold=arms.threshold_now(state, me),
        armor=me.armor,
        armor_against=me.armor_against,
        armor_text=arms.armor_text(me),
        weapons=_weapons(ruleset, me),
        cannot_fight=opposition.can_fight(state, me)
        if ruleset.system.harm_cards and not me.foe
        else conditions.cannot(ruleset, me, "fight"),
        treatments=_treatments(state, me),
        can_help=[
            HelpView(state.characters[test.who].name, test.ability, most)
            for test, most in helping.tests_to_help(state, me)
        ],
        allies=[each.name for each in attendance.allies(state, me)],
        weapon_abilities=me.weapon_abilities,
        hand=hand_view(state, me),
        actions=actions_view(state, me),
        possessions=possession_views(ruleset, me.items),
        equipment=ruleset.equipment,
        traits=_traits(ruleset, me, arms.threshold_now(state, me)),
        ties=ties_view(state, me),
        defenses=defenses.figures(ruleset, me),
        fallbacks=_fallbacks(ruleset, me),
    )


@reused(CHARACTERS)
def _traits(ruleset: Ruleset, character: Character, threshold: int) -> list[tuple[str, str]]:
    kinds = (template.kind.title() for template in building.templates(ruleset, character))
    traits = [
        *zip(kinds, character.templates, strict=False),
        ("Drive", character.drive),
        *((ability, ", ".join(named)) for ability, named in character.specialities.items()),
        *((f"Trained in {name}", f"{points or ''}") for name, points in character.potential.items()),
    ]
    if not character.foe:
        traits += [
            (name, cherry.description)
            for name, cherry in building.cherries(ruleset, character).items()
            # A cherry that states a Hit Threshold is left out while theirs is another.
            if set(_STATED_THRESHOLD.findall(cherry.description)) <= {str(threshold)}
        ]
    return [(heading, words) for heading, words in traits if words]


@reused(CHARACTERS)
def _fallbacks(ruleset: Ruleset, me: Character) -> dict[str, str]:
    lacking = (
        each.name for each in ruleset.catalogue if each.falls_back_on and not me.own(ruleset, each.name)
    )
    return {name: older for name in lacking if (older := ruleset.answering(me, name))}


def ability_views(state: State, me: Character) -> list[AbilityView]:
    views = _abilities(state.ruleset, me)
    if not state.ruleset.switches.pushes:
        return views
    return [
        replace(each, counts="nothing", blocked=pushes.objection(state, me, each.name))
        if each.investigative
        else each
        for each in views
    ]


@reused(CHARACTERS)
def _abilities(ruleset: Ruleset, me: Character) -> list[AbilityView]:
    held = (name for name in sorted(me.ratings, key=alphabetical) if me.pools[name] or me.ratings[name])
    return [_ability(ruleset, me, name) for name in held]


def _ability(ruleset: Ruleset, character: Character, name: str) -> AbilityView:
    investigative = ruleset.ability(name).investigative
    why = conditions.cannot(ruleset, character, "investigative_spend" if investigative else "act")
    return AbilityView(
        name,
        character.pools[name],
        character.ratings[name],
        listed_as=ruleset.ability(name).name,
        investigative=investigative,
        category=ruleset.ability(name).category,
        track=ruleset.goes_below_zero(name),
        testable=not untestable(ruleset, character, name),
        counts="dice" if ruleset.system.dice_ratings else "points",
        blocked=why,
        retry=retry_spend(character, name),
        heals=bool(healing.heals(ruleset, name)),
    )


@reused(CHARACTERS)
def _weapons(ruleset: Ruleset, character: Character) -> list[WeaponView]:
    if not ruleset.system.turn_based_fights:
        return []
    views = []
    for name, weapon in arms.armory(ruleset, character).items():
        ability = arms.ability_for(ruleset, character, name)
        pool, ranged = character.pool(ruleset, ability), ruleset.same(ability, ruleset.roles.shooting)
        own = name in character.weapons
        unclear = own and arms.is_unclear(ruleset, character, name)
        metres = arms.range_of(ruleset, name) if ranged else 0
        views.append(WeaponView(name, weapon.damage, ability, pool, ranged, own, unclear, metres))
    return views


def _treatments(state: State, healer: Character) -> list[TreatmentView]:
    return [
        TreatmentView(
            ability,
            patient.name,
            "stabilize" if healing.needs_stabilizing(role, patient) else "heal",
            gains,
            track.ability,
        )
        for role, track in state.ruleset.tracks.items()
        for patient in (*state.party, *[healer] * healer.foe)
        if (ability := healing.paying_pool(state.ruleset, role, healer, patient))
        if (gains := healing.worth_spending(state, role, healer, patient))
    ]
