"""A hand of cards: what each is doing now, how to be rid of it, and what could be done for the others."""

from typing import Any

from coreclue.model.character import Character, Effect
from coreclue.model.effect import Card, DeckName, Rule, Trigger
from coreclue.model.state import State
from coreclue.rules import conditions, pushes
from coreclue.rules.actions import Action
from coreclue.rules.effects import active_rules, offers, phrases, text, triggers
from coreclue.rules.effects.evaluate import Reckoning, is_open
from coreclue.rules.one2one import problems
from coreclue.table.wording import duration, signed
from coreclue.views.base import View


class FactView(View):
    text: str
    holds: bool


class CardView(View):
    id: str
    title: str
    deck: DeckName
    tags: list[str]
    story: str
    now: list[str]
    way_out: list[str]
    later: list[str]
    taps: list[Action]
    facts: list[FactView]


class CureView(View):
    """Aid that this character could give to someone's card: a `test` to roll, or a spend or Push to tap."""

    patient: str
    title: str
    label: str
    command: dict[str, Any]
    test: bool
    most: int


class HandView(View):
    # None in a game without them.
    pushes: int | None
    cards: list[CardView]
    burdens: list[str]
    warning: str | None
    cures: list[CureView]
    lucky: list[Action]


def hand_view(state: State, holder: Character) -> HandView:
    ruleset, final = state.ruleset, active_rules.final_at(state)
    alive = not holder.foe and not conditions.gone(ruleset, holder)
    decks: dict[DeckName, str] = (
        {"injury": "Injuries", "shock": "Shocks"} if ruleset.system.harm_cards and alive else {}
    )
    loads = {deck: active_rules.burden(state, holder, deck) for deck in decks}
    brink = [phrases.DECKS[deck] for deck, load in loads.items() if load >= final - 1]
    return HandView(
        pushes=holder.pushes if ruleset.switches.pushes and not holder.foe else None,
        cards=[_card(state, holder, effect, card) for effect, card in holder.cards],
        burdens=[f"{decks[deck]} {load} of {final}" for deck, load in loads.items()],
        warning=f"One more {' or '.join(brink)} is the end" if brink else None,
        cures=_cures(state, holder) if alive else [],
        lucky=_lucky(state, holder) if alive and ruleset.switches.pushes else [],
    )


def _ends_it(rule: Rule) -> bool:
    started = (action for each in rule.with_started() for action in each.actions())
    return any(
        action.trade or action.simply in ("discard", "discard all copies", "trade back", "pass on")
        for action in started
    )


def _card(state: State, holder: Character, effect: Effect, card: Card) -> CardView:
    facts = Reckoning(state, holder, effect)
    waits = {
        (place, part): _wait(facts, place, part, trigger)
        for place, _, part, trigger in triggers.awaited(effect)
    }
    now: list[str] = []
    way_out: list[str] = []
    later: list[str] = []
    for place, rule in enumerate(card.rules):
        if effect.progress.get(f"{place}.closed") or (rule.on and rule.on.at == "gained"):
            continue
        is_on = is_open(effect, place, rule)
        left = rule.but(after=rule.after[effect.progress.get(f"{place}.step", 0) :])
        worth = f" Now {signed(facts.amount(rule.modify))}." if isinstance(rule.modify, str) else ""
        line = text.rule_text(left) + worth + "".join(wait for (at, _), wait in waits.items() if at == place)
        (way_out if _ends_it(rule) else now if is_on and (rule.on or facts.allows(rule)) else later).append(
            line
        )
    tags = (
        ["Continuity"] * card.continuity
        + ["Injury and Shock"] * card.combo
        + ["lingering"] * effect.lingering
    )
    tags += [tag.title() for tag in card.tags] + [f"X is {effect.noted}"] * bool(effect.noted)
    circumstances = [FactView(fact, fact in effect.facts) for fact in offers.facts_of(effect)]
    return CardView(
        effect.id,
        card.title,
        card.deck,
        tags,
        card.story,
        now,
        way_out,
        later,
        _taps(state, holder, effect),
        circumstances,
    )


def _wait(facts: Reckoning, place: int, part: str, trigger: Trigger) -> str:
    """Time at the table is left out: it moves with the GM's secret actions too."""
    done = facts.effect.progress.get(f"{place}.{part}", 0) if facts.effect else 0
    left = triggers.needed(trigger, facts) - done
    if done <= 0 or trigger.table_minutes:
        return ""
    return f" ({duration(left) if trigger.world_minutes else left} to go.)"


def _taps(state: State, holder: Character, effect: Effect) -> list[Action]:
    if conditions.gone(state.ruleset, holder):
        return []
    target = {"who": holder.name, "card": effect.id}
    taps = [
        Action(o.label.rstrip("."), {"do": "use_card", "label": o.label} | target, o.objection)
        for o in offers.offers(state, holder, effect)
    ]
    if effect in problems.problems(holder) and not problems.time_objection(state, holder, effect):
        taps.append(Action("Take Time", {"do": "take_time"} | target))
    return taps


def _cures(state: State, healer: Character) -> list[CureView]:
    ruleset, views = state.ruleset, []
    for patient in (character for character in state.party if not conditions.gone(ruleset, character)):
        for effect, card in patient.hand:
            facts = Reckoning(state, patient, effect)
            for cure in (
                cure for cure in offers.cures(state, patient, effect) if cure.own or patient.id != healer.id
            ):
                named = [name for name in cure.aid if ruleset.known(name) and not cure.pushed]
                for ability in [name for name in healer.ratings if ruleset.among(name, cure.aid)] or named:
                    command = {"who": healer.name, "ability": ability, "for": patient.name, "card": effect.id}
                    if how := _how(state, healer, ability, cure, facts):
                        pool = max(healer.pool(ruleset, ability), 0)
                        views.append(
                            CureView(
                                patient.name,
                                card.title,
                                how[0],
                                command | how[1],
                                how[1]["do"] == "test",
                                pool,
                            )
                        )
    return views


def _how(
    state: State, healer: Character, ability: str, cure: Trigger, facts: Reckoning
) -> tuple[str, dict[str, Any]] | None:
    if cure.pushed:
        return None if pushes.objection(state, healer, ability) else (f"Push {ability}", {"do": "push"})
    if cure.points is not None:
        points = max(facts.amount(cure.points), 1)
        return (
            (f"Spend {points} {ability}", {"do": "spend", "points": points})
            if healer.pool(state.ruleset, ability) >= points
            else None
        )
    return (
        f"{ability} test{'' if cure.difficulty is None else f', Difficulty {facts.amount(cure.difficulty)}'}",
        {"do": "test"},
    )


def _lucky(state: State, holder: Character) -> list[Action]:
    name = state.ruleset.system.plain_push
    push = {"do": "push", "who": holder.name}
    taps = [Action(f"Push for {name}", push, pushes.objection(state, holder, ""))]
    taps += [
        Action(f"Spend {card.title} on {name}", push | {"edge": e.id})
        for e, card in holder.hand
        if card.deck == "edge"
    ]
    for source in state.mystery.sources:
        sheet = source.sheet
        taps += [
            Action(
                f"Push {a} through {sheet.name}", push | {"ability": a}, pushes.objection(state, holder, a)
            )
            for a in sheet.ratings
        ]
    return taps
