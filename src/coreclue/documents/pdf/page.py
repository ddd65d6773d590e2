"""What is on a page. Lengths are in points, from the top left corner of the page as it is read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class Rect(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return max(0, self.width) * max(0, self.height)

    def holds(self, other: "Rect") -> bool:
        """Whether the other's middle is inside this, and it sticks out little at the sides."""
        slack = 3 + other.width / 10
        return (
            self.top <= (other.top + other.bottom) / 2 <= self.bottom
            and self.left - slack <= other.left
            and other.right <= self.right + slack
        )

    def touches(self, other: "Rect", reach: float = 0) -> bool:
        return (
            self.top - reach <= other.bottom
            and other.top <= self.bottom + reach
            and self.left - reach <= other.right
            and other.left <= self.right + reach
        )

    def within(self, other: "Rect") -> "Rect":
        return Rect(
            max(self[0], other[0]), max(self[1], other[1]), min(self[2], other[2]), min(self[3], other[3])
        )


def around(rects: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


class Style(NamedTuple):
    family: str
    size: float
    bold: bool = False
    italic: bool = False
    small_caps: bool = False
    colour: int = 0

    def like(self, other: "Style") -> bool:
        """Whether the two are the same type, apart from emphasis."""
        return self.family == other.family and abs(self.size - other.size) <= 0.04 * self.size


class Span(NamedTuple):
    text: str
    style: Style


def commonest(spans: Iterable[Span]) -> Style:
    counts: Counter[Style] = Counter()
    for text, style in spans:
        counts[style] += len(text)
    return max(counts, key=counts.__getitem__)


@dataclass(slots=True, eq=False)
class Line:
    """Text on one baseline with no wide gap in it."""

    spans: list[Span]
    left: float
    right: float
    base: float
    # Its place in the order that the page was drawn in, which is usually the order of reading.
    order: int
    page: int
    # Its place in the order of writing, if the PDF is tagged.
    written: int | None = None
    text: str = field(init=False)
    style: Style = field(init=False)
    # The edges of the column that it stands in.
    margins: tuple[float, float] = (0, 0)
    # Whether a drop capital starts it.
    opens: bool = False

    def __post_init__(self) -> None:
        self.respan(self.spans)

    def respan(self, spans: list[Span]) -> None:
        self.spans = spans
        self.text = "".join(span.text for span in spans)
        self.style = commonest(spans) if spans[1:] else spans[0].style

    @property
    def rect(self) -> Rect:
        return Rect(
            self.left, self.base - 0.7 * self.style.size, self.right, self.base + 0.15 * self.style.size
        )

    @property
    def indent(self) -> float:
        return self.left - self.margins[0]

    @property
    def bold(self) -> bool:
        """Whether it is all in bold or small capitals. Among small capitals, full ones do not count against it."""
        caps = any(style.small_caps for _, style in self.spans)
        return all(
            style.bold or style.small_caps
            for text, style in self.spans
            if any(map(str.islower if caps else str.isalpha, text))
        )


class Shape(NamedTuple):
    """A `rule` is a thin line, a `panel` a filled or outlined rectangle, and a `curve` any other path."""

    kind: Literal["rule", "panel", "curve", "image"]
    rect: Rect
    white: bool = False
    # An image's width in pixels, and the length of its data, which together tell it from others.
    pixels: int = 0
    length: int = 0


@dataclass(slots=True)
class Page:
    number: int
    rect: Rect
    # Quarter turns clockwise that make its text upright.
    turns: int
    lines: list[Line]
    shapes: list[Shape]
    # Text that runs in another direction than the rest, or that can be seen through.
    stray: str = ""
    # Whether it has a background, on which a white panel shows.
    tinted: bool = False


@dataclass(slots=True)
class Figure:
    rect: Rect
    page: int
    # Pixels to a point at which to draw it.
    scale: float
    # Where the text is that belongs to it, such as the names on a map.
    labels: list[Rect] = field(default_factory=list)
    caption: list[Line] = field(default_factory=list)
    name: str | None = None


@dataclass(slots=True)
class Table:
    rect: Rect
    page: int
    # Rows of cells of lines.
    rows: list[list[list[Line]]]


@dataclass(slots=True)
class Box:
    rect: Rect
    page: int
    items: "list[Item]"
    # Whether it has only a rule above and a rule below.
    open_sided: bool = False


Float = Figure | Table | Box
Item = Line | Float


def unboxed(items: Iterable[Item]) -> Iterator[Line | Figure | Table]:
    """The items in order, with what each box holds in its place."""
    for item in items:
        if isinstance(item, Box):
            yield from unboxed(item.items)
        else:
            yield item


def body_style(lines: Sequence[Line]) -> Style:
    """The type that most of the text is set in."""
    return commonest(span for line in lines for span in line.spans)


def rows_of(lines: Iterable[Line]) -> list[list[Line]]:
    """The lines that share each baseline, from the top down and from left to right."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda each: each.base):
        if rows and line.base - rows[-1][0].base <= 0.25 * min(line.style.size, rows[-1][0].style.size):
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda each: each.left) for row in rows]
