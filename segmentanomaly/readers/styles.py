"""Named styles, as Word and OpenDocument files use them."""

import re
from functools import lru_cache
from typing import Any

from segmentanomaly.readers.kinds import PROSE

_KINDS = {
    "contents": r"^(toc|contents|index|table of (figures|contents))",
    "heading": r"^(heading|überschrift|titre|título)|^(sub)?title$",
    "front_matter": r"^(author|date)s?$",
    "caption": r"caption",
    "quotation": r"quot|block ?text|epigraph|zitat",
    "references": r"bibliograph|^references?$",
    "code": r"code|verbatim|preformatted",
}
TINY = 2  # points; type of this size or less cannot be read
_POINTS = {"cm": 28.35, "mm": 2.835, "in": 72, "pt": 1, "pc": 12, "": 1 / 20}


@lru_cache(maxsize=1024)
def points(length: str) -> float:
    """A length without a unit is in Word's twentieths of a point."""
    measure = re.fullmatch(r"(-?(?:\d{1,9}(?:\.\d*)?|\.\d+))([a-z]*)", length)
    return float(measure[1]) * _POINTS.get(measure[2], 0) if measure else 0


@lru_cache(maxsize=1024)
def kind_of_style(name: str) -> str:
    return next((kind for kind, pattern in _KINDS.items() if re.search(pattern, name.lower())), PROSE)


def inherited(styles: dict[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """Each style's properties over those of its ancestors, which its "parent" names."""
    resolved = {}
    for name, own in styles.items():
        merged, parent = dict(own), own.get("parent")
        for _ in range(20):  # styles may form a loop
            if parent in styles:
                merged = styles[parent] | merged
                parent = styles[parent].get("parent")
        resolved[name] = merged
    return resolved
