"""What each action does, in words that fit into a rule's sentence."""

from collections.abc import Callable, Sequence

from coreclue.model.effect import Action, Removal, Target, show_blanks
from coreclue.model.names import listed
from coreclue.rules.effects import phrases as say

CANCELLED = "it does not happen"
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
    "cancel": CANCELLED,
    "waste": "the Push is spent to no effect",
    "extra die": "roll an extra die",
    "act again": "take another turn this round",
    "act next": "take the next turn",
    "end turn": "use up your turn",
}
SUBJECTS = {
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


def lower(text: str) -> str:
    return text[:1].lower() + text[1:] if text[1:2].islower() or text[1:2] == " " else text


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
        parts.append(WORDINGS[action.kind](action))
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
    return (
        f"{verb} {rest}"
        if to == "you"
        else f"{SUBJECTS[to]} {verb}{'es' if verb.endswith('sh') else 's'} {rest.replace('your ', 'their ')}"
    )


def _titles(names: Sequence[str]) -> str:
    bare = (name.partition(": ")[2] if name.startswith(("shock: ", "injury: ")) else name for name in names)
    return listed([name if name.startswith("“") else f"“{name}”" for name in map(show_blanks, bare)])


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
        return _doing(action.to, "refresh", say.pools(action.pools, "and"))
    if action.beyond:
        gained = say.points(action.regain or 0, action.pools, split=False, way="in")
        return _doing(action.to, "gain", f"{gained}, even past your rating")
    return _doing(
        action.to,
        "gain" if action.pools == ("Pushes",) else "regain",
        say.points(action.regain or 0, action.pools, action.split, way="in"),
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
    results += "; trying again at once takes a bigger spend" * action.retry
    return f"{text} ({results.removeprefix('; ')})" if results else text


def _if(action: Action) -> str:
    holds = say.condition(action.when) if action.when else ""
    if not action.then:
        return _branches((f"unless {holds}", action.otherwise))
    if len(action.then) > 1 and not action.otherwise:
        return f"if {holds} ({actions_text(action.then)})"
    return _branches((f"if {holds}", action.then), ("otherwise", action.otherwise))


def removable(removal: Removal) -> str:
    kind = f"{f'{removal.tag.title()} ' if removal.tag else ''}{say.DECKS[removal.deck]}"
    if removal.that:
        return f"that {kind} (if you still hold it)"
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


def _margin(action: Action) -> str:
    margin = action.margin or 0
    return f"it counts as a {'success' if margin >= 0 else 'failure'} by {abs(margin)}"


# `text` adds "start", whose wording is a whole rule's.
WORDINGS: dict[str, Callable[[Action], str]] = {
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
    "say": lambda a: lower(a.say).rstrip("."),
    "remove": _remove,
    "bonus": lambda a: f"take {say.signed(a.bonus or 0)} on it",
    "worsen": lambda a: f"it misses by {a.worsen} more",
    "margin": _margin,
    "die_counts_as": lambda a: f"the die counts as {a.die_counts_as}",
    "outcome": lambda a: _OUTCOMES[a.outcome or ""],
    "lend": lambda a: (
        f"give another investigator your {a.lend} rating as points in one of their investigative abilities, until the case ends"
    ),
    "fight_total": lambda a: f"your side starts at {say.signed(a.fight_total or 0)}",
}
