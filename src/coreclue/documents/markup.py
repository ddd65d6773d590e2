"""Writes Markdown as a person would, escaping only what would otherwise be misread."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

_INLINE = re.compile(
    r"\\(?=[^\w\s]|_|$)|`|(?<! )\*|\*(?! )|(?<![^\W_])_(?=\S)|(?<=\S)_(?![^\W_])|<(?=[A-Za-z/!?])"
    r"|&(?=#?\w{1,30};)|(?<=\])\(|~(?=~)|=(?==\S)|%(?=%)"
)
_OPENER = re.compile(
    r"^(?=#{1,6}(?: |$)|>|[-+*](?: |$)|[-=_* ]+$|\[[^\]]{1,200}\]: *\S+$)|^\d{1,9}(?=[.)](?: |$))"
)


def escape(text: str) -> str:
    return _INLINE.sub(r"\\\g<0>", text)


def escape_opening(line: str) -> str:
    """Keeps a paragraph from being read as a heading, a quotation or a list."""
    return _OPENER.sub(r"\g<0>\\", line, count=1)


def emphasised(parts: Iterable[tuple[str, str]], escape: Callable[[str], str] = escape) -> str:
    """Joins pairs of text and its mark, which is "", "*", "**" or "***"."""
    runs = [(mark, "".join(text for text, _ in run)) for mark, run in groupby(parts, lambda part: part[1])]
    written = ""
    for at, (mark, text) in enumerate(runs):
        after = runs[at + 1][1][:1] if at + 1 < len(runs) else ""
        start, end = len(text) - len(text.lstrip()), len(text.rstrip())
        if not mark or not re.search(r"\w", text):
            written += escape(text)
            continue
        # A mark between punctuation and a letter does not count, so there the punctuation stays outside.
        if not start and (written[-1:].isalnum() or written.endswith("*")):
            start = len(text) - len(re.sub(r"^\W+", "", text))
        if end == len(text) and after.isalnum():
            end = len(re.sub(r"(?<=\w)\W+$", "", text))
        written += escape(text[:start]) + mark + escape(text[start:end]) + mark + escape(text[end:])
    return " ".join(written.split())


def quoted(markdown: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in markdown.split("\n"))


def table(rows: Sequence[Sequence[str]], headed: bool) -> str:
    """Cells are Markdown. A table that is not `headed` gets an empty header, so that it loses no row."""
    width = max(map(len, rows))
    cells = [[cell.replace("|", "\\|") for cell in row] + [""] * (width - len(row)) for row in rows]
    header = [re.sub(r"^\*\*([^*]+)\*\*$", r"\1", cell) for cell in cells.pop(0)] if headed else [""] * width
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * width, *cells))


def picture(caption: str, name: str) -> str:
    words = re.sub(r"(?<!\\)[][]", r"\\\g<0>", escape(" ".join(caption.split())))
    return f"![{words}](<{name}>)" if re.search(r"[\s()]", name) else f"![{words}]({name})"
