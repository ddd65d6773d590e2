"""Tells a GM whether this party can solve the case, and everything that is worth mending, in one pass."""

from collections.abc import Iterator, Sequence

from coreclue.model.character import Sheet
from coreclue.model.mystery import Clue, Finding, Mystery
from coreclue.model.names import counted, listed
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import Value
from coreclue.mystery.check.clue_findings import ClueFindings, at_clue
from coreclue.mystery.check.danger import danger_findings
from coreclue.mystery.check.routes import chokepoints, count_routes
from coreclue.mystery.check.scene_findings import at_scene, scene_findings
from coreclue.mystery.check.verdict import Judge, Judgement, Party, Verdict, excerpt, lacking
from coreclue.mystery.edit.meant import not_meant
from coreclue.mystery.edit.suggestions import Editor
from coreclue.mystery.parse.doubts import brief

_ORDER = {"error": 0, "warning": 1, "advice": 2}


class Share(Value):
    """One character's part in the case."""

    name: str
    # The clues that name an ability of theirs; how many are core; and those that nobody else can find.
    clues: tuple[str, ...]
    core: int
    only: tuple[str, ...]
    # The points that those clues cost, and the investigative points that they have; or both in Pushes.
    spends: int
    pool: int
    # The case on a night when this player is absent.
    verdict_without: Verdict
    summary_without: str


class Spend(Value):
    """A clue with several abilities counts under each. `pool` is the whole party's, if there is one."""

    ability: str
    clues: int
    points: int
    pool: int | None


class Report(Value):
    # For the party, if there is one.
    verdict: Verdict
    summary: str
    route: tuple[str, ...]
    findings: tuple[Finding, ...]
    with_every_ability: Verdict
    # With `routes_capped`, there are at least this many.
    routes: int
    routes_capped: bool
    # The scenes, and the clues, that every route needs.
    chokepoints: tuple[str, ...]
    choke_clues: tuple[str, ...]
    characters: tuple[Share, ...]
    spends: tuple[Spend, ...]
    # Each revelation's id, to the clues to it that can be got.
    revelations: dict[str, tuple[str, ...]]


def check(mystery: Mystery, ruleset: Ruleset, party: Sequence[Sheet] | None = None) -> Report:
    """With no party, or an empty one, every ability counts as held."""
    judge, team, editor = Judge(mystery), Party(ruleset, party, mystery.sources), Editor(mystery.files)
    judgement = judge.judge(team)
    trail, route = judge.trail, judge.route(judgement)

    def can_get(clue: Clue) -> bool:
        return not judge.obstacle(clue, team)

    # Floating clues are a safety net, so they count as routes only when there is no other.
    unaided = trail.walk(can_get, floating=False)
    walk = unaided if unaided.end else judgement.walk
    routes, capped = count_routes(trail, walk) if route else (0, False)
    narrow = chokepoints(trail, walk, can_get) if route else []
    clues = ClueFindings(judge, judgement, team, editor)
    findings = [*scene_findings(judge, judgement, editor), *clues.all()]
    if team.sheets and ruleset.system.turn_based_fights:
        findings += danger_findings(mystery, ruleset, team.sheets)
    shares = []
    for index, sheet in enumerate(team.sheets):
        rest = Party(
            ruleset, team.sheets[:index] + team.sheets[index + 1 :] or [Sheet("Nobody")], mystery.sources
        )
        absent = judge.judge(rest)
        shares.append(_share(sheet, judge, rest, absent))
        if route and len(team.sheets) > 1:
            findings += _single_holder(sheet, rest, absent)
    spine = [id for id in route if id not in trail.ends]
    if (
        routes == 1
        and not capped
        and len(spine) > 1
        and all(len(trail.scenes[id].leads_to) < 2 for id in spine)
    ):
        message = "There is one route, with no choice on it. Add a clue that leads ahead by another way."
        findings.append(at_scene(trail.scenes[route[0]], "linear-spine", "advice", message))
    return Report(
        judgement.verdict,
        _summary(judge, judgement, team),
        route,
        _ordered(mystery, [*_doubts(judge, judgement), *brief(not_meant(findings, mystery.files))]),
        judge.judge(Party(ruleset, None)).verdict if team.sheets else judgement.verdict,
        routes,
        capped,
        tuple(id for id in narrow if id in trail.scenes),
        tuple(id for id in narrow if id in trail.clues),
        tuple(shares),
        _spends(mystery, team),
        {each.id: tuple(clues.routes_to.get(each.id, ())) for each in mystery.revelations},
    )


def _summary(judge: Judge, judgement: Judgement, party: Party) -> str:
    if judgement.verdict == "solvable":
        who = "by this party" if party.sheets else "with every ability"
        return f"Solvable {who}, in {counted(len(judge.route(judgement)), 'scene')}{judge.aid(judgement)}."
    opening = "Blocked" if judgement.verdict == "blocked" else "Cannot tell if it is solvable"
    return f"{opening}: {judge.why(judgement, party)}."


def _doubts(judge: Judge, judgement: Judgement) -> Iterator[Finding]:
    """The reader cannot know which of its doubts stops the case."""
    fatal = {(clue.file, clue.line) for clue in judgement.blockers if clue.id in judge.impossible}
    for doubt in not_meant(judge.mystery.doubts, judge.mystery.files):
        stops = doubt.code == "prerequisite-unobtainable" and (doubt.file, doubt.line) in fatal
        yield doubt.but(severity="error") if stops else doubt


def _ordered(mystery: Mystery, findings: list[Finding]) -> tuple[Finding, ...]:
    files = {file.name: place for place, file in enumerate(mystery.files)}
    return tuple(sorted(findings, key=lambda f: (_ORDER[f.severity], files.get(f.file, 0), f.line)))


def _share(sheet: Sheet, judge: Judge, rest: Party, absent: Judgement) -> Share:
    ruleset = rest.ruleset
    alone = Party(ruleset, [sheet])
    theirs = [clue for clue in judge.mystery.clues if any(map(alone.has, clue.abilities))]
    investigative = [name for name in sheet.ratings if ruleset.ability(name).investigative]
    return Share(
        sheet.name,
        tuple(clue.id for clue in theirs),
        sum(clue.core for clue in theirs),
        tuple(clue.id for clue in theirs if not rest.finds(clue)),
        _price(theirs, ruleset),
        ruleset.switches.pushes or sum(sheet.pool(ruleset, name) for name in investigative),
        absent.verdict,
        "Still solvable." if absent.verdict == "solvable" else _summary(judge, absent, rest),
    )


def _single_holder(sheet: Sheet, rest: Party, absent: Judgement) -> Iterator[Finding]:
    clues = [clue for clue in absent.blockers if not rest.finds(clue)]
    if clues:
        abilities = listed(list(dict.fromkeys(lacking(clue, rest) for clue in clues))[:5])
        message = (
            f'Only {sheet.name} has {abilities}. Without them the case stops at "{excerpt(clues[0].text)}",'
            " and you will need to improvise here. Add another ability to that clue."
        )
        yield at_clue(clues[0], "single-holder", "warning", message)


def _price(clues: Sequence[Clue], ruleset: Ruleset) -> int:
    """One Push buys a benefit, whatever it would have cost in points."""
    return sum(bool(clue.cost) if ruleset.switches.pushes else clue.cost for clue in clues)


def _pool(ability: str, party: Party) -> int:
    ruleset = party.ruleset
    if not ruleset.switches.pushes:
        return sum(sheet.pool(ruleset, ability) for sheet in party.sheets)
    able = [sheet for sheet in party.sheets if sheet.rating(ruleset, ability) or party.borrows(ability)]
    return ruleset.switches.pushes * len(able)


def _spends(mystery: Mystery, party: Party) -> tuple[Spend, ...]:
    offers: dict[str, list[Clue]] = {}
    for clue in mystery.clues:
        for ability in (clue.abilities or ("Any ability",)) if clue.cost else ():
            offers.setdefault(ability, []).append(clue)
    return tuple(
        Spend(
            ability,
            len(clues),
            _price(clues, party.ruleset),
            _pool(ability, party) if party.sheets and clues[0].abilities else None,
        )
        for ability, clues in sorted(offers.items())
    )
