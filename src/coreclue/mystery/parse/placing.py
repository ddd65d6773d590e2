"""Puts a clue that is written outside the scenes, as under a revelation, into the scene that it names."""

import re
from collections.abc import Sequence

from coreclue.mystery.parse.clues import Draft
from coreclue.mystery.parse.references import References
from coreclue.mystery.parse.sentences import topics
from coreclue.mystery.parse.text import Text

# "(Garage): A candle…", "Garage: a candle…", "a candle (Node 2)" or "a candle – Garage".
_PLACES = [
    re.compile(source)
    for source in (
        r"^\(([^()]{1,80})\)[:\s–—-]*",
        r"^([^:.()]{1,60})(?::|\s[–—-])\s",
        r"\s?\(([^()]{1,80})\)",
        r"\s[–—-]\s([^–—]{1,60})$",
    )
]


def take_place(draft: Draft, references: References, file: str) -> str:
    """The id of the scene that the clue's words name as its place, which is then taken out of them."""
    plain = draft.text.plain
    for found in (found for pattern in _PLACES for found in pattern.finditer(plain)):
        named = [each for each in references.in_text(found[1], file) if each.by in ("number", "title")]
        if len({each.scene for each in named}) == 1:
            draft.text = Text.join([draft.text[: found.start()], draft.text[found.end() :]]).strip()
            return named[0].scene
    return ""


def same_clue(draft: Draft, others: Sequence[Draft]) -> Draft | None:
    """The clue of a scene that a line in a list or summary only repeats."""
    about = topics(draft.text.plain)

    def likeness(other: Draft) -> float:
        shared = len(about & topics(other.text.plain)) / max(len(about), 1)
        return shared + 0.5 * bool(set(draft.abilities) & set(other.abilities))

    best = max(others[:200], key=likeness, default=None)
    return best if best and likeness(best) >= 0.5 else None
