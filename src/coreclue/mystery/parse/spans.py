"""Turns text into spans and blocks, in which tests, foes and scenes are live links."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal

from coreclue.model.deck import Deck
from coreclue.model.mystery import Block, Span, StatBlock
from coreclue.model.number_words import number_of
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.deck_links import DeckLinks
from coreclue.mystery.parse.directory import WIKI
from coreclue.mystery.parse.fields import NAME
from coreclue.mystery.parse.lines import CALLOUT
from coreclue.mystery.parse.marks import NUMBER
from coreclue.mystery.parse.names import Cast
from coreclue.mystery.parse.references import References
from coreclue.mystery.parse.sentences import Stretch
from coreclue.mystery.parse.text import BOLD, BREAK, CODE, ITALIC, Text
from coreclue.mystery.parse.vocabulary import Vocabulary
from coreclue.mystery.parse.written_tests import find_tests

_RUN = re.compile(rb"(.)\1*+", re.S)
_WORD = re.compile(r"[^\W_]+")
_COUNT = re.compile(
    rf"\b(?:(?!an?\s)({NUMBER})(?:\s?x?|\sof\s(?:the|his|her|its|their))|(a\spair\sof))\s$", re.I
)
_SPACE = str.maketrans({"\n": " ", BREAK: " "})
_Link = tuple[int, int, Span]


def _forms(word: str) -> set[str]:
    """The word, and its likely plurals and singulars."""
    endings = [("", "s"), ("", "es"), ("y", "ies"), ("man", "men"), ("f", "ves"), ("child", "children")]
    pairs = [*endings, *((many, one) for one, many in endings if many != "es")]
    return {word} | {word.removesuffix(old) + new for old, new in pairs if word.endswith(old)}


class Linker:
    def __init__(
        self, vocabulary: Vocabulary, references: References, cast: Cast, foes: list[StatBlock], deck: Deck
    ) -> None:
        self._deck = DeckLinks(deck)
        self.vocabulary, self.references, self.cast = vocabulary, references, cast
        # For each way of writing a name: the foe that each scene has by it, and under None the first.
        self._foes: dict[tuple[str, ...], dict[str | None, str]] = {}
        for foe in foes:
            words = _WORD.findall(foe.sheet.name.partition(" (")[0].lower())[:8]
            words = words[1:] if words[:1] == ["the"] else words
            # The plural of "Spawn of the Deep" is in its first word.
            at = words.index("of", 1) - 1 if "of" in words[1:] else len(words) - 1
            for form in _forms(words[at]) if words else ():
                homes = self._foes.setdefault((*words[:at], form, *words[at + 1 :]), {None: foe.id})
                homes.setdefault(foe.scene, foe.id)
        self._firsts = {words[0] for words in self._foes}

    def block(self, piece: Piece, file: str, scene: str, clues: Sequence[tuple[Stretch, str]]) -> Block:
        """`clues` says where in the piece the words of each clue are, and its id."""
        if piece.kind in ("code", "comment"):
            code = piece.kind == "code"
            span = Span(piece.text.plain if code else piece.text.flat, italic=not code)
            return Block("code" if code else "paragraph", (span,), line=piece.line)
        if piece.kind == "row":
            cells = tuple(
                self._marked(cell, file, scene, _in_cell(piece, cell, clues)) for cell in piece.cells
            )
            return Block("row", cells=cells, line=piece.line)
        label: tuple[Span, ...] = ()
        start = 0
        if piece.kind == "footnote" and piece.marker:
            label = (Span(f"[^{piece.marker}] "),)
        elif callout := CALLOUT.match(piece.text.plain):
            label, start = (Span(f"{callout[1].capitalize()} ", bold=True),), callout.end()
        spans = label + self._marked(piece.text, file, scene, clues, start)
        kind: Literal["heading", "item", "quote", "paragraph"] = "quote" if piece.quote else "paragraph"
        if piece.kind in ("heading", "item"):
            kind = "heading" if piece.kind == "heading" else "item"
        marker = piece.marker if kind == "item" else ""
        return Block(kind, spans, depth=piece.depth, marker=marker, line=piece.line)

    def spans(self, text: Text, file: str, scene: str) -> tuple[Span, ...]:
        return self._marked(text, file, scene, ())

    def _marked(
        self, text: Text, file: str, scene: str, clues: Sequence[tuple[Stretch, str]], at: int = 0
    ) -> tuple[Span, ...]:
        plain = text.live
        links: list[_Link] = [
            (t.start, t.end, Span("", test=t.test)) for t in find_tests(plain, self.vocabulary)
        ]
        links += [
            *self._scenes(text.plain, plain, file),
            *self._deck.find(text),
            *self._mentions(plain, scene),
        ]
        people = [(start, end, Span("", person=name)) for start, end, name in self.cast.find(plain)]
        links = [_with_person(link, people) for link in links] if people else links
        links += [
            each
            for each in people
            if not any(each[0] < link[1] and link[0] < each[1] for link in links[:200])
        ]
        # A clue's `{#name}` is for the checker, and is not shown.
        links += [(*found.span(), Span("", code=True)) for found in NAME.finditer(text.plain)]
        for start, end, meaning in text.marked_as("test", "person"):
            words = WIKI.sub(self._wiki_words, text[start:end].flat)
            stated = (
                Span(words, test=meaning.test)
                if meaning.kind == "test"
                else Span(words, person=self.cast.called(words))
            )
            links = [*(link for link in links if link[1] <= start or end <= link[0]), (start, end, stated)]
        # A link that crosses the edge of a clue would move that edge.
        edges = [edge for stretch, _ in clues for edge in stretch]
        links = [
            link
            for link in links
            if link[2].text or link[2].test or not any(link[0] < edge < link[1] for edge in edges)
        ]
        spans: list[Span] = []
        for start, end, link in sorted(links, key=lambda link: (link[0], -link[1])):
            if start >= at:
                spans += _styled(text, at, start, clues)
                # A link is one span, whatever styles it crosses.
                words = link.text or text[start:end].flat
                marked = link.but(text=words, bold=text.bold(start, end), clue=_clue_at(start, clues))
                spans += [] if link.code else [marked.but(italic=bool(text.styles[start] & ITALIC))]
                at = end
        return (*spans, *_styled(text, at, len(plain), clues))

    def _scenes(self, written: str, plain: str, file: str) -> Iterator[_Link]:
        for found in WIKI.finditer(written):
            scene = self.references.directory.wiki(found, file).id
            yield found.start(), found.end(), Span(self._wiki_words(found), scene=scene or None)
        for each in self.references.by_number(plain, file):
            yield each.start, each.end, Span("", scene=each.scene)

    def _wiki_words(self, link: re.Match[str]) -> str:
        """The words of a `[[link]]`, with its address if that is no scene."""
        elsewhere = link[2] and not self.references.directory.wiki(link).id
        return (link[2] or link[1]) + (f" ({link[1]})" if elsewhere else "")

    def _mentions(self, plain: str, scene: str) -> Iterator[_Link]:
        words = list(_WORD.finditer(plain)) if self._foes else []
        lower = [word[0].lower() for word in words]
        for at in (at for at, word in enumerate(lower) if word in self._firsts):
            for end in range(min(len(words), at + 8), at, -1):
                if homes := self._foes.get(tuple(lower[at:end])):
                    start = words[at].start()
                    counted = _COUNT.search(plain, max(0, start - 20), start)
                    count = (number_of(counted[1]) if counted[1] else 2) if counted else None
                    link = Span("", foe=homes.get(scene, homes[None]), count=count or None)
                    yield counted.start() if counted else start, words[end - 1].end(), link
                    break


def _with_person(link: _Link, people: Sequence[_Link]) -> _Link:
    """A person's name stays theirs when it is also a foe's, or a `[[link]]` to their note."""
    start, end, span = link
    if span.test or span.scene or span.hazard or span.quick_foe or span.count:
        return link
    # The name must be all of it: "Pell’s Hound" is not Pell.
    brackets = 0 if span.foe else len("[[")
    named = (
        each.person
        for first, last, each in people[:200]
        if first <= start + brackets and end - brackets <= last
    )
    return start, end, span.but(person=next(named, None))


def _clue_at(at: int, clues: Sequence[tuple[Stretch, str]]) -> str | None:
    return next((id for stretch, id in clues if stretch.start <= at < stretch.end), None)


def _in_cell(row: Piece, cell: Text, clues: Sequence[tuple[Stretch, str]]) -> list[tuple[Stretch, str]]:
    """A row that has several clues gives each its own words, where they are found in the cell."""
    start = row.text.plain.find(cell.plain)
    return [(Stretch(at.start - start, at.end - start), id) for at, id in clues]


def _styled(text: Text, start: int, end: int, clues: Sequence[tuple[Stretch, str]]) -> Iterator[Span]:
    """The stretch as spans, cut wherever its style changes or a clue starts or ends."""
    cuts = {run.start() for run in _RUN.finditer(text.styles, start, end)}
    cuts |= {at for stretch, _ in clues for at in stretch if start < at < end}
    for one, other in pairwise([*sorted(cuts), end]):
        style, words = text.styles[one], text.plain[one:other].translate(_SPACE)
        yield Span(
            words, bool(style & BOLD), bool(style & ITALIC), bool(style & CODE), clue=_clue_at(one, clues)
        )
