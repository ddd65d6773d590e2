"""Puts scenes in rows: by distance from the start, then ordered so that links cross little."""

from coreclue.model.mystery import Mystery
from coreclue.mystery.check.trail import Trail

COLUMNS = 6


def rows_of(mystery: Mystery) -> tuple[list[list[str]], list[list[str]]]:
    """The rows of linked scenes, and the rows of those that have no link at all."""
    after = {s.id: [id for id in s.leads_to if id != s.id] for s in mystery.scenes}
    before: dict[str, list[str]] = {id: [] for id in after}
    for source, targets in after.items():
        for target in targets:
            before[target].append(source)
    layers = _layers(mystery, after, before)
    # Down, up and down again, each layer is sorted by the mean place of its neighbours.
    places: dict[str, float] = {}
    for neighbours, order in ((before, layers), (after, layers[::-1]), (before, layers)):
        for layer in order:
            own = set(layer)
            means = {
                id: _mean([places[n] for n in neighbours[id] if n in places and n not in own]) for id in layer
            }
            layer.sort(key=lambda id: places.get(id, 0) if (mean := means[id]) is None else mean)
            places |= {id: place - (len(layer) - 1) / 2 for place, id in enumerate(layer)}
    rest = [id for id in after if id not in places]
    grid = [rest[at : at + COLUMNS] for at in range(0, len(rest), COLUMNS)]
    return [row for layer in layers for row in _wrapped(layer)], grid


def _mean(numbers: list[float]) -> float | None:
    return sum(numbers) / len(numbers) if numbers else None


def _wrapped(layer: list[str]) -> list[list[str]]:
    """Dealt out in turn, so that each row keeps the layer's order from left to right."""
    count = -(-len(layer) // COLUMNS)
    return [layer[row::count] for row in range(count)]


def _layers(mystery: Mystery, after: dict[str, list[str]], before: dict[str, list[str]]) -> list[list[str]]:
    trail = Trail(mystery)
    linked = [id for id in after if after[id] or before[id]]
    ranks: dict[str, int] = {}

    def spread(roots: list[str], rank: int, stop: set[str]) -> None:
        queue = [id for id in roots if id not in ranks]
        ranks.update(dict.fromkeys(queue, rank))
        for id in queue:
            fresh = [target for target in after[id] if target not in ranks and target not in stop]
            ranks.update(dict.fromkeys(fresh, ranks[id] + 1))
            queue += fresh

    # The Conclusion goes last, however short a cut there is to it.
    spread([id for id in trail.starts if after[id] or before[id]], 0, trail.ends)
    sources = [id for id in linked if not before[id] and id not in trail.ends]
    for id in sources:
        if joins := [ranks[target] for target in after[id] if target in ranks]:
            spread([id], max(1, min(joins) - 1), trail.ends)
    base = max(ranks.values(), default=-1) + 1
    spread([id for id in sources if trail.ends.intersection(after[id])], max(base - 1, 1), trail.ends)
    spread([id for id in linked if id in trail.ends], max(ranks.values(), default=-1) + 1, set())
    base = max(ranks.values(), default=-1) + 1
    spread(sources, base, set())
    for id in linked:
        spread([id], base, set())
    layers: dict[int, list[str]] = {}
    for id, rank in ranks.items():
        layers.setdefault(rank, []).append(id)
    return [layers[rank] for rank in sorted(layers)]
