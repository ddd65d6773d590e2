"""A game on paper: each kind of PDF is plain data, set by a fixed Typst template."""

from collections.abc import Callable
from typing import NamedTuple

from coreclue.exchange.paper.cards import cards
from coreclue.exchange.paper.handouts import handouts, lost, pictures
from coreclue.exchange.paper.matrix import matrix
from coreclue.exchange.paper.run_sheet import run_sheet
from coreclue.exchange.paper.sheets import sheets
from coreclue.exchange.paper.typeset import Data, require_typst, to_pdf, unprintable
from coreclue.model.errors import BadInput
from coreclue.model.names import did_you_mean, find, fold, listed
from coreclue.model.state import State

KINDS: dict[str, str] = {
    "sheets": "Character sheets",
    "matrix": "GM’s matrix",
    "run-sheet": "Run sheet",
    "handouts": "Handouts",
    "cards": "Cards",
}
_PAPERS = {"a4": "a4", "letter": "us-letter"}
_DATA: dict[str, Callable[[State], Data]] = {
    "sheets": sheets,
    "matrix": matrix,
    "run-sheet": run_sheet,
    "cards": cards,
}


class Printed(NamedTuple):
    kind: str
    pdf: bytes
    warnings: list[str]


def render(kind: str, state: State, size: str, picture: Callable[[str], bytes | None]) -> Printed:
    """A tagged PDF. `picture` fetches a handout's image by its digest."""
    kind, size = find(kind, KINDS) or kind, fold(size)
    if kind not in KINDS:
        hint = did_you_mean(kind, KINDS) or f" Choose {listed(list(KINDS), 'or')}."
        raise BadInput(f'There is no PDF called "{kind}".{hint}')
    if size not in _PAPERS:
        raise BadInput(f'There is no paper size called "{size}". Choose a4 or letter.')
    require_typst()
    files = pictures(state, picture) if kind == "handouts" else {}
    data = handouts(state, files) if kind == "handouts" else _DATA[kind](state)
    warnings = lost(state, files) if kind == "handouts" else []
    if letters := unprintable(data):
        shown = " ".join(letters[:8]) + " …" * (len(letters) > 8)
        warnings.append(
            f"No font on this computer has {shown}, so boxes are printed instead."
            " Install a font for that script, such as one of the Noto family, and print again."
        )
    return Printed(kind, to_pdf(kind, data | {"title": KINDS[kind], "paper": _PAPERS[size]}, files), warnings)
