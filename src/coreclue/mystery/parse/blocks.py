"""A file's Markdown tokens as a flat list of pieces: headings, paragraphs, items, rows and the rest."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def

from coreclue.model.errors import BadInput
from coreclue.model.mystery import SourceFile
from coreclue.mystery.edit.meant import MEANT_COMMENT
from coreclue.mystery.parse.pages import PAGE_COMMENT
from coreclue.mystery.parse.text import Text, inline, plain_spaces

MAX_NESTING = 100

Kind = Literal["heading", "paragraph", "item", "footnote", "row", "code", "comment", "matter"]


@dataclass(frozen=True, slots=True)
class Piece:
    kind: Kind
    text: Text
    line: int
    # A heading's level or an item's nesting.
    depth: int = 0
    # An item's number, a footnote's label or the language of code.
    marker: str = ""
    cells: tuple[Text, ...] = ()
    # The first line of the blockquote or table that holds it.
    quote: int = 0
    table: int = 0

    @property
    def prose(self) -> bool:
        return self.kind in ("paragraph", "item", "footnote", "matter")


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A comment on lines of its own, which may hold blank lines and headings."""
    at = state.bMarks[start] + state.tShift[start]
    opener = next((mark for mark in ("<!--", "%%") if state.src.startswith(mark, at)), None)
    if opener is None or state.env.get(opener):
        return False
    closer = "-->" if opener == "<!--" else "%%"
    close = state.src.find(closer, at + len(opener))
    # With no end in the rest of the file, looking again would be quadratic.
    state.env[opener] = close < 0
    if close < 0 or close > state.eMarks[end - 1]:
        return False
    last = start + state.src.count("\n", at, close)
    if state.src[close + len(closer) : state.eMarks[last]].strip():
        return False
    if not silent:
        token = state.push("comment", "", 0)
        token.content, token.map = state.src[at + len(opener) : close], [start, last + 1]
        state.line = last + 1
    return True


# Indented code and link definitions are off: in a GM's notes they are ordinary text.
_BLOCKS = MarkdownIt("zero", {"maxNesting": 2 * MAX_NESTING + 10})
_BLOCKS.enable(["table", "fence", "blockquote", "hr", "list", "heading", "lheading"]).disable("inline")
_BLOCKS.block.ruler.before("table", "comment", _comment, {"alt": ["paragraph"]})
_BLOCKS.block.ruler.before("table", "footnote", footnote_def, {"alt": ["paragraph"]})

_NESTS = ("list_item", "blockquote", "footnote_reference")
_KEY = re.compile(r"[\w -]{1,40}:(?: |$)")
_CELL = re.compile(r"(?:\[\[[^\[\]]{1,200}\]\]|\\\||[^|])*+\|")
_DEFINITION = re.compile(r"\[([^\[\]^]{1,100})\]:\s*<?([^<>\s]{1,500})>?\s*")
_NAMED_PICTURE = re.compile(r"!\[([^\[\]]{0,500})\]\[([^\[\]]{0,100})\]")
_FOOTNOTE = re.compile(r"\[\^([^\]\s]{1,40})\]")


def read_pieces(file: SourceFile) -> list[Piece]:
    lines = plain_spaces(file.text).replace("\r\n", "\n").replace("\r", "\n").split("\n")
    lines = ["" if PAGE_COMMENT.fullmatch(line) or MEANT_COMMENT.match(line) else line for line in lines]
    lines = _with_pictures_in_place(lines)
    matter, length = _front_matter(lines)
    lines[:length] = [""] * length
    walk = _Walk(file.name, lines)
    for token in _BLOCKS.parse("\n".join(lines)):
        walk.take(token)
    return matter + _footnotes_in_place(walk.pieces)


def _with_pictures_in_place(lines: list[str]) -> list[str]:
    """The lines with each `![title][name]` written out, and without the definitions that they used."""
    defined = {
        found[1].lower(): (n, found[2])
        for n, line in enumerate(lines)
        if (found := _DEFINITION.fullmatch(line))
    }
    used: set[int] = set()

    def written_out(picture: re.Match[str]) -> str:
        if (name := (picture[2] or picture[1]).lower()) not in defined:
            return picture[0]
        used.add(defined[name][0])
        return f"![{picture[1]}](<{defined[name][1]}>)"

    lines = [_NAMED_PICTURE.sub(written_out, line) for line in lines] if defined else lines
    return ["" if n in used else line for n, line in enumerate(lines)]


def _front_matter(lines: list[str]) -> tuple[list[Piece], int]:
    if lines[0].strip() != "---" or len(lines) < 2 or not _KEY.match(lines[1]):
        return [], 0
    end = next((n for n, line in enumerate(lines[:200]) if n and line.strip() in ("---", "...")), 0)
    entries: list[tuple[int, str]] = []
    for number, line in enumerate(lines[1:end] if end else [], 2):
        if _KEY.match(line) and not line.startswith((" ", "-")):
            entries.append((number, line.strip()))
        elif entries and line.strip():
            first, sofar = entries.pop()
            entries.append((first, f"{sofar}{' ' if sofar[-1] == ':' else '; '}{line.strip().lstrip('- ')}"))
        elif line.strip():
            return [], 0
    return [Piece("matter", Text.of(" ".join(text.split())), n) for n, text in entries], end and end + 1


class _Walk:
    def __init__(self, name: str, lines: list[str]) -> None:
        self.name, self.lines = name, lines
        self.pieces: list[Piece] = []
        self.open: list[Token] = []
        self.opener = Token("", "", 0)
        self.marker = ""
        self.line = 1
        self.table = 0

    def take(self, token: Token) -> None:
        self.line = token.map[0] + 1 if token.map else self.line
        if token.type.rpartition("_")[0] in _NESTS:
            self._nest(token)
        elif token.type in ("table_open", "table_close"):
            self.table = self.line if token.nesting > 0 else 0
        elif token.type == "tr_open":
            self._row()
        elif token.type == "fence":
            # One word after the fence is a language; more is her own text.
            words = f"{token.info}\n" if " " in token.info.strip() else ""
            language = "" if words else token.info.strip().lower()
            self._add(Piece("code", Text.of(words + token.content.rstrip()), self.line, marker=language))
        elif token.type == "comment":
            self._add(Piece("comment", Text.of(token.content.strip()), self.line))
        elif token.type == "inline" and not self.table:
            self._inline(inline(token.content).strip())
        elif token.nesting > 0:
            self.opener = token

    def _nest(self, token: Token) -> None:
        if token.nesting < 0:
            self.open.pop()
            self.marker = ""
            return
        self.open.append(token)
        if len(self.open) > MAX_NESTING:
            raise BadInput(
                f"{self.name}:{self.line}: lists and quotes are nested more than {MAX_NESTING} levels deep."
            )
        self.marker = token.meta.get("label") or (token.info and token.info + token.markup) or self.marker

    def _inline(self, text: Text) -> None:
        depth = sum(token.type == "list_item_open" for token in self.open)
        # A rule typed straight under a sentence or a field does not make it a heading.
        ruled = self.opener.markup == "-" and (
            len(text.plain) > 60 or re.search(r"\n|\.$|^\D*: ", text.plain)
        )
        if self.opener.type == "heading_open" and not ruled:
            self._add(Piece("heading", text, self.line, int(self.opener.tag[1])))
        elif self.open and self.open[-1].type == "footnote_reference_open":
            self._add(Piece("footnote", text, self.line, marker=self.marker))
        else:
            self._add(Piece("item" if depth else "paragraph", text, self.line, depth, self.marker))
        self.marker = ""

    def _row(self) -> None:
        # Split here, because Markdown drops the cells that a row has beyond its header's.
        source = self.lines[self.line - 1].lstrip(" \t>").rstrip().removeprefix("|")
        found = _CELL.findall(source if source.endswith("|") and source[-2:] != "\\|" else source + "|")
        cells = tuple(inline(cell[:-1].replace("\\|", "|")).strip() for cell in found)
        text = Text.join([cell for cell in cells if cell.plain], " | ")
        self._add(Piece("row", text, self.line, cells=cells, table=self.table))

    def _add(self, piece: Piece) -> None:
        quote = next((t.map[0] + 1 for t in self.open if t.type == "blockquote_open" and t.map), 0)
        if piece.text.plain:
            self.pieces.append(replace(piece, quote=quote) if quote else piece)


def _footnotes_in_place(pieces: list[Piece]) -> list[Piece]:
    """A footnote written at the end of the file moves to the end of the section that cites it."""
    sections: list[list[Piece]] = [[]]
    cited: dict[str, list[Piece]] = {}
    home = sections[0]
    for piece in pieces:
        if piece.kind == "heading":
            sections.append([])
        if piece.kind != "footnote":
            home = sections[-1]
            cited.update(dict.fromkeys(_FOOTNOTE.findall(piece.text.plain), home))
        elif piece.marker:
            home = cited.get(piece.marker, sections[-1])
        home.append(piece)
    return [piece for section in sections for piece in section]
