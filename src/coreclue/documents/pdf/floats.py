"""Gives a box, table or picture its place among the lines of a page."""

from collections.abc import Sequence

from coreclue.documents.pdf.page import Box, Figure, Float, Item, Line


def _written(item: Item) -> int | None:
    """Where a tagged PDF says that it was written."""
    if isinstance(item, Line):
        return item.written
    parts = item.items if isinstance(item, Box) else item.caption if isinstance(item, Figure) else ()
    return _written(parts[0]) if parts else None


def place(each: Float, items: Sequence[Item]) -> int:
    """Where it was written, if tags put it in the midst of the page's text. Otherwise, where it is printed."""
    own = _written(each)
    known = [(at, written) for at, item in enumerate(items) if (written := _written(item)) is not None]
    if own is not None:
        before, after = (
            [at for at, written in known if written < own],
            [at for at, written in known if written > own],
        )
        if before and after and before[-1] < after[0]:
            return before[-1] + 1
    return _place_as_printed(each, items)


def _span_of(item: Item) -> tuple[float, float]:
    return item.margins if isinstance(item, Line) else (item.rect.left, item.rect.right)


def _place_as_printed(each: Float, items: Sequence[Item]) -> int:
    """After what is above it in its column."""
    rect = each.rect
    spans = [_span_of(item) for item in items]
    shared = [min(right, rect.right) - max(left, rect.left) for left, right in spans]
    own = [at for at, (left, right) in enumerate(spans) if shared[at] > 0.3 * min(rect.width, right - left)]
    if not own and items:
        left, right = spans[nearest := shared.index(max(shared))]
        if rect.width > 0.7 * (right - left):
            return len(items) if rect.left > left else 0
        own = [at for at, span in enumerate(spans) if span == spans[nearest]]
    above = [at for at in own if items[at].rect.top < rect.top + 2]
    below = [at for at in own if at not in above]
    if above and below:
        # At the top of a later column, what is above may be a heading that spans them all.
        upper, lower = spans[above[-1]], spans[below[0]]
        if lower[0] - upper[0] > (upper[1] - upper[0]) / 4 and below[0] > above[-1]:
            return below[0]
    return above[-1] + 1 if above else below[0] if below else 0


def wrap_round(each: Float, items: Sequence[Item]) -> None:
    """Narrows the margins of lines that run beside it, so that they do not seem short or indented."""
    rect = each.rect
    lines = [
        item
        for item in items
        if isinstance(item, Line) and item.rect.top < rect.bottom + 14 and item.base > rect.top - 8
    ]
    after = [line for line in lines if line.margins[0] < rect.right - 5 <= line.left]
    for line in after:
        line.margins = min(other.left for other in after), line.margins[1]
    before = [
        line
        for line in lines
        if line.right <= rect.left + 5 < line.margins[1] and line.margins[0] < rect.left - 40
    ]
    for line in before:
        line.margins = line.margins[0], max(other.right for other in before)
