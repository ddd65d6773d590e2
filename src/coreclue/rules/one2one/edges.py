"""Spending an Edge on a Challenge or Quick Test: at most one each."""

from coreclue.model.attempt import Attempt, Challenge
from coreclue.model.character import Effect
from coreclue.model.effect import Action, Rule, Trigger
from coreclue.model.errors import Refusal
from coreclue.model.names import find
from coreclue.model.state import State
from coreclue.model.steps import Steps
from coreclue.rules.effects import hand, running, triggers
from coreclue.rules.effects.evaluate import Evaluator
from coreclue.rules.effects.happening import Happening
from coreclue.rules.play import Play

_A_DIE = Rule(on=Trigger(spend=("any",)), do=(Action(simply="extra die"),))


def _at_once(action: Action) -> bool:
    return action.simply == "extra die" or action.kind in ("bonus", "outcome")


def _suits(trigger: Trigger, attempt: Attempt, facts: Evaluator) -> bool:
    """Whether an Edge can be spent this way now. One for a given outcome needs the Challenge heading for it."""
    assert isinstance(attempt.purpose, Challenge)
    under_way = bool(attempt.faces or attempt.verdict or not attempt.purpose.dice)
    timely = trigger.result is None or (under_way and trigger.result == attempt.outcome)
    return bool(trigger.spend) and timely and triggers.fits(trigger, attempt, facts)


def ways(state: State, attempt: Attempt, effect: Effect) -> list[Rule]:
    assert isinstance(attempt.purpose, Challenge) and effect.card
    facts = Evaluator(state, state.characters[attempt.who], effect)
    rules = [
        rule
        for _, rule, part, trigger in triggers.awaited(effect)
        if part == "on" and _suits(trigger, attempt, facts) and facts.allows(rule, given_fact=True)
    ]
    if not rules and find(effect.card.title, attempt.purpose.also_edges):
        rules = [_A_DIE]
    # Dice and bonuses cannot beat an automatic Setback.
    return [rule for rule in rules if not attempt.verdict or any(action.outcome for action in rule.do)]


def usable(state: State, attempt: Attempt) -> list[tuple[Effect, list[Rule]]]:
    assert isinstance(attempt.purpose, Challenge)
    held = [] if attempt.purpose.edge else state.characters[attempt.who].hand
    return [(effect, rules) for effect, _ in held if (rules := ways(state, attempt, effect))]


def spend(play: Play, attempt: Attempt, effect: Effect, option: int | None) -> Attempt:
    """Spends the Edge. Its die or bonus comes now, and anything else that it does, after the Challenge."""
    assert isinstance(attempt.purpose, Challenge) and effect.card
    rules, title = ways(play.state, attempt, effect), effect.card.title
    if effect.card.deck != "edge":
        raise Refusal("not_an_edge", f"{title} is not an Edge.")
    if attempt.purpose.edge:
        play.object("one_edge", "Only one Edge can be spent on a test.")
    # The GM may allow any Edge to be worth a die.
    if not rules:
        play.object("wrong_edge", f"{title} cannot be spent on this {attempt.ability} test.")
    if (option or 1) > len(rules or [_A_DIE]):
        raise Refusal("wrong_choice", f"{title} has no option {option}.")
    rule = (rules or [_A_DIE])[(option or 1) - 1]
    steps = Steps(attempt.who, (), title, attempt.who, effect, spent=True)
    play.say(f"{play[attempt.who].name} spends {title}.")
    hand.discard(play, attempt.who, effect, intercepted=False)
    buying = Happening("test", phase="before", attempt=attempt, amount=0)
    running.run(play, steps.first(*filter(_at_once, rule.do)), buying)
    later = steps.first(*(action for action in rule.do if not _at_once(action)))
    assert buying.attempt
    # A standing bonus ends when its Edge is spent.
    bonuses = (
        *(bonus for bonus in attempt.bonuses if bonus.source != effect.id),
        *buying.attempt.bonuses[len(attempt.bonuses) :],
    )
    purpose = attempt.purpose.but(edge=later, edge_dice=attempt.purpose.edge_dice + buying.amount)
    return buying.attempt.but(purpose=purpose, bonuses=bonuses)
