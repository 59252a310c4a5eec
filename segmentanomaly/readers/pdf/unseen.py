"""Characters that a PDF holds but does not show."""

import ctypes
import math
from typing import Any

from pypdfium2 import raw

from segmentanomaly.readers.colours import is_pale

_TINY = 2  # points
_PIXELS = 1_200  # along the longer side of a rendered page


class _Inspector:
    def __init__(self) -> None:
        self._channels = [ctypes.c_uint() for _ in range(4)]

    def is_faint(self, item: Any) -> bool:
        if raw.FPDFTextObj_GetTextRenderMode(item) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
            return True
        red, green, blue, alpha = self._channels
        known = raw.FPDFPageObj_GetFillColor(item, red, green, blue, alpha)
        return bool(known) and (alpha.value < 15 or is_pale(red.value, green.value, blue.value))


def _suspects(handle: Any, text: str) -> list[int]:
    """Judged once for each run of text that the page draws."""
    inspector, matrix, suspects = _Inspector(), raw.FS_MATRIX(), []
    for index, letter in enumerate(text):
        if not letter.isspace() and (item := raw.FPDFText_GetTextObject(handle, index)):
            raw.FPDFText_GetMatrix(handle, index, matrix)
            if (
                inspector.is_faint(item)
                or 0 < abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d) < _TINY
            ):
                suspects.append(index)
    return suspects


def _has_faint_text(page: Any) -> bool:
    inspector, handle, size = _Inspector(), page.raw, ctypes.c_float()
    for place in range(raw.FPDFPage_CountObjects(handle)):
        item = raw.FPDFPage_GetObject(handle, place)
        # This fails for all that is not text. A size of 1 is usually scaled by a matrix.
        if raw.FPDFTextObj_GetFontSize(item, size) and (
            inspector.is_faint(item) or (size.value < _TINY and size.value != 1)
        ):
            return True
    return False


def unseen_characters(page: Any, handle: Any, text: str) -> set[int]:
    """White text on a dark ground, and the invisible text over a scan, can be read, and do not count."""
    suspects = _suspects(handle, text) if _has_faint_text(page) else []
    if not suspects:
        return set()
    bitmap = page.render(scale=_PIXELS / max(*page.get_size(), 1), grayscale=True)
    pixels, places = bitmap.to_numpy(), bitmap.get_posconv(page)
    box, unseen, word = raw.FS_RECTF(), set(), list[int]()
    for index, following in zip(suspects, [*suspects[1:], -1], strict=True):
        word.append(index)
        if following != index + 1:
            corners = []
            for end in (word[0], word[-1]):
                raw.FPDFText_GetLooseCharBox(handle, end, box)
                across, up = (box.right - box.left) / 4, (box.top - box.bottom) / 4
                corners += [
                    places.to_bitmap(box.left + across, box.top - up),
                    places.to_bitmap(box.right - across, box.bottom + up),
                ]
            (left, right), (top, bottom) = (
                (max(0, min(axis)), max(0, max(axis) + 1)) for axis in zip(*corners, strict=True)
            )
            ground = pixels[top:bottom, left:right]
            if box.top - box.bottom < 1.3 * _TINY or not ground.size or ground.min() > 215:
                unseen.update(word)
            word = []
    bitmap.close()
    # Over a scan, a few words always miss their ink.
    return unseen if len(suspects) < 200 or len(unseen) > len(suspects) / 5 else set()
