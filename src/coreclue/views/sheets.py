"""A character's sheet, with what they may do next, so that the browser needs no rules."""

from typing import Literal

from coreclue.model.attempt import Attempt
from coreclue.model.character import Character
from coreclue.model.state import State
from coreclue.rules import building, conditions, healing, pushes
from coreclue.rules.ability_tests import untestable
from coreclue.rules.fights import arms
from coreclue.views.actions import MovesView, moves_view
from coreclue.views.base import View
from coreclue.views.hands import HandView, hand_view


class PoolView(View):
    name: str
    pool: int
    rating: int


class AbilityView(PoolView):
    # The ruleset's name for it: Shooting, on a sheet that says Firearms.
    listed_as: str
    investigative: bool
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


class SheetView(View):
    name: str
    description: str
    tracks: list[PoolView]
    abilities: list[AbilityView]
    conditions: list[str]
    hit_threshold: int
    armor: int | str
    weapons: list[WeaponView]
    cannot_fight: str | None
    treatments: list[TreatmentView]
    can_help: list[HelpView]
    hand: HandView
    moves: MovesView
    # Heading and words: an occupation, a drive, languages, cherries.
    traits: list[tuple[str, str]]


def track_views(state: State, character: Character) -> list[PoolView]:
    owned = (
        character.own(state.ruleset, track.ability)
        for role, track in state.ruleset.tracks.items()
        if role in ("health", "stability") or track.bands
    )
    return [PoolView(name, character.pools[name], character.ratings[name]) for name in owned if name]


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
        weapons=_weapons(state, me),
        cannot_fight=conditions.cannot(ruleset, me, "fight"),
        treatments=treatments(state, me, patients(state)),
        can_help=can_help(state, me),
        hand=hand_view(state, me),
        moves=moves_view(state, me),
        traits=_traits(state, me),
    )


def _traits(state: State, character: Character) -> list[tuple[str, str]]:
    ruleset = state.ruleset
    kinds = (template.kind.title() for template in building.templates(ruleset, character))
    traits = [
        *zip(kinds, character.templates, strict=False),
        ("Drive", character.drive),
        *((ability, ", ".join(named)) for ability, named in character.specialities.items()),
        *((f"Trained in {name}", f"{points or ''}") for name, points in character.potential.items()),
    ]
    if not character.foe:
        traits += [
            (name, cherry.description) for name, cherry in building.cherries(ruleset, character).items()
        ]
    return [(heading, words) for heading, words in traits if words]


def ability_views(state: State, me: Character) -> list[AbilityView]:
    held = (name for name in sorted(me.ratings, key=str.casefold) if me.pools[name] or me.ratings[name])
    return [_ability(state, me, name) for name in held]


def _ability(state: State, character: Character, name: str) -> AbilityView:
    ruleset = state.ruleset
    investigative = ruleset.ability(name).investigative
    why = conditions.cannot(ruleset, character, "investigative_spend" if investigative else "act")
    counts: Literal["points", "dice", "nothing"] = "dice" if ruleset.system.dice_ratings else "points"
    if investigative and ruleset.switches.pushes:
        counts, why = "nothing", pushes.objection(state, character, name)
    return AbilityView(
        name,
        character.pools[name],
        character.ratings[name],
        listed_as=ruleset.ability(name).name,
        investigative=investigative,
        track=ruleset.goes_below_zero(name),
        testable=not untestable(ruleset, character, name),
        counts=counts,
        blocked=why,
        retry=retry(character, name),
        heals=bool(healing.heals(ruleset, name)),
    )


def retry(character: Character, ability: str) -> int:
    return character.failed.get(ability, -1) + 1


def _weapons(state: State, character: Character) -> list[WeaponView]:
    ruleset = state.ruleset
    if not ruleset.system.turn_based_fights:
        return []
    views = []
    for name, weapon in arms.armory(ruleset, character).items():
        ability = arms.ability_for(ruleset, character, name)
        pool, ranged = character.pool(ruleset, ability), ruleset.same(ability, ruleset.roles.shooting)
        views.append(WeaponView(name, weapon.damage, ability, pool, ranged, name in character.weapons))
    return views


def patients(state: State) -> list[tuple[str, Character]]:
    """Investigators with something to mend, each with the track that it is on."""
    return [(role, c) for role in state.ruleset.tracks for c in state.party if is_patient(state, role, c)]


def is_patient(state: State, role: str, character: Character) -> bool:
    return bool(
        healing.mendable(state.ruleset, role, character) or healing.needs_stabilizing(role, character)
    )


def treatments(state: State, me: Character, patients: list[tuple[str, Character]]) -> list[TreatmentView]:
    return [view for role, patient in patients for view in _treatment(state, role, me, patient)]


def _treatment(state: State, role: str, healer: Character, patient: Character) -> list[TreatmentView]:
    """One, or none."""
    ruleset, track = state.ruleset, state.ruleset.tracks[role]
    ability = healer.own(ruleset, track.healer)
    if not ability or conditions.cannot(ruleset, healer) or healing.objection(ruleset, role, healer, patient):
        return []
    pool = healer.pools[ability]
    if healing.needs_stabilizing(role, patient):
        view = TreatmentView(ability, patient.name, "stabilize", {healing.STABILIZE_COST: 0}, track.ability)
        return [view] if pool >= healing.STABILIZE_COST else []
    most, gains = healing.mendable(ruleset, role, patient), dict[int, int]()
    best = 0
    for points in range(1, pool + 1):
        if best >= most:
            break
        if (gain := min(healing.restored(ruleset, role, healer, patient, points), most)) > best:
            gains[points] = best = gain
    return [TreatmentView(ability, patient.name, "heal", gains, track.ability)] if gains else []


def can_help(state: State, me: Character) -> list[HelpView]:
    if me.foe:
        return []
    offers: dict[str, HelpView] = {}
    for prompt in state.prompts.values():
        attempt = prompt.paused
        if isinstance(attempt, Attempt) and prompt.kind == "test" and prompt.who not in (me.id, *offers):
            taking_part = any(helper.who == me.id for helper in attempt.helpers)
            most = (
                0
                if taking_part or conditions.cannot(state.ruleset, me)
                else me.pool(state.ruleset, attempt.ability)
            )
            offers[prompt.who] = HelpView(state.characters[prompt.who].name, attempt.ability, most)
    # The first point adds nothing, so one is no help.
    return [offer for offer in offers.values() if offer.most > 1]
