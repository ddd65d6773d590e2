"""Puts the pieces of each line together, with its bullet, drop capital and small capitals."""

import re
from collections.abc import Sequence
from itertools import pairwise

from coreclue.documents.pdf.glyphs import NARROW_GAP, WIDE_GAP
from coreclue.documents.pdf.page import Line, Page, Shape, Span, rows_of
from coreclue.documents.prose import BULLET, NUMBER, Vocabulary, ends_sentence


def join_pieces(page: Page) -> None:
    rows = rows_of(page.lines)
    uprights = [
        shape.rect for shape in page.shapes if shape.kind in ("rule", "panel") and shape.rect.height > 8
    ]
    page.lines = []
    for at, row in enumerate(rows):
        near = [other for each in rows[max(0, at - 4) : at + 5] if each is not row for other in each]
        joined, words = [row[0]], _justified_words(row)
        for piece in row[1:]:
            line = joined[-1]
            walled = any(
                rect.top < piece.base < rect.bottom + 2 and line.right - 1 <= edge <= piece.left + 1
                for rect in uprights
                for edge in (rect.left, rect.right)
            )
            if line.text == piece.text and piece.left - line.left < 0.3 * piece.style.size:
                # Text printed twice over, for a shadow or to look bold.
                line.respan([Span(text, style._replace(bold=True)) for text, style in line.spans])
            elif len(piece.text) < 3 and line.left < piece.left < piece.right < line.right:
                _insert(line, piece)
            elif not walled and (piece in words or _is_one_line(line, piece, near)):
                _append(line, piece)
            else:
                joined.append(piece)
        page.lines += joined
    for line in page.lines:
        _read_small_caps(line)
    _add_drawn_bullets(page)


def _justified_words(row: Sequence[Line]) -> set[Line]:
    """The pieces that follow a stretched space. Those of one line are all equal, where the gaps between cells differ."""
    runs: list[tuple[float, list[Line]]] = []
    for before, piece in pairwise(row):
        gap = (piece.left - before.right) / piece.style.size
        follows = 0 < piece.order - before.order <= len(before.text) + 4
        if not (follows and 0 < gap < 4 and piece.style.size == before.style.size):
            runs.append((-1, []))
        elif runs and abs(runs[-1][0] - gap) < 0.03:
            runs[-1][1].append(piece)
        else:
            runs.append((gap, [piece]))
    prose = (
        run
        for _, run in runs
        if len(run) > 1 and any(piece.text[0].islower() or piece.text[-1] in ",;" for piece in run)
    )
    return {piece for run in prose for piece in run}


def _is_one_line(line: Line, piece: Line, near: Sequence[Line]) -> bool:
    small, large = sorted((line.style.size, piece.style.size))
    gap = (piece.left - line.right) / large
    if _is_initial(line, piece) or gap < -1:
        return False
    if len(line.text) < 4 and (BULLET.fullmatch(line.text + " ") or NUMBER.fullmatch(line.text + " ")):
        return gap < 3
    if large > 1.6 * small and len(line.text) > 3 < len(piece.text) and gap > 0.1:
        return False
    if gap <= NARROW_GAP:
        return gap * large <= WIDE_GAP * small or large < 1.3 * small or 0 < piece.order - line.order < 20
    near = [other for other in near if abs(other.base - piece.base) < 5 * large]
    middle = (line.right + piece.left) / 2
    crossed = [
        other
        for other in near
        if other.left < middle < other.right and abs(other.base - piece.base) < 1.7 * large
    ]
    # A cell or column starts where others do, and the spaces of a justified line fall anywhere.
    aligned = sum(abs(other.left - piece.left) < 0.6 for other in near)
    follows = 0 < piece.order - line.order <= len(line.text) + 8
    # In typewriter type every space lines up with some other.
    letter = (line.right - line.left) / len(line.text) / large
    if (
        min(abs(gap - letter), abs(gap - 2 * letter) if ends_sentence(line.text) else 1) < 0.02
        and follows
        and letter > 0.49
    ):
        return True
    if gap <= WIDE_GAP and large < 1.3 * small:
        return aligned < 2 or bool(crossed)
    if aligned > len(crossed) or (aligned and gap > 1.5) or not follows:
        return False
    return gap < (4 if crossed else 1.3)


def _append(line: Line, piece: Line) -> None:
    spaced = piece.left - line.right > 0.12 * piece.style.size or BULLET.fullmatch(line.text)
    if BULLET.fullmatch(line.text + " "):
        line.order, line.base = piece.order, piece.base
    line.respan([*line.spans, *[Span(" ", line.spans[-1].style)] * bool(spaced), *piece.spans])
    line.right = max(line.right, piece.right)


def _insert(line: Line, symbol: Line) -> None:
    """Puts a symbol that was drawn afterwards into the space that was left for it."""
    wanted = len(line.text) * (symbol.left - line.left) / (line.right - line.left)
    at = min(
        (space.end() for space in re.finditer(" ", line.text)),
        key=lambda at: abs(at - wanted),
        default=len(line.text),
    )
    for place, (text, style) in enumerate(line.spans):
        if at <= len(text):
            line.spans[place] = Span(f"{text[:at]}{symbol.text} {text[at:]}", style)
            break
        at -= len(text)
    line.respan(line.spans)


def _read_small_caps(line: Line) -> None:
    """Finds small capitals that were faked by setting capitals in a smaller size."""
    largest = max((style.size for text, style in line.spans if any(map(str.isalnum, text))), default=0)
    spans = list(line.spans)
    for at, (text, style) in enumerate(line.spans):
        # A browser may report them as the lower case that they stand for.
        if not ((text.isupper() or text.islower()) and 0.55 * largest < style.size < 0.9 * largest):
            continue
        before = spans[at - 1] if at else Span("", style)
        initial = re.search(r"(?<![^\W\d_])[^\W\d_][’']?$", before.text) if text[0] != " " else None
        caps = style._replace(size=largest, small_caps=True)
        if initial and initial[0].isupper():
            spans[at - 1] = Span(before.text[: initial.start()], before.style)
            spans[at] = Span(initial[0] + text.lower(), caps)
        elif len(text.strip()) > 1 and text.isupper():
            inside = before.style.small_caps or line.spans[at - 1].text.isupper()
            spans[at] = Span(text.lower() if inside else text.title(), caps)
    if spans != line.spans:
        line.respan([span for span in spans if span.text])


def _add_drawn_bullets(page: Page) -> None:
    """Browsers draw a list's bullets as shapes, and some books use small pictures."""
    dots = [
        shape
        for shape in page.shapes
        if shape.kind != "rule" and 1.5 < shape.rect.width < 12 > shape.rect.height
    ]
    used: set[Shape] = set()
    for line in page.lines if dots else ():
        size = line.style.size
        for dot in dots:
            left, top, right, bottom = dot.rect
            if (
                0 < line.left - right < 1.8 * size
                and line.base - 0.9 * size < top
                and bottom < line.base + 0.25 * size
            ):
                if not any(other.rect.touches(dot.rect) for other in page.lines):
                    line.respan([Span("• ", line.style), *line.spans])
                    line.left = left
                    used.add(dot)
                break
    page.shapes = [shape for shape in page.shapes if shape not in used]


def _is_initial(capital: Line, line: Line) -> bool:
    return (
        len(capital.text) < 4
        and capital.style.size > 1.6 * line.style.size
        and bool(re.fullmatch(r"[“‘\"']?[^\W\d_][’']?", capital.text))
    )


def join_drop_capitals(page: Page, words: Vocabulary) -> None:
    for capital in [line for line in page.lines if len(line.text) < 4]:
        size = capital.style.size
        beside = [
            line
            for line in page.lines
            if _is_initial(capital, line)
            and -0.3 * size < line.left - capital.right < 1.5 * line.style.size
            and capital.base - 0.8 * size < line.base < capital.base + 1.5 * line.style.size
        ]
        if not beside:
            continue
        first = min(beside, key=lambda line: line.base)
        letter = capital.text + " " * words.is_word_before(capital.text[-1], first.text)
        first.respan([Span(letter, first.spans[0].style), *first.spans])
        first.opens = True
        for line in beside:
            line.left = capital.left
        page.lines.remove(capital)
