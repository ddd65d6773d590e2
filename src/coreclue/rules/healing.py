"""First aid, stabilizing and psychological triage."""

from coreclue.model.character import Character
from coreclue.model.commands.fights import Heal
from coreclue.model.errors import Refusal
from coreclue.model.events import Remark
from coreclue.model.names import find, listed
from coreclue.model.ruleset import Ruleset
from coreclue.model.state import State
from coreclue.rules import attendance, catchall, conditions, pools
from coreclue.rules.effects import active_rules, aid
from coreclue.rules.effects.happening import Happening
from coreclue.rules.fights import turns
from coreclue.rules.play import Play, perform

STABILIZE_COST = 2


def heals(ruleset: Ruleset, ability: str) -> str | None:
    """The track that this ability mends."""
    return next((role for role, track in ruleset.tracks.items() if ruleset.same(track.healer, ability)), None)


def paying_pool(ruleset: Ruleset, role: str, healer: Character, patient: Character) -> str | None:
    """The healer's name for the pool that pays. A foe with a catchall pool and no medicine mends its own wounds with that."""
    own_wounds = role == "health" and healer.id == patient.id
    return healer.own(ruleset, ruleset.tracks[role].healer) or (
        catchall.pool_of(ruleset, healer) if own_wounds else None
    )


def rate(ruleset: Ruleset, role: str, healer: Character, patient: Character) -> int:
    track = ruleset.tracks[role]
    return track.heals_self if healer.id == patient.id else track.heals


def restored(ruleset: Ruleset, role: str, healer: Character, patient: Character, points: int) -> int:
    """What that many points give back, before the patient's own limit."""
    kit = ruleset.tracks[role].kit
    equipped = not kit or healer.foe or find(kit, (card.title for _, card in healer.hand))
    return points * (rate(ruleset, role, healer, patient) or 1) // (1 if equipped else 2)


def mendable(ruleset: Ruleset, role: str, patient: Character) -> int:
    """How many points could be restored. A medic mends only the latest fight or hazard."""
    ability = ruleset.tracks[role].ability
    ceiling = patient.rating(ruleset, ability)
    if role == "health":
        ceiling = min(ceiling, patient.marks.get("health_before", ceiling))
    return max(ceiling - patient.pool(ruleset, ability), 0)


def needs_stabilizing(role: str, patient: Character) -> bool:
    return role == "health" and patient.has("seriously_wounded") and not patient.has("stabilized")


def objection(ruleset: Ruleset, role: str, healer: Character, patient: Character) -> str | None:
    track = ruleset.tracks[role]
    if conditions.gone(ruleset, patient):
        return f"{patient.name} is beyond help."
    if not track.heals:
        return f"{track.healer} treats cards in this game, and restores no {track.ability}."
    if not rate(ruleset, role, healer, patient):
        return f"{track.healer} works only on someone else."
    if needs_stabilizing(role, patient):
        return None
    if role == "health" and patient.has("seriously_wounded"):
        return f"{patient.name} is stable already, and only time in hospital will heal them."
    # Whether a foe has anything to mend is one of its numbers.
    if not patient.foe and not mendable(ruleset, role, patient):
        older = patient.pool(ruleset, track.ability) < patient.rating(ruleset, track.ability)
        return (
            f"{patient.name}’s older wounds need rest."
            if older
            else f"{patient.name} has lost no {track.ability}."
        )
    return None


def worth_spending(state: State, role: str, healer: Character, patient: Character) -> dict[int, int]:
    """Each number of points that would do the patient more good than fewer, with what it restores."""
    ruleset = state.ruleset
    pool = healer.pool(ruleset, paying_pool(ruleset, role, healer, patient) or "")
    if pool <= 0 or conditions.cannot(ruleset, healer) or attendance.out_of_reach(state, patient):
        return {}
    if objection(ruleset, role, healer, patient):
        return {}
    if needs_stabilizing(role, patient):
        return {STABILIZE_COST: 0} if pool >= STABILIZE_COST else {}
    most, best, gains = mendable(ruleset, role, patient), 0, {}
    for points in range(1, pool + 1):
        if best >= most:
            break
        if (gain := min(restored(ruleset, role, healer, patient, points), most)) > best:
            gains[points] = best = gain
    return gains


@perform.register
def heal(command: Heal, play: Play) -> None:
    ruleset = play.ruleset
    healer, patient = play.actor(command.who), play.named(command.target)
    ability = play.ability(healer, command.ability)
    play.object("cannot_act", turns.lost_turn(play.state, healer))
    mends_itself = healer.id == patient.id and ability == catchall.pool_of(ruleset, healer)
    role = "health" if mends_itself else heals(ruleset, ability)
    ability = (role and paying_pool(ruleset, role, healer, patient)) or ability
    care = Happening("aid", who=(patient.id,), ability=ability, healer=healer.id, points=command.points)
    restores = role is not None and not objection(ruleset, role, healer, patient)
    if not restores and _treats_a_card(play, patient, care):
        play.object("cannot_act", conditions.cannot(ruleset, healer))
        pools.pay(play, healer.id, ability, command.points)
        play.spotlight(healer.id)
        aid.give(play, care)
        turns.has_acted(play, healer.id)
        return
    if role is None:
        healers = listed([track.healer for track in ruleset.tracks.values() if track.healer], "or")
        raise Refusal("cannot_heal", f"{ability} does not heal.{f' Use {healers}.' if healers else ''}")
    play.object("cannot_act", conditions.cannot(ruleset, healer))
    overruled = objection(ruleset, role, healer, patient)
    play.object("cannot_heal", overruled)
    track = ruleset.tracks[role].ability
    play.object(
        "card_forbids",
        active_rules.objection(play.state, patient, "aid", track, f"have {track} restored by others")
        or active_rules.objection(play.state, healer, "healing", ability, f"restore {track}"),
    )
    if healer.foe != patient.foe:
        play.reveal(healer.id, patient.id)
    treats = f"{healer.name} treats {'themself' if healer.id == patient.id else patient.name}."
    play.emit(Remark("secret" if healer.foe and patient.foe else "said", treats))
    play.spotlight(healer.id)
    if needs_stabilizing(role, patient):
        _stabilize(play, healer, patient, ability, command.points)
        turns.has_acted(play, healer.id)
        return
    pools.pay(play, healer.id, ability, command.points)
    points = restored(ruleset, role, healer, patient, command.points)
    points = points if overruled else min(points, mendable(ruleset, role, patient))
    pools.refresh(play, patient.id, track, points, "heal")
    aid.give(play, care)
    turns.has_acted(play, healer.id)


def _treats_a_card(play: Play, patient: Character, care: Happening) -> bool:
    """Whether the points are what one of the patient's cards asks for."""
    in_play = not patient.foe and not conditions.gone(play.ruleset, patient)
    return in_play and bool(aid.card_helped(play.state, care))


def _stabilize(play: Play, healer: Character, patient: Character, ability: str, offered: int) -> None:
    """Stops the bleeding. It heals nothing, so any points beyond its price are kept."""
    if offered < STABILIZE_COST:
        play.object(
            "cannot_heal",
            f"{patient.name} is seriously wounded: stabilizing takes {STABILIZE_COST} {ability}.",
        )
    pools.pay(play, healer.id, ability, min(offered, STABILIZE_COST))
    pools.set_condition(play, patient.id, "stabilized", True)
