"""Page numbers as people write them: "12-40" or "3, 7-9"."""

import re
from collections.abc import Iterable
from itertools import groupby

from coreclue.model.errors import BadInput
from coreclue.model.names import shortened


def parse_pages(text: str, count: int) -> list[int]:
    """The pages named, in order, of a document with `count` pages. "12-" runs to the end."""
    pages: set[int] = set()
    for part in re.split(r"[,; ]+", re.sub(r" ?(?:[-–—]|to) ?", "-", " ".join(text.split())).strip(",; ")):
        found = re.fullmatch(r"([0-9]{1,6})(?:(-)([0-9]{1,6})?)?", part)
        if not found:
            raise BadInput(f'"{shortened(text, 40)}" does not name pages. Write them like 12-40, or 3,7-9.')
        first = int(found[1])
        last = int(found[3]) if found[3] else max(first, count) if found[2] else first
        if last < first:
            raise BadInput(f"The pages {part} run backwards. Write {last}-{first}.")
        if first < 1 or last > count:
            raise BadInput(f"There is no page {last if first else 0}: the pages run from 1 to {count}.")
        pages.update(range(first, last + 1))
    return sorted(pages)


def name_pages(pages: Iterable[int]) -> str:
    """Such as "page 3" or "pages 3, 7-9"."""
    ordered = sorted(set(pages))
    runs = [[page for _, page in run] for _, run in groupby(enumerate(ordered), lambda at: at[1] - at[0])]
    written = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"page{'s' * (len(ordered) > 1)} {written}"
