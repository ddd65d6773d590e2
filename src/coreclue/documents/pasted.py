"""Text pasted from a PDF viewer or elsewhere, as Markdown."""

import re
from collections.abc import Sequence
from itertools import pairwise

from coreclue.documents import markup
from coreclue.documents.pasting.blocks import TABLE, Block, read_blocks
from coreclue.documents.pasting.furniture import without_furniture
from coreclue.documents.pasting.lines import Lines, whole_lines
from coreclue.documents.pasting.outline import heading_levels
from coreclue.documents.pasting.tables import Rows, find_tables
from coreclue.documents.prose import BULLET, Vocabulary, ends_sentence, is_header, plain_letters

_MARKDOWN = re.compile(
    r"(?m)^# +[^a-z\s]|^#{2,6} |\*\*\w[^*\n]{0,200}\*\*|^\|? ?:?-{3,}:? ?\||^```|\A---\n|^={3,}$|\[\[\w"
)
# A line longer than this was not wrapped to fit a page.
_LONGEST = 160


def from_pasted(text: str) -> str:
    """Markdown, and short notes whose lines were ended by hand, are left as they are."""
    text = re.sub("\r\n?|[\u2028\u2029\x85]", "\n", text)
    if _MARKDOWN.search(text):
        return text
    # PDFium gives a word that was split at a line's end with U+FFFE or U+0002 in it, and no line break.
    split = re.sub("\xad\n?[-\u2010] *\n", "\xad\n", re.sub("[\ufffe\x02]\n?", "-\n", text))
    written = [line.rstrip(" \t") for line in plain_letters(split).split("\n")]
    filled = [line.strip() for line in written if line.strip()]
    running = sum(
        len(line) > 20 and after[0].islower() and not ends_sentence(line) for line, after in pairwise(filled)
    )
    long = sum(len(line) for line in filled if len(line) > _LONGEST)
    wrapped = running > 0 and running * 8 >= len(filled) and long * 2 < len(text)
    if not wrapped and not long:
        return text
    words = Vocabulary(filled)
    words.learn_hyphens(pairwise(filled))
    lines, tables = _without_tables(*whole_lines(without_furniture(written), words), words, wrapped)
    blocks = read_blocks(lines, tables)
    return _markdown(blocks, heading_levels(blocks, lines.usual), words)


def _without_tables(
    texts: Sequence[str], parted: set[int], words: Vocabulary, wrapped: bool
) -> tuple[Lines, dict[int, Rows]]:
    """The lines with one in place of each table, and the tables by their places."""
    found = find_tables(texts, parted, words)
    kept: list[str] = []
    tables, starts, at = {}, set(), 0
    while at < len(texts):
        if at in parted:
            starts.add(len(kept))
        if at in found:
            at, tables[len(kept)] = found[at]
            kept.append(TABLE)
        else:
            kept.append(texts[at])
            at += 1
    return Lines(kept, starts, wrapped), tables


def _markdown(blocks: Sequence[Block], levels: dict[int, int], words: Vocabulary) -> str:
    parts: list[str] = []
    titled = False
    for at, (last, block) in enumerate(pairwise([Block("text", [""]), *blocks])):
        # What interrupts a sentence with no title is a caption, and no box.
        in_box = block.boxed and titled and block.kind != "heading"
        titled = in_box or (block.boxed and block.kind == "heading")
        text = _written(block, levels.get(at, 2), words)
        if last.kind == block.kind == "item":
            between = "\n"
        elif (
            last.is_field
            and last.boxed == block.boxed
            and (block.is_field or (last.lines[-1].endswith("?") and block.kind == "text"))
        ):
            between = "  \n"
        else:
            between = "\n>\n" if in_box else "\n\n"
        parts += [between, markup.quoted(text) if titled else text]
    return "".join(parts[1:]) + "\n"


def _written(block: Block, level: int, words: Vocabulary) -> str:
    if block.kind == "table":
        rows = [[markup.escape(cell.strip()) for cell in row] for row in block.rows]
        return markup.table(rows, is_header(rows))
    text = " ".join(words.joined(block.lines).split())
    if block.kind in ("heading", "label"):
        title = markup.escape(words.title_case(text))
        return f"**{title}**" if block.boxed or block.kind == "label" else f"{'#' * level} {title}"
    if block.kind == "item":
        return (
            f"- {markup.escape(text[bullet.end() :])}"
            if (bullet := BULLET.match(text))
            else markup.escape(text)
        )
    return markup.escape_opening(markup.escape(text))
