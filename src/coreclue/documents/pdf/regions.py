"""Finds the boxes, ruled tables and pictures on a page, and takes their text out of the main flow."""

from collections.abc import Sequence
from itertools import pairwise

from coreclue.documents.pdf.order import arrange
from coreclue.documents.pdf.page import (
    Box,
    Figure,
    Float,
    Item,
    Line,
    Page,
    Rect,
    Shape,
    Style,
    Table,
    around,
    body_style,
    rows_of,
)
from coreclue.documents.pdf.tables import ruled_table
from coreclue.documents.prose import LABEL, ends_sentence

# A picture narrower or shorter than this is an ornament.
_SMALLEST = 36
# Shapes this close are parts of one thing, such as the shaded cells of a table.
_TOUCHING = 2.2


def _is_prose(lines: Sequence[Line]) -> bool:
    long = sum(len(line.text) for line in lines if line.text.count(" ") >= 4)
    return long > 60 and long * 3 > sum(len(line.text) for line in lines)


def _clusters(shapes: Sequence[Shape]) -> list[tuple[Rect, list[Shape]]]:
    """Shapes that touch, with the rectangle around them."""
    clusters: list[tuple[Rect, list[Shape]]] = []
    for shape in shapes:
        rect, members = shape.rect, [shape]
        while near := [cluster for cluster in clusters if cluster[0].touches(rect, _TOUCHING)]:
            clusters = [cluster for cluster in clusters if not cluster[0].touches(rect, _TOUCHING)]
            rect = around([rect, *(other for other, _ in near)])
            members = [each for _, others in near for each in others] + members
        clusters.append((rect, members))
    return clusters


class Regions:
    def __init__(self, page: Page, body: Style) -> None:
        self._page, self._body = page, body
        self._free = list(page.lines)
        self._floats: list[Float] = []
        # Whether an image was taken for a background or an ornament.
        self.left_out = False

    def items(self) -> list[Item]:
        """Everything on the page, in reading order."""
        shapes = [shape for shape in self._page.shapes if not self._is_background(shape)]
        for shape in shapes:
            if shape.kind == "image":
                self._read_image(shape)
        rules = []
        drawn = [shape for shape in shapes if shape.kind != "image" or _is_prose(self._inside(shape.rect))]
        for rect, members in _clusters(drawn):
            if rect.height < 9 and rect.width > 60:
                rules.append(rect)
            elif rect.width < 9 and rect.height > self._body.size:
                self._read_bar(rect)
            elif min(rect.width, rect.height) >= 9:
                self._read_cluster(rect, members)
        self._read_between(rules)
        for figure in self._floats:
            if isinstance(figure, Figure):
                self._add_caption(figure)
        return arrange(self._free, self._floats, self._body, self._page.rect)

    def _inside(self, rect: Rect) -> list[Line]:
        return [line for line in self._free if rect.holds(line.rect)]

    def _take(self, lines: Sequence[Line]) -> None:
        taken = set(lines)
        self._free = [line for line in self._free if line not in taken]

    def _is_background(self, shape: Shape) -> bool:
        page, rect = self._page.rect, shape.rect
        if shape.white and not self._page.tinted:
            return True
        if shape.kind == "rule":
            return rect.height > 0.7 * page.height or rect.width > 0.95 * page.width
        if rect.area < 0.55 * page.area:
            return False
        inside = self._inside(rect)
        if shape.kind != "image":
            return len(inside) > 0.8 * len(self._free)
        behind = _is_prose(inside) or (bool(inside) and self._page.number == 1)
        self.left_out |= behind
        return behind

    def _read_image(self, image: Shape) -> None:
        rect, inside = image.rect, self._inside(image.rect)
        if _is_prose(inside):
            self.left_out = True
            return
        if inside and rect.height < 4 * max(line.style.size for line in inside):
            return
        for other in [each for each in self._floats if isinstance(each, Figure)]:
            # A large picture may be stored in strips, and a map may have smaller ones on it.
            strip = abs(other.rect.left - rect.left) + abs(other.rect.right - rect.right) < 1
            if other.rect.holds(rect) or (strip and other.rect.touches(rect, 0.5)):
                other.rect = around([other.rect, rect])
                return
        if min(rect.width, rect.height) < _SMALLEST:
            self.left_out |= min(rect.width, rect.height) > 12
        else:
            self._add_figure(rect, max(1.5, image.pixels / rect.width), inside)

    def _add_figure(self, rect: Rect, scale: float, labels: Sequence[Line]) -> None:
        rects = [line.rect for line in labels]
        self._floats.append(Figure(rect, self._page.number, max(scale, 2.5 * bool(labels)), rects))
        # A chapter's title may be printed over its opening picture.
        self._take([line for line in labels if line.style.size < 1.8 * self._body.size or len(labels) > 3])

    def _read_cluster(self, rect: Rect, shapes: Sequence[Shape]) -> None:
        held = [each for each in self._floats if rect.holds(each.rect)]
        if any(each.rect.within(rect).area > 0.8 * rect.area for each in self._floats):
            return
        inside = self._inside(rect)
        curves = sum(shape.kind == "curve" for shape in shapes)
        if curves > 2 and not _is_prose(inside) and min(rect.width, rect.height) > 2 * _SMALLEST and not held:
            if self._page.number > 1 or not inside or rect.area < self._page.rect.area / 2:
                self._add_figure(rect, 2.5, inside)
            return
        if table := ruled_table(rect, shapes, inside):
            self._take([line for row in table.rows for cell in row for line in cell])
            self._floats.append(table)
            held, inside = [*held, table], self._inside(rect)
        elif panels := [shape.rect for shape in shapes if shape.kind != "rule" or shape.rect.height > 9]:
            # A rule under a heading may run on into a box beside it.
            rect = around(panels) if around(panels).width > 60 else rect
            inside = self._inside(rect)
        if inside and not self._is_band(inside) and not self._is_main_text(rect, inside):
            self._add_box(rect, inside, held)

    def _is_band(self, lines: Sequence[Line]) -> bool:
        """Whether the shading is only that of a heading, a few words, or one row of a table."""
        rows = rows_of(lines)
        if all(line.style.size > 1.12 * self._body.size for line in lines) and not _is_prose(lines):
            return True
        if len(rows) == 1:
            return len(lines) > 1 or not ends_sentence(lines[0].text)
        return len(rows) < 6 and len(rows[0]) > 1 and all(len(row) <= len(rows[0]) for row in rows)

    def _is_main_text(self, rect: Rect, lines: Sequence[Line]) -> bool:
        """Whether this is a panel behind a whole column, or a frame round the page."""
        return rect.height > 0.7 * self._page.rect.height and body_style(lines).like(self._body)

    def _add_box(
        self, rect: Rect, lines: Sequence[Line], held: Sequence[Float] = (), open_sided: bool = False
    ) -> None:
        self._take(lines)
        self._floats = [each for each in self._floats if not any(each is other for other in held)]
        items = arrange(lines, held, body_style(lines), self._page.rect)
        if len(items) == 1 and isinstance(items[0], Table):
            self._floats.append(items[0])
        else:
            self._floats.append(Box(rect, self._page.number, items, open_sided))

    def _read_bar(self, bar: Rect) -> None:
        """A bar down the left of a passage makes it a box, and a rule between columns does not."""
        reach = 2.5 * self._body.size
        level = [line for line in self._free if bar.top < line.base < bar.bottom + 2]
        beside = [line for line in level if 0 <= line.left - bar.right < reach]
        in_column = any(
            bar.left - reach < line.left < bar.right + 1 < line.right - reach for line in self._free
        )
        if (
            beside
            and not self._is_band(beside)
            and (in_column or all(line.left > bar.left for line in level))
        ):
            rect = around([bar, *(line.rect for line in beside)])
            if not self._is_main_text(rect, beside):
                self._add_box(rect, self._inside(rect))

    def _read_between(self, rules: Sequence[Rect]) -> None:
        """Text in a type of its own between two rules of the same length is a box."""
        ordered = sorted(rules, key=lambda rule: (round(rule.left / 6), round(rule.right / 6), rule.top))
        closed = None
        for upper, lower in pairwise(ordered):
            if abs(upper.left - lower.left) + abs(upper.right - lower.right) > 6:
                continue
            inside = self._inside(rect := around([upper, lower]))
            if not inside or upper is closed or len(rows_of(inside)) < len(inside) or self._is_band(inside):
                continue
            size, text = self._body.size, around(line.rect for line in inside)
            underlines = any(
                0 < upper.top - line.base < 0.8 * line.style.size
                and (line.bold or line.style.size > 1.1 * size)
                for line in self._free
                if line.left < upper.right and upper.left < line.right
            )
            large = any(line.style.size > 1.15 * size for line in inside[1:])
            ordinary = sum(line.style == self._body and not LABEL.match(line.text) for line in inside)
            titled = inside[0].bold and inside[0].style.size < 1.15 * size and len(inside) < 15
            snug = text.top - upper.bottom < 1.5 * size and lower.top - text.bottom < 1.5 * size
            if snug and not underlines and not large and (titled or ordinary * 3 < len(inside)):
                self._add_box(rect, inside, open_sided=True)
                closed = lower

    def _add_caption(self, figure: Figure) -> None:
        """A caption is a few lines close under the picture, in a type of their own or centred on it."""
        rect, edge, body = figure.rect, figure.rect.bottom, self._body
        under = [
            line
            for line in self._free
            if line.base > edge and line.left < rect.right and line.right > rect.left
        ]
        caption: list[Line] = []
        for line in sorted(under, key=lambda each: each.base)[:5]:
            if line.rect.top - edge > (0.7 if caption else 1.8) * line.style.size or (
                caption and line.style != caption[0].style
            ):
                break
            caption.append(line)
            edge = line.rect.bottom
        if not 0 < len(caption) < 4:
            return
        last = caption[-1]
        centred = (
            abs(last.left + last.right - rect.left - rect.right) < 6
            and sum(abs(other.left - last.left) < 1 for other in self._free) < 3
        )
        heading = last.style.size > 1.1 * body.size or (last.bold and last.style.size >= body.size)
        if (
            not heading
            and (centred or last.style.italic or not last.style.like(body))
            and not (last.spans[0].style.bold and not last.bold and not centred and len(caption) > 1)
        ):
            figure.caption = caption
            self._take(caption)
