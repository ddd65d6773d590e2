"""Decides what each box is: text to read aloud, a handout, a list of clues, or a sidebar for the GM alone."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from coreclue.content.word_lists import any_of, words
from coreclue.mystery.parse.audience import GM_LABEL, is_secret, is_table_talk
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.lines import CALLOUT
from coreclue.mystery.parse.sentences import is_title_case
from coreclue.mystery.parse.text import ITALIC
from coreclue.mystery.parse.vocabulary import Vocabulary
from coreclue.mystery.parse.written_tests import find_tests

FOR_THE_GM = re.compile(
    rf"\b(?:sidebar|spoilers?|eyes\sonly|{any_of('gm')}(?:['’]?s['’]?)?\s(?:only|notes?|info\w*|secrets?|advice|tips?)|for\sthe\s{any_of('gm')})\b|\bgm\b",
    re.I,
)
_HANDOUT = re.compile(
    r"\W*(?:players?['’]?\s)?(?:hand-?out|prop|exhibit)\b|.*\(handout\b|(?!.*\bnot\b).*\b(?:(?:to|for)\s(?:the\s)?players\b|hand\s(?:it|this)\so(?:ver|ut))",
    re.I,
)
_READ_ALOUD = re.compile(rf"\W*{any_of('read_aloud')}\s?(?::|[.–—]|$)", re.I)
_PARTY = re.compile(r"\bthe\s(?:investigators|pcs|characters|agents|heroes)\b|\bcore\sclue", re.I)
_INTRODUCED = re.compile(
    r"(?::|\b(?:read\w*|paraphras\w+|aloud|handout|(?:hand|give|show|pass)\s(?:it|this|them|the\splayers?))\b[^.]{0,60}\.?)\W{0,2}$",
    re.I,
)
_LEADING_LABEL = re.compile(r"[^:\n]{1,40}:\s?")


class Box(NamedTuple):
    # "unclear" is kept from the players until she says otherwise.
    kind: Literal["aloud", "handout", "clues", "sidebar", "unclear"]
    title: str = ""
    # How much of its first piece is the title or label, and so not for the players.
    skip: int = 0
    # It says itself that it is for the GM, so nothing in it is a clue.
    labelled: bool = False


def boxes_in(pieces: Sequence[Piece], vocabulary: Vocabulary) -> dict[int, Box]:
    """By the line on which each starts."""
    boxes, before = {}, ""
    for quote, group in groupby(pieces, lambda piece: piece.quote):
        parts = list(group)
        if quote:
            boxes[quote] = _box(parts, before, vocabulary)
        before = "" if quote else parts[-1].text.plain[-200:]
    return boxes


def is_for_the_gm(title: str) -> bool:
    """Whether a title or heading says that what it heads is hers alone."""
    return bool(GM_LABEL.match(title) or FOR_THE_GM.search(title))


def speaks_to_the_gm(piece: Piece, vocabulary: Vocabulary) -> bool:
    """Whether it speaks of the game or its rules, as nothing in the story would."""
    plain = piece.text.live
    return bool(
        is_secret(plain) or is_table_talk(plain) or _PARTY.search(plain) or find_tests(plain, vocabulary)
    )


def _box(parts: list[Piece], before: str, vocabulary: Vocabulary) -> Box:
    kind, title, skip = _title(parts)
    if "clue" in kind.lower():
        return Box("clues", title, skip)
    if _HANDOUT.match(kind or title):
        return Box("handout", title, skip)
    if _READ_ALOUD.match(kind or title):
        return Box("aloud", title if kind else "", skip)
    if kind:
        secret = is_for_the_gm(kind) or is_for_the_gm(title)
        return Box("handout" if words("documents").fullmatch(kind) else "sidebar", title, skip, secret)
    if is_for_the_gm(title) or GM_LABEL.match(parts[0].text.live):
        return Box("sidebar", title, skip, labelled=True)
    body = parts[1:] if skip >= len(parts[0].text.plain) else parts
    italic = all(
        style & ITALIC
        for part in body
        for style, c in zip(part.text.styles, part.text.plain, strict=True)
        if c.isalpha()
    )
    introduced = bool(_INTRODUCED.search(before))
    opening = body[0] if body else parts[0]
    if not title and (italic or introduced) and not is_table_talk(opening.text.live):
        return Box("aloud")
    if any(speaks_to_the_gm(part, vocabulary) for part in (body if title else body[:1])):
        return Box("sidebar", title, skip)
    if not title:
        return Box("aloud")
    in_the_story = words("documents").search(title) or introduced or italic
    return Box("handout" if in_the_story else "unclear", title, 0 if in_the_story else skip)


def _title(parts: list[Piece]) -> tuple[str, str, int]:
    """A callout's kind, the box's title, and the length of both."""
    text = parts[0].text
    if callout := CALLOUT.match(text.plain):
        alone = len(parts) > 1
        return (
            callout[1],
            text[callout.end() :].flat if alone else "",
            len(text.plain) if alone else callout.end(),
        )
    first_line = re.split("[\n\u2028]", text.plain)[0]
    bold = len(text.styles) - len(text.styles.lstrip(b"\x01\x03"))
    more = len(parts) > 1 or len(first_line) < len(text.plain)
    short = len(first_line) <= 80 and more and not first_line.endswith((",", ".", "!"))
    if parts[0].kind == "heading" or (
        short and (bold >= len(first_line) or is_title_case(first_line) or _HANDOUT.match(first_line))
    ):
        return "", first_line.strip(" :"), len(first_line)
    label = _LEADING_LABEL.match(text.plain)
    if label and (_HANDOUT.match(label[0]) or _READ_ALOUD.match(label[0]) or is_for_the_gm(label[0])):
        return "", label[0].strip(" :"), label.end()
    if 3 < bold < min(80, len(text.plain)) and text.plain[: bold + 1].rstrip().endswith((":", ".", "?")):
        return "", text.plain[:bold].strip(" :."), bold
    return "", "", 0
