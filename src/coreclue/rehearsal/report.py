"""A rehearsal's answer: its figures, and a few sentences about them. The field names are the keys of `--json`."""

from collections.abc import Iterator, Sequence

from coreclue.model.character import Character
from coreclue.model.mystery import Clue
from coreclue.model.names import listed, shortened
from coreclue.model.state import State
from coreclue.model.value import Value
from coreclue.odds.fights.solve import wilson
from coreclue.odds.stand_ins import STYLES
from coreclue.rehearsal import script
from coreclue.rehearsal.plan import Plan, fight_scenes
from coreclue.rehearsal.tally import CARDS, Ending, Tally, levels
from coreclue.rules import clues
from coreclue.rules.effects import active_rules
from coreclue.rules.effects.evaluate import PUSHES

SELDOM = 0.25
_MEASURES = 5
CAUTION = (
    "Stand-ins are not people. They never talk their way out, run, split up, call on a Drive or think of anything new,"
    " and they notice every clue that their abilities allow. What your notes put behind an “if” happens in half of the runs."
)


class StyleResult(Value):
    name: str
    runs: int
    # These four add up to 1: see `Ending`.
    clean: float
    costly: float
    beaten: float
    stuck: float
    someone_down: float


class Measure(Value):
    name: str
    # An investigator's average at its fullest; for cards, a hand at its worst.
    full: float
    cards: bool


class SceneResult(Value):
    id: str
    title: str
    reached: float
    # The rest are of the runs that reach it. Harm is the whole party's, in `harm_unit`.
    harm: float
    someone_down: float
    # By measure, an investigator's average as the scene ends.
    left: dict[str, float]


class InvestigatorResult(Value):
    name: str
    down: float
    # Their moments in an average run: clues found, tests made alone, and care given.
    clues: float
    tests: float
    care: float
    # The share of runs in which they have none.
    overlooked: float
    # By measure: their average on reaching a Conclusion, if any run does, and their rating.
    at_finale: dict[str, float]
    full: dict[str, float]


class SeldomClue(Value):
    id: str
    scene: str
    text: str
    found: float
    why: str


class Rehearsal(Value):
    runs: int
    # They reach a Conclusion and win its fights.
    finished: float
    someone_down: float
    stuck: float
    summary: tuple[str, ...]
    styles: tuple[StyleResult, ...]
    measures: tuple[Measure, ...]
    # In the order that they are usually played; those never reached come last.
    scenes: tuple[SceneResult, ...]
    harm_unit: str
    worst_scene: str | None
    investigators: tuple[InvestigatorResult, ...]
    seldom_scenes: tuple[str, ...]
    seldom_clues: tuple[SeldomClue, ...]
    # The fights as they were read, so that she can see a misreading.
    fights: tuple[str, ...]
    # The titles of the scenes whose fights can be left out.
    fight_scenes: tuple[str, ...]
    not_played: tuple[str, ...]
    caution: str


def report(plan: Plan, tally: Tally) -> Rehearsal:
    state, runs = plan.state, tally.endings.total()
    measures = _measures(plan, tally)
    scenes = _scenes(plan, tally, measures)
    harmful = [each for each in scenes if each.harm]
    tracks = [track.ability for track in state.ruleset.tracks.values() if track.bands]
    played = {style for style, _ in tally.endings}
    seldom = [each for each in scenes if each.reached < SELDOM]

    def share(*endings: Ending) -> float:
        return sum(count for (_, ending), count in tally.endings.items() if ending in endings) / runs

    answer = Rehearsal(
        runs,
        share("clean", "costly"),
        tally.someone_down.total() / runs,
        share("stuck"),
        (),
        tuple(_style(tally, style.name) for style in STYLES if style.name in played),
        measures,
        scenes,
        f"points of {listed(tracks)}" if tracks else "cards",
        max(harmful, key=lambda each: each.harm).title if harmful else None,
        tuple(_investigator(plan, tally, state.characters[who], measures) for who in plan.party),
        tuple(each.title for each in seldom),
        _seldom_clues(plan, tally, {each.id for each in seldom}),
        _fights(plan),
        fight_scenes(plan),
        (*plan.script.not_played, *sorted(tally.not_played)),
        CAUTION,
    )
    return answer.but(summary=(*_summary(plan, tally, answer), *plan.made_up))


def _style(tally: Tally, name: str) -> StyleResult:
    endings: tuple[Ending, ...] = ("clean", "costly", "beaten", "stuck")
    runs = sum(tally.endings[name, ending] for ending in endings)
    clean, costly, beaten, stuck = (tally.endings[name, ending] / runs for ending in endings)
    return StyleResult(name, runs, clean, costly, beaten, stuck, tally.someone_down[name] / runs)


def _full(state: State, character: Character) -> dict[str, int]:
    full = levels(state, character.but(pools=character.ratings, pushes=state.ruleset.switches.pushes))
    return full | {name: active_rules.final_at(state) for name in CARDS if name in full}


def _measures(plan: Plan, tally: Tally) -> tuple[Measure, ...]:
    """The harm tracks or the cards, then the pools that the case drains most."""
    state, ruleset = plan.state, plan.state.ruleset
    fulls = [_full(state, state.characters[who]) for who in plan.party]
    full = {name: sum(each.get(name, 0) for each in fulls) for one in fulls for name in one}
    tracks = [ruleset.ability(track.ability).name for track in ruleset.tracks.values() if track.bands]
    first = [name for name in (*tracks, *CARDS) if name in full]

    def drained(name: str) -> int:
        return sum(full[name] * visits - tally.left[scene, name] for scene, visits in tally.visits.items())

    pools = sorted(
        (name for name in full if name not in first and (drained(name) > 0 or name == PUSHES)),
        key=drained,
        reverse=True,
    )
    names = [*first, *pools][:_MEASURES]
    return tuple(Measure(name, full[name] / len(plan.party), name in CARDS) for name in names)


def _scenes(plan: Plan, tally: Tally, measures: tuple[Measure, ...]) -> tuple[SceneResult, ...]:
    """Every scene but those that come after the end, or that the table has played already."""
    case, runs, results = plan.state.case, tally.endings.total(), []
    for scene in plan.state.mystery.scenes:
        visits = tally.visits[scene.id]
        if not visits and (scene.id in case.entered or "denouement" in scene.types):
            continue
        left = {
            each.name: tally.left[scene.id, each.name] / visits / len(plan.party)
            for each in measures
            if visits
        }
        harm, down = (counts[scene.id] / (visits or 1) for counts in (tally.harm, tally.down_in))
        place = (not visits, "conclusion" in scene.types, tally.places[scene.id] / (visits or 1))
        results.append((place, SceneResult(scene.id, scene.title, visits / runs, harm, down, left)))
    return tuple(result for _, result in sorted(results, key=lambda each: each[0]))


def _investigator(
    plan: Plan, tally: Tally, who: Character, measures: tuple[Measure, ...]
) -> InvestigatorResult:
    runs, finales, full = tally.endings.total(), tally.totals["finales"], _full(plan.state, who)
    return InvestigatorResult(
        who.name,
        tally.down[who.id] / runs,
        tally.moments[who.id, "clues"] / runs,
        tally.moments[who.id, "tests"] / runs,
        tally.moments[who.id, "care"] / runs,
        tally.overlooked[who.id] / runs,
        {each.name: tally.at_finale[who.id, each.name] / finales for each in measures if finales},
        {each.name: full.get(each.name, 0) for each in measures},
    )


def _seldom_clues(plan: Plan, tally: Tally, seldom_scenes: set[str]) -> tuple[SeldomClue, ...]:
    """Apart from those whose whole scene is seldom reached."""
    state, runs, found = plan.state, tally.endings.total(), []
    for clue in state.mystery.clues:
        scene = state.scene(clues.scene_of(state, clue))
        ahead = scene is None or (tally.visits[scene.id] and scene.id not in seldom_scenes)
        if ahead and tally.found[clue.id] / runs < SELDOM:
            text, title = shortened(clue.text, 120), scene.title if scene else ""
            found.append(
                SeldomClue(clue.id, title, text, tally.found[clue.id] / runs, _why_missed(plan, clue))
            )
    return tuple(sorted(found, key=lambda each: each.found))


def _why_missed(plan: Plan, clue: Clue) -> str:
    state = plan.state
    party = [state.characters[who] for who in plan.party]
    if not (clues.qualified(state.ruleset, party, clue) or clues.from_sources(state, clue)):
        lacking = listed(clue.abilities, "and" if clue.all_abilities else "or")
        return f"nobody has {lacking}" if lacking else "it names no ability to find it with"
    reasons = {
        "it is behind a test": clue.test,
        "it needs another clue first": clue.needs,
        "it has a price": clue.cost,
        "it is needed only when they are stuck": not clue.scene,
    }
    return next((why for why, holds in reasons.items() if holds), "they are seldom there and able to look")


def _fights(plan: Plan) -> tuple[str, ...]:
    lines = []
    for scene in plan.state.mystery.scenes:
        for beat in plan.script.beats.get(scene.id, ()):
            if isinstance(beat, script.FightBeat):
                foes = listed(
                    [f"{count} × {sheet.name}" if count > 1 else sheet.name for sheet, count in beat.foes]
                )
            elif isinstance(beat, script.QuickFightBeat):
                harder = f", at {plan.more_foes:+} Difficulty" if plan.more_foes else ""
                foes = f"{beat.foe}, to {beat.objective}{harder}"
            else:
                continue
            when = ", left out" if scene.title in plan.avoided else ", in half of the runs" * beat.chancy
            lines.append(f"{scene.title}: {foes}{when}")
    return tuple(lines)


def percent(share: float) -> str:
    """Never rounds to none or to all."""
    return "under 1%" if 0 < share < 0.005 else "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def _summary(plan: Plan, tally: Tally, answer: Rehearsal) -> list[str]:
    interval = wilson(answer.finished, answer.runs)
    lines = [
        f"They finish in {percent(answer.finished)} of {answer.runs:,} run{'s' * (answer.runs != 1)}"
        f" (the true figure is likely {interval.low:.0%} to {interval.high:.0%}),"
        f" and someone goes down in {percent(answer.someone_down)}.",
        *_assumed(plan, tally),
    ]
    if not any("conclusion" in scene.types for scene in plan.state.mystery.scenes):
        lines.append("No scene is marked as the Conclusion, so no run can finish. Mark one.")
    elif answer.stuck:
        last = plan.state.scene(max(sorted(tally.stuck_at), key=tally.stuck_at.__getitem__))
        where = f', most often after "{last.title}"' if last else ""
        lines.append(f"They run out of leads in {percent(answer.stuck)}{where}.")
    if tally.totals["finales"] and answer.measures:
        lines.append(
            f"On reaching the finale, each has about {listed([_left(answer, each) for each in answer.measures])}."
        )
    if worst := max((each for each in answer.scenes if each.harm), key=lambda each: each.harm, default=None):
        lines.append(f'"{worst.title}" does the most harm: {worst.harm:.1f} {answer.harm_unit} in all.')
    else:
        lines.append("No scene does them any harm.")
    if len(answer.investigators) > 1:
        lines.append(_spotlight(answer.investigators))
    if answer.seldom_scenes:
        lines.append(f"They seldom reach {_titles(answer.seldom_scenes, 'or')}.")
    return lines


def _titles(scenes: Sequence[str], joined_by: str = "and") -> str:
    titles = [f'"{title}"' for title in scenes]
    return listed(titles if len(titles) < 5 else [*titles[:3], f"{len(titles) - 3} other scenes"], joined_by)


def _assumed(plan: Plan, tally: Tally) -> Iterator[str]:
    """What the headline figures take for granted about the fights, and the figures that no last fight touches."""
    scenes = plan.state.mystery.scenes
    reached = {scene.title for scene in scenes if tally.visits[scene.id]}
    if fought := [title for title in fight_scenes(plan) if title in reached and title not in plan.avoided]:
        yield (
            f"That assumes that they fight it out in {_titles(fought)}, and that nobody backs down."
            " If a fight is meant to be outwitted or fled, leave it out and rehearse again."
        )
    if plan.avoided:
        yield f"They are taken to get past {_titles(plan.avoided)} with no fight, and at no cost for avoiding it."
    finales = tally.totals["finales"]
    if finales and any("conclusion" in scene.types and scene.title in fought for scene in scenes):
        yield (
            f"They reach the finale in {percent(finales / tally.endings.total())} of the runs, and in"
            f" {percent(tally.totals['down before finale'] / finales)} of those someone has gone down before it."
        )


def _left(answer: Rehearsal, measure: Measure) -> str:
    average = sum(each.at_finale[measure.name] for each in answer.investigators) / len(answer.investigators)
    if measure.cards or measure.name == PUSHES:
        return f"{average:.1f} {measure.name}"
    return f"{average:.0f} of {measure.full:.0f} {measure.name}"


def _spotlight(party: tuple[InvestigatorResult, ...]) -> str:
    moments = {each.name: each.clues + each.tests + each.care for each in party}
    most, least = max(moments, key=moments.__getitem__), min(moments, key=moments.__getitem__)
    if unlit := [name for name, count in moments.items() if not count]:
        return f"{listed(unlit)} never get{'s' * (len(unlit) == 1)} the spotlight."
    if moments[most] < 2 * moments[least]:
        return "The spotlight is shared fairly."
    return f"{most} gets the most spotlight, {moments[most]:.1f} moments a run, and {least} the least, {moments[least]:.1f}."
