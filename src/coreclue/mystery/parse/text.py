"""Inline Markdown as plain text with a style for each character, so that recognisers see no markup."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from coreclue.mystery.parse.meanings import Kind, Marked, notation_in

BOLD, ITALIC, CODE = 1, 2, 4
# A `<br>`: it ends a line without starting a new one in the file.
BREAK = "\u2028"

_INLINE = MarkdownIt("zero", {"maxNesting": 8}).enable(
    ["newline", "escape", "backticks", "emphasis", "link", "image", "entity"]
)
_MARKUP = re.compile(r"[*_`\\&]|\]\(")
_BR = re.compile(r"<br ?/?>\n?", re.I)
_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_STRAY = re.compile(r"\*{2,}|(?<= ) +|(?<=\n) +")
_HIDDEN = re.compile(r"~~[^~]{1,2000}~~|<!--(?:(?!<!--).){0,2000}?-->|%%[^%]{1,2000}%%", re.S)
_RULES_WORDS = re.compile(
    r"(?:\([A-Z][\w ]{1,20}\)|[\W\d]|\b(?:an?|one|two|three|points?|pts?|spends?|push|of|core|clue|floating|or|and)\b)*+",
    re.I,
)
# Other ways to stress a few words: Obsidian's highlight, Pandoc's small capitals, and HTML around a name.
_STRESS = re.compile(
    r"(?<!=)==(?=[^\s=])([^=\n]{1,200})(?<=\S)==(?!=)|\[([^\[\]]{1,80})\]\{\.(?:smallcaps|underline|mark)\}"
    r"|<span[^<>]{1,60}(?:small-?caps|\bsc\b)[^<>]{0,60}>([^<>]{1,80})</span>"
    r"|(?<!\\)<(?P<tag>b|strong|i|em|u|mark|sc)>([A-Z][a-z]+(?:[ -][A-Z][a-z]+){0,2}[!:]?)</(?P=tag)>"
)
_SPACES = str.maketrans(dict.fromkeys("\xa0\u2009\u202f\f\v", " ") | dict.fromkeys("\ufeff\u200b\xad"))
# The inline parser is quadratic in places, so a huge paragraph goes through it in parts.
_PART = 4000


@dataclass(frozen=True, slots=True)
class Text:
    plain: str = ""
    styles: bytes = b""
    # The stretches whose meaning she has stated, in order.
    marked: tuple[Marked, ...] = ()

    @staticmethod
    def of(plain: str, style: int = 0) -> "Text":
        return Text(plain, bytes([style]) * len(plain))

    @staticmethod
    def join(parts: Iterable["Text"], between: str = "") -> "Text":
        parts = list(parts)
        marked: list[Marked] = []
        at = 0
        for part in parts if any(part.marked for part in parts) else ():
            for start, end, meaning in part.marked:
                # The two halves of a stretch that was cut in its middle are one again.
                halves = (n for n, m in enumerate(marked) if m.meaning is meaning and m.end == at + start)
                start = marked.pop(half).start - at if (half := next(halves, None)) is not None else start
                marked.append(Marked(at + start, at + end, meaning))
            at += len(part.plain) + len(between)
        plain, styles = (
            between.join(p.plain for p in parts),
            bytes(len(between)).join(p.styles for p in parts),
        )
        return Text(plain, styles, tuple(sorted(marked, key=lambda each: each.start)))

    def __getitem__(self, where: slice) -> "Text":
        if not self.marked:
            return Text(self.plain[where], self.styles[where])
        first, last, _ = where.indices(len(self.plain))
        inside = (m for m in self.marked if max(m.start, first) < min(m.end, last))
        marked = (Marked(max(m.start, first) - first, min(m.end, last) - first, m.meaning) for m in inside)
        return Text(self.plain[where], self.styles[where], tuple(marked))

    def marked_as(self, *kinds: Kind) -> list[Marked]:
        return [each for each in self.marked if each.meaning.kind in kinds]

    def bold(self, start: int, end: int) -> bool:
        return start < end and bool(self.styles[start] & self.styles[end - 1] & BOLD)

    def stressed(self, start: int, end: int) -> bool:
        """Whether these words stand out in bold or italics, alone or with a tag or a cost."""
        for style in (BOLD, ITALIC):
            if start < end and self.styles[start] & self.styles[end - 1] & style:
                first, last = start, end
                while first > max(0, start - 60) and self.styles[first - 1] & style:
                    first -= 1
                while last < min(len(self.styles), end + 60) and self.styles[last] & style:
                    last += 1
                if _RULES_WORDS.fullmatch(f"{self.plain[first:start]} {self.plain[end:last]}"):
                    return True
        return False

    def strip(self, left: str = "", right: str = "") -> "Text":
        start = len(self.plain) - len(self.plain.lstrip(f" \n{BREAK}{left}"))
        return self[start : len(self.plain.rstrip(f" \n{BREAK}{right}"))]

    def without(self, cuts: Iterable[tuple[int, int]]) -> "Text":
        parts, at = [], 0
        for start, end in sorted(cuts):
            parts.append(self[at : max(at, start)])
            at = max(at, end)
        return Text.join([*parts, self[at:]]) if parts else self

    @property
    def flat(self) -> str:
        return " ".join(self.plain.split())

    def hidden(self, start: int, end: int) -> list["Text"]:
        """The comments and struck-out words in this stretch."""
        return [self[found.start() : found.end()] for found in _HIDDEN.finditer(self.plain, start, end)]

    @property
    def live(self) -> str:
        """The text with comments, struck-out words and mere prose blanked: they are kept, but mean nothing."""
        plain = self.plain
        for start, end, _ in self.marked_as("prose") if self.marked else ():
            plain = plain[:start] + " " * (end - start) + plain[end:]
        if "~~" not in plain and "<!--" not in plain and "%%" not in plain:
            return plain
        return _HIDDEN.sub(lambda found: " " * len(found[0]), plain)


def plain_spaces(source: str) -> str:
    """Without the odd spaces and invisible marks that come with pasted text."""
    return _COLOUR.sub("", source.translate(_SPACES))


def inline(source: str) -> Text:
    """Pictures come out as `![[file|title]]`, and links to other notes as `[[note|words]]`."""
    source = _BR.sub(lambda found: "\n" if found[0][-1] == "\n" else BREAK, source.replace("\t", " "))
    source = _STRESS.sub(lambda found: f"**{found[found.lastindex or 0]}**", source)
    if _MARKUP.search(source):
        parts = (source[at : at + _PART] for at in range(0, len(source), _PART))
        text = Text.join(run for part in parts for run in _runs(_INLINE.parseInline(part)[0].children or []))
    else:
        text = Text.of(source)
    if notation := list(notation_in(text.plain)):
        cuts = (
            cut for marked, end in notation for cut in ((marked.start - 1, marked.start), (marked.end, end))
        )
        text = Text(text.plain, text.styles, tuple(marked for marked, _ in notation)).without(cuts)
    return text.without(found.span() for found in _STRAY.finditer(text.plain))


def _runs(tokens: list[Token]) -> Iterator[Text]:
    bold = italic = 0
    closing = ""
    for token in tokens:
        plain = token.content
        if token.tag == "strong":
            bold += token.nesting
        elif token.tag == "em":
            italic += token.nesting
        elif token.tag == "br":
            plain = "\n"
        elif token.type == "image":
            plain = f"![[{unquote(str(token.attrs['src']))}|{token.content or token.attrs.get('title', '')}]]"
        elif token.type == "link_open":
            plain, closing = _link(token)
        elif token.type == "link_close":
            plain = closing
        yield Text.of(plain, BOLD * (bold > 0) | ITALIC * (italic > 0) | CODE * (token.tag == "code"))


def _link(token: Token) -> tuple[str, str]:
    address = unquote(str(token.attrs["href"]))
    title = f" ({token.attrs['title']})" if "title" in token.attrs else ""
    if "://" not in address and (address.startswith("#") or ".md" in address):
        return f"[[{address}|", f"]]{title}"
    return "", f" ({address}){title}"
