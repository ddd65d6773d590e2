"""Recognises what may be offered to the players: a Handout section, a blockquote or a picture."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.lines import CALLOUT

PICTURE = re.compile(r"!\[\[([^\[\]|]{1,500})(?:\|([^\[\]]{0,500}))?\]\]")
_NOT_A_PICTURE = re.compile(r"[^./]*|.*\.(?:md|pdf)(?:#.*)?", re.I)
_LABEL = re.compile(
    r"(?:player )?handout(?: #?(?:\d{1,3}|(?-i:[A-Z]))\b)?\s?[:.–—-]?\s?|\s\(handout\)$", re.I
)
_FOR_PLAYERS = re.compile(r"handout|quote|cite|read.*|letter|players?|boxed.*", re.I)


class Offer(NamedTuple):
    title: str
    text: str
    line: int
    # The picture's file, as she wrote it.
    picture: str = ""


def section_offers(title: str, line: int, pieces: Sequence[Piece]) -> tuple[list[Offer], list[Piece]]:
    """A Handout section's offers, and the pieces that stay in her notes."""
    title = _LABEL.sub("", title).strip() or title
    # Beside a quotation, the rest is her own remarks about it.
    quoted = any(piece.quote for piece in pieces)
    shown = [p for p in pieces if p.kind != "comment" and (p.quote or not quoted) and not _is_picture(p)]
    text, pictures = _text(shown), list(_pictures(pieces))
    offers = [offer._replace(title=title) for offer in pictures] or [Offer(title, "", line)]
    offers[0] = offers[0]._replace(text=text, line=line)
    gone = {id(piece) for piece in shown if not PICTURE.search(piece.text.plain)}
    return offers if text or pictures else [], [piece for piece in pieces if id(piece) not in gone]


def loose_offers(pieces: Sequence[Piece]) -> Iterator[Offer]:
    """These stay in her notes too, where she will want to read them aloud."""
    for quote, group in groupby(pieces, lambda piece: piece.quote):
        parts = list(group)
        callout = CALLOUT.match(parts[0].text.plain)
        if quote and (not callout or _FOR_PLAYERS.fullmatch(callout[1])):
            title = parts[0].text[callout.end() :].flat if callout else ""
            text = _text(parts[1:] if callout and parts[1:] else parts)
            words = text.split()
            if words:
                yield Offer(title or " ".join(words[:6]) + "…" * (len(words) > 6), text, quote)
    for piece in pieces:
        label = _LABEL.match(piece.text.plain) if piece.prose and not piece.quote else None
        if label and ":" in label[0] and (text := PICTURE.sub("", piece.text[label.end() :].flat).strip()):
            yield Offer(label[0].strip(" :"), text, piece.line)
    yield from _pictures(pieces)


def _pictures(pieces: Sequence[Piece]) -> Iterator[Offer]:
    for piece in pieces:
        for found in PICTURE.finditer(piece.text.live) if piece.kind not in ("code", "comment") else ():
            if not _NOT_A_PICTURE.fullmatch(found[1]):
                # Players never see a file's name; "300" after the bar is Obsidian's width.
                title = "" if re.fullmatch(r"[\dx]*", found[2] or "") else found[2]
                yield Offer(title or "Picture", "", piece.line, found[1].strip())


def _is_picture(piece: Piece) -> bool:
    return not PICTURE.sub("", piece.text.plain).strip()


def _text(pieces: Sequence[Piece]) -> str:
    parts = [piece.text.plain if piece.kind == "code" else piece.text.flat for piece in pieces]
    return "\n\n".join(filter(None, (CALLOUT.sub("", PICTURE.sub("", part)).strip() for part in parts)))
