"""Characters that a PDF holds but does not show."""

from typing import Any

from pypdfium2 import raw

from segmentanomaly.readers.styles import TINY

_PIXELS = 1_200  # along the longer side of a rendered page


def unseen_characters(page: Any, handle: Any, suspects: list[int]) -> set[int]:
    """White text on a dark ground, and the invisible text over a scan, can be read, and do not count."""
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
            if box.top - box.bottom < 1.3 * TINY or not ground.size or ground.min() > 215:
                unseen.update(word)
            word = []
    bitmap.close()
    # Over a scan, a few words always miss their ink.
    return unseen if len(suspects) < 200 or len(unseen) > len(suspects) / 5 else set()
