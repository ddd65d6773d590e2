"""The GM's notes as a template takes them, and what they mention."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from coreclue.exchange.paper.typeset import Data
from coreclue.model.deck import Deck, Foe, Hazard
from coreclue.model.mystery import Block, Clue, Mystery, Span

_BOXES = {"aloud": "Read aloud", "handout": "Handout", "sidebar": "Sidebar · only you"}


def runs(spans: Iterable[Span]) -> list[Data]:
    return [
        {
            "text": span.text,
            "bold": span.bold,
            "italic": span.italic,
            "code": span.code,
            "live": bool(span.test or span.foe or span.hazard or span.quick_foe),
            "clue": span.clue,
        }
        for span in spans
    ]


def prose(blocks: Sequence[Block]) -> list[Data]:
    """The parts of a text: rows that follow one another become one table, and a box holds its own parts.

    Each part that is not a box names the clues that begin in it. Places are left out: their things are panels.
    """
    seen: set[str] = set()

    def new_clues(part: Iterable[Block]) -> list[str]:
        ids = [id for id in marked_clues(part) if id not in seen]
        seen.update(ids)
        return ids

    def parts_of(group: Iterable[Block]) -> Iterator[Data]:
        for are_rows, run in groupby(group, lambda block: block.kind == "row"):
            if are_rows:
                yield _table(rows := list(run)) | {"clues": new_clues(rows)}
            else:
                yield from (_paragraph(block) | {"clues": new_clues([block])} for block in run)

    parts: list[Data] = []
    text = (block for block in blocks if block.kind != "place")
    for (box, _), group in groupby(text, lambda block: (block.box, block.item)):
        inner = list(parts_of(group))
        parts += [{"kind": "box", "label": _BOXES[box], "parts": inner, "clues": []}] if box else inner
    return parts


def _table(rows: Sequence[Block]) -> Data:
    cells = [[runs(cell) for cell in row.cells] for row in rows]
    width = max(1, *map(len, cells))
    return {"kind": "table", "rows": [row + [[]] * (width - len(row)) for row in cells]}


def _paragraph(block: Block) -> Data:
    kind = "paragraph" if block.box and block.kind == "quote" else block.kind
    return {"kind": kind, "runs": runs(block.spans), "depth": block.depth, "marker": block.marker}


def marked_clues(blocks: Iterable[Block]) -> list[str]:
    """The ids of the clues whose words are in these blocks, once each and in order."""
    return list(dict.fromkeys(span.clue for span in spans_in(blocks, ()) if span.clue))


def spans_in(blocks: Iterable[Block], clues: Iterable[Clue]) -> Iterator[Span]:
    for block in blocks:
        yield from (span for spans in (block.spans, *block.cells) for span in spans)
    yield from (span for clue in clues for span in clue.spans)


def spans_of(mystery: Mystery) -> Iterator[Span]:
    notes = (block for scene in mystery.scenes for block in scene.notes)
    return spans_in((*mystery.background, *notes), mystery.clues)


def named_in(deck: Deck, spans: Iterable[Span]) -> tuple[list[Foe], list[Hazard]]:
    """The QuickShock foes and hazards that these words call for, once each."""
    foes: dict[str, Foe] = {}
    hazards: dict[str, Hazard] = {}
    for span in spans:
        if foe := deck.foes.get(span.quick_foe or ""):
            foes[foe.name] = foe
        if hazard := deck.hazards.get(span.hazard or ""):
            hazards[hazard.name] = hazard
    return list(foes.values()), list(hazards.values())
