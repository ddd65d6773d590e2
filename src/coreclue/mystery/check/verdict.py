"""Says whether a party can reach the Conclusion, and if not, what stops it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from coreclue.model.character import Sheet
from coreclue.model.mystery import Clue, Mystery, StatBlock
from coreclue.model.names import counted, fold, listed
from coreclue.model.ruleset import Ruleset
from coreclue.mystery.check.trail import Trail, Walk

Verdict = Literal["solvable", "blocked", "unknown"]
Obstacle = Literal["cost", "test", "ability", "prerequisite"]
# Why a verdict is `unknown`.
Gap = Literal["", "links", "conclusion", "start", "doubt"]


class Party:
    """Which abilities a party has. With no sheets it has every one."""

    def __init__(
        self, ruleset: Ruleset, sheets: Sequence[Sheet] | None, sources: Sequence[StatBlock] = ()
    ) -> None:
        self.ruleset, self.sheets = ruleset, tuple(sheets or ())
        self._held = {
            self._key(name) for s in self.sheets for name, rating in s.ratings.items() if rating > 0
        }
        # A Source can look something up for her, but cannot do her talking.
        self._lent = {
            self._key(name)
            for source in sources
            for name, rating in source.sheet.ratings.items()
            if rating > 0 and not self.interpersonal(name)
        }
        self._held |= self._lent
        self._has: dict[str, bool] = {}

    def interpersonal(self, ability: str) -> bool:
        return self.ruleset.ability(ability).category == "Interpersonal"

    def borrows(self, ability: str) -> bool:
        return self._key(ability) in self._lent

    def _key(self, ability: str) -> str:
        return fold(self.ruleset.ability(ability).name)

    def has(self, ability: str) -> bool:
        if ability not in self._has:
            older = (sheet.ratings.get(self.ruleset.answering(sheet, ability) or "") for sheet in self.sheets)
            self._has[ability] = not self.sheets or self._key(ability) in self._held or any(older)
        return self._has[ability]

    def finds(self, clue: Clue, hopeful: bool = False) -> bool:
        """If `hopeful`, an ability that nobody has heard of may be a slip for one that they have."""
        held = [self.has(name) or (hopeful and not self.ruleset.known(name)) for name in clue.abilities]
        return not held or (all(held) if clue.all_abilities else any(held))


class Judgement(NamedTuple):
    verdict: Verdict
    # What can be reached on what the notes say for certain.
    walk: Walk
    gap: Gap = ""
    # The clues whose repair would open a route. None at all, when a link is what is missing.
    blockers: tuple[Clue, ...] = ()


class Judge:
    """Judges the notes twice: as they stand, and as if every near miss meant what it seems to."""

    def __init__(self, mystery: Mystery, moved: Mapping[str, str] | None = None) -> None:
        self.mystery = mystery
        self.trail = Trail(mystery, moved)
        guessed = any(end.guess for end in mystery.loose_ends)
        self.hoped = Trail(_with_guesses(mystery), moved) if guessed else self.trail
        self.unsure = {end.clue for end in mystery.loose_ends if end.kind != "lead"}
        self.impossible = {end.clue for end in mystery.loose_ends if end.kind == "need" and not end.guess}

    def obstacle(self, clue: Clue, party: Party, hopeful: bool = False) -> Obstacle | None:
        """What is wrong with the clue itself; its known prerequisites are the trail's business."""
        if clue.cost:
            return "cost"
        if clue.test:
            return "test"
        if not party.finds(clue, hopeful):
            return "ability"
        return "prerequisite" if clue.id in (self.impossible if hopeful else self.unsure) else None

    def judge(self, party: Party, entered: Iterable[str] = (), found: Collection[str] = ()) -> Judgement:
        trail, entered = self.trail, list(entered)
        walk = trail.walk(lambda clue: not self.obstacle(clue, party), entered, found)
        if trail.ends.intersection(entered):
            return Judgement("solvable", walk)
        if not self.hoped.linked:
            return Judgement("unknown", walk, "links")
        if not trail.ends:
            return Judgement("unknown", walk, "conclusion")
        if walk.end and self.hoped is trail:
            hoped = walk
        else:
            hoped = self.hoped.walk(
                lambda clue: not self.obstacle(clue, party, True), entered, found, force=True
            )
        blockers = (
            tuple(trail.clues[id] for id in hoped.support() if id in hoped.forced) if hoped.forced else ()
        )
        if bool(walk.end) != bool(hoped.end and not blockers):
            return Judgement("unknown", walk, "doubt")
        marked = any("introduction" in trail.scenes[id].types for id in trail.starts)
        if not entered and not (trail.sure_of_start if walk.end else marked or blockers):
            return Judgement("unknown", walk, "start")
        return Judgement("solvable", walk) if walk.end else Judgement("blocked", walk, blockers=blockers)

    def route(self, judgement: Judgement) -> tuple[str, ...]:
        """The scenes to play, in order, with those that hold a prerequisite."""
        support = judgement.walk.support() if judgement.verdict == "solvable" else []
        return tuple(id for id in support if id in self.trail.scenes)

    def aid(self, judgement: Judgement) -> str:
        """What the route asks of the GM, as the end of a sentence."""
        walk = judgement.walk
        floated = walk.floated and walk.floated.intersection(walk.support())
        return (
            ", if you offer a floating clue"
            if any("floating" in self.trail.clues[id].tags for id in floated)
            else ""
        )

    def why(self, judgement: Judgement, party: Party) -> str:
        """What stops them or is not known, as the end of a sentence."""
        if judgement.gap:
            return _GAPS[judgement.gap]
        if not judgement.blockers:
            return "no lead that they can follow goes on to a Conclusion"
        clue, others = judgement.blockers[0], len(judgement.blockers) - 1
        scene = self.trail.scenes.get(self.trail.place(clue))
        where = f'"{excerpt(clue.text)}"' + (f" in {scene.title}" if scene else "")
        more = f" (and {counted(others, 'more clue')} after it)" if others else ""
        match self.obstacle(clue, party, hopeful=True):
            case "cost":
                return f"{where} costs {counted(clue.cost, 'point')}{more}"
            case "test":
                return f"{where} is behind a test{more}"
            case "ability":
                return (
                    f"nobody has {lacking(clue, party)} for {where}{more}, so you will need to improvise here"
                )
        return f"{where} needs a clue that they cannot get{more}"


_GAPS: dict[Gap, str] = {
    "links": "the notes do not say which scene leads to which",
    "conclusion": "no scene is marked as the Conclusion",
    "start": "no scene is marked as the Introduction",
    "doubt": "it depends on a name or a condition that was not understood",
}


def excerpt(text: str, length: int = 40) -> str:
    text = " ".join(text[: 4 * length].split()).rstrip(".")
    return text if len(text) <= length else text[:length].rsplit(" ", 1)[0].rstrip(",;:") + "…"


def lacking(clue: Clue, party: Party) -> str:
    return listed([name for name in clue.abilities if not party.has(name)], "or")


def _with_guesses(mystery: Mystery) -> Mystery:
    scenes, clues = dict(mystery.scene_by_id), dict(mystery.clue_by_id)
    for end in (end for end in mystery.loose_ends if end.guess):
        if clue := clues.get(end.clue):
            name, ids = ("needs", clue.needs) if end.kind == "need" else ("leads_to", clue.leads_to)
            clues[clue.id] = clue.but(**{name: tuple(dict.fromkeys((*ids, end.guess)))})
        if end.kind == "lead" and (scene := scenes.get(end.scene)) and end.guess not in scene.leads_to:
            scenes[scene.id] = scene.but(leads_to=(*scene.leads_to, end.guess))
    return mystery.but(scenes=tuple(scenes.values()), clues=tuple(clues.values()))
