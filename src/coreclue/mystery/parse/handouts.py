"""Recognises what may be offered to the players: a Handout section, a box or a picture."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from coreclue.mystery.parse.audience import GM_LABEL
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.boxes import Box, speaks_to_the_gm
from coreclue.mystery.parse.contents import Contents
from coreclue.mystery.parse.vocabulary import Vocabulary

PICTURE = re.compile(r"!\[\[([^\[\]|]{1,500})(?:\|([^\[\]]{0,500}))?\]\]")
_NOT_A_PICTURE = re.compile(r"[^./]*|.*\.(?:md|pdf)(?:#.*)?", re.I)
_LABEL = re.compile(
    r"(?:player )?handout(?: #?(?:\d{1,3}|(?-i:[A-Z]))\b)?\s?[:.–—-]?\s?|\s\(handout\)$", re.I
)


class Offer(NamedTuple):
    title: str
    text: str
    line: int
    # The picture's file, as she wrote it.
    picture: str = ""
    # The pieces of her notes that it is made of.
    pieces: Sequence[Piece] = ()
    aloud: bool = False
    picture_line: int = 0
    # She marked its words, within a paragraph, so it is shown after that paragraph.
    marked: bool = False


def section_offers(title: str, line: int, contents: Contents, vocabulary: Vocabulary) -> list[Offer]:
    """What a Handout section offers. Beside a quotation, the rest is her own remarks about it."""
    title = _LABEL.sub("", title).strip() or title
    kept_back = {quote for quote, box in contents.boxes.items() if box.kind in ("sidebar", "clues")}
    pieces = [
        p for p in contents.body if p.kind != "comment" and p.quote not in kept_back and not is_picture(p)
    ]
    clued = {id(piece) for piece in contents.clue_pieces}
    # In pasted text nothing marks a handout's end, so it stops where the notes speak to the GM again.
    shown = [piece for piece in pieces if piece.quote] or list(
        takewhile(lambda piece: id(piece) not in clued and not speaks_to_the_gm(piece, vocabulary), pieces)
    )
    text = _text(shown, contents.boxes)
    offers = [offer._replace(title=title) for offer in pictures(contents.body)] or [Offer(title, "", line)]
    offers[0] = offers[0]._replace(text=text, line=line, pieces=shown)
    return offers if text or offers[0].picture else []


def loose_offers(contents: Contents, aloud: bool) -> Iterator[Offer]:
    """The boxes, labelled paragraphs and pictures of any other section. With `aloud`, text to read out too."""
    for quote, group in groupby(contents.body, lambda piece: piece.quote):
        parts, box = list(group), contents.boxes.get(quote)
        stated = any(part.text.marked_as("clue", "handout") for part in parts)
        if box and not stated and (box.kind == "handout" or (aloud and box.kind == "aloud")):
            text = _text(parts, contents.boxes)
            title = _LABEL.sub("", box.title).strip() or box.title or _first_words(text)
            yield from [Offer(title, text, quote, pieces=parts, aloud=box.kind == "aloud")] if text else []
        for piece in parts if not quote else ():
            label = _LABEL.match(piece.text.plain) if piece.prose else None
            if (
                label
                and ":" in label[0]
                and (text := PICTURE.sub("", piece.text[label.end() :].flat).strip())
            ):
                yield Offer(label[0].strip(" :"), text, piece.line, pieces=[piece])
    yield from pictures(
        [p for p in contents.body if not ((box := contents.boxes.get(p.quote)) and box.labelled)]
    )


def marked_offers(pieces: Sequence[Piece]) -> Iterator[Offer]:
    """The words that she has marked as a handout."""
    marks = [
        (piece, mark) for piece in pieces for mark in piece.text.marked_as("clue", "handout", "continued")
    ]
    for index, (piece, mark) in enumerate(marks):
        if mark.meaning.kind == "handout":
            more = takewhile(lambda each: each[1].meaning.kind == "continued", marks[index + 1 :])
            text = "\n\n".join(own.text[start:end].flat for own, (start, end, _) in ((piece, mark), *more))
            yield Offer(_first_words(text), text, piece.line, marked=True)


def _first_words(text: str) -> str:
    words = text.split()
    return " ".join(words[:6]) + "…" * (len(words) > 6)


def pictures(pieces: Sequence[Piece]) -> Iterator[Offer]:
    for piece in pieces:
        for found in PICTURE.finditer(piece.text.live) if piece.kind not in ("code", "comment") else ():
            if not _NOT_A_PICTURE.fullmatch(found[1]):
                # Players never see a file's name; "300" after the bar is Obsidian's width.
                title = "" if re.fullmatch(r"[\dx]*", found[2] or "") else found[2]
                yield Offer(title or "Picture", "", piece.line, found[1].strip(), picture_line=piece.line)


def is_picture(piece: Piece) -> bool:
    return not PICTURE.sub("", piece.text.plain).strip()


def _text(pieces: Sequence[Piece], boxes: Mapping[int, Box]) -> str:
    """The words for the players: without a box's label, comments, or anything after a label such as "GM:"."""
    parts = []
    for quote, group in groupby(pieces, lambda piece: piece.quote):
        for index, piece in enumerate(group):
            plain = piece.text.plain if piece.kind == "code" else piece.text.live
            plain = plain[boxes[quote].skip :] if quote and not index else plain
            if GM_LABEL.match(plain):
                break
            parts.append(plain if piece.kind == "code" else " ".join(PICTURE.sub("", plain).split()))
    return "\n\n".join(filter(None, parts))
