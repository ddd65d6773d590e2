"""What a character may do now with the cards in their hand, with other people's cards, and with their Pushes."""

from collections.abc import Iterator
from typing import Any

import msgspec

from coreclue.model.character import Character, Effect
from coreclue.model.effect import Trigger
from coreclue.model.state import State
from coreclue.rules import attendance, conditions, pushes
from coreclue.rules.actions import Action
from coreclue.rules.effects import active_rules, consequences, offers, retries
from coreclue.rules.effects.evaluate import Evaluator
from coreclue.rules.one2one import problems


class Cure(msgspec.Struct, frozen=True):
    """Aid that a character could give to someone's card: a `test` to roll, or a spend or Push to tap."""

    patient: str
    title: str
    label: str
    command: dict[str, Any]
    test: bool = False
    # For a test, the least and most that can be spent, and why it cannot be tried again.
    least: int = 0
    most: int = 0
    objection: str | None = None
    # For a Push that several abilities could make: which ones. The command has the first.
    abilities: tuple[str, ...] = ()


def card_actions(state: State, holder: Character, effect: Effect) -> list[Action]:
    """The card's own uses, and Taking Time against it."""
    if attendance.absence(state, holder):
        return []
    target = {"who": holder.name, "card": effect.id}
    actions = [
        Action(
            offer.label.rstrip("."),
            {"do": "use_card", "label": offer.label} | target,
            offer.objection,
            tuple(consequences.of_actions(state, holder, effect, offer.actions)),
        )
        for offer in offers.offers(state, holder, effect)
    ]
    if effect in problems.problems(holder) and not problems.time_objection(state, holder, effect):
        actions.append(Action("Take Time", {"do": "take_time"} | target))
    return actions


def cures(state: State, healer: Character) -> list[Cure]:
    """The aid that this character could give to each card that anyone here holds."""
    if healer.foe or attendance.absence(state, healer) or conditions.cannot(state.ruleset, healer):
        return []
    return [
        cure
        for patient in attendance.present(state)
        for effect, _ in patient.hand
        for trigger in offers.cures(state, patient, effect)
        if trigger.own or patient.id != healer.id
        for cure in _ways_to_give(Evaluator(state, patient, effect), healer, trigger)
    ]


def _ways_to_give(facts: Evaluator, healer: Character, trigger: Trigger) -> Iterator[Cure]:
    state, ruleset, effect = facts.state, facts.state.ruleset, facts.effect
    assert effect and effect.card
    patient, title = facts.you.name, effect.card.title
    target = {"who": healer.name, "for": patient, "card": effect.id}
    theirs = [name for name in healer.ratings if ruleset.among(name, trigger.aid)]
    if trigger.pushed:
        if able := tuple(name for name in theirs if not pushes.objection(state, healer, name)):
            label = f"Push {able[0]}" if len(able) == 1 else "Make a Push"
            yield Cure(patient, title, label, target | {"do": "push", "ability": able[0]}, abilities=able)
        return
    for ability in theirs or [name for name in trigger.aid if ruleset.known(name)]:
        pool, command = max(healer.pool(ruleset, ability), 0), target | {"ability": ability}
        if trigger.points is not None:
            points = max(facts.amount(trigger.points), 1)
            if pool >= points and not active_rules.spend_ban(state, healer, ability, points):
                yield Cure(
                    patient, title, f"Spend {points} {ability}", command | {"do": "spend", "points": points}
                )
        elif not active_rules.banned_by(state, healer, "tests", ability):
            difficulty = (
                "" if trigger.difficulty is None else f", Difficulty {facts.amount(trigger.difficulty)}"
            )
            yield Cure(
                patient,
                title,
                f"{ability} test{difficulty}",
                command | {"do": "test"},
                test=True,
                least=retries.least_spend(effect, healer.id),
                most=pool,
                objection=retries.objection(effect, healer, ability, pool),
            )


def lucky_breaks(state: State, holder: Character) -> list[Action]:
    """The ways to buy a convenient fact or a Lucky Break: a Push with no ability, or any Edge."""
    if holder.foe or not state.ruleset.switches.pushes or attendance.absence(state, holder):
        return []
    name, push = state.ruleset.system.plain_push, {"do": "push", "who": holder.name}
    edges = ((effect, card) for effect, card in holder.hand if card.deck == "edge")
    return [
        Action(f"Push for {name}", push, pushes.objection(state, holder, "")),
        *(Action(f"Spend {card.title} on {name}", push | {"edge": effect.id}) for effect, card in edges),
    ]


def source_pushes(state: State, detective: Character) -> dict[str, list[Action]]:
    """For each Source by name, a Push with each of their abilities."""
    if detective.foe or not state.ruleset.system.solo:
        return {}
    push = {"do": "push", "who": detective.name}
    return {
        source.sheet.name: [
            Action(ability, push | {"ability": ability}, pushes.objection(state, detective, ability))
            for ability in source.sheet.ratings
            if state.ruleset.ability(ability).investigative
        ]
        for source in state.sources
    }
