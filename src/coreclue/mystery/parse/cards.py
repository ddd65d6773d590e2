"""Recognises her own cards: those in prose, and fenced TOML."""

import re
from itertools import takewhile
from typing import NamedTuple

from coreclue.content.deck_files import DECK_SECTIONS
from coreclue.model.effect import Card, DeckName
from coreclue.model.names import nearest
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.fields import read_field
from coreclue.mystery.parse.text import BOLD, Text

SECRET = re.compile(
    r"(?:\[!)?(?:secrets?|gm(?:['’]s)?(?: only| notes?)?|keeper|hidden)\b(?:\s?[–—]|\s-\s|[^:\]]{0,20}[:\]])",
    re.I,
)
_KINDS = "problem|edge|injury|shock"
_TITLE = re.compile(rf"({_KINDS})(?: card)?(?: #?\d{{1,3}})?(?:\s?[:,–—]|\s-)\s?(.{{1,100}})", re.I)
_SUFFIXED = re.compile(rf"(.{{1,100}}) \(({_KINDS})\)", re.I)
# Every game has these. Notes use the words in other ways too, so only the editor's own wording makes a card.
_OF_ANY_GAME: dict[str, DeckName] = {"Gear": "gear", "Perk": "perk", "Affliction": "affliction"}
# "Injury, Minor and Major" is a field of a foe, and no card.
_DEGREES = re.compile(r"(?:minor|major)(?:(?: and |/| & )major)?(?::|$)", re.I)
_GROUP = re.compile(rf"(?:new )?({_KINDS})(?:s| cards)", re.I)
_CONTINUITY = re.compile(
    r"(?:^\(?continuity(?: card)?(?:\)|[.:]|$)|\(continuity\)|(?<=[.!?\"”’)] )continuity\.?$)\s*", re.I | re.M
)
_TABLE = re.compile(r"^[ \t]*\[{0,2}[ \t]*([A-Za-z]{3,12})[ \t]*[.\]]", re.M)


class ProseCard(NamedTuple):
    line: int
    card: Card


def is_deck_block(piece: Piece) -> bool:
    """Any other TOML is only an example in her notes."""
    if piece.kind != "code" or piece.marker != "toml":
        return False
    return any(nearest(name, DECK_SECTIONS, 80) for name in set(_TABLE.findall(piece.text.plain)))


def headed_card(
    heading: str, above: str, line: int, pieces: list[Piece], decks: tuple[DeckName, ...]
) -> tuple[list[ProseCard], list[Piece]]:
    """The card that a heading names, if any, and the pieces that are left. `above` is the heading over it."""
    group = _GROUP.fullmatch(re.sub("(?i)injuries", "injury cards", above))
    card = _named(heading, decks) or (_named(f"{group[1]}: {heading}", decks) if group else None)
    if not card or any(piece.prose and read_field(piece.text.plain) for piece in pieces):
        return [], pieces
    # Players read a card, so it stops at a secret, or at a bullet, which may be a clue.
    opening = takewhile(lambda piece: piece.kind != "item" and not SECRET.match(piece.text.plain), pieces)
    story = {id(piece): piece.text for piece in opening if _readable(piece)}
    return [ProseCard(line, _told(card, list(story.values())))], [p for p in pieces if id(p) not in story]


def bold_cards(pieces: list[Piece], decks: tuple[DeckName, ...]) -> tuple[list[ProseCard], list[Piece]]:
    """The cards that open with a title in bold, and the pieces that are left."""
    cards, left, taken = [], [], -1
    for at, piece in enumerate(pieces):
        bold = next((n for n, style in enumerate(piece.text.styles[:150]) if not style & BOLD), 150)
        if _readable(piece) and (card := _opened_by(piece.text, bold, decks)):
            parts = [piece.text[bold:].strip(left=".:–—")]
            following = pieces[at + 1] if at + 1 < len(pieces) else None
            untold = not _CONTINUITY.sub("", parts[0].plain)
            if untold and following and _is_story(following):
                parts, taken = [*parts, following.text], at + 1
            cards.append(ProseCard(piece.line, _told(card, parts)))
        elif at != taken:
            left.append(piece)
    return cards, left


def _opened_by(text: Text, bold: int, decks: tuple[DeckName, ...]) -> Card | None:
    """The card that the first `bold` letters name."""
    words = text[:bold].flat
    kind, _, title = words.partition(": ")
    if kind in _OF_ANY_GAME and title[1:].endswith(".") and _CONTINUITY.sub("", text.plain[bold:].strip()):
        return Card(title[:-1], _OF_ANY_GAME[kind])
    return _named(words.rstrip(".:"), decks)


def _readable(piece: Piece) -> bool:
    return piece.kind in ("paragraph", "item") and piece.text.live == piece.text.plain


def _is_story(piece: Piece) -> bool:
    plain = piece.kind == "paragraph" and not piece.text.bold(0, 1)
    return plain and _readable(piece) and not SECRET.match(piece.text.plain)


def _named(words: str, decks: tuple[DeckName, ...]) -> Card | None:
    bare = _CONTINUITY.sub("", words).strip()
    if found := _TITLE.fullmatch(bare):
        kind, title = found.groups()
    elif found := _SUFFIXED.fullmatch(bare):
        title, kind = found.groups()
    else:
        return None
    deck = next((deck for deck in decks if deck == kind.lower()), None)
    title = title.strip(' "“”')
    if not (title and deck) or _DEGREES.match(title):
        return None
    return Card(title, deck, continuity=bare != words.strip())


def _told(card: Card, parts: list[Text]) -> Card:
    written = "\n".join(part.plain for part in parts)
    story, marks = _CONTINUITY.subn("", written)
    return card.but(story=" ".join(story.split()), continuity=card.continuity or bool(marks))
