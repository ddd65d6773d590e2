"""What a held card offers at a tap: uses, things that may have happened, and aid from others."""

from dataclasses import dataclass

from coreclue.model.character import Character, Effect
from coreclue.model.effect import Action, Rule, Trigger
from coreclue.model.state import State
from coreclue.model.steps import Steps
from coreclue.rules import attendance
from coreclue.rules.effects import active_rules, retries, running, text, triggers
from coreclue.rules.effects.evaluate import Evaluator
from coreclue.rules.effects.removal import removable


@dataclass(frozen=True)
class Offer:
    label: str
    place: int
    story: str = ""
    objection: str | None = None
    # What the tap would set off.
    actions: tuple[Action, ...] = ()


def offers(state: State, holder: Character, effect: Effect) -> list[Offer]:
    """Each thing that the card offers at a tap now, in the order that `use_card` numbers them."""
    assert effect.card
    facts = Evaluator(state, holder, effect)
    found: dict[str, Offer] = {}
    for place, rule, part, trigger in triggers.awaited(effect):
        for story in filter(None, (trigger.story, trigger.reset.story if trigger.reset else "")):
            fires = part == "on" and story == trigger.story
            if not fires or facts.allows(rule, given_fact=True):
                objection = _objection(state, holder, effect, rule.but(do=())) if fires else None
                earlier = found[story].actions if story in found else ()
                actions = (*earlier, *(rule.do if fires else ()))
                found[story] = Offer(f"This happened: {story}", place, story, objection, actions)
        if part == "on" and trigger.at == "choice" and facts.allows(rule, given_fact=True):
            given = f"if {rule.when.fact}, " if rule.when and rule.when.fact else ""
            label = text.sentence(
                given + text.deed(rule).removeprefix("you may ").removeprefix("if you wish, ")
            )
            found[str(place)] = Offer(label, place, "", _objection(state, holder, effect, rule), rule.do)
    for place, rule in enumerate(effect.card.rules):
        if effect.progress.get(f"{place}.pending") and rule.when:
            found[f"{place}.pending"] = Offer(f"That counted: {rule.when.fact}", place, actions=rule.do)
    return list(found.values())


def _objection(state: State, holder: Character, effect: Effect, rule: Rule) -> str | None:
    if not running.can_pay(state, Steps(holder.id, (), "", holder.id, effect), rule.cost):
        return f"{holder.name} cannot pay for that."
    for action in rule.do:
        if action.simply == "discard" and (ban := active_rules.discard_ban(state, holder, effect)):
            return ban
        if action.retry:
            if why := retries.objection(effect, holder, action.test, holder.pool(state.ruleset, action.test)):
                return why
            if running.waiting_on(state, effect.id):
                return "That test is waiting to be rolled."
        hands = [each for each in attendance.present(state) if (each.id == holder.id) == (action.to == "you")]
        if action.remove and not any(removable(state, each, action.remove, effect.id) for each in hands):
            return "There is no card that this could remove."
    return None


def facts_of(effect: Effect) -> list[str]:
    """The facts that can be switched on and off on this card."""
    rules = [each for rule in (effect.card.rules if effect.card else ()) for each in rule.with_started()]
    tapped = [rule for rule in rules if rule.on and (rule.on.at == "choice" or rule.on.spend)]
    asked = [rule.when for rule in rules if rule not in tapped] + [rule.unless for rule in rules]
    asked += [action.when for rule in rules for action in rule.actions()]
    return list(dict.fromkeys(condition.fact for condition in asked if condition and condition.fact))


def cures(state: State, holder: Character, effect: Effect) -> list[Trigger]:
    """The triggers for the aid that could treat this card now."""
    facts = Evaluator(state, holder, effect)
    return [
        trigger
        for _, rule, part, trigger in triggers.awaited(effect)
        if trigger.aid
        and trigger.result in (None, "success")
        and (part != "on" or facts.allows(rule, given_fact=True))
    ]
