"""Reads a page's rules, panels and images from PDFium, and draws parts of a page."""

import ctypes
import io
from collections.abc import Iterator
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from coreclue.documents.pdf.frame import Frame
from coreclue.documents.pdf.page import Figure, Rect, Shape
from coreclue.documents.pictures import LONGEST, encoded

# Of a detailed drawing, only the largest shapes are needed to find its place.
_MOST_SHAPES = 1200
_THIN = 4.5


def _objects(
    holder: Any, matrix: pdfium.PdfMatrix, depth: int = 0
) -> Iterator[tuple[Any, int, pdfium.PdfMatrix]]:
    """Each object, those inside forms too, with its type and the matrix that puts it on the page."""
    count, get = (
        (raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject)
        if depth
        else (raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject)
    )
    for index in range(count(holder)):
        kind = raw.FPDFPageObj_GetType(each := get(holder, index))
        if kind != raw.FPDF_PAGEOBJ_FORM:
            yield each, kind, matrix
        elif depth < 15 and raw.FPDFPageObj_GetMatrix(each, own := raw.FS_MATRIX()):
            yield from _objects(each, pdfium.PdfMatrix.from_raw(own).multiply(matrix), depth + 1)


def _bounds(target: Any, matrix: pdfium.PdfMatrix, frame: Frame) -> Rect:
    edges = [ctypes.c_float() for _ in range(4)]
    raw.FPDFPageObj_GetBounds(target, *edges)
    return frame.rect(*matrix.on_rect(*(edge.value for edge in edges)))


def _clipped(rect: Rect, target: Any, matrix: pdfium.PdfMatrix, frame: Frame) -> Rect:
    clip, x, y = raw.FPDFPageObj_GetClipPath(target), ctypes.c_float(), ctypes.c_float()
    for path in range(raw.FPDFClipPath_CountPaths(clip) if clip else 0):
        points = []
        for segment in range(raw.FPDFClipPath_CountPathSegments(clip, path)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, segment), x, y)
            points.append((x.value, y.value))
        if points:
            xs, ys = zip(*points, strict=True)
            rect = rect.within(frame.rect(*matrix.on_rect(min(xs), min(ys), max(xs), max(ys))))
    return rect


def read_shapes(page: pdfium.PdfPage, frame: Frame) -> list[Shape]:
    shapes = []
    for target, kind, matrix in _objects(page.raw, pdfium.PdfMatrix()):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            continue
        whole = _bounds(target, matrix, frame)
        rect = whole.within(frame.page)
        if rect.area > 100:
            rect = _clipped(rect, target, matrix, frame)
        if not (rect.width >= 0 and rect.height >= 0):
            continue
        if kind == raw.FPDF_PAGEOBJ_IMAGE:
            width, height = ctypes.c_uint(), ctypes.c_uint()
            raw.FPDFImageObj_GetImagePixelSize(target, width, height)
            pixels = round(width.value * rect.width / max(1, whole.width))
            shapes.append(
                Shape("image", rect, False, pixels, raw.FPDFImageObj_GetImageDataRaw(target, None, 0))
            )
        elif kind == raw.FPDF_PAGEOBJ_SHADING:
            shapes.append(Shape("panel", rect))
        elif shape := _path(target, rect):
            shapes.append(shape)
    return sorted(shapes, key=lambda shape: -shape.rect.width - shape.rect.height)[:_MOST_SHAPES]


def _path(target: Any, rect: Rect) -> Shape | None:
    filled, stroked, colour = ctypes.c_int(), ctypes.c_int(), [ctypes.c_uint() for _ in range(4)]
    raw.FPDFPath_GetDrawMode(target, filled, stroked)
    known = raw.FPDFPageObj_GetFillColor(target, *colour)
    if not stroked.value and (not filled.value or (known and not colour[3].value)):
        return None
    white = bool(known) and not stroked.value and min(part.value for part in colour[:3]) > 252
    segments = raw.FPDFPath_CountSegments(target)
    thin, long = sorted((rect.width, rect.height))
    if (thin <= _THIN or (segments == 2 and thin <= 2 * _THIN)) and long > 2 * thin:
        return Shape("rule", rect, white)
    return Shape("panel" if 4 <= segments <= 6 else "curve", rect, white)


def draw_page(page: pdfium.PdfPage) -> bytes:
    out = io.BytesIO()
    page.render(scale=LONGEST / max(1, *page.get_size())).to_pil().convert("RGB").save(
        out, "JPEG", quality=85
    )
    return out.getvalue()


def draw_figure(page: pdfium.PdfPage, turns: int, figure: Figure) -> bytes:
    """The figure as printed, with its labels but none of the text that wraps round it or is stamped on it."""
    frame = Frame(page, turns)
    for target, kind, matrix in _objects(page.raw, pdfium.PdfMatrix()):
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            rect = _bounds(target, matrix, frame) if figure.labels else frame.page
            raw.FPDFPageObj_SetIsActive(
                target, any(label.holds(rect) and rect.height < 3 * label.height for label in figure.labels)
            )
    left, top, right, bottom = figure.rect
    bitmap = page.render(
        scale=min(figure.scale, LONGEST / max(figure.rect.width, figure.rect.height)),
        rotation=(90 * turns - page.get_rotation()) % 360,
        crop=(left, max(0, frame.page.bottom - bottom), max(0, frame.page.right - right), top),
        draw_annots=False,
    )
    return encoded(bitmap.to_pil())
