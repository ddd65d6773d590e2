"""Tells bold and italic by how the letters look, for a font that has no name to go by.

Browsers and some print drivers write every font that way.
"""

import ctypes
import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

# Letters are drawn this many pixels to the em.
_EM = 64
# Ordinary stems are up to a tenth of an em thick, and bold ones about a seventh.
_BOLD_STEM = 0.112
_SLANTS = (0.0, 0.16, 0.24, 0.32)


def bold_and_italic(page: pdfium.PdfPage, samples: Iterable[tuple[Any, float]]) -> tuple[bool, bool] | None:
    """`samples` are text objects in one font, each with its size. None if they show nothing."""
    stems: list[int] = []
    sharpness = np.zeros(len(_SLANTS))
    for target, size in samples:
        handle = raw.FPDFTextObj_GetRenderedBitmap(page.pdf, page, target, _EM / size)
        if not handle:
            continue
        shape = raw.FPDFBitmap_GetHeight(handle), raw.FPDFBitmap_GetStride(handle) // 4, 4
        pixels = ctypes.string_at(raw.FPDFBitmap_GetBuffer(handle), math.prod(shape))
        ink = np.frombuffer(pixels, np.uint8).reshape(shape)[: 2 * _EM, : 8 * _EM, 3] > 127
        raw.FPDFBitmap_Destroy(handle)
        rows, columns = np.nonzero(ink)
        if not len(rows):
            continue
        edges = np.diff(np.pad(ink, ((0, 0), (1, 1))).astype(np.int8)).ravel()
        stems += (np.flatnonzero(edges < 0) - np.flatnonzero(edges > 0)).tolist()
        # Stems pile up in the fewest columns when their slant is undone.
        sharpness += [
            np.square(np.bincount(columns + np.rint(rows * slant).astype(int))).sum() for slant in _SLANTS
        ]
    if not stems:
        return None
    middle = np.sort(stems)[len(stems) * 2 // 5 : len(stems) * 7 // 10 + 1]
    return bool(middle.mean() > _BOLD_STEM * _EM), bool(sharpness.argmax())
