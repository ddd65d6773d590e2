"""Whether a happening is one that a trigger is waiting for."""

from collections.abc import Iterator

from coreclue.model.attempt import Attempt, Strike
from coreclue.model.character import Effect
from coreclue.model.effect import Rule, Trigger
from coreclue.model.names import fold
from coreclue.rules.effects import active_rules
from coreclue.rules.effects.evaluate import Evaluator
from coreclue.rules.effects.happening import Happening, Phase


def awaited(effect: Effect) -> Iterator[tuple[int, Rule, str, Trigger]]:
    """Each trigger that the card is listening for now, with its rule, and its part there: after, on or until."""
    for place, rule in enumerate(effect.card.rules if effect.card else ()):
        step = effect.progress.get(f"{place}.step", 0)
        if effect.progress.get(f"{place}.closed"):
            continue
        if step < len(rule.after):
            yield place, rule, "after", rule.after[step]
            continue
        if rule.on and not effect.progress.get(f"{place}.used"):
            yield place, rule, "on", rule.on
        if rule.until:
            yield place, rule, "until", rule.until


def needed(trigger: Trigger, facts: Evaluator) -> int:
    length = trigger.intervals or trigger.world_minutes or trigger.table_minutes or 1
    return length * max(facts.amount(trigger.times), 1)


def repeats(trigger: Trigger) -> bool:
    timed = trigger.intervals or trigger.world_minutes or trigger.table_minutes
    return trigger.every or not (timed or trigger.times != 1)


def phase_of(rule: Rule, part: str, trigger: Trigger) -> Phase:
    """The phase in which a trigger fires. A rule that changes a test goes early, so the rest see the result."""
    if trigger.before:
        return "before"
    kinds = {action.kind for action in rule.actions()} if part == "on" and trigger.test else set()
    if "die_counts_as" in kinds:
        return "die"
    return "result" if kinds & {"margin", "worsen", "outcome", "bonus"} else "after"


def matches(trigger: Trigger, happening: Happening, facts: Evaluator) -> bool:
    if not _whose(trigger, happening, facts):
        return False
    ruleset = facts.state.ruleset
    match happening.kind:
        case "at":
            return (
                happening.at == ("interval" if trigger.intervals else trigger.at)
                and (happening.core or not trigger.core)
                and (
                    not trigger.using
                    or bool(happening.ability and ruleset.among(happening.ability, trigger.using))
                )
            )
        case "minutes":
            return trigger.world_minutes > 0
        case "table_minutes":
            return trigger.table_minutes > 0
        case "story":
            return trigger.story == happening.story
        case "push":
            return bool(trigger.push) and ruleset.among(happening.ability, trigger.push)
        case "card":
            return _card(trigger, happening)
        case "aid":
            return (
                bool(trigger.aid)
                and ruleset.among(happening.ability, trigger.aid)
                and _aid(trigger, happening, facts)
            )
    assert happening.attempt
    return (
        bool(trigger.test) and fits(trigger, happening.attempt, facts) and _result(trigger, happening, facts)
    )


def _whose(trigger: Trigger, happening: Happening, facts: Evaluator) -> bool:
    me = facts.you.id
    if not happening.who:
        return True
    # Of everyone else, only investigators count.
    others = (facts.state.characters.get(id) for id in happening.who)
    if me not in happening.who and all(other and other.foe for other in others):
        return False
    if trigger.by == "anyone":
        return True
    if trigger.by == "left":
        return active_rules.left_of(facts.state, me) in happening.who
    return (me in happening.who) == (trigger.by == "you")


def fits(trigger: Trigger, attempt: Attempt, facts: Evaluator) -> bool:
    return (
        facts.state.ruleset.among(attempt.ability, trigger.test or trigger.spend)
        and trigger.hazard in (None, active_rules.hazard_of(attempt))
        and (active_rules.is_challenge(attempt) or not trigger.challenge)
        and (not trigger.weapon or _is_made_with(attempt, trigger.weapon))
    )


def _is_made_with(attempt: Attempt, weapon: str) -> bool:
    return isinstance(attempt.purpose, Strike) and fold(attempt.purpose.weapon) == fold(weapon)


def _result(trigger: Trigger, happening: Happening, facts: Evaluator) -> bool:
    attempt = happening.attempt
    assert attempt
    face = happening.face or attempt.die or 0
    if trigger.die not in (None, face, "odd" if face % 2 else "even"):
        return False
    bounded = trigger.margin_at_least is not None or trigger.margin_at_most is not None
    if trigger.result in (None, "attempt") and not bounded and not trigger.but_for_this_card:
        return True
    if attempt.success is None or happening.phase in ("before", "die"):
        return False
    own = sum(bonus.amount for bonus in attempt.bonuses if facts.effect and bonus.source == facts.effect.id)
    if trigger.but_for_this_card and (attempt.margin - own >= 0) == attempt.success:
        return False
    results = (None, "attempt", "success" if attempt.success else "failure", attempt.outcome)
    return trigger.result in results and _within(trigger, attempt.margin)


def _within(trigger: Trigger, margin: int) -> bool:
    return abs(margin) >= (trigger.margin_at_least or 0) and (
        trigger.margin_at_most is None or abs(margin) <= trigger.margin_at_most
    )


def aid_margin(trigger: Trigger, attempt: Attempt, facts: Evaluator) -> int:
    """The margin of a treatment against the card's own Difficulty, whatever the GM called the test at."""
    return attempt.margin if trigger.difficulty is None else attempt.total - facts.amount(trigger.difficulty)


def _aid(trigger: Trigger, happening: Happening, facts: Evaluator) -> bool:
    if (happening.healer == facts.you.id and not trigger.own) or trigger.pushed != happening.pushed:
        return False
    treated = bool(facts.effect and happening.treats == facts.effect.id)
    if trigger.pushed:
        return treated
    if trigger.points is not None:
        return (treated or trigger.result == "attempt") and (happening.points or 0) >= facts.amount(
            trigger.points
        )
    if happening.attempt is None:
        return trigger.result == "attempt"
    if trigger.result in ("attempt", "failure"):
        return trigger.result == "attempt" or not happening.attempt.success
    margin = aid_margin(trigger, happening.attempt, facts)
    return treated and margin >= 0 and _within(trigger, margin)


def _card(trigger: Trigger, happening: Happening) -> bool:
    effect = happening.card
    assert effect and effect.card
    decks = (None, effect.card.deck, *(("injury", "shock") if effect.card.combo else ()))
    # A title's blanks may have been filled in, so only what follows them has to match.
    named = fold(effect.card.title).endswith(fold(trigger.title.rpartition("]]")[2].rpartition(": ")[2]))
    return (
        trigger.card == ("gained" if happening.gained else "discarded")
        and trigger.deck in decks
        and named
        and (effect.major or not trigger.major)
    )
