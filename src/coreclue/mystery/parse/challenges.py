"""Recognises a One-2-One Challenge: a name, an ability, and what an Advance, a Hold and a Setback bring."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from coreclue.model.effect import Outcome
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.rows import Row, is_name, pieces_left, rows_of
from coreclue.mystery.parse.text import Text
from coreclue.mystery.parse.vocabulary import Vocabulary

_OUTCOMES: dict[str, Outcome] = {"advance": "advance", "hold": "hold", "setback": "setback"}
_RANGE = (
    r"(?P<low>\d{1,2})(?!\d)(?:\s?(?:[–—‑-]|to)\s?(?P<high>\d{1,2})(?!\d)|\s?(?P<up>\+|or (?:more|better|higher))"
    r"|\s?(?P<down>(?:or|and) (?:less|lower|under|below|fewer|worse)))?"
)
BAND = re.compile(
    rf"\b(?P<outcome>advance|hold|setback)(?:[\s:(|]{{1,3}}{_RANGE}\)?\s?[:.|–—-]?|\s?[:|])\s*", re.I
)
EXTRA = re.compile(r"\bextra problem\s?[:|–—-]\s*", re.I)
_EDGES = re.compile(r"(?:\w+ )?edges?(?: (?:you|she|he|they|to)\b[\w ]{1,20})?\s?[:|]\s*", re.I)
_MODIFIER = re.compile(
    r"(?:(?P<kind>penalty|bonus|modifier)\s?[:|]?\s*|(?=[+−–-]\d))(?P<sign>[+−–-])?(?P<size>\d{1,2})\b"
    r"(?: (?:penalty|bonus))?[\s,]*(?:if |when )?(?P<when>.*)",
    re.I,
)
_LABEL = re.compile(r"(?:challenge|ability|test)(?: \d{1,3})?\s?[:|–—]\s*", re.I)
_NAME_AND_ABILITY = re.compile(r"(.{1,80})(?: \(|: | [|–—-] )([^():|]{3,40})\)?")
_ENDED = re.compile(r"[.!?][\"”’)]?$")
_ONLY_TITLE = re.compile(r"(?:problem\W{0,2}\d{0,3}\W{0,3})?(?:[\"“][^\"“”]*[\"”]|[^\"“”.(:]*)\.?", re.I)
# How many lines one outcome may run to.
_LONGEST = 15


class Band(NamedTuple):
    # None is open at that end, or not given.
    low: int | None
    high: int | None
    text: Text
    line: int


@dataclass(slots=True)
class ChallengeDraft:
    line: int
    # Empty when its heading names it.
    name: str = ""
    ability: str = ""
    bands: dict[Outcome, Band] = field(default_factory=dict)
    extra: Text = field(default_factory=Text)
    edges: str = ""
    modifier: int = 0
    modifier_if: str = ""

    def take(self, text: Text, line: int) -> None:
        """One outcome or the Extra Problem, with its label."""
        if extra := EXTRA.match(text.plain):
            self.extra = text[extra.end() :].strip()
        elif found := BAND.match(text.plain):
            outcome = _OUTCOMES[found["outcome"].lower()]
            low = int(found["low"]) if found["low"] else None
            high = int(found["high"]) if found["high"] else None if found["up"] else low
            low = None if found["down"] else low
            self.bands[outcome] = Band(low, high, text[found.end() :].strip(), line)


def find_challenges(
    heading: str, pieces: list[Piece], vocabulary: Vocabulary
) -> tuple[list[ChallengeDraft], list[Piece]]:
    """The Challenges, and the pieces that are left."""
    if not any(BAND.search(piece.text.plain) for piece in pieces):
        return [], pieces
    rows, drafts, at = rows_of(pieces), [], 0
    taken: set[int] = set()
    while at < len(rows):
        starts = _field_starts(rows, at)
        numbered = any((found := BAND.match(rows[n].words)) and found["low"] for n in starts)
        if not numbered or (len(starts) < 2 and _label(rows[at]) != "advance"):
            at += 1
            continue
        draft = ChallengeDraft(rows[at].line)
        _head(draft, rows, at, taken, vocabulary)
        if not draft.ability:
            _titled(draft, heading, vocabulary, named=bool(draft.name))
        at = _body(draft, rows, starts, taken)
        drafts.append(draft)
    return drafts, pieces_left(rows, taken)


def title_of(heading: str, vocabulary: Vocabulary) -> str:
    """A heading as a Challenge's name."""
    draft = ChallengeDraft(0)
    _titled(draft, heading, vocabulary, named=False)
    return draft.name or _unlabelled(heading)


def _label(row: Row) -> str:
    found = BAND.match(row.words)
    # "Hold 3 of the doors" is a sentence.
    if found and (found[0].strip()[-1] in ":|+" or found["down"] or found["high"] or found[0][-1] != " "):
        return found["outcome"].lower()
    if found and not row.words[found.end() : found.end() + 1].islower():
        return found["outcome"].lower()
    return "extra" if EXTRA.match(row.words) else ""


def _field_starts(rows: Sequence[Row], first: int) -> list[int]:
    """Where each outcome and the Extra Problem start. A label that comes again is the next Challenge's."""
    starts = {label: first} if (label := _label(rows[first])) else {}
    at = first + 1
    while starts and at < len(rows) and at - max(starts.values()) <= _LONGEST:
        if (label := _label(rows[at])) in starts:
            break
        starts |= {label: at} if label else {}
        at += 1
    return list(starts.values())


def _body(draft: ChallengeDraft, rows: Sequence[Row], starts: list[int], taken: set[int]) -> int:
    end = starts[-1] + 1
    while end < len(rows) and _runs_on(rows[end - 1], rows[end]):
        end += 1
    for start, stop in zip(starts, [*starts[1:], end], strict=True):
        own = [start]
        for at in range(start + 1, stop):
            # A bullet among the outcomes may be a clue, so it stays in the scene.
            apart = rows[at].piece.kind != "paragraph" and rows[at].piece is not rows[start].piece
            if _option(draft, rows[at].words):
                taken.add(at)
            elif not apart:
                own.append(at)
        draft.take(Text.join([rows[at].text for at in own], " "), rows[start].line)
        if _label(rows[start]) != "extra" or _ONLY_TITLE.fullmatch(draft.extra.flat):
            taken.update(own)
    while end < len(rows) and rows[end].line <= rows[end - 1].line + 2 and _option(draft, rows[end].words):
        taken.add(end)
        end += 1
    return end


def _runs_on(last: Row, row: Row) -> bool:
    """Whether the row continues the last outcome. Pasted text has no blank line to end a Challenge."""
    if row.line > last.line + 1 or _label(row) or _EDGES.match(row.words) or _MODIFIER.match(row.words):
        return False
    if row.piece is not last.piece and row.piece.kind != "paragraph":
        return False
    if _label(last) == "extra":
        return last.words.endswith((",", ":", "Problem")) or last.words.count("“") > last.words.count("”")
    return not _ENDED.search(last.words) or row.words.startswith(("Gain ", "Take "))


def _option(draft: ChallengeDraft, words: str) -> bool:
    if (edges := _EDGES.match(words)) and not draft.edges:
        draft.edges = words[edges.end() :]
        return True
    if (found := _MODIFIER.match(words)) and not draft.modifier:
        worse = found["sign"] != "+" if found["sign"] else found["kind"].lower() == "penalty"
        draft.modifier = int(found["size"]) * (-1 if worse else 1)
        draft.modifier_if = found["when"].rstrip(".")
        return True
    return False


def _head(
    draft: ChallengeDraft, rows: Sequence[Row], first: int, taken: set[int], vocabulary: Vocabulary
) -> None:
    """Finds the name, ability and options, reading upward from the first outcome."""
    for at in range(first - 1, max(-1, first - 8), -1):
        row = rows[at]
        if at in taken:
            return
        if _option(draft, row.words) or (not draft.ability and _ability(draft, row.words, vocabulary)):
            taken.add(at)
        elif not draft.ability and _MODIFIER.match(row.words):
            # There is room for one modifier; any other stays in her notes.
            continue
        elif is_name(row):
            _titled(draft, row.words.rstrip(":"), vocabulary, named=False)
            draft.name, draft.line = draft.name or _unlabelled(row.words.rstrip(":")), row.line
            taken.add(at)
            return
        else:
            return
        draft.line = row.line


def _unlabelled(words: str) -> str:
    return words[found.end() :] or words if (found := _LABEL.match(words)) else words


def _ability(draft: ChallengeDraft, words: str, vocabulary: Vocabulary) -> bool:
    words = _unlabelled(words).rstrip(".:")
    named = vocabulary.at(words, 0)
    if not named:
        # A slip is kept as written, to be asked about.
        draft.ability = words if len(words) < 30 and vocabulary.near(words) else ""
        return bool(draft.ability)
    rest = words[named.end :].strip(" ,;.()")
    if named.investigative or not (rest.lower() in ("", "challenge", "test") or _option(draft, rest)):
        return False
    draft.ability = named.name
    return True


def _titled(draft: ChallengeDraft, title: str, vocabulary: Vocabulary, named: bool) -> None:
    """Takes the ability from a title such as "The Wall (Athletics)"."""
    title = _unlabelled(title)
    both = _NAME_AND_ABILITY.fullmatch(title)
    if (ability := vocabulary.exactly(both[2] if both else title)) and not draft.ability:
        draft.ability = ability.name
        draft.name = both[1] if both and not named else draft.name
