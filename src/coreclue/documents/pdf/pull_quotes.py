"""Takes out pull quotes: words from the text that are printed again, large, to decorate a page."""

from collections.abc import Sequence

from coreclue.documents.pdf.page import Style
from coreclue.documents.pdf.paragraphs import Block, Paragraph, Quote
from coreclue.documents.prose import bare, ends_sentence, is_title_case

# Fewer letters than this may be in the text by chance.
_SHORTEST = 15


def without_pull_quotes(blocks: Sequence[Block], body: Style) -> list[Block]:
    """A paragraph that one interrupted is joined again."""
    large = {at: words for at, block in enumerate(blocks) if (words := _large_sentence(block, body))}
    if not large:
        return list(blocks)
    text = "".join(bare(_text(block)) for at, block in enumerate(blocks) if at not in large)
    pulled = {at for at, words in large.items() if words in text}
    kept: list[Block] = []
    for at, block in enumerate(blocks):
        last = kept[-1] if kept and at - 1 in pulled else None
        if at in pulled:
            continue
        if isinstance(last, Paragraph) and isinstance(block, Paragraph) and _goes_on(last, block):
            last.lines += block.lines
        else:
            kept.append(block)
    return kept


def _text(block: Block) -> str:
    if isinstance(block, Quote):
        return " ".join(map(_text, block.blocks))
    return block.text if isinstance(block, Paragraph) else ""


def _large_sentence(block: Block, body: Style) -> str:
    """Its bare words, if it is a sentence or a quotation in large type."""
    first = block.blocks[0] if isinstance(block, Quote) and len(block.blocks) == 1 else block
    if not isinstance(first, Paragraph) or first.style.size <= 1.12 * body.size:
        return ""
    text = first.text
    spoken = text[0] in '“"‘' or text.rstrip("”’\"'").endswith((".", "…"))
    return bare(text) if spoken and not is_title_case(text) and len(bare(text)) >= _SHORTEST else ""


def _goes_on(last: Paragraph, block: Paragraph) -> bool:
    return not (ends_sentence(last.text) or last.is_field or block.marker) and last.style.like(block.style)
