"""The order in which a tagged PDF's parts were written, which a floating box or picture has left."""

from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

_DEEPEST = 40


def written_order(page: pdfium.PdfPage) -> dict[int, int]:
    """For the id of each marked part of the page, its place in the document's structure."""
    order: dict[int, int] = {}

    def visit(element: Any, depth: int) -> None:
        for index in range(
            raw.FPDF_StructElement_CountChildren(element) if element and depth < _DEEPEST else 0
        ):
            if (mark := raw.FPDF_StructElement_GetChildMarkedContentID(element, index)) >= 0:
                order.setdefault(mark, len(order))
            else:
                visit(raw.FPDF_StructElement_GetChildAtIndex(element, index), depth + 1)

    if raw.FPDFCatalog_IsTagged(page.pdf) and (tree := raw.FPDF_StructTree_GetForPage(page)):
        for index in range(raw.FPDF_StructTree_CountChildren(tree)):
            visit(raw.FPDF_StructTree_GetChildAtIndex(tree, index), 0)
        raw.FPDF_StructTree_Close(tree)
    return order
