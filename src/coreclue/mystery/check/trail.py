"""Follows the trail of clues: which scenes can be reached, and by way of what. Linear in the notes."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property

from coreclue.model.mystery import Clue, Mystery, Scene
from coreclue.mystery.parse.endings import after_preface

# These come to the investigators, so nothing need lead to them.
UNBIDDEN = frozenset({"reaction", "hazard", "subplot", "denouement"})


class Walk:
    """What was gained on one walk of the trail."""

    def __init__(self, net: "_Net") -> None:
        self._net = net
        # By number: the order of gaining, and what each rested on.
        self.order: list[int] = []
        self.rests_on: list[Sequence[int]] = [()] * len(net.ids)
        # Clues that were gained only by supposing them repaired.
        self.forced: set[str] = set()
        # Floating clues that were gained only by bringing them to another scene.
        self.floated: set[str] = set()
        self.end: str | None = None

    @cached_property
    def gained(self) -> dict[str, tuple[str, ...]]:
        """Scenes and clues in the order that they were gained, each with the ids that it rested on."""
        ids = self._net.ids
        return {ids[node]: tuple(ids[each] for each in self.rests_on[node]) for node in self.order}

    def support(self) -> list[str]:
        """What the way to the Conclusion rests on, in order."""
        needed, waiting = bytearray(len(self.rests_on)), [self._net.number[self.end]] if self.end else []
        while waiting:
            if not needed[node := waiting.pop()]:
                needed[node] = True
                waiting += self.rests_on[node]
        return [self._net.ids[node] for node in self.order if needed[node]]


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

    def in_order(self, ids: Iterable[str]) -> tuple[str, ...]:
        """Those that are scenes, in the order of the notes."""
        net = self._net
        return tuple(
            net.ids[n] for n in sorted(net.number.get(id, net.scenes) for id in ids) if n < net.scenes
        )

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
        walker, number = _Walker(self._net, can_get, without), self._net.number
        for node in (*(number[id] for id in entered), *sorted(number[id] for id in found)):
            walker.gain(node, ())
        walker.run()
        for id in self.starts:
            walker.gain(number[id], ())
        walker.run()
        # A last resort, or every route would be a short cut through one.
        walker.bring([number[clue.id] for clue in self.floating if floating])
        while force and walker.stuck and not walker.walk.end:
            walker.repair()
        return walker.walk

    @cached_property
    def _net(self) -> "_Net":
        return _Net(self)


class _Net:
    """The trail with scenes, then clues, numbered in order.

    A walk by id jumps about a dozen hash tables, which a long mystery does not fit in the processor's cache.
    """

    def __init__(self, trail: Trail) -> None:
        self.ids = [*trail.scenes, *trail.clues]
        self.number = number = {id: n for n, id in enumerate(self.ids)}
        self.scenes, self.ends = len(trail.scenes), trail.ends
        self.clues = list(trail.clues.values())

        def numbers(ids: Iterable[str]) -> tuple[int, ...]:
            return tuple(number[id] for id in ids if id in number)

        # By scene.
        self.held = [numbers(clue.id for clue in trail.held.get(id, ())) for id in trail.scenes]
        self.keys = [numbers(trail.keys.get(id, ())) for id in trail.scenes]
        self.unnamed = [numbers(trail.unnamed[id]) for id in trail.scenes]
        # By clue. A clue is in no place when it floats outside every scene.
        self.place = [numbers([trail.place(clue)]) for clue in self.clues]
        self.needs = [numbers(clue.needs) for clue in self.clues]
        self.leads_to = [numbers(clue.leads_to) for clue in self.clues]
        self.needed_by = [numbers(other.id for other in trail.needed_by.get(id, ())) for id in trail.clues]
        self.unlocks = [numbers([c.scene] if c.core and not c.leads_to else []) for c in self.clues]
        self.moved = set(numbers(trail.moved))


class _Walker:
    def __init__(self, net: _Net, can_get: Callable[[Clue], bool], without: str) -> None:
        self.net, self.can_get, self.without = net, can_get, net.number.get(without)
        self.walk = Walk(net)
        self.queue: deque[int] = deque()
        self.stuck: list[int] = []
        self.has, self.offered, self.unlocked, self.floated = (bytearray(len(net.ids)) for _ in range(4))
        # How many of each clue's prerequisites they have.
        self.met = [0] * len(net.ids)
        # The scene gained last, and where floating clues are brought.
        self.latest: tuple[int, ...] = ()
        self.last: tuple[int, ...] = ()

    def gain(self, node: int, support: Sequence[int]) -> None:
        if not self.has[node] and node != self.without:
            ids = self.net.ids
            self.has[node] = True
            self.walk.order.append(node)
            self.walk.rests_on[node] = support
            self.queue.append(node)
            if node < self.net.scenes:
                self.latest = (node,)
                if not self.walk.end and ids[node] in self.net.ends:
                    self.walk.end = ids[node]

    def run(self) -> None:
        while self.queue:
            node = self.queue.popleft()
            if node < self.net.scenes:
                self._enter(node)
            else:
                self._follow(node)

    def _enter(self, scene: int) -> None:
        for clue in self.net.held[scene]:
            self.offer(clue)
        keys = self.net.keys[scene]
        turned = [key for key in keys if self.has[key]]
        if turned or not keys:
            self._unlock(scene, (scene, *turned[:1]))

    def bring(self, clues: list[int]) -> None:
        """Offers floating clues where the trail has stopped."""
        self.last = self.latest
        for clue in clues:
            if not self.offered[clue] and not self.has[clue]:
                self.floated[clue] = True
                self.walk.floated.add(self.net.ids[clue])
                self.offer(clue)
                self.run()

    def offer(self, clue: int) -> None:
        self.offered[clue] = True
        if not self._try(clue):
            self.stuck.append(clue)

    def _clue(self, node: int) -> Clue:
        return self.net.clues[node - self.net.scenes]

    def _try(self, node: int) -> bool:
        clue = self._clue(node)
        ready = self.met[node] == len(clue.needs) and self.can_get(clue)
        if ready:
            self.gain(node, self._support(node))
        return ready

    def _support(self, clue: int) -> Sequence[int]:
        at = clue - self.net.scenes
        place = self.last if self.floated[clue] else self.net.place[at]
        needed = place + self.net.needs[at]
        return needed if all(map(self.has.__getitem__, needed)) else [n for n in needed if self.has[n]]

    def _follow(self, clue: int) -> None:
        net, at = self.net, clue - self.net.scenes
        for target in net.leads_to[at]:
            self.gain(target, (clue,))
        for scene in net.unlocks[at]:
            # A clue that was moved takes its meaning with it.
            if clue in net.moved:
                self._unlock(scene, (clue,))
            elif self.has[scene]:
                self._unlock(scene, (scene, clue))
        for other in net.needed_by[at]:
            self.met[other] += 1
            if self.offered[other]:
                self._try(other)

    def _unlock(self, scene: int, support: tuple[int, ...]) -> None:
        if not self.unlocked[scene]:
            self.unlocked[scene] = True
            for target in self.net.unnamed[scene]:
                self.gain(target, support)

    def repair(self) -> None:
        """Supposes one more repair on every way. Freeing a prerequisite is tried before dropping it."""
        stuck, self.stuck = self.stuck, []
        for clue in sorted(
            stuck, key=lambda n: (self.met[n] < len(self._clue(n).needs), not self._clue(n).core)
        ):
            if not self.has[clue] and not self.walk.end:
                self.walk.forced.add(self.net.ids[clue])
                self.gain(clue, self._support(clue))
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
    first = after_preface(scenes, {clue.scene for clue in mystery.clues if clue.core})[:1]
    return [scene.id for scene in first], bool(first) and "conclusion" not in first[0].types
