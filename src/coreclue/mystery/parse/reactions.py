"""Recognises Antagonist Reactions, as a table or as a list under that heading."""

import re
from dataclasses import dataclass

from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.challenges import BAND, EXTRA, ChallengeDraft
from coreclue.mystery.parse.fields import ARROW
from coreclue.mystery.parse.text import Text
from coreclue.mystery.parse.vocabulary import Vocabulary

_HEADING = re.compile(r"(?:antagonist )?reactions(?: table)?|antagonist reaction table", re.I)
_TRIGGER = re.compile(r"triggers?|when|if", re.I)
_REACTION = re.compile(r"(?:antagonist )?reactions?|what happens", re.I)
_BLANK = re.compile(r"[\s–—-]*|n/a|none", re.I)
_LABELLED = re.compile(r"trigger:\s?(.{1,500}?)[\s.;]*reaction:\s?", re.I | re.S)
_DIVIDED = re.compile(rf"(.{{1,200}}?)(?::\s|\s?{ARROW}\s?|\s[–—]\s)", re.S)
_CONDITIONAL = re.compile(r"((?:if|when|after|once)\s.{1,200}?),\s", re.I | re.S)


@dataclass(slots=True)
class ReactionDraft:
    line: int
    trigger: str
    text: str
    challenge: ChallengeDraft | None


def find_reactions(
    heading: str, pieces: list[Piece], vocabulary: Vocabulary, challenges: bool = True
) -> tuple[list[ReactionDraft], list[Piece]]:
    """The reactions, and the pieces that are left.

    In a game without `challenges`, any outcomes stay in a reaction's text, and "Reactions" alone is an ordinary heading.
    """
    headed = bool(_HEADING.fullmatch(heading)) and (challenges or "antagonist" in heading.lower())
    entries: list[tuple[int, str, list[Text]]] = []
    left: list[Piece] = []
    header: Piece | None = None
    listing = False
    for piece in pieces:
        listing = headed and piece.kind == "item" and (listing or _opens(piece))
        if piece.kind == "row" and piece.line == piece.table and _is_header(piece, headed):
            header = piece
        elif header and piece.table == header.table:
            entries.append((piece.line, *_cells(header, piece)))
        elif listing and _opens(piece):
            entries.append((piece.line, "", [piece.text]))
        elif listing:
            entries[-1][2].append(piece.text)
        else:
            left.append(piece)
    drafts = [
        _draft(line, trigger, Text.join(parts, " "), vocabulary, challenges)
        for line, trigger, parts in entries
    ]
    return drafts, left if drafts else pieces


def _opens(item: Piece) -> bool:
    return item.depth == 1 and not (BAND.match(item.text.plain) or EXTRA.match(item.text.plain))


def _is_header(row: Piece, headed: bool) -> bool:
    titles = [cell.flat for cell in row.cells]
    return any(map(_TRIGGER.fullmatch, titles)) and (headed or any(map(_REACTION.fullmatch, titles)))


def _cells(header: Piece, row: Piece) -> tuple[str, list[Text]]:
    """The trigger, then the rest as if it had been written out, with the outcomes last."""
    trigger, story, outcomes = "", list[Text](), list[Text]()
    titles = [cell.flat for cell in header.cells] + [""] * len(row.cells)
    for title, cell in zip(titles, row.cells, strict=False):
        if _BLANK.fullmatch(cell.plain):
            continue
        if _TRIGGER.fullmatch(title) and not trigger:
            trigger = cell.flat
        elif BAND.match(cell.plain) or EXTRA.match(cell.plain):
            outcomes.append(cell)
        elif BAND.match(f"{title}:") or EXTRA.match(f"{title}:"):
            outcomes.append(Text.join([Text.of(f"{title.capitalize()}:"), cell], " "))
        elif _REACTION.fullmatch(title) or not title:
            story.append(cell)
        else:
            story.append(Text.join([Text.of(f"{title}:"), cell], " "))
    return trigger or "Any time", story + outcomes


def _draft(line: int, trigger: str, text: Text, vocabulary: Vocabulary, challenges: bool) -> ReactionDraft:
    labels = [found for found in BAND.finditer(text.plain) if challenges and found[0][0].isupper()]
    starts = sorted(found.start() for found in (*labels, *EXTRA.finditer(text.plain))) if labels else []
    story = text[: starts[0]].flat if starts else text.flat
    if not trigger and (
        found := _LABELLED.match(story) or _DIVIDED.match(story) or _CONDITIONAL.match(story)
    ):
        trigger, story = found[1], story[found.end() :]
    challenge = ChallengeDraft(line) if starts else None
    if challenge:
        for start, end in zip(starts, [*starts[1:], len(text.plain)], strict=True):
            challenge.take(text[start:end].strip(right=";"), line)
        # The ability comes last, after a story that may well say "driving".
        tested = [n for n in vocabulary.find(story) if not n.investigative and story[n.start].isupper()]
        challenge.ability = tested[-1].name if tested else ""
        challenge.name = re.split(r"[.!?](?:\s|$)", story)[0][:80] or trigger
    return ReactionDraft(line, trigger or "Any time", story, challenge)
