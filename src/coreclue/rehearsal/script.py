"""What each scene of the notes asks of the party: its tests, hazards, fights and Challenges."""

import re
from collections import defaultdict
from collections.abc import Iterator

from coreclue.model.character import Sheet
from coreclue.model.mystery import Scene, WrittenTest
from coreclue.model.names import listed
from coreclue.model.number_words import number_of
from coreclue.model.state import State
from coreclue.model.value import Value
from coreclue.mystery.in_context import InContext, cue, links_in, sentences_in
from coreclue.mystery.written_fights import WrittenFight, written_fights
from coreclue.rules.quickshock import opposition

MOST_FOES = 40

_DAMAGE = re.compile(
    r"\b(?:(?P<dice>an?|one|two|three|[1-9])\s(?:die|dice)(?:\sof)?|(?P<many>[1-9])?d6?\s?(?P<plus>[-+−]\s?\d)?"
    r"|(?P<points>\d{1,2})(?:\spoints?\sof)?)\s(?:damage|Health)\b"
    r"(?:\s(?:with\sa|at)\s(?P<modifier>[-+−]\d))?"
)


class Beat(Value, kw_only=True):
    line: int = 0
    # The notes put it behind an "if".
    chancy: bool = False


class TestBeat(Beat):
    # Any one of them will do.
    tests: tuple[WrittenTest, ...]
    everyone: bool
    # What a failure costs in Health: dice, and points besides.
    damage: tuple[int, int] = (0, 0)


class ContestBeat(Beat):
    tests: tuple[WrittenTest, ...]
    opponent: Sheet


class HazardBeat(Beat):
    name: str


class FightBeat(Beat):
    foes: tuple[tuple[Sheet, int], ...]


class QuickFightBeat(Beat):
    foe: str
    objective: str


class ChallengeBeat(Beat):
    id: str
    is_fight: bool


class Script(Value):
    # By scene.
    beats: dict[str, tuple[Beat, ...]]
    # Sentences about what is in the notes and cannot be played.
    not_played: tuple[str, ...]


def script_of(state: State, more_foes: int) -> Script:
    """`more_foes` is added to the commonest kind of foe in each fight that goes turn by turn."""
    mystery, ruleset = state.mystery, state.ruleset
    written = written_fights(mystery, ruleset) if ruleset.system.turn_based_fights else ()
    fights = {fight.scene.id: fight for fight in written}
    beats: dict[str, list[Beat]] = defaultdict(list)
    not_played: list[str] = []
    for scene in mystery.scenes:
        links = list(links_in(scene))
        beats[scene.id] += _tests(state, scene, links, not_played)
        beats[scene.id] += _from_the_deck(state, scene, links)
        if fight := fights.get(scene.id):
            beats[scene.id] += _fight(state, fight, beats[scene.id], more_foes, not_played)
    for each in mystery.challenges if ruleset.system.dice_ratings else ():
        is_fight = ruleset.same(each.ability, ruleset.roles.melee)
        beats[each.scene].append(ChallengeBeat(each.id, is_fight, line=each.line))
    not_played += _left_aside(
        state, {block.id for fight in fights.values() for block, _ in fight.foes}, beats
    )
    return Script({id: tuple(each) for id, each in beats.items()}, tuple(dict.fromkeys(not_played)))


def is_fight(beat: Beat) -> bool:
    return isinstance(beat, FightBeat | QuickFightBeat) or (isinstance(beat, ChallengeBeat) and beat.is_fight)


def _is_chancy(link: InContext) -> bool:
    return link.block.box == "sidebar" or bool(cue("conditional").search(link.before))


def _tests(state: State, scene: Scene, links: list[InContext], not_played: list[str]) -> Iterator[Beat]:
    """A test that stands before a clue is rolled with that clue instead."""
    gates = [clue.test for clue in state.mystery.clues if clue.scene == scene.id and clue.test]
    groups: list[list[InContext]] = []
    for link in (each for each in links if each.span.test and each.span.test not in gates):
        last = groups[-1][-1] if groups else None
        same_sentence = last and last.block is link.block and last.sentence == link.sentence
        between = link.before[len(last.before + last.span.text) :].strip(" ,/") if last else ""
        if same_sentence and (not between or cue("either").fullmatch(between)):
            groups[-1].append(link)
        else:
            groups.append([link])
    for group in groups:
        first, tests = group[0], tuple(link.span.test for link in group if link.span.test)
        test, line, chancy = tests[0], first.block.line, _is_chancy(first)
        if test.contest and (opponent := _opponent(state, scene, links, tests)):
            yield ContestBeat(tests, opponent, line=line, chancy=chancy)
            continue
        if test.contest:
            not_played.append(
                f'The contest in "{scene.title}" has no opponent with a stat block, so it is one test.'
            )
        role = state.ruleset.track_of(test.ability)
        shock = role not in (None, "health")
        if shock and test.loss is None and state.ruleset.goes_below_zero(test.ability):
            not_played.append(
                f'The {test.ability} test in "{scene.title}" names no loss, so failing costs nothing.'
            )
        everyone = shock or bool(test.minor or cue("everyone").search(first.sentence))
        yield TestBeat(tests, everyone, _damage(group[-1]), line=line, chancy=chancy)


def _damage(link: InContext) -> tuple[int, int]:
    found = _DAMAGE.search(link.after + (link.following if cue("failing").search(link.following) else ""))
    if not found:
        return 0, 0
    plus = int(re.sub(r"\s", "", found["plus"] or found["modifier"] or "0").replace("−", "-"))
    if found["points"]:
        return 0, int(found["points"])
    dice = found["dice"] or found["many"] or "1"
    return number_of(dice), plus


def _opponent(
    state: State, scene: Scene, links: list[InContext], tests: tuple[WrittenTest, ...]
) -> Sheet | None:
    named = {link.span.foe for link in links}
    here = (block.sheet for block in state.mystery.foes if block.id in named or block.scene == scene.id)
    return next(
        (each for each in here if any(each.rating(state.ruleset, test.ability) for test in tests)), None
    )


def _from_the_deck(state: State, scene: Scene, links: list[InContext]) -> Iterator[Beat]:
    """Each hazard and QuickShock foe once, unless it is only spoken of."""
    seen = set()
    for link in links:
        name = link.span.hazard or link.span.quick_foe
        spoken_of = link.span.quick_foe and (link.span.clue or cue("reported").search(link.before))
        if not name or name in seen or spoken_of:
            continue
        seen.add(name)
        if link.span.hazard:
            yield HazardBeat(name, line=link.block.line, chancy=_is_chancy(link))
        else:
            chancy = _is_chancy(link) and "conclusion" not in scene.types
            objective = _objective(state, link.sentence + link.following)
            yield QuickFightBeat(name, objective, line=link.block.line, chancy=chancy)


def _objective(state: State, words: str) -> str:
    """The objective that these words name; or else one that is neither to escape nor to kill."""
    objectives = state.ruleset.quickshock.objectives
    named = [each for each in objectives if re.search(rf"\b{re.escape(each)}\b", words, re.I)]
    middling = (each for each, figure in objectives.items() if figure == "other")
    return max(named, key=len, default=None) or next(middling, "")


def _fight(
    state: State, fight: WrittenFight, others: list[Beat], more: int, not_played: list[str]
) -> Iterator[Beat]:
    scene, ruleset = fight.scene, state.ruleset
    violent = [each for each in sentences_in(scene) if cue("fighting").search(each)]
    climax = "conclusion" in scene.types
    chased = [beat.opponent for beat in others if isinstance(beat, ContestBeat)]
    foes = [
        (block.sheet, count) for block, count in fight.foes if climax or violent or block.sheet not in chased
    ]
    if not foes:
        return
    for name in (sheet.name for sheet, count in foes if count == 1 and re.search(r"[^aiosu']s$", sheet.name)):
        not_played.append(
            f'"{scene.title}" gives no number of {name}, so there is one. Write it: "three {name}".'
        )
    health = ruleset.tracks["health"].ability
    commonest = max(foes, key=lambda foe: (foe[1], -foe[0].rating(ruleset, health)))
    foes = [(sheet, count + more * (sheet is commonest[0])) for sheet, count in foes]
    foes = [each for each in foes if each[1] > 0] or [(commonest[0], 1)]
    if sum(count for _, count in foes) > MOST_FOES:
        not_played.append(f'The fight in "{scene.title}" has more than {MOST_FOES} foes, so it is skipped.')
        return
    chancy = bool(violent) and not climax and all(cue("conditional").search(each) for each in violent)
    yield FightBeat(tuple(foes), line=fight.line, chancy=chancy)


def _left_aside(state: State, fought: set[str], beats: dict[str, list[Beat]]) -> Iterator[str]:
    mystery, ruleset = state.mystery, state.ruleset
    met = {beat.foe for each in beats.values() for beat in each if isinstance(beat, QuickFightBeat)}
    idle = [block.sheet.name for block in mystery.foes if block.id not in fought]
    if idle := idle + [name for name in mystery.deck.foes if name not in met]:
        yield f"Nobody fights {listed(idle, 'or')}: no scene calls for it, or this game’s figures are missing."
    fighting = (
        sheet
        for each in beats.values()
        for beat in each
        if isinstance(beat, FightBeat)
        for sheet, _ in beat.foes
    )
    if noted := list(dict.fromkeys(sheet.name for sheet in fighting if sheet.notes)):
        yield f"The notes on {listed(noted)} are not read. Foes fight by their numbers, to the end."
    known = opposition.foes(state)
    if ruled := [
        name
        for name in sorted(met)
        if name in known and any(each.counted is None for each in known[name].adjustments)
    ]:
        yield f"For {listed(ruled)}, the adjustments that need your ruling are not applied."
    if ruleset.counters:
        yield f"Nothing is done to move {listed(list(ruleset.counters), 'or')}, beyond what the rules do unasked."
    if mystery.challenges and not ruleset.system.dice_ratings:
        yield "The Challenges are not played, since this game has none."
    for challenge in mystery.challenges if ruleset.system.dice_ratings else ():
        if challenge.modifier:
            yield f'The bonus or penalty on "{challenge.name}" needs your ruling, and is not applied.'
