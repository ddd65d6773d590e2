"""Finds what the notes hold for the book: lists of people, places, groups and things, and named places in prose."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePosixPath
from typing import get_args

from coreclue.content.word_lists import any_of, words
from coreclue.model.book import Kind
from coreclue.model.mystery import Handout, Listed
from coreclue.model.names import fold
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.handouts import PICTURE
from coreclue.mystery.parse.names import Cast
from coreclue.mystery.parse.sections import Section
from coreclue.mystery.parse.vocabulary import Vocabulary

_KINDS: dict[Kind, re.Pattern[str]] = {
    kind: re.compile(rf"(?:the\s)?{any_of(f'{kind}_headings', file='book')}", re.I) for kind in get_args(Kind)
}
_TYPE = re.compile(r"type: ?[\"']?([\w ]+)[\"']?", re.I)
_FOR_PLAYERS = re.compile(rf"\b{any_of('for_players', file='book')}\s?:\s*", re.I)
_FOR_THE_GM = re.compile(rf"\b(?:{any_of('gm')}(?:\s(?:only|notes?))?|secrets?|truth)\s?:", re.I)
_NAME = re.compile(r"([^\s:,(–—][^:,(–—]{0,60}?)\s*(?:[:,(–—]|\s-\s|$)")
_WORD = r"[A-ZÀ-ÖØ-Þ][^\W\d_]+(?:['’]s)?"
_IN_PROSE: dict[Kind, re.Pattern[str]] = {
    kind: re.compile(
        rf"(?<=[a-z,;]\s)(?:{_WORD}\s){{1,3}}{any_of(f'{kind}_names', file='book')}(?!\w|\s[A-Z])"
    )
    for kind in ("place", "group")
}
_ARTICLE = re.compile(r"^the\s", re.I)
_MOST = 2000


def listed_in(
    homes: Sequence[tuple[Section, str]], cast: Cast, handouts: Sequence[Handout], vocabulary: Vocabulary
) -> tuple[Listed, ...]:
    """`homes` has each section with the id of its scene, or "" for the background."""
    people = {fold(name) for name in cast.names}
    pictures = {(each.file, each.line): each.image for each in handouts if each.image}
    found: dict[str, Listed] = {}
    for section, scene in homes:
        for name, kinds, pieces, text in _written_up(section, scene, cast, people):
            is_person = fold(cast.called(name)) in people
            kind = "person" if "person" in kinds and is_person else kinds[-1]
            image = next(filter(None, (pictures.get((section.file, piece.line)) for piece in pieces)), None)
            name = cast.called(name) if kind == "person" else name
            entry, earlier = Listed(name, kind, *_parted(text), image), found.get(_key(name))
            found[_key(name)] = _joined(earlier, entry) if earlier else entry
    for entry in _named_in_prose((piece for section, _ in homes for piece in section.story), vocabulary):
        if fold(entry.name) not in people:
            found.setdefault(_key(entry.name), entry)
    return tuple(found.values())[:_MOST]


def _key(name: str) -> str:
    return fold(_ARTICLE.sub("", name))


def _kinds(title: str) -> list[Kind]:
    """What a heading says that it lists: "People and places" lists two kinds."""
    parts = re.split(r",\s|,?\s(?:and|&)\s", title[:80])
    kinds = [next((kind for kind, said in _KINDS.items() if said.fullmatch(part)), None) for part in parts]
    return [kind for kind in kinds if kind] if all(kinds) else []


def _written_up(
    section: Section, scene: str, cast: Cast, people: set[str]
) -> Iterator[tuple[str, list[Kind], Sequence[Piece], str]]:
    """Each entry's name, the kinds that it may be, and the pieces and text that are about it."""
    title, kinds = section.heading.title, _kinds(section.heading.title)
    if not scene and not kinds and not section.topic and not section.written:
        stated = (_TYPE.fullmatch(piece.text.plain) for piece in section.pieces if piece.kind == "matter")
        folder = PurePosixPath(section.file).parent.name if not section.above else ""
        own = next(
            filter(None, map(_kinds, (*(each[1] for each in stated if each), section.above, folder))), []
        )
        if own or fold(cast.called(title)) in people:
            text = "\n\n".join(piece.text.flat for piece in section.story)
            yield title, own or ["person"], section.pieces, text
            return
    for piece in section.story if kinds or not scene else ():
        name, text = _opening_name(piece, listing=bool(kinds))
        if name and (kinds or (piece.kind == "item" and fold(cast.called(name)) in people)):
            yield name, kinds or ["person"], [piece], text


def _opening_name(piece: Piece, listing: bool) -> tuple[str, str]:
    """The name that a bullet or paragraph opens with, and the rest. In a list, a bullet's name needs no bold."""
    text = piece.text
    if piece.kind == "row" or (piece.kind == "item" and piece.depth > 1):
        return "", ""
    end = next((at for at in range(min(len(text.plain), 80)) if not text.bold(at, at + 1)), len(text.plain))
    if not end and listing and piece.kind == "item" and (plain := _NAME.match(text.plain)):
        end = plain.end(1) if len(plain[1].split()) <= 5 and not plain[1][0].islower() else 0
    name = text[:end].flat.strip(" :,.")
    if end > 80 or _FOR_PLAYERS.match(f"{name}:"):
        return "", ""
    return name, text[end:].flat.lstrip(" :,.–—-")


def _parted(text: str) -> tuple[str, str]:
    """What follows "Players know:", to the end of its paragraph or a label such as "GM:"; and all the rest."""
    public, private = [], []
    for paragraph in PICTURE.sub("", text).split("\n\n"):
        before, *after = _FOR_PLAYERS.split(paragraph, maxsplit=1)
        told = "".join(after)
        cut = secret.start() if (secret := _FOR_THE_GM.search(told)) else len(told)
        public.append(told[:cut].strip())
        private.append(f"{before.strip()} {told[cut:]}".strip())
    return "\n\n".join(filter(None, public)), "\n\n".join(filter(None, private))


def _joined(first: Listed, more: Listed) -> Listed:
    return first.but(
        description=first.description or more.description,
        notes="\n\n".join(filter(None, (first.notes, more.notes))),
        image=first.image or more.image,
    )


def _named_in_prose(pieces: Iterable[Piece], vocabulary: Vocabulary) -> Iterator[Listed]:
    """Names such as "Chapel Street", within a sentence, where their capitals mean something."""
    for piece in pieces:
        plain = piece.text.live
        for kind, pattern in _IN_PROSE.items():
            for found in pattern.finditer(plain):
                first = found[0].split()[0]
                of_a_person = words("honorifics").fullmatch(first)
                if not of_a_person and not any(vocabulary.find(plain, found.start(), found.end())):
                    yield Listed(" ".join(found[0].split()), kind)
