"""A character's sheet, with what they may do next, so that the browser needs no rules."""

from typing import Any, Literal

from msgspec.structs import replace

from coreclue.model.attempt import Attempt
from coreclue.model.character import Character
from coreclue.model.state import State
from coreclue.rules import building, conditions, healing, pushes
from coreclue.rules.fights import arms
from coreclue.rules.tests import untestable
from coreclue.table import replies
from coreclue.table.reuse import Reuse
from coreclue.table.views.base import View
from coreclue.table.views.hands import HandView, hand_view
from coreclue.table.views.moves import MovesView, moves_view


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


def numbers_of(character: Character, reuse: Reuse) -> dict[str, Any]:
    return reuse.part(("numbers", character.id), character, replies.numbers, character)


def tracks_of(state: State, character: Character, reuse: Reuse) -> list[PoolView]:
    return reuse.of(character, track_views, reuse.pools(character, reuse.tracks))


def sheet_view(state: State, character: Character, reuse: Reuse) -> SheetView:
    return reuse.once(("sheet", character.id), _sheet, state, character, reuse)


def _sheet(state: State, me: Character, reuse: Reuse) -> SheetView:
    """Most commands change one character, and for the others at most what they could do to help."""
    moment, wounds = reuse.once("around", _around, state, reuse)
    own = reuse.part(("own", me.id), (me, moment, reuse.cards), _own_part, state, me, moment, reuse)
    aid = reuse.part(("aid", me.id), (me, wounds), _aid, state, me, wounds, reuse)
    can_help = _can_help(state, me) if state.prompts and not me.foe else []
    return reuse.part(("sheet", me.id), (own, aid, can_help), _whole, own, aid, can_help)


def _around(state: State, reuse: Reuse) -> tuple[object, list[object]]:
    """What a character's moves rest on, and what their treatments do."""
    moment = state if state.ruleset.switches.stitches else (state.case.flags, state.fight, reuse.settled)
    wounds = [reuse.part(("wounds", c.id), c, _wounds, c, reuse) for c in reuse.party]
    return moment, wounds


def _wounds(patient: Character, reuse: Reuse) -> object:
    return reuse.settled[patient.id], reuse.pools(patient, reuse.tracks), patient.marks.get("health_before")


def _aid(state: State, me: Character, wounds: list[object], reuse: Reuse) -> list[TreatmentView]:
    tracks, views = state.ruleset.tracks, []
    pools = reuse.pools(me, tuple(track.healer for track in tracks.values()))
    for role, pool in zip(tracks, pools, strict=True):
        healer = reuse.settled[me.id], pool, me.effects
        for patient, wound in zip(reuse.party, wounds, strict=True) if pool else ():
            views += reuse.part(
                (role, me.id, patient.id), (healer, wound), _treatment, state, role, me, patient
            )
    return views


def _whole(own: SheetView, treatments: list[TreatmentView], can_help: list[HelpView]) -> SheetView:
    return replace(own, treatments=treatments, can_help=can_help)


def _own_part(state: State, me: Character, moment: object, reuse: Reuse) -> SheetView:
    ruleset, settled = state.ruleset, reuse.settled[me.id]
    pushable = reuse.cards if ruleset.switches.pushes else None
    labels, cannot_fight, traits = reuse.of(me, _described)
    return SheetView(
        name=me.name,
        description=me.description,
        tracks=tracks_of(state, me, reuse),
        abilities=reuse.part(
            ("abilities", me.id), (settled, me.pools, me.failed, pushable), _abilities, state, me, reuse
        ),
        conditions=labels,
        hit_threshold=reuse.of(me, arms.threshold_now, reuse.cards),
        armor=me.armor,
        weapons=reuse.of(me, _weapons, reuse.pools(me, (ruleset.roles.melee, ruleset.roles.shooting))),
        cannot_fight=cannot_fight,
        treatments=[],
        can_help=[],
        hand=reuse.of(me, hand_view, reuse.cards),
        moves=reuse.of(me, moves_view, me.pools, moment),
        traits=traits,
    )


def _described(state: State, me: Character) -> tuple[list[str], str | None, list[tuple[str, str]]]:
    ruleset = state.ruleset
    return conditions.labels(ruleset, me), conditions.cannot(ruleset, me, "fight"), _traits(state, me)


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


def _abilities(state: State, me: Character, reuse: Reuse) -> list[AbilityView]:
    basis = reuse.settled[me.id], reuse.cards if state.ruleset.switches.pushes else None
    return [
        reuse.part(
            (name, me.id, AbilityView),
            (basis, me.pools[name], me.failed.get(name)),
            _ability,
            state,
            me,
            name,
        )
        for name in sorted(me.ratings, key=str.casefold)
        if me.pools[name] or me.ratings[name]
    ]


def _ability(state: State, character: Character, name: str) -> AbilityView:
    ruleset = state.ruleset
    investigative = ruleset.ability(name).investigative
    why = conditions.cannot(ruleset, character, "investigative_spend" if investigative else "act")
    counts: Literal["points", "dice", "nothing"] = "dice" if ruleset.game == "one-2-one" else "points"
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
        retry=character.failed.get(name, -1) + 1,
        heals=bool(healing.heals(ruleset, name)),
    )


def _weapons(state: State, character: Character) -> list[WeaponView]:
    ruleset = state.ruleset
    if ruleset.game != "standard":
        return []
    owned = {
        role: character.own(ruleset, role) or role for role in (ruleset.roles.melee, ruleset.roles.shooting)
    }
    views = []
    for name, weapon in arms.armory(ruleset, character).items():
        role = arms.ability_for(ruleset, weapon)
        pool, ranged = character.pools.get(owned[role], 0), role == ruleset.roles.shooting
        views.append(WeaponView(name, weapon.damage, owned[role], pool, ranged, name in character.weapons))
    return views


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
    for points in range(1, pool + 1):
        gain = min(healing.restored(ruleset, role, healer, patient, points), most)
        if gain > max(gains.values(), default=0):
            gains[points] = gain
    return [TreatmentView(ability, patient.name, "heal", gains, track.ability)] if gains else []


def _can_help(state: State, me: Character) -> list[HelpView]:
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
