"""A card's text, written from its rules so that the two cannot disagree."""

from collections.abc import Callable, Sequence

from coreclue.model.effect import Action, Card, Removal, Rule, Target, Trigger
from coreclue.model.names import listed
from coreclue.rules.effects import phrases as say

_SIMPLY = {
    "discard": "discard this card",
    "discard all copies": "everyone discards every copy of this card",
    "trade back": "trade this back for the card it replaced",
    "pass on": "give this card to another investigator",
    "continuity": "this becomes a Continuity card",
    "no continuity": "this stops being a Continuity card",
    "die": "you die",
    "leave play": "you leave play for good",
    "refuse": "you cannot do it",
    "cancel": "it does not happen",
    "waste": "the Push is spent to no effect",
    "extra die": "roll an extra die",
    "act again": "take another turn this round",
    "act next": "take the next turn",
}
_SUBJECTS = {
    "others": "each other investigator",
    "everyone": "every investigator",
    "left": "the player to your left",
    "healer": "whoever is treating you",
    "chosen": "an investigator you choose",
}
# These read as statements, and so do not join a list of commands with "and".
_STATEMENTS = ("when", "say", "start", "choose", "worsen", "margin", "outcome", "add", "die_counts_as")
_SIMPLE_STATEMENTS = ("cancel", "waste", "continuity", "no continuity")
_OUTCOMES = {
    "advance": "it is an Advance",
    "setback": "it is a Setback whatever the dice",
    "lower": "its outcome is one step worse",
}
_ONCE = {
    "ever": "once only",
    "scene": "once a scene",
    "interval": "once an interval",
    "session": "once a session",
    "fight": "once a fight",
    "scenario": "once a scenario",
}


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
    sentences = [card.story, *kinds, *map(rule_text, card.rules)]
    return " ".join(filter(None, sentences)) or (
        "It does nothing but count toward your Final card."
        if card.deck in ("injury", "shock")
        else "It has no rules of its own."
    )


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")


def rule_text(rule: Rule) -> str:
    return sentence(_rule(rule))


def _rule(rule: Rule) -> str:
    later = rule.after == (Trigger(at="scenario end"),)
    lead = (
        ["in later scenarios" if later else f"once {' and then '.join(map(say.clause, rule.after))}"]
        if rule.after
        else []
    )
    checks = (
        [f"{'if' if rule.on or rule.when.spent else 'while'} {say.condition(rule.when)}"] if rule.when else []
    )
    checks += [f"unless {say.condition(rule.unless)}"] if rule.unless else []
    until = (
        [] if rule.until in (None, rule.on) or not rule.until or _is_next_test(rule) else [_until(rule.until)]
    )
    if rule.on is None:
        return ", ".join([*lead, *until, *checks, _lasting(rule)])
    limits = [
        *([_ONCE[rule.once]] if rule.once else []),
        *(["even as your Final card"] if rule.even_if_final else []),
    ]
    opening = ", ".join(
        filter(
            None,
            [
                *lead,
                *until,
                _when(rule.on, bool(rule.after) and not later, rule.until == rule.on),
                *checks,
                *limits,
            ],
        )
    )
    return f"{opening}, {deed(rule)}" if opening else deed(rule)


def deed(rule: Rule) -> str:
    """What a rule does, at what price."""
    does, price = actions_text(rule.do), say.costs(rule.cost)
    optional = rule.may or (rule.on is not None and (rule.on.at == "choice" or bool(rule.on.spend)))
    if not optional:
        return f"pay {price} if you can, and if you do, {does}" if price else does
    # "You may discard…" reads on; "you may +1 to…" and "you may this becomes…" do not.
    commands = does.startswith(
        (
            "discard",
            "trade",
            "roll",
            "make",
            "lose",
            "regain",
            "take",
            "give",
            "choose",
            "Counter",
            "gain",
            "refresh",
        )
    )
    price = "spend this Edge" if rule.on and rule.on.spend else f"pay {price}" if price else ""
    if price:
        return f"you may {price}{' to' if commands else ':'} {does}"
    return f"you may {does}" if commands else f"if you wish, {does}"


def _until(trigger: Trigger) -> str:
    return (
        f"for {length}"
        if (length := say.span(trigger)) and not trigger.reset
        else f"until {say.clause(trigger)}"
    )


def _when(trigger: Trigger, follows: bool, next_only: bool) -> str:
    if trigger.at == "choice":
        return ""
    if trigger.spend:
        return f"on {say.a_test(trigger)}" + " that is heading for a Setback" * (trigger.result == "setback")
    if (length := say.span(trigger)) and not trigger.reset:
        return (
            f"every {length.removeprefix('1 ')}"
            if trigger.every
            else f"after {'a further ' * follows}{length}"
        )
    return f"{'just before' if trigger.before else 'the next time' if next_only else 'when'} {say.clause(trigger)}"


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
    parts += [f"Armor {rule.armor}"] if rule.armor else []
    parts += (
        [f"you get {rule.refund} back after spending {say.filtered(rule.of, 'points')}"]
        if rule.refund
        else []
    )
    parts += [_ban(ban, rule) for ban in rule.forbid]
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
    parts += ["this card is Nonlethal"] if rule.nonlethal else []
    return "; ".join([*parts, *([_lower(rule.remind)] if rule.remind else [])])


def _lower(text: str) -> str:
    return text[:1].lower() + text[1:] if text[1:2].islower() or text[1:2] == " " else text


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
    text = f"{size} to {tests}" if rule.to == "you" else f"{_SUBJECTS[rule.to]} takes {size} to {tests}"
    return text if rule.stacks else f"{text} (copies of this card do not add up)"


def _ban(ban: str, rule: Rule) -> str:
    named = listed(rule.of, "or")
    if ban == "aid":
        return f"others cannot restore your {named or 'pools'}"
    what = {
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
        "countering": f"Counter other Problems{f' that penalize {named} abilities' if named else ''}",
    }[ban]
    subject = {"everyone": "nobody can", "others": "nobody else can"}.get(
        rule.to, f"{_SUBJECTS.get(rule.to, 'you')} cannot"
    )
    return f"{subject} {what}"


def actions_text(actions: Sequence[Action], rolled: bool = False) -> str:
    parts, branching = [], False
    for place, action in enumerate(actions):
        sums = (
            action.damage,
            action.lose,
            action.regain,
            action.note,
            action.add,
            action.bonus,
            action.when and action.when.number,
        )
        if not rolled and any(isinstance(each, str) and "die" in each for each in sums):
            parts.append("roll a die")
            rolled = True
        rolled |= action.kind == "roll"
        parts.append(_ACTIONS[action.kind](action))
        branching |= place < len(actions) - 1 and (
            action.kind in _STATEMENTS or action.simply in _SIMPLE_STATEMENTS or ";" in parts[-1]
        )
        branching |= place > 0 and action.kind in ("start", "when")
    return (
        "; then ".join(part.rstrip(".") for part in parts)
        if branching
        else listed(parts) or "nothing happens"
    )


def _doing(to: Target, verb: str, rest: str) -> str:
    return f"{verb} {rest}" if to == "you" else f"{_SUBJECTS[to]} {verb}s {rest.replace('your ', 'their ')}"


def _titles(names: Sequence[str]) -> str:
    bare = (name.partition(": ")[2] if name.startswith(("shock: ", "injury: ")) else name for name in names)
    return listed([name if name.startswith("“") else f"“{name}”" for name in bare])


def _branches(*branches: tuple[str, Sequence[Action]], rolled: bool = False) -> str:
    return "; ".join(
        f"{label}, {actions_text(actions, rolled).rstrip('.')}" for label, actions in branches if actions
    )


def _lose(action: Action) -> str:
    text = _doing(action.to, "lose", say.points(action.lose or 0, action.pools, action.split))
    rest = _branches(("if you do", action.then), ("if you have too few", action.otherwise))
    return f"{text} ({rest})" if rest else text


def _regain(action: Action) -> str:
    if action.regain == "all":
        return f"refresh {say.pools(action.pools, 'and')}"
    return _doing(
        action.to,
        "gain" if action.pools == ("Pushes",) else "regain",
        say.points(action.regain or 0, action.pools, action.split),
    )


def _roll(action: Action) -> str:
    faces = {"odd": "if it is odd", "even": "if it is even"}
    results = [
        (faces.get(face, f"on {face.replace('-', '–').replace('+', ' or more')}"), then)
        for face, then in (action.roll or {}).items()
    ]
    plus = f" and add {say.amount(action.plus)}" if action.plus else ""
    return f"roll a die{plus}" + (f" ({_branches(*results, rolled=True)})" if results else "")


def _test(action: Action) -> str:
    text = _doing(action.to, "make", say.test_at(f"{action.test} test", action.difficulty))
    results = _branches(("on a success", action.success), ("on a failure", action.failure))
    return f"{text} ({results})" if results else text


def _if(action: Action) -> str:
    holds = say.condition(action.when) if action.when else ""
    if not action.then:
        return _branches((f"unless {holds}", action.otherwise))
    if len(action.then) > 1 and not action.otherwise:
        return f"if {holds} ({actions_text(action.then)})"
    return _branches((f"if {holds}", action.then), ("otherwise", action.otherwise))


def removable(removal: Removal) -> str:
    kind = f"{f'{removal.tag.title()} ' if removal.tag else ''}{say.DECKS[removal.deck]}"
    limits = [] if removal.continuity or removal.tag else ["is not Continuity"]
    limits += [f"penalizes {listed(removal.penalizes, 'or')} abilities"] if removal.penalizes else []
    limits += ["was taken this scenario"] if removal.this_scenario else []
    return f"one {'' if removal.deck == 'problem' else 'other '}{kind}" + (
        f" that {listed(limits)}" if limits else ""
    )


def _remove(action: Action) -> str:
    assert action.remove
    if action.remove.make_continuity:
        return f"{removable(action.remove)} becomes a Continuity card"
    trade = action.remove.trade_for
    return _doing(
        action.to,
        "trade" if trade else "Counter" if action.remove.deck == "problem" else "discard",
        removable(action.remove) + (f" for {_titles([trade])}" if trade else ""),
    )


def _start(action: Action) -> str:
    assert action.start
    text = (
        _rule(action.start).rstrip(".")
        + f" ({'' if action.start.until else 'for the rest of the scenario, '}even after this card has gone)"
        * action.outlives
    )
    return text if action.to == "you" else f"for {_SUBJECTS[action.to]}, {text}"


def _margin(action: Action) -> str:
    margin = action.margin or 0
    return f"it counts as a {'success' if margin >= 0 else 'failure'} by {abs(margin)}"


_ACTIONS: dict[str, Callable[[Action], str]] = {
    "simply": lambda a: _SIMPLY[a.simply or ""],
    "trade": lambda a: f"trade this for {_titles(a.trade)}",
    "gain": lambda a: _doing(a.to, "take", _titles(a.gain)),
    "lose": _lose,
    "regain": _regain,
    "lose_rating": lambda a: _doing(
        a.to, "lose", f"{a.lose_rating} from your {listed(a.pools)} rating for good"
    ),
    "roll": _roll,
    "test": _test,
    "when": _if,
    "choose": lambda a: (
        f"choose one: {'; or '.join(actions_text(option).rstrip('.') for option in a.choose)}"
    ),
    "note": lambda a: f"set X to {say.amount(a.note or 0)}",
    "add": lambda a: (
        f"X {'drops' if str(a.add).startswith('-') else 'rises'} by {say.amount(a.add or 0, str(a.add).startswith('-'))}"
    ),
    "start": _start,
    "free_push": lambda a: f"make {say.article('free ' + say.filtered(a.free_push, 'Push', 'or'))}",
    "damage": lambda a: _doing(
        a.to,
        "take",
        f"{a.damage} damage" if isinstance(a.damage, int) else f"damage equal to {say.amount(a.damage or 0)}",
    ),
    "condition": lambda a: _doing(a.to, "become", a.condition.replace("_", " ")),
    "stability": lambda a: _doing(
        a.to, "make", f"{say.test_at(listed(a.pools) + ' test', a.difficulty)} with a Loss of {a.stability}"
    ),
    "say": lambda a: _lower(a.say).rstrip("."),
    "remove": _remove,
    "bonus": lambda a: f"take {say.signed(a.bonus or 0)} on it",
    "worsen": lambda a: f"it misses by {a.worsen} more",
    "margin": _margin,
    "die_counts_as": lambda a: f"the die counts as {a.die_counts_as}",
    "outcome": lambda a: _OUTCOMES[a.outcome or ""],
    "fight_total": lambda a: f"your side starts at {say.signed(a.fight_total or 0)}",
}
