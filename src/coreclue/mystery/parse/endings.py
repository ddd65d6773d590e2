"""Finds the start and the ending of notes that mark no Introduction or Conclusion."""

import re
from collections.abc import Collection, Sequence

from coreclue.content.word_lists import any_of, words
from coreclue.model.mystery import Scene

_OPENS_AS_FINALE = re.compile(
    rf"\W*(?:(?:this|here)\sis\s|and\s(?:so|now)\s)?(?:the\s|our\s)?(?:\w+\s)?{any_of('finale')}\b", re.I
)
_OUTSIDE_THE_TRAIL = {"reaction", "hazard", "subplot", "denouement", "alternate", "introduction"}
# With fewer scenes than this, the last one written may well not be the last one planned.
_FINISHED = 5


def after_preface(scenes: Sequence[Scene], core: Collection[str]) -> Sequence[Scene]:
    """Without the first scenes, if no link touches them. `core` has the scenes with a core clue, which are no preface."""
    led_to = {target for scene in scenes for target in scene.leads_to}
    first = (
        at for at, scene in enumerate(scenes) if scene.leads_to or scene.id in led_to or scene.id in core
    )
    return scenes[next(first, 0) :] if led_to else scenes


def likely_ending(scenes: Sequence[Scene], core: Collection[str]) -> Scene | None:
    """The scene that calls itself the finale or, in notes that look finished, the last one that links arrive at.

    `core` has the scenes with a core clue, which should lead further.
    """
    story = [scene for scene in scenes[1:] if not _OUTSIDE_THE_TRAIL.intersection(scene.types)]
    for scene in reversed(story):
        opening = "".join(span.text for block in scene.notes[:1] for span in block.spans)
        if words("finale").search(scene.title) or _OPENS_AS_FINALE.match(opening):
            return scene
    after = {scene.id for scene in scenes if "denouement" in scene.types}
    finished = len(scenes) >= _FINISHED or "denouement" in scenes[-1].types
    if not story or not finished or len({scene.file for scene in scenes}) > 1:
        return None
    led_to = {target for scene in scenes for target in scene.leads_to}
    last = [scene for scene in story if scene.id in led_to and after.issuperset(scene.leads_to)]
    # Scenes after the ending, such as an ambush to drop in, lead back into the story. Anything else is an afterword.
    later = story[story.index(last[-1]) + 1 :] if last else []
    unlinked = [scene for scene in later if not scene.leads_to and _is_played(scene)]
    goes_on = unlinked and any(scene.id in core for scene in (last[-1], *unlinked))
    return last[-1] if last and not goes_on else None


def _is_played(scene: Scene) -> bool:
    """Whether it has a clue, a test or a foe."""
    runs = (run for block in scene.notes for run in (block.spans, *block.cells))
    return any(span.clue or span.test or span.foe or span.quick_foe for run in runs for span in run)
