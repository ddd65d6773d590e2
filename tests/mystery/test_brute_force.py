"""The checker against a search that knows nothing of it, on small random mysteries written as notes."""

import random
from collections import Counter
from itertools import pairwise, permutations
from typing import NamedTuple

from coreclue.model.character import Sheet
from coreclue.mystery.check.reach import Progress, outlook
from coreclue.mystery.check.report import check
from tests.mystery.notes import RULES, read

ABILITIES = ["Law", "History", "Geology"]


class Clue(NamedTuple):
    scene: int
    abilities: list[str]
    both: bool
    core: bool
    floating: bool
    fee: str
    target: int | None
    needs: list[int]


class Case(NamedTuple):
    size: int
    links: list[tuple[int, int]]
    clues: list[Clue]
    party: list[list[str]]


def invent(rng):
    size, count = rng.randint(2, 5), rng.randint(0, 6)
    links = [(rng.randrange(size), rng.randrange(size)) for _ in range(rng.randint(1, 5))]
    clues = [
        Clue(
            rng.randrange(size - 1),
            rng.sample(ABILITIES, rng.randint(0, 2)),
            rng.random() < 0.3,
            rng.random() < 0.7,
            rng.random() < 0.08,
            rng.choice(["", "", "", "", "1-point spend", "Burglary Difficulty 4"]),
            rng.choice([None, rng.randrange(size), rng.randrange(1, size)]),
            rng.sample(range(count), min(count, rng.choice([0, 0, 0, 1, 1, 2]))),
        )
        for _ in range(count)
    ]
    return Case(size, links, clues, [rng.sample(ABILITIES, rng.randint(1, 2)) for _ in range(2)])


def write(case, rng):
    scenes = [[f"## Room {n}"] for n in range(case.size)]
    scenes[0].append("Scene Type: Introduction")
    scenes[-1].append("Scene Type: Conclusion")
    for source, target in case.links:
        at, line = rng.choice([(source, f"Lead-Out: Room {target}"), (target, f"Lead-In: Room {source}")])
        scenes[at].append(line)
    for n, clue in enumerate(case.clues):
        tags = ["Core" if clue.core else "Pipe", "Floating" * clue.floating, clue.fee]
        tags += [f'"Room {clue.target}"'] * (clue.target is not None)
        needs = f" (needs: {', '.join(f'c{need}' for need in clue.needs)})" if clue.needs else ""
        abilities = (" and " if clue.both else " or ").join(clue.abilities)
        scenes[clue.scene].append(
            f"- {abilities} ({', '.join(filter(None, tags))}){needs}: fact {n} {{#c{n}}}"
        )
    return "\n\n".join(line for scene in scenes for line in scene)


def can_get(clue, held, scenes, got):
    able = not clue.abilities or (all if clue.both else any)(name in held for name in clue.abilities)
    return able and not clue.fee and (clue.scene in scenes or clue.floating) and got.issuperset(clue.needs)


def exits(case, scenes, got):
    clues = list(enumerate(case.clues))
    yield from (clue.target for n, clue in clues if n in got and clue.target is not None)
    for source, target in case.links:
        here = [(n, clue) for n, clue in clues if clue.scene == source]
        keys = [n for n, clue in here if (clue.core or clue.floating) and clue.target is None]
        named = any(clue.target == target for _, clue in here)
        if source in scenes and not named and (not keys or got.intersection(keys)):
            yield target


def solves(case, held, scenes=frozenset({0}), got=frozenset(), closed=None):
    """Tries every order of taking a clue or entering a scene."""
    seen, waiting = set(), [(scenes, got)]
    while waiting:
        scenes, got = state = waiting.pop()
        if case.size - 1 in scenes:
            return True
        if state not in seen:
            seen.add(state)
            waiting += [
                (scenes, got | {n}) for n, c in enumerate(case.clues) if can_get(c, held, scenes, got)
            ]
            waiting += [(scenes | {target}, got) for target in exits(case, scenes, got) if target != closed]
    return False


def cases(count):
    rng = random.Random(1)
    for _ in range(count):
        case = invent(rng)
        sheets = [Sheet(f"P{n}", dict.fromkeys(own, 1)) for n, own in enumerate(case.party)]
        yield case, read(write(case, rng)), sheets, rng


def verdict(solved):
    return "solvable" if solved else "blocked"


def test_the_verdict_is_that_of_a_brute_force_search():
    seen = Counter()
    for case, mystery, sheets, _ in cases(500):
        report, notes = check(mystery, RULES, sheets), mystery.files[0].text
        assert report.verdict == verdict(solves(case, case.party[0] + case.party[1])), notes
        assert report.with_every_ability == verdict(solves(case, ABILITIES)), notes
        absent = [verdict(solves(case, other)) for other in reversed(case.party)]
        assert [share.verdict_without for share in report.characters] == absent, notes
        errors = [finding for finding in report.findings if finding.severity == "error"]
        assert bool(errors) == (report.verdict == "blocked"), notes
        seen[report.verdict] += 1
    assert min(seen["solvable"], seen["blocked"]) > 100


def test_chokepoints_and_routes_are_those_of_a_brute_force_search():
    narrow = 0
    for case, mystery, _, _ in cases(500):
        if any(clue.floating for clue in case.clues) or not solves(case, ABILITIES):
            continue
        report, middle = check(mystery, RULES), range(1, case.size - 1)
        needed = {mystery.scenes[n].id for n in middle if not solves(case, ABILITIES, closed=n)}
        assert set(report.chokepoints) == needed, mystery.files[0].text
        narrow += bool(needed)
        if not any(clue.needs for clue in case.clues):
            free = [(n, c) for n, c in enumerate(case.clues) if not c.fee]
            onward = [set(exits(case, {s}, {n for n, c in free if c.scene == s})) for s in range(case.size)]
            orders = [
                (0, *way, case.size - 1) for k in range(case.size - 1) for way in permutations(middle, k)
            ]
            routes = [way for way in orders if all(b in onward[a] for a, b in pairwise(way))]
            assert report.routes == len(routes), mystery.files[0].text
    assert narrow > 10


def test_the_outlook_in_mid_play_is_that_of_a_brute_force_search():
    for case, mystery, sheets, rng in cases(300):
        scenes = frozenset({0, rng.randrange(case.size - 1)})
        got = frozenset(n for n in range(len(case.clues)) if rng.random() < 0.3)
        found = frozenset(clue.id for clue in mystery.clues if int(clue.name[1:]) in got)
        view = outlook(
            mystery, RULES, sheets, Progress(frozenset(mystery.scenes[n].id for n in scenes), found)
        )
        assert view.verdict == verdict(solves(case, case.party[0] + case.party[1], scenes, got))
        assert set(view.leads) == {mystery.scenes[n].id for n in exits(case, scenes, got) if n not in scenes}
