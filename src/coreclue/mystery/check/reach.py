"""Where the case stands at the table: still solvable, which leads are open, and whether they are stuck."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

from msgspec import field

from coreclue.model.character import Sheet
from coreclue.model.mystery import Clue, Mystery
from coreclue.model.names import counted
from coreclue.model.ruleset import Ruleset
from coreclue.model.value import Value
from coreclue.mystery.check.trail import Trail
from coreclue.mystery.check.verdict import Judge, Party, Verdict


class Progress(Value):
    """Ids that the mystery does not know were improvised, and are ignored."""

    entered: frozenset[str] = frozenset()
    found: frozenset[str] = frozenset()
    # A clue's id, to the scene that it was moved to.
    moved: dict[str, str] = field(default_factory=dict)


class Outlook(Value):
    verdict: Verdict
    summary: str
    # The scenes still to visit on a way to the Conclusion, with any that they must go back to.
    route: tuple[str, ...]
    leads: tuple[str, ...]
    floating: tuple[str, ...]
    stalled: bool


@dataclass(frozen=True)
class _Same:
    """A mystery as a key, without comparing all its words."""

    mystery: Mystery

    def __hash__(self) -> int:
        return id(self.mystery)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.mystery is self.mystery


@lru_cache(maxsize=32)
def _judge(notes: _Same, moved: frozenset[tuple[str, str]]) -> Judge:
    """The notes are indexed once, and not after every action."""
    return Judge(notes.mystery, dict(moved))


def outlook(mystery: Mystery, ruleset: Ruleset, party: Sequence[Sheet] | None, progress: Progress) -> Outlook:
    """With no party, or an empty one, every ability counts as held."""
    found = {id for id in progress.found if id in mystery.clue_by_id}
    moved = {
        # A clue in an improvised scene that they have played is within reach.
        clue: scene if scene in mystery.scene_by_id else ""
        for clue, scene in progress.moved.items()
        if clue in mystery.clue_by_id and (scene in mystery.scene_by_id or scene in progress.entered)
    }
    judge, team = _judge(_Same(mystery), frozenset(moved.items())), Party(ruleset, party, mystery.sources)
    entered = judge.trail.in_order(progress.entered)
    judgement = judge.judge(team, entered, found)
    route = judge.route(judgement)
    leads = open_leads(judge.trail, progress.entered, found)
    ended = bool(judge.trail.ends & progress.entered)
    if ended:
        summary = "They have reached the Conclusion."
    elif judgement.verdict == "solvable":
        ahead = sum(id not in progress.entered for id in route)
        summary = f"Still solvable from here, in {counted(ahead, 'more scene')}{judge.aid(judgement)}."
    else:
        opening = "Blocked" if judgement.verdict == "blocked" else "Cannot tell if it is solvable"
        summary = f"{opening}: {judge.why(judgement, team)}."
    stalled = bool(entered) and judge.trail.linked and not ended and not leads
    if stalled:
        stalled = not open_leads(
            judge.trail, progress.entered, _within_reach(judge, team, progress.entered, found)
        )
    floating = tuple(
        clue.id
        for clue in judge.trail.floating
        if entered and "floating" in clue.tags and clue.id not in found and found.issuperset(clue.needs)
        if not clue.leads_to or not progress.entered.issuperset(clue.leads_to)
    )
    return Outlook(judgement.verdict, summary, route, leads, floating, stalled)


def open_leads(trail: Trail, entered: Collection[str], found: Collection[str]) -> tuple[str, ...]:
    targets = {target for id in found for target in trail.clues[id].leads_to}
    for scene, links in trail.unnamed.items():
        if not links:
            continue
        keys = trail.keys.get(scene, [])
        turned = [key for key in keys if key in found]
        if (scene in entered and (turned or not keys)) or any(key in trail.moved for key in turned):
            targets.update(links)
    return trail.in_order(id for id in targets if id not in entered)


def _within_reach(judge: Judge, party: Party, entered: Collection[str], found: Collection[str]) -> set[str]:
    """The clues that they have, or can get without a new scene or a floating clue from elsewhere."""
    trail = judge.trail

    def can_get(clue: Clue) -> bool:
        place = trail.moved.get(clue.id, clue.scene)
        return (place in entered or (not place and clue.id in trail.moved)) and not judge.obstacle(
            clue, party
        )

    walk = trail.walk(can_get, trail.in_order(entered), found)
    return {id for id in walk.gained if id in trail.clues}
