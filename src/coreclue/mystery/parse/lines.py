"""Splits a paragraph where a line starts something new, and finds headings in text that has none."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.fields import ARROW, NEXT_FIELD, only_types, read_field, read_heading
from coreclue.mystery.parse.marks import Scanner
from coreclue.mystery.parse.openings import read_opening
from coreclue.mystery.parse.statblocks import is_stat_line
from coreclue.mystery.parse.text import BREAK, Text
from coreclue.mystery.parse.vocabulary import Vocabulary
from coreclue.mystery.parse.written_tests import CARDS

_LINE = re.compile(f"[^\n{BREAK}]+")
_BULLET = re.compile(r"[•◦▪●○■‣·\uf0b7]\s?|[–—]\s|[-*](?=[A-Z])")
_CHECKBOX = re.compile(r"\[[ xX]\]\s")
_HASHES = re.compile(r"(#{2,6})(?=[^\s#])|(#)(?=[A-Z]\w* \w)")
_QUESTION = re.compile(r"(?:Q|Question)[:.]\s")
_LABELLED = re.compile(r"[A-Z][\w /,'’-]{1,35}:")
_UNFINISHED = re.compile(r"(?:[,;/(]|\b(?:and|or|the|an?|of|with|using))$")
_MARKED = re.compile(rf"[(\[](?:core|\d[ -]?p)|{ARROW}", re.I)
_ENDED = re.compile(r"[.!?}][\"”’)]?$")
_SUBHEADING = re.compile(r"(?:(?:core |floating )?clues|revelations|handout\b[^.]{0,60}):?", re.I)
# The header of a pasted table, run together with its first row.
_COLUMN_TITLES = re.compile(
    r"(?:Investigative\s)?Ability(?:\s(?:Cost|Spend|Core\??|Type|Points?|Clue|Information|Result|What(?:\s[a-z]+){1,4})){1,4}\s(?=[A-Z])"
)
_BEFORE_A_LEAD = re.compile(r"[.|;,·•–—]\s+(?=(?i:leads?\b|next\b|(?:follows|reached|comes)\b)|→)")
CALLOUT = re.compile(r"\[!([\w -]{1,30})\][+-]?\s?")


def split_lines(pieces: list[Piece], vocabulary: Vocabulary, alone: bool) -> list[Piece]:
    """`alone` says that the file is the whole mystery, so that it is likely to hold several scenes."""
    headings = sum(piece.kind == "heading" for piece in pieces)
    titled = headings or any(piece.kind == "matter" for piece in pieces)
    types = sum(len(re.findall(r"scene type|lead-out", p.text.plain, re.I)) for p in pieces if p.prose)
    bare = headings <= 1 and (types > 2 or (alone and not titled) or (alone and not types))
    result: list[Piece] = []
    for piece in pieces:
        if piece.prose and piece.kind != "matter":
            result += _split(piece, vocabulary, bare and piece.kind == "paragraph" and not piece.quote)
        else:
            result.append(piece)
    return _with_type_lines(_with_headings(result) if bare else result)


def _with_type_lines(pieces: list[Piece]) -> list[Piece]:
    """Makes fields of a line such as "Core. Leads to scene 4." under a heading, and joins lines that belong together."""
    result: list[Piece] = []
    for piece in pieces:
        above, plain = result[-1] if result else piece, piece.text.plain
        field = read_field(above.text.plain) if above.kind == "paragraph" and above is not piece else None
        if piece.kind != "paragraph" or piece.quote or len(plain) > 300:
            result.append(piece)
        elif (
            field
            and not field.value
            and not read_field(plain)
            and (only_types(plain) or (field.kind != "type" and _is_title(plain)))
        ):
            result[-1] = replace(above, text=Text.join([above.text, piece.text], " "))
        elif above.kind == "paragraph" and above is not piece and CARDS.match(plain):
            # The cards that a test deals may have a line of their own.
            result[-1] = replace(above, text=Text.join([above.text, piece.text], " "))
        elif above.kind == "heading" and (parts := _bare_type(piece.text)):
            result += [replace(piece, text=part) for part in parts]
        else:
            result.append(piece)
    return result


def _bare_type(text: Text) -> list[Text]:
    """A type with no label, and the lead fields after it, or nothing if the line says anything else."""
    starts = [0, *(found.end() for found in _BEFORE_A_LEAD.finditer(text.plain)), len(text.plain)]
    kind, *leads = (text[start:end].strip("([", ".|;,·•–—)]") for start, end in pairwise(starts))
    if (
        not only_types(kind.plain)
        or "clue" in kind.plain.lower()
        or not all(read_field(lead.plain) for lead in leads)
    ):
        return []
    return [Text.join([Text.of("Scene Type:"), kind], " "), *leads]


def _split(piece: Piece, vocabulary: Vocabulary, bare: bool) -> Iterator[Piece]:
    text = piece.text
    spans = [found.span() for found in _LINE.finditer(text.plain)]
    lines = [text[start:end].strip() for start, end in spans]
    first, number, counted = 0, piece.line, 0
    for index in range(1, len(lines) + 1):
        if index < len(lines):
            after = lines[index + 1].plain if index + 1 < len(lines) else ""
            titles = bare and (_heads(lines[index].plain, after) or _is_title(lines[index - 1].plain, True))
            # A creature's name, above its numbers.
            titles = titles or (
                lines[index].plain.istitle()
                and _is_title(lines[index].plain)
                and is_stat_line(after, vocabulary)
            )
            if not titles and not _starts_anew(
                lines[first][:300], lines[index - 1], lines[index], vocabulary
            ):
                continue
        start = spans[first][0]
        number, counted = number + text.plain.count("\n", counted, start), start
        part = text[start : spans[index - 1][1]].strip()
        yield from _shaped(replace(piece, text=part, line=number, marker="" if first else piece.marker))
        first = index


def _starts_anew(first: Text, previous: Text, line: Text, vocabulary: Vocabulary) -> bool:
    plain = line.plain
    if any(each.match(plain) for each in (_BULLET, _HASHES, _QUESTION)) or _HASHES.match(previous.plain):
        return True
    if CALLOUT.match(previous.plain) or _SUBHEADING.fullmatch(plain) or _SUBHEADING.fullmatch(previous.plain):
        return True
    if field := read_field(plain):
        # An arrow on the line after a clue is the end of that clue.
        return field.kind != "onward" or bool(read_field(first.plain)) or bool(_LABELLED.match(plain))
    unfinished = bool(_UNFINISHED.search(previous.plain[-8:]))
    if field := read_field(first.plain):
        unfinished = unfinished or not field.value
        return not unfinished or bool(_LABELLED.match(plain))
    if is_stat_line(first.plain, vocabulary):
        return bool(_LABELLED.match(plain)) or not (unfinished or plain[:1].islower() or plain[:1].isdigit())
    if unfinished:
        return False
    if is_stat_line(plain, vocabulary) or (_LABELLED.match(plain) and line.bold(0, 1)):
        return True
    opening = read_opening(line, Scanner(line.live, vocabulary, []))
    ended = bool(_ENDED.search(previous.plain[-3:]))
    if opening.marks and (ended or (opening.end < len(plain) and plain[0] not in "([")):
        return True
    if not _MARKED.search(plain) or _MARKED.match(plain):
        return False
    # A short line was ended on purpose, not wrapped.
    return len(previous.plain) < 30 or bool(_MARKED.search(first.plain))


def _shaped(piece: Piece) -> Iterator[Piece]:
    text = piece.text
    if hashes := _HASHES.match(text.plain):
        yield replace(piece, kind="heading", text=text[hashes.end() :], depth=hashes.end())
        return
    if (titles := _COLUMN_TITLES.match(text.plain)) and piece.kind == "paragraph":
        yield from (
            replace(piece, text=part.strip()) for part in (text[: titles.end()], text[titles.end() :])
        )
        return
    if bullet := _BULLET.match(text.plain) or _CHECKBOX.match(text.plain):
        text = text[bullet.end() :]
        piece = replace(piece, kind="item", text=text, depth=piece.depth or 1)
    starts = [found.start() for found in NEXT_FIELD.finditer(text.plain)]
    first = text.plain[: starts[0]] if starts else ""
    if not starts or not (
        read_field(first.strip(" |;,.")) or first.endswith("| ") or text.plain[starts[0]] == "L"
    ):
        yield from [piece] if text.plain else []
        return
    for start, end in zip([0, *starts], [*starts, len(text.plain)], strict=True):
        yield replace(piece, text=text[start:end].strip(right="|;,·•"))


def _is_title(plain: str, plainly: bool = False) -> bool:
    """Short enough for a title; with `plainly`, also numbered, typed or in capitals."""
    if not 0 < len(plain) <= 70 or "\n" in plain or plain[-1] in ".,;:" or read_field(plain):
        return False
    heading = read_heading(plain)
    capitals = plain.isupper() and len(plain) > 3 and not re.search(r"[:(\d]", plain)
    return not plainly or heading.numbered or capitals or bool(heading.types and plain.isupper())


def _heads(plain: str, following: str) -> bool:
    field = read_field(following)
    return _is_title(plain, plainly=not field or field.kind == "onward")


def _with_headings(pieces: list[Piece]) -> list[Piece]:
    """Text pasted from a PDF, or a document whose headings are only bold."""
    levels = [_level(pieces, index) for index in range(len(pieces))]
    sure = 2 in levels
    # A first line that is a title but no scene's is the mystery's.
    if sure and levels[0] == 3 and not any(piece.kind == "heading" for piece in pieces):
        levels[0] = 1
    return [
        replace(piece, kind="heading", depth=level if sure else 2) if level else piece
        for piece, level in zip(pieces, levels, strict=True)
    ]


def _level(pieces: list[Piece], index: int) -> int:
    """2 for what is surely a scene, 3 for any other title, and 0 for the rest."""
    piece, plain = pieces[index], pieces[index].text.plain
    if piece.kind != "paragraph" or piece.quote or not _is_title(plain) or _SUBHEADING.fullmatch(plain):
        return 0
    field = read_field(pieces[index + 1].text.plain) if index + 1 < len(pieces) else None
    heading = read_heading(plain)
    # After a type line, a short line before the lead lines is not another scene.
    within = index and read_field(pieces[index - 1].text.plain) and field and field.kind == "out"
    words = [word for word in plain.split() if len(word) > 3]
    titled = ":" not in plain and (
        all(word[0].isupper() for word in words) or (field and field.kind == "type")
    )
    if heading.numbered or (field and field.kind != "onward" and titled and (not within or words)):
        return 2
    bold = all(style & 1 for style in piece.text.styles) and ":" not in plain
    return 3 if bold or _is_title(plain, plainly=True) else 0
