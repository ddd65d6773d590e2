"""How many ways lead to the Conclusion, and what every one of them passes through."""

from collections.abc import Callable

from coreclue.model.mystery import Clue
from coreclue.mystery.check.trail import Trail, Walk
from coreclue.mystery.graph import reachable

MAX_ROUTES = 1000
_MAX_STEPS = 100_000
_START, _END = "<start>", "<end>"

_Graph = dict[str, list[str]]


def _open_ways(trail: Trail, walk: Walk) -> _Graph:
    """Scenes lead to clues and clues to scenes, as far as the walk could go."""
    graph: _Graph = {id: [] for id in walk.gained} | {_START: list(trail.starts), _END: []}
    floating = {clue.id for clue in trail.floating} if walk.floated else set()
    for id in walk.gained:
        if id in trail.ends:
            graph[id].append(_END)
        elif id in trail.scenes:
            door = f"<door>{id}"
            keys = [key for key in trail.keys.get(id, ()) if key in walk.gained]
            graph[door] = trail.unnamed[id]
            graph[id] += keys if id in trail.keys else [door]
            for key in keys:
                graph[key].append(door)
        elif (clue := trail.clues[id]).leads_to:
            graph[id] += clue.leads_to
            place = "" if id in floating else trail.place(clue)
            if place not in trail.ends:
                graph[place or _START].append(id)
    return graph


def count_routes(trail: Trail, walk: Walk) -> tuple[int, bool]:
    """The orders of scenes that reach a Conclusion with none twice; and whether counting was cut short."""
    ways = _open_ways(trail, walk)
    links = {id: _next_scenes(id, ways, trail) for id in ways if id in trail.scenes}
    # A floating clue is a way on from the start, not a way in.
    floating = [id for id in _next_scenes(_START, ways, trail) if id not in trail.starts]
    for start in trail.starts:
        links[start] = list(dict.fromkeys(links[start] + floating))
    useful = _reaching(trail.ends, links)
    count, path, stack = 0, {_START: None}, [iter(trail.starts)]
    for _ in range(_MAX_STEPS):
        if not stack:
            return count, False
        scene = next(stack[-1], None)
        if scene is None:
            stack.pop()
            path.popitem()
        elif scene in trail.ends:
            if (count := count + 1) > MAX_ROUTES:
                break
        elif scene in useful and scene not in path:
            path[scene] = None
            stack.append(iter(links[scene]))
    return min(max(count, 1), MAX_ROUTES), True


def _next_scenes(id: str, ways: _Graph, trail: Trail) -> list[str]:
    seen, waiting = dict.fromkeys(ways[id]), list(ways[id])
    while waiting:
        if (node := waiting.pop()) not in trail.scenes:
            fresh = [other for other in ways[node] if other not in seen]
            seen.update(dict.fromkeys(fresh))
            waiting += fresh
    return [node for node in seen if node in trail.scenes]


def _reaching(ends: set[str], links: _Graph) -> set[str]:
    before: _Graph = {}
    for source, targets in links.items():
        for target in targets:
            before.setdefault(target, []).append(source)
    return reachable(list(ends), before)


def chokepoints(trail: Trail, walk: Walk, can_get: Callable[[Clue], bool]) -> list[str]:
    """The scenes and clues without which there is no route, apart from the first scene and the last."""
    certain = _cut_points(_open_ways(trail, walk))
    candidates = [id for id in walk.support() if id not in trail.starts and id not in trail.ends]
    # Links alone do not show what a prerequisite or a floating clue makes necessary.
    if trail.needed_by or walk.floated:
        # Each trial walks the whole mystery, so a very large one gets only the first few.
        others = [id for id in candidates if id not in certain][: _MAX_STEPS // len(walk.gained)]
        certain |= {
            id for id in others if not trail.walk(can_get, without=id, floating=bool(walk.floated)).end
        }
    return [id for id in candidates if id in certain]


def _cut_points(graph: _Graph) -> set[str]:
    """Goes along one path: a node is on every path if nothing before it gets past it."""
    parents, queue = {_START: ""}, [_START]
    for node in queue:
        for other in graph[node]:
            if other not in parents:
                parents[other] = node
                queue.append(other)
    path = [_END] if _END in parents else []
    while path and path[-1] != _START:
        path.append(parents[path[-1]])
    places = {node: place for place, node in enumerate(reversed(path))}
    cuts, seen, furthest = set(), set(), 0
    for node, place in places.items():
        if place == furthest:
            cuts.add(node)
        waiting = [node]
        while waiting:
            for other in graph[waiting.pop()]:
                if other in places:
                    furthest = max(furthest, places[other])
                elif other not in seen:
                    seen.add(other)
                    waiting.append(other)
    return cuts
