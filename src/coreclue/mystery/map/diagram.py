"""The scene map: its layout for the GM's screen, and as SVG and Mermaid."""

import re
import unicodedata
from collections import Counter
from html import escape
from itertools import pairwise

from coreclue.model.mystery import Mystery, SceneType
from coreclue.model.value import Value
from coreclue.mystery.map.placement import rows_of
from coreclue.mystery.parse.fields import TYPE_NAMES

WIDTH, HEIGHT, GAP_X, GAP_Y, MARGIN = 168, 60, 38, 60, 48
_LETTERS, _LINES = 21, 2
# A link across more rows than this goes round the outside.
_FAR = 5
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_FILLS = {"introduction": "#dcefe0", "core": "#dde8f7", "conclusion": "#f8e0d8", "reaction": "#fbf0d0"}

_Point = tuple[int, int]


class Node(Value):
    """`x` and `y` are its top left corner. `lines` fit at 13 px, with room beneath for the types."""

    id: str
    title: str
    lines: tuple[str, ...]
    types: tuple[SceneType, ...]
    x: int
    y: int
    width: int
    height: int


class Edge(Value):
    """`path` ends on the target's border, where an arrowhead goes."""

    source: str
    target: str
    path: str


class Layout(Value):
    width: int
    height: int
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]


def layout(mystery: Mystery) -> Layout:
    linked, grid = rows_of(mystery)
    columns = max(map(len, linked + grid), default=1)
    width = 2 * MARGIN + columns * (WIDTH + GAP_X) - GAP_X
    corners: dict[str, _Point] = {}
    y = bottom = MARGIN // 2
    for index, row in enumerate(linked + grid):
        indent = (columns - len(row)) * (WIDTH + GAP_X) // 2 if index < len(linked) else 0
        corners |= {id: (MARGIN + indent + place * (WIDTH + GAP_X), y) for place, id in enumerate(row)}
        bottom = y + HEIGHT
        y = bottom + (GAP_Y if index < len(linked) else GAP_Y // 4)
    nodes = tuple(
        Node(s.id, s.title, _wrap(s.title), s.types, *corners[s.id], WIDTH, HEIGHT) for s in mystery.scenes
    )
    links = [(scene.id, target) for scene in mystery.scenes for target in scene.leads_to]
    router = _Router(linked, corners, links, width)
    return Layout(width, bottom + GAP_Y, nodes, tuple(Edge(*link, router.path(*link)) for link in links))


def _size(text: str) -> float:
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide * 0.9 + sum(map(str.isupper, text)) * 0.25


def _wrap(title: str) -> tuple[str, ...]:
    rest = " ".join(_UNPRINTABLE.sub(" ", title[:200]).split())
    lines: list[str] = []
    while rest and len(lines) < _LINES:
        fits = max(n for n in range(1, _LETTERS + 1) if _size(rest[:n]) <= _LETTERS)
        if fits < len(rest) and len(lines) == _LINES - 1:
            return (*lines, rest[: fits - 1].rstrip() + "…")
        space = rest.rfind(" ", 0, fits + 1)
        cut = space if fits < len(rest) and space > 0 else fits
        lines.append(rest[:cut])
        rest = rest[cut:].lstrip()
    return tuple(lines)


class _Router:
    """Draws links through the gaps between scenes, so that none passes behind one."""

    def __init__(
        self, rows: list[list[str]], corners: dict[str, _Point], links: list[tuple[str, str]], width: int
    ):
        self.rows, self.corners, self.width = rows, corners, width
        self.row_of = {id: index for index, row in enumerate(rows) for id in row}
        self.lanes: Counter[tuple[int, int]] = Counter()
        # Links share out the top and bottom of a scene, in the order of their other ends.
        sides: dict[tuple[str, bool], list[tuple[int, str, str]]] = {}
        for source, target in links:
            if source != target and not self._beside(source, target):
                for id, other in ((source, target), (target, source)):
                    below = self.row_of[other] >= self.row_of[id]
                    sides.setdefault((id, below), []).append((corners[other][0], source, target))
        self.ports: dict[tuple[str, str, str], _Point] = {}
        for (id, below), ends in sides.items():
            x, y = corners[id]
            for place, (_, source, target) in enumerate(sorted(ends), 1):
                self.ports[id, source, target] = (x + WIDTH * place // (len(ends) + 1), y + HEIGHT * below)

    def _beside(self, one: str, other: str) -> bool:
        (x1, y1), (x2, y2) = self.corners[one], self.corners[other]
        return y1 == y2 and abs(x1 - x2) == WIDTH + GAP_X

    def path(self, source: str, target: str) -> str:
        x, y = self.corners[source]
        if source == target:
            right = x + WIDTH
            return f"M{right} {y + 6}C{right + 24} {y - 4} {right + 24} {y + 26} {right} {y + 16}"
        if self._beside(source, target):
            if x < self.corners[target][0]:
                return f"M{x + WIDTH} {y + 27}h{GAP_X}"
            return f"M{x} {y + 41}h{-GAP_X}"
        start, end = self.ports[source, source, target], self.ports[target, source, target]
        first, last = self.row_of[source], self.row_of[target]
        if first == last:
            dip = start[1] + GAP_Y * 3 // 4
            return f"M{start[0]} {start[1]}C{start[0]} {dip} {end[0]} {dip} {end[0]} {end[1]}"
        points = [start, *self._through(start, end, first, last), end]
        path = f"M{start[0]} {start[1]}"
        for index, ((x1, y1), (x2, y2)) in enumerate(pairwise(points)):
            middle = (y1 + y2) // 2
            path += f"V{y2}" if index % 2 else f"C{x1} {middle} {x2} {middle} {x2} {y2}"
        return path

    def _through(self, start: _Point, end: _Point, first: int, last: int) -> list[_Point]:
        """Where a link enters and leaves each row between its ends."""
        step = 1 if last > first else -1
        if abs(last - first) > _FAR:
            right = start[0] + end[0] > self.width
            inset = 6 + 5 * self._lane(-1, right, 4)
            x = self.width - inset if right else inset
            return [(x, start[1] + step * GAP_Y), (x, end[1] - step * GAP_Y)]
        points, x = [], start[0]
        for index in range(first + step, last, step):
            left, top = self.corners[self.rows[index][0]]
            pitch, count = WIDTH + GAP_X, len(self.rows[index])
            wanted = x + (end[0] - x) // (abs(last - index) + 1)
            gap = min(max(round((wanted - left + GAP_X / 2) / pitch), 0), count)
            x = left + gap * pitch - GAP_X // 2 + (0, 6, -6, 12, -12)[self._lane(index, gap, 5)]
            x = min(x, wanted) if gap == 0 else max(x, wanted) if gap == count else x
            points += [(x, top), (x, top + HEIGHT)][::step]
        return points

    def _lane(self, row: int, gap: int, lanes: int) -> int:
        self.lanes[row, gap] += 1
        return (self.lanes[row, gap] - 1) % lanes


def to_svg(mystery: Mystery) -> str:
    plan = layout(mystery)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{plan.width}" height="{plan.height}"'
        f' viewBox="0 0 {plan.width} {plan.height}" font-family="system-ui, sans-serif" font-size="13"'
        ' text-anchor="middle">',
        f"<title>{_xml(mystery.title)}</title>",
        '<defs><marker id="head" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="6" markerHeight="6"'
        ' orient="auto"><path d="M0 0L10 5L0 10z" fill="#556"/></marker></defs>',
        '<rect width="100%" height="100%" fill="#fff"/>',
        '<g fill="none" stroke="#667" stroke-width="1.3">',
        *(f'<path d="{edge.path}" marker-end="url(#head)"/>' for edge in plan.edges),
        "</g>",
        *map(_box, plan.nodes),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _box(node: Node) -> str:
    fill = next((_FILLS[kind] for kind in node.types if kind in _FILLS), "#f4f4f2")
    dashes = ' stroke-dasharray="5 3"' if "alternate" in node.types else ""
    middle = node.x + node.width // 2
    top = node.y + (node.height - 15 * len(node.lines) - 13 * bool(node.types)) // 2 + 12
    texts = [
        f'<text x="{middle}" y="{top + 15 * n}">{_xml(line)}</text>' for n, line in enumerate(node.lines)
    ]
    if node.types:
        kinds = " · ".join(TYPE_NAMES[kind] for kind in node.types[:2])
        y = top + 15 * len(node.lines) - 1
        texts.append(f'<text x="{middle}" y="{y}" font-size="10" fill="#445">{kinds}</text>')
    return (
        f'<g><title>{_xml(node.title)}</title><rect x="{node.x}" y="{node.y}" width="{node.width}"'
        f' height="{node.height}" rx="8" fill="{fill}" stroke="#556"{dashes}/>{"".join(texts)}</g>'
    )


def _xml(text: str) -> str:
    return escape(_UNPRINTABLE.sub(" ", text))


def to_mermaid(mystery: Mystery) -> str:
    names = {scene.id: f"s{number}" for number, scene in enumerate(mystery.scenes, 1)}
    lines = ["flowchart TD"]
    for scene in mystery.scenes:
        # Mermaid reads HTML and Markdown even between quotes, so punctuation goes as numbered entities.
        title = re.sub(
            r"[^\w ,.'!?-]|_", lambda found: f"#{ord(found[0])};", _UNPRINTABLE.sub(" ", scene.title)
        )
        ends = {"introduction", "conclusion"}.intersection(scene.types)
        lines.append(f'    {names[scene.id]}(["{title}"])' if ends else f'    {names[scene.id]}["{title}"]')
    lines += [f"    {names[s.id]} --> {names[target]}" for s in mystery.scenes for target in s.leads_to]
    return "\n".join(lines) + "\n"
