"""The runs of text that a page draws, judged by their colour, size and place."""

import ctypes
import math
from collections.abc import Iterable
from itertools import repeat
from typing import Any, NamedTuple

from pypdfium2 import PdfMatrix, raw

from segmentanomaly.readers.colours import is_pale
from segmentanomaly.readers.styles import TINY

_WATERMARK = 24  # points in height, at least
_FAR = 1e6  # points


class _Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def within(self, other: "_Box") -> "_Box":
        return _Box(
            max(self.left, other.left),
            max(self.bottom, other.bottom),
            min(self.right, other.right),
            min(self.top, other.top),
        )


def quarter_turns(matrix: Any) -> float:
    return math.atan2(matrix.b, matrix.a) / (math.pi / 2)


def _address(item: Any) -> int:
    return ctypes.addressof(item.contents)


def _clipped(window: _Box, item: Any, to_page: PdfMatrix) -> _Box:
    """What the object's clipping paths leave of the window. Each counts as the box around it."""
    clip = raw.FPDFPageObj_GetClipPath(item)
    x = ctypes.c_float()
    y = ctypes.c_float()
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        corners = [
            to_page.on_point(x.value, y.value)
            for segment in range(raw.FPDFClipPath_CountPathSegments(clip, path))
            if raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, segment), x, y)
        ]
        if corners:
            across, up = zip(*corners, strict=True)
            window = window.within(_Box(min(across), min(up), max(across), max(up)))
    return window


def _has_text_outside(textpage: Any, box: _Box) -> bool:
    strips = (
        (-_FAR, _FAR, box.left, -_FAR),
        (box.right, _FAR, _FAR, -_FAR),
        (-_FAR, _FAR, _FAR, box.top),
        (-_FAR, box.bottom, _FAR, -_FAR),
    )
    return any(raw.FPDFText_GetBoundedText(textpage, *strip, None, 0) > 0 for strip in strips)


class Survey:
    """Finds runs that are "faint", "slanted" as a watermark is, or "cropped" from the page or a figure.

    PDFium extracts them all. A figure cut from another paper still holds the whole of that paper's page.
    """

    def __init__(self, page: Any, textpage: Any) -> None:
        box = _Box(*page.get_bbox())
        self._textpage = textpage
        self._overflows = _has_text_outside(textpage, box)
        self._faults: dict[int, str] = {}
        self._size = ctypes.c_float()
        self._matrix = raw.FS_MATRIX()
        self._channels = [ctypes.c_uint() for _ in range(4)]
        self._edges = [ctypes.c_float() for _ in range(4)]
        items = map(raw.FPDFPage_GetObject, repeat(page.raw), range(raw.FPDFPage_CountObjects(page.raw)))
        self._judge(items, box, None)

    def characters(self, text: str) -> dict[str, list[int]]:
        """The indices of the characters with each fault."""
        found: dict[str, list[int]] = {"faint": [], "slanted": [], "cropped": []}
        for index, letter in enumerate(text if self._faults else ""):
            item = None if letter.isspace() else raw.FPDFText_GetTextObject(self._textpage, index)
            if item and (fault := self._faults.get(_address(item))):
                found[fault].append(index)
        return found

    def _judge(self, items: Iterable[Any], window: _Box, to_page: PdfMatrix | None) -> None:
        """`to_page` is for the objects of a form."""
        size = self._size
        for item in items:
            if raw.FPDFTextObj_GetFontSize(item, size):  # this fails for all that is not text
                # Measuring each run of an ordinary page would add a fifth to the time.
                is_ordinary = TINY <= size.value < _WATERMARK and not (to_page or self._overflows)
                fault = None if is_ordinary else self._measure(item, window, to_page)
                if fault or self._is_pale(item):
                    self._faults[_address(item)] = fault or "faint"
            elif (count := raw.FPDFFormObj_CountObjects(item)) > 0:
                inner = map(raw.FPDFFormObj_GetObject, repeat(item), range(count))
                self._judge(
                    inner, _clipped(window, item, to_page or PdfMatrix()), self._matrix_of(item, to_page)
                )

    def _matrix_of(self, item: Any, to_page: PdfMatrix | None) -> PdfMatrix:
        raw.FPDFPageObj_GetMatrix(item, self._matrix)
        matrix = PdfMatrix.from_raw(self._matrix)
        return matrix.multiply(to_page) if to_page else matrix

    def _measure(self, item: Any, window: _Box, to_page: PdfMatrix | None) -> str | None:
        raw.FPDFPageObj_GetBounds(item, *self._edges)
        left, bottom, right, top = [edge.value for edge in self._edges]
        if to_page:
            left, bottom, right, top = to_page.on_rect(left, bottom, right, top)
            window = _clipped(window, item, to_page)
        if right < window.left or left > window.right or top < window.bottom or bottom > window.top:
            return "cropped"
        if top - bottom > _WATERMARK and 0.2 < quarter_turns(self._matrix_of(item, to_page)) % 1 < 0.8:
            return "slanted"
        # Many writers scale a font of size 1 by a matrix, and a bitmap font's size says nothing.
        if top - bottom < 1.3 * TINY and (size := abs(self._size.value)) < TINY:
            matrix = self._matrix_of(item, to_page)
            if 0 < size * math.hypot(matrix.c, matrix.d) < TINY:
                return "faint"
        return None

    def _is_pale(self, item: Any) -> bool:
        if raw.FPDFTextObj_GetTextRenderMode(item) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            return True
        red, green, blue, alpha = self._channels
        known = raw.FPDFPageObj_GetFillColor(item, red, green, blue, alpha)
        return bool(known) and (alpha.value < 15 or is_pale(red.value, green.value, blue.value))
