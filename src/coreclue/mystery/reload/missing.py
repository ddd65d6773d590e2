"""Remembers what was deleted from the notes, so that it is recognised if a later save brings it back."""

from collections.abc import Collection, Iterable
from typing import TypeVar

from coreclue.model.mystery import Clue, Handout, Missing, Mystery, Reaction, Scene, WrittenChallenge

T = TypeVar("T", Scene, Clue, Handout, WrittenChallenge, Reaction)
# Of the kinds whose marks are not in `keep`, this many are remembered.
_LATEST = 50


def _absent(things: Iterable[T], present: Iterable[T]) -> tuple[T, ...]:
    ids = {thing.id for thing in present}
    return tuple(thing for thing in things if thing.id not in ids)


def _gone(old: Mystery | Missing, new: Mystery) -> Missing:
    return Missing(
        _absent(old.scenes, new.scenes),
        _absent(old.clues, new.clues),
        _absent(old.handouts, new.handouts),
        _absent(old.challenges, new.challenges),
        _absent(old.reactions, new.reactions),
    )


def with_missing(mystery: Mystery) -> Mystery:
    """The mystery as if nothing had gone from it. It is only for matching: its links are not whole."""
    if mystery.missing is None:
        return mystery
    gone = _gone(mystery.missing, mystery)
    known = mystery.scene_by_id.keys() | {scene.id for scene in gone.scenes}
    scenes = (each.but(leads_to=tuple(id for id in each.leads_to if id in known)) for each in gone.scenes)
    return mystery.but(
        scenes=(*mystery.scenes, *scenes),
        clues=mystery.clues + gone.clues,
        handouts=gone.handouts + mystery.handouts,
        challenges=gone.challenges + mystery.challenges,
        reactions=gone.reactions + mystery.reactions,
    )


def missing_from(new: Mystery, old: Mystery, keep: Collection[str]) -> Missing | None:
    """What `old` had and `new` lacks. A scene takes its clues along, since it is recognised by them."""
    gone = _gone(old, new)
    homes = {clue.scene for clue in gone.clues if clue.id in keep}
    scenes = {scene.id: scene for scene in gone.scenes if scene.id in keep or scene.id in homes}
    missing = Missing(
        tuple(scenes.values()),
        tuple(clue for clue in gone.clues if clue.id in keep or clue.scene in scenes),
        gone.handouts[-_LATEST:],
        gone.challenges[-_LATEST:],
        gone.reactions[-_LATEST:],
    )
    return None if missing == Missing() else missing
