"""Checks a ruleset's counters, Drives, lists and other kinds of attack."""

from collections.abc import Iterable, Iterator

from coreclue.content.shapes import Place
from coreclue.model.names import did_you_mean, find, fold, listed
from coreclue.model.ruleset import Ruleset
from coreclue.model.setting import ANY_POOL, Change

Faults = Iterator[tuple[Place, str]]
Mentions = Iterator[tuple[Place, Iterable[str]]]


def _changes(ruleset: Ruleset) -> Iterator[tuple[Place, Change]]:
    tests = {name: each.test for name, each in ruleset.counters.items() if each.test}
    holders = [(("counters", name, "test"), test) for name, test in tests.items()]
    others = [(("drives", name), call) for name, call in ruleset.drives.items()]
    named = [(("lists", name), each) for name, each in ruleset.lists.items()]
    for place, holder in (*holders, *others, *named):
        for field in holder.__struct_fields__:
            if isinstance(change := getattr(holder, field), Change):
                yield (*place, field), change


def abilities_named(ruleset: Ruleset) -> Mentions:
    for place, change in _changes(ruleset):
        yield place, [*(name for name in change.pools if name != ANY_POOL), *change.ratings]
    for name, counter in ruleset.counters.items():
        yield ("counters", name, "spent_on"), counter.spent_on
        yield ("counters", name, "test"), counter.test.abilities if counter.test else ()
    yield from ((("lists", name), (each.ability, each.refills)) for name, each in ruleset.lists.items())
    yield from ((("defenses", key), (*each.abilities, each.dodge)) for key, each in ruleset.defenses.items())


def cards_named(ruleset: Ruleset) -> Mentions:
    return ((place, [change.card]) for place, change in _changes(ruleset))


def _unknown(noun: str, name: str, known: Iterable[str]) -> str:
    return f'no {noun} is called "{name}".{did_you_mean(name, known) or f" Add it under [{noun}s]."}'


def setting_faults(ruleset: Ruleset) -> Faults:
    for place, change in _changes(ruleset):
        for name in (name for name in change.counters if not find(name, ruleset.counters)):
            yield place, _unknown("counter", name, ruleset.counters)
        if change.condition and change.condition not in ruleset.conditions:
            yield place, _unknown("condition", change.condition, ruleset.conditions)
    for section in ("counters", "drives", "lists"):
        seen: dict[str, str] = {}
        for name in getattr(ruleset, section):
            if not name.strip() or seen.setdefault(fold(name), name) != name:
                yield (
                    (section, name),
                    "its name is blank, or another’s but for capitals. Choose another name.",
                )
    yield from _counters(ruleset)
    for name, each in ruleset.lists.items():
        if each.points_each < 1 or each.most < 0:
            yield ("lists", name), "points_each must be at least 1, and most cannot be below 0."
    yield from _defenses(ruleset)


def _counters(ruleset: Ruleset) -> Faults:
    for name, counter in ruleset.counters.items():
        place = ("counters", name)
        if counter.most is not None and counter.most < counter.least:
            yield place, f"most is {counter.most}, which is below least, {counter.least}. Swap them."
        if counter.start < counter.least or (counter.most is not None and counter.start > counter.most):
            yield place, f"it starts at {counter.start}, outside its bounds. Give a start from least to most."
        if counter.cools_days < 0:
            yield place, "cools_days cannot be below 0."
        if counter.spent_on and not counter.pool:
            yield place, "only a pool can be spent on tests. Add pool = true."
        if counter.pool and counter.secret:
            yield place, "players cannot spend from a counter that they cannot see. Drop pool or secret."
        if counter.spent_on and ruleset.known(name):
            yield place, f"{name} is an ability too, so a spend could mean either. Choose another name."
        for ability in counter.test.abilities if counter.test else ():
            if ruleset.ability(ability).investigative:
                yield (
                    (*place, "test"),
                    f"{ability} is investigative, and never rolled. Use a general ability.",
                )


def _defenses(ruleset: Ruleset) -> Faults:
    for key, defense in ruleset.defenses.items():
        place = ("defenses", key)
        if key == "health":
            yield place, "Health has Hit Threshold and armor already. Name another track."
        if key not in ruleset.tracks:
            yield place, _unknown("track", key, ruleset.tracks)
        if defense.defeat not in ruleset.conditions:
            yield place, _unknown("condition", defense.defeat, ruleset.conditions)
        for name in (name for name in (defense.threshold_name, defense.armor_name) if ruleset.known(name)):
            yield place, f"{name} is an ability already. Choose another name."
    figures = [name for each in ruleset.defenses.values() for name in (each.threshold_name, each.armor_name)]
    for block, sheet in ruleset.stat_blocks.items():
        for name in (name for name in sheet.defenses if name not in figures):
            advice = f"Use {listed(figures, 'or')}." if figures else "Add it under [defenses]."
            yield ("stat_blocks", block), f'no defense is called "{name}". {advice}'
