"""A card's text, written from its rules so that the two cannot disagree."""

from coreclue.model.deck import Hazard
from coreclue.model.effect import Action, Card, Rule, Trigger, show_blanks
from coreclue.model.names import listed
from coreclue.rules.effects import phrases as say
from coreclue.rules.effects.action_text import CANCELLED, SUBJECTS, WORDINGS, lower
from coreclue.rules.effects.action_text import actions_text as actions_text

_ONCE = {
    "ever": "once only",
    "round": "once a round",
    "scene": "once a scene",
    "interval": "once an interval",
    "session": "once a session",
    "fight": "once a fight",
    "scenario": "once a scenario",
}
_PERIODS = {"scene end": "scene", "session end": "session", "scenario end": "scenario"}
_LATER = ((Trigger(at="scenario end"),), (Trigger(at="scenario start"),))
# "You may discard…" reads on; "you may +1 to…" and "you may this becomes…" do not.
_VERBS = (
    "discard", "trade", "roll", "make", "lose", "regain", "take", "give", "choose", "Counter", "gain", "refresh",
)  # fmt: skip


def card_text(card: Card) -> str:
    kinds = (
        ["Counts as both an Injury and a Shock."]
        if card.combo and not any(r.counts_as and not r.when for r in card.rules)
        else []
    )
    actions = [action for rule in card.rules for each in rule.with_started() for action in each.actions()]
    sets_first = any(
        rule.on == Trigger(at="gained") and any(a.note is not None for a in rule.actions())
        for rule in card.rules
    )
    kinds += ["X starts at 0."] if not sets_first and any(a.kind in ("note", "add") for a in actions) else []
    sentences = [show_blanks(card.story), *kinds, *map(rule_text, card.rules)]
    return " ".join(filter(None, sentences)) or (
        "It does nothing but count toward your Final card."
        if card.deck in ("injury", "shock")
        else "It has no rules of its own."
    )


def hazard_text(hazard: Hazard) -> str:
    if not hazard.do:
        return f"{hazard.ability} {hazard.difficulty}; {hazard.minor} / {hazard.major}"
    test = say.test_at(f"{hazard.ability} test", hazard.difficulty)
    return f"{sentence(f'unless you pass {test}, {actions_text(hazard.do)}')} {hazard.notes}".strip()


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")


def rule_text(rule: Rule) -> str:
    return sentence(_rule(rule))


def _rule(rule: Rule) -> str:
    later = rule.after in _LATER
    clauses = []
    if rule.after:
        clauses.append(
            "in later scenarios" if later else f"once {' and then '.join(map(say.clause, rule.after))}"
        )
    if rule.until and rule.until != rule.on and not _is_next_test(rule):
        clauses.append(_until(rule.until, waits=bool(rule.on and rule.on.aid)))
    if rule.on:
        clauses.append(_when(rule, rule.on, follows=bool(rule.after) and not later))
    if rule.when:
        clauses.append(f"{'if' if rule.on or rule.when.spent else 'while'} {say.condition(rule.when)}")
    if rule.unless:
        clauses.append(f"unless {say.condition(rule.unless)}")
    if rule.once and not _is_first_time(rule):
        clauses.append(_ONCE[rule.once])
    if rule.even_if_final:
        clauses.append("even as your Final card")
    clauses.append(deed(rule) if rule.on else _lasting(rule))
    return ", ".join(filter(None, clauses))


def deed(rule: Rule) -> str:
    """What a rule does, at what price."""
    does, price = actions_text(rule.do), say.costs(rule.cost)
    if rule.on and (rule.on.card or rule.on.push):
        does = does.replace(CANCELLED, "you keep that card" if rule.on.card else "the Push fails, unspent")
    optional = rule.may or (rule.on is not None and (rule.on.at == "choice" or bool(rule.on.spend)))
    if not optional:
        return f"pay {price} if you can, and if you do, {does}" if price else does
    commands = does.startswith(_VERBS)
    price = "spend this Edge" if rule.on and rule.on.spend else f"pay {price}" if price else ""
    if price:
        return f"you may {price}{' to' if commands else ':'} {does}"
    return f"you may {does}" if commands else f"if you wish, {does}"


def _until(trigger: Trigger, waits: bool) -> str:
    if (length := say.span(trigger)) and not trigger.reset:
        return f"{'within' if waits else 'for'} {length}"
    if trigger.at in _PERIODS and trigger == Trigger(at=trigger.at):
        return f"for the rest of the {_PERIODS[trigger.at]}"
    return f"until {say.clause(trigger)}"


def _is_first_time(rule: Rule) -> bool:
    """Whether "the first time that…" says all that "once only" would."""
    if rule.once != "ever" or rule.on is None or rule.when or rule.unless or rule.cost:
        return False
    return bool(rule.on.test or rule.on.aid or rule.on.story) and not rule.on.before and rule.on.times == 1


def _when(rule: Rule, trigger: Trigger, follows: bool) -> str:
    if trigger.at == "choice":
        return ""
    if trigger.spend:
        return f"on {say.a_test(trigger)}" + " that is heading for a Setback" * (trigger.result == "setback")
    if (length := say.span(trigger)) and not trigger.reset:
        if trigger.every:
            return f"every {length.removeprefix('1 ')}"
        return f"after a further {length.removeprefix('1 ')}" if follows else f"after {length}"
    if trigger.before:
        return f"just before {say.clause(trigger)}"
    if _is_first_time(rule):
        return f"the first time {say.clause(trigger)}"
    next_only = rule.until == trigger and trigger.at != "scenario end"
    return f"{'the next time' if next_only else 'when'} {say.clause(trigger)}"


def _is_next_test(rule: Rule) -> bool:
    if rule.modify is None or rule.until is None or rule.to != "you":
        return False
    return rule.until.but(times=1, challenge=False) == Trigger(test=rule.of or ("any",))


def _lasting(rule: Rule) -> str:
    parts = [_modifier(rule)] if rule.modify is not None else []
    parts += [f"{say.signed(rule.toll)} to your Tolls"] if rule.toll else []
    tests = "Stun tests" if "Stun" in rule.of else say.filtered(rule.of, "tests")
    parts += [f"{say.signed(rule.harder)} to the Difficulty of your {tests}"] if rule.harder else []
    parts += [f"{say.signed(rule.threshold)} to your Hit Threshold"] if rule.threshold else []
    parts += [f"Armor {rule.armor}{f' against {listed(rule.of)}' * bool(rule.of)}"] if rule.armor else []
    parts += (
        [f"you get {rule.refund} back after spending {say.filtered(rule.of, 'points')}"]
        if rule.refund
        else []
    )
    parts += [_bans(rule)] if rule.forbid else []
    if rule.less_refreshed:
        parts.append(
            f"you regain {rule.less_refreshed} less whenever you regain {listed(rule.of) or 'points'}"
        )
    if rule.counts_as is not None:
        weights = [
            f"{n} {say.DECKS[d] if n == 1 else say.DECKS[d].replace('y', 'ie') + 's'}"
            for d, n in rule.counts_as.items()
            if n
        ]
        parts.append(
            f"this counts as {listed(weights)}" if weights else "this does not count toward your Final card"
        )
    parts += [f"being {rule.ignores.replace('_', ' ').title()} does not hinder you"] if rule.ignores else []
    if rule.late_spend:
        after = f"once the die is rolled in {say.filtered(rule.of, 'tests', 'or')}"
        parts.append(f"{after}, you may add 1 for every {rule.late_spend} points that you spend")
    parts += ["this card is Nonlethal"] if rule.nonlethal else []
    return "; ".join([*parts, *([lower(rule.remind)] if rule.remind else [])])


def _modifier(rule: Rule) -> str:
    noun, size = "Challenge" if rule.challenge else "test", say.signed(rule.modify or 0)
    if rule.until and _is_next_test(rule):
        count = "" if rule.until.times == 1 else f"{rule.until.times} "
        tests = f"your next {count}{say.filtered(rule.of, noun + 's' * bool(count), 'or')}"
    else:
        tests = say.filtered(rule.of, f"{noun}s")
        tests = f"all {tests}" if tests[0].islower() else tests
    tests += say.HAZARDS[rule.hazard]
    if rule.to == "healer":
        return f"{size} to {tests} made for you"
    if size.startswith("a ") and rule.to == "you":
        return f"{tests} {'takes' if tests.endswith('test') else 'take'} {size}"
    text = f"{size} to {tests}" if rule.to == "you" else f"{SUBJECTS[rule.to]} takes {size} to {tests}"
    return text if rule.stacks else f"{text} (copies of this card do not add up)"


def _bans(rule: Rule) -> str:
    deeds = [_deed_banned(ban, rule) for ban in rule.forbid if ban not in ("aid", "second treatments")]
    if len(deeds) > 1 and all(each.startswith("make ") for each in deeds):
        deeds[1:] = [each.removeprefix("make ") for each in deeds[1:]]
    nobody = {"everyone": "nobody can", "others": "nobody else can"}
    subject = nobody.get(rule.to, f"{SUBJECTS.get(rule.to, 'you')} cannot")
    parts = [f"{subject} {listed(deeds, 'or')}"] if deeds else []
    if "aid" in rule.forbid:
        parts.append(f"others cannot restore your {listed(rule.of, 'or') or 'pools'}")
    if "second treatments" in rule.forbid:
        parts.append("nobody gets a second try at treating this")
    return "; ".join(parts)


def _deed_banned(ban: str, rule: Rule) -> str:
    named = listed(rule.of, "or")
    return {
        "acting": "act at all",
        "tests": f"make {say.filtered(rule.of, 'tests', 'or')}",
        "pushes": f"make {say.filtered(rule.of, 'Pushes', 'or')}",
        "spends": f"spend {say.filtered(rule.of, 'points', 'or')}",
        "odd spends": "spend an odd number of points",
        "even spends": "spend an even number of points",
        "refreshes": f"refresh {named or 'your pools'} during the scenario",
        "discards": f"discard other {say.filtered(rule.of, 'cards', 'or')}",
        "improvement": f"improve {named or 'your abilities'}",
        "feeling": "be Hurt, stunned or knocked out",
        "fights": "take part in fights",
        "attacks": "attack",
        "actions": "use your turns in a fight",
        "armor": "count your Armor",
        "healing": f"restore others’ pools{f' with {named}' if named else ''}",
        "countering": f"Counter other Problems{f' that penalize {named} abilities' if named else ''}",
    }[ban]


def _start(action: Action) -> str:
    assert action.start
    text = (
        _rule(action.start).rstrip(".")
        + f" ({'' if action.start.until else 'for the rest of the scenario, '}even after this card has gone)"
        * action.outlives
    )
    return text if action.to == "you" else f"for {SUBJECTS[action.to]}, {text}"


WORDINGS["start"] = _start
