"""Recognises a table of clues, by its header."""

import re
from typing import Literal

from coreclue.mystery.parse.blocks import Piece
from coreclue.mystery.parse.clues import Draft, Mention, read_clues
from coreclue.mystery.parse.sentences import is_title_case
from coreclue.mystery.parse.text import Text
from coreclue.mystery.parse.vocabulary import Vocabulary

_COLUMNS = {
    "lead": r"(?:points?|leads?|goes) to|leads?(?:[ -]outs?)?|destination|next(?: scene)?|→|->",
    "clue": r"(?:core )?clues?|information|info|finding|result|details?|what(?: .{1,20})?|text",
    "ability": r"(?:investigative )?abilit(?:y|ies|y\(ies\))|skills?|how|found (?:by|with)",
    "cost": r"cost|spend|points?|pts?",
    "core": r"core",
    "tag": r"(?:clue )?type|kind|tags?",
    "need": r"needs?|requires?|prerequisites?",
    "reveal": r"revelations?|supports",
    "place": r"scene|node|found in",
    "who": r"who(?: .{1,20})?|players?|pcs?|characters?|investigators?",
}
_EMPTY = re.compile(r"[\s–—-]*|no(?:ne)?|n/a|any(?:one)?|free", re.I)
_TICK = re.compile(r"y(?:es)?|x|true|core|[✓✔☑✅★*]\ufe0f?", re.I)


def columns_of(header: Piece) -> list[str]:
    """What each column holds; "" where we cannot tell."""
    titles = [cell.flat.rstrip("?:") for cell in header.cells]
    columns = [next((k for k, words in _COLUMNS.items() if re.fullmatch(words, t, re.I)), "") for t in titles]
    # A row with sentences in it is no header, though one of its cells says "Core".
    return columns if all(len(title.split()) <= 5 and not title.endswith(".") for title in titles) else []


def row_clues(row: Piece, columns: list[str], vocabulary: Vocabulary, listed: bool) -> list[Draft]:
    # Her own table of who can find what lists abilities, but no clues.
    if "who" in columns and "clue" not in columns:
        return []
    head: list[Text] = []
    body, named = [], {}
    for column, cell in zip(columns + [""] * len(row.cells), row.cells, strict=False):
        if not cell.plain or (column not in ("", "clue") and _EMPTY.fullmatch(cell.plain)):
            continue
        if column in ("lead", "need", "reveal", "place"):
            named[column] = cell.plain
        elif column == "ability":
            head.insert(0, Text.of(cell.plain, 1))
        elif column in ("core", "tag", "cost"):
            head.append(Text.of(f"({_as_mark(column, cell.plain)})"))
        else:
            body.append(cell)
    if not any(re.search(r"[^\W\d]{2}", cell.plain) and not _TICK.fullmatch(cell.plain) for cell in body):
        return []
    text = Text.join([Text.join(head, " "), Text.join(body, " – ")], ": ") if head else Text.join(body, " – ")
    clues = read_clues(
        text, row.line, vocabulary, listed=listed or "clue" in columns or "lead" in columns, whole=True
    )
    if clues:
        # The column may say what a clue means, and not where it leads.
        force: Literal["firm", "phrase"] = "firm" if is_title_case(named.get("lead", "")) else "phrase"
        clues[0].leads += [Mention(named["lead"], force)] if "lead" in named else []
        clues[0].needs += [named["need"]] if "need" in named else []
        clues[0].reveals += [named["reveal"]] if "reveal" in named else []
    for clue in clues:
        clue.place = named.get("place", "")
    return clues


def _as_mark(column: str, value: str) -> str:
    if column == "cost" and value.isdecimal():
        return f"{value}-point spend"
    return "Core" if column == "core" and _TICK.fullmatch(value) else value
