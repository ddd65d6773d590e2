"""The notation by which she says what some words are, overruling the reader: `[words]{core clue; Law}`."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from coreclue.model.mystery import WrittenTest
from coreclue.model.value import Value

# "continued" words belong to the clue or handout that was marked last.
Kind = Literal["clue", "test", "person", "handout", "prose", "continued"]
# These may stand inside a clue or a handout. The others never overlap.
INNER: tuple[Kind, ...] = ("test", "person")
OUTER: tuple[Kind, ...] = ("clue", "handout", "prose", "continued")

_BRACKET = re.compile(
    rf"\\.|\[|\](?:\{{((?:core\s)?(?:{'|'.join(get_args(Kind))})(?:;[^{{}}\n]{{0,600}})?)\}})?"
)
_FIGURE = re.compile(
    r"(?P<cost>\d{1,2})[ -]points?|difficulty (?P<difficulty>\d{1,2})|loss (?P<loss>\d{1,2})", re.I
)
_LEADS = "leads to "


class Meaning(Value):
    """What some words are. A test has one ability; the other fields are a clue's."""

    kind: Kind
    abilities: tuple[str, ...] = ()
    all_abilities: bool = False
    core: bool = False
    cost: int = 0
    # The titles of the scenes that it leads to.
    leads_to: tuple[str, ...] = ()
    difficulty: int | None = None
    loss: int | None = None

    @property
    def test(self) -> WrittenTest:
        return WrittenTest(next(iter(self.abilities), ""), self.difficulty, self.loss)

    def written(self) -> str:
        """As it stands between the braces."""
        parts = [
            f"core {self.kind}" if self.core else self.kind,
            (" + " if self.all_abilities else " / ").join(map(_safe, self.abilities)),
            f"{self.cost} point{'s' * (self.cost > 1)}" if self.cost else "",
            f"Difficulty {self.difficulty}" if self.difficulty is not None else "",
            f"loss {self.loss}" if self.loss is not None else "",
            *(_LEADS + _safe(title) for title in self.leads_to),
        ]
        return "; ".join(filter(None, parts))


class Marked(NamedTuple):
    """Words between `start` and `end`, and what she says they are."""

    start: int
    end: int
    meaning: Meaning


def _safe(name: str) -> str:
    return " ".join(re.sub(r"[;{}\[\]|*_`\\<>]|\s[/+]\s", " ", name).split())


def _meaning(written: str) -> Meaning:
    kind, *parts = (part.strip() for part in written.split(";"))
    meaning = Meaning(
        next(each for each in get_args(Kind) if kind.endswith(each)), core=kind.startswith("core")
    )
    for part in filter(None, parts):
        if figure := _FIGURE.fullmatch(part):
            meaning = meaning.but(**{figure.lastgroup or "": int(figure[figure.lastgroup or 0])})
        elif part.lower().startswith(_LEADS):
            meaning = meaning.but(leads_to=(*meaning.leads_to, part[len(_LEADS) :]))
        else:
            meaning = meaning.but(abilities=tuple(re.split(r"\s[/+]\s", part)), all_abilities=" + " in part)
    return meaning


def notation_in(text: str) -> Iterator[tuple[Marked, int]]:
    """Each marked stretch, between its brackets, and where its closing brace ends. Inner ones come first."""
    opened: list[int] = []
    for found in _BRACKET.finditer(text) if "]{" in text else ():
        if found[0] == "[":
            opened.append(found.end())
        elif found[0][0] == "]" and opened:
            start = opened.pop()
            yield from [(Marked(start, found.start(), _meaning(found[1])), found.end())] if found[1] else []
