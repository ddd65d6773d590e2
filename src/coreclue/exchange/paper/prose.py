"""The GM's notes as a template takes them, and what they mention."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from coreclue.exchange.paper.typeset import Data
from coreclue.model.deck import Deck, Foe, Hazard
from coreclue.model.mystery import Block, Clue, Mystery, Span


def runs(spans: Iterable[Span]) -> list[Data]:
    return [
        {
            "text": span.text,
            "bold": span.bold,
            "italic": span.italic,
            "code": span.code,
            "live": bool(span.test or span.foe or span.hazard or span.quick_foe),
        }
        for span in spans
    ]


def prose(blocks: Sequence[Block]) -> list[Data]:
    """Rows that follow one another become one table."""
    parts: list[Data] = []
    for rows, group in groupby(blocks, lambda block: block.kind == "row"):
        if rows:
            table = [[runs(cell) for cell in row.cells] for row in group]
            width = max(1, *map(len, table))
            parts.append({"kind": "table", "rows": [row + [[]] * (width - len(row)) for row in table]})
        else:
            parts += [
                {"kind": block.kind, "runs": runs(block.spans), "depth": block.depth, "marker": block.marker}
                for block in group
            ]
    return parts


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
