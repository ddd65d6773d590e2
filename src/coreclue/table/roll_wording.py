"""Rolls and blows in words: a line for the GM, and one for the players that leaves out her secrets."""

from collections.abc import Sequence

from coreclue.model import events as e
from coreclue.model.attempt import (
    GM,
    Attempt,
    Challenge,
    ChaseRoll,
    ContestRound,
    HoldTogether,
    Modifier,
    ResistStun,
    StayConscious,
    Strike,
)
from coreclue.model.state import State
from coreclue.table.figures import figure, signed


def _sum(faces: Sequence[int], real: bool, parts: Sequence[Modifier]) -> str:
    dice = " + ".join(map(figure, faces))
    terms = [
        f"{dice} {'rolled' if not real else 'on a real die' if len(faces) == 1 else 'on real dice'}"
        if faces
        else "no dice"
    ]
    terms += [
        f"{'−' if part.amount < 0 else '+'} {abs(part.amount)} {part.why}" for part in parts if part.amount
    ]
    total = sum(faces) + sum(part.amount for part in parts)
    return " ".join(terms) + (f" = {figure(total)}" if len(terms) > 1 or len(faces) > 1 else "")


def _deed(attempt: Attempt, state: State) -> str:
    purpose, well = attempt.purpose, attempt.success
    if well is None:
        return f"rolls {attempt.ability}"
    if isinstance(purpose, Strike):
        return f"{'hits' if well else 'misses'} {state.characters[purpose.target].name} with {purpose.weapon}"
    if isinstance(purpose, Challenge) and not purpose.quick:
        return f"{ {'advance': 'Advances', 'hold': 'Holds', 'setback': 'takes a Setback'}[attempt.outcome] } on {attempt.ability}"
    if isinstance(purpose, StayConscious):
        return "stays conscious" if well else "passes out"
    if isinstance(purpose, ResistStun):
        return "shakes off the stun" if well else "is stunned"
    if isinstance(purpose, HoldTogether):
        return "holds it together" if well else "lets the strain show"
    return f"{'passes' if well else 'fails'} {attempt.ability}"


def roll_lines(attempt: Attempt, after: State) -> tuple[str, str]:
    purpose = attempt.purpose
    roller = after.characters[attempt.who]
    deed = f"{roller.name} {_deed(attempt, after)}"
    spent = Modifier(
        "strained" if isinstance(purpose, StayConscious | HoldTogether | ResistStun) else "spent",
        attempt.spend or 0,
    )
    # A Challenge that is settled without a die has no total for a bonus to change.
    parts = () if isinstance(purpose, Challenge) and not attempt.faces else (spent, *attempt.bonuses)
    sums = f"{deed}: {_sum(attempt.faces, attempt.real_die, parts)}"
    harder = [f"{signed(modifier.amount)} {modifier.why}" for modifier in attempt.harder]
    known = [words for words, modifier in zip(harder, attempt.harder, strict=True) if modifier.source != GM]
    unjudged = f"{sums} (Difficulty {', '.join(known)})." if known else f"{sums}."
    if attempt.difficulty is None:
        return unjudged, "" if roller.foe else unjudged
    workings = f" ({', '.join([figure(attempt.difficulty), *harder])})" if harder else ""
    whole = f"{sums}, against {figure(attempt.needed or 0)}{workings}."
    if not roller.foe:
        return (whole, whole if attempt.difficulty_is_open(after.ruleset) and known == harder else unjudged)
    other = (
        purpose.target
        if isinstance(purpose, Strike)
        else purpose.other.who
        if isinstance(purpose, ContestRound)
        else ""
    )
    in_sight = other and not roller.hidden and not after.characters[other].hidden
    if isinstance(purpose, ChaseRoll):
        # Which ability a foe has is for the GM alone.
        deed, in_sight = (
            f"{roller.name} {'keeps up the pace' if attempt.success else 'falters'}",
            not roller.hidden,
        )
    return (whole, f"{deed}." if in_sight else "")


def hit_lines(event: e.Hit, after: State) -> tuple[str, str]:
    if not event.die:
        # A Stitch changing the last blow, which has a line of its own.
        return "", ""
    rolled = f"Damage: {_sum([event.die], event.real_die, event.modifiers)}"
    armor = after.ruleset.defenses[event.track].armor_name if event.track else "armor"
    whole = f"{rolled}, less {event.armor} {armor}." if event.armor else f"{rolled}."
    if after.characters[event.who].foe:
        return whole, ""
    return (whole, f"{rolled}." if after.characters[event.target].foe else whole)
