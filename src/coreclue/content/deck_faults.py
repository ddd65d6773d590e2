"""Checks that every card, ability and sum that a deck mentions exists, and that each rule can do something."""

from collections.abc import Iterable, Iterator

from coreclue.model import amounts
from coreclue.model.deck import Deck, Hazard
from coreclue.model.effect import ACTION_KINDS, TRIGGER_KINDS, Action, Amount, Card, Condition, Rule, Trigger
from coreclue.model.names import did_you_mean, find, listed
from coreclue.model.ruleset import Ruleset

Faults = Iterator[str]
_POOL_WORDS = ("Pushes", "tested", "highest", "lowest")
_DURING_A_TEST = ("bonus", "worsen", "margin", "die_counts_as", "outcome")


def deck_faults(own: Deck, whole: Deck, ruleset: Ruleset) -> Iterator[tuple[str, str]]:
    """Each faulty entry of `own`, by name, with what is wrong. It may refer to anything in `whole`."""
    check = _Checker(whole, ruleset)
    for card in own.cards.values():
        yield from ((card.title, fault) for fault in check.card(card))
    for foe in own.foes.values():
        objectives = (name for adjustment in foe.adjustments for name in adjustment.objectives)
        yield from (
            (foe.name, fault)
            for fault in (*check.cards((foe.minor, foe.major)), *check.objectives(objectives))
        )
    for hazard in own.hazards.values():
        yield from ((hazard.name, f) for f in (*check.hazard(hazard), *check.ability(hazard.ability)))


class _Checker:
    def __init__(self, deck: Deck, ruleset: Ruleset) -> None:
        self.deck, self.ruleset = deck, ruleset
        self.groups = (
            "any",
            "General",
            "Investigative",
            *{ability.category for ability in ruleset.catalogue},
        )

    def card(self, card: Card) -> Faults:
        for rule in (each for written in card.rules for each in written.with_started()):
            shapeless = [
                fault for action in rule.actions() for fault in _one_kind(action, ACTION_KINDS, "action")
            ]
            yield from shapeless or self.rule(rule)

    def hazard(self, hazard: Hazard) -> Faults:
        if hazard.do:
            yield from self.card(
                Card(hazard.name, "affliction", (Rule(on=Trigger(at="gained"), do=hazard.do),))
            )
        else:
            yield from self.cards((hazard.minor, hazard.major))

    def rule(self, rule: Rule) -> Faults:
        standing = (
            rule.modify or rule.toll or rule.less_refreshed or rule.forbid or rule.nonlethal or rule.remind
        )
        standing = (
            standing
            or rule.counts_as is not None
            or rule.harder
            or rule.threshold
            or rule.armor
            or rule.refund
            or rule.ignores
            or rule.late_spend > 0
        )
        if bool(rule.on) != bool(rule.do) or bool(rule.on) == bool(standing):
            yield 'a rule needs either "on" with "do", or something lasting such as "modify" or "forbid".'
        if rule.ignores and rule.ignores not in self.ruleset.conditions:
            yield f'no condition is called "{rule.ignores}".{did_you_mean(rule.ignores, self.ruleset.conditions)}'
        if rule.ignores and (rule.when or rule.unless or rule.after or rule.until or rule.to != "you"):
            yield '"ignores" holds for as long as the card is held, and only for its holder.'
        if not rule.on and (rule.cost or rule.may or rule.once):
            yield '"cost", "may" and "once" need an "on".'
        if rule.on and (rule.of or rule.to != "you" or rule.hazard or rule.challenge):
            yield '"of", "to", "hazard" and "challenge" go inside "on" or "do" in a rule that has them.'
        for trigger in filter(None, (rule.on, rule.until, *rule.after)):
            yield from list(_one_kind(trigger, TRIGGER_KINDS, "trigger")) or self.trigger(trigger)
        yield from self.filters(rule.of, ("Injury", "Shock", "Stun"))
        yield from _sums(rule.modify, *(cost.pay for cost in rule.cost))
        yield from self.filters((name for cost in rule.cost for name in cost.pools), _POOL_WORDS)
        for condition in filter(None, (rule.when, rule.unless)):
            yield from self.condition(condition)
        for action in rule.actions():
            yield from self.action(action)
            if action.remove and action.remove.that and not any(each.card == "gained" for each in rule.after):
                yield '"that" needs an "after" that waits for a card to be gained.'
            if action.kind in _DURING_A_TEST and rule.may:
                yield f'a roll does not wait for "may". Make it a "choice" that starts a modifier, in place of "{action.kind}".'
            elif action.kind in _DURING_A_TEST and not (rule.on and (rule.on.test or rule.on.spend)):
                yield f'"{action.kind}" works only in a rule that is on a test.'

    def trigger(self, trigger: Trigger) -> Faults:
        yield from self.filters((*trigger.test, *trigger.spend, *trigger.aid, *trigger.push, *trigger.using))
        if (trigger.core or trigger.using) and trigger.at != "clue":
            yield '"core" and "using" go with at = "clue".'
        yield from _sums(trigger.times, trigger.difficulty, trigger.points)
        yield from self.cards([trigger.title] if trigger.title else [])
        if trigger.world_minutes < 0 or trigger.table_minutes < 0 or trigger.intervals < 0:
            yield "a length of time cannot be below 0."
        if trigger.reset:
            yield from list(_one_kind(trigger.reset, TRIGGER_KINDS, "trigger")) or self.trigger(trigger.reset)

    def condition(self, condition: Condition) -> Faults:
        yield from self.filters(filter(None, (*condition.pool, condition.has)), _POOL_WORDS)
        yield from _sums(condition.number or None)
        yield from self.objectives([condition.objective] if condition.objective else [])
        if (condition.at_first or condition.lasts) and not condition.fact:
            yield '"at_first" and "lasts" go with "fact".'
        bounded = condition.at_least is not None or condition.at_most is not None or condition.most_in_party
        if bounded != bool(condition.pool or condition.number):
            yield 'a "pool" or "number" goes with "at_least" or "at_most".'

    def action(self, action: Action) -> Faults:
        yield from self.cards(
            filter(None, (*action.trade, *action.gain, action.remove.trade_for if action.remove else ""))
        )
        yield from self.filters(
            (*action.pools, *action.free_push, *(action.remove.penalizes if action.remove else ())),
            _POOL_WORDS,
        )
        points = (
            amount for amount in (action.lose, action.regain) if action.beyond or amount not in amounts.SHARES
        )
        yield from _sums(
            *points, action.damage, action.note, action.add, action.bonus, action.plus, action.difficulty
        )
        if (action.kind in ("lose", "regain", "lose_rating", "stability")) != bool(action.pools):
            yield '"lose", "regain", "lose_rating" and "stability" go with "from".'
        if action.test or action.lend:
            yield from self.ability(action.test or action.lend)
        if action.condition and action.condition not in self.ruleset.conditions:
            yield f'no condition is called "{action.condition}".{did_you_mean(action.condition, self.ruleset.conditions)}'
        if action.when:
            yield from self.condition(action.when)
        for branch in action.roll or {}:
            try:
                amounts.faces(branch)
            except ValueError:
                yield f'a roll cannot come up "{branch}". Use odd, even, a face, "1-2" or "5+".'

    def cards(self, names: Iterable[str]) -> Faults:
        for name in names:
            if not self.deck.card(name):
                yield f'no card is called "{name}".{did_you_mean(name, self.deck.titles())}'

    def objectives(self, names: Iterable[str]) -> Faults:
        known = self.ruleset.quickshock.objectives
        for name in names:
            if not find(name, known):
                yield f'no objective is called "{name}".{did_you_mean(name, known)}'

    def ability(self, name: str) -> Faults:
        if not self.ruleset.known(name):
            yield f'no ability is called "{name}".{did_you_mean(name, self.ruleset.spellings())}'

    def filters(self, names: Iterable[str], also: tuple[str, ...] = ()) -> Faults:
        for name in (name.removeprefix("not ") for name in names):
            if name not in (*self.groups, *also):
                yield from self.ability(name)


def _one_kind(value: Trigger | Action, kinds: tuple[str, ...], noun: str) -> Faults:
    unset = (None, (), "", 0) if noun == "trigger" else (None, (), "")
    given = [kind for kind in kinds if getattr(value, kind) not in unset]
    if len(given) != 1:
        yield f"each {noun} is one thing, and this has {listed(given) or 'none'}. Make it a list of separate ones."


def _sums(*given: Amount | None) -> Faults:
    for amount in given:
        try:
            amounts.terms(amount or 0)
        except ValueError as error:
            yield f'"{error}" is not a number. A sum may use {listed(list(amounts.WORDS))}.'
