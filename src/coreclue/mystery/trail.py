"""Follows the trail of clues: which scenes can be reached, and by way of what. Linear in the notes."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field

from coreclue.model.mystery import Clue, Mystery, Scene

# These come to the investigators, so nothing need lead to them.
UNBIDDEN = frozenset({"reaction", "hazard", "subplot", "denouement"})


@dataclass(slots=True)
class Walk:
    """Scenes and clues in the order that they were gained, each with the ids that it rested on."""

    gained: dict[str, tuple[str, ...]] = field(default_factory=dict)
    # Clues that were gained only by supposing them repaired.
    forced: set[str] = field(default_factory=set)
    # Floating clues that were gained only by bringing them to another scene.
    floated: set[str] = field(default_factory=set)
    end: str | None = None

    def support(self) -> list[str]:
        """What the way to the Conclusion rests on, in order."""
        needed, waiting = set(), [self.end] if self.end else []
        while waiting:
            if (id := waiting.pop()) not in needed:
                needed.add(id)
                waiting += self.gained[id]
        return [id for id in self.gained if id in needed]


class Trail:
    """A mystery's links, indexed by what opens them."""

    def __init__(self, mystery: Mystery, moved: Mapping[str, str] | None = None) -> None:
        self.mystery, self.moved = mystery, moved or {}
        self.scenes, self.clues = mystery.scene_by_id, mystery.clue_by_id
        self.ends = {scene.id for scene in mystery.scenes if "conclusion" in scene.types}
        self.linked = any(s.leads_to for s in mystery.scenes) or any(c.leads_to for c in mystery.clues)
        self.starts, self.sure_of_start = _starts(mystery)
        # These can turn up anywhere.
        self.floating = [clue for clue in mystery.clues if "floating" in clue.tags or not self.place(clue)]
        self.held: dict[str, list[Clue]] = {}
        # A scene's core clues without a destination, which open the links that no clue names.
        self.keys: dict[str, list[str]] = {}
        self.needed_by: dict[str, list[Clue]] = {}
        named: set[tuple[str, str]] = set()
        for clue in mystery.clues:
            self.held.setdefault(self.place(clue), []).append(clue)
            named.update((clue.scene, target) for target in clue.leads_to)
            if clue.core and not clue.leads_to:
                self.keys.setdefault(clue.scene, []).append(clue.id)
            for need in clue.needs:
                self.needed_by.setdefault(need, []).append(clue)
        self.unnamed = {s.id: [t for t in s.leads_to if (s.id, t) not in named] for s in mystery.scenes}

    def place(self, clue: Clue) -> str:
        return self.moved.get(clue.id, clue.scene)

    def walk(
        self,
        can_get: Callable[[Clue], bool],
        entered: Iterable[str] = (),
        found: Collection[str] = (),
        *,
        without: str = "",
        force: bool = False,
        floating: bool = True,
    ) -> Walk:
        """With `force`, it goes on past what stops it, supposing as few repairs as it can."""
        walker = _Walker(self, can_get, without)
        for id in (*entered, *(clue.id for clue in self.mystery.clues if clue.id in found)):
            walker.gain(id, ())
        walker.run()
        for id in self.starts:
            walker.gain(id, ())
        walker.run()
        # A last resort, or every route would be a short cut through one.
        walker.bring(self.floating if floating else [])
        while force and walker.stuck and not walker.walk.end:
            walker.repair()
        return walker.walk


class _Walker:
    def __init__(self, trail: Trail, can_get: Callable[[Clue], bool], without: str) -> None:
        self.trail, self.can_get, self.without = trail, can_get, without
        self.walk = Walk()
        self.queue: deque[str] = deque()
        self.stuck: list[Clue] = []
        self.offered: set[str] = set()
        self.met: dict[str, int] = {}
        self.unlocked: set[str] = set()
        self.last = ""

    def gain(self, id: str, support: tuple[str, ...]) -> None:
        if id not in self.walk.gained and id != self.without:
            self.walk.gained[id] = support
            self.queue.append(id)
            if id in self.trail.ends and not self.walk.end:
                self.walk.end = id

    def run(self) -> None:
        while self.queue:
            id = self.queue.popleft()
            if id in self.trail.scenes:
                self._enter(id)
            elif id in self.trail.clues:
                self._follow(self.trail.clues[id])

    def _enter(self, scene: str) -> None:
        for clue in self.trail.held.get(scene, ()):
            self.offer(clue)
        keys = self.trail.keys.get(scene)
        if not keys:
            self._unlock(scene, (scene,))
        elif key := next((key for key in keys if key in self.walk.gained), None):
            self._unlock(scene, (scene, key))

    def bring(self, clues: list[Clue]) -> None:
        """Offers floating clues where the trail has stopped."""
        scenes = (id for id in reversed(self.walk.gained) if id in self.trail.scenes)
        self.last = next(scenes, "")
        for clue in clues:
            if clue.id not in self.offered and clue.id not in self.walk.gained:
                self.walk.floated.add(clue.id)
                self.offer(clue)
                self.run()

    def offer(self, clue: Clue) -> None:
        self.offered.add(clue.id)
        if not self._try(clue):
            self.stuck.append(clue)

    def _try(self, clue: Clue) -> bool:
        ready = self.met.get(clue.id, 0) == len(clue.needs) and self.can_get(clue)
        if ready:
            self.gain(clue.id, self._support(clue))
        return ready

    def _support(self, clue: Clue) -> tuple[str, ...]:
        place = self.last if clue.id in self.walk.floated else self.trail.place(clue)
        return tuple(id for id in (place, *clue.needs) if id in self.walk.gained)

    def _follow(self, clue: Clue) -> None:
        for target in clue.leads_to:
            self.gain(target, (clue.id,))
        if clue.core and not clue.leads_to:
            # A clue that was moved takes its meaning with it.
            if clue.id in self.trail.moved:
                self._unlock(clue.scene, (clue.id,))
            elif clue.scene in self.walk.gained:
                self._unlock(clue.scene, (clue.scene, clue.id))
        for other in self.trail.needed_by.get(clue.id, ()):
            self.met[other.id] = self.met.get(other.id, 0) + 1
            if other.id in self.offered:
                self._try(other)

    def _unlock(self, scene: str, support: tuple[str, ...]) -> None:
        if scene not in self.unlocked:
            self.unlocked.add(scene)
            for target in self.trail.unnamed.get(scene, ()):
                self.gain(target, support)

    def repair(self) -> None:
        """Supposes one more repair on every way. Freeing a prerequisite is tried before dropping it."""
        stuck, self.stuck = self.stuck, []
        for clue in sorted(
            stuck, key=lambda clue: (self.met.get(clue.id, 0) < len(clue.needs), not clue.core)
        ):
            if clue.id not in self.walk.gained and not self.walk.end:
                self.walk.forced.add(clue.id)
                self.gain(clue.id, self._support(clue))
                self.run()


def _starts(mystery: Mystery) -> tuple[list[str], bool]:
    """The Introductions or, failing those, the likeliest first scene; and whether it can be relied on."""
    if marked := [scene.id for scene in mystery.scenes if "introduction" in scene.types]:
        return marked, True
    scenes: list[Scene] = [s for s in mystery.scenes if not UNBIDDEN.intersection(s.types)]
    if len({scene.file for scene in scenes}) > 1:
        # Files are in the order of their names, which says nothing about the story.
        targets = {target for scene in mystery.scenes for target in scene.leads_to}
        sources = [scene for scene in scenes if scene.leads_to and scene.id not in targets]
        return [scene.id for scene in (sources or scenes)[:1]], len(sources) == 1
    return [scene.id for scene in scenes[:1]], bool(scenes) and "conclusion" not in scenes[0].types
