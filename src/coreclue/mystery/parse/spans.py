"""Turns text into spans and blocks, in which tests, foes and scenes are live links."""

import re
from collections.abc import Iterator
from typing import Literal

from coreclue.model.deck import Deck
from coreclue.model.mystery import Block, Span, StatBlock
from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.deck_links import DeckLinks
from coreclue.mystery.parse.directory import WIKI, Directory
from coreclue.mystery.parse.lines import CALLOUT
from coreclue.mystery.parse.marks import NUMBER, number
from coreclue.mystery.parse.text import BOLD, BREAK, CODE, ITALIC, Text
from coreclue.mystery.parse.vocabulary import Vocabulary
from coreclue.mystery.parse.written_tests import find_tests

_RUN = re.compile(rb"(.)\1*+", re.S)
_WORD = re.compile(r"[^\W_]+")
_COUNT = re.compile(rf"\b(?:(?!an?\s)({NUMBER})\s?x?|(a\spair\sof))\s$", re.I)
_SPACE = str.maketrans({"\n": " ", BREAK: " "})
_Link = tuple[int, int, Span]


def _forms(word: str) -> set[str]:
    """The word, and its likely plurals and singulars."""
    endings = [("", "s"), ("", "es"), ("y", "ies"), ("man", "men"), ("f", "ves"), ("child", "children")]
    pairs = [*endings, *((many, one) for one, many in endings if many != "es")]
    return {word} | {word.removesuffix(old) + new for old, new in pairs if word.endswith(old)}


class Linker:
    def __init__(
        self, vocabulary: Vocabulary, directory: Directory, foes: list[StatBlock], deck: Deck
    ) -> None:
        self._deck = DeckLinks(deck if vocabulary.ruleset.game == "quickshock" else Deck())
        self.vocabulary, self.directory = vocabulary, directory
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

    def block(self, piece: Piece, file: str, scene: str) -> Block:
        if piece.kind in ("code", "comment"):
            code = piece.kind == "code"
            span = Span(piece.text.plain if code else piece.text.flat, italic=not code)
            return Block("code" if code else "paragraph", (span,), line=piece.line)
        if piece.kind == "row":
            cells = tuple(self.spans(cell, file, scene) for cell in piece.cells)
            return Block("row", cells=cells, line=piece.line)
        text = piece.text
        if piece.kind == "footnote" and piece.marker:
            text = Text.join([Text.of(f"[^{piece.marker}]"), text], " ")
        elif callout := CALLOUT.match(text.plain):
            text = Text.join([Text.of(callout[1].capitalize(), BOLD), text[callout.end() :]], " ").strip()
        kind: Literal["heading", "item", "quote", "paragraph"] = "quote" if piece.quote else "paragraph"
        if piece.kind in ("heading", "item"):
            kind = "heading" if piece.kind == "heading" else "item"
        marker = piece.marker if kind == "item" else ""
        return Block(kind, self.spans(text, file, scene), depth=piece.depth, marker=marker, line=piece.line)

    def spans(self, text: Text, file: str, scene: str) -> tuple[Span, ...]:
        plain = text.live
        links: list[_Link] = [
            (t.start, t.end, Span("", test=t.test)) for t in find_tests(plain, self.vocabulary)
        ]
        links += [*self._scenes(plain, file), *self._deck.find(text), *self._mentions(plain, scene)]
        spans: list[Span] = []
        at = 0
        for start, end, link in sorted(links, key=lambda link: (link[0], -link[1])):
            if start >= at:
                spans += _styled(text[at:start])
                # A link is one span, whatever styles it crosses.
                words = link.text or text[start:end].flat
                spans.append(link.but(text=words, bold=text.bold(start, end)))
                at = end
        return (*spans, *_styled(text[at:]))

    def _scenes(self, plain: str, file: str) -> Iterator[_Link]:
        for found in WIKI.finditer(plain):
            scene = self.directory.wiki(found, file).id
            words = found[2] or found[1]
            if found[2] and not scene:
                words += f" ({found[1]})"
            yield found.start(), found.end(), Span(words, scene=scene or None)

    def _mentions(self, plain: str, scene: str) -> Iterator[_Link]:
        words = list(_WORD.finditer(plain)) if self._foes else []
        lower = [word[0].lower() for word in words]
        for at in (at for at, word in enumerate(lower) if word in self._firsts):
            for end in range(min(len(words), at + 8), at, -1):
                if homes := self._foes.get(tuple(lower[at:end])):
                    start = words[at].start()
                    counted = _COUNT.search(plain, max(0, start - 12), start)
                    count = (number(counted[1]) if counted[1] else 2) if counted else None
                    link = Span("", foe=homes.get(scene, homes[None]), count=count or None)
                    yield counted.start() if counted else start, words[end - 1].end(), link
                    break


def _styled(text: Text) -> Iterator[Span]:
    for run in _RUN.finditer(text.styles):
        style = run[0][0]
        words = text.plain[run.start() : run.end()].translate(_SPACE)
        yield Span(words, bool(style & BOLD), bool(style & ITALIC), bool(style & CODE))
