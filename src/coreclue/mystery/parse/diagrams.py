"""Reads the links of a Mermaid flowchart, and of a line such as "The Yard → The Mill → The Weir"."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, product

from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.fields import ARROW

_SHAPE = re.compile(
    r"([\w.]{1,60})\s?(?:\[+|\(+\[?|\{+|>)[/\\]?(\"[^\"]{0,300}\"|[^\[\](){}\"]{0,300}?)[/\\]?[\])}]+(?::::\w+)?"
)
_EDGE = re.compile(
    r"\s*(<?(?:(?:--|==|-\.)\s[^>|]{1,100}?\s)?(?:-{2,}|={2,}|-?\.+-)[>ox]?)\s*(?:\|[^|]{0,200}\|\s*)?"
)
_MOST_LINES = 20_000


def drawn_links(piece: Piece, scene_called: Callable[[str], str]) -> Iterator[tuple[str, str]]:
    """Pairs of scene ids. `scene_called` gives the id of the scene that some words name, or nothing."""
    if piece.kind == "code" and (
        piece.marker == "mermaid" or re.match(r"\s*(?:graph|flowchart)\s", piece.text.plain)
    ):
        yield from _flowchart(piece.text.plain, scene_called)
    elif piece.kind != "comment":
        for line in piece.text.live.split("\n")[:_MOST_LINES]:
            steps = re.split(ARROW, line)
            scenes = [_one_of(step, scene_called) for step in steps] if len(steps) > 1 else []
            yield from (link for one, other in pairwise(scenes) for link in product(one, other))


def _one_of(step: str, scene_called: Callable[[str], str]) -> list[str]:
    names = [step] if scene_called(step) else re.split(r"[,/|]|\b(?:or|and)\b", step)
    return [scene for name in names[:20] if (scene := scene_called(name))]


def _flowchart(source: str, scene_called: Callable[[str], str]) -> Iterator[tuple[str, str]]:
    labels = {found[1]: re.sub(r"<br ?/?>", " ", found[2].strip('"')) for found in _SHAPE.finditer(source)}
    edges: dict[str, list[str]] = {}
    for line in re.split(r"[\n;]", _SHAPE.sub(r"\1", source))[:_MOST_LINES]:
        parts = _EDGE.split(line.strip()[:2000]) if not line.lstrip().startswith("%%") else []
        for ones, arrow, others in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
            for one, other in product(*(map(str.strip, side.split("&")[:20]) for side in (ones, others))):
                edges.setdefault(one, []).append(other)
                edges.setdefault(other, []).extend([one] if arrow.startswith("<") else [])
    scenes = {node: scene_called(labels.get(node, "")) or scene_called(node) for node in edges}
    for node in (node for node in edges if scenes[node]):
        # A box that is no scene, such as a clue, is passed through.
        waiting, seen = list(reversed(edges[node])), {node}
        while waiting and len(seen) < 200:
            if (other := waiting.pop()) not in seen:
                seen.add(other)
                yield from [(scenes[node], scenes[other])] if scenes[other] else []
                waiting += [] if scenes[other] else reversed(edges[other])
