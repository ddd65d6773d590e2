"""What the converters give back."""

from collections.abc import Callable

from coreclue.model.errors import BadInput
from coreclue.model.value import Value

# Called with the steps done and the steps in all.
Progress = Callable[[int, int], None]


class Converted(Value):
    markdown: str
    # By the relative file name that the Markdown uses.
    pictures: dict[str, bytes] = {}
    # A sentence for each thing that was left out.
    warnings: tuple[str, ...] = ()


class Chapter(Value):
    """Pages count from 1, by position in the file. Depth is 1 for a chapter and 2 for a part of one."""

    title: str
    first: int
    last: int
    depth: int = 1


class Contents(Value):
    pages: int
    chapters: tuple[Chapter, ...] = ()


class Cancelled(BadInput):
    """The caller stopped a conversion."""
