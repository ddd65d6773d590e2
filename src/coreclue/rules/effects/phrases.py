"""The small phrases of a card's text: amounts, filters, triggers and conditions."""

import re

from coreclue.model import amounts
from coreclue.model.effect import Amount, Condition, Cost, Names, Trigger, show_blanks
from coreclue.model.names import counted, listed

DECKS = {
    "injury": "Injury",
    "shock": "Shock",
    "problem": "Problem",
    "edge": "Edge",
    "perk": "perk",
    "power": "power",
    "gear": "gear",
    "affliction": "affliction",
    "other": "card",
    None: "card",
}
_GROUPS = ("Physical", "Focus", "Presence", "Manual", "Mental", "General")
HAZARDS = {
    "injury": " to avoid an Injury",
    "shock": " to avoid a Shock",
    "neither": " that cannot give you a card",
    None: "",
}

_MOMENTS = {
    "gained": "you take this card",
    "discarded": "you discard this card",
    "interval": "an interval ends",
    "core clue": "a core clue is found",
    "scene end": "a scene ends",
    "morning": "morning comes",
    "session start": "a session begins",
    "session end": "a session ends",
    "scenario start": "a scenario begins",
    "scenario end": "the scenario ends",
    "fight start": "a fight begins",
    "fight end": "a fight ends",
    "fight won": "you win a fight",
    "fight lost": "you lose a fight",
    "toll paid": "you pay a Toll",
    "take time": "you Take Time",
    "hunker down": "the group hunkers down",
    "push gained": "you gain a Push",
    "round end": "a round ends",
    "turn end": "your turn ends",
    "wounded": "you take damage",
    "choice": "you choose",
}
_COUNTED = {"round end": "{} rounds have ended", "turn end": "{} of your turns have ended"}
_WHO = {"you": "you", "other": "another investigator", "anyone": "anyone", "left": "the player to your left"}
_RESULTS = {
    "success": "pass",
    "failure": "fail",
    "advance": "Advance on",
    "hold": "Hold on",
    "setback": "take a Setback on",
}


def article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def amount(value: Amount, flip: bool = False) -> str:
    parts = [
        (
            -sign if flip else sign,
            f"{abs(sign)} × " * (abs(sign) > 1) + amounts.WORDS.get(str(term), str(term)),
        )
        for sign, term in amounts.terms(value)
    ]
    first, *rest = parts
    return (
        ("−" if first[0] < 0 else "")
        + first[1]
        + "".join(f" {'plus' if s > 0 else 'minus'} {t}" for s, t in rest)
    )


def signed(value: Amount) -> str:
    """ "−1", or "a penalty equal to the roll"."""
    (sign, term), *rest = amounts.terms(value)
    if not rest and abs(sign) == 1 and (isinstance(term, int) or term == "X"):
        return f"{'−' if sign < 0 else '+'}{term}"
    return f"a {'penalty' if sign < 0 else 'bonus'} equal to {amount(value, flip=sign < 0)}"


def filtered(filters: Names, noun: str, joiner: str = "and") -> str:
    """ "Physical and Focus tests", "tests other than Preparedness"."""
    wanted = [name for name in filters if name != "any" and not name.startswith("not ")]
    unwanted = [name.removeprefix("not ") for name in filters if name.startswith("not ")]
    return f"{listed(wanted, joiner)} {noun}{f' other than {listed(unwanted, joiner)}' if unwanted else ''}".strip()


def pools(filters: Names, joiner: str) -> str:
    named = tuple(name for name in filters if name not in ("highest", "lowest"))
    if extreme := next((name for name in filters if name not in named), None):
        return f"your {extreme} {filtered(named, 'pool', 'or')}"
    if "tested" in named:
        return "the ability tested"
    if any(name in (*_GROUPS, "any") or name.startswith("not ") for name in named):
        return f"your {filtered(named, 'pools', joiner)}"
    return listed(named, joiner)


def points(value: Amount, filters: Names, split: bool, way: str = "from") -> str:
    """ "2 Health", "3 points in any mix of Athletics and Health", "Health equal to the roll"."""
    where = pools(filters, "and")
    plain = not where.startswith(("your ", "the "))
    if value in amounts.SHARES:
        return f"{value} of {'your ' * plain}{where}{', rounded up' * (value == 'half')}"
    simple = isinstance(value, int) or value == "X"
    if filters == ("Pushes",):
        return f"{value} Push{'es' * (value != 1)}" if simple else f"Pushes equal to {amount(value)}"
    size = f"{value} point{'s' * (value != 1)}" if simple else f"points equal to {amount(value)}"
    if split and (len(filters) > 1 or where.endswith("pools")):
        return f"{size} {way} {pools(filters, 'or')}" if value == 1 else f"{size} {way} any mix of {where}"
    if plain and len(filters) == 1:
        return f"{value} {where}" if simple else f"{where} equal to {amount(value)}"
    return f"{size} {way} {'each of ' * (plain or 'pools' in where)}{where}"


def costs(prices: tuple[Cost, ...]) -> str:
    return listed([points(cost.pay, cost.pools, split=True) for cost in prices])


def span(trigger: Trigger) -> str:
    """How long a timed trigger takes, or nothing for any other."""
    if trigger.times != 1 and (length := span(trigger.but(times=1))):
        return (
            f"{amount(trigger.times)} × {length}"
            if not length.startswith("1 ")
            else re.sub(r"^1 (\w+)", rf"{amount(trigger.times)} \1s", length)
        )
    if trigger.intervals:
        return counted(trigger.intervals, "interval")
    minutes = trigger.table_minutes or trigger.world_minutes
    if not minutes:
        return ""
    length = counted(trigger.days, "day") if trigger.kind == "days" else counted(minutes, "minute")
    length = counted(minutes // 60, "hour") if minutes % 60 == 0 and trigger.kind != "days" else length
    return f"{length} of {'play' if trigger.table_minutes else 'world time'}"


def clause(trigger: Trigger) -> str:
    """The trigger in words that can follow "when", "once" or "until"."""
    if length := span(trigger):
        text = f"{length} {'has' if length.startswith('1 ') else 'have'} passed"
    else:
        kinds = {"test": _test, "spend": _test, "aid": _aid, "push": _push, "card": _card, "at": _moment}
        text = trigger.story or kinds[trigger.kind](trigger)
    if trigger.times != 1 and trigger.test and trigger.by == "you":
        noun = "Challenge" if trigger.challenge else "test"
        text = text.replace(
            article(filtered(trigger.test, noun, "or")),
            f"{amount(trigger.times)} {filtered(trigger.test, noun + 's', 'or')}",
        )
    elif trigger.times != 1 and trigger.at in _COUNTED:
        text = _COUNTED[trigger.at].format(amount(trigger.times))
    elif trigger.times != 1 and not span(trigger):
        text += " twice" if trigger.times == 2 else f" {amount(trigger.times)} times"
    return f"{text} (counting afresh whenever {clause(trigger.reset)})" if trigger.reset else text


def _moment(trigger: Trigger) -> str:
    if trigger.at != "clue":
        return _MOMENTS[trigger.at or ""]
    using = f" with {article(filtered(trigger.using, 'ability', 'or'))}" if trigger.using else ""
    return f"you find a {'core ' * trigger.core}clue{using}"


def _does(trigger: Trigger, verb: str) -> str:
    first, _, rest = verb.partition(" ")
    ending = "" if trigger.by == "you" else "es" if first.endswith("s") else "s"
    return f"{_WHO[trigger.by]} {first}{ending} {rest}".strip()


def a_test(trigger: Trigger) -> str:
    if trigger.weapon:
        return f"an attack with {article(trigger.weapon)}"
    noun = "Challenge" if trigger.challenge else "test"
    return article(filtered(trigger.test or trigger.spend, noun, "or")) + HAZARDS[trigger.hazard]


def _test(trigger: Trigger) -> str:
    text = f"{_does(trigger, _RESULTS.get(trigger.result or '', 'make'))} {a_test(trigger)}{_margin(trigger)}"
    if trigger.die is not None:
        text += f" and the die {'shows' if isinstance(trigger.die, int) else 'is'} {trigger.die}"
    return text + " only because of this card" * trigger.but_for_this_card


def _margin(trigger: Trigger) -> str:
    low, high = trigger.margin_at_least, trigger.margin_at_most
    if trigger.result == "failure" and high == 1:
        return " by 1"
    if low is None and high is None:
        return ""
    return f" by {_bounds(low, high)}"


def _bounds(low: int | None, high: int | None) -> str:
    if low is not None and high is not None:
        return f"exactly {low}" if low == high else f"{low} to {high}"
    return f"{low} or more" if low is not None else "0" if high == 0 else f"{high} or less"


def _aid(trigger: Trigger) -> str:
    ally = "an ally (or you yourself)" if trigger.own else "an ally"
    if trigger.pushed:
        return f"{ally} makes {article(filtered(trigger.aid, 'Push', 'or'))} for you"
    if trigger.points is not None:
        return f"{ally} spends {points(trigger.points, trigger.aid, split=True)} on you"
    verb = {"failure": "fails", "attempt": "tries"}.get(trigger.result or "", "passes")
    return f"{ally} {verb} {test_at(filtered(trigger.aid, 'test', 'or'), trigger.difficulty)} for you{_margin(trigger)}"


def test_at(test: str, difficulty: Amount | None) -> str:
    if difficulty is None:
        return article(test)
    simple = isinstance(difficulty, int) or difficulty == "X"
    return f"a Difficulty {difficulty} {test}" if simple else f"{article(test)} against {amount(difficulty)}"


def _push(trigger: Trigger) -> str:
    return f"{_does(trigger, 'make')} {article(filtered(trigger.push, 'Push', 'or'))}"


def _card(trigger: Trigger) -> str:
    verb = "take" if trigger.card == "gained" else "discard"
    kind = f"{'Major ' * trigger.major}{DECKS[trigger.deck]}"
    what = show_blanks(trigger.title) or (
        article(f"new {kind}")
        if verb == "take"
        else article(f"different {kind}" if trigger.by == "you" else kind)
    )
    return f"{_does(trigger, verb)} {what}"


def condition(wanted: Condition) -> str:
    parts = [wanted.fact] if wanted.fact else []
    bounds = "the highest in the party" if wanted.most_in_party else _bounds(wanted.at_least, wanted.at_most)
    if wanted.pool == ("Pushes",):
        parts.append(f"you have {'no' if bounds == '0' else bounds.replace('less', 'fewer')} Pushes")
    elif wanted.pool:
        bounds = "down to 0" if bounds == "0" and len(wanted.pool) == 1 else bounds
        parts.append(f"your {listed(wanted.pool)} {'is' if len(wanted.pool) == 1 else 'add up to'} {bounds}")
    elif wanted.number:
        parts.append(f"{amount(wanted.number)} is {bounds}")
    if wanted.only_card:
        decks = listed([DECKS[deck] for deck in wanted.only_card], "or")
        parts.append(f"you hold no other {decks}{', Continuity cards aside' * wanted.continuity}")
    elif wanted.continuity:
        parts.append("this is a Continuity card")
    parts += [f"you have {wanted.has}{f' {wanted.rated} or more' * (wanted.rated > 1)}"] if wanted.has else []
    parts += ["you spend points on the test"] if wanted.spent else []
    parts += [f"the objective is to {wanted.objective}"] if wanted.objective else []
    parts += [f"the game is {wanted.mode.title()}"] if wanted.mode else []
    return listed(parts)
