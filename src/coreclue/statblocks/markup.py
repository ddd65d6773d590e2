"""Turns pasted text, Markdown or a wiki's markup into plain lines."""

import html
import re
from collections.abc import Iterator

from coreclue.statblocks.fields import LONGEST
from coreclue.statblocks.lines import Line, plain_figures

_INVISIBLE = re.compile(r"[\ufeff\u200b\xad]|\x1b\[[\d;]{0,20}m")
_HIDDEN = re.compile(r"<!--((?:(?!<!--).){0,5000}?)-->|%%([^%]{1,5000})%%", re.S)
# A One-2-One character card marks each ability with its group.
_ICON = re.compile(r" ?(?:\\?\[){1,2}[AIT][\s-]{1,4}ICON(?:\\?\]){1,2},?| \([AIT]\),?")
_HEADING = re.compile(r"(#{1,6}) +(.*)|(={2,6}) *([^=].*)|<h([1-6])[^<>]*>(.*)")
_LINK = re.compile(
    r"\[\[(?![A-Z ]{12})(?:[^\[\]|]{0,200}\|)?([^\[\]]{0,200})\]\]|\[([^\[\]]{0,200})\]\([^()]{0,300}\)"
)
_BULLET = re.compile(r"(?:[•◆▪·;]\s*|[-+*] +(?!\d))+")
_NUMBERED = re.compile(r"\d{1,4}[.)] +")
_BOLD = re.compile(r"(\*\*|__|'''|<b>|<strong>)(.{1,200}?)(?:\1|</b>|</strong>)")
_SECRET_TAG = re.compile(r"<[^<>]{0,200}class=[^<>]{0,100}(?:secret|spoiler|gm-?only)[^<>]{0,100}>", re.I)
_BREAK = re.compile(r"<br ?/?>", re.I)


def read_lines(text: str) -> list[Line]:
    text = _ICON.sub(lambda found: "," + "\n" * found[0].count("\n"), _INVISIBLE.sub("", text))
    comments: dict[int, list[str]] = {}
    number, counted = 1, 0
    for found in _HIDDEN.finditer(text):
        number, counted = number + text.count("\n", counted, found.start()), found.start()
        comments.setdefault(number, []).append(" ".join((found[1] or found[2] or "").split()))
    text = _HIDDEN.sub(lambda found: "\n" * found[0].count("\n"), text)
    lines: list[Line] = []
    opens, table, counting = True, 0, False
    for number, raw in enumerate(text.split("\n"), 1):
        raw = re.sub(r"^(?:>[ \t]*)+", "", raw.strip(" \f\xa0"))
        # A line that starts "2. " is a list's item only if the line above did not wrap before its number.
        numbered = (
            _NUMBERED.match(raw)
            if opens or counting or not (lines and lines[-1].text[-1:].isalpha())
            else None
        )
        raw, counting = f"• {raw[numbered.end() :]}" if numbered else raw, bool(numbered)
        cells = _cells(raw)
        table = (table or number) if cells else 0
        if len(cells) > 1:
            plain = tuple(_plain(_BREAK.sub("; ", cell)) for cell in cells)
            if any(cell.strip(":-") for cell in plain):
                lines.append(Line(number, " | ".join(filter(None, plain)), cells=plain, table=table))
        else:
            for part in _BREAK.split(cells[0] if cells else raw):
                lines += _lines(part.strip(), number, opens)
        opens = not raw.strip() or bool(cells) or bool(lines and lines[-1].heading)
        lines += [Line(number, comment, hidden=True) for comment in comments.get(number, ()) if comment]
    return lines


def _cells(raw: str) -> list[str]:
    raw = _LINK.sub(r"\1\2", raw) if "|" in raw else raw
    if raw.startswith("|") or raw.endswith("|") or (raw.count("|") == 1 and ":" not in raw):
        return re.split(r"(?<!\\)\|", raw.removeprefix("|").removesuffix("|"))
    tabbed = "\t" in raw.strip() and not _BULLET.match(raw.strip()) and ": " not in raw
    return raw.rstrip().split("\t") if tabbed else []


def _lines(raw: str, number: int, opens: bool) -> Iterator[Line]:
    if heading := _HEADING.match(raw):
        level = int(heading[5]) if heading[5] else len(heading[1] or heading[3])
        if title := _plain((heading[2] or heading[4] or heading[6] or "")[:LONGEST].strip("#= ")):
            yield Line(number, title, heading=level)
        return
    bullet = _BULLET.match(raw)
    raw = raw[bullet.end() if bullet else 0 :]
    bold = _BOLD.match(raw)
    for start in range(0, len(raw), LONGEST):
        if text := _plain(raw[start : start + LONGEST]):
            yield Line(number, text, opens=opens or bool(bullet), bold=len(_plain(bold[2])) if bold else 0)


def _plain(raw: str) -> str:
    raw = _SECRET_TAG.sub(" Secret: ", raw)
    text = html.unescape(re.sub(r"</?[A-Za-z][^<>]{0,200}>", " ", _LINK.sub(r"\1\2", raw)))
    return plain_figures(re.sub(r"\\(?=\W)|\\$|\*+|'{2,}|(?<!\w)_+|_+(?!\w)|`", "", text))
