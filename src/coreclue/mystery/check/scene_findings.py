"""Findings about the shape of a mystery: its start, its end, and scenes that nothing leads to."""

from collections.abc import Iterator

from coreclue.model.mystery import Edit, Finding, Scene, Severity
from coreclue.mystery.check.trail import UNBIDDEN
from coreclue.mystery.check.verdict import Judge, Judgement
from coreclue.mystery.edit.suggestions import Editor
from coreclue.mystery.graph import reachable


def at_scene(
    scene: Scene, code: str, severity: Severity, message: str, edits: tuple[Edit, ...] = ()
) -> Finding:
    return Finding(code, severity, scene.file, scene.line, message, edits)


def scene_findings(judge: Judge, judgement: Judgement, editor: Editor) -> Iterator[Finding]:
    mystery = judge.mystery
    if not mystery.scenes:
        file = mystery.files[0].name if mystery.files else ""
        yield Finding(
            "no-scenes", "warning", file, 1, "These notes have no scenes. Start each with a heading."
        )
        return
    yield from _missing_parts(judge, judgement, editor)
    if judge.hoped.linked:
        yield from _unreachable(judge, judgement, editor)
        yield from _dead_ends(judge)
    yield from _without_core_clues(judge)


def _missing_parts(judge: Judge, judgement: Judgement, editor: Editor) -> Iterator[Finding]:
    # A near miss has its own finding, so it is taken as meant here.
    trail = judge.hoped
    scenes = list(trail.scenes.values())
    first = trail.scenes[trail.starts[0]] if trail.starts else scenes[0]
    if not trail.linked:
        message = (
            "No scene leads to another, so the trail cannot be checked. The scenes can be run as they are."
            ' To check them, write "Lead-Outs:" and titles under each heading, or "→ Title" after a clue.'
        )
        yield at_scene(first, "no-links", "warning", message)
    elif "introduction" not in first.types:
        severity: Severity = "warning" if judgement.gap == "start" else "advice"
        message = f'Is "{first.title}" the first scene? Mark the one that is with "Scene Type: Introduction".'
        yield at_scene(first, "no-introduction", severity, message, editor.add_type(first, "Introduction"))
    if not trail.ends:
        order = reversed(trail.walk(lambda _: True).gained)
        last = [s for id in order if (s := trail.scenes.get(id)) and not s.leads_to and s is not first]
        likely = [s for s in last if not (UNBIDDEN | {"alternate"}).intersection(s.types)][:3] or scenes[-1:]
        edits = tuple(edit for scene in likely for edit in editor.add_type(scene, "Conclusion"))
        message = f'Is "{likely[0].title}" the Conclusion? Mark the last scene with "Scene Type: Conclusion".'
        yield at_scene(likely[0], "no-conclusion", "warning", message, edits)


def _unreachable(judge: Judge, judgement: Judgement, editor: Editor) -> Iterator[Finding]:
    trail = judge.hoped
    links = {id: list(scene.leads_to) for id, scene in trail.scenes.items()}
    starts = trail.starts + [id for clue in trail.floating for id in clue.leads_to]
    led_to = reachable(starts, links)
    played = reachable(
        starts + [s.id for s in trail.scenes.values() if UNBIDDEN.intersection(s.types)], links
    )
    targets = {target for scene in trail.scenes.values() for target in scene.leads_to}
    cut_off = judgement.verdict == "blocked" and not judgement.blockers
    stops = [trail.scenes[id] for id in judgement.walk.gained if id in trail.scenes]
    stop = next((s for s in reversed(stops) if not s.leads_to and "alternate" not in s.types), None)
    for scene in trail.scenes.values():
        fatal = cut_off and scene.id in trail.ends
        if scene.id in (led_to if fatal else played):
            continue
        if scene.id in targets:
            message = (
                f'"{scene.title}" can be reached only from scenes that nothing leads to. Link one of them.'
            )
        else:
            message = (
                f'Nothing leads to "{scene.title}". Name it in a Lead-Out or a clue of an earlier scene.'
            )
        edits: tuple[Edit, ...] = ()
        if stop and (fatal or (cut_off and scene.id not in targets and scene.leads_to)):
            message += f' The trail stops at "{stop.title}".'
            edits = editor.add_field(
                f'Lead from "{stop.title}" to "{scene.title}"', stop, "Lead-Out", scene.title
            )
        # A heading with no sign of being a scene may be only a heading.
        plain = not (scene.types or scene.leads_to or scene.id in targets or scene.id in trail.held)
        severity: Severity = "error" if fatal else "advice" if plain else "warning"
        yield at_scene(scene, "unreachable-scene", severity, message, edits)


def _dead_ends(judge: Judge) -> Iterator[Finding]:
    trail = judge.hoped
    for scene in trail.scenes.values():
        useful = any(clue.id in trail.needed_by or clue.reveals for clue in trail.held.get(scene.id, ()))
        if trail.ends and scene.types == ("core",) and not scene.leads_to and not useful:
            message = (
                f'"{scene.title}" is a Core scene but leads nowhere. Add a Lead-Out, or make it Alternate.'
            )
            yield at_scene(scene, "dead-end", "advice", message)


def _without_core_clues(judge: Judge) -> Iterator[Finding]:
    trail, clues = judge.hoped, judge.hoped.mystery.clues
    served = {clue.scene for clue in clues if clue.core or clue.leads_to or clue.id in trail.needed_by}
    for scene in trail.scenes.values():
        kind = next((kind for kind in scene.types if kind in ("core", "introduction")), None)
        if not kind or scene.id in served or scene.id in trail.ends:
            continue
        if not clues:
            # A bare outline of a bought scenario is not at fault in every scene.
            message = (
                "These notes have no clues, so only their links were checked. Add each scene's core clue."
            )
            yield at_scene(scene, "core-scene-without-core-clue", "advice", message)
            return
        message = f'"{scene.title}" has no core clue. Mark the clue that moves them on with (Core)'
        message += ", or make the scene Alternate." if kind == "core" else "."
        yield at_scene(scene, "core-scene-without-core-clue", "warning", message)
