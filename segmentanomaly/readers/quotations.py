"""Long quotations inside a paragraph that name their source. Dialogue names none, and stays prose."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

_FEWEST_WORDS = 20
_QUOTED = re.compile(
    r'“[^“”]{80,}+”|„[^„“”]{80,}+[“”]|«[^«»]{80,}+»|(?<![^\s(\[:])"(?=\S)[^"]{80,}+"'
    r"|(?<![^\s(\[:])[‘'](?:[^‘’']|(?<=\w)[’'](?=\w)){80,}+[’']"
)
_SOURCE = (
    r"(?:\((?:[^()]{0,80}(?:\b(?:1[6-9]|20)\d\d|\bpp?\. ?\d|\b[Ii]bid)"
    r"|(?:[A-Z]\w+ ){0,3}\d{1,4}(?=[-–)]))[^()]{0,60}\)|\[\d[^\[\]]{0,20}\])"
)
_SOURCE_AFTER = re.compile(rf"[.,]?\s{{0,3}}{_SOURCE}|[.,]?\d{{1,3}}\b")
_SOURCE_BEFORE = re.compile(rf"{_SOURCE}[^.!?]{{0,120}}$")


def cited_quotations(text: str, start: int, end: int, footnotes: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Offsets within one paragraph. `footnotes` are the sorted places of the document's notes."""
    first_note = bisect_left(footnotes, start)
    has_note = first_note < len(footnotes) and footnotes[first_note] <= end
    if not has_note and text.find("(", start, end) < 0 and text.find("[", start, end) < 0:
        return
    for quoted in _QUOTED.finditer(text, start, end):
        if len(quoted[0].split()) >= _FEWEST_WORDS:
            after = _SOURCE_AFTER.match(text, quoted.end(), end)
            noted = bisect_left(footnotes, quoted.end() - 1) < bisect_left(footnotes, quoted.end() + 3)
            if (
                after
                or noted
                or _SOURCE_BEFORE.search(text, max(start, quoted.start() - 250), quoted.start())
            ):
                yield quoted.start(), (after or quoted).end()
